import PagerCore
import PagerFormats

extension Excess {
  package func explain(_ finding: Finding) -> String {
    let (items, requests) = (finding.items, Phrases.requests(finding.ownRequests))
    let (were, are) = (items.subject("was", "were"), items.subject("is", "are"))
    switch self {
    case .doubled(let doubling, let isTripled):
      let fact = items.subject("appears", "appear") + (isTripled ? " more than once." : " twice.")
      let remedy = "Drop items whose id you already hold."
      return switch doubling {
      case .repeated(let again): "\(fact) \(again.text(of: items, part: "some of them")) \(remedy)"
      case .circled(let circling): "\(fact) \(circling.text)"
      case .refetched:
        "\(fact) \(requests.capitalizedFirst) fetched the same page, and both replies were kept. Replace a page that you "
          + "fetch again, or drop items whose id you already hold."
      case .overlappingLists: "\(fact) \(requests.capitalizedFirst) were for lists or windows that overlap. \(remedy)"
      case .addedTwice: "\(fact) Look for a page that is added twice, or drop items whose id you already hold."
      case .appended:
        "\(are) in the destination more than once. A row can be sent again, changed or not, so upsert by its id instead of appending."
      }
    case .servedTwice(let again):
      return "The server repeated \(items.names). \(again.text(of: items, part: "the first of them"))"
    case .beforeRefresh:
      return
        "\(were) sent only before the refresh. \(items.first) came from \(requests). Empty the list at a refresh, and "
        + "cancel or ignore the replies that are still on their way."
    case .ownDeletion:
      return
        "\(were) deleted by the client's own \(requests), and it still holds \(items.them). Take a row out when its "
        + "deletion succeeds, and keep it out of pages that were on their way."
    case .unseenDeletion:
      return
        "\(were) deleted from the source, and the destination still has \(items.them). No request for what has changed "
        + "can show that: it takes a full sync now and then, or an API that keeps deleted rows."
    case .otherList(let key, let isAmongAll):
      let both =
        " If the client means to keep both, read each to its end, or name them with \(finding.asker.parameters)."
      return
        "\(are) not from the list that was judged. \(items.first) came from \(requests), \(Phrases.list(key)). If that "
        + "search was replaced, empty the list, and cancel or ignore its replies.\(isAmongAll ? both : "")"
    case .neverSent(let idPath):
      return
        "\(were) never sent. Check that these are the values of \(Wording.quoted(idPath.joined(separator: "."))), that the "
        + "client began with none, and that the verdict is on the list you meant."
    case .outOfOrder(let before):
      return
        "\(items.firstName) comes after \(Examples(ids: [before], count: 1).names), but is before it in the list. Put each "
        + "page in its own place, not in the order that replies arrive, and keep the order of its items."
        + finding.waiver(if: "the client keeps a set, a table or a sorted list on purpose", "ignore", "wrong-order")
    case .stale(let field, let held, let new, let isOwnWrite):
      return
        "\(are) out of date: the client holds \(Phrases.value(held)) for \(Wording.quoted(field.joined(separator: "."))), and "
        + (isOwnWrite
          ? "had itself set it to \(Phrases.value(new)) (\(requests)). Apply a write to the row that you hold, and do not let an older page undo it."
          : "was later sent \(Phrases.value(new)). When an id comes again, keep the newer copy.")
    }
  }
}

extension Repeat {
  /// `part` is what to say if this page had only some of the items.
  fileprivate func text(of items: Examples, part: String) -> String {
    let cause =
      if page.overlaps {
        "this server's pages start with the last item of the page before"
      } else if page.hasUnstableTies {
        "this server orders ties afresh for each request, unless the sort has a unique field"
      } else {
        changes.isEmpty ? "it overlaps a page that was already fetched" : Phrases.changes(changes)
      }
    return "Request \(page.request) repeated \(count < items.count ? part : items.them) because \(cause)."
  }
}

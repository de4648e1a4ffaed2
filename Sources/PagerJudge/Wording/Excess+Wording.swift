import PagerCore
import PagerFormats

extension Excess {
  package func explain(_ finding: Finding) -> String {
    let (items, requests) = (finding.items, Phrases.requests(finding.ownRequests))
    let (were, remedy) = (
      items.subject("was", "were"), finding.isViolation ? " Drop items whose id you already hold." : ""
    )
    return switch self {
    case .repeated(let page, let count, let changes):
      "Request \(page.request) repeated \(count < items.count ? "some of them" : items.them) because \(page.quirk ?? Phrases.changes(changes)).\(remedy)"
    case .parentTwice(let parent):
      "The children of \(Wording.quoted(parent)) were fetched twice (\(requests)), and kept both times. A parent can come twice, so open each one once."
    case .refetched:
      "The replies to \(requests) were for the same page, and both were kept. Replace a page that you fetch again."
    case .overlappingLists: "The replies to \(requests) were for lists or windows that overlap.\(remedy)"
    case .addedTwice: "Look for a page that is added twice.\(remedy)"
    case .appended: "A row can be sent again, changed or not, so upsert by its id instead of appending."
    case .beforeRefresh:
      "\(were) sent only before the refresh. \(items.first) came from \(requests). Empty the list at a refresh, and cancel or ignore "
        + "the replies that are still on their way."
    case .ownDeletion:
      "\(were) deleted by the client's own \(requests), and it still holds \(items.them). Take a row out when its deletion succeeds."
    case .unseenDeletion:
      "\(were) deleted from the source, and the destination still has \(items.them). No request for what has changed can show that: "
        + "it takes a full sync now and then, or an API that keeps deleted rows."
    case .otherList(let key, let lists):
      "\(items.subject("is", "are")) not from the list that was judged. \(items.first) came from \(requests), \(Phrases.list(key)). If that "
        + "search was replaced, empty the list, and cancel or ignore its replies."
        + (lists == .all
          ? " If the client means to keep both, read each to its end, or name them with \(finding.asker.parameters)."
          : "")
    case .neverSent(let dataset):
      "\(were) never sent. Check that these are the values of \(Wording.quoted(dataset.idPath.joined(separator: "."))), that the client "
        + "began with none, and that the verdict is on the list you meant."
    case .outOfOrder(let before):
      "\(items.firstName) comes after \(Examples(ids: [before], count: 1).names), but is before it in the list. Put each page in its "
        + "own place, not in the order that replies arrive, and keep the order of its items."
        + finding.waiver(if: "the client keeps a set, a table or a sorted list on purpose", "ignore", "wrong-order")
    case .stale(let path, let held, let new, let isOwnWrite):
      "The client holds \(Phrases.value(held)) for \(Wording.quoted(path.joined(separator: "."))), and "
        + (isOwnWrite
          ? "had itself set it to \(Phrases.value(new)) (\(requests)). Apply a write to the row that you hold, and let no older page undo it."
          : "was later sent \(Phrases.value(new)). When an id comes again, keep the newer copy.")
    }
  }
}

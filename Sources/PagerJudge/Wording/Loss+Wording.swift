import PagerCore
import PagerFormats

extension Loss {
  package func explain(_ finding: Finding) -> String {
    let (them, requests, naming) = (finding.items.them, Phrases.requests(finding.ownRequests), finding.asker.parameters)
    let firstItems = finding.waiver(if: "the client wants only the first items", "scope", "visited")
    func stopped(
      after page: PageFetch, _ trait: String, _ advice: String = "Stop only at the end signal of the latest reply."
    ) -> String {
      "The client stopped after \(page.place)\(trait), although \(page.saysMore ? "it said that more follow" : "the list goes on"). \(advice)"
    }
    return switch self {
    case .notKept: "Add a page's items before you test for the end, and drop only items whose id you already hold."
    case .cutLastPage: "Keep all of the last page.\(firstItems)"
    case .replacedPage:
      "The page was fetched again after a change, and its new reply took the place of the old. Merge the two, or fetch the later pages again too."
    case .listNotKept(let key):
      "Nothing was kept of the list with \(Phrases.list(key)). Add to the items of earlier lists, do not replace them; or if "
        + "the client does not want that one, name those that it wants with \(naming)."
    case .keptCap(let count):
      "The client keeps exactly the first \(Wording.count(count, "item")), which looks like a cap. Remove it, or stop with an error there."
    case .gap(let page):
      "The client left a gap\(finding.ownRequests.isEmpty ? "" : " beside \(requests)"). \(page.trouble.map { "\($0). " } ?? "")\(page.strategy.advice)"
    case .cancelled(let page):
      "The client cancelled request \(page.request) for page \(page.number), and never asked for that page again. Count a page only when it has arrived."
    case .partialKey(let page):
      "Request \(page.request) had only part of the key in \(page.positionName), so every item that ties on that was passed over. Send "
        + "the whole key of the last item: \(Wording.printable(Wording.list(page.endpoint.paging?.key?.terms.map(\.field.name) ?? [])))."
    case .belowNewer:
      "The client put the newer items of a later first page (\(requests)) beside its older ones, and left a hole between them. "
        + "Read on until you meet an item that you hold, or drop the older ones."
    case .leftWindow(let window, let next):
      // A window that is closed on both sides was not meant to be left for the next.
      "The client left the window with \(Phrases.list(window)) after request \(finding.ownRequests[0]), and the next, \(Phrases.list(next)), starts past \(them). "
        + (Set(window.query.filters.filter(\.isRange).map(\.isLowerBound)).count == 2
          ? "Read each window to its end."
          : "Go on from the last value itself and drop the repeats, as other items may share it; or finish each window.")
    case .betweenWindows(let isOnBothBounds):
      "No window that the client read holds \(them), although there are windows on both sides. \(Phrases.adviceOnWindows(isOnBothBounds))"
        + (isOnBothBounds || finding.asker == .scenario ? "" : " If the gap is meant, name the list with \(naming).")
    case .stopped(let page):
      stopped(after: page, "", "Test for the end on each reply, as the total can change.\(firstItems)")
    case .oddLinks(let page):
      stopped(
        after: page, "",
        "Read every Link line, and take rel with or without quotes, wherever it stands among a link's parameters.")
    case .emptyPage(let page): stopped(after: page, ", which was empty")
    case .shortPage(let page):
      stopped(after: page, ", which had \(page.serials.memberCount) of \(Wording.count(page.askedSize, "item"))")
    case .onlyRepeats(let page): stopped(after: page, ", which held only repeats")
    case .stuck(let page):
      "The client stopped quietly at \(page.place), which named itself or an earlier page as the next. When a position comes again, stop with an error."
    case .lateStart(let page):
      "The client went no further back than \(page.place), which comes after \(Wording.count(page.window.lowerBound, "item")). Check "
        + "its first position.\(finding.waiver(if: "it means to go only forward", "scope", "forward"))"
    case .cap(let pages, let count):
      "The client stopped after \(Wording.count(pages, "page")) and \(Wording.count(count, "item")) (\(requests)), which looks like a cap. "
        + "Remove it, or stop with an error there.\(firstItems)"
    case .depth(let limit):
      "Only the first \(Wording.count(limit, "row")) of a list can be reached, and the client stopped there (\(requests)). \(Phrases.adviceOnDepth)"
    case .refused(let error):
      "The client took the refusal of \(requests), a \(error.status) (\(error.message)), for the end. Mend the request, and stop with an error when one fails."
    case .failed(let page):
      "\(page.trouble ?? ""), and the client took that for the end. Retry the page, or stop with an error."
    case .nothingArrived: "No page reached the client. Wait for the reply, or stop with an error."
    case .wentBack:
      "The client went back to the first page (\(requests)), and stopped there. An end flag may have outlived a refresh: clear it with the list."
    case .rangeUnread(let isNamed):
      "\(isNamed ? "The named list holds" : "In the baseline, the client's windows covered") \(them), but in this run no request did. "
        + "Read on to the end of the range, past windows that are empty or short."
    case .neverAsked(let key): "The list with \(Phrases.list(key)) was never asked for."
    case .unopenedParents(let parents, let collection, let page?):
      "The client never asked for the children of \(parents.names). \(page.trouble ?? "") in \(Wording.quoted(collection)), and it took that for "
        + "their end. Retry the page, or stop with an error."
    case .unopenedParents(let parents, let collection, nil):
      "The client never asked for the children of \(parents.names). Read \(Wording.quoted(collection)) to its end, and open each one; "
        + "or name those that the client wants with \(naming)."
    case .ownWrites(let changes):
      "The list moved up when \(Phrases.changes(changes)). Take what you remove off the offset, or ask for the same page again."
    case .listMoved(let changes):
      "The list moved under the reader when \(changes.isEmpty ? "the server changed its page size" : Phrases.changes(changes)). If every "
        + "item matters, use cursors or a stable sort, overlap the pages, or walk again when the total changes."
    case .unstableTies:
      "The server orders items that tie in the sort afresh for each request. Add the id to the sort, or another unique field."
    case .sameKey:
      "A page ended among items with the same key, and the next began past all of them. If every item matters, go on from just "
        + "before the last value and drop the repeats, or use a key with a unique field."
    }
  }
}

extension Rounding {
  package func explain(_ finding: Finding) -> String { text }

  package var text: String {
    "\(request.map { "Request \($0) sent an id that" } ?? "The id") was rounded: \(id) became \(Wording.printable(rounded)), as it does in a double. "
      + "Keep ids as text or as 64-bit integers."
  }
}

extension Strategy {
  fileprivate var advice: String {
    switch self {
    case .page: "Go on to the next page only when this one has arrived, and fetch a page that failed again."
    case .offset: "Move the offset by the number of items received, and only when they have arrived."
    case .cursor, .keyset: "Always go on from the position that the last good reply gave."
    }
  }
}

import PagerCore
import PagerFormats

extension Loss {
  package func explain(_ finding: Finding) -> String {
    let (items, requests) = (finding.items, Phrases.requests(finding.ownRequests))
    let were = items.subject("was", "were")
    let dropped = "\(were) sent in the reply to \(requests) but not kept."
    let (unfetched, unsent) = ("\(were) never fetched", "\(were) never sent, although the client left no gap:")
    let gap = "\(unfetched): the client left a gap\(finding.ownRequests.isEmpty ? "" : " beside \(requests)")."
    let firstItems = finding.waiver(if: "the client wants only the first items", "scope", "visited")
    let endSignal = "Stop only at the end signal of the latest reply."
    let naming = finding.asker.parameters
    switch self {
    case .notKept:
      return "\(dropped) Add a page's items before you test for the end, and drop only items whose id you already hold."
    case .cutLastPage: return "\(dropped) Keep all of the last page.\(firstItems)"
    case .replacedPage:
      return "\(dropped) The page was fetched again after a change, and its new reply took the place of the old. Merge "
        + "the two, or fetch the later pages again as well."
    case .listNotKept(let key):
      return
        "\(dropped) Nothing was kept of the list with \(Phrases.list(key)). Add to the items of earlier lists, do not "
        + "replace them; or if the client does not want that one, name those that it wants with \(naming)."
    case .keptCap(let count):
      return "\(dropped) The client keeps exactly the first \(Wording.count(count, "item")), which looks like a cap. "
        + "Remove it, or stop with an error there."
    case .roundedIDs(let rounding): return "\(were) rounded: \(rounding.text)"
    case .roundedPosition(let rounding, let request):
      let fact = finding.code == .duplicateItem ? "\(items.subject("appears", "appear")) twice" : unfetched
      return "\(fact). Request \(request) sent an id that was rounded: \(rounding.text)"
    case .gap(let strategy): return "\(gap) \(Self.remedy(forGapIn: strategy))"
    case .movedOn(let page):
      return "\(gap) Request \(page.request) for page \(page.number) got \(page.failure?.name ?? ""). "
        + Self.remedy(forGapIn: page.strategy)
    case .cancelled(let page):
      return
        "\(unfetched). The client cancelled request \(page.request) for page \(page.number), and never asked for that "
        + "page again. Count a page as loaded only when it has arrived."
    case .partialKey(let page):
      let paging = page.endpoint.paging
      let fields = Wording.printable(Wording.list(paging?.key?.terms.map(\.field.name) ?? []))
      return
        "\(unfetched): request \(page.request) had only part of the key in \(Wording.quoted(paging?.position[0] ?? "")), so "
        + "every item that ties on that was passed over. Send the whole key of the last item: \(fields)."
    case .belowNewer:
      return
        "\(unfetched): the client put the newer items of a later first page (\(requests)) beside its older ones, and "
        + "left a hole between them. Read on until you meet an item that you hold, or drop the older ones."
    case .leftWindow(let window, let next):
      // A window that is closed on both sides was not meant to be left for the next.
      let isClosed = Set(window.query.filters.filter(\.isRange).map(\.isLowerBound)).count == 2
      return
        "\(unfetched). The client left the window with \(Phrases.list(window)) after request \(finding.ownRequests[0]), and "
        + "the next, \(Phrases.list(next)), starts past \(items.them). "
        + (isClosed
          ? "Read each window to its end."
          : "Go on from the last value itself and drop the repeats, as other items may share it; or finish each window.")
    case .betweenWindows(let isOnBothBounds):
      return
        "\(unfetched): no window that the client read holds \(items.them), although there are windows on both sides. "
        + (isOnBothBounds
          ? Phrases.adviceOnExclusiveBounds
          : "Start each window where the one before it ended."
            + (finding.asker == .scenario ? "" : " If the gap is meant, name the list with \(naming)."))
    case .stopped(let stop):
      return
        "\(unfetched). The client stopped after \(stop.place), although \(stop.signal). Test for the end on each reply, as "
        + "the total can change.\(firstItems)"
    case .stuck(let stop):
      return
        "\(unfetched). The client stopped quietly at \(stop.place), which named itself as the next page. When a position "
        + "comes again, stop with an error."
    case .emptyPage(let stop):
      return
        "\(unfetched). The client stopped after \(stop.place), which was empty, although \(stop.signal). \(endSignal)"
    case .shortPage(let stop):
      let share = "\(stop.page.serials.memberCount) of \(Wording.count(stop.page.askedSize, "item"))"
      return
        "\(unfetched). The client stopped after \(stop.place), which had \(share), although \(stop.signal). \(endSignal)"
    case .onlyRepeats(let stop):
      return
        "\(unfetched). The client stopped after \(stop.place), which held only repeats, although \(stop.signal). \(endSignal)"
    case .lateStart(let stop):
      let fact =
        stop.page.strategy == .page
        ? "went no further back than \(stop.place). Check the number of the first page."
        : "began after the first \(Wording.count(stop.page.window.lowerBound, "item"))\(stop.ofList) (\(requests)). Check its first position."
      return "\(unfetched). The client \(fact)" + finding.waiver(if: "it means to go only forward", "scope", "forward")
    case .cap(let pages, let count):
      return
        "\(unfetched). The client stopped after \(Wording.count(pages, "page")) and \(Wording.count(count, "item")) "
        + "(\(requests)), which looks like a cap. Remove it, or stop with an error there.\(firstItems)"
    case .depth(let limit):
      return
        "\(unfetched). Only the first \(Wording.count(limit, "row")) of a list can be reached, and the client stopped there "
        + "(\(requests)). \(Phrases.adviceOnDepth)"
    case .refused(let error):
      return
        "\(unfetched). \(requests.capitalizedFirst) was refused with a \(error.status) (\(error.message)), and the client "
        + "took that for the end. Mend the request, and stop with an error when one fails."
    case .failed(let page):
      return
        "\(unfetched). Request \(page.request) for page \(page.number) got \(page.failure?.name ?? ""), and the client "
        + "took that for the end. Retry the page, or stop with an error."
    case .circled(let circling): return "\(unfetched). \(circling.text)"
    case .nothingArrived: return "\(unfetched). No page reached the client. Wait for the reply, or stop with an error."
    case .wentBack:
      return
        "\(unfetched). The client went back to the first page (\(requests)), and stopped there. An end flag may have "
        + "outlived a refresh: clear it with the list."
    case .rangeUnread(let isNamed):
      return
        "\(unfetched): \(isNamed ? "the named list holds" : "in the baseline, the client's windows covered") \(items.them), "
        + "but in this run no request did. Read on to the end of the range, past windows that are empty or short."
    case .neverAsked(let key): return "The list with \(Phrases.list(key)) was never asked for."
    case .unopenedParents(let parents, let collection):
      return
        "\(unfetched): the client never asked for the children of \(parents.names). Read \(Wording.quoted(collection)) to "
        + "its end, and open each one; or name those that the client wants with \(naming)."
    case .ownWrites(let changes):
      return
        "\(were) never fetched: \(Phrases.changes(changes)), which moved the later ones forward. Take what you remove "
        + "off the offset, or ask for the same page again."
    case .listMoved(let changes):
      return
        "\(unsent) \(changes.isEmpty ? "the server changed its page size" : Phrases.changes(changes)), so the list moved "
        + "under the reader. If every item matters, use cursors or a stable sort, overlap the pages, or walk again when the "
        + "total changes."
    case .unstableTies(let canAddID):
      return "\(unsent) the server orders items that tie in the sort afresh for each request. "
        + (canAddID ? "Add the id to the sort." : "Add a unique field, such as the id, to the sort.")
    case .sameKey:
      return "\(unsent) a page ended among items with the same key, and the next began past all of them. If every item "
        + "matters, go on from just before the last value and drop the repeats, or use a key with a unique field."
    }
  }

  private static func remedy(forGapIn strategy: Strategy) -> String {
    switch strategy {
    case .page: "Go on to the next page only when this one has arrived, and fetch a page that failed again."
    case .offset: "Move the offset by the number of items received, and only when they have arrived."
    case .cursor, .keyset: "Always go on from the position that the last good reply gave."
    }
  }
}

extension Loss.Stop {
  fileprivate var ofList: String { list.map { " of the list with \(Phrases.list($0))" } ?? "" }
  fileprivate var place: String { "page \(page.number)\(ofList) (request \(page.request))" }
  fileprivate var signal: String { page.saysMore ? "it said that more follow" : "the list goes on" }
}

extension Rounding {
  package var text: String {
    "\(id) became \(Wording.printable(rounded)), as it does in a double. Keep ids as text or as 64-bit integers."
  }
}

extension Phrases {
  static let adviceOnExclusiveBounds: String =
    "Both bounds are exclusive, so a row that lies on one is in neither window. Let the windows overlap, or use an inclusive bound."
}

import PagerCore
import PagerFormats
import PagerSystem

extension Misconduct {
  package func explain(_ finding: Finding) -> String {
    let (count, first) = (finding.items.count, finding.ownRequests.first ?? 0)
    let looping = "was fetched \(Wording.count(count, "time")) with no new page in between, first by request \(first)"
    func retry(of page: PageFetch) -> String { page.trouble.map { "\($0), and the retry differs from it. " } ?? "" }
    return switch self {
    case .twins(let earlier, let page):
      "Request \(page.request) asked for page \(page.number) while request \(earlier) was still waiting for it. Keep one load in flight: "
        + "set a flag when a request starts, and ignore scroll events until it ends."
        + finding.waiver(if: "the client hedges on purpose", "ignore", "duplicate-request")
    case .pastEnd(let shownBy):
      "\(Wording.count(count, "request")) went past the end, which the reply to request \(shownBy) had shown."
        + (finding.isViolation ? " Remember that the end was reached, and ask for nothing more until a refresh." : "")
        + (finding.isViolation
          ? finding.waiver(if: "the client reads ahead that far on purpose", "ignore", "past-the-end") : "")
    case .loop(let page):
      "Page \(page) \(looping). When the next position is one that you have already asked for, stop with an error."
    case .restarts(let page, let failure):
      "Page \(page) \(looping): the client starts over from the first page each time that it gets \(failure). Retry just the page that "
        + "failed; if starting over is the only way, do it a few times and then stop with an error."
    case .earlyRetry(let page, let early, let refusal):
      "Request \(page.request) asked for page \(page.number) again \(early / .millisecond) ms before the time that Retry-After gave to "
        + "request \(refusal). Wait that long; the header holds seconds or a date."
    case .storm(let failure):
      "\(count) attempts within a second, from request \(first) on, each got \(failure). Wait longer before each retry, and stop with an error after a few."
    case .otherList(let before, let key):
      "\(retry(of: before))Request \(before.request) was for the list with \(Phrases.list(before.walk)), but the next went on to a later page of "
        + "the list with \(Phrases.list(key)). Send the same filters with every page, and go back to the first page when they change."
    case .resized(let before, let size):
      "\(retry(of: before))The page size went from \(before.size) in request \(before.request) to \(size) in the next, so the pages do not meet. Keep one size."
    case .repeated(let name):
      "Request \(first) holds the parameter \(Wording.quoted(name)) more than once. Replace it in the URL instead of appending it; a next link has them all."
    case .rereads:
      "The second run read every row again, although nothing had changed. Check that the bookmark is saved, loaded and sent."
    }
  }
}

extension Circling {
  package func explain(_ finding: Finding) -> String {
    switch self {
    case .emptyPosition(let page):
      "Request \(page.request) sent back an empty \(page.positionName), which asks for the first page again. The empty one was the end: stop there."
    case .nullCursor(let page):
      "It went back to the first page after request \(page.request), whose end cursor was null. Beside an empty page, keep the cursor that you had."
    case .stillOffset(let page):
      "It keeps asking for page \(page.number), which the server has filtered empty. Move the offset by the page size, not by the items received."
    case .noPosition(let page):
      "It never left page 1, as no request carried a position. Send the next position as \(page.positionName)."
    case .firstPagesOnly(let page):
      "It keeps asking for first pages, as of the list with \(Phrases.list(page.walk)). Move \(page.positionName) or a bound on, and stop at the end."
    case .tooDeep(let page):
      "It does not get past the first \(Wording.count(page.depthLimit ?? 0, "row")) of the list with \(Phrases.list(page.walk)). \(Phrases.adviceOnDepth)"
    case .circles(let page):
      "It goes back to page 1 after page \(page), again and again. Stop with an error when a position comes again."
    case .retries(let page): "It keeps retrying page \(page). Stop with an error after a few tries."
    case .atEnd: "It keeps asking at the end of the list. Stop when a reply shows the end."
    case .endless: "Give every loop and every retry a limit."
    }
  }
}

extension Doubt {
  package func explain(_ finding: Finding) -> String {
    switch self {
    case .noRequests(let sandbox, let hasOthers):
      "No page of the list was asked for in the sandbox \(Wording.quoted(sandbox)). Check the client's base URL\(hasOthers ? ", and the journal for refused requests" : "")."
    case .idleRefresh:
      "The refresh asked for nothing. Check that a load in flight or an end flag does not keep a refresh from starting."
    case .nothingArrived: "No page has reached the client whole."
    case .historyLost:
      "The sandbox's history outgrew the memory for it, at most \(Limits.historyMemory >> 20) MiB. Reset it, or give each test its own sandbox."
    case .idleRule(let rule, let scenario):
      "The rule \(rule.excerpt)\(scenario.map { " of the scenario \(Wording.quoted($0))" } ?? "") never acted, so the client was not tested "
        + "against it. Check its conditions, and that the list is long enough."
    case .emptyList(let key):
      "The list with \(Phrases.list(key)) is empty, although the collection is not, so nothing was tested. Have the client ask for values that the data has."
    case .discarded(let key):
      "The client paged through the list with \(Phrases.list(key)), and kept none of it. If it wants that list, this is a bug. Name the lists "
        + "that it wants with \(finding.asker.parameters); or if each replaces the one before, use \(finding.asker.option("lists", "latest"))."
    case .noVersion(let fields):
      "\(finding.items.subject("has", "have")) no \(Wording.list(fields.map(Wording.quoted), "or")) that the source ever had, so an old copy "
        + "cannot be told from a new one. Give whole rows, with such a field under the API's own name."
    }
  }
}

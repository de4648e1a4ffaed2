import PagerCore
import PagerFormats
import PagerSystem

extension Misconduct {
  package func explain(_ finding: Finding) -> String {
    let (count, first) = (finding.items.count, finding.ownRequests.first ?? 0)
    func looping(_ page: Int) -> String {
      "Page \(page) was fetched \(Wording.count(count, "time")) with no new page in between, first by request \(first)"
    }
    func retry(of page: PageFetch) -> String {
      page.failure.map { "Request \(page.request) got \($0.name), and the retry differs from it. " } ?? ""
    }
    switch self {
    case .twins(let earlier, let page):
      return
        "Request \(page.request) asked for page \(page.number) while request \(earlier) was still waiting for it. Keep "
        + "one load in flight: set a flag when a request starts, and ignore scroll events until it ends."
        + finding.waiver(if: "the client hedges on purpose", "ignore", "duplicate-request")
    case .pastEnd(let shownBy):
      let fact =
        "\(Wording.count(count, "request")) went past the end, which the reply to request \(shownBy) had shown."
      guard finding.isViolation else { return fact }
      return "\(fact) Remember that the end was reached, and ask for nothing more until a refresh."
        + finding.waiver(if: "the client reads ahead that far on purpose", "ignore", "past-the-end")
    case .loop(let page):
      return "\(looping(page)). When the next position is one that you have already asked for, stop with an error."
    case .restarts(let page, let failure):
      return
        "\(looping(page)): the client starts over from the first page each time that it gets \(failure). Retry just the "
        + "page that failed; if starting over is the only way, do it a few times and then stop with an error."
    case .runaway(let circling, let limit):
      return "The client made more than \(Wording.count(limit, "request")) and was ended. \(circling.text)"
    case .earlyRetry(let page, let early, let refusal):
      return
        "Request \(page.request) asked for page \(page.number) again \(early / .millisecond) ms before the time that "
        + "Retry-After gave to request \(refusal). Wait that long; the header holds seconds or a date."
    case .storm(let failure):
      return
        "\(count) attempts within a second, from request \(first) on, each got \(failure). Wait longer before each "
        + "retry, and stop with an error after a few."
    case .otherList(let before, let key):
      return
        "\(retry(of: before))Request \(before.request) was for the list with \(Phrases.list(before.walk)), but the next went "
        + "on to a later page of the list with \(Phrases.list(key)). Send the same filters with every page, and go back to "
        + "the first page when they change."
    case .resized(let before, let size):
      return
        "\(retry(of: before))The page size went from \(before.size) in request \(before.request) to \(size) in the next, so "
        + "the pages do not meet. Keep one size for the whole walk."
    case .repeated(let name):
      return "Request \(first) holds the parameter \(Wording.quoted(name)) more than once. Replace it in the URL "
        + "instead of appending it; a next link already holds every parameter."
    case .rereads:
      return
        "The second run read every row again, although nothing had changed. Check that the bookmark is saved, loaded and sent."
    }
  }
}

extension Circling {
  var text: String {
    switch self {
    case .refused(let error):
      "Its requests are refused with a \(error.status): \(error.message). Stop with an error when a request is refused."
    case .roundedPosition(let rounding, let request): "Request \(request) sent an id that was rounded: \(rounding.text)"
    case .tooDeep(let limit, let key):
      "It does not get past the first \(Wording.count(limit, "row")), which are all that a list lets it reach, and keeps "
        + "asking for the one with \(Phrases.list(key)). "
        + Phrases.adviceOnDepth
    case .emptyPosition(let name, let request):
      "Request \(request) sent back an empty \(Wording.quoted(name)), which asks for the first page again. The empty one "
        + "was the end: stop there."
    case .noPosition(let name):
      "It never left page 1, as no request carried a position. Send the next position as \(Wording.quoted(name))."
    case .samePosition(let name):
      "It never left the first page: \(Wording.quoted(name)) does not move on. Send what the last reply gave for the next page."
    case .seeking(let name, let key):
      "It keeps asking for first pages, as of the list with \(Phrases.list(key)). Send the next position as "
        + "\(Wording.quoted(name)), or a bound that moves on, and stop at the end."
    case .restarts:
      "It starts over from page 1 at each retry. Retry just the page that failed, and stop with an error after a few tries."
    case .circles(let page):
      "It goes back to page 1 after page \(page), again and again. Check how it picks the next page, and stop with an "
        + "error when a position comes again."
    case .retries(let page): "It keeps retrying page \(page). Stop with an error after a few tries."
    case .atEnd: "It keeps asking at the end of the list. Stop when a reply shows the end."
    case .unknown: "Give every loop and every retry a limit."
    }
  }
}

extension Doubt {
  package func explain(_ finding: Finding) -> String {
    switch self {
    case .noRequests(let sandbox, let isOfOneList, let hasOtherRequests):
      "No page\(isOfOneList ? " of this list" : "") was asked for in the sandbox \(Wording.quoted(sandbox)). Check the client's "
        + "base URL\(hasOtherRequests ? ", and the journal for refused requests" : "")."
    case .idleRefresh:
      "The refresh asked for nothing: no page was asked for after it was announced. Check that a load in flight or an end "
        + "flag does not keep a refresh from starting."
    case .nothingArrived: "No page has reached the client whole."
    case .historyLost:
      "The sandbox's history outgrew the memory for it, which is \(Limits.historyMemory >> 20) MiB at most. Reset it, or give "
        + "each test its own sandbox."
    case .idleRule(let rule, let scenario):
      "The rule \(rule.excerpt)\(scenario.map { " of the scenario \(Wording.quoted($0))" } ?? "") never acted, so the client was "
        + "not tested against it. Check its conditions, and that the list is long enough."
    case .emptyList(let key):
      "The list with \(Phrases.list(key)) is empty, although the collection is not, so nothing was tested. Have the client "
        + "ask for values that the data has."
    case .discarded(let key):
      "The client paged through the list with \(Phrases.list(key)), and kept none of it. If it wants that list, this is a bug. "
        + "Name the lists that it wants with \(finding.asker.parameters); or if each replaces the one before, use "
        + "\(finding.asker.option("lists", "latest"))."
    case .noVersion(let fields):
      "\(finding.items.subject("has", "have")) no \(Wording.list(fields.map(Wording.quoted), "or")) that the source ever had, so an "
        + "old copy cannot be told from a new one. Give whole rows, with "
        + "\(fields.count == 1 ? "that field" : "one of these fields") under the API's own name."
    }
  }
}

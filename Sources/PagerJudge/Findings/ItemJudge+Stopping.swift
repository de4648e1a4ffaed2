import PagerCore
import PagerFormats

/// Why a client stopped before the end, as far as the last reply shows.
extension ItemJudge {
  func stoppedEarly(_ rows: IntervalSet, reached: Range<Int>) -> Finding? {
    guard let bounds = rows.bounds else { return nil }
    let examples = examples(rows: rows)
    let isForward = bounds.upperBound > reached.upperBound
    let edge = isForward ? ledger.coverage.furthest : ledger.coverage.nearest
    let opening = "\(examples.subject("was", "were")) never fetched."
    if let limit = ledger.coverage.depthLimit, context.nextWindow == nil, isForward {
      let message =
        "\(opening) Only the first \(Wording.count(limit, "row")) of a list can be reached, and the client stopped there "
        + "(request \(edge.request)). \(Finding.adviceOnDepth)"
      return examples.finding(.stoppedEarly, message, requests: [edge.request]).caused(by: "depth")
    }
    if let (cause, text, request) = setback(after: edge) {
      return examples.finding(.stoppedEarly, "\(opening) \(text)", requests: [request]).caused(by: cause)
    }
    if let next = context.nextWindow {
      // A window that is closed on both sides was not meant to be left for the next.
      let isClosed = Set(walk.key.query.filters.filter(\.isRange).map(\.isLowerBound)).count == 2
      let advice =
        isClosed
        ? "Read each window to its end."
        : "Go on from the last value itself and drop the repeats, as other items may share it; or finish each window."
      let message =
        "\(opening) The client left the window with \(Phrases.list(walk.key)) after request \(edge.request), and the next, "
        + "\(Phrases.list(next.key)), starts past \(examples.them). \(advice)"
      return examples.finding(.skippedItem, message, requests: [edge.request, next.firstRequest]).caused(by: "seeking")
    }
    let (cause, text) = explanation(ofStopAt: edge, isForward: isForward)
    return examples.finding(.stoppedEarly, "\(opening) \(text)", requests: [edge.request]).caused(by: cause)
  }

  /// A failure that the client neither mended nor reported.
  private func setback(after edge: Coverage.Edge) -> (cause: String, text: String, request: Int)? {
    if let (request, error) = context.refusal {
      let text =
        "Request \(request) was refused with a \(error.status) (\(error.message)), and the client took that for the end. Mend the request, and stop with an error when one fails."
      return (Finding.Cause.refusal, text, request)
    }
    if let failed = walk.record.conduct.unrecovered {
      let text =
        "Request \(failed.request) for page \(failed.page) got \(failed.failure), and the client took that for the end. Retry the page, or stop with an error."
      return (Finding.Cause.failure, text, failed.request)
    }
    guard !ledger.coverage.hasFetchedAny else { return nil }
    return (
      Finding.Cause.failure, "No page reached the client. Wait for the reply, or stop with an error.",
      walk.record.latestRequest
    )
  }

  private func explanation(ofStopAt edge: Coverage.Edge, isForward: Bool) -> (cause: String, text: String) {
    let list = context.hasRivals ? " of the list with \(Phrases.list(walk.key))" : ""
    let place = "page \(edge.page)\(list) (request \(edge.request))"
    let count = edge.serials.memberCount
    let signal = edge.saysMore ? "it said that more follow" : "the list goes on"
    if edge.isStuck {
      return (
        "stuck",
        "The client stopped quietly at \(place), which named itself as the next page. When a position comes again, stop with an error."
      )
    }
    if count < edge.size, isForward || edge.saysMore {
      let kind = count == 0 ? "was empty" : "had \(count) of \(Wording.count(edge.size, "item"))"
      return (
        count == 0 ? "empty" : "short",
        "The client stopped after \(place), which \(kind), although \(signal). Stop only at the end signal of the latest reply."
      )
    }
    if edge.isAllRepeats {
      return (
        "repeats",
        "The client stopped after \(place), which held only repeats, although \(signal). Stop only at the end signal of the latest reply."
      )
    }
    guard isForward else {
      let fact =
        ledger.strategy == .page
        ? "went no further back than \(place). Check the number of the first page"
        : "began after the first \(Wording.count(edge.start, "item"))\(list) (request \(edge.request)). Check its first position"
      let text =
        "The client \(fact); if it means to go only forward, use \(submission.spelling(of: "scope", "forward"))."
      return ("start", text)
    }
    let wayOut = "if the client wants only the first items, use \(submission.spelling(of: "scope", "visited"))."
    let (pages, items) = (ledger.coverage.newPages.count + context.pagesOfOtherWindows, held.count)
    if pages >= 10, pages % 10 == 0 || pages % 25 == 0 || (items > 0 && items % 100 == 0) {
      let text =
        "The client stopped after \(Wording.count(pages, "page")) and \(Wording.count(items, "item")) (request \(edge.request)), which looks like a cap. Remove it, or stop with an error there; \(wayOut)"
      return ("cap", text)
    }
    return (
      "",
      "The client stopped after \(place), although \(signal). Test for the end on each reply, as the total can change; \(wayOut)"
    )
  }
}

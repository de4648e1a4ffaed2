import PagerCore
import PagerFormats

extension ScreenFault {
  /// "Opened the feed, scrolled twice, pulled to refresh, the old page 3 landed: rows 21 to 40 are missing.", and the cure.
  func explain(_ finding: Finding) -> String {
    let clauses = visit.events.indices.compactMap(clause).reduce(into: [(text: String, count: Int)]()) {
      clauses, text in
      if clauses.last?.text == text { clauses[clauses.count - 1].count += 1 } else { clauses.append((text, 1)) }
    }
    let story = clauses.map { $0 + ($1 == 1 ? "" : $1 == 2 ? " twice" : " \($1) times") }.joined(separator: ", ")
    var finding = finding
    // A feed is always read to its end, so only one that opens in the middle is offered a waiver.
    if case Loss.lateStart = reason {} else { finding.asker = .scenario }
    return "\(story.prefix(1).uppercased() + story.dropFirst()): \(symptom(of: finding)). \(reason.explain(finding))"
  }

  private func clause(at index: Int) -> String? {
    switch visit.events[index] {
    case .act(let act):
      guard act.isScripted || act.gesture == .retry || act.gesture == .refresh else { return nil }
      let operand = act.operand.map(Phrases.value) ?? ""
      return switch act.gesture {
      case .appear: visit.acts.first?.requests == act.requests ? "opened the feed" : "came back"
      case .more: "scrolled"
      case .previous: "scrolled up"
      case .refresh: "pulled to refresh"
      case .retry: "retried"
      case .search: "searched for \(operand)"
      case .delete: "deleted \(operand)"
      case .openGap: "opened a gap"
      case .disappear: "left"
      }
    case .insertion(let items): return "\(Wording.count(items.count, "item")) arrived at the head"
    case .reading: return "read to the end"
    case .landing(let request):
      guard let page = pages.first(where: { $0.request == request }) else { return nil }
      let isOld = visit.events[..<index].contains {
        if case .act(let act) = $0 { act.gesture.startsOver && act.requests.first ?? 0 > request } else { false }
      }
      let isShort = page.failure == nil && page.hasMore && page.serials.memberCount < page.askedSize
      return
        "\(isOld ? "the old " : isShort ? "a short " : "")page \(page.number) \(page.failure == nil ? "landed" : "failed")"
    }
  }

  private func symptom(of finding: Finding) -> String {
    let items = finding.items
    let run = items.lastOfRun.map { "\(items.firstName) to \(Examples(ids: [$0], count: 1).names)" }
    let rows = items.count == 1 ? "row \(items.names)" : "rows \(items.count > 2 ? run ?? items.names : items.names)"
    let are = items.count == 1 ? "is" : "are"
    return switch finding.code {
    case .stuckSpinner: "the spinner stays on, with no request on its way"
    case .phantomError: "it shows an error, although no request failed"
    case _ where items.ids.isEmpty: finding.code == .duplicateItem ? "an id is shown twice" : "rows are missing"
    case .duplicateItem: "\(rows) \(are) shown \(items.hasTriples ? "more than once" : "twice")"
    case .unknownItem where visit.search != nil: "it shows \(rows), which \(are) not of that search"
    case .unknownItem: "\(rows) should not be shown"
    case .wrongOrder: "\(rows) \(are) out of order"
    case .lostRefresh: "the new \(rows) \(are) not shown"
    case .stoppedEarly: "it stops short of the end, and \(rows) never \(items.count == 1 ? "shows" : "show")"
    default: "\(rows) \(are) missing"
    }
  }
}

extension Race {
  package func explain(_ finding: Finding) -> String {
    switch self {
    case .staleReply:
      "A reply was used that had been asked for before the list started over. Cancel the requests on their way at a refresh or a search, "
        + "or count generations and ignore the replies and errors of an old one."
    case .pageDuringLoad:
      "A page was asked for while the list was starting over. Ask for none while a first load, a refresh or a search is on its way."
    case .pageDuringPage:
      "A page was asked for while another was on its way. Set an in-flight flag before the request, and ask for no page while it is set."
    case .bothWays:
      "Pages above and below were on their way together. Keep a position and an in-flight flag for each end."
    case .cancelled(let page):
      "The feed cancelled request \(page.request), for page \(page.number). "
        + (finding.code == .phantomError
          ? "A cancellation is no error, so do not show it."
          : finding.code == .lostRefresh
            ? "Let no other load cancel a refresh."
            : "Clear the in-flight flag then too, and move the position only when a page has arrived.")
    case .failure(let page):
      "\(page.trouble ?? ""). After a failure, show an error, clear the in-flight flag, leave the rows, the position and the end flag as they were, "
        + "and let the same page be asked for again."
    case .stateKept(.appear):
      "It loaded again as it came back, beside what it had. Load at an appearance only if there are no rows, or start over."
    case .holeBelowNewer:
      "The rows of the refresh went above the old ones with a hole between. Read on until you meet a row that you hold, show a gap "
        + "marker, or drop the old rows. A short page does not mean that they meet."
    case .windowSkips:
      "They were sent, and never shown. Keep a window of at least a page, and drop no row before it has been seen."
    case .windowHole: "The window has a hole. Drop rows only from its ends."
    case .stateKept(let gesture):
      "Something outlived the \(gesture.rawValue). When the list starts over, reset the rows, the position, the end flag "
        + "and the ids seen together; or if new rows go above the old, drop those that are there already."
    case .ignoredPull:
      "The refresh asked for nothing, although nothing was loading. Let no end flag or error keep it from starting."
    case .wentOn(let page):
      "The list was to start over, and request \(page.request) asked for page \(page.number). Reset the position before a refresh or a search."
    case .refused(let request, let error):
      "Request \(request) was refused with a \(error.status): \(error.message). Mend the request, and show an error when one fails."
    case .refreshUnused: "Have a refresh ask for the newest rows, and put them in place of the old ones, or above them."
    case .newerBelow: "The rows of a refresh were put below older ones. Put them on top."
    case .searchNotSent:
      "No request was for that search. Send its text as the endpoint's vary_by parameter, and let no load on its way or end flag keep it from starting."
    case .flagKept:
      finding.code == .phantomError
        ? "Check that it can read the replies, and takes neither an empty list nor its end for an error."
        : "Clear the flag on every path, also at the end of the list. If it is waiting for a timer, raise \(finding.asker.option("patience", "D"))."
    }
  }
}

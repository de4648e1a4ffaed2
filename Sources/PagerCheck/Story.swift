import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// A cause that only `check` can know, as it lies in how a run went and not in the history.
struct RunCause: Cause {
  let kind: String
  let text: String

  init(_ kind: String, _ text: String) { (self.kind, self.text) = (kind, text) }

  func explain(_ finding: Finding) -> String { text }
}

/// What a client's last run was doing when it crashed or was ended.
struct Story {
  /// The least time between requests that counts as a pace.
  private static let pace: Nanoseconds = 200 * .millisecond

  let entries: [JournalEntry]
  let traffic: Traffic
  let age: Nanoseconds
  let paging: Paging

  /// The requests for pages of the judged collection.
  var pages: [JournalEntry] { entries.filter(isPage) }
  var hasGoodReply: Bool { entries.contains { $0.endpoint != nil && $0.isGood } }
  var isUntroubled: Bool { entries.allSatisfy(\.isGood) }

  private func isPage(_ entry: JournalEntry) -> Bool {
    entry.endpoint?.paging?.dataset === paging.dataset && entry.page != nil
  }

  /// Whether requests failed, and a later one made up for each.
  var hasRecovered: Bool {
    let latest = Dictionary(entries.map { ($0.requestLine, $0) }) { $1 }
    return !isUntroubled && traffic.unrecovered == nil
      && latest.values.allSatisfy { $0.isGood || (isPage($0) && $0.refusal == nil) }
  }

  /// Config for the first requests that matched no route.
  var strays: [String] {
    let routes = entries.filter { $0.endpoint == nil && $0.status == 404 }.map {
      "path: \(JSON.string($0.url.text(before: "?")).text), methods: \(JSON.string($0.method).text)"
    }
    guard !routes.isEmpty else { return [] }
    return ["These requests matched no route. To answer them, add to the config's endpoints:"]
      + routes.uniqued().prefix(10).enumerated().map { "  other-\($0 + 1): {\($1), body: {}}" }
  }

  /// The last request, if it was refused through the client's own fault.
  var refusal: (cause: RunCause, request: Int, code: APIError.Code)? {
    guard let entry = entries.last, let error = entry.refusal, error.code != .pastTheEnd else { return nil }
    let isPosition = error.parameter.map(paging.position.contains) == true
    let advice =
      switch error.code {
      case _ where paging.strategy == .page && paging.base == 1 && isPosition && error.value == "0":
        " Start at page 1; or if the real API counts from 0, use --page-base 0."
      case .missingParameter where !pages.isEmpty: " Send it with every page."
      case .tooDeep: " " + Phrases.adviceOnDepth
      case .invalidCursor
      where paging.strategy == .cursor && traffic.pages.contains { $0.walk != traffic.pages[0].walk }
        && error.value?.includes(" ") == false:
        " Send a cursor only with the filters and sort that it was for. When those change, ignore late replies."
      case .invalidCursor:
        Rounding(ofPositionIn: traffic).map { " " + $0.text }
          ?? " Send back exactly what the last reply gave\(entry.hasPositionOutsideURL ? "" : ", percent-encoded")."
      default: ""
      }
    let request = "Request \(entry.number) (\(Wording.excerpt(entry.requestLine, limit: 240)))"
    let text = "\(request) was refused with a \(error.status): \(error.message).\(advice)"
    // Refusals have one cause if they have one cure.
    return (RunCause("\(error.code) \(error.parameter ?? "")\(advice)", text), entry.number, error.code)
  }

  /// A sentence on the last reply, for a client that fell over it or was stuck at it.
  var lastReply: String {
    guard let last = entries.last else { return "" }
    if let page = last.page, last.outcome != .sent, last.outcome != .failed {
      return " It was waiting for page \(page)."
    }
    return
      " Its last request was \(Wording.excerpt(last.summary, limit: 300).pieces(separator: " ").joined(separator: " "))."
  }

  /// What a client is doing that waits between its requests and is still at it, as in "retrying page 3".
  var patience: String? {
    if let failed = pages.last(where: { $0.outcome != .sent }) {
      let attempts = pages.filter { $0.page == failed.page && $0.outcome != .sent }.suffix(2).map(\.started)
      let isPausing = failed.number == entries.last?.number && failed.ended.map { age - $0 >= .second } == true
      if isPausing || failed.started - attempts[0] >= .second { return "retrying page \(failed.page ?? 0)" }
    }
    let polls = pages.suffix(3)
    let pauses = zip(polls, polls.dropFirst()).map { $1.started - $0.started }
    guard pauses.count == 2, let last = polls.last, polls.allSatisfy(\.isGood), pauses.allSatisfy({ $0 >= Self.pace })
    else { return nil }
    return age - last.started <= 2 * pauses[1] + .second ? "polling page \(last.page ?? 0)" : nil
  }
}

extension JournalEntry {
  fileprivate var isGood: Bool { outcome == .sent && refusal == nil }
}

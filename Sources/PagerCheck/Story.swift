import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// What a client's last run was doing when it crashed or was ended.
struct Story {
  /// The least time between requests that counts as a pace.
  private static let pace: Nanoseconds = 200 * .millisecond
  private static let strayLimit: Int = 10

  let entries: [JournalEntry]
  let progress: Progress
  private let age: Nanoseconds
  private let paging: Paging
  /// The requests for pages of the judged collection.
  private let pages: [JournalEntry]

  init(_ entries: [JournalEntry], progress: Progress, age: Nanoseconds, paging: Paging) {
    self.entries = entries
    self.progress = progress
    self.age = age
    self.paging = paging
    pages = entries.filter { $0.endpoint?.paging?.dataset === paging.dataset && $0.page != nil }
  }

  var isUntroubled: Bool { entries.allSatisfy(\.isGood) }

  /// Whether some request failed, and no later one made up for it.
  var hasFailureLeft: Bool {
    let others = entries.filter {
      $0.page == nil || $0.refusal != nil || $0.endpoint?.paging?.dataset !== paging.dataset
    }
    let latest = Dictionary(entries.map { ($0.requestLine, $0) }) { $1 }
    return progress.unrecovered != nil || others.contains { latest[$0.requestLine]?.isGood == false }
  }

  /// As in " after a 503 for page 3".
  var lastTrouble: String {
    progress.unrecovered.flatMap { page in page.failure.map { " after \($0.name) for page \(page.number)" } } ?? ""
  }

  var strays: [(method: String, path: String)] {
    let all = entries.filter { $0.endpoint == nil && $0.status == 404 }.map {
      (method: $0.method, path: $0.url.text(before: "?"))
    }
    return Array(all.uniqued { $0.method + $0.path }.prefix(Self.strayLimit))
  }

  /// The last request, if it was refused through the client's own fault.
  var refusal: JournalEntry? {
    entries.last.flatMap { $0.refusal == nil || $0.refusal?.code == .pastTheEnd ? nil : $0 }
  }

  func explanation(of entry: JournalEntry) -> String {
    guard let error = entry.refusal else { return "" }
    let isPageZero =
      paging.strategy == .page && paging.base == 1 && error.value == "0"
      && error.parameter.map(paging.position.contains) == true
    let advice =
      if isPageZero {
        " Start at page 1; or if the real API counts from 0, use --page-base 0."
      } else if error.code == .missingParameter, pages.contains(where: { $0.number < entry.number }) {
        " Send it with every page."
      } else if error.code == .tooDeep {
        " " + Phrases.adviceOnDepth
      } else if let rounding = progress.roundedPosition {
        " The id was rounded: \(rounding.text)"
      } else if error.code == .invalidCursor {
        " Send back exactly what the last reply gave\(entry.hasPositionOutsideURL ? "" : ", percent-encoded")."
      } else {
        ""
      }
    let line = Wording.excerpt(entry.requestLine, limit: 240)
    return "Request \(entry.number) (\(line)) was refused with a \(error.status): \(error.message).\(advice)"
  }

  var lastFailure: String? {
    guard let last = pages.last, last.outcome != .sent else { return nil }
    let attempts = pages.count { $0.page == last.page && $0.outcome != .sent }
    return last.outcome == .failed
      ? " It had tried page \(last.page ?? 0) \(Wording.count(attempts, "time")) or more."
      : " It was waiting for page \(last.page ?? 0)."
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
    guard pauses.count == 2, let last = polls.last, polls.allSatisfy(\.isGood), pauses.allSatisfy({ $0 >= Self.pace }),
      age - last.started <= 2 * pauses[1] + .second
    else { return nil }
    return "polling page \(last.page ?? 0)"
  }
}

extension JournalEntry {
  fileprivate var isGood: Bool { outcome == .sent && refusal == nil }
}

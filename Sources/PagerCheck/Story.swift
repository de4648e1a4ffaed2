import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// Reads the end of a journal for why a client crashed, hung or ran away.
struct Story {
  /// Enough requests to show a pattern.
  private static let recent: Int = 200

  let entries: [JournalEntry]
  private let age: Nanoseconds
  private let paging: Paging
  /// The latest requests for pages of the judged collection, refused ones too.
  private let pages: [JournalEntry]

  init(_ entries: [JournalEntry], age: Nanoseconds, paging: Paging) {
    self.entries = entries
    self.age = age
    self.paging = paging
    pages = entries.filter { $0.endpoint?.paging?.dataset === paging.dataset && $0.page != nil }.suffix(Self.recent)
  }

  /// The last request, if it was refused through the client's own fault.
  var refusal: (text: String, request: Int)? {
    guard let entry = entries.last, let error = entry.refusal, error.code != .pastTheEnd else { return nil }
    let isPageZero =
      paging.strategy == .page && paging.base == 1 && error.value == "0"
      && error.parameter.map(paging.position.contains) == true
    let advice =
      if isPageZero {
        " Start at page 1; or if the real API counts from 0, use --page-base 0."
      } else if error.code == .missingParameter, pages.contains(where: { $0.number < entry.number }) {
        " Send it with every page."
      } else if error.code == .tooDeep {
        " " + Finding.adviceOnDepth
      } else if error.code == .invalidCursor {
        " Send back exactly what the last reply gave\(entry.hasPositionOutsideURL ? "" : ", percent-encoded")."
      } else {
        ""
      }
    return (
      "Request \(entry.number) (\(Self.line(of: entry))) was refused with a \(error.status): \(error.message).\(advice)",
      entry.number
    )
  }

  /// A sentence on the last reply, for a client that fell over it.
  var lastReply: String? {
    entries.last.map {
      " Its last request was \(Wording.excerpt($0.summary, limit: 300).pieces(separator: " ").joined(separator: " "))."
    }
  }

  var lastFailure: String? {
    guard let last = pages.last, last.outcome != .sent else { return nil }
    let attempts = pages.count { $0.page == last.page && $0.outcome != .sent }
    return last.outcome == .failed
      ? " It had tried page \(last.page ?? 0) \(Wording.count(attempts, "time")) or more."
      : " It was waiting for page \(last.page ?? 0)."
  }

  /// Whether the client is pausing for a second or more between attempts at a page that fails.
  var isBackingOff: Bool {
    guard let failed = pages.last(where: { $0.outcome != .sent }), let last = entries.last else { return false }
    if last.number == failed.number, let ended = failed.ended, age - ended >= .second { return true }
    let attempts = pages.filter { $0.page == failed.page && $0.outcome != .sent }.suffix(2)
    return attempts.count == 2 && attempts.last.map { $0.started - (attempts.first?.started ?? 0) >= .second } == true
  }

  /// Why a client went past the limit on requests.
  func runaway(limit: Int) -> Finding {
    let position = Wording.quoted(paging.position[0])
    let followers = zip(pages, pages.dropFirst())
    let returns = followers.filter { $0.page != 1 && $1.page == 1 }
    let (cause, text): (String, String) =
      if let refusal {
        ("refusal", refusal.text + " Stop with an error when a request is refused.")
      } else if let limit = paging.depthLimit?.rows, pages.contains(where: { $0.rows?.total ?? 0 > limit }) {
        (
          "depth",
          "It does not get past the first \(Wording.count(limit, "row")), which are all that a list lets it reach"
            + (pages.last { $0.page == 1 }.map { ", and starts again with \(Self.line(of: $0))" } ?? "") + ". "
            + Finding.adviceOnDepth
        )
      } else if let (_, empty) = followers.first(where: { $0.outcome == .sent && $0.page != 1 && $1.hasEmptyPosition })
      {
        (
          "empty",
          "Request \(empty.number) (\(Self.line(of: empty))) sent back an empty \(position), which asks for the first page again. An empty one means the end: stop there."
        )
      } else if let last = pages.last, pages.allSatisfy({ $0.page == 1 }) {
        last.requestLine.includes(paging.position[0] + "=") && !last.hasEmptyPosition
          ? (
            "stalled",
            "It never left the first page: \(position) does not move on, as in \(Self.line(of: last)). Send what the last reply gave for the next page."
          )
          : pages.allSatisfy { $0.requestLine == last.requestLine }
            ? (
              "first",
              "It never left page 1: it asks for \(Self.line(of: last)) every time. Send the next position as \(position)."
            )
            : (
              "seeking",
              "It never left the first page, though its URL changes, as in \(Self.line(of: last)). Send the next position as \(position), and stop at the end."
            )
      } else if returns.count > 2, returns.allSatisfy({ $0.0.outcome != .sent }) {
        (
          "restart",
          "It starts over from page 1 at each retry. Retry just the page that failed, and stop with an error after a few tries."
        )
      } else if returns.count > 2, let (before, _) = returns.last {
        (
          "circle",
          "It goes back to page 1 after page \(before.page ?? 0), again and again. Check how it picks the next page, and stop with an error when a position comes again."
        )
      } else if let last = pages.last, last.outcome != .sent {
        ("retries", "It keeps retrying page \(last.page ?? 0). Stop with an error after a few tries.")
      } else if let last = pages.last, let rows = last.rows, rows.served.upperBound == rows.total {
        (
          "end",
          "It keeps asking at the end of the list, as in \(Self.line(of: last)). Stop when a reply shows the end."
        )
      } else {
        ("", "Give every loop and every retry a limit.")
      }
    return Finding(.loop, "The client made more than \(Wording.count(limit, "request")) and was ended. \(text)").caused(
      by: cause)
  }

  private static func line(of entry: JournalEntry) -> String {
    Wording.excerpt(entry.requestLine, limit: 240)
  }
}

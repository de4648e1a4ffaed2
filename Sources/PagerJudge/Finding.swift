import PagerCore
import PagerFormats

/// One thing that a client did wrong, or that is worth knowing about its walk.
package struct Finding: Sendable {
  package enum Code: String, CaseIterable, Sendable {
    case duplicateItem = "duplicate-item"
    case unknownItem = "unknown-item"
    case droppedItem = "dropped-item"
    case skippedItem = "skipped-item"
    case stoppedEarly = "stopped-early"
    case wrongOrder = "wrong-order"
    case duplicateRequest = "duplicate-request"
    case pastTheEnd = "past-the-end"
    case loop
    case ignoredRetryAfter = "ignored-retry-after"
    case parameterDrift = "parameter-drift"
    case retryStorm = "retry-storm"
    case staleCopy = "stale-copy"
    case shiftedPast = "shifted-past"
    case extraRequests = "extra-requests"
    case servedTwice = "served-twice"
    case noRequests = "no-requests"
    case ruleNeverFired = "rule-never-fired"
    case tooMuchToTrack = "too-much-to-track"
    // Only in a sync.
    case missingRow = "missing-row"
    case staleRow = "stale-row"
    case unseenDelete = "unseen-delete"
    case notIncremental = "not-incremental"
    case noVersion = "no-version"
    // Only `check` finds these.
    case nothingToFetch = "nothing-to-fetch"
    case timeout
    case clientError = "client-error"

    package var provesNothing: Bool {
      [.noRequests, .ruleNeverFired, .tooMuchToTrack, .nothingToFetch, .noVersion].contains(self)
    }
    var isNote: Bool {
      provesNothing
        || [.shiftedPast, .staleCopy, .extraRequests, .servedTwice, .unseenDelete, .notIncremental].contains(self)
    }
  }

  /// The causes that other code looks for. The rest only have to differ.
  package enum Cause {
    package static let scenario: String = "scenario"
    package static let restart: String = "restart"
    package static let failure: String = "failure"
    package static let refusal: String = "refusal"
    package static let cut: String = "cut"
    static let wholeList: String = "whole list"
  }

  package static let adviceOnDepth: String =
    "At the cap, start a new list with a filter on a unique field that leaves out what you have."
  static let exampleLimit: Int = 20

  package let code: Code
  package var isViolation: Bool
  package var message: String
  package let count: Int
  package let ids: [JSON]
  package let requests: [Int]
  /// Tells apart the bugs that can lie behind one code, so that a report can explain each once.
  package var cause: String = ""

  package init(_ code: Code, _ message: String, count: Int = 1, ids: [JSON] = [], requests: [Int] = []) {
    self.code = code
    isViolation = !code.isNote
    self.message = message
    self.count = count
    self.ids = Array(ids.prefix(Self.exampleLimit))
    self.requests = Array(Set(requests).filter { $0 > 0 }.sorted().prefix(Self.exampleLimit))
  }

  package func caused(by cause: String) -> Finding {
    var finding = self
    finding.cause = cause
    return finding
  }

  /// One finding for each code, in the order of `codes`: the first, which stands for those of other walks too.
  static func merging(_ findings: [Finding], inOrderOf codes: [Code]) -> [Finding] {
    (codes + findings.map(\.code)).uniqued().compactMap { code in
      let same = findings.filter { $0.code == code }
      guard let first = same.first, same.count > 1, code != .parameterDrift else { return same.first }
      let others = " The same goes for \(Wording.count(same.count - 1, "other list"))."
      var merged = Finding(
        code, first.message + others, count: same.reduce(0) { $0 + $1.count }, ids: same.flatMap(\.ids),
        requests: same.flatMap(\.requests))
      merged.isViolation = first.isViolation
      return merged.caused(by: first.cause)
    }
  }

  package var json: JSON {
    [
      "code": .string(code.rawValue), "severity": isViolation ? "violation" : "note", "message": .string(message),
      "count": .int(count), "ids": .array(ids), "requests": .array(requests.map(JSON.int)),
    ]
  }
}

import PagerCore
import PagerFormats

/// One thing that a client did wrong, or that is worth knowing about its walk.
package struct Finding: Sendable {
  /// In the order that they are reported: lost items before repeats.
  package enum Code: String, CaseIterable, Sendable {
    case missingRow = "missing-row"
    case staleRow = "stale-row"
    case unknownItem = "unknown-item"
    case droppedItem = "dropped-item"
    case skippedItem = "skipped-item"
    case stoppedEarly = "stopped-early"
    case duplicateItem = "duplicate-item"
    case wrongOrder = "wrong-order"
    case lostRefresh = "lost-refresh"
    case stuckSpinner = "stuck-spinner"
    case phantomError = "phantom-error"
    case shiftedPast = "shifted-past"
    case staleCopy = "stale-copy"
    case servedTwice = "served-twice"
    case duplicateRequest = "duplicate-request"
    case pastTheEnd = "past-the-end"
    case extraRequests = "extra-requests"
    case loop
    case retryStorm = "retry-storm"
    case ignoredRetryAfter = "ignored-retry-after"
    case parameterDrift = "parameter-drift"
    case noVersion = "no-version"
    case unseenDelete = "unseen-delete"
    case notIncremental = "not-incremental"
    case discardedList = "discarded-list"
    case noRequests = "no-requests"
    case nothingToFetch = "nothing-to-fetch"
    case ruleNeverFired = "rule-never-fired"
    case tooMuchToTrack = "too-much-to-track"
    // Only `check` finds these.
    case notTested = "not-tested"
    case timeout
    case clientError = "client-error"

    package var provesNothing: Bool {
      [.noRequests, .ruleNeverFired, .tooMuchToTrack, .nothingToFetch, .noVersion, .discardedList, .notTested]
        .contains(self)
    }
    var isLoss: Bool { [.droppedItem, .skippedItem, .stoppedEarly].contains(self) }
    var isNote: Bool {
      provesNothing
        || [.shiftedPast, .staleCopy, .extraRequests, .servedTwice, .unseenDelete, .notIncremental].contains(self)
    }
  }

  static let exampleLimit: Int = 20

  package let code: Code
  package var cause: any Cause
  package var isViolation: Bool
  /// What its cause explains.
  let items: Examples
  let ownRequests: [Int]
  /// Findings with the same code that it stands for too.
  private(set) var others: [Finding] = []
  /// Set if the client would pass were its lists taken the other way.
  var betterLists: Submission.Lists?
  /// Who it is for, which decides how options are spelled and which are offered.
  package var asker: Submission.Asker = .test

  package init(_ code: Code, _ cause: any Cause, _ items: Examples, requests: [Int] = []) {
    self.code = code
    self.cause = cause
    self.items = items
    isViolation = !code.isNote
    ownRequests = Self.examples(of: requests)
  }

  package init(_ code: Code, _ cause: any Cause, count: Int = 1, requests: [Int] = []) {
    self.init(code, cause, Examples(ids: [], count: count), requests: requests)
  }

  package var count: Int { others.reduce(items.count) { $0 + $1.count } }
  package var ids: [JSON] { Array((items.ids + others.flatMap(\.ids)).prefix(Self.exampleLimit)) }
  package var requests: [Int] { Self.examples(of: ownRequests + others.flatMap(\.requests)) }

  private static func examples(of requests: [Int]) -> [Int] {
    Array(Set(requests).filter { $0 > 0 }.sorted().prefix(exampleLimit))
  }

  /// Where rounding explains a loss or a repeat, it takes the place of the cause that was found.
  func explainedByRounding(in traffic: Traffic, of held: IDList?) -> Finding {
    var finding = self
    if code == .droppedItem { finding.cause = Rounding(of: ids, in: held ?? IDList()) ?? cause }
    if [.skippedItem, .stoppedEarly, .duplicateItem].contains(code) {
      finding.cause = Rounding(ofPositionIn: traffic) ?? cause
    }
    return finding
  }

  /// One finding for each code: the first, which stands for the others too. A violation stands before a note.
  static func merging(_ findings: [Finding]) -> [Finding] {
    let byCode = Dictionary(grouping: findings, by: \.code)
    return Code.allCases.compactMap { code in
      guard let all = byCode[code] else { return nil }
      let same = all.contains(where: \.isViolation) ? all.filter(\.isViolation) : all
      var merged = same[0]
      merged.others += same.dropFirst()
      return merged
    }
  }

  package var json: JSON {
    [
      "code": .string(code.rawValue), "severity": isViolation ? "violation" : "note", "message": .string(message),
      "count": .int(count), "ids": .array(ids), "requests": .array(requests.map(JSON.int)),
    ]
  }
}

/// Some items: how many, and the ids of the first few.
package struct Examples: Sendable {
  let ids: [JSON]
  let count: Int
  let hasTriples: Bool
  /// All of them, if they are lost.
  var serials: IntervalSet = IntervalSet()
  /// Set if they are neighbours in their list.
  var lastOfRun: JSON?

  init(ids: [JSON], count: Int, hasTriples: Bool = false) {
    self.ids = ids.prefix(Finding.exampleLimit).map { id in
      // A request that a client logs to stdout is taken for an id.
      guard let text = id.string, text.utf8.contains(where: { $0.isOne(of: " ?") }) else { return id }
      return .string(Masker(for: []).text(text))
    }
    (self.count, self.hasTriples) = (count, hasTriples)
  }

  init(_ serials: IntervalSet, in list: LiveList) {
    self.init(ids: serials.members.prefix(Finding.exampleLimit).map(list.id), count: serials.count)
    self.serials = serials
  }
}

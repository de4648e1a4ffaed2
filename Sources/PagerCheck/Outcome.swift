import PagerCore
import PagerJudge
import PagerSystem

/// How a client went about one run. The baseline's say what the other scenarios should be like.
struct Habits: Sendable {
  let paging: ClientTraits
  let survey: Survey
  let itemCount: Int
  let requestCount: Int
  let duration: Nanoseconds
  /// Its requests for the parents of what is judged.
  var parentPages: [PageFetch] = []
  /// In a sync, the first stamp after one of its windows, in milliseconds since 1970.
  var windowEdge: Int?
  /// Those of a feed that has said which it has.
  var gestures: [Gesture]?
}

/// How a client did in one scenario.
package struct Outcome: Sendable {
  package enum Result: String, CaseIterable, Sendable {
    case pass, fail, inconclusive
    case gaveUp = "gave-up"
    case skipped
  }

  /// Why a scenario tested nothing.
  enum Skip: String {
    case leftOut = "left-out"
    case onlyWhenNamed = "only-when-named"
    case doesNotApply = "does-not-apply"
    case neverReached = "never-reached"
  }

  package let scenario: Scenario
  let `class`: Scenario.Class
  var replay: String
  package internal(set) var result: Result = .skipped
  package internal(set) var findings: [Finding] = []
  /// Why it was skipped, or something else worth saying.
  package internal(set) var reason: String?
  package internal(set) var output: [String] = []
  var skip: Skip?
  /// Lines on the requests that no route matched.
  var strays: [String] = []
  /// What the proxy said of each host that it refused.
  var refusedHosts: [String] = []
  var outputName: String = ""
  var timeline: [String] = []
  var duration: Nanoseconds = 0
  /// For a generated scenario that is reported.
  var sketch: Sketch?
  var isFlaky: Bool = false
  /// What the run showed of the client, if it was judged.
  var habits: Habits?

  package var isFailure: Bool { result == .fail || result == .inconclusive }
  var decisiveFindings: [Finding] { findings.filter { $0.isViolation || result != .fail } }

  mutating func skip(as skip: Skip, _ reason: String) { (result, self.skip, self.reason) = (.skipped, skip, reason) }

  /// For a scenario that was skipped, where that must not leave the check a pass.
  mutating func doubt(because why: String, as code: Finding.Code = .notTested) {
    (result, findings) = (.inconclusive, [Finding(code, RunCause("", "\(why): \(reason ?? "")."))])
  }
}

import PagerCore
import PagerFormats
import PagerJudge

/// How the generated scenarios went.
struct Exploration: Sendable {
  private(set) var results: [Outcome.Result: Int] = [:]
  private var skips: [String: Int] = [:]

  mutating func note(_ outcome: Outcome) {
    results[outcome.result, default: 0] += 1
    if outcome.result == .skipped { skips[outcome.reason ?? "", default: 0] += 1 }
  }

  var count: Int { results.values.reduce(0, +) }

  /// The commonest first.
  var reasonsToSkip: [(reason: String, count: Int)] {
    skips.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map { ($0.key, $0.value) }
  }

  /// An entry for the report if every scenario was skipped, as that must not read as a pass.
  func entryIfIdle() throws -> Outcome? {
    guard results[.skipped] == count, let commonest = reasonsToSkip.first else { return nil }
    let scenario = try Scenario(Node([:], at: Place("explore")), file: "explore", endpoints: nil)
    var outcome = Outcome(scenario: scenario, class: .legal, replay: "")
    outcome.reason = commonest.reason
    outcome.doubt(because: "No generated scenario tested the client. The commonest reason", as: .ruleNeverFired)
    return outcome
  }
}

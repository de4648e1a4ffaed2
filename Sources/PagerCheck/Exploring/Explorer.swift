import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// Searches generated scenarios for failures, and shrinks the first of each kind.
struct Explorer<Client: Driver>: Sendable {
  private struct Tally {
    var exploration: Exploration = Exploration()
    /// By the code of its cause, with the number of the scenario.
    var firstFailures: [Finding.Code: (number: Int, outcome: Outcome)] = [:]
  }

  /// How many smaller scenarios are tried for one failure.
  private static var shrinkLimit: Int { 200 }

  let battery: Battery
  let baseline: Habits
  let driver: Client

  func explore(_ count: Int, onOutcome: @escaping @Sendable (Outcome) -> Void) throws -> (
    failures: [Outcome], exploration: Exploration
  ) {
    let maker = SketchMaker(seed: battery.seed, client: baseline, paging: battery.options.paging) {
      battery.wouldRun($0, client: baseline)
    }
    let tally = Guarded(Tally())
    try battery.inParallel(1..<count + 1, driver: driver) { number in
      let outcome = try run(maker.sketch(number), named: "explored-\(number)")
      tally.withLock { tally in
        tally.exploration.note(outcome)
        guard outcome.result == .fail, let code = outcome.findings.first?.code,
          number < tally.firstFailures[code]?.number ?? .max
        else { return }
        tally.firstFailures[code] = (number, outcome)
      }
      onOutcome(outcome)
    }
    let found = tally.withLock { $0.firstFailures }.sorted { $0.value.number < $1.value.number }
    let failures = Guarded(found.map(\.value.outcome))
    try battery.inParallel(found.indices, driver: driver) { index in
      let (code, (number, outcome)) = found[index]
      let shrunk = try shrink(maker.sketch(number), failingWith: code, as: outcome)
      failures.withLock { $0[index] = shrunk }
    }
    let exploration = tally.withLock { $0.exploration }
    return (try exploration.entryIfIdle().map { [$0] } ?? failures.withLock { $0 }, exploration)
  }

  private func run(_ sketch: Sketch, named name: String) throws -> Outcome {
    let scenario = try Scenario(Node(sketch.json, at: Place(name)), file: name, endpoints: nil)
    return try battery.run(scenario, for: baseline, with: driver)
  }

  private func shrink(_ first: Sketch, failingWith code: Finding.Code, as original: Outcome) throws -> Outcome {
    let name = original.scenario.name
    var tried: Set<JSON> = []
    func failure(of sketch: Sketch) throws -> Outcome? {
      guard !driver.isCancelled, tried.count < Self.shrinkLimit, tried.insert(sketch.json).inserted else { return nil }
      let outcome = try run(sketch, named: name)
      return outcome.findings.contains { $0.code == code && $0.isViolation } ? outcome : nil
    }
    var sketch = first
    var outcome = original
    outcome.isFlaky = try failure(of: sketch) == nil
    search: while !outcome.isFlaky {
      for smaller in sketch.simpler {
        guard let failed = try failure(of: smaller) else { continue }
        sketch = smaller
        outcome = failed
        continue search
      }
      break
    }
    if outcome.isFlaky { outcome.reason = "flaky: it did not come again in a second run, so it was not shrunk" }
    outcome.sketch = sketch
    outcome.replay = try driver.keep(scenario: sketch.yamlLines.map { $0 + "\n" }.joined(), named: code.rawValue)
    return outcome
  }
}

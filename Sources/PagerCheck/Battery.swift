import PagerCore
import PagerFormats
import PagerSystem

/// Runs a client once for each scenario. The baseline goes first and alone, because it shows how the client pages.
///
///     let battery = try Battery(config: config, options: CheckOptions(node, config: config))
///     let report = try battery.run(with: driver)
package struct Battery: Sendable {
  package let options: CheckOptions
  /// The baseline first.
  package let scenarios: [Scenario]
  let config: Config

  package init(config: Config, options: CheckOptions) throws {
    self.config = config
    self.options = options
    let builtIn = try Self.scenarios(for: options.kind)
    let chosen = options.scenarios.isEmpty && options.exploredCount == nil ? builtIn : options.scenarios
    scenarios = builtIn.filter { $0.reference == "baseline" } + chosen.filter { $0.reference != "baseline" }
  }

  /// A feed's scripts try its failures, so of a list's scenarios it gets only the legal ones, and an outage.
  package static func scenarios(for kind: Scenario.Kind) throws -> [Scenario] {
    try kind.names.map { try Scenario(builtIn: $0, for: kind) }.filter {
      kind != .feed || $0.script != nil || $0.class == .legal || $0.name == "outage"
    }
  }

  /// `onOutcome` is called as each scenario ends, from any thread.
  package func run(with driver: some Driver, onOutcome: @escaping @Sendable (Outcome) -> Void = { _ in }) throws
    -> CheckReport
  {
    let baseline = try runBaseline(with: driver)
    onOutcome(baseline)
    guard !baseline.isFailure else { return CheckReport(battery: self, outcomes: [baseline]) }

    if let count = options.exploredCount, let habits = baseline.habits {
      let (failures, exploration) = try Explorer(battery: self, baseline: habits, driver: driver).explore(
        count, onOutcome: onOutcome)
      return CheckReport(battery: self, outcomes: [baseline] + failures, explored: exploration)
    }
    let outcomes = Guarded([0: baseline])
    try inParallel(1..<scenarios.count, driver: driver) { index in
      var outcome = try run(scenarios[index], for: baseline.habits, number: index, with: driver)
      if !options.scenarios.isEmpty, outcome.result == .skipped, outcome.skip != .leftOut {
        outcome.doubt(because: "The scenario was named, and tested nothing")
      }
      outcomes.withLock { $0[index] = outcome }
      onOutcome(outcome)
    }
    var all = outcomes.withLock { $0 }.sorted { $0.key < $1.key }.map(\.value)
    let unreached = all.indices.filter { all[$0].result == .skipped && all[$0].skip == .neverReached }
    if options.scope == .all, unreached.count > all.count(where: { $0.result != .skipped }) {
      for index in unreached {
        all[index].doubt(because: "Most scenarios that suit the endpoint never acted on the client")
      }
    }
    return CheckReport(battery: self, outcomes: all)
  }

  /// It is run again on a list of the client's own measure if it took fewer than three pages, or if the client reads in
  /// several lists, whose pages depend on the length.
  private func runBaseline(with driver: some Driver) throws -> Outcome {
    var outcome = try run(scenarios[0], for: nil, number: 0, with: driver)
    for number in scenarios.count..<scenarios.count + 2 {
      guard !outcome.isFailure, let habits = outcome.habits else { break }
      let length = Aim(config: config, options: options, habits: habits).length(of: scenarios[0])
      guard
        length > habits.itemCount
          ? habits.survey.pageCount < 3 : length < habits.itemCount && habits.survey.owed.count > 1
      else { break }
      let again = try run(scenarios[0], for: habits, number: number, with: driver)
      guard again.result != .skipped else { break }
      outcome = again
    }
    return outcome
  }

  var seed: Int { config.settings.seed }

  /// It stops at the first error, and throws that.
  func inParallel(_ numbers: Range<Int>, driver: some Driver, _ body: @escaping @Sendable (Int) throws -> Void) throws {
    let waiting = Guarded(numbers)
    let failure = Guarded<(any Error)?>(nil)
    @Sendable func attempt<Result>(_ work: () throws -> Result) -> Result? {
      do { return try work() } catch { failure.withLock { $0 = $0 ?? error } }
      return nil
    }
    let threads = (0..<min(options.jobs, numbers.count)).compactMap { _ in
      attempt {
        try Thread {
          while !driver.isCancelled, failure.withLock({ $0 == nil }), let number = waiting.withLock({ $0.popFirst() }) {
            _ = attempt { try body(number) }
          }
        }
      }
    }
    for thread in threads { thread.join() }
    if let error = failure.withLock({ $0 }) { throw error }
  }

  /// `number` tells its trial apart from the others.
  func run(_ scenario: Scenario, for habits: Habits?, number: Int = 0, with driver: some Driver) throws -> Outcome {
    var outcome = Outcome(
      scenario: scenario, class: scenario.class(on: options.paging), replay: driver.replay(of: scenario))
    let isBaseline = scenario.reference == scenarios[0].reference
    if !isBaseline, let (skip, reason) = habits.flatMap({ reasonToSkip(scenario, client: $0) }) {
      outcome.skip(as: skip, reason)
      return outcome
    }
    let aim = Aim(config: config, options: options, habits: habits)
    func play(isSecondTry: Bool) throws -> Outcome {
      var outcome = outcome
      let trial = try Trial(scenario, number: number, aim: aim, isBaseline: isBaseline, isSecondTry: isSecondTry)
      defer {
        trial.server.stop()
        driver.finish(trial)
      }
      try trial.play(with: driver, into: &outcome)
      return outcome
    }
    let first = try play(isSecondTry: false)
    // A feed is judged by waiting, so a slow machine or a slow feed could be taken for a wrong one.
    guard first.isFailure, first.habits?.gestures != nil, !driver.isCancelled else { return first }
    var second = try play(isSecondTry: true)
    second.duration += first.duration
    if second.result == .pass, let code = first.findings.first?.code {
      second.reason = "on a second try with longer waits; the first had \(code.rawValue)"
    }
    return second
  }
}

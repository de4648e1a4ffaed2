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
    let builtIn = try Scenario.names(isSync: options.isSync).map { try Scenario(builtIn: $0, isSync: options.isSync) }
    let chosen = options.scenarios.isEmpty && options.exploredCount == nil ? builtIn : options.scenarios
    scenarios = builtIn.filter { $0.reference == "baseline" } + chosen.filter { $0.reference != "baseline" }
  }

  /// `onOutcome` is called as each scenario ends, from any thread.
  package func run(with driver: some Driver, onOutcome: @escaping @Sendable (Outcome) -> Void = { _ in }) throws
    -> CheckReport
  {
    let baseline = try run(scenarios[0], baseline: nil, with: driver)
    onOutcome(baseline)
    guard !baseline.isFailure else { return CheckReport(battery: self, outcomes: [baseline]) }

    if let count = options.exploredCount, let habits = baseline.habits {
      let (failures, exploration) = try Explorer(battery: self, baseline: habits, driver: driver).explore(
        count, onOutcome: onOutcome)
      return CheckReport(battery: self, outcomes: [baseline] + failures, explored: exploration)
    }
    let outcomes = Guarded([0: baseline])
    try inParallel(1..<scenarios.count, driver: driver) { index in
      let outcome = try run(scenarios[index], baseline: baseline.habits, with: driver)
      outcomes.withLock { $0[index] = outcome }
      onOutcome(outcome)
    }
    return CheckReport(battery: self, outcomes: outcomes.withLock { $0 }.sorted { $0.key < $1.key }.map(\.value))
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

  func run(_ scenario: Scenario, baseline: Habits?, with driver: some Driver) throws -> Outcome {
    var outcome = Outcome(
      scenario: scenario, class: scenario.class(on: options.paging), replay: driver.replay(of: scenario))
    outcome.reason = baseline.flatMap { reasonToSkip(scenario, client: $0) }
    guard outcome.reason == nil else { return outcome }
    let trial = try Trial(
      scenario, number: scenarios.firstIndex { $0.reference == scenario.reference } ?? 0,
      config: config(for: scenario, baseline: baseline), options: options, baseline: baseline)
    defer {
      trial.stop()
      driver.finish(trial)
    }
    if options.isSync {
      try SyncTrial(trial: trial, driver: driver).play(into: &outcome)
    } else {
      try trial.judge(driver.run(trial), into: &outcome)
    }
    return outcome
  }

  /// Lists are sized in the client's own pages, once the baseline has shown them.
  private func config(for scenario: Scenario, baseline: Habits?) -> Config {
    var focus = Focus(
      collection: options.paging.dataset.name,
      pageSize: baseline?.paging.pageSize ?? options.paging.defaultSize(preferred: config.settings.pageSize))
    focus.isSync = options.isSync
    focus.depthLimit = options.paging.depthLimit?.rows
    if let baseline {
      let survey = baseline.survey
      focus.stretch = options.scope == .all ? baseline.stretch : 1
      focus.dilution = options.scope == .all ? baseline.dilution : 1
      focus.pagesReached = survey.pagesReached
      focus.reloadsFirstPage = survey.reloadsFirstPage
      focus.probes = Set(survey.probes)
      focus.seeksByField = survey.owed.count > 1 && survey.owed.flatMap(\.query.filters).contains(where: \.isRange)
      focus.rangesOverIDs = (survey.owed + survey.probes).flatMap(\.query.filters).contains {
        $0.isRange && $0.field.path == options.paging.dataset.idPath
      }
    }
    var config = config
    config.settings.scenarios = [scenario]
    config.settings.focus = focus
    return config
  }
}

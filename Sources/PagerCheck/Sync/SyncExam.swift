import PagerCore
import PagerFormats
import PagerJudge
import PagerServer
import PagerSystem

/// A connector, which makes a scenario's runs against one changing list and is judged on what it holds after the last.
struct SyncExam: Exam {
  private static let closingLimit: Int = 50

  let config: Config
  private let plans: [RunPlan]
  /// Those of each run.
  private let rules: [[Rule]]
  private let stage: SyncDirector
  private let aim: Aim

  var director: (any Director)? { stage }
  private var clock: TimeSource { aim.options.server.clock }

  /// Every run's rules are there from the start, each in force only during its run.
  init(_ scenario: Scenario, aim: Aim) throws {
    let stage = SyncDirector(aim: aim)
    let ordinal: Aim.Ordinal = { page, walk in
      stage.isCounted(isOpening: page.isOpening, size: page.askedSize, in: walk)
        ? stage.state.withLock { $0.ordinal(ofPageWithRows: !page.rows.isEmpty) } : nil
    }
    plans = scenario.runs
    rules = plans.enumerated().map { index, plan in
      plan.rules.map { rule in
        aim.narrowing(rule, of: scenario, countsAcrossLists: true, ordinal: ordinal) {
          stage.state.withLock { $0.number } == index + 1
        }
      }
    }
    var config = aim.config(for: scenario, rules: Array(rules.joined())) { own in
      own.hasChanges ? Rule(own) { _ in stage.state.withLock { $0.plan?.isClosing } != true } : own
    }
    // The page at which a run is killed is held back, and refused should the client live on.
    let isKilled: Conditions.Test = { asked in
      let (kill, page) = stage.state.withLock { ($0.kill, $0.plan?.killPage) }
      return kill != nil || (page != nil && asked.flatMap(ordinal) == page)
    }
    let kill = try Rule.readList(
      Node([["hold": .string(SyncDirector.killHold)], ["fail": 403]], at: Place("kill")), endpoints: nil)
    if plans.contains(where: { $0.killPage != nil }) {
      config.settings.rules += [
        Rule(kill[0]) { isKilled($0) && stage.state.withLock { $0.kill } != .done }, Rule(kill[1], where: isKilled),
      ]
    }
    (self.config, self.stage, self.aim) = (config, stage, aim)
  }

  func begin(after runs: [Run], in trial: Trial, isCancelled: () -> Bool) throws -> Step {
    if runs.isEmpty, let stamps = trial.stamps, stamps.upperBound > clock.wall() / .millisecond {
      let reason =
        "the last of \(Wording.count(trial.itemCount, "row")) would have changed in the future; give its updated an earlier start or a shorter step"
      throw aim.habits == nil
        ? InputError("in \(Wording.quoted(aim.dataset.name)), \(reason)") : NeverReached(reason: reason)
    }
    guard runs.last?.isAsPlanned != false else { return .end }
    let plan = plans[min(runs.count, plans.count - 1)]
    var start = 0
    if runs.count >= plans.count {
      guard let time = try timeForBound(after: runs, in: trial) ?? (isGettingOn(after: runs, in: trial) ? 0 : nil)
      else { return .end }
      start = time
    } else if plan.isClosing {
      if let shortfall = runs.compactMap(\.shortfall).first { throw NeverReached(reason: shortfall) }
      start = trial.sandbox.judge.latestStamp.map { ($0 / 1000 + 1) * 1000 } ?? 0
    }
    do {
      try trial.sandbox.direct { try stage.begin(plan, number: runs.count + 1, in: $0) }
    } catch {
      throw InputError(
        "the changes before run \(runs.count + 1) cannot be made: \(error)", at: Place(trial.scenario.reference))
    }
    start = max(start, stage.quietFrom.withLock { $0 })
    while !isCancelled(), clock.wall() / .millisecond < start {
      clock.sleep(untilWall: min(start, clock.wall() / .millisecond + 100))
    }
    return plan.isClosing ? .lastRun : .run
  }

  /// A connector may read only so much in a run. It gets another while each brings it something, and rows are still owed.
  private func isGettingOn(after runs: [Run], in trial: Trial) throws -> Bool {
    guard let last = runs.last, trial.sandbox.judge.traffic(in: aim.dataset.name).hasNews(in: last.requests),
      try trial.verdict(after: runs).findings.contains(where: { $0.cause is SyncLoss })
    else { return false }
    guard runs.count < plans.count + Self.closingLimit else {
      throw NeverReached(
        reason: "the connector was still getting on after \(Self.closingLimit) closing runs; use fewer --items")
    }
    return true
  }

  /// When to make the closing run again, if an upper bound kept a change from it and may yet pass that.
  private func timeForBound(after runs: [Run], in trial: Trial) throws -> Int? {
    let (judge, last, closing) = (trial.sandbox.judge, runs[runs.count - 1].start, runs[plans.count - 1].start)
    // A range that ends before it begins waits for nothing.
    let pages = judge.traffic(in: aim.dataset.name).pages.map {
      ($0.request, $0.stamps.least - 1 > $0.stamps.most ? Int.max : $0.stamps.most)
    }
    let bounds = runs.compactMap { run in
      pages.filter { run.requests.contains($0.0) }.map(\.1).max().map { (run: run, time: $0) }
    }
    guard let stamp = judge.latestStamp, let (run, bound) = bounds.last, bound < stamp else { return nil }
    let (lag, deadline) = (run.start + run.duration / .millisecond - bound, closing + trial.timeout / .millisecond)
    let tooLong = NeverReached(
      reason: "the client's upper bound is too far behind the clock to wait for; shorten its lag, or raise --timeout")
    if bounds.contains(where: { $0.time != bound }) {
      guard case let time = max(stamp + lag, last) + 1000, time <= deadline else { throw tooLong }
      return time
    }
    // One that has not moved is frozen, unless it is a recent time that was rounded down.
    guard lag <= 2 * 86_400_000 else { return nil }
    if (bound + 1) % 60_000 <= 1, last >= deadline || lag > 2 * (deadline - closing) { throw tooLong }
    return last < deadline ? min(deadline, last + max(1000, last - closing)) : nil
  }

  /// The first stamp after each window that another follows. Those that lie in a gap come first.
  private func windowEdges(in run: Run, of trial: Trial) -> [Int] {
    guard let tick = aim.dataset.tracking?.updated?.spelling.tick, let start = trial.stamps?.lowerBound else {
      return []
    }
    let pages = trial.sandbox.judge.traffic(in: aim.dataset.name).pages.filter { run.requests.contains($0.request) }
    let windows = pages.map(\.stamps).uniqued(by: \.most).sorted { $0.most < $1.most }
    let edges = zip(windows, windows.dropFirst()).map { (time: ($0.most / tick + 1) * tick, next: $1.least) }.filter {
      $0.time >= start && $0.time < run.start - 60_000
    }
    return (edges.filter { $0.time < $0.next } + edges).map(\.time)
  }

  func complete(_ run: inout Run, in trial: Trial) {
    let (state, number) = (stage.state.withLock { $0 }, run.number)
    let plan = plans[min(number, plans.count) - 1]
    let asked = trial.sandbox.requests(after: run.requests.lowerBound - 1).entries
    let status = asked.last { $0.refusal?.isForOtherHost != true }?.status ?? 200
    switch run.result.ending {
    case .finished:
      run.isAsPlanned = !trial.hasRunAway
      if status >= 400, plan.mayFail { run.ending = "failed with a \(status) but reported no error" }
    case .failed: (run.ending, run.isAsPlanned) = ("failed", state.kill != nil || (plan.mayFail && !trial.hasRunAway))
    case .stopped: (run.ending, run.isAsPlanned) = ("was ended", state.kill == .done && run.duration < trial.timeout)
    case .unreadable: break
    }
    if state.kill != nil { run.ending = "was killed" }
    run.changes = state.changes
    let own = rules[min(number, plans.count) - 1]
    let entries = (try? trial.sandbox.direct(\.rules.entries)) ?? []
    if let page = plan.killPage, state.kill == nil {
      run.shortfall = "run \(number) never asked for its page \(page)"
    } else if plan.race == .windowEdge, !windowEdges(in: run, of: trial).contains(aim.habits?.windowEdge ?? 0) {
      run.shortfall = "the windows of run \(number) were not those of the baseline"
    } else if plan.race != nil, !state.hasRaced {
      run.shortfall = "no page of run \(number) would have held a row that had just changed, with another beside it"
    } else if entries.contains(where: { entry in entry.acted == 0 && own.contains { $0 === entry.rule } }) {
      run.shortfall = "its rule never acted: run \(number) made no request that it applies to"
    }
  }

  func complete(_ submission: inout Submission, after runs: [Run], in trial: Trial) {
    submission.runs = runs.map { ($0.requests.upperBound - 1, $0.ending, $0.held) }
    submission.needsVersion = plans.contains { $0.race == .sameStamp }
  }

  /// A client that reads everything again may have sent its bookmark to an endpoint that takes no notice of it.
  func review(_ outcome: inout Outcome, after runs: [Run], in trial: Trial) {
    let paging = aim.options.paging
    let unseen = zip(runs, runs.dropFirst()).first { $0.ending == nil && $1.ending != nil && $1.held == nil }
    if let (_, run) = unseen, outcome.result == .pass {
      outcome.reason = "run \(run.number) failed and gave no rows, so what it left in the destination was not judged"
    }
    if trial.isBaseline { outcome.habits?.windowEdge = windowEdges(in: runs[0], of: trial).first }
    guard let index = outcome.findings.firstIndex(where: { $0.code == .notIncremental }), let last = runs.last else {
      return
    }
    let entries = trial.sandbox.requests().entries.filter { $0.endpoint === aim.options.endpoint }
    func query(inLastRun: Bool) -> [URLText.Pair] {
      entries.filter { last.requests.contains($0.number) == inLastRun }.flatMap {
        URLText.pairs(in: $0.url.cut(at: "?").after ?? "")
      }
    }
    // What both runs send, such as the date of an API's version, is no bookmark. `_` gets past a cache.
    let constant = Set(query(inLastRun: false).map(\.raw))
    let bookmark = query(inLastRun: true).first { pair in
      guard pair.name != "_", !constant.contains(pair.raw), !paging.declaredParameters.contains(pair.name),
        let value = pair.value
      else { return false }
      return value.wholeNumber.map { $0 >= 1_000_000_000 } ?? (Timestamp.parse(value) != nil)
    }
    guard let name = bookmark?.name else { return }
    outcome.findings[index].cause = RunCause(
      "",
      "The second run sent \(Wording.quoted(name)), which this endpoint ignores, so it got every row again and no bookmark was tested. Add it to the endpoint's filters, or check its spelling."
    )
    outcome.reason = "the endpoint ignores \(Wording.quoted(name))"
    let hasFilter = paging.rangeFields.contains { $0.path == aim.dataset.tracking?.updated?.field.path }
    if !hasFilter, outcome.result == .pass { outcome.result = .inconclusive }
  }
}

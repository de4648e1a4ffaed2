import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// Plays a scenario's runs against one changing list, and judges what the client holds after the last.
struct SyncTrial<Client: Driver> {
  private struct Played {
    let run: Run
    let result: ClientResult
    let lastRequest: Int
    let weighedRequests: Int
    let duration: Nanoseconds
    /// Why its part of the scenario did not happen.
    let shortfall: String?
    /// Whether the client's windows ended before the second in which it started.
    let trailsClock: Bool
    /// The status of its last request.
    let lastStatus: Int?

    /// Nil when it ended well.
    var ending: String? {
      guard run.kill == nil else { return "was killed" }
      return switch result.ending {
      case .failed: "failed"
      case .stopped: "was ended"
      case .finished, .unreadable:
        lastStatus.flatMap { $0 >= 400 && run.plan.mayFail ? "failed with a \($0) but reported no error" : nil }
      }
    }
  }

  let trial: Trial
  let driver: Client

  private var clock: TimeSource { trial.options.server.clock }
  private var dataset: Dataset { trial.options.paging.dataset }

  func play(into outcome: inout Outcome) throws {
    let started = TimeSource.system.now()
    defer { outcome.duration = TimeSource.system.now() - started }
    if let stamps = trial.stamps, stamps.upperBound > clock.wall() / .millisecond {
      let reason =
        "the last of \(Wording.count(trial.itemCount, "row")) would have changed in the future; give its updated an earlier start or a shorter step"
      guard trial.baseline != nil else { throw InputError("in \(Wording.quoted(dataset.name)), \(reason)") }
      outcome.reason = reason
      return
    }
    var played: [Played] = []
    for plan in trial.scenario.runs where !driver.isCancelled {
      if plan.isClosing, let reason = played.compactMap(\.shortfall).first ?? waitForQuiet(after: played) {
        outcome.reason = reason
        return
      }
      do {
        try trial.sandbox.begin(plan, of: trial.scenario, on: dataset)
      } catch {
        throw InputError(
          "the changes before run \(played.count + 1) cannot be made: \(error)", at: Place(trial.scenario.reference))
      }
      guard let latest = try play(run: played.count + 1) else { return }
      played.append(latest)
      if let problem = problem(in: latest, after: played.dropLast().last) {
        return report(Verdict([problem]), on: played, into: &outcome)
      }
    }
    guard let last = played.last, last.run.plan.isClosing, case .finished(let rows) = last.result.ending else { return }
    let verdict = try judge(rows, after: played)
    if verdict.result == .pass, verdict.survey.isEveryChangeHidden {
      outcome.reason = "the client's upper bound is before every change"
      return
    }
    report(verdict, on: played, into: &outcome)
    noteIgnoredBookmark(of: last, in: &outcome)
  }

  /// A client that reads everything again may have sent its bookmark to an endpoint that takes no notice of it.
  private func noteIgnoredBookmark(of played: Played, in outcome: inout Outcome) {
    let paging = trial.options.paging
    guard let index = outcome.findings.firstIndex(where: { $0.code == .notIncremental }) else { return }
    let entries = trial.sandbox.requests().entries.filter { $0.endpoint === trial.options.endpoint }
    func query(inLastRun: Bool) -> [URLText.Pair] {
      entries.filter { ($0.number > played.run.firstRequest) == inLastRun }.flatMap {
        URLText.pairs(in: $0.url.cut(at: "?").after ?? "")
      }
    }
    // What both runs send, such as the date of an API's version, is no bookmark. `_` gets past a cache.
    let constant = Set(query(inLastRun: false).map(\.raw))
    guard
      let bookmark = query(inLastRun: true).first(where: { pair in
        guard pair.name != "_", !constant.contains(pair.raw), !paging.declaredParameters.contains(pair.name),
          let value = pair.value
        else {
          return false
        }
        return value.wholeNumber.map { $0 >= 1_000_000_000 } ?? (Timestamp.parse(value) != nil)
      })
    else { return }
    let name = Wording.quoted(bookmark.name)
    outcome.findings[index].message =
      "The second run sent \(name), which this endpoint ignores, so it got every row again and no bookmark was tested. Add it to the endpoint's filters, or check its spelling."
    outcome.reason = "the endpoint ignores \(name)"
    let hasFilter = paging.rangeFields.contains { $0.path == dataset.tracking?.updated?.field.path }
    if !hasFilter, outcome.result == .pass { outcome.result = .inconclusive }
  }

  private func play(run number: Int) throws -> Played? {
    trial.begin(run: number)
    let wall = clock.wall() / .second * 1000
    let result = try driver.run(trial)
    trial.server.settle()
    guard let (run, requests, haveRulesActed) = trial.sandbox.run else { return nil }
    let shortfall: String? =
      if let page = run.plan.killPage, run.kill == nil {
        "run \(number) never asked for its page \(page)"
      } else if run.plan.race != nil, !run.hasRaced {
        "no page of run \(number) would have held a row that had just changed, with another beside it"
      } else {
        haveRulesActed ? nil : "its rule never acted: run \(number) made no request that it applies to"
      }
    return Played(
      run: run, result: result, lastRequest: run.firstRequest + requests, weighedRequests: trial.weighedRequests,
      duration: TimeSource.system.now() - trial.started, shortfall: shortfall,
      trailsClock: trial.sandbox.judge.upperBound(on: dataset.name).map { $0 < wall - 1000 } ?? false,
      lastStatus: trial.sandbox.requests(after: run.firstRequest, last: 1).entries.last?.status)
  }

  /// Lets the last change become visible to a careful client. Returns why not, if that would take too long.
  private func waitForQuiet(after played: [Played]) -> String? {
    guard let stamp = trial.sandbox.judge.latestStamp else { return nil }
    let lag = played.contains(where: \.trailsClock) ? dataset.tracking?.commitLag ?? 0 : 0
    guard lag * .millisecond <= trial.timeout else {
      return "the client stays behind the clock, and commit_lag is too long to wait for; shorten it, or raise --timeout"
    }
    let end = (stamp / 1000 + 1) * 1000 + lag
    while !driver.isCancelled, clock.wall() / .millisecond < end {
      clock.sleep(untilWall: min(end, clock.wall() / .millisecond + 100))
    }
    return nil
  }

  private func story(of played: Played) -> Story {
    Story(
      trial.sandbox.requests(after: played.run.firstRequest).entries, age: trial.sandbox.overview.age,
      paging: trial.options.paging)
  }

  /// What ends a scenario before its last run.
  private func problem(in played: Played, after earlier: Played?) -> Finding? {
    switch played.result.ending {
    case .finished where !trial.hasRunAway: return nil
    case .stopped where played.run.kill == .done && TimeSource.system.now() < trial.deadline,
      .failed where played.run.kill != nil:
      return nil
    case .failed where played.run.plan.mayFail && !trial.hasRunAway: return nil
    default: break
    }
    guard var finding = trial.problem(with: played.result, given: [], story: story(of: played), class: .legal, walks: 0)
    else { return nil }
    finding.message =
      "Run \(played.run.number)\(earlier?.ending.map { ", after one that \($0)" } ?? ""): \(finding.message)"
    return finding
  }

  private func judge(_ rows: IDList, after played: [Played]) throws -> Verdict {
    var submission = trial.options.submission
    submission.ids = rows
    for past in played { submission.trial?.runEndings[past.run.number] = past.ending }
    submission.trial?.isSyncBaseline = trial.baseline == nil
    submission.trial?.needsVersion = played.contains { $0.run.plan.race == .sameStamp }
    let verdict = try trial.sandbox.judge.verdict(on: submission)
    guard let last = played.last else { return verdict }
    return Verdict(
      verdict.findings.map { trial.reworded($0, for: last.result, story: story(of: last)) }, survey: verdict.survey)
  }

  private func report(_ verdict: Verdict, on played: [Played], into outcome: inout Outcome) {
    outcome.findings = verdict.findings
    outcome.result = verdict.result == .fail ? .fail : verdict.result == .pass ? .pass : .inconclusive
    let entries = trial.sandbox.requests().entries
    outcome.timeline = played.flatMap { past in
      let own = entries.filter { $0.number > past.run.firstRequest && $0.number <= past.lastRequest }
      return ["run \(past.run.number)\(past.ending.map { ", which \($0)" } ?? ""):"]
        + Timeline.lines(of: own, around: verdict.findings.flatMap(\.requests), changes: past.run.changes)
    }
    outcome.output = played.last?.result.output ?? []
    outcome.outputName = played.last?.result.outputName ?? ""
    outcome.reason = played.compactMap(\.result.remark).first
    outcome.habits = trial.habits(
      survey: verdict.survey,
      requestCount: played.map(\.weighedRequests).max() ?? 0,
      duration: played.map(\.duration).max() ?? 0)
  }
}

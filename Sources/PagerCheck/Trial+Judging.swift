import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// The judge says what is wrong with the requests and the items. A trial adds only how the run ended.
extension Trial {
  private enum End {
    case well
    /// It has no list, and may fairly have none. The text says how that came about.
    case gaveUp(String)
    case fault(Finding)
  }

  /// Findings about conduct are causes, and those about items their effects.
  private static let causesFirst: [Finding.Code] = [
    .parameterDrift, .retryStorm, .ignoredRetryAfter, .pastTheEnd, .loop, .duplicateRequest, .timeout, .clientError,
  ]

  func judge(_ runs: [Run], into outcome: inout Outcome) throws {
    guard let run = runs.last else { return }
    let judge = sandbox.judge
    let entries = sandbox.requests().entries
    let story = Story(
      entries.filter { run.requests.contains($0.number) }, progress: judge.progress(in: aim.dataset.name),
      age: sandbox.overview.age, paging: options.paging)
    var submission = options.submission
    if isBaseline { submission.asker = .baseline }
    if case .finished(let ids) = run.result.ending, isLastRun, !shouldStop { submission.ids = ids }
    submission.judgesConductOnly = submission.ids == nil
    exam.complete(&submission, after: runs, in: self)
    let verdict = try judge.verdict(on: submission)
    var findings = verdict.findings.map { advised($0, for: run.result, story: story) }
    if !findings.contains(where: \.isViolation) { try checkStamina(run.result.ending, story: story) }

    let isUntested = findings.contains(where: \.isIdleScenario) && story.isUntroubled
    // A generated scenario tests whatever of it has happened.
    if isGenerated { findings.removeAll { $0.code == .ruleNeverFired && $0.count < scenario.rules.count } }
    let `class` = isUntested || options.isSync ? .legal : story.progress.leadsBack ? .broken : outcome.class
    var remark: String?
    switch end(of: run.result, given: findings, story: story, class: `class`) {
    case .well: break
    case .gaveUp(let how): remark = how
    case .fault(var finding):
      if options.isSync { finding.cause = Ending.inRun(run.number, after: runs.dropLast().last?.ending, finding.cause) }
      findings.append(finding)
    }
    // That a rule never acted is no news when the client fell before it could.
    if findings.contains(where: \.isViolation) { findings.removeAll { $0.code == .ruleNeverFired } }
    let ordered = Verdict(findings.sorted { Self.rank($0) < Self.rank($1) })
    if ordered.result == .inconclusive { try checkReached(ordered.findings.filter(\.code.provesNothing)) }

    outcome.findings = ordered.findings
    outcome.result =
      ordered.result == .fail
      ? .fail : ordered.result == .inconclusive ? .inconclusive : submission.ids == nil ? .gaveUp : .pass
    outcome.timeline = runs.flatMap { run in
      let own = entries.filter { run.requests.contains($0.number) }
      return (options.isSync ? ["run \(run.number)\(run.ending.map { ", which \($0)" } ?? ""):"] : [])
        + Timeline.lines(of: own, around: ordered.findings.flatMap(\.requests), changes: run.changes)
    }
    (outcome.output, outcome.outputName, outcome.strays) = (run.result.output, run.result.outputName, story.strays)
    outcome.reason =
      (outcome.result == .gaveUp ? remark : nil) ?? runs.compactMap(\.result.remark).first
      ?? (outcome.result == .pass && isBaseline ? remarkOnPart(verdict.survey) : nil)
    let pages = story.progress.pages
    outcome.habits = Habits(
      paging: ClientTraits(pageSize: pages.map(\.size).max() ?? 1, sendsSize: pages.contains(where: \.isSizeAsked)),
      survey: verdict.survey, itemCount: itemCount, requestCount: runs.map(\.weighedRequests).max() ?? 0,
      duration: runs.map(\.duration).max() ?? 0)
    exam.review(&outcome, after: runs, in: self)
  }

  private var isGenerated: Bool { options.exploredCount != nil && !isBaseline }

  /// What lies outside a client's own filters cannot be held against it, so a pass says how much that was.
  private func remarkOnPart(_ survey: Survey) -> String? {
    guard let part = survey.part, options.scope == .all, options.parameters == nil, options.lists == .all else {
      return nil
    }
    let isOwn = part.collection == aim.dataset.name
    return
      "the client's filters cover \(Wording.grouped(part.covered)) of \(Wording.count(part.listed, isOwn ? "item" : "parent"))"
      + (isOwn ? "; if it is meant to fetch all, use --param \(Wording.printable(part.parameter))=" : "")
  }

  /// A client that is still getting on when it reaches a limit in a test of stamina has done nothing wrong.
  private func checkStamina(_ ending: ClientResult.Ending, story: Story) throws {
    guard scenario.testsStamina, let latest = story.progress.latestNewPage else { return }
    if shouldStop {
      guard latest.request > requestCount * 3 / 4 else { return }
      throw NeverReached(reason: "the client reached the limit on requests while still getting new pages")
    }
    guard case .stopped = ending, latest.arrival > started + timeout * 3 / 4 else { return }
    throw NeverReached(reason: "the client ran out of time while still getting new pages; raise --timeout")
  }

  /// A scenario of ours that could not be made to happen to this client is left out, not held against it.
  private func checkReached(_ doubts: [Finding]) throws {
    guard isGenerated || (scenario.isBuiltIn && !isBaseline),
      doubts.allSatisfy({ $0.code == .nothingToFetch || $0.isIdleScenario })
    else { return }
    let reason =
      if doubts.contains(where: { $0.code == .nothingToFetch }) {
        "the client's filters leave no item of this list"
      } else if isGenerated {
        "none of its rules acted"
      } else if scenario.rules.contains(where: \.hasChanges) {
        "its change never reached the client's view: the page was not asked for, or the order leaves no such place"
      } else {
        "its rule never acted: the client made no request that it applies to; a longer list (--items) may help"
      }
    throw NeverReached(reason: reason)
  }

  private func end(of result: ClientResult, given findings: [Finding], story: Story, class: Scenario.Class) -> End {
    if hasRunAway {
      guard !findings.contains(where: { $0.code == .loop || $0.code == .retryStorm }) else { return .well }
      return .fault(Finding(.loop, Misconduct.runaway(story.progress.circling, limit: requestLimit)))
    }
    switch result.ending {
    case .finished: return .well
    case .unreadable(let message): return .fault(Finding(.clientError, Ending.unreadable(message)))
    case .stopped:
      if `class` == .broken, let patience = story.patience { return .gaveUp("was still \(patience) when time was up") }
      return .fault(Finding(.timeout, Ending.timedOut(result.subject, after: timeout, story.lastFailure)))
    case .failed(let how):
      let error = result.output.last.map { Wording.excerpt($0.trimmed, limit: 100) }
      let gaveUp = End.gaveUp(error.map { "failed\(story.lastTrouble): \($0)" } ?? how + story.lastTrouble)
      let hasRecovered = !story.isUntroubled && !story.hasFailureLeft
      if `class` == .broken || (`class` == .transient && !options.isStrict && !hasRecovered) { return gaveUp }
      // With no filter to get round the cap, reporting it is all that a client can do.
      if story.refusal?.refusal?.code == .tooDeep, scenario.goesPastDepth, options.paging.filters.isEmpty {
        return gaveUp
      }
      if let entry = story.refusal {
        let cause = Ending.refused(story.explanation(of: entry), result.subject, how: how)
        return .fault(Finding(.clientError, cause, requests: [entry.number]))
      }
      guard !scenario.testsStamina else { return gaveUp }
      let excuse: Ending.Expectation = `class` == .legal ? .legal : hasRecovered ? .recovered : .strict
      return .fault(Finding(.clientError, Ending.crashed(result.subject, how: how, excuse, last: story.entries.last)))
    }
  }

  private static func rank(_ finding: Finding) -> Int {
    switch finding.cause {
    // Starting over is what makes the retries so many.
    case Misconduct.restarts: -1
    // A failure that was swallowed explains whatever else is missing.
    case Loss.failed, Loss.refused, Loss.nothingArrived: causesFirst.count
    // Leaving off the end of a page is part of stopping there.
    case Loss.cutLastPage: causesFirst.count + 2
    default:
      causesFirst.firstIndex(of: finding.code) ?? causesFirst.count
        + ([.duplicateItem, .wrongOrder].contains(finding.code) ? 3 : 1)
    }
  }

  /// Gives the remedies that apply under `check`.
  private func advised(_ finding: Finding, for result: ClientResult, story: Story) -> Finding {
    var finding = finding
    if finding.code == .noRequests {
      let hasAsked = story.entries.contains { $0.endpoint === options.endpoint && $0.page != nil }
      finding.cause = Ending.noPage(
        of: options.endpoint.name,
        story.refusal.map(story.explanation)
          ?? (hasAsked ? "It asked, and got no good reply." : "\(result.adviceOnURL), and check --endpoint."))
    } else if case Excess.neverSent = finding.cause, let advice = result.adviceOnUnknownIDs {
      finding.cause = Ending.advised(finding.cause, advice)
    }
    return finding
  }
}

extension Finding {
  fileprivate var isIdleScenario: Bool { if case Doubt.idleRule(_, scenario: .some) = cause { true } else { false } }
}

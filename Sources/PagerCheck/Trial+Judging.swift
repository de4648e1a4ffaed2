import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

extension Trial {
  /// Findings about conduct are causes, and those about items their effects.
  private static let causesFirst: [Finding.Code] = [
    .parameterDrift, .ignoredRetryAfter, .retryStorm, .pastTheEnd, .loop, .duplicateRequest, .timeout, .clientError,
  ]

  func judge(_ run: ClientResult, into outcome: inout Outcome) throws {
    server.settle()
    let duration = TimeSource.system.now() - started
    let judge = sandbox.judge
    let story = Story(sandbox.requests().entries, age: sandbox.overview.age, paging: options.paging)
    var submission = options.submission
    if case .finished(let ids) = run.ending, !shouldStop { submission.ids = ids }
    submission.judgesConductOnly = submission.ids == nil
    submission.trial?.alsoOwed = owedAsInBaseline
    submission.trial?.probes = Set(baseline?.survey.probes ?? [])
    submission.trial?.haveOwnRulesActed = baseline != nil
    let verdict = try judge.verdict(on: submission)
    var findings = verdict.findings.map { reworded($0, for: run, story: story) }

    outcome.duration = duration
    if !findings.contains(where: \.isViolation), let reason = reasonForExcuse(run.ending, judge: judge) {
      outcome.reason = reason
      return
    }
    let isUntested =
      findings.contains { $0.code == .ruleNeverFired && $0.cause == Finding.Cause.scenario }
      && story.entries.allSatisfy { $0.outcome == .sent && $0.refusal == nil }
    // A generated scenario tests whatever of it has happened.
    if isGenerated { findings.removeAll { $0.code == .ruleNeverFired && $0.count < scenario.rules.count } }
    if let problem = problem(
      with: run, given: findings, story: story,
      class: isUntested ? .legal : judge.hasLedBack ? .broken : outcome.class,
      walks: judge.walkCount)
    {
      findings.append(problem)
    }
    // That a rule never acted is no news when the client fell before it could.
    if findings.contains(where: \.isViolation) { findings.removeAll { $0.code == .ruleNeverFired } }
    let ordered = Verdict(Self.withCauseFirst(findings))
    if ordered.result == .inconclusive, let reason = reasonToSkip(ordered.findings.filter(\.code.provesNothing)) {
      outcome.reason = reason
      return
    }
    if scenario.goesPastDepth, ordered.result == .pass, submission.ids != nil, !verdict.survey.hasDeepList {
      outcome.reason = "no list that the client asked for was longer than max_depth"
      return
    }
    outcome.findings = ordered.findings
    outcome.result =
      ordered.result == .fail
      ? .fail : ordered.result == .inconclusive ? .inconclusive : submission.ids == nil ? .gaveUp : .pass
    outcome.timeline = Timeline.lines(of: story.entries, around: ordered.findings.flatMap(\.requests))
    outcome.output = run.output
    outcome.outputName = run.outputName
    outcome.reason = run.remark ?? (outcome.result == .pass ? remarkOnPart(verdict.survey) : remarkOnAim)
    outcome.habits = habits(survey: verdict.survey, requestCount: requestCount, duration: duration)
  }

  func habits(survey: Survey, requestCount: Int, duration: Nanoseconds) -> Habits {
    var traits = sandbox.overview.client
    traits.pageSize = max(1, traits.pageSize)
    return Habits(paging: traits, survey: survey, itemCount: itemCount, requestCount: requestCount, duration: duration)
  }

  private var isGenerated: Bool { options.exploredCount != nil && baseline != nil }

  /// The scenario's description would mislead without it.
  private var remarkOnAim: String? {
    guard scenario.isBuiltIn, baseline?.survey.reloadsFirstPage == true,
      scenario.rules.contains(where: \.changesAfterFirstPage)
    else { return nil }
    return "the change came after page 2, as the client loads page 1 twice"
  }

  /// What lies outside a client's own filters cannot be held against it, so a pass says how much that was.
  private func remarkOnPart(_ survey: Survey) -> String? {
    let wasWholeInBaseline = baseline.map { scenario.testsStamina && $0.survey.itemsSent >= $0.itemCount } ?? true
    guard wasWholeInBaseline, options.scope == .all, options.parameters == nil, options.lists == .all,
      survey.itemsSent < itemCount,
      let filter = survey.owed.lazy.flatMap(\.query.filters).first
    else { return nil }
    return "the client's filters cover \(Wording.grouped(survey.itemsSent)) of \(Wording.count(itemCount, "item")); "
      + "if it is meant to fetch all, use --param \(Wording.printable(filter.parameter))="
  }

  /// Bounds that the client took from a list of another length prove nothing here, but having none does.
  private var owedAsInBaseline: [WalkKey] {
    guard let baseline, !scenario.setsSize else { return [] }
    return baseline.survey.owed.filter { baseline.itemCount == itemCount || $0 == $0.withoutRanges }
  }

  /// A client that is still getting on when it reaches a limit in a test of stamina has done nothing wrong.
  private func reasonForExcuse(_ ending: ClientResult.Ending, judge: Judge) -> String? {
    guard scenario.testsStamina, let latest = judge.latestNewPage(of: options.paging.dataset.name) else { return nil }
    if shouldStop {
      return latest.request > requestCount * 3 / 4
        ? "the client reached the limit on requests while still getting new pages" : nil
    }
    guard case .stopped = ending, latest.time > started + timeout * 3 / 4 else { return nil }
    return "the client ran out of time while still getting new pages; raise --timeout"
  }

  /// A built-in scenario that could not be made to happen to this client is left out, not held against it.
  private func reasonToSkip(_ notes: [Finding]) -> String? {
    if isGenerated { return notes.first.map { $0.code == .ruleNeverFired ? "none of its rules acted" : $0.message } }
    guard scenario.isBuiltIn, baseline != nil else { return nil }
    if notes.allSatisfy({ $0.code == .nothingToFetch || $0.cause == Finding.Cause.scenario }) {
      if notes.contains(where: { $0.code == .nothingToFetch }) {
        return "the client's filters leave no item of this list"
      }
      return scenario.rules.contains(where: \.hasChanges)
        ? "its change never reached the client's view: the page was not asked for, or the order leaves no such place"
        : "its rule never acted: the client made no request that it applies to; a longer list (--items) may help"
    }
    return nil
  }

  /// What the way that a run ended says against the client, unless the findings say it already.
  func problem(
    with run: ClientResult, given findings: [Finding], story: Story, class: Scenario.Class, walks: Int
  ) -> Finding? {
    if hasRunAway {
      return findings.contains { $0.code == .loop || $0.code == .retryStorm }
        ? nil : story.runaway(limit: requestLimit(walks: walks))
    }
    switch run.ending {
    case .finished: return nil
    case .unreadable(let message): return Finding(.clientError, message).caused(by: "unreadable")
    case .stopped:
      guard `class` != .broken || !story.isBackingOff else { return nil }
      let message =
        "The \(run.subject) was still running after \(DurationText.format(timeout)), and was ended.\(story.lastFailure ?? "") Give each request a "
        + "timeout and each retry a limit, or raise --timeout."
      return Finding(.timeout, message)
    case .failed(let how):
      if `class` == .broken || (`class` == .transient && !options.isStrict) { return nil }
      // With no filter to get round the cap, reporting it is all that a client can do.
      if story.entries.last?.refusal?.code == .tooDeep, scenario.goesPastDepth, options.paging.filters.isEmpty {
        return nil
      }
      if let refusal = story.refusal {
        return Finding(.clientError, "\(refusal.text) The \(run.subject) then \(how).", requests: [refusal.request])
          .caused(
            by: Finding.Cause.refusal)
      }
      guard !scenario.testsStamina else { return nil }
      let why = `class` == .legal ? "although the server behaved as a real one may" : "and --strict asks it to recover"
      return Finding(.clientError, "The \(run.subject) \(how), \(why).\(story.lastReply ?? "")").caused(
        by: scenario.name)
    }
  }

  private static func withCauseFirst(_ findings: [Finding]) -> [Finding] {
    func rank(_ finding: Finding) -> Int {
      // Starting over is what makes the retries so many.
      if finding.code == .loop, finding.cause == Finding.Cause.restart { return -1 }
      // A failure that was swallowed explains whatever else is missing.
      if finding.code == .stoppedEarly, [Finding.Cause.failure, Finding.Cause.refusal].contains(finding.cause) {
        return 2 * causesFirst.count - 1
      }
      // Leaving off the end of a page is part of stopping there.
      return causesFirst.firstIndex(of: finding.code) ?? 2 * causesFirst.count
        + (finding.cause == Finding.Cause.cut ? 1 : 0)
    }
    return findings.sorted { rank($0) < rank($1) }
  }

  /// Gives the remedies that apply under `check`.
  func reworded(_ finding: Finding, for run: ClientResult, story: Story) -> Finding {
    var finding = finding
    if finding.code == .noRequests {
      finding.message =
        "No page of the endpoint \(Wording.quoted(options.endpoint.name)) reached the client. "
        + (story.refusal?.text
          ?? (story.entries.contains { $0.endpoint === options.endpoint && $0.page != nil }
            ? "It asked, and got no good reply." : "\(run.adviceOnURL), and check --endpoint."))
    } else if finding.code == .unknownItem, finding.cause.isEmpty, let advice = run.adviceOnUnknownIDs {
      finding.message += " " + advice
    }
    return finding
  }
}

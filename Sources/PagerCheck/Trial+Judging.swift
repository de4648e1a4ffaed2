import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// The judge says what is wrong with the requests and the items. A trial adds only how the run ended.
extension Trial {
  /// Causes are reported before their effects.
  private enum Rank: Comparable {
    /// Starting over is what makes the retries so many.
    case restart
    case conduct(Int)
    /// It explains whatever else is missing.
    case swallowedFailure
    case loss
    /// Leaving off the end of a page is part of stopping there.
    case cutPage
    case excess
  }

  private static let causesFirst: [Finding.Code] = [
    .parameterDrift, .retryStorm, .ignoredRetryAfter, .pastTheEnd, .loop, .duplicateRequest, .timeout, .clientError,
  ]
  private static let aboutRows: [Finding.Code] = [.missingRow, .staleRow, .droppedItem, .stoppedEarly, .duplicateItem]

  func judge(_ runs: [Run], into outcome: inout Outcome) throws {
    guard let run = runs.last else { return }
    let (judge, entries) = (sandbox.judge, sandbox.requests().entries)
    outcome.refusedHosts = entries.compactMap(\.refusal).filter(\.isForOtherHost).map(\.message).uniqued()
    // A client that got through the baseline can do without the hosts that are refused, as those of its telemetry.
    let telling = entries.filter { isBaseline || $0.refusal?.isForOtherHost != true }
    let troubled = aim.paging(for: scenario)
    let story = Story(
      entries: telling.filter { run.requests.contains($0.number) }, traffic: judge.traffic(in: troubled.dataset.name),
      age: sandbox.overview.age, paging: troubled)
    let verdict = try verdict(after: runs)
    var findings = verdict.findings.map { advised($0, for: run.result, story: story) }
    if verdict.result != .fail { try checkStamina(run.result.ending, story: story) }

    let isUntested = findings.contains(where: \.isIdleScenario) && story.isUntroubled
    let `class` = isUntested || options.isSync ? .legal : story.traffic.leadsBack ? .broken : outcome.class
    let excuse = hasRunAway ? nil : excuse(for: run.result, story: story, class: `class`)
    if excuse == nil, !findings.contains(where: { hasRunAway && [.loop, .retryStorm].contains($0.code) }),
      var fault = fault(in: run.result, story: story, class: `class`)
    {
      let place = "Run \(run.number)\(runs.dropLast().last?.ending.map { ", after one that \($0)" } ?? ""): "
      if options.isSync { fault.cause = RunCause(fault.cause.kind, place + fault.message) }
      findings.append(fault)
    }
    // That a rule never acted is no news when the client fell first, and a generated scenario tests whatever of it has.
    let hasFailed = findings.contains(where: \.isViolation)
    findings.removeAll { $0.code == .ruleNeverFired && (hasFailed || (isGenerated && $0.count < scenario.rules.count)) }
    let ordered = Verdict(findings.sorted { Self.rank($0) < Self.rank($1) })
    if ordered.result == .inconclusive { try checkReached(ordered.findings.filter(\.code.provesNothing)) }

    outcome.findings = ordered.findings
    outcome.result =
      hasFailed ? .fail : ordered.result == .inconclusive ? .inconclusive : excuse == nil ? .pass : .gaveUp
    outcome.timeline = runs.flatMap { run in
      let own = entries.filter { run.requests.contains($0.number) }
      return (options.isSync ? ["run \(run.number)\(run.ending.map { ", which \($0)" } ?? ""):"] : [])
        + Timeline.lines(of: own, around: ordered.findings.flatMap(\.requests), changes: run.changes)
    }
    (outcome.output, outcome.outputName, outcome.strays) = (run.result.output, run.result.outputName, story.strays)
    let remark =
      runs.compactMap(\.result.remark).first ?? (outcome.result == .pass ? remarkOnPart(verdict.survey) : nil)
    outcome.reason = outcome.result == .gaveUp ? excuse : remark
    outcome.habits = Habits(
      paging: ClientTraits(of: story.traffic.pages), survey: verdict.survey, itemCount: itemCount,
      requestCount: runs.map(\.weighedRequests).max() ?? 0, duration: runs.map(\.duration).max() ?? 0)
    if isBaseline, let parent = aim.dataset.parent {
      outcome.habits?.parentPages = judge.traffic(in: parent.name).pages
    }
    exam.review(&outcome, after: runs, in: self)
  }

  /// On the last of the runs.
  func verdict(after runs: [Run]) throws -> Verdict {
    var submission = options.submission
    if !isBaseline { submission.asker = .scenario }
    if case .finished(let ids) = runs.last?.result.ending, isLastRun, !shouldStop { submission.ids = ids }
    submission.judgesConductOnly = submission.ids == nil
    // One that gave up on the parents may have asked for no child.
    if submission.judgesConductOnly, scenario.isForParents {
      (submission.collection, submission.parameters) = (aim.paging(for: scenario).dataset.name, nil)
    }
    exam.complete(&submission, after: runs, in: self)
    return try sandbox.judge.verdict(on: submission)
  }

  private var isGenerated: Bool { options.exploredCount != nil && !isBaseline }

  /// What lies outside a client's own filters cannot be held against it, so the baseline says how much that was.
  private func remarkOnPart(_ survey: Survey) -> String? {
    guard isBaseline, let (key, covered, listed) = survey.part, options.scope == .all, options.parameters == nil,
      options.lists == .all
    else { return nil }
    let isOwn = key.list.collection == aim.dataset.name
    let advice = "; if it is meant to fetch all, use --param \(Wording.printable(key.query.filters[0].parameter))="
    return
      "the client's filters cover \(Wording.grouped(covered)) of \(Wording.count(listed, isOwn ? "item" : "parent"))\(isOwn ? advice : "")"
  }

  /// A client that is still getting on when it reaches a limit in a test of stamina has done nothing wrong.
  private func checkStamina(_ ending: ClientResult.Ending, story: Story) throws {
    guard scenario.testsStamina, let latest = story.traffic.latestNewPage else { return }
    if shouldStop, latest.request > requestCount * 3 / 4 {
      throw NeverReached(reason: "the client reached the limit on requests while still getting new pages")
    } else if !shouldStop, case .stopped = ending, latest.arrival > started + timeout * 3 / 4 {
      throw NeverReached(reason: "the client ran out of time while still getting new pages; raise --timeout")
    }
  }

  /// A scenario of ours that could not be made to happen to this client is left out, not held against it.
  private func checkReached(_ doubts: [Finding]) throws {
    guard !isBaseline, isGenerated || scenario.isBuiltIn,
      doubts.allSatisfy({ $0.code == .nothingToFetch || $0.isIdleScenario })
    else { return }
    guard doubts.allSatisfy(\.isIdleScenario) else {
      throw NeverReached(reason: "the client's filters leave no item of this list")
    }
    guard !isGenerated else { throw NeverReached(reason: "none of its rules acted") }
    throw NeverReached(
      reason: scenario.rules.contains(where: \.hasChanges)
        ? "its change was not in the client's view: the page was not asked for, or the order leaves no such place"
        : "its rule never acted: the client made no request that it applies to; a longer list (--items) may help")
  }

  /// How a client came to have no list, if it may fairly have none.
  private func excuse(for result: ClientResult, story: Story, class: Scenario.Class) -> String? {
    if case .stopped = result.ending, `class` == .broken {
      return story.patience.map { "was still \($0) when time was up" }
    }
    // With no filter to get round a cap on depth, reporting it is all that a client can do.
    let isAtCap = story.refusal?.code == .tooDeep && scenario.goesPastDepth && options.paging.filters.isEmpty
    guard case .failed(let how) = result.ending,
      `class` == .broken
        || (`class` == .transient && !options.isStrict && !story.hasRecovered && story.traffic.lapse == nil) || isAtCap
        || (scenario.testsStamina && story.refusal == nil)
    else { return nil }
    let trouble =
      story.traffic.unrecovered.flatMap { page in page.failure.map { " after \($0.name) for page \(page.number)" } }
      ?? ""
    return result.lastWords.map { "failed\(trouble): \(Wording.excerpt($0.trimmed, limit: 100))" } ?? how + trouble
  }

  private func fault(in result: ClientResult, story: Story, class: Scenario.Class) -> Finding? {
    guard !hasRunAway else {
      let why: any Cause = story.refusal?.cause ?? Circling.diagnosis(of: story.traffic)
      let fact = "The client made more than \(Wording.count(requestLimit, "request")) and was ended."
      return Finding(.loop, RunCause(why.kind, "\(fact) \(Finding(.loop, why).message)"))
    }
    switch result.ending {
    case .finished: return nil
    case .unreadable(let message): return Finding(.clientError, RunCause("unreadable", message))
    case .stopped:
      let fact =
        "The \(result.subject) was still running after \(DurationText.format(timeout)), and was ended.\(story.lastReply)"
      return Finding(
        .timeout, RunCause("", "\(fact) Give each request a timeout and each retry a limit, or raise --timeout."))
    case .failed(let how):
      if let (cause, request, _) = story.refusal {
        return Finding(
          .clientError, RunCause(cause.kind, "\(cause.text) The \(result.subject) then \(how)."), requests: [request])
      }
      if `class` == .transient, let (retried, last) = story.traffic.lapse {
        let fact =
          "The \(result.subject) \(how) at \(last.failure?.name ?? "") for page \(last.number), with no retry, although it had got over"
        let cure = "Count retries, and log in again, for each request, not once for the whole run."
        return Finding(
          .clientError, RunCause("budget", "\(fact) the same failure of page \(retried.number). \(cure)"),
          requests: [retried.request, last.request])
      }
      if let mistake = Circling(positionsIn: story.traffic) {
        return Finding(
          .clientError, RunCause(mistake.kind, "The \(result.subject) \(how). \(Finding(.loop, mistake).message)"))
      }
      let why =
        `class` == .legal
        ? "although the server behaved as a real one may"
        : story.hasRecovered
          ? "although no failure was left: each had been retried with success" : "and --strict asks it to recover"
      // A crash is told by its last words.
      return Finding(
        .clientError,
        RunCause(result.lastWords ?? scenario.name, "The \(result.subject) \(how), \(why).\(story.lastReply)"))
    }
  }

  private static func rank(_ finding: Finding) -> Rank {
    switch finding.cause {
    case Misconduct.restarts: .restart
    case Loss.failed, Loss.refused, Loss.nothingArrived: .swallowedFailure
    case Loss.cutLastPage: .cutPage
    default:
      causesFirst.firstIndex(of: finding.code).map(Rank.conduct)
        ?? ([.duplicateItem, .wrongOrder].contains(finding.code) ? .excess : .loss)
    }
  }

  /// Gives the remedies that apply under `check`.
  private func advised(_ finding: Finding, for result: ClientResult, story: Story) -> Finding {
    var finding = finding
    if finding.code == .noRequests {
      let aim =
        options.server.fixedHosts == nil ? result.adviceOnURL : "See that it uses HTTPS_PROXY and trusts SSL_CERT_FILE"
      let advice = story.hasGoodReply ? "It asked only for other things. See what their replies told it" : aim
      let why =
        story.refusal?.cause.text
        ?? (story.pages.isEmpty ? "\(advice), and check --endpoint." : "It asked, and got no good reply.")
      finding.cause = RunCause(
        "", "No page of the endpoint \(Wording.quoted(options.endpoint.name)) reached the client. \(why)")
      return finding
    }
    var advice = Self.aboutRows.contains(finding.code) ? result.adviceOnRows : nil
    if case Excess.neverSent = finding.cause { advice = result.adviceOnUnknownIDs ?? advice }
    if let advice { finding.cause = RunCause(finding.cause.kind, "\(finding.cause.explain(finding)) \(advice)") }
    return finding
  }
}

extension Finding {
  fileprivate var isIdleScenario: Bool { if case Doubt.idleRule(_, scenario: .some) = cause { true } else { false } }
}

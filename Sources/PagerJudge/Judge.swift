import PagerCore
import PagerFormats
import PagerSystem

/// A sandbox's evidence at one moment. Judging it changes nothing, and any thread may do it while the sandbox goes on.
package struct Judge: Sendable {
  let engine: Engine
  /// The latest last.
  private(set) var walks: [WalkRecord]
  /// The walks' lists as they are now, by their source.
  private let currentLists: [ObjectIdentifier: LiveList]
  /// The latest first.
  private var endedWalks: [WalkRecord]
  private let hasRefreshFailed: Bool
  let syncs: [(ledger: SyncLedger, list: LiveList)]
  private let refusals: [String: Refusals]
  let writes: [ObjectIdentifier: OwnWrites]
  /// Only when some collection has a parent.
  let catalog: ListCatalog?
  private let orphans: [ListKey: Bool]
  private let sandboxName: String
  private let requestCount: Int
  private let rules: RuleBook
  private let hasForgottenWalks: Bool

  package init(_ evidence: Evidence, in sandbox: Sandbox) {
    engine = sandbox.engine
    walks = evidence.records
    endedWalks = evidence.endedRecords.sorted { $0.latestRequest > $1.latestRequest }
    hasRefreshFailed = evidence.hasRefreshFailed
    currentLists = (endedWalks + walks).reduce(into: [:]) {
      $0[ObjectIdentifier($1.ledger.last.source)] = sandbox.current($1.ledger.last)
    }
    refusals = evidence.refusals
    writes = evidence.writes
    syncs = evidence.syncs.values.map { ($0, sandbox.current($0.list)) }
    catalog = engine.config.datasets.contains { $0.parent != nil } ? sandbox.catalog : nil
    orphans = walks.reduce(into: [:]) { $0[$1.key.list] = sandbox.wasRefused(orphan: $1.key.list) }
    sandboxName = sandbox.name
    requestCount = sandbox.journal.count
    rules = sandbox.rules
    hasForgottenWalks = evidence.hasForgottenSome
  }

  /// The latest request that brought a page of this collection which the client had not had, and when it came.
  package func latestNewPage(of collection: String) -> (request: Int, time: Nanoseconds)? {
    walks.filter { $0.key.list.collection == collection }.map(\.ledger.coverage.newPages).max {
      $0.request < $1.request
    }.map { ($0.request, $0.time) }
  }

  /// Whether the last page of some walk led to a position that the client had used, where it may stop with an error.
  package var hasLedBack: Bool { walks.contains(where: \.ledger.leadsBack) }

  /// The list of the latest walk, as it is now.
  var latestList: LiveList? { walks.last.flatMap { currentLists[ObjectIdentifier($0.ledger.last.source)] } }

  package var walkCount: Int { walks.count }

  package func verdict(on submission: Submission) throws -> Verdict {
    guard !submission.isSync else { return try syncVerdict(on: submission) }
    guard hasRefreshFailed, submission.holdsAny else { return try pagingVerdict(on: submission) }
    var before = self
    before.walks = endedWalks.reversed()
    before.endedWalks = walks.reversed()
    return try before.pagingVerdict(on: submission)
  }

  private func pagingVerdict(on submission: Submission) throws -> Verdict {
    guard let collection = submission.collection ?? walks.last?.key.list.collection else {
      return Verdict([nothingToJudge(submission)])
    }
    var submission = submission
    try submission.readItems(idPath: engine.config.dataset(named: collection).idPath)
    let verdict = try verdict(on: submission, about: collection)
    guard submission.parameters == nil, verdict.result == .fail,
      walks.count(where: { $0.key.list.collection == collection }) > 1
    else { return verdict }
    submission.lists = submission.lists == .all ? .latest : .all
    guard (try? self.verdict(on: submission, about: collection))?.result == .pass else { return verdict }
    var findings = verdict.findings
    let option = submission.spelling(of: "lists", submission.lists.rawValue)
    if submission.lists == .all {
      findings[findings.firstIndex { $0.code == .unknownItem } ?? 0].message +=
        " The client passes with \(option), which judges its lists together."
    } else if findings[0].cause == Finding.Cause.wholeList {
      findings[0].message += " If each list replaces the one before, as with a slider, use \(option)."
    }
    return Verdict(findings, survey: verdict.survey)
  }

  private func verdict(on submission: Submission, about collection: String) throws -> Verdict {
    let named = try submission.namedLists(among: engine.config.pagings(of: collection))
    let all = walks.filter { $0.key.list.collection == collection }
    let judged = submission.lists == .all ? all : all.last { named?.contains($0.key) != false }.map { [$0] } ?? []
    let ended = endedWalks.filter { $0.key.list.collection == collection }
    var findings: [Finding] = []
    var survey = Survey()
    if judged.isEmpty {
      findings = [nothingToJudge(submission)]
    } else if judged.contains(where: \.ledger.isTooScattered) {
      findings = [
        Finding(.tooMuchToTrack, "The pages fetched are too many and too scattered to tell which items were sent.")
      ]
    } else if submission.lists == .all, hasForgottenWalks {
      findings = [nothingToJudge(submission)]
    } else if !submission.judgesConductOnly {
      let audit = Audit(
        judged, named: submission.lists == .all ? named : nil, writes: writes, orphans: orphans,
        askable: engine.config.hasItemRoute(for: collection) ? currentLists : [:],
        submission: submission, views: engine.views)
      findings = try self.findings(
        of: audit, others: all.reversed(), ended: ended, refusal: refusals[collection]?.latest)
      survey = audit.survey
    }
    let watched = judged + ended.filter { walk in submission.lists == .all || judged.contains { $0.key == walk.key } }
    let conduct =
      watched.flatMap { $0.conduct.findings(for: submission) }
      + [refusals[collection]?.attempts.finding].compactMap { $0 }
    findings +=
      Finding.merging(conduct, inOrderOf: Conduct.codes)
      + (judged.isEmpty ? [] : idleRules(on: collection, submission: submission))
    return Verdict(findings.filter { !submission.ignored.contains($0.code) || $0.code == .noRequests }, survey: survey)
  }

  private func findings(
    of audit: Audit, others: [WalkRecord], ended: [WalkRecord], refusal: (request: Int, error: APIError)?
  ) throws -> [Finding] {
    let found =
      try [audit.duplicates, audit.unknown(others: others, ended: ended), audit.staleCopies].compactMap { $0 }
      + audit.findings(refusal: refusal) + [unopenedParents(beside: audit)].compactMap { $0 }
    var findings = Finding.merging(
      found,
      inOrderOf: [
        .duplicateItem, .unknownItem, .droppedItem, .tooMuchToTrack, .wrongOrder, .skippedItem, .stoppedEarly,
        .shiftedPast, .staleCopy,
        .servedTwice, .nothingToFetch,
      ])
    if let index = findings.firstIndex(where: { $0.code == .droppedItem }),
      let rounding = audit.roundingExplaining(findings[index])
    {
      findings.remove(at: index)
      findings.insert(rounding, at: 0)
    }
    if !audit.walks.contains(where: \.ledger.coverage.hasFetchedAny) {
      findings.append(Finding(.noRequests, "No page has reached the client whole.", count: 0))
    }
    return findings
  }

  private func unopenedParents(beside audit: Audit) -> Finding? {
    let submission = audit.submission
    guard let catalog, submission.lists == .all, submission.scope != .visited, submission.parameters == nil else {
      return nil
    }
    return Parents(
      children: audit.holding.lists[0].source.dataset, catalog: catalog, walks: walks,
      opened: Set(walks.map(\.key.list))
    ).unopened(
      submission: submission)
  }

  func nothingToJudge(_ submission: Submission) -> Finding {
    guard !hasForgottenWalks || submission.isSync else {
      return Finding(
        .tooMuchToTrack,
        "Only the latest \(Wording.count(Limits.walks, "walk")) of a sandbox are kept. Give each test its own sandbox.")
    }
    let which = submission.collection == nil && submission.parameters == nil ? "" : " of this list"
    return Finding(
      .noRequests,
      "No page\(which) was asked for in the sandbox \(Wording.quoted(sandboxName))\(endedWalks.isEmpty ? "" : " since the refresh"). Check the client's base URL"
        + (requestCount > 0 ? ", and the journal for refused requests." : "."), count: 0)
  }

  /// Rules that were meant for this collection and never acted, so that what they test was not tested.
  private func idleRules(on collection: String, submission: Submission) -> [Finding] {
    let endpoints = engine.config.endpoints.filter { $0.collection == collection }.map(\.name)
    let idle = rules.entries.filter { $0.acted == 0 && $0.rule.endpoints?.contains(where: endpoints.contains) != false }
      .filter { $0.scenario != nil || submission.trial?.haveOwnRulesActed != true }
    guard let first = idle.first else { return [] }
    let rule = first.rule.excerpt + (first.scenario.map { " of the scenario \(Wording.quoted($0))" } ?? "")
    return [
      Finding(
        .ruleNeverFired,
        "The rule \(rule) never acted, so the client was not tested against it. Check its conditions, and that the list is long enough.",
        count: idle.count
      ).caused(by: idle.allSatisfy { $0.scenario != nil } ? Finding.Cause.scenario : "")
    ]
  }
}

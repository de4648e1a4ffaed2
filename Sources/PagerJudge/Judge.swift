import PagerCore
import PagerFormats
import PagerSystem

/// A sandbox's history at one moment. A verdict is a function of it and of what the client holds, so any thread may ask
/// for one while the sandbox goes on.
package struct Judge: Sendable {
  let engine: Engine
  let history: History
  /// The history's lists as they are now, by their source.
  let current: [ObjectIdentifier: LiveList]
  /// Only when some collection has a parent.
  private let catalog: ListCatalog?
  /// The sources of the lists whose parent has been deleted.
  let orphans: Set<ObjectIdentifier>
  private let sandboxName: String
  private let requestCount: Int
  private let rules: RuleBook

  package init(_ history: History, in sandbox: Sandbox) {
    engine = sandbox.engine
    self.history = history
    current = history.lists.mapValues(sandbox.current)
    catalog = engine.config.datasets.contains { $0.parent != nil } ? sandbox.catalog : nil
    orphans = Set(history.lists.filter { sandbox.isOrphan($0.value) }.keys)
    sandboxName = sandbox.name
    requestCount = sandbox.journal.count
    rules = sandbox.rules
  }

  package func verdict(on submission: Submission) throws -> Verdict {
    var submission = submission
    var (findings, survey) = ([Finding(.tooMuchToTrack, Doubt.historyLost)], Survey?.none)
    if !history.isLost {
      (findings, survey) = try submission.isSync ? judgeSync(&submission) : judgePaging(&submission)
    }
    var verdict = Verdict(Self.finishing(findings, for: submission), survey: survey)
    verdict.isOnRequestsOnly = submission.ids == nil && !submission.holdsAny
    return verdict
  }

  private static func finishing(_ findings: [Finding], for submission: Submission) -> [Finding] {
    let findings = findings.filter { !submission.ignored.contains($0.code) || $0.code == .noRequests }.map { finding in
      var finding = finding
      finding.asker = submission.asker
      if submission.isStrict, [.shiftedPast, .staleCopy].contains(finding.code) { finding.isViolation = true }
      return finding
    }
    // An id that was rounded is both lost and unknown, and the loss says why.
    let merged = Finding.merging(findings)
    func isRounded(_ finding: Finding) -> Bool { if case Loss.roundedIDs = finding.cause { true } else { false } }
    return merged.filter(isRounded) + merged.filter { !isRounded($0) }
  }

  private func judgePaging(_ submission: inout Submission) throws -> ([Finding], Survey?) {
    guard let collection = submission.collection ?? history.latestCollection() else {
      return ([silence(submission)], nil)
    }
    try submission.readItems(idPath: engine.config.dataset(named: collection).idPath)
    let traffic = Traffic(history, collection: collection)
    let start = traffic.startOfLatestRefresh(holdsAny: submission.holdsAny)
    let walks = traffic.walks(in: start...)
    var (findings, survey) = try judge(walks, from: start, in: traffic, submission)
    // The asker may only have said the wrong thing about how its lists go together.
    guard submission.parameters == nil, walks.count > 1,
      let first = findings.firstIndex(where: { finding in
        if case Loss.listNotKept = finding.cause {
          true
        } else {
          submission.lists == .latest && finding.code == .unknownItem
        }
      })
    else { return (findings, survey) }
    var other = submission
    other.lists = submission.lists == .all ? .latest : .all
    if let (found, _) = try? judge(walks, from: start, in: traffic, other),
      Verdict(Self.finishing(found, for: other)).result == .pass
    {
      findings[first].betterLists = other.lists
    }
    return (findings, survey)
  }

  private func judge(_ walks: [Walk], from start: Int, in traffic: Traffic, _ submission: Submission) throws -> (
    [Finding], Survey?
  ) {
    let collection = submission.collection ?? traffic.exchanges[0].walk.list.collection
    let named = try submission.namedLists(among: engine.config.pagings(of: collection))
    let judged = submission.lists == .all ? walks : Self.latest(of: walks, named: named)
    let conduct = conduct(in: traffic, of: submission.lists == .all ? nil : Set(judged.map(\.key)))
    guard let dataset = judged.first?.list.source.dataset else {
      let isAfterRefresh = walks.isEmpty && start > 0
      return ([isAfterRefresh ? Finding(.noRequests, Doubt.idleRefresh, count: 0) : silence(submission)] + conduct, nil)
    }
    var findings = conduct + idleRules(on: collection, asker: submission.asker)
    guard !submission.judgesConductOnly else { return (findings, nil) }

    let audit = Audit(
      judged, in: traffic, named: submission.lists == .all ? named : nil, submission: submission, judge: self)
    let ofItems = try audit.findings() + [audit.duplicates, audit.unknown(refreshedAt: start)].compactMap { $0 }
    findings += Finding.merging(ofItems + audit.outdated).map(audit.explainingByRounding)
    var survey = Survey(audit)
    if submission.lists == .all, submission.scope != .visited, named == nil {
      findings += unopenedParents(of: dataset, opened: walks.map(\.key.list), as: .stoppedEarly, survey: &survey)
    }
    let wanted = audit.intent.wanted.joined()
    if judged.allSatisfy(\.pages.isEmpty) {
      findings.append(Finding(.noRequests, Doubt.nothingArrived, count: 0))
    } else if submission.asker != .test, let key = wanted.first?.key,
      wanted.allSatisfy({ $0.list.count > 0 && $0.requests.allSatisfy { $0.total == 0 } })
    {
      findings.append(Finding(.nothingToFetch, Doubt.emptyList(key), count: 0))
    }
    return (findings, survey)
  }

  /// The list that was last asked for. If it was entered part of the way down, it fills a gap in its wider windows.
  private static func latest(of walks: [Walk], named: [WalkKey]?) -> [Walk] {
    guard let latest = walks.filter({ named?.contains($0.key) != false }).max(by: { $0.last.request < $1.last.request })
    else { return [] }
    guard !latest.first.isOpening, latest.first.strategy == .keyset else { return [latest] }
    return walks.filter { $0.key.withoutRanges == latest.key.withoutRanges }
  }

  /// Of the walks with these keys, or of all. An announced refresh changes nothing about it.
  func conduct(in traffic: Traffic, of keys: Set<WalkKey>? = nil) -> [Finding] {
    let walks = traffic.walks()
    let isJudged = { (key: WalkKey) in keys?.contains(key) != false }
    let drifts = Drift.all(in: traffic, walks: walks).filter { $0.walks.contains(where: isJudged) }
    return walks.filter { isJudged($0.key) }.flatMap { Conduct(requests: $0.requests).findings }
      + [Conduct.storm(of: traffic.refusals)].compactMap { $0 }
      + drifts.prefix(1).map {
        Finding(.parameterDrift, $0.cause, count: drifts.count, requests: drifts.flatMap(\.requests))
      }
  }

  private func judgeSync(_ submission: inout Submission) throws -> ([Finding], Survey?) {
    let name = submission.collection ?? history.latestCollection(where: \.hasStamps)
    let dataset = try name.map(engine.config.dataset(named:)) ?? engine.config.datasets.first(where: \.hasStamps)
    guard let dataset, let tracking = dataset.tracking, tracking.updated != nil else {
      throw APIError(
        .invalidBody, "sync needs a collection with the key updated, which names the time of a row's last change")
    }
    try submission.readItems(idPath: dataset.idPath)
    let named = try submission.namedLists(among: engine.config.pagings(of: dataset.name))
    let traffic = Traffic(history, collection: dataset.name)
    guard !submission.judgesConductOnly else { return ([], nil) }
    guard traffic.exchanges.contains(where: \.isDelivered) else { return ([silence(submission)], nil) }
    let audit = try SyncAudit(
      traffic, current: current, tracking: tracking, named: named, submission: submission, views: engine.views)
    let opened = traffic.exchanges.map(\.walk.list)
    var survey = audit.survey
    let unopened = named == nil ? unopenedParents(of: dataset, opened: opened, as: .missingRow, survey: &survey) : []
    return (unopened + audit.findings, survey)
  }

  private func unopenedParents(of dataset: Dataset, opened: [ListKey], as code: Finding.Code, survey: inout Survey)
    -> [Finding]
  {
    guard let catalog, let parent = dataset.parent else { return [] }
    let traffic = Traffic(history, collection: parent.name)
    let listings = traffic.walks(in: traffic.startOfLatestRefresh(holdsAny: true)...)
    survey.part = survey.part ?? Survey.Part(of: listings)
    return Parents(children: dataset, catalog: catalog, listings: listings, opened: Set(opened)).unopened(as: code).map
    { [$0] } ?? []
  }

  private func silence(_ submission: Submission) -> Finding {
    let isOfOneList = submission.collection != nil || submission.parameters != nil
    let cause = Doubt.noRequests(sandbox: sandboxName, isOfOneList: isOfOneList, hasOtherRequests: requestCount > 0)
    return Finding(.noRequests, cause, count: 0)
  }

  /// Rules that were meant for this collection and never acted, so that what they test was not tested. The config's own
  /// need act only in a check's baseline.
  private func idleRules(on collection: String, asker: Submission.Asker) -> [Finding] {
    let endpoints = engine.config.endpoints.filter { $0.collection == collection }.map(\.name)
    let idle = rules.entries.filter { $0.acted == 0 && $0.rule.endpoints?.contains(where: endpoints.contains) != false }
      .filter { $0.scenario != nil || asker != .scenario }
    return idle.prefix(1).map {
      Finding(.ruleNeverFired, Doubt.idleRule($0.rule, scenario: $0.scenario), count: idle.count)
    }
  }
}

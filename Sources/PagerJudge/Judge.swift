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
  /// The sources of those whose parent has been deleted.
  let orphans: Set<ObjectIdentifier>
  /// Only when some collection has a parent.
  private let catalog: ListCatalog?
  private let silence: Finding
  private let rules: RuleBook

  package init(_ history: History, in sandbox: Sandbox) {
    (engine, self.history, rules) = (sandbox.engine, history, sandbox.rules)
    current = history.lists.mapValues(sandbox.current)
    orphans = Set(history.lists.filter { sandbox.isOrphan($0.value) }.keys)
    catalog = engine.config.datasets.contains { $0.parent != nil } ? sandbox.catalog : nil
    let cause = Doubt.noRequests(sandbox: sandbox.name, hasOtherRequests: sandbox.journal.count > 0)
    silence = Finding(.noRequests, cause, count: 0)
  }

  /// `isRecent` looks only at the latest requests, which takes no longer as they grow.
  package func traffic(in collection: String, isRecent: Bool = false) -> Traffic {
    Traffic(isRecent ? history.recent : history, collection: collection)
  }

  /// The highest time that a change has stamped a row with, in milliseconds since 1970.
  package var latestStamp: Int? { current.values.compactMap(\.latestStamp).max() }

  package func verdict(on submission: Submission) throws -> Verdict {
    guard !history.isLost else { return Verdict([Finding(.tooMuchToTrack, Doubt.historyLost)]) }
    let name = submission.collection ?? history.latestCollection { !submission.isSync || $0.hasStamps }
    let dataset = try name.map(engine.config.dataset(named:)) ?? engine.config.datasets.first(where: \.hasStamps)
    guard !submission.isSync || dataset?.hasStamps == true else {
      throw APIError(
        .invalidBody, "sync needs a collection with the key updated, which names the time of a row's last change")
    }
    guard let dataset, name != nil else { return Verdict([silence], for: submission) }
    var submission = submission
    try submission.readItems(idPath: dataset.idPath)
    let heldCount = submission.ids?.count ?? 0
    let traffic = Traffic(history, collection: dataset.name, holdsAny: heldCount > 0)
    guard !submission.isSync else { return try syncVerdict(on: submission, of: dataset, in: traffic) }
    if let visit = submission.visit { return try screenVerdict(on: submission, after: visit, of: dataset, in: traffic) }
    var verdict = try verdict(on: submission, of: dataset, in: traffic)
    // The asker may only have said the wrong thing about how its lists go together.
    let suspect = verdict.findings.firstIndex { finding in
      switch finding.cause {
      case Loss.listNotKept: submission.lists == .all
      case Excess.otherList, Misconduct.otherList: submission.lists != .all
      default: false
      }
    }
    if submission.parameters == nil, let index = suspect {
      submission.lists = submission.lists == .all ? .latest : .all
      let other = try? self.verdict(on: submission, of: dataset, in: traffic)
      if other?.result == .pass { verdict.findings[index].betterLists = submission.lists }
    }
    return verdict
  }

  private func verdict(on submission: Submission, of dataset: Dataset, in traffic: Traffic) throws -> Verdict {
    let named = try submission.namedLists(among: engine.config.pagings(of: dataset.name))
    let (walks, isAll) = (traffic.walks(from: traffic.start), submission.lists == .all)
    let judged = isAll ? walks : Self.latest(of: walks, named: named)
    var findings = traffic.conduct(of: isAll ? nil : Set(judged.map(\.key)))
    guard !judged.isEmpty else {
      let idleRefresh = Finding(.noRequests, Doubt.idleRefresh, count: 0)
      return Verdict(findings + [walks.isEmpty && traffic.start > 0 ? idleRefresh : silence], for: submission)
    }
    findings += idleRules(on: dataset.name, asker: submission.asker)
    guard !submission.judgesConductOnly else { return Verdict(findings, for: submission) }

    let audit = Audit(judged, in: traffic, named: isAll ? named : nil, submission: submission, judge: self)
    let parents = isAll && named == nil && submission.scope != .visited ? parents(of: dataset, in: traffic) : nil
    findings += try Finding.merging(audit.findings()).map { $0.explainedByRounding(in: traffic, of: submission.ids) }
    findings += parents?.unopened(as: .stoppedEarly) ?? []
    findings += doubts(about: audit)
    return Verdict(findings, for: submission, survey: Survey(audit.intent.wanted, among: walks, parents: parents))
  }

  /// A feed may ask for what it likes, as long as its screen is right and it does not run away.
  private func screenVerdict(on submission: Submission, after visit: Visit, of dataset: Dataset, in traffic: Traffic)
    throws -> Verdict
  {
    var findings = traffic.conduct().filter { [.retryStorm, .loop].contains($0.code) }
    guard !traffic.exchanges.isEmpty else { return Verdict(findings + [silence], for: submission) }
    findings += idleRules(on: dataset.name, asker: submission.asker)
    guard !submission.judgesConductOnly else { return Verdict(findings, for: submission) }
    let named = visit.search == nil ? try submission.namedLists(among: engine.config.pagings(of: dataset.name)) : nil
    let walks = traffic.walks().filter { walk in
      visit.search.map(walk.key.list.variation.map(\.value).contains) != false
    }
    let screen = ScreenAudit(visit, walks: walks, in: traffic, named: named, submission: submission, judge: self)
    findings += try screen.findings()
    if !findings.contains(where: \.isViolation) { findings += doubts(about: screen.audit) }
    return Verdict(findings, for: submission, survey: Survey(screen.audit.intent.wanted, among: walks, parents: nil))
  }

  /// A client that got no page, or only pages of a list that its filters left empty, has not been tested.
  private func doubts(about audit: Audit) -> [Finding] {
    let wanted = audit.intent.wanted.joined()
    if audit.walks.allSatisfy(\.pages.isEmpty) { return [Finding(.noRequests, Doubt.nothingArrived, count: 0)] }
    guard audit.submission.asker != .test, let key = wanted.first?.key,
      wanted.allSatisfy({ $0.list.count > 0 && $0.requests.allSatisfy { $0.total == 0 } })
    else { return [] }
    return [Finding(.nothingToFetch, Doubt.emptyList(key), count: 0)]
  }

  private func syncVerdict(on submission: Submission, of dataset: Dataset, in traffic: Traffic) throws -> Verdict {
    let named = try submission.namedLists(among: engine.config.pagings(of: dataset.name))
    guard !submission.judgesConductOnly, let tracking = dataset.tracking else { return Verdict([]) }
    guard traffic.exchanges.contains(where: \.isDelivered) else { return Verdict([silence], for: submission) }
    let parents = named == nil ? parents(of: dataset, in: traffic) : nil
    let findings = try SyncAudit.findings(
      in: traffic, tracking: tracking, named: named, submission: submission, judge: self)
    // Its first run shows how it reads, and its bounds are no part of that.
    let walks = traffic.walks().filter { submission.run(of: $0.first.request) <= 1 }
    var survey = Survey(walks.grouped(by: \.key.withoutRanges).map(\.members), among: walks, parents: parents)
    survey.owed = survey.owed.map(\.withoutRanges).uniqued()
    return Verdict((parents?.unopened(as: .missingRow) ?? []) + findings, for: submission, survey: survey)
  }

  /// The list that was last asked for. If it was entered part of the way down, it fills a gap in its wider windows.
  private static func latest(of walks: [Walk], named: [WalkKey]?) -> [Walk] {
    let latest = walks.filter { named?.contains($0.key) != false }.max { $0.last.request < $1.last.request }
    guard let latest, latest.isEnteredMidway else { return latest.map { [$0] } ?? [] }
    return walks.filter { $0.key.withoutRanges == latest.key.withoutRanges }
  }

  private func parents(of dataset: Dataset, in traffic: Traffic) -> Parents? {
    guard let catalog, let listings = dataset.parent.map({ self.traffic(in: $0.name) }) else { return nil }
    let opened = Set(traffic.exchanges[traffic.start...].map(\.walk.list))
    return Parents(children: dataset, catalog: catalog, listings: listings.walks(from: listings.start), opened: opened)
  }

  /// Rules that were meant for this collection and never acted, so that what they test was not tested. The config's own
  /// need act only in a check's baseline.
  private func idleRules(on collection: String, asker: Submission.Asker) -> [Finding] {
    let endpoints = engine.config.endpoints.filter { $0.collection == collection }.map(\.name)
    return rules.entries.filter { $0.acted == 0 && $0.rule.endpoints?.contains(where: endpoints.contains) != false }
      .filter { $0.scenario != nil || asker != .scenario }
      .map { Finding(.ruleNeverFired, Doubt.idleRule($0.rule, scenario: $0.scenario)) }
  }
}

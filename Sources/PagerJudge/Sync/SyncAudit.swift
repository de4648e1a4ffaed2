import PagerCore
import PagerFormats

/// Compares what a connector's destination has of one list with that list as it is now.
struct SyncAudit {
  let holding: Holding
  let requests: [PageExchange]
  let tracking: Tracking
  let submission: Submission
  /// The items that its filters, apart from their ranges, let through.
  let owed: IntervalSet
  let created: IntervalSet

  var list: LiveList { holding.list }

  /// `traffic` has a page that arrived.
  static func findings(in traffic: Traffic, tracking: Tracking, named: [WalkKey]?, submission: Submission, judge: Judge)
    throws -> [Finding]
  {
    let lists = traffic.lists.compactMap { judge.current[$0.source.identity] }
    let (holdings, unknown) = Holding.all(of: submission.ids?.withWholeNumbers ?? IDList(), in: lists)
    let named = named.map { Dictionary(grouping: $0, by: \.list) }
    let audits = try zip(holdings, traffic.exchanges.grouped(by: \.source.identity).map(\.members)).map {
      holding, requests in
      let keys = named.map { $0[requests[0].walk.list] ?? [] } ?? requests.map(\.walk).uniqued().map(\.withoutRanges)
      let owed = try keys.map(\.query).uniqued().map { try judge.engine.views.view(of: holding.list, $0).items }
      return SyncAudit(
        holding: holding, requests: requests, tracking: tracking, submission: submission,
        owed: IntervalSet(joining: owed),
        created: traffic.created(in: holding.list))
    }
    var findings = wiped(from: lists, in: submission) + audits.flatMap(\.findings) + unknown
    if audits.allSatisfy(\.owed.isEmpty) {
      findings.append(Finding(.nothingToFetch, Doubt.emptyList(traffic.exchanges[0].walk), count: 0))
    } else if submission.asker == .baseline, audits.contains(where: { $0.owed.count > 1 }),
      audits.allSatisfy({ $0.owed.subtracting($0.deliveredInLastRun).isEmpty })
    {
      findings.append(Finding(.notIncremental, Misconduct.rereads))
    }
    return findings
  }

  /// A run that fails may leave its work undone, but may not lose what the destination had.
  private static func wiped(from lists: [LiveList], in submission: Submission) -> [Finding] {
    let runs = submission.runs
    return runs.indices.dropFirst().flatMap { index -> [Finding] in
      guard let ending = runs[index].ending, let before = runs[index - 1].held, let after = runs[index].held else {
        return []
      }
      let holdings = [before, after].map { Holding.all(of: $0.withWholeNumbers, in: lists).holdings }
      return zip(holdings[0], holdings[1]).compactMap { before, after in
        let lost = before.items.subtracting(after.items).filter {
          before.list.has($0) && !before.list.isMarkedDeleted($0)
        }
        let cause = SyncLoss.Reason.wiped(run: index + 1, ending: ending)
        return lost.isEmpty
          ? nil : Finding(.missingRow, cause, Examples(lost, in: before.list), requests: [runs[index].lastRequest])
      }
    }
  }

  var deliveredInLastRun: IntervalSet {
    requests.filter { $0.isDelivered && submission.run(of: $0.request) == submission.runs.count }.items
  }

  private var findings: [Finding] {
    var missing = owed.subtracting(holding.items)
    if tracking.deleted != nil, missing.count <= Limits.scannedItems {
      missing = missing.filter { !list.isMarkedDeleted($0) }
    }
    let strangers = holding.items.subtracting(requests.items.union(created))
    let cause = missing.bounds.map { SyncDiagnosis(serial: $0.lowerBound, audit: self).cause }
    return [cause.map { Finding(.missingRow, $0, Examples(missing, in: list), requests: $0.requests) }].compactMap {
      $0
    } + versions
      + holding.finding(.duplicateItem, on: holding.doubled) { _ in (Excess.appended, []) }
      + holding.finding(.unknownItem, on: strangers.members) { _ in (Excess.neverSent(list.source.dataset), []) }
      + holding.finding(.unseenDelete, on: holding.items.subtracting(list.items).members) { _ in
        (Excess.unseenDeletion, [])
      }
  }

  private var versions: [Finding] {
    var stale: [(serial: Int, old: (field: String, held: JSON, source: JSON))] = []
    var unknown: [Int] = []
    // Of a row that is held twice, one copy may be right, and the other is a duplicate.
    let judged = owed.subtracting(IntervalSet(members: holding.doubled))
    for (serial, index) in holding.entries where judged.contains(serial) {
      let row = holding.row(at: index)
      let isVersioned = !submission.needsVersion || tracking.version.flatMap { row?[path: $0.path]?.scalarText } != nil
      switch Freshness(row, of: serial, in: list, tracking: tracking) {
      case .stale(let field, let held, let current): stale.append((serial, (field, held, current)))
      case .current where isVersioned: continue
      case .current, .unknown: unknown.append(serial)
      }
    }
    let fields = [tracking.version, submission.needsVersion ? nil : tracking.updated?.field].compactMap { $0?.name }
    return holding.finding(.staleRow, on: stale.map(\.serial)) { serial in
      var cause = SyncDiagnosis(serial: serial, audit: self).cause
      cause.old = stale[0].old
      return (cause, cause.requests)
    } + holding.finding(.noVersion, on: unknown) { _ in (Doubt.noVersion(fields: fields), []) }
  }
}

extension SyncLoss {
  fileprivate var requests: [Int] {
    if case .betweenWindows(let below, _) = reason {
      [below.page.request, asking?.page.request ?? 0]
    } else {
      [asking?.page.request ?? 0]
    }
  }
}

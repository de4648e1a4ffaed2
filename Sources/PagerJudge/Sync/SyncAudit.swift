import PagerCore
import PagerFormats

/// Compares a connector's destination with the source as it is now.
struct SyncAudit {
  /// One list, with what the client should hold of it.
  private struct Source {
    let requests: [Exchange]
    let list: LiveList
    let owed: IntervalSet
    let deliveredInLastRun: IntervalSet
  }

  private let traffic: Traffic
  private let sources: [Source]
  private let holding: Holding
  private let tracking: Tracking
  private let submission: Submission

  /// `current` has the lists as they are now, by their source.
  init(
    _ traffic: Traffic, current: [ObjectIdentifier: LiveList], tracking: Tracking, named: [WalkKey]?,
    submission: Submission, views: ViewCache
  ) throws {
    self.traffic = traffic
    self.tracking = tracking
    self.submission = submission
    let namedOf = named.map { Dictionary(grouping: $0, by: \.list) }
    sources = try traffic.exchanges.grouped { ObjectIdentifier($0.source) }.compactMap { source, requests in
      guard let list = current[source] else { return nil }
      let keys = namedOf.map { $0[requests[0].walk.list] ?? [] } ?? requests.map(\.walk).uniqued().map(\.withoutRanges)
      let wanted = try keys.map(\.query.filters).uniqued().map { filters in
        var query = ListQuery()
        query.filters = filters
        return try views.view(of: list, query).items
      }
      let latest = requests.filter { $0.isDelivered && submission.run(of: $0.request) == submission.runs.count }
      return Source(
        requests: requests, list: list, owed: IntervalSet(joining: wanted), deliveredInLastRun: latest.items)
    }
    holding = Holding(submission.ids?.withWholeNumbers ?? IDList(), lists: sources.map(\.list))
  }

  var survey: Survey {
    let walks = traffic.walks()
    var survey = Survey(owed: walks.map(\.key.withoutRanges).uniqued(), part: Survey.Part(of: walks))
    survey.pageCount = walks.filter { submission.run(of: $0.first.request) == 1 }.flatMap(\.distinctPages).count
    return survey
  }

  var findings: [Finding] {
    let sent = Dictionary(uniqueKeysWithValues: sources.map { (ObjectIdentifier($0.list.source), $0.requests.items) })
    let strangers = holding.strangers {
      traffic.created(in: $0).union(sent[ObjectIdentifier($0.source)] ?? IntervalSet())
    }
    let gone = holding.distinct.filter { entry in entry.serial.map { !holding.lists[Int(entry.list)].has($0) } == true }
    let ofIDs: [(Finding.Code, Excess, [Holding.Entry])] = [
      (.duplicateItem, .doubled(.appended, isTripled: false), holding.doubled),
      (.unknownItem, .neverSent(idPath: holding.lists[0].source.dataset.idPath), strangers),
      (.unseenDelete, .unseenDeletion, gone),
    ]
    var findings = sources.compactMap(missing) + versions
    findings += ofIDs.filter { !$2.isEmpty }.map { Finding($0, $1, holding.examples($2)) }
    if sources.allSatisfy(\.owed.isEmpty) {
      findings.append(Finding(.nothingToFetch, Doubt.emptyList(traffic.exchanges[0].walk), count: 0))
    } else if submission.asker == .baseline, sources.contains(where: { $0.owed.count > 1 }),
      sources.allSatisfy({ $0.owed.subtracting($0.deliveredInLastRun).isEmpty })
    {
      findings.append(Finding(.notIncremental, Misconduct.rereads))
    }
    return findings
  }

  private func missing(from source: Source) -> Finding? {
    var missing = source.owed.subtracting(holding.serials(in: source.list))
    if tracking.deleted != nil, missing.count <= Limits.scannedItems {
      missing = missing.filter { !source.list.isMarkedDeleted($0) }
    }
    return missing.bounds.map {
      finding(.missingRow, Examples(missing, in: source.list), like: $0.lowerBound, in: source)
    }
  }

  private var versions: [Finding] {
    var stale: [(entry: Holding.Entry, serial: Int, old: (field: String, held: JSON, source: JSON))] = []
    var unknown: [Holding.Entry] = []
    // Of a row that is held twice, one copy may be right, and the other is a duplicate.
    for entry in holding.distinct where !entry.isDoubled {
      guard let serial = entry.serial, sources[Int(entry.list)].owed.contains(serial) else { continue }
      let row = holding.item(of: entry)
      switch Freshness(row, of: serial, in: sources[Int(entry.list)].list, tracking: tracking) {
      case .stale(let field, let held, let current): stale.append((entry, serial, (field, held, current)))
      case .current
      where !submission.needsVersion || tracking.version.flatMap({ row?[path: $0.path]?.scalarText }) != nil:
        continue
      case .current, .unknown: unknown.append(entry)
      }
    }
    let fields = [tracking.version, submission.needsVersion ? nil : tracking.updated?.field].compactMap { $0?.name }
    return stale.prefix(1).map { first in
      finding(
        .staleRow, holding.examples(stale.map(\.entry)), like: first.serial, in: sources[Int(first.entry.list)],
        old: first.old)
    } + (unknown.isEmpty ? [] : [Finding(.noVersion, Doubt.noVersion(fields: fields), holding.examples(unknown))])
  }

  private func finding(
    _ code: Finding.Code, _ items: Examples, like serial: Int, in source: Source,
    old: (field: String, held: JSON, source: JSON)? = nil
  ) -> Finding {
    var cause = SyncDiagnosis(
      serial: serial, list: source.list, requests: source.requests, tracking: tracking, submission: submission,
      holdsOnlyLastRun: holding.serials(in: source.list).subtracting(source.deliveredInLastRun).isEmpty
    ).cause
    cause.old = old
    var requests = [cause.asking?.page.request ?? 0]
    if case .betweenWindows(let below, _) = cause.reason { requests.append(below.page.request) }
    return Finding(code, cause, items, requests: requests)
  }
}

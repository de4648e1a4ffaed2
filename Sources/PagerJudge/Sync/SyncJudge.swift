import PagerCore
import PagerFormats

/// Compares a connector's destination with the source as it is now.
struct SyncJudge {
  /// One list, with what the client should hold of it.
  private struct Source {
    let ledger: SyncLedger
    let list: LiveList
    let created: IntervalSet
    let owed: IntervalSet
  }

  private let sources: [Source]
  private let holding: Holding
  private let tracking: Tracking
  private let submission: Submission
  /// Whether the client's upper bound keeps every changed row from it.
  private(set) var isEveryChangeHidden: Bool = false

  /// `lists` has each ledger with its list as it is now.
  init(
    _ lists: [(ledger: SyncLedger, list: LiveList)], tracking: Tracking, writes: [ObjectIdentifier: OwnWrites],
    named: [WalkKey]?, submission: Submission, views: ViewCache
  ) throws {
    self.tracking = tracking
    self.submission = submission
    holding = Holding(submission.ids?.withWholeNumbers ?? IDList(), lists: lists.map(\.list))
    var (changed, hidden) = (0, 0)
    sources = try lists.map { ledger, list in
      let wanted = try (named?.filter { $0.list == ledger.key } ?? Array(ledger.families)).map { key in
        var query = ListQuery()
        query.filters = key.query.filters
        let view = try views.view(of: list, query)
        return view.serialSet(in: 0..<view.count)
      }
      let updated = list.updatedItems()
      let late = IntervalSet(
        members: updated.members.filter { Self.isBeyondBound($0, in: list, ledger: ledger, tracking: tracking) })
      changed += updated.count
      hidden += late.count
      let created = writes[ObjectIdentifier(list.source)]?.created.all ?? IntervalSet()
      return Source(ledger: ledger, list: list, created: created, owed: IntervalSet(joining: wanted).subtracting(late))
    }
    isEveryChangeHidden = hidden > 0 && hidden == changed
  }

  var owesNothing: Bool { sources.allSatisfy(\.owed.isEmpty) }

  var findings: [Finding] {
    let (stale, unversioned) = versions
    let found =
      sources.indices.map(missing) + stale + [duplicates, unknown, unversioned, unseenDeletes, notIncremental]
    return Finding.merging(
      found.compactMap { $0 },
      inOrderOf: [.missingRow, .staleRow, .duplicateItem, .unknownItem, .noVersion, .unseenDelete, .notIncremental])
  }

  /// A client that stays behind the clock on purpose will have the row in a later run.
  private static func isBeyondBound(_ serial: Int, in list: LiveList, ledger: SyncLedger, tracking: Tracking) -> Bool {
    guard ledger.run > 0, case let bound?? = ledger.upperBound, let time = tracking.time(of: list.item(serial)) else {
      return false
    }
    return bound.isStrict ? time >= bound.time : time > bound.time
  }

  private func missing(from index: Int) -> Finding? {
    let source = sources[index]
    var missing = source.owed.subtracting(holding.serials[index])
    if tracking.deleted != nil, missing.count <= Limits.scannedItems {
      missing = IntervalSet(members: missing.members.filter { !source.list.isMarkedDeleted($0) })
    }
    guard let first = missing.bounds?.lowerBound else { return nil }
    let examples = Examples(missing, in: source.list)
    let subject = missing.count == 1 ? "It" : Examples(IntervalSet(members: [first]), in: source.list).names
    return explained(
      .missingRow, examples, "\(examples.subject("is", "are")) not in the destination. \(subject)", by: first,
      in: source)
  }

  private var versions: (stale: [Finding?], unversioned: Finding?) {
    var stale = [Tally<(serial: Int, field: String, held: JSON, source: JSON)>](
      repeating: Tally(), count: sources.count)
    var unknown = Tally<JSON>()
    // Of a row that is held twice, one copy may be right, and the other is a duplicate.
    for entry in holding.distinct where !entry.isDoubled {
      let source = sources[Int(entry.list)]
      guard let serial = entry.serial, source.owed.contains(serial) else { continue }
      let row = holding.item(of: entry)
      switch Freshness(row, of: serial, in: source.list, tracking: tracking) {
      case .stale(let field, let held, let current): stale[Int(entry.list)].add((serial, field, held, current))
      case .unknown: unknown.add(holding.id(of: entry))
      case .current:
        if submission.trial?.needsVersion == true, tracking.version.flatMap({ row?[path: $0.path]?.scalarText }) == nil
        {
          unknown.add(holding.id(of: entry))
        }
      }
    }
    let findings = zip(sources, stale).map { source, stale -> Finding? in
      guard let first = stale.examples.first else { return nil }
      let examples = Examples(ids: stale.examples.map { source.list.id($0.serial) }, count: stale.count)
      let name = stale.count == 1 ? "it" : Examples(ids: [examples.ids[0]], count: 1).names
      let fact =
        "\(examples.subject("is", "are")) out of date: \(name) has \(Wording.printable(first.field)) \(Phrases.value(first.held)) in the "
        + "destination and \(Phrases.value(first.source)) in the source. That version"
      return explained(.staleRow, examples, fact, by: first.serial, in: source)
    }
    guard unknown.count > 0 else { return (findings, nil) }
    let examples = Examples(ids: unknown.examples, count: unknown.count)
    let fields = [tracking.version, submission.trial?.needsVersion == true ? nil : tracking.updated?.field].compactMap {
      $0?.name
    }
    let message =
      "\(examples.subject("has", "have")) no \(Wording.list(fields.map(Wording.quoted), "or")) that the source ever had, so an old copy "
      + "cannot be told from a new one. Give whole rows, with \(fields.count == 1 ? "that field" : "one of these fields") under the API's own name."
    return (findings, examples.finding(.noVersion, message))
  }

  private func explained(
    _ code: Finding.Code, _ examples: Examples, _ opening: String, by serial: Int, in source: Source
  ) -> Finding {
    let cause = SyncCause(
      serial: serial, list: source.list, ledger: source.ledger, tracking: tracking,
      endings: submission.trial?.runEndings ?? [:],
      holdsOnlyLastRun: zip(sources, holding.serials).allSatisfy {
        $1.subtracting($0.ledger.deliveredInRun.all).isEmpty
      }
    ).explanation
    return examples.finding(code, "\(opening) \(cause.text)", requests: cause.requests).caused(by: cause.name)
  }

  private var duplicates: Finding? {
    guard !holding.doubled.isEmpty else { return nil }
    let examples = Examples(
      ids: holding.doubled.prefix(Finding.exampleLimit).map(holding.id), count: holding.doubled.count)
    return examples.finding(
      .duplicateItem,
      "\(examples.subject("is", "are")) in the destination more than once. A row can be sent again, changed or not, so upsert by its id instead of appending."
    )
  }

  private var unknown: Finding? {
    let sent = sources.map { $0.ledger.sent.all.union($0.created) }
    let strangers = holding.distinct.lazy.filter { entry in entry.serial.map(sent[Int(entry.list)].contains) != true }
    let examples = Examples(ids: strangers.prefix(Finding.exampleLimit).map(holding.id), count: strangers.count)
    guard examples.count > 0 else { return nil }
    let field = Wording.quoted(holding.lists[0].source.dataset.idPath.joined(separator: "."))
    return examples.finding(
      .unknownItem,
      "\(examples.subject("was", "were")) never sent. Check that these are the values of \(field), and that the destination was empty at first."
    )
  }

  private var unseenDeletes: Finding? {
    let gone = holding.distinct.lazy.filter { entry in
      entry.serial.map { !holding.lists[Int(entry.list)].has($0) } == true
    }
    let examples = Examples(ids: gone.prefix(Finding.exampleLimit).map(holding.id), count: gone.count)
    guard examples.count > 0 else { return nil }
    return examples.finding(
      .unseenDelete,
      "\(examples.subject("was", "were")) deleted from the source, and the destination still has \(examples.them). No request for what has changed can "
        + "show that: it takes a full sync now and then, or an API that keeps deleted rows.")
  }

  private var notIncremental: Finding? {
    guard submission.trial?.isSyncBaseline == true, sources.contains(where: { $0.owed.count > 1 }),
      sources.allSatisfy({ $0.owed.subtracting($0.ledger.deliveredInRun.all).isEmpty })
    else { return nil }
    return Finding(
      .notIncremental,
      "The second run read every row again, although nothing had changed. Check that the bookmark is saved, loaded and sent."
    )
  }
}

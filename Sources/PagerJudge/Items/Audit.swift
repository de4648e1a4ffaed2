import PagerCore
import PagerFormats

/// Holds what a client has against what its walks of one collection make it owe.
struct Audit {
  let traffic: Traffic
  let walks: [Walk]
  let holding: Holding
  let submission: Submission
  let intent: Intent
  /// If lists are named, nothing outside them is owed.
  private let named: [WalkKey]?
  private let views: ViewCache
  private let current: [ObjectIdentifier: LiveList]
  /// With no ids to go by, the client is taken to hold what it fetched.
  private let held: (LiveList) -> IntervalSet

  init(_ walks: [Walk], in traffic: Traffic, named: [WalkKey]?, submission: Submission, judge: Judge) {
    self.walks = walks
    self.traffic = traffic
    self.submission = submission
    (views, current) = (judge.engine.views, judge.current)
    let holding = Holding(submission.ids ?? IDList(), lists: walks.uniqued(by: \.source).map(\.list))
    let fetched = Dictionary(grouping: submission.ids == nil ? walks : [], by: \.source).mapValues {
      IntervalSet(joining: $0.map(\.delivered))
    }
    let held = { (list: LiveList) in fetched[ObjectIdentifier(list.source)] ?? holding.serials(in: list) }
    // A client cannot finish a list that is gone, and may throw away what it had of one.
    let refused = Set(traffic.refusals.filter { $0.error.code == .notFound }.compactMap(\.walk?.list))
    let gone = Set(
      walks.filter { judge.orphans.contains($0.source) && (refused.contains($0.key.list) || held($0.list).isEmpty) }
        .map(
          \.key.list))
    let named = named?.filter { !gone.contains($0.list) }
    let namedLists = named.map { Dictionary(grouping: $0, by: \.list) }
    let alsoOwed = Set(submission.alsoOwed)
    intent = Intent(
      walks.filter { !gone.contains($0.key.list) && (named == nil || namedLists?[$0.key.list] != nil) }, held: held,
      isCertain: { key in
        namedLists?[key.list]?.contains { $0.query.filters == key.query.filters } ?? alsoOwed.contains(key)
      })
    self.holding = holding
    self.held = held
    self.named = named
  }

  /// What was lost, repeated by the server, or kept out of order.
  func findings() throws -> [Finding] {
    let (walksOf, wanted) = (
      Dictionary(grouping: walks, by: \.source), Dictionary(grouping: intent.wanted, by: \.[0].source)
    )
    let namedOf = Dictionary(grouping: named ?? [], by: \.list)
    var findings: [Finding] = []
    var parts: [Order.Part] = []
    for source in holding.lists.map({ ObjectIdentifier($0.source) }) {
      guard let walks = walksOf[source] else { continue }
      findings += try self.findings(
        in: walks, wanted: wanted[source] ?? [], named: named.map { _ in namedOf[walks[0].key.list] ?? [] },
        order: &parts)
    }
    let asked = Set(walks.map(\.key.list))
    for key in named ?? [] where !asked.contains(key.list) {
      findings.append(Finding(.stoppedEarly, Loss.neverAsked(key), count: 0))
    }
    if named == nil, submission.ids != nil {
      findings += intent.discarded.map {
        Finding(.discardedList, Doubt.discarded($0.key), requests: [$0.first.request])
      }
    }
    return findings + Order(parts: parts, holding: holding).findings
  }

  /// For the walks of one list. An item is judged by any window that delivered it, or else by the latest that holds it.
  private func findings(in walks: [Walk], wanted: [[Walk]], named: [WalkKey]?, order: inout [Order.Part]) throws
    -> [Finding]
  {
    let list = walks[0].list
    let (held, writes, created) = (held(list), traffic.writes(to: list), traffic.created(in: list))
    let shared = walks.count > 1 ? IntervalSet.overlap(of: walks.map(\.sent)).union(created) : created
    let limit = try named.map { IntervalSet(joining: try $0.map { try views.view(of: list, $0.query).items }) }
    let delivered = IntervalSet(joining: wanted.joined().map(\.delivered)).subtracting(held)
    let settled = held.union(knownToBeGone(from: list, among: delivered))
    // A list that was read in two orders can be kept in either.
    let hasOneOrder = Set(wanted.map { WalkKey($0[0].key, filters: []) }).count == 1
    var (findings, judged, reported) = ([Finding](), IntervalSet(), IntervalSet())
    for windows in wanted.reversed() {
      let stay = Stay(in: windows.map(\.key), of: list, since: windows[0].first.moment)
      let whole = try views.view(of: list, (windows.count > 1 ? windows[0].key.withoutRanges : windows[0].key).query)
      let (rowMap, isWhole) = (RowMap(whole), windows.count > 1 && whole.items.subtracting(settled).isEmpty)
      for (index, walk) in windows.enumerated().reversed() {
        let view = isWhole && walk.returns.isEmpty ? whole : try views.view(of: list, walk.key.query)
        let items = isWhole ? IntervalSet() : view.items
        let own = items.subtracting(judged).subtracting(delivered).union(walk.delivered.intersection(items))
        let lacking = own.subtracting(settled).subtracting(reported)
        for range in items.subtracting(judged).ranges { judged.insert(range) }
        if isWhole, index == 0 { judged = judged.union(whole.items) }

        let audit = WalkAudit(walk, view: view, stay: stay, held: held, writes: writes, scope: submission.scope)
        let alone = walk.sent.subtracting(shared)
        let readings = Reading.all(of: walk, held: held, kept: alone.intersection(held), isStrict: submission.isStrict)
        guard let losses = audit.losses(of: limit.map(lacking.intersection) ?? lacking, under: readings) else {
          continue
        }
        for range in audit.serials(at: losses.dropped).ranges { reported.insert(range) }
        let diagnosis = Diagnosis(
          audit: audit, losses: losses, windows: windows, index: index, refusal: traffic.refusals.last,
          isKeptOut: self.walks.count > 1 && !alone.isEmpty && !alone.meets(held), hasRivals: self.walks.count > 1)
        findings += diagnosis.findings
        guard hasOneOrder, submission.ids != nil, let all = Array(readings.suffix(1)).first else { continue }
        order.append(
          Order.Part(
            walk: walk, stay: stay, rowMap: rowMap, items: alone, newer: audit.newerItems(under: all),
            reading: losses.reading))
      }
    }
    return findings.reversed()
      + (try unread(in: walks, wanted: wanted, named: named, limit: limit, apartFrom: settled.union(judged)))
  }

  /// A 404 for an item tells the client so, and so does a row that says it was deleted.
  private func knownToBeGone(from list: LiveList, among items: IntervalSet) -> IntervalSet {
    let now = current[ObjectIdentifier(list.source)] ?? list
    let notFound = IntervalSet(members: traffic.notFound.compactMap(list.serial(ofID:)).filter { !now.has($0) })
    return list.source.dataset.tracking?.deleted == nil ? notFound : notFound.union(items.filter(now.isMarkedDeleted))
  }

  /// What is owed although no window that the client read holds it.
  private func unread(
    in walks: [Walk], wanted: [[Walk]], named: [WalkKey]?, limit: IntervalSet?, apartFrom: IntervalSet
  )
    throws -> [Finding]
  {
    let list = walks[0].list
    var (findings, settled) = ([Finding](), apartFrom)
    func claim(_ key: WalkKey, after walks: [Walk], _ code: Finding.Code, _ cause: (Int) -> Loss) throws {
      let (keys, start) = ([key] + walks.map(\.key).filter { $0 != key }, walks[0].first.moment)
      let items = try views.view(of: list, key.query).items.subtracting(settled)
      let lost = Stay(in: keys, of: list, since: start).filter(limit.map(items.intersection) ?? items, since: start)
      guard let first = lost.bounds?.lowerBound else { return }
      settled = settled.union(lost)
      findings.append(Finding(code, cause(first), Examples(lost, in: list), requests: walks.map(\.first.request)))
    }
    for windows in wanted where named == nil {
      for hull in WalkKey.hulls(of: windows.map(\.key)) {
        try claim(hull, after: windows, .skippedItem) {
          .betweenWindows(isOnBothBounds: WalkKey.isOnExclusiveBounds($0, in: list, of: windows.map(\.key)))
        }
      }
    }
    let families = Dictionary(grouping: walks, by: \.key.withoutRanges)
    for key in named ?? submission.alsoOwed {
      guard let walks = named == nil ? families[key.withoutRanges] : walks else { continue }
      let failed = walks.compactMap(\.unrecovered).last { $0.failure != nil }
      try claim(key, after: walks, .stoppedEarly) { _ in
        failed.map { .failed($0.fetch) } ?? .rangeUnread(isNamed: named != nil)
      }
    }
    return findings
  }

  /// The items that the client may hold: those that were sent to it for a list that it still shows, and its own.
  func mayHold() -> (LiveList) -> IntervalSet {
    let replaced = Set(named == nil ? intent.replaced.map(ObjectIdentifier.init) : [])
    let walksOf = Dictionary(grouping: walks.filter { !replaced.contains(ObjectIdentifier($0)) }, by: \.source)
    let namedOf = named.map { Dictionary(grouping: $0, by: \.list) }
    return { list in
      let walks = walksOf[ObjectIdentifier(list.source)] ?? []
      let items = IntervalSet(joining: walks.map(\.sent) + [traffic.created(in: list)])
      guard let namedOf, let first = walks.first?.first else { return items }
      return items.filter { serial in
        namedOf[first.walk.list, default: []].contains { key in
          [first.moment.revision, .max].contains { key.query.accepts(serial, in: list, revision: $0) }
        }
      }
    }
  }
}

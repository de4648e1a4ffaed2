import PagerCore

/// One list's part in an audit: what was lost of it, or kept out of order.
struct ListAudit {
  let audit: Audit
  let holding: Holding
  let walks: [Walk]
  /// Each is the windows on one filter and sort.
  let wanted: [[Walk]]
  let named: [WalkKey]?
  /// What it holds and did not make itself.
  let fetched: IntervalSet

  var list: LiveList { holding.list }
  var traffic: Traffic { audit.traffic }

  private func view(_ key: WalkKey) throws -> ListView { try audit.judge.engine.views.view(of: list, key.query) }

  /// An item is judged by any window that delivered it, or else by the latest that holds it.
  func findings() throws -> [Finding] {
    let held = holding.items
    let shared = IntervalSet.overlap(of: walks.count > 1 ? walks.map(\.sent) : []).union(traffic.created(in: list))
    let limit = try named.map { IntervalSet(joining: try $0.map { try view($0).items }) }
    let delivered = IntervalSet(joining: wanted.joined().map(\.delivered)).subtracting(held)
    let settled = held.union(knownToBeGone(among: delivered))
    func lacking(in view: ListView) -> IntervalSet {
      (limit.map(view.items.intersection) ?? view.items).subtracting(settled)
    }
    var (findings, parts, judged, explained) = ([Finding](), [Order.Part](), IntervalSet(), IntervalSet())
    for windows in wanted.reversed() {
      let stay = Stay(in: windows.map(\.key), of: list, since: windows[0].first.moment)
      let whole = try view(windows.count > 1 ? windows[0].key.withoutRanges : windows[0].key)
      let (rowMap, missing) = (RowMap(whole), lacking(in: whole))
      for (index, walk) in windows.enumerated().reversed() {
        let view = missing.isEmpty && walk.returns.isEmpty ? whole : try view(walk.key)
        let rows = missing.isEmpty ? 0..<0 : index > 0 ? walk.rowsAhead(in: view) : 0..<view.count
        let items = view.serialSet(in: rows)
        let own = items.subtracting(judged).subtracting(delivered).union(walk.delivered.intersection(items))
        judged.insert(items.subtracting(judged))
        let (part, alone) = (WalkAudit(walk, view: view, stay: stay, in: self), walk.sent.subtracting(shared))
        let losses = part.losses(of: own.intersection(missing).subtracting(explained), kept: alone.intersection(held))
        explained.insert(part.serials(at: losses.all))
        findings += Diagnosis(audit: part, losses: losses, windows: windows, index: index, alone: alone).findings
        parts.append(Order.Part(audit: part, rowMap: rowMap, items: alone, reading: losses.reading))
      }
      guard windows.count > 1, !missing.isEmpty else { continue }
      // Newer items may also come in a window of their own, if the first would have held them too.
      let requests = windows.filter { windows[0].key.contains($0.key) }.flatMap(\.requests)
      let all = Walk(requests.sorted { $0.request < $1.request }, list: list)
      let newer = WalkAudit(all, view: whole, stay: stay, in: self).newerItems
      guard case let hole = newer.intersection(missing).subtracting(explained), !hole.isEmpty else { continue }
      findings.append(Finding(.skippedItem, Loss.belowNewer, Examples(hole, in: list), requests: [all.last.request]))
    }
    // A list that was read in two orders can be kept in either.
    if Set(wanted.map { WalkKey($0[0].key, filters: []) }).count > 1 { parts = [] }
    let unread = try unread { try lacking(in: view($0)).subtracting(judged) }
    let order = Order(parts: parts, holding: holding)
    return findings.reversed() + unread + order.findings + duplicates + unknown + outdated
  }

  /// A 404 for an item tells the client so, and so does a row that says it was deleted.
  private func knownToBeGone(among items: IntervalSet) -> IntervalSet {
    let now = audit.judge.current[list.source.identity] ?? list
    let notFound = IntervalSet(members: traffic.notFound.compactMap(list.serial(ofID:)).filter { !now.has($0) })
    return list.source.dataset.tracking?.deleted == nil ? notFound : notFound.union(items.filter(now.isMarkedDeleted))
  }

  /// What is owed although no window that the client read holds it.
  private func unread(lacking: (WalkKey) throws -> IntervalSet) throws -> [Finding] {
    let hulls = wanted.flatMap { windows in WalkKey.hulls(of: windows.map(\.key)).map { ($0, windows, true) } }
    let families = Dictionary(grouping: walks, by: \.key.withoutRanges)
    let asked = audit.submission.alsoOwed.compactMap { key in families[key.withoutRanges].map { (key, $0, false) } }
    var reported = IntervalSet()
    return try (named?.map { ($0, walks, false) } ?? hulls + asked).compactMap { key, walks, isHull in
      let (lacking, start) = (try lacking(key).subtracting(reported), walks[0].first.moment)
      guard !lacking.isEmpty else { return nil }
      let lost = Stay(in: ([key] + walks.map(\.key)).uniqued(), of: list, since: start).filter(lacking, since: start)
      guard let first = lost.bounds?.lowerBound else { return nil }
      reported.insert(lost)
      let failed = walks.compactMap(\.unrecovered).last { $0.failure != nil }
      let cause: Loss =
        isHull
        ? .betweenWindows(isOnBothBounds: WalkKey.isOnExclusiveBounds(first, in: list, of: walks.map(\.key)))
        : failed.map { .failed($0.fetch) } ?? .rangeUnread(isNamed: named != nil)
      return Finding(
        isHull ? .skippedItem : .stoppedEarly, cause, Examples(lost, in: list), requests: walks.map(\.first.request))
    }
  }
}

import PagerCore

/// Finds the owed items that a client lacks of one walk, and sorts them by whose doing that was.
final class WalkAudit {
  /// Under one reading, as rows of the list at the end.
  struct Losses {
    let reading: Reading
    var reach: Reach?
    var dropped: IntervalSet = IntervalSet()
    /// Between the client's pages.
    var skipped: IntervalSet = IntervalSet()
    /// Between the newer items that it kept and its older ones.
    var belowNewer: IntervalSet = IntervalSet()
    /// Before its first page, or after its last.
    var beyond: IntervalSet = IntervalSet()
    /// Never sent although it left no gap: by its own doing, or not.
    var displaced: IntervalSet = IntervalSet()
    var shifted: IntervalSet = IntervalSet()

    var faults: Int { [dropped, skipped, belowNewer, beyond, displaced].reduce(0) { $0 + $1.count } }
  }

  /// What a later first page made owed, and the pages that could have brought it.
  private struct Newer {
    let rows: IntervalSet
    var pages: ArraySlice<Exchange>
  }

  let walk: Walk
  let view: ListView
  let stay: Stay
  let held: IntervalSet
  private let scope: Submission.Scope
  private let writes: [History.Write]
  private(set) lazy var rowMap: RowMap = RowMap(view)

  init(_ walk: Walk, view: ListView, stay: Stay, held: IntervalSet, writes: [History.Write], scope: Submission.Scope) {
    self.walk = walk
    self.view = view
    self.stay = stay
    self.held = held
    self.writes = writes
    self.scope = scope
  }

  func serials(at rows: IntervalSet) -> IntervalSet { IntervalSet(joining: rows.ranges.map(view.serialSet)) }

  func examples(at rows: IntervalSet) -> Examples {
    let ids = rows.members.prefix(Finding.exampleLimit).map { view.list.id(view.serial(at: $0)) }
    return Examples(ids: ids, count: rows.count)
  }

  /// Those of the first reading that fits, or else of the one that comes nearest. `lacking` are the items of the view
  /// that the client does not hold.
  func losses(of lacking: IntervalSet, under readings: some Sequence<Reading>) -> Losses? {
    var best: Losses?
    for reading in readings where best?.faults != 0 {
      let losses = lacking.isEmpty ? Losses(reading: reading) : losses(of: lacking, under: reading)
      // The pages since a return stand alone only if they leave no gap.
      guard losses.skipped.isEmpty || reading.first.request == walk.first.request else { continue }
      if losses.faults < best?.faults ?? .max { best = losses }
    }
    return best
  }

  /// The items that came after the reading began, and that are owed all the same.
  func newerItems(under reading: Reading) -> IntervalSet {
    serials(at: IntervalSet(joining: newer(under: reading).map(\.rows)))
  }

  private func losses(of lacking: IntervalSet, under reading: Reading) -> Losses {
    var losses = Losses(reading: reading)
    let reach = Reach(of: reading.pages, in: view)
    losses.reach = reach
    let delivered = rowMap.rows(of: lacking.intersection(reading.items))
    let owed = rowMap.rows(of: stay.filter(lacking, since: reading.first.moment))
    losses.dropped = owed.intersection(delivered)

    let start = view.rows(of: reading.first)
    let reached = reach.bounds ?? start.lowerBound..<start.lowerBound
    let range: Range<Int> =
      switch scope {
      case .all: 0..<view.count
      case .forward: start.lowerBound..<view.count
      case .backward: 0..<start.upperBound
      case .visited: reached
      }
    let unsent = owed.subtracting(delivered).within(range)
    losses.beyond = unsent.subtracting(IntervalSet([reached]))
    losses.skipped = unsent.within(reached).subtracting(reach.rows)
    blame(unsent.intersection(reach.rows), in: reach, &losses)

    let newer = newer(under: reading)
    let lackingRows = newer.isEmpty ? IntervalSet() : rowMap.rows(of: lacking)
    for newer in newer {
      let owed = newer.rows.intersection(lackingRows)
      guard !owed.isEmpty else { continue }
      let reach = Reach(of: Array(newer.pages), in: view)
      for rows in owed.intersection(delivered).ranges { losses.dropped.insert(rows) }
      for rows in owed.subtracting(delivered).subtracting(reach.rows).ranges { losses.belowNewer.insert(rows) }
      blame(owed.subtracting(delivered).intersection(reach.rows), in: reach, &losses)
    }
    if scope == .visited { losses.dropped = losses.dropped.subtracting(leftOff(reach, since: reading.first)) }
    if reading.pages.contains(where: \.hasUnstableTies) { blameTies(in: reach, &losses) }
    return losses
  }

  /// A client that keeps newer items from a later first page owes all that then lay between them and its older ones.
  private func newer(under reading: Reading) -> [Newer] {
    let pages = reading.pages
    // One that opened in the middle and scrolls up to the first page has not been there before.
    let returns = pages.indices.filter { pages[$0].isOpening }.grouped { pages[$0].key.position }
      .flatMap { $0.members.dropFirst() }.filter { pages[$0].moment != reading.first.moment }.sorted()
    guard !returns.isEmpty, var older = rowMap.rows(of: stay.filter(held, since: reading.first.moment)).bounds else {
      return []
    }
    // An item is kept from a first page only if it cannot have come from any other.
    let returning = Set(returns)
    let fromReturns = held.subtracting(pages.indices.filter { !returning.contains($0) }.map { pages[$0] }.items)
    var found: [Newer] = []
    for index in returns {
      let moment = pages[index].moment
      let kept = stay.filter(pages[index].serials.set.intersection(fromReturns), since: moment)
      guard let rows = rowMap.rows(of: kept).bounds, rows.clamped(to: older) != rows else { continue }
      let both = min(rows.lowerBound, older.lowerBound)..<max(rows.upperBound, older.upperBound)
      let between = serials(at: IntervalSet([both]).subtracting(IntervalSet([older])))
      if let last = found.indices.last { found[last].pages = found[last].pages[..<index] }
      let owed = stay.filter(between, since: moment).subtracting(stay.filter(between, since: reading.first.moment))
      found.append(Newer(rows: rowMap.rows(of: owed), pages: pages[index...]))
      older = both
    }
    return found
  }

  /// Rows that went past a client which left no gap are its fault only if its own writes carried them past.
  private func blame(_ rows: IntervalSet, in reach: Reach, _ losses: inout Losses) {
    let rows = rows.subtracting(reach.shortened)
    let seams = writes.isEmpty ? [] : reach.seams.filter { rows.overlaps($0.rows) && isOwnDoing($0) }
    let own = rows.intersection(IntervalSet(seams.map(\.rows)))
    for rows in own.ranges { losses.displaced.insert(rows) }
    for rows in rows.subtracting(own).ranges { losses.shifted.insert(rows) }
  }

  private func isOwnDoing(_ seam: Reach.Seam) -> Bool {
    let (earlier, later) = seam.above.request < seam.below.request ? (seam.above, seam.below) : (seam.below, seam.above)
    let from = writes.indices.partitionPoint { writes[$0].request > earlier.request }
    let between = writes[from...].prefix { $0.request < later.request }
    let list = view.list
    let removed = IntervalSet(between.flatMap(\.touched.displaced))
    let created = IntervalSet(between.flatMap(\.touched.inserted))
    let updated = between.flatMap { write in
      write.touched.updated.joined().filter {
        stay.isMoved($0, byRevision: list.revision(of: $0, upTo: write.moment.revision))
      }
    }
    let moved = removed.union(created).union(IntervalSet(members: updated))
    guard earlier.strategy.isNumbered else {
      return later.anchor?.ties == nil && later.anchor?.slot.map { moved.contains(list.serial(inSlot: $0)) } == true
    }
    func countAbove(at page: Exchange) -> Int {
      moved.members.prefix(Limits.scannedItems).count { serial in
        let isGone = page.request == later.request && removed.contains(serial) && !list.has(serial)
        let row = view.rows(of: list.slot(of: serial, at: page.moment), revision: page.moment.revision)
        return serial < page.moment.serialBound && !isGone && row?.upperBound ?? .max <= seam.rows.lowerBound
          && walk.key.query.accepts(serial, in: list, revision: page.moment.revision)
      }
    }
    let allowedFor = seam.above.window.upperBound - seam.below.window.lowerBound
    return countAbove(at: seam.above) - countAbove(at: seam.below) > max(0, allowedFor)
  }

  /// Where ties are shuffled, a row does not show where its item was, so the walk is judged as a whole.
  private func blameTies(in reach: Reach, _ losses: inout Losses) {
    let unplaced = losses.shifted
    losses.shifted = IntervalSet()
    if reach.rows.ranges.count > 1 {
      losses.skipped = losses.skipped.union(unplaced)
    } else if reach.rows.count < view.count, scope == .all {
      losses.beyond = losses.beyond.union(unplaced)
    } else if reach.rows.count == view.count, walk.first.endpoint.paging?.sortsByID == true {
      losses.displaced = losses.displaced.union(unplaced)
    } else {
      losses.shifted = unplaced
    }
  }

  /// The rows that the client left off the far end of the page that it went furthest with, unless that is all of them.
  func leftOff(_ reach: Reach, since first: Exchange) -> IntervalSet {
    let forward = reach.furthest.map { Array($0.serials.members.reversed()) }
    let backward = reach.nearest.flatMap { walk.goesBackward ? Array($0.serials.members) : nil }
    let items = [forward, backward].compactMap { $0 }.filter { $0.contains(where: held.contains) }.flatMap { fromEnd in
      // One that moved there may be held from an earlier page.
      fromEnd.prefix { !held.contains($0) || !stay.holds(for: $0, since: first.moment) }
    }
    return rowMap.rows(of: IntervalSet(members: items))
  }
}

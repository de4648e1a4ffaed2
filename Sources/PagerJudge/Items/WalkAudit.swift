import PagerCore
import PagerFormats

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

    var all: IntervalSet { IntervalSet(joining: [dropped, skipped, belowNewer, beyond, displaced, shifted]) }
    var faults: Int { all.count - shifted.count }

    /// Rows that went past a client which left no gap are its fault only if its own writes carried them past.
    fileprivate mutating func add(passedOver rows: IntervalSet, in reach: Reach) {
      let rows = rows.intersection(reach.rows).subtracting(reach.shortened)
      displaced.insert(rows.subtracting(reach.excused))
      shifted.insert(rows.intersection(reach.excused))
    }
  }

  let walk: Walk
  let view: ListView
  let stay: Stay
  let context: ListAudit
  private lazy var isOneChain: Bool = !walk.first.strategy.isNumbered && walk.returns.isEmpty
  private lazy var rowMap: RowMap = RowMap(view)
  /// The items that came after the walk began, and that are owed all the same.
  private(set) lazy var newerItems: IntervalSet =
    walk.returns.isEmpty ? IntervalSet() : serials(at: IntervalSet(joining: newer(under: reading(from: 0)).map(\.rows)))

  init(_ walk: Walk, view: ListView, stay: Stay, in context: ListAudit) {
    (self.walk, self.view, self.stay, self.context) = (walk, view, stay, context)
  }

  var held: IntervalSet { context.holding.items }
  private var submission: Submission { context.audit.submission }

  func serials(at rows: IntervalSet) -> IntervalSet { IntervalSet(joining: rows.ranges.map(view.serialSet)) }

  /// Whether an item has a place however the walk is read: it is owed, or it came along one chain of cursors.
  func hasPlace(_ serial: Int) -> Bool {
    guard !isOneChain else { return stay.isUnmoved(serial, since: walk.first.moment) }
    // A first page that is also the last may be polled, and what it brings put at the end.
    return stay.holds(for: serial, since: walk.first.moment) || (walk.first.hasMore && newerItems.contains(serial))
  }

  /// Those of the first reading that fits, or else of the one that comes nearest. `lacking` are the items of the view
  /// that the client does not hold, and `kept` those that it holds from this walk alone.
  func losses(of lacking: IntervalSet, kept: IntervalSet) -> Losses {
    var tried: [Losses] = []
    for start in Reading.starts(in: walk, accountingFor: kept) where tried.last?.faults != 0 {
      let losses =
        lacking.isEmpty ? Losses(reading: reading(from: start)) : losses(of: lacking, under: reading(from: start))
      // The pages since a return stand alone only if they leave no gap.
      if start == 0 || losses.skipped.isEmpty { tried.append(losses) }
    }
    return tried.dropFirst().reduce(tried[0]) { $1.faults < $0.faults ? $1 : $0 }
  }

  private func reading(from start: Int) -> Reading {
    Reading(of: walk, from: start, held: context.fetched, isStrict: submission.isStrict)
  }

  private func losses(of lacking: IntervalSet, under reading: Reading) -> Losses {
    let reach = Reach(of: reading.pages, in: self)
    var losses = Losses(reading: reading, reach: reach)
    let delivered = rowMap.rows(of: lacking.intersection(reading.items))
    let owed = rowMap.rows(of: stay.filter(lacking, since: reading.first.moment))
    losses.dropped = owed.intersection(delivered)

    let start = view.rows(of: reading.first)
    let reached = reach.ends?.rows ?? start.lowerBound..<start.lowerBound
    let range: Range<Int> =
      switch submission.scope {
      case .all: 0..<view.count
      case .forward: start.lowerBound..<view.count
      case .backward: 0..<start.upperBound
      case .visited: reached
      }
    let unsent = owed.subtracting(delivered).within(range)
    losses.beyond = unsent.subtracting(IntervalSet([reached]))
    losses.skipped = unsent.within(reached).subtracting(reach.rows)
    losses.add(passedOver: unsent, in: reach)

    let lackingRows = rowMap.rows(of: lacking)
    for (rows, pages) in newer(under: reading) where rows.meets(lackingRows) {
      let (owed, reach) = (rows.intersection(lackingRows), Reach(of: Array(pages), in: self))
      losses.dropped.insert(owed.intersection(delivered))
      losses.belowNewer.insert(owed.subtracting(delivered).subtracting(reach.rows))
      losses.add(passedOver: owed.subtracting(delivered), in: reach)
    }
    if submission.scope == .visited { losses.dropped = losses.dropped.subtracting(leftOff(in: losses)) }
    if reading.pages.contains(where: \.hasUnstableTies) { blameTies(in: reach, &losses) }
    return losses
  }

  /// A client that keeps newer items from a later first page owes all that then lay between them and its older ones.
  /// Each part comes with the pages that could have brought it.
  private func newer(under reading: Reading) -> [(rows: IntervalSet, pages: ArraySlice<PageExchange>)] {
    let pages = reading.pages
    // One that scrolls up to the first page has not been there before, and one that is also the last may be polled for more.
    let again = pages.indices.filter { pages[$0].isOpening }.grouped { pages[$0].side }.flatMap {
      $0.members.dropFirst()
    }
    let returns = again.filter {
      pages[$0].moment != reading.first.moment && (pages[$0].hasMore || pages[$0].walk != walk.key)
    }.sorted()
    guard !returns.isEmpty, var older = rowMap.rows(of: stay.filter(held, since: reading.first.moment)).bounds else {
      return []
    }
    // An item is kept from a first page only if it cannot have come from any other.
    let returning = Set(returns)
    let fromReturns = context.fetched.subtracting(
      pages.indices.filter { !returning.contains($0) }.map { pages[$0] }.items)
    var found: [(rows: IntervalSet, pages: ArraySlice<PageExchange>)] = []
    for index in returns {
      let moment = pages[index].moment
      let kept = stay.filter(pages[index].serials.set.intersection(fromReturns), since: moment)
      guard let rows = rowMap.rows(of: kept).bounds, rows.clamped(to: older) != rows else { continue }
      let both = min(rows.lowerBound, older.lowerBound)..<max(rows.upperBound, older.upperBound)
      let between = serials(at: IntervalSet([both]).subtracting(IntervalSet([older])))
      if let last = found.indices.last { found[last].pages = found[last].pages[..<index] }
      let owed = stay.filter(between, since: moment).subtracting(stay.filter(between, since: reading.first.moment))
      found.append((rowMap.rows(of: owed), pages[index...]))
      older = both
    }
    return found
  }

  /// The items that the client itself put in, took out or moved between two requests, and those of them that left a slot.
  func ownMoves(between one: PageExchange, _ other: PageExchange) -> (all: IntervalSet, displaced: IntervalSet) {
    let writes = context.traffic.writes(to: walk.list)
    let from = writes.indices.partitionPoint { writes[$0].request > min(one.request, other.request) }
    let between = writes[from...].prefix { $0.request < max(one.request, other.request) }
    let updated = between.flatMap { write in
      write.touched.updated.joined().filter {
        stay.isMoved($0, byRevision: walk.list.revision(of: $0, upTo: write.moment.revision))
      }
    }
    let displaced = IntervalSet(between.flatMap(\.touched.displaced))
    return (displaced.union(IntervalSet(between.flatMap(\.touched.inserted) + updated.map { $0..<$0 + 1 })), displaced)
  }

  /// How many rows higher those moves put what is now at this row.
  func ownShift(at row: Int, from above: PageExchange, to below: PageExchange) -> Int {
    let (list, (moved, removed)) = (walk.list, ownMoves(between: above, below))
    let counts = [above, below].map { page in
      moved.members.prefix(Limits.scannedItems).count { serial in
        let isGone = page.request == max(above.request, below.request) && !list.has(serial) && removed.contains(serial)
        let place = view.rows(of: list.slot(of: serial, at: page.moment), revision: page.moment.revision)
        return serial < page.moment.serialBound && !isGone && place?.upperBound ?? .max <= row
          && walk.key.query.accepts(serial, in: list, revision: page.moment.revision)
      }
    }
    return counts[0] - counts[1]
  }

  /// Where ties are shuffled, a row does not show where its item was, so the walk is judged as a whole.
  private func blameTies(in reach: Reach, _ losses: inout Losses) {
    let unplaced = losses.shifted
    losses.shifted = IntervalSet()
    if reach.rows.ranges.count > 1 {
      losses.skipped.insert(unplaced)
    } else if reach.rows.count < view.count, submission.scope == .all {
      losses.beyond.insert(unplaced)
    } else if reach.rows.count == view.count, walk.first.endpoint.paging?.sortsByID == true {
      losses.displaced.insert(unplaced)
    } else {
      losses.shifted = unplaced
    }
  }

  /// The rows that the client left off the far end of the page that it went furthest with, unless that is all of them.
  func leftOff(in losses: Losses) -> IntervalSet {
    // After an insertion, a later number can lie short of where an earlier one reached.
    let highest = losses.reading.pages.reversed().max { $0.window.lowerBound < $1.window.lowerBound }
    let last = walk.first.strategy.isNumbered ? highest : losses.reach?.ends?.furthest
    let forward = last.map { Array($0.serials.members.reversed()) }
    let backward = losses.reach?.ends.flatMap { walk.goesBackward ? Array($0.nearest.serials.members) : nil }
    let items = [forward, backward].compactMap { $0 }.filter { $0.contains(where: held.contains) }.flatMap { fromEnd in
      // One that moved there may be held from an earlier page.
      fromEnd.prefix { !held.contains($0) || !stay.holds(for: $0, since: losses.reading.first.moment) }
    }
    return rowMap.rows(of: IntervalSet(members: items))
  }
}

import PagerCore

/// Finds owed items that a client holds in the wrong order, although its pages told it the right one.
struct Order {
  /// One walk's part in it.
  struct Part {
    let walk: Walk
    let stay: Stay
    let rowMap: RowMap
    /// The items that no other walk brought, and that the client did not make. It may put the rest anywhere.
    let items: IntervalSet
    let newer: IntervalSet
    /// The reading that accounts for what the client holds.
    let reading: Reading
  }

  /// Neighbours in what the client holds, of which the second comes first in the list.
  private typealias Fall = (first: Int, second: Int)

  let parts: [Part]
  let holding: Holding

  var findings: [Finding] {
    let owners = Dictionary(grouping: parts.indices) { parts[$0].walk.source }.mapValues { indices in
      indices.flatMap { index in parts[index].items.ranges.map { (items: $0, part: index) } }.sorted {
        $0.items.lowerBound < $1.items.lowerBound
      }
    }
    let tables = holding.lists.map { owners[ObjectIdentifier($0.source)] ?? [] }
    var previous = [(serial: Int, row: Int)?](repeating: nil, count: parts.count)
    var falls = [[Fall]](repeating: [], count: parts.count)
    var hasRisen = [Bool](repeating: false, count: parts.count)
    for entry in holding.distinct {
      guard let serial = entry.serial else { continue }
      let table = tables[Int(entry.list)]
      let place = table.indices.partitionPoint { table[$0].items.upperBound > serial }
      guard place < table.count, table[place].items.contains(serial) else { continue }
      let index = table[place].part
      guard let row = row(ofOwed: serial, in: parts[index]) else { continue }
      if let before = previous[index] {
        if row < before.row { falls[index].append((before.serial, serial)) } else { hasRisen[index] = true }
      }
      previous[index] = (serial, row)
    }
    // A client that pages backward may hold its items in reverse.
    return parts.indices.filter { !falls[$0].isEmpty && (hasRisen[$0] || !parts[$0].walk.goesBackward) }.compactMap {
      finding(for: falls[$0], in: parts[$0])
    }
  }

  private func row(ofOwed serial: Int, in part: borrowing Part) -> Int? {
    part.stay.holds(for: serial, since: part.walk.first.moment) || part.newer.contains(serial)
      ? part.rowMap.row(of: serial) : nil
  }

  /// A client takes an item's place from the first page that brought it: the first to arrive, or the first by number.
  private func finding(for falls: [Fall], in part: Part) -> Finding? {
    let items = IntervalSet(members: falls.flatMap { [$0.first, $0.second] })
    let homes = [part.walk.pages, part.reading.pages].map { $0.holding(items) }.flatMap { pages in
      [pages, pages.sorted { $0.window.lowerBound < $1.window.lowerBound }].map { pages in
        Dictionary(pages.flatMap { page in page.serials.set.intersection(items).members.map { ($0, page) } }) {
          one, _ in
          one
        }
      }
    }
    let list = part.walk.list
    let hasMovedAnchor = part.walk.pages.contains { page in
      guard page.anchor?.ties == nil, let slot = page.anchor?.slot else { return false }
      return !part.stay.holds(for: list.serial(inSlot: slot), since: part.walk.first.moment)
    }
    let told = falls.filter { fall in
      !homes.contains { home in
        guard let first = home[fall.first], let second = home[fall.second] else { return false }
        guard part.stay.holds(for: fall.first, since: first.moment),
          part.stay.holds(for: fall.second, since: second.moment)
        else { return true }
        if first.hasUnstableTies || second.hasUnstableTies, let sort = part.walk.key.query.sort,
          sort.members.allSatisfy({ list.value(of: $0, fall.first) == list.value(of: $0, fall.second) })
        {
          return true
        }
        guard first.request != second.request, !(second.isOpening && part.newer.contains(fall.second)) else {
          return false
        }
        // After a change, pages that are put in their places can hold items that are not in theirs.
        return first.strategy.isNumbered ? first.window.lowerBound <= second.window.lowerBound : hasMovedAnchor
      }
    }
    guard let fall = told.first else { return nil }
    return Finding(
      .wrongOrder, Excess.outOfOrder(after: list.id(fall.first)),
      Examples(ids: told.prefix(Finding.exampleLimit).map { list.id($0.second) }, count: told.count),
      requests: [fall.first, fall.second].compactMap { homes[0][$0]?.request })
  }
}

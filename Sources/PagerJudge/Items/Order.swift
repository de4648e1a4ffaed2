import PagerCore

/// Finds owed items that a client holds in the wrong order, although its pages told it the right one.
struct Order {
  /// One walk's part in it.
  struct Part {
    let audit: WalkAudit
    let rowMap: RowMap
    /// The items that no other walk brought, and that the client did not make. It may put the rest anywhere.
    let items: IntervalSet
    /// The one that accounts for what the client holds.
    let reading: Reading
  }

  /// Neighbours in what the client holds, of which the second comes first in the list.
  private typealias Fall = (first: Int, second: Int)

  let parts: [Part]
  let holding: Holding

  var findings: [Finding] {
    var owners = parts.indices.flatMap { part in parts[part].items.ranges.map { (items: $0, part: part) } }
    owners.sort { $0.items.lowerBound < $1.items.lowerBound }
    var runs = [(last: (serial: Int, row: Int)?, count: Int, falls: [Fall])](
      repeating: (nil, 0, []), count: parts.count)
    for (serial, _) in holding.entries {
      let place = owners.indices.partitionPoint { owners[$0].items.upperBound > serial }
      guard place < owners.count, case (let items, let part) = owners[place], items.contains(serial),
        parts[part].audit.hasPlace(serial), let row = parts[part].rowMap.row(of: serial)
      else { continue }
      if let last = runs[part].last, row < last.row { runs[part].falls.append((last.serial, serial)) }
      (runs[part].last, runs[part].count) = ((serial, row), runs[part].count + 1)
    }
    return zip(parts, runs).flatMap { part, run -> [Finding] in
      // A client that pages backward may hold its items in reverse.
      let isReversed = run.falls.count == run.count - 1 && part.audit.walk.goesBackward
      return run.falls.isEmpty || isReversed ? [] : findings(for: run.falls, in: part)
    }
  }

  /// A client takes an item's place from the first page that brought it: the first to arrive, or the first by number.
  /// It may have passed over a first page.
  private func findings(for falls: [Fall], in part: Part) -> [Finding] {
    let (walk, stay, list) = (part.audit.walk, part.audit.stay, holding.list)
    let items = IntervalSet(members: falls.flatMap { [$0.first, $0.second] })
    let kept = [walk.pages, part.reading.pages, part.reading.pages.filter { !$0.isOpening }].map { $0.holding(items) }
    let orders = kept.flatMap { [$0, $0.sorted { $0.window.lowerBound < $1.window.lowerBound }] }
    let homes = orders.map { pages in
      Dictionary(pages.reversed().flatMap { page in page.serials.set.intersection(items).members.map { ($0, page) } }) {
        $1
      }
    }
    let hasMovedAnchor = walk.pages.compactMap(walk.anchor).contains { !stay.isUnmoved($0, since: walk.first.moment) }
    func isExplained(_ fall: Fall, by home: [Int: PageExchange]) -> Bool {
      guard let first = home[fall.first], let second = home[fall.second] else { return false }
      let isTied = walk.key.query.sort?.members.allSatisfy {
        list.value(of: $0, fall.first) == list.value(of: $0, fall.second)
      }
      guard stay.holds(for: fall.first, since: first.moment), stay.holds(for: fall.second, since: second.moment),
        isTied != true || !(first.hasUnstableTies || second.hasUnstableTies)
      else { return true }
      let isNewer = second.isOpening && !stay.holds(for: fall.second, since: walk.first.moment)
      // After a change, pages that are put in their places can hold items that are not in theirs.
      return first.request != second.request && !isNewer
        && (first.strategy.isNumbered ? first.window.lowerBound <= second.window.lowerBound : hasMovedAnchor)
    }
    let told = falls.filter { fall in !homes.contains { isExplained(fall, by: $0) } }
    return holding.finding(.wrongOrder, on: told.map(\.second)) { _ in
      (
        Excess.outOfOrder(after: list.id(told[0].first)),
        [told[0].first, told[0].second].compactMap { homes[0][$0]?.request }
      )
    }
  }
}

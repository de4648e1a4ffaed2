import PagerCore

/// How far some pages of a walk reached. All rows are those of the list at the end, so that pages from different
/// times can be compared.
struct Reach {
  private typealias Span = (page: PageExchange, rows: Range<Int>)

  /// The rows in which the client left no gap.
  private(set) var rows: IntervalSet
  /// Those of them that are in a page, or that something other than its own writes carried from one page past the next.
  private(set) var excused: IntervalSet
  /// The rows of pages that came short. No client can get what the server left out of them.
  let shortened: IntervalSet
  /// From the nearest page to the furthest. Nil if there is none.
  let ends: (nearest: PageExchange, furthest: PageExchange, rows: Range<Int>)?

  init(of pages: [PageExchange], in audit: WalkAudit) {
    var spans: [Span] = pages.map { ($0, audit.view.rows(of: $0)) }
    rows = IntervalSet(spans.map(\.rows))
    excused = rows
    shortened = IntervalSet(
      spans.filter { $0.page.serials.memberCount < $0.page.window.count && !$0.page.hasUnstableTies }.map(\.rows))
    let nearest = spans.min { $0.rows.lowerBound < $1.rows.lowerBound }
    let furthest = spans.reversed().max {
      ($0.rows.upperBound, $0.page.window.lowerBound) < ($1.rows.upperBound, $1.page.window.lowerBound)
    }
    ends = nearest.flatMap { near in furthest.map { (near.page, $0.page, near.rows.lowerBound..<$0.rows.upperBound) } }
    guard pages.first?.strategy.isNumbered == true else {
      for (index, span) in spans.enumerated() {
        guard let earlier = Self.sender(of: span.page, among: spans[..<index], in: audit.walk) else { continue }
        let anchor = audit.walk.anchor(of: span.page)
        join(earlier, span) { _ in anchor.map(audit.ownMoves(between: earlier.page, span.page).all.contains) == true }
      }
      return
    }
    spans.sort { $0.page.window.lowerBound < $1.page.window.lowerBound }
    var end = 0
    for (above, below) in zip(spans, spans.dropFirst()) {
      end = max(end, above.page.window.upperBound)
      // A server that caps only some pages leaves gaps between numbers that follow one another.
      let isNext =
        below.page.strategy == .page && below.page.number <= above.page.number + 1
        && below.page.askedSize == above.page.askedSize
      let overlap = max(end - below.page.window.lowerBound, isNext ? 0 : .min)
      // Pages also meet across rows that the client has put in itself.
      join(above, below) { row in
        audit.ownShift(at: row, from: above.page, to: below.page) > overlap ? (overlap < 0 ? nil : true) : false
      }
    }
  }

  /// Takes in the rows between two pages, if there are any. `isOwnDoing` gives nil if they are a gap.
  private mutating func join(_ one: Span, _ other: Span, isOwnDoing: (Int) -> Bool?) {
    let start = min(one.rows.upperBound, other.rows.upperBound)
    let end = max(one.rows.lowerBound, other.rows.lowerBound)
    guard start < end, let isOwn = isOwnDoing(start) else { return }
    rows.insert(start..<end)
    if !isOwn { excused.insert(start..<end) }
  }

  /// The recent page that gave a keyset its position, where that need not be the next row: the item may have moved, and
  /// others may have the same key.
  private static func sender(of page: PageExchange, among earlier: ArraySlice<Span>, in walk: Walk) -> Span? {
    guard let anchor = page.anchor, anchor.ties?.isPartial != true,
      let serial = anchor.slot.map(walk.list.serial(inSlot:))
    else { return nil }
    let recent = earlier.suffix(64)
    if walk.delivered.contains(serial) { return recent.last { $0.page.serials.contains { $0.range.contains(serial) } } }
    return recent.last { anchor.ties?.wasHandedOut == true && $0.page.number == page.number - 1 }
  }
}

extension ListView {
  /// The rows that now hold what was in a page's window and has stayed in its place.
  func rows(of page: PageExchange) -> Range<Int> {
    func now(_ row: Int, slot: Int) -> Int {
      if row >= page.total { return count }
      if row == 0 || page.moment == list.moment { return row }
      return rows(of: slot, revision: page.moment.revision)?.lowerBound ?? 0
    }
    let start = page.window.lowerBound == 0 ? 0 : now(page.window.lowerBound, slot: page.edgeSlots.start)
    return start..<max(start, now(page.window.upperBound, slot: page.edgeSlots.end))
  }
}

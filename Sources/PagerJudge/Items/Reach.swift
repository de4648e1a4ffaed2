import PagerCore

/// How far some pages of a walk reached. All rows are those of the list at the end, so that pages from different
/// times can be compared.
struct Reach {
  /// Two pages that meet, and the rows that a change carried from one side of the seam to the other.
  struct Seam {
    let above: Exchange
    let below: Exchange
    let rows: Range<Int>
  }

  /// The rows in which the client left no gap.
  let rows: IntervalSet
  /// From the nearest page to the furthest. Nil if there is none.
  let bounds: Range<Int>?
  let seams: [Seam]
  /// The rows of pages that came short. No client can get what the server left out of them.
  let shortened: IntervalSet
  let nearest: Exchange?
  let furthest: Exchange?

  init(of pages: [Exchange], in view: ListView) {
    var spans = pages.map { (page: $0, rows: view.rows(of: $0)) }
    nearest = spans.min { $0.rows.lowerBound < $1.rows.lowerBound }?.page
    furthest =
      spans.max {
        ($0.rows.upperBound, $0.page.window.lowerBound, $0.page.request)
          < ($1.rows.upperBound, $1.page.window.lowerBound, $1.page.request)
      }?.page
    var seams: [Seam] = []
    func join(_ one: (page: Exchange, rows: Range<Int>), _ other: (page: Exchange, rows: Range<Int>)) {
      let (above, below) = one.rows.upperBound <= other.rows.lowerBound ? (one, other) : (other, one)
      guard above.rows.upperBound < below.rows.lowerBound else { return }
      seams.append(Seam(above: above.page, below: below.page, rows: above.rows.upperBound..<below.rows.lowerBound))
    }
    if pages.first?.strategy.isNumbered == true {
      spans.sort { ($0.page.window.lowerBound, $0.page.request) < ($1.page.window.lowerBound, $1.page.request) }
      var end = 0
      for (above, below) in zip(spans, spans.dropFirst()) {
        end = max(end, above.page.window.upperBound)
        // A server that caps only some pages leaves gaps between numbers that follow one another.
        let isNext = below.page.number <= above.page.number + 1 && below.page.askedSize == above.page.askedSize
        if below.page.window.lowerBound <= end || (below.page.strategy == .page && isNext) { join(above, below) }
      }
    } else {
      for (index, span) in spans.enumerated() {
        guard let earlier = Self.index(ofPageBefore: span.page, among: pages[..<index], in: view) else { continue }
        join(spans[earlier], span)
      }
    }
    self.seams = seams
    shortened = IntervalSet(
      spans.filter { $0.page.serials.memberCount < $0.page.window.count && !$0.page.hasUnstableTies }.map(\.rows))
    rows = IntervalSet(spans.map(\.rows) + seams.map(\.rows))
    bounds = spans.map(\.rows.lowerBound).min().map { $0..<spans.map(\.rows.upperBound).reduce($0, max) }
  }

  /// The page that gave a keyset its position, where that need not be the next row: the item may have moved, and
  /// others may have the same key.
  private static func index(ofPageBefore page: Exchange, among earlier: ArraySlice<Exchange>, in view: ListView) -> Int?
  {
    guard let anchor = page.anchor, anchor.ties?.isPartial != true, let slot = anchor.slot else { return nil }
    let serial = view.list.serial(inSlot: slot)
    let recent = earlier.suffix(Self.lookBack)
    let sender = recent.lastIndex { $0.serials.contains { $0.range.contains(serial) } }
    return sender ?? (anchor.ties?.wasHandedOut == true ? recent.lastIndex { $0.number == page.number - 1 } : nil)
  }

  private static let lookBack: Int = 64
}

extension ListView {
  /// The rows that now hold what was in a page's window and has stayed in its place.
  func rows(of page: Exchange) -> Range<Int> {
    func now(_ row: Int, slot: Int) -> Int {
      if row >= page.total { return count }
      if row == 0 || page.moment == list.moment { return row }
      return rows(of: slot, revision: page.moment.revision)?.lowerBound ?? 0
    }
    let start = page.window.lowerBound == 0 ? 0 : now(page.window.lowerBound, slot: page.edgeSlots.start)
    return start..<max(start, now(page.window.upperBound, slot: page.edgeSlots.end))
  }
}

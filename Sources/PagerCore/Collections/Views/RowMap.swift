import PagerFormats

/// The row of each item in a view, for turning sets of items into ranges of the list.
package struct RowMap {
  /// Spans of numbers with the row where each starts, sorted by number.
  private struct Table {
    var entries: [(span: Stretch, row: Int)] = []

    func row(of number: Int) -> Int? {
      let index = entries.indices.partitionPoint { entries[$0].span.range.upperBound > number }
      guard index < entries.count, entries[index].span.range.contains(number) else { return nil }
      return entries[index].row + entries[index].span.offsets(of: number..<number + 1).lowerBound
    }

    func rows(of numbers: IntervalSet) -> [Range<Int>] {
      numbers.ranges.flatMap { range in
        let first = entries.indices.partitionPoint { entries[$0].span.range.upperBound > range.lowerBound }
        return entries[first...].prefix { $0.span.range.lowerBound < range.upperBound }.map { span, row in
          let offsets = span.offsets(of: range.clamped(to: span.range))
          return row + offsets.lowerBound..<row + offsets.upperBound
        }
      }
    }
  }

  private var bySerial: Table = Table()
  private var byPosition: Table = Table()
  private let order: (any ItemOrder)?
  private let originals: Range<Int>

  package init(_ view: ListView) {
    order = view.index?.order
    originals = 0..<view.list.source.count
    var row = 0
    for piece in view.index?.pieces(in: 0..<view.count)
      ?? view.slots(in: 0..<view.count).map({ .init(span: $0, isOrdered: false) })
    {
      for span in piece.isOrdered ? [piece.span] : view.list.serials(in: [piece.span]) {
        if piece.isOrdered { byPosition.entries.append((span, row)) } else { bySerial.entries.append((span, row)) }
        row += span.count
      }
    }
    bySerial.entries.sort { $0.span.first < $1.span.first }
    byPosition.entries.sort { $0.span.first < $1.span.first }
  }

  package func row(of serial: Int) -> Int? {
    if let row = bySerial.row(of: serial) { return row }
    return originals.contains(serial) ? order.flatMap { byPosition.row(of: $0.position(of: serial)) } : nil
  }

  package func rows(of serials: IntervalSet) -> IntervalSet {
    let positions = byPosition.entries.isEmpty ? nil : order?.positions(of: serials.within(originals))
    return IntervalSet(bySerial.rows(of: serials) + (positions.map(byPosition.rows) ?? []))
  }
}

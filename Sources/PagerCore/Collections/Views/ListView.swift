import PagerFormats

/// A list as one request sees it: filtered and sorted. Pages are cut from this.
package struct ListView: Sendable {
  package let list: LiveList
  let query: ListQuery
  /// Nil for a plain query, which reads the list's own order.
  let index: ViewIndex?

  package var count: Int { index?.count ?? list.count }

  /// In order, so only for about as many as a page holds.
  func slots(in rows: Range<Int>) -> [Stretch] { index?.slots(in: rows) ?? list.edits.order.slots(in: rows) }

  package func slot(at row: Int) -> Int { index == nil && list.edits.isEmpty ? row : slots(in: row..<row + 1)[0].first }

  package func serial(at row: Int) -> Int { list.serial(inSlot: slot(at: row)) }

  package func serials(in rows: Range<Int>) -> [Stretch] { list.serials(in: slots(in: rows)) }

  /// For any number of rows.
  package func slotSet(in rows: Range<Int>) -> IntervalSet {
    guard let index else { return slots(in: rows).set }
    let pieces = index.pieces(in: rows)
    return index.order.serials(at: IntervalSet(pieces.filter(\.isOrdered).map(\.span.range)))
      .union(IntervalSet(pieces.filter { !$0.isOrdered }.map(\.span.range)))
  }

  package var items: IntervalSet { serialSet(in: 0..<count) }

  /// The serials of any number of rows.
  package func serialSet(in rows: Range<Int>) -> IntervalSet {
    list.serials(in: slotSet(in: rows).ranges.map(Stretch.init)).set
  }

  /// The rows that have the same values as this one in the fields of the sort.
  func ties(ofRow row: Int) -> Range<Int> {
    guard let field = query.sort, !query.hasUniqueSort else { return row..<row + 1 }
    func value(at row: Int) -> FieldValue { field.comparable(list.value(of: field, serial(at: row))) }
    let own = value(at: row)
    return (0..<row).partitionPoint { value(at: $0) == own }..<(row..<count).partitionPoint { value(at: $0) != own }
  }

  /// The row at the place that a slot had after `revision` updates, or the empty range there if nothing is in it now.
  /// Nil for a slot that never existed.
  package func rows(of slot: Int, revision: Int = .max) -> Range<Int>? {
    let natural = list.edits.order.rows(of: slot)
    guard let index, natural != nil else { return natural }
    let keys = SortKeys(list: list, field: query.sort, order: index.order)
    let key = keys.key(of: slot, revision: revision)
    let row = index.row(for: key, among: keys, isDescending: query.isDescending)
    return row < count && keys.key(of: self.slot(at: row)) == key ? row..<row + 1 : row..<row
  }
}

import PagerFormats

/// The slots of a filtered, sorted or reversed list: a `Selection`, with the list's edits merged in.
final class ViewIndex: Sendable {
  struct Piece {
    var span: Stretch
    /// Whether the span holds positions in `order`, and not slots.
    let isOrdered: Bool
  }

  private static let chunkCapacity: Int = 256

  let order: any ItemOrder
  /// In chunks, so that the index of the list's next version shares all but one of them.
  private let chunks: RowTable<RowTable<Piece>>

  private init(chunks: [RowTable<Piece>], in order: any ItemOrder) {
    self.order = order
    self.chunks = RowTable(chunks, rows: \.count)
  }

  convenience init(_ pieces: [Piece], in order: any ItemOrder) { self.init(chunks: Self.chunks(of: pieces), in: order) }

  convenience init(_ query: ListQuery, of list: LiveList, from selection: Selection) throws {
    var pieces =
      list.edits.isEmpty
      ? selection.positions.ranges.map { Piece(span: Stretch($0), isOrdered: true) }
      : query.sort == nil
        ? try Self.filter(list, by: query, selected: selection.positions) : try Self.merge(list, query, into: selection)
    if query.isDescending { pieces = pieces.reversed().map { Piece(span: $0.span.reversed, isOrdered: $0.isOrdered) } }
    self.init(pieces, in: selection.order)
  }

  var count: Int { chunks.count }
  var footprint: Int { chunks.parts.reduce(0) { $0 + 96 + $1.parts.count * (MemoryLayout<Piece>.stride + 8) } }

  func pieces(in rows: Range<Int>) -> [Piece] {
    var pieces: [Piece] = []
    chunks.forEach(in: rows) { chunk, rows in
      chunk.forEach(in: rows) { pieces.append(Piece(span: $0.span.part($1), isOrdered: $0.isOrdered)) }
    }
    return pieces
  }

  func slot(at row: Int) -> Int { slots(in: row..<row + 1)[0].first }

  /// The first row that does not come before this key.
  func row(for key: SortKeys.Key, among keys: SortKeys, isDescending: Bool, revision: Int = .max) -> Int {
    (0..<count).partitionPoint { row in
      let other = keys.key(of: slot(at: row), revision: revision)
      return isDescending ? other <= key : other >= key
    }
  }

  /// The index of a later version, which differs from this one's at most in these slots.
  func following(_ slots: [Int], since revision: Int, to list: LiveList, _ query: ListQuery) -> ViewIndex {
    let keys = SortKeys(list: list, field: query.sort, order: order)
    var index = self
    for slot in slots {
      let key = keys.key(of: slot, revision: revision)
      let first = index.row(for: key, among: keys, isDescending: query.isDescending, revision: revision)
      // Neighbours that have all been deleted have one key.
      let tied = (first..<index.count).prefix { keys.key(of: index.slot(at: $0), revision: revision) == key }
      if let row = tied.first(where: { index.slot(at: $0) == slot }) {
        index = index.replacing(row..<row + 1, with: [])
      }
    }
    for slot in slots where list.isLive(slot: slot) && query.accepts(list.serial(inSlot: slot), in: list) {
      let row = index.row(for: keys.key(of: slot), among: keys, isDescending: query.isDescending)
      index = index.replacing(row..<row, with: [Piece(span: Stretch(slot), isOrdered: false)])
    }
    return index
  }

  func slots(in rows: Range<Int>) -> [Stretch] {
    pieces(in: rows).flatMap { piece in
      guard piece.isOrdered else { return [piece.span] }
      let serials = order.serials(at: piece.span.range)
      return piece.span.isFalling ? serials.reversed().map(\.reversed) : serials
    }
  }

  /// `rows` is one row or none.
  private func replacing(_ rows: Range<Int>, with new: [Piece]) -> ViewIndex {
    guard count > 0 else { return ViewIndex(new, in: order) }
    let chunk = chunks.index(ofRow: min(rows.lowerBound, count - 1))
    let whole = chunks.rows(ofPart: chunk)
    let pieces = pieces(in: whole.lowerBound..<rows.lowerBound) + new + pieces(in: rows.upperBound..<whole.upperBound)
    var parts = chunks.parts
    parts.replaceSubrange(chunk...chunk, with: Self.chunks(of: pieces))
    return ViewIndex(chunks: parts, in: order)
  }

  private static func chunks(of pieces: [Piece]) -> [RowTable<Piece>] {
    let count = (pieces.count + chunkCapacity - 1) / chunkCapacity
    return (0..<count).map { number in
      RowTable(Array(pieces[number * pieces.count / count..<(number + 1) * pieces.count / count]), rows: \.span.count)
    }
  }

  /// The list in its own order, less what the filters refuse.
  private static func filter(_ list: LiveList, by query: ListQuery, selected: IntervalSet) throws -> [Piece] {
    let live = list.order.runs.lazy.filter(\.isLive).map(\.slots)
    guard !query.filters.isEmpty else { return live.map { Piece(span: $0, isOrdered: false) } }
    let originals = list.source.count
    try checkCount(ofAdded: live.reduce(0) { $0 + ($1.first < originals ? 0 : $1.count) })
    let updated = list.updatedItems()
    let accepted = selected.subtracting(updated).union(
      IntervalSet(members: updated.members.filter { query.accepts($0, in: list) }))
    var slots: [Stretch] = []
    for run in live {
      guard run.first >= originals else {
        for part in accepted.parts(of: run.range) { slots.extend(with: Stretch(part)) }
        continue
      }
      for slot in run.members {
        let serial = list.serial(inSlot: slot)
        if serial < originals ? accepted.contains(serial) : query.accepts(serial, in: list) {
          slots.extend(with: Stretch(slot))
        }
      }
    }
    return slots.map { Piece(span: $0, isOrdered: false) }
  }

  /// The sorted items that are as they were, with the inserted, moved and updated ones put in their places.
  private static func merge(_ list: LiveList, _ query: ListQuery, into selection: Selection) throws -> [Piece] {
    let originals = 0..<list.source.count
    let live = IntervalSet(list.order.runs.lazy.filter(\.isLive).map(\.slots.range))
    let untouched = live.within(originals).subtracting(list.updatedItems())
    let others = live.subtracting(untouched)
    try checkCount(ofAdded: others.count)
    let left = selection.order.positions(of: IntervalSet(untouched.gaps(in: originals)))
    let remaining = ViewIndex(
      selection.positions.subtracting(left).ranges.map { Piece(span: Stretch($0), isOrdered: true) },
      in: selection.order)
    let keys = SortKeys(list: list, field: query.sort, order: selection.order)
    let newcomers = others.members.filter { query.accepts(list.serial(inSlot: $0), in: list) }
      .map { (key: keys.key(of: $0), slot: $0) }.sorted { $0.key < $1.key }
    var merged: [Piece] = []
    var copied = 0
    for (key, slot) in newcomers {
      let row = (copied..<remaining.count).partitionPoint { key < keys.key(of: remaining.slot(at: $0)) }
      merged += remaining.pieces(in: copied..<row)
      if let last = merged.last, !last.isOrdered, let joined = last.span.joined(with: Stretch(slot)) {
        merged[merged.count - 1].span = joined
      } else {
        merged.append(Piece(span: Stretch(slot), isOrdered: false))
      }
      copied = row
    }
    return merged + remaining.pieces(in: copied..<remaining.count)
  }

  private static func checkCount(ofAdded count: Int) throws {
    guard count <= Limits.scannedItems else { throw QueryError.tooManyInserted }
  }
}

/// What a view's rows are in ascending order of.
struct SortKeys {
  struct Key: Comparable {
    let value: FieldValue
    let tieBreaker: FieldValue

    static func < (left: Key, right: Key) -> Bool {
      left.value < right.value || (!(right.value < left.value) && left.tieBreaker < right.tieBreaker)
    }
  }

  let list: LiveList
  /// Nil for the list's own order.
  let field: Field?
  let order: any ItemOrder

  func key(of slot: Int, revision: Int = .max) -> Key {
    guard let field else {
      // A tombstone falls between its live neighbours.
      let rows = list.edits.order.rows(of: slot) ?? 0..<0
      return Key(value: .integer(rows.lowerBound * 2 + rows.count), tieBreaker: .null)
    }
    let serial = list.serial(inSlot: slot)
    let value = field.comparable(list.value(of: field, serial, revision: revision))
    let isByID = (order as? MonotonicOrder)?.breaksTiesByID(at: value) ?? true
    return Key(value: value, tieBreaker: isByID ? FieldValue(list.id(serial)) : .integer(serial))
  }
}

extension ListQuery {
  package func accepts(_ serial: Int, in list: LiveList, revision: Int = .max) -> Bool {
    filters.allSatisfy { $0.accepts(list.value(of: $0.field, serial, revision: revision)) }
  }
}

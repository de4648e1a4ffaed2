import PagerFormats

/// The slots of a filtered, sorted or reversed list: a `Selection`, with the list's edits merged in.
final class ViewIndex: Sendable {
  struct Piece {
    var span: Stretch
    /// Whether the span holds positions in `order`, and not slots.
    let isOrdered: Bool
  }

  let order: any ItemOrder
  let pieces: [Piece]
  /// The row after each piece.
  private let ends: [Int]

  init(_ pieces: [Piece], in order: any ItemOrder) {
    var end = 0
    self.order = order
    self.pieces = pieces
    ends = pieces.map {
      end += $0.span.count
      return end
    }
  }

  convenience init(_ query: ListQuery, of list: LiveList, from selection: Selection) throws {
    var pieces =
      list.edits.isEmpty
      ? selection.positions.ranges.map { Piece(span: Stretch($0), isOrdered: true) }
      : query.sort == nil
        ? try Self.filter(list, by: query, selected: selection.positions) : try Self.merge(list, query, into: selection)
    if query.isDescending { pieces = pieces.reversed().map { Piece(span: $0.span.reversed, isOrdered: $0.isOrdered) } }
    self.init(pieces, in: selection.order)
  }

  var count: Int { ends.last ?? 0 }
  var footprint: Int { (pieces.capacity * MemoryLayout<Piece>.stride) + ends.count * 8 }

  func pieces(in rows: Range<Int>) -> [Piece] {
    guard !rows.isEmpty else { return [] }
    let first = ends.indices.partitionPoint { ends[$0] > rows.lowerBound }
    let last = ends.indices.partitionPoint { ends[$0] >= rows.upperBound }
    return (first...last).map { index in
      let piece = pieces[index]
      let start = ends[index] - piece.span.count
      let shared = rows.clamped(to: start..<ends[index])
      return Piece(
        span: piece.span.part(shared.lowerBound - start..<shared.upperBound - start), isOrdered: piece.isOrdered)
    }
  }

  func slots(in rows: Range<Int>) -> [Stretch] {
    pieces(in: rows).flatMap { piece in
      guard piece.isOrdered else { return [piece.span] }
      let serials = order.serials(at: piece.span.range)
      return piece.span.isFalling ? serials.reversed().map(\.reversed) : serials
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
      let row = (copied..<remaining.count).partitionPoint {
        key < keys.key(of: remaining.slots(in: $0..<$0 + 1)[0].first)
      }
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

import PagerFormats

/// Where new or moved items go. When the scene is fitting, that is a gap in the client's view, and the items are given
/// the values that a real server's items would have there.
struct Placement {
  /// A field that the items must keep in order, with the values on either side of the gap.
  private struct Ordering {
    let field: Field
    let rises: Bool
    let before: JSON?
    let after: JSON?
  }

  private(set) var destination: ListEditor.Destination
  private let scene: ChangeScene
  private let location: Location
  private var gap: Int = 0
  private var orderings: [Ordering] = []
  /// An item beside the gap, which meets the filters.
  private var model: JSON?
  /// Whether `orderings` run against the list's own order.
  private var isReversed: Bool = false

  init(_ location: Location, in scene: ChangeScene, of editor: ListEditor, attempt: Int = 0) throws {
    self.scene = scene
    self.location = location
    destination = try scene.destination(location, in: editor, attempt: attempt)
    guard scene.isFitting else { return }
    let query = scene.query
    let view = try scene.views.view(of: editor.list, query)
    let list = view.list
    func direction(_ field: Field) -> Bool? { scene.views.direction(of: field, in: list.source) }
    let runsBackward = (query.leadingSort.flatMap(direction) ?? true) == query.isDescending
    gap = Self.gap(at: location, in: view, anchor: scene.anchor, draw: editor.draw.with("to").with(attempt))
    if view.count > 0 {
      let slot = view.slot(at: min(gap, view.count - 1))
      model = list.item(list.serial(inSlot: slot))
      // The usual destination is better beside the anchor, as it knows which side of a tombstone a cursor is on.
      if !query.isPlain, query.sort != nil || (location != .ahead && location != .anchor),
        let place = list.order.rows(of: slot)
      {
        destination =
          (gap < view.count) != runsBackward
          ? .init(row: place.lowerBound, beforeTombstones: true) : .init(row: place.upperBound)
      }
    }

    // Unsorted, the neighbours that count are those in the whole list, which a filter may hide.
    let line = query.sort == nil ? try scene.views.view(of: list, ListQuery()) : view
    let row = query.sort == nil ? destination.row : gap
    isReversed = query.sort != nil && runsBackward
    var fields = query.leadingSort.map { [(field: $0, rises: !query.isDescending)] } ?? []
    for field in scene.rangeFields where !fields.contains(where: { $0.field == field }) {
      if let rises = direction(field), query.leadingSort.map({ direction($0) != nil }) ?? true {
        fields.append((field, rises != isReversed))
      }
    }
    orderings = fields.map { field, rises in
      func value(at row: Int) -> JSON? {
        (0..<line.count).contains(row) ? list.value(of: field, line.serial(at: row)) : nil
      }
      return Ordering(field: field, rises: rises, before: value(at: row - 1), after: value(at: row))
    }
  }

  /// Gives items that are now at the destination, in the list's own order, the values that they need.
  func fit(_ stretch: Stretch, with editor: inout ListEditor) throws {
    guard scene.isFitting, !orderings.isEmpty || !scene.query.isPlain else { return }
    guard stretch.count <= Limits.edits else { throw EditError.tooManyEdits }
    let serials = Array((isReversed ? stretch.reversed : stretch).members)
    let patches = try patches(for: serials, in: editor.list)
    for (serial, patch) in zip(serials, patches) where patch != [:] { try editor.update(serial, with: patch) }

    let view = try scene.views.view(of: editor.list, scene.query)
    for serial in [stretch.first, stretch.last] {
      // Elsewhere, a tie with a neighbour is as near as the values allow.
      guard let row = view.rows(of: view.list.slot(of: serial))?.first,
        (location != .head && location != .tail) || (gap..<gap + stretch.count).contains(row)
      else { throw EditError.cannotFit }
    }
  }

  private func patches(for serials: [Int], in list: LiveList) throws -> [JSON] {
    let idPath = list.source.dataset.idPath
    var patches = [JSON](repeating: [:], count: serials.count)
    for ordering in orderings {
      let own = serials.map { list.value(of: ordering.field, $0) }
      let isID = ordering.field.path == idPath
      if keeps(own, ordering) || (isID && location == .random) { continue }
      guard !isID, let values = candidates(count: own.count, for: ordering).first(where: { keeps($0, ordering) }) else {
        throw EditError.cannotFit
      }
      for index in serials.indices { patches[index][path: ordering.field.path] = values[index] }
    }
    for filter in scene.query.filters
    where filter.field.path != idPath && !orderings.contains(where: { $0.field == filter.field }) {
      let isNumber = filter.field.isNumber && JSON.isNumber(filter.operand)
      let value = model?[path: filter.field.path] ?? (isNumber ? .number(filter.operand) : .string(filter.operand))
      for index in serials.indices where !filter.accepts(list.value(of: filter.field, serials[index])) {
        patches[index][path: filter.field.path] = value
      }
    }
    return patches
  }

  /// Distinct values come first, because a client may rightly count on a field that has never had ties.
  private func candidates(count: Int, for ordering: Ordering) -> [[JSON]] {
    let sign = ordering.rises ? 1 : -1
    let onward = (1...count).compactMap { ordering.before?.advanced(by: sign * $0) }
    let backward = (1...count).reversed().compactMap { ordering.after?.advanced(by: -sign * $0) }
    let distinct = [onward, backward].filter { values in
      values.count == count && values.first != ordering.before && values.last != ordering.after
    }
    guard scene.allowsTies else { return distinct }
    return distinct + [ordering.after, ordering.before].compactMap { $0.map { Array(repeating: $0, count: count) } }
  }

  /// Whether these values meet the filters and keep the order. A sort puts them in order among themselves.
  private func keeps(_ values: [JSON], _ ordering: Ordering) -> Bool {
    let field = ordering.field
    var inner = values.map(field.comparable)
    if field == scene.query.leadingSort { inner.sort(by: ordering.rises ? (<) : (>)) }
    let all =
      [ordering.before].compactMap { $0.map(field.comparable) } + inner
      + [ordering.after].compactMap { $0.map(field.comparable) }
    return zip(all, all.dropFirst()).allSatisfy { ordering.rises ? $0 <= $1 : $0 >= $1 }
      && scene.query.filters.allSatisfy { $0.field != field || values.allSatisfy($0.accepts) }
  }

  private static func gap(at location: Location, in view: ListView, anchor: ChangeScene.Anchor?, draw: Seeded) -> Int {
    switch location {
    case .head: return 0
    case .tail: return view.count
    case .row(let row): return min(row, view.count)
    case .random: return draw.below(view.count + 1)
    case .ahead, .anchor:
      let place = anchor.flatMap { view.rows(of: $0.slot) } ?? 0..<0
      return (location == .ahead) != (anchor?.isBackward == true) ? place.upperBound : place.lowerBound
    }
  }
}

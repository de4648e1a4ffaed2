import PagerFormats

/// What a change is measured against: the list as the client sees it, and the page just served.
struct ChangeScene {
  /// The last item served, in the direction of travel.
  struct Anchor {
    let slot: Int
    let isBackward: Bool
  }

  let views: ViewCache
  /// The view in which items are picked.
  var query: ListQuery
  /// Nil when the change comes from the control API.
  let anchor: Anchor?
  let pageSize: Int
  let clientQuery: ListQuery
  let rangeFields: [Field]
  /// Whether new places are those of the client's view too, and items get the values that put them there.
  var isFitting: Bool
  /// Whether items for which there is no room may take their neighbour's value.
  var allowsTies: Bool = true

  func fitting(if isAsked: Bool) -> ChangeScene {
    guard isAsked else { return self }
    var scene = self
    scene.query = clientQuery
    scene.isFitting = true
    return scene
  }

  /// Applies all of the changes or none, and says what each did. A rule's change that cannot be made does not act,
  /// unless a limit stops it.
  func apply(_ changes: [any Change], with editor: inout ListEditor) throws -> [ChangeRecord?] {
    try changes.map { change in
      let before = anchor == nil ? nil : editor
      do {
        let record = try change.apply(in: self, with: &editor)
        if let record { editor.log(record) }
        return record
      } catch let error as EditError where !error.isOverLimit {
        guard let before else { throw error }
        editor = before
        return nil
      }
    }
  }

  func count(_ amount: Amount) -> Int { amount.count(pageSize: pageSize) }

  /// The slots of up to `count` items at a location.
  func select(_ count: Int, at location: Location, in editor: ListEditor) throws -> IntervalSet {
    let view = try views.view(of: editor.list, query)
    let rows: Range<Int>
    switch location {
    case .head: rows = 0..<count
    case .tail: rows = view.count - count..<view.count
    case .row(let row): rows = row..<row + count
    case .random where count < view.count:
      return IntervalSet(members: try randomRows(count, of: view, draw: editor.draw).map(view.slot(at:)))
    case .random: rows = 0..<count
    case .ahead, .anchor:
      guard let anchor else { throw EditError.noPage }
      let place = view.rows(of: anchor.slot) ?? 0..<0
      let edge = anchor.isBackward ? place.lowerBound : place.upperBound
      rows = (location == .ahead) != anchor.isBackward ? edge..<edge + count : edge - count..<edge
    }
    return view.slotSet(in: rows.clamped(to: 0..<view.count))
  }

  /// The slot of the item with this id. A missing item is an error for the control API, and nothing to do for a rule.
  func slot(ofID id: String, in editor: ListEditor) throws -> Int? {
    let list = editor.list
    if let slot = list.slot(ofID: id), list.isLive(slot: slot) { return slot }
    guard anchor == nil else { return nil }
    throw EditError.unknownID(id)
  }

  /// A place in the list's own order. `attempt` tells apart the random places of one change.
  func destination(_ location: Location, in editor: ListEditor, attempt: Int = 0) throws -> ListEditor.Destination {
    let count = editor.edits.order.count
    switch location {
    case .head, .row(0): return .init(row: 0, beforeTombstones: true)
    case .tail: return .init(row: count)
    case .row(let row): return .init(row: min(row, count))
    case .random: return .init(row: editor.draw.with("to").with(attempt).below(count + 1))
    case .ahead, .anchor:
      guard let anchor else { throw EditError.noPage }
      let place = editor.edits.order.rows(of: anchor.slot) ?? 0..<0
      let isAfter = (location == .ahead) != (anchor.isBackward != (query.isDescending && query.sort == nil))
      return isAfter ? .init(row: place.upperBound) : .init(row: place.lowerBound, beforeTombstones: true)
    }
  }

  /// Floyd's sampling, which draws once for each row wanted.
  private func randomRows(_ count: Int, of view: ListView, draw: Seeded) throws -> [Int] {
    guard count <= 2 * Limits.edits else { throw EditError.tooManyEdits }
    var rows: Set<Int> = []
    for bound in view.count - count..<view.count where !rows.insert(draw.with(bound).below(bound + 1)).inserted {
      rows.insert(bound)
    }
    return rows.sorted()
  }
}

extension Node {
  /// A change's `fit`.
  var fits: Bool { get throws { try self["fit"]?.flag() ?? false } }

  /// Checks that at most one of two keys is given.
  func forbid(_ key: String, with other: String) throws {
    if let value = self[key], self[other] != nil { throw value.mistake("give \(key) or \(other), not both") }
  }
}

extension ChangeScene {
  /// In the view of one endpoint's client.
  init(views: ViewCache, query: ListQuery, anchor: Anchor?, pageSize: Int, paging: Paging, fit: Rule.Fit?) {
    self.init(
      views: views, query: query, anchor: anchor, pageSize: pageSize, clientQuery: query,
      rangeFields: paging.rangeFields.filter { fit?.keepsIDsInOrder != false || $0.path != paging.dataset.idPath },
      isFitting: fit != nil, allowsTies: fit?.allowsTies != false)
  }
}

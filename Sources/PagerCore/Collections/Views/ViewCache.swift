import PagerFormats
import PagerSystem

/// Builds the indexes of filtered and sorted lists, and keeps the latest. Any thread may use it: an index is built
/// outside the lock, and once, however many ask for it meanwhile.
///
/// The unedited list is indexed for all sandboxes together. An edited list's index is that one with the edits merged in,
/// or that of an earlier version with the few edits since.
package final class ViewCache: Sendable {
  private enum Key: Hashable {
    case column(ItemSource.Key, Field)
    case selection(ItemSource.Key, [ListQuery.Filter], sort: Field?)
    case unedited(ItemSource.Key, ListQuery)
    case edited(ObjectIdentifier, ListQuery)
  }

  private enum Built {
    case column(Column)
    case selection(Selection)
    /// The identity is kept so that no other list can take its address.
    case index(ViewIndex, LiveList.Identity)

    var order: any ItemOrder {
      switch self {
      case .column(let column): column
      case .selection(let selection): selection.order
      case .index(let index, _): index.order
      }
    }

    /// Without its order, which others may share.
    var footprint: Int {
      switch self {
      case .column: 0
      case .selection(let selection): selection.footprint
      case .index(let index, _): index.footprint
      }
    }
  }

  private struct State {
    var entries: [Key: (built: Built, lastUse: Int)] = [:]
    /// Held by whoever is building for that key.
    var builders: [Key: Guarded<Void>] = [:]
    var uses: Int = 0

    var footprint: Int {
      var orders: Set<ObjectIdentifier> = []
      return entries.reduce(0) { total, entry in
        let built = entry.value.built
        let isNewOrder = orders.insert(ObjectIdentifier(built.order)).inserted
        return total + built.footprint + (isNewOrder ? built.order.footprint : 0)
      }
    }

    mutating func use(_ key: Key) -> Built? {
      guard let index = entries.index(forKey: key) else { return nil }
      uses += 1
      entries.values[index].lastUse = uses
      return entries.values[index].built
    }
  }

  private static let entryCounts: ClosedRange<Int> = 8...256

  private let state: Guarded<State> = Guarded(State())

  /// Nil when the index would have to be built first.
  func readyView(of list: LiveList, _ query: ListQuery) -> ListView? {
    guard !query.isPlain else { return ListView(list: list, query: query, index: nil) }
    guard case .index(let index, _) = state.withLock({ $0.use(Self.key(of: list, query)) }) else { return nil }
    return ListView(list: list, query: query, index: index)
  }

  package func view(of list: LiveList, _ query: ListQuery) throws -> ListView {
    if let view = readyView(of: list, query) { return view }
    let built = try find(Self.key(of: list, query)) {
      let selection = try selection(query, from: list.source)
      return .index(try followingIndex(of: list, query) ?? ViewIndex(query, of: list, from: selection), list.identity)
    }
    guard case .index(let index, _) = built else { preconditionFailure("a key has one kind of value") }
    return ListView(list: list, query: query, index: index)
  }

  /// Whether the unedited list is in rising (true) or falling (false) order of a field. Nil if in neither.
  func direction(of field: Field, in source: ItemSource) -> Bool? {
    source.dataset.isGenerated ? source.direction(of: field) : column(field, of: source).rises
  }

  private func followingIndex(of list: LiveList, _ query: ListQuery) -> ViewIndex? {
    // Only a whole build can tell whether a list is over the limit.
    guard list.edits.nextSerial - list.source.count + 2 * Limits.edits <= Limits.scannedItems else { return nil }
    var slots: [Int] = []
    for step in list.edits.trail.steps.reversed() {
      slots += step.slots
      guard case .index(let index, _) = state.withLock({ $0.use(.edited(ObjectIdentifier(step.start), query)) }) else {
        continue
      }
      return index.following(slots.uniqued(), since: step.revision, to: list, query)
    }
    return nil
  }

  private func selection(_ query: ListQuery, from source: ItemSource) throws -> Selection {
    let built = try find(.selection(source.key, query.filters, sort: query.sort)) {
      .selection(try Selection(query, from: source) { column($0, of: source) })
    }
    guard case .selection(let selection) = built else { preconditionFailure("a key has one kind of value") }
    return selection
  }

  private func column(_ field: Field, of source: ItemSource) -> Column {
    let built = find(.column(source.key, field)) { .column(Column(field, of: source)) }
    guard case .column(let column) = built else { preconditionFailure("a key has one kind of value") }
    return column
  }

  private static func key(of list: LiveList, _ query: ListQuery) -> Key {
    list.edits.isEmpty ? .unedited(list.source.key, query) : .edited(ObjectIdentifier(list.identity), query)
  }

  private func find(_ key: Key, orBuild build: () throws -> Built) rethrows -> Built {
    let builder = state.withLock { state in
      let builder = state.builders[key] ?? Guarded(())
      state.builders[key] = builder
      return builder
    }
    defer { state.withLock { $0.builders[key] = nil } }
    return try builder.withLock { _ in
      if let known = state.withLock({ $0.use(key) }) { return known }
      let built = try build()
      keep(built, as: key)
      return built
    }
  }

  private func keep(_ built: Built, as key: Key) {
    state.withLock { state in
      state.uses += 1
      state.entries[key] = (built, state.uses)
      while state.entries.count > Self.entryCounts.lowerBound,
        state.entries.count > Self.entryCounts.upperBound || state.footprint > Limits.indexMemory,
        let oldest = state.entries.min(by: { $0.value.lastUse < $1.value.lastUse })
      {
        state.entries[oldest.key] = nil
      }
    }
  }
}

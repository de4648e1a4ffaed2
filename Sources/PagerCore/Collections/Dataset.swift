import PagerFormats
import PagerSystem

/// A collection as the config describes it, before a seed and a size are chosen.
package final class Dataset: Sendable {
  enum Items {
    case generated(GeneratedItems)
    case stored(StoredItems)
  }

  private static let sampleSize: Int = 300

  package let name: String
  package let count: Int
  /// If set, each of its items has a list of this collection, of `leastCount` to `count` items.
  package let parent: Dataset?
  let leastCount: Int
  package let tracking: Tracking?
  /// The paths of the fields in which no two items tie, besides the id.
  private let unique: [[String]]
  let items: Items
  let usualItemBytes: Int
  private let knownFallingTimes: Guarded<[FallingTime]?> = Guarded(nil)

  init(
    name: String, count: Int, items: Items, parent: Dataset? = nil, leastCount: Int = 0, tracking: Tracking? = nil,
    unique: [[String]] = []
  ) {
    self.tracking = tracking
    self.unique = unique
    self.name = name
    self.parent = parent
    self.leastCount = leastCount
    self.count = count
    self.items = items
    switch items {
    case .stored(let stored): usualItemBytes = stored.byteCount / max(1, stored.count)
    case .generated(let generated):
      var writer = ByteWriter()
      let nothing = TextArena.Piece(start: nil, count: 0)
      let seed = ItemSeed(collection: Seeded(0), number: 1, idOffset: 0, parent: nothing)
      generated.template.write(seed, origin: nothing, to: &writer)
      usualItemBytes = writer.count
    }
  }

  convenience init(name: String, rows: consuming RawRows, id: Node?) throws {
    let stored = try StoredItems(rows, id: id)
    self.init(name: name, count: stored.count, items: .stored(stored))
  }

  func with(_ tracking: Tracking?, unique: [Field]) -> Dataset {
    Dataset(
      name: name, count: count, items: items, parent: parent, leastCount: leastCount, tracking: tracking,
      unique: unique.map(\.path))
  }

  package func isUnique(_ field: Field) -> Bool { field.path == idPath || unique.contains(field.path) }

  package var idPath: [String] {
    switch items {
    case .generated(let generated): generated.idPath
    case .stored(let stored): stored.idPath
    }
  }

  package var isGenerated: Bool { if case .generated = items { true } else { false } }

  var usesOrigin: Bool { if case .generated(let generated) = items { generated.template.usesOrigin } else { false } }

  /// The first call may read a whole file.
  var fallingTimes: [FallingTime] {
    knownFallingTimes.withLock { known in
      let times = known ?? FallingTime.all(in: self)
      known = times
      return times
    }
  }

  /// How many items it has when `wanted` are asked for: a file cannot grow.
  package func count(wanted: Int?) -> Int { isGenerated ? wanted ?? count : min(wanted ?? count, count) }

  /// Its values in every row of a file, or in the first generated items.
  func values(of field: Field) -> some Collection<JSON> {
    let source = ItemSource(self, seed: 1, count: isGenerated ? Self.sampleSize : count)
    return (0..<source.count).lazy.map { source.value(of: field, $0) }
  }

  /// Whether its rows say when they last changed.
  package var hasStamps: Bool { tracking?.updated != nil }

  var firstItem: JSON { sampleSource.item(0, origin: "") }

  /// The first items that a collection of this name and template would have. There are none if it has a mistake.
  package static func samples(
    of item: JSON, id: String = "id", named name: String = "sample", count: Int, origin: String
  )
    -> [JSON]
  {
    let node = Node(["count": .int(count), "id": .string(id), "item": item], at: Place(name))
    guard let dataset = try? CollectionReader(now: 0, yaml: .absent, onRead: { _ in }).read(name, node) else {
      return []
    }
    let source = ItemSource(dataset, seed: Settings().seed, count: count)
    return (0..<count).map { source.item($0, origin: origin) }
  }

  private var sampleSource: ItemSource { ItemSource(self, seed: 1, count: isGenerated ? 1 : count) }

  /// The field that a filter or sort names.
  func field(_ node: Node) throws -> Field {
    let name = try node.name()
    let source = sampleSource
    let first = firstItem
    let path = FieldPath.parse(name, keys: (first.members ?? []).map(\.key))
    switch items {
    case .generated(let generated):
      if let template = try generated.template(ofField: path) {
        let isNullable = if case .nullable = template.soleGenerator { true } else { false }
        let values = (0..<(isNullable ? Self.sampleSize : 1)).lazy.map { source.item($0, origin: "")[path: path] }
        return Field(name: name, path: path, template: template, sample: values.first { $0 != .null } ?? .null)
      }
    case .stored(let stored):
      let values = (0..<count).lazy.compactMap { stored.value(at: path, row: $0) }
      if count == 0 || !values.isEmpty {
        return Field(name: name, path: path, template: nil, sample: values.first { $0 != .null })
      }
    }
    throw node.mistake(Wording.unknown("field", name, among: FieldPath.all(in: first)))
  }
}

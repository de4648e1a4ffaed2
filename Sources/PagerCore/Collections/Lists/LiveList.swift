import PagerFormats

/// A list at one moment: its items, and the edits made so far. A change makes a new one, so a refused change leaves
/// nothing behind, and any thread can read the list as it was.
package final class LiveList: Sendable {
  /// Stands for a list in a cache, without keeping it in memory.
  final class Identity: Sendable {}

  /// How far a list's changes had got. Any later version can tell from it what has happened to an item since.
  package struct Moment: Equatable, Sendable {
    package let version: Int
    package let revision: Int
    /// Every item that the list had ever had has a lower serial.
    package let serialBound: Int
    /// And every slot is lower than this.
    package let slotBound: Int
  }

  package static let firstMovedSlot: Int = 1 << 44

  package let source: ItemSource
  let edits: ListEdits
  let identity: Identity = Identity()

  init(_ source: ItemSource, edits: ListEdits) {
    self.source = source
    self.edits = edits
  }

  /// The list before any change.
  package convenience init(_ source: ItemSource) { self.init(source, edits: ListEdits(count: source.count)) }

  package var count: Int { edits.order.count }
  package var order: SlotOrder { edits.order }
  package var log: ChangeLog { edits.log }
  /// How many changes there have been.
  package var version: Int { edits.log.version }
  /// How many updates there have been.
  package var revision: Int { edits.revision }
  /// The highest time that a change has stamped a row with.
  package var latestStamp: Int? { edits.latestStamp }
  package var moment: Moment {
    Moment(
      version: version, revision: revision, serialBound: edits.nextSerial,
      slotBound: Self.firstMovedSlot + edits.movedSerials.count)
  }

  var footprint: Int { 1024 + edits.tableBytes + edits.patchBytes + edits.givenIDBytes }

  /// At most the memory that it takes to keep this list beside a later version, with which it shares the rest.
  package func footprint(beside later: LiveList) -> Int {
    guard later !== self else { return 0 }
    let (indexes, leaves) = (edits.tableBytes / 64, (later.edits.writes - edits.writes) * 16_384)
    return 1024 + min(edits.tableBytes, indexes + leaves)
  }

  package func serial(inSlot slot: Int) -> Int { edits.serial(inSlot: slot) }

  /// Where an item is, or last was.
  package func slot(of serial: Int) -> Int { edits.slot(of: serial) }

  package func slot(of serial: Int, at moment: Moment) -> Int {
    guard slot(of: serial) >= moment.slotBound else { return slot(of: serial) }
    return edits.movedSerials.entries.lazy.filter { $0.value == serial && $0.key < moment.slotBound }.map(\.key).max()
      ?? serial
  }

  package func movedItems(after moment: Moment) -> IntervalSet {
    IntervalSet(members: edits.movedSerials.entries(after: moment.slotBound - 1).map(\.value))
  }

  package func serials(in slots: [Stretch]) -> [Stretch] {
    guard !edits.movedSerials.isEmpty else { return slots }
    return slots.reduce(into: []) { serials, stretch in
      guard stretch.first >= Self.firstMovedSlot else { return serials.extend(with: stretch) }
      for slot in stretch.members { serials.extend(with: Stretch(serial(inSlot: slot))) }
    }
  }

  package var items: IntervalSet { serials(in: edits.order.slots(in: 0..<count)).set }

  package func id(_ serial: Int) -> JSON { edits.givenIDs[serial] ?? source.id(serial) }

  package func serials(inRows rows: Range<Int>) -> some Sequence<Int> {
    serials(in: edits.order.slots(in: rows.clamped(to: 0..<count))).members
  }

  package func ids(inRows rows: Range<Int>) -> [JSON] { serials(inRows: rows).map(id) }

  /// The item that has this id, or had it before it was deleted.
  /// A UUID is the same in either letter case, and Swift's `UUID` prints capitals whatever it read.
  package func serial(ofID id: String) -> Int? {
    if let serial = edits.serial(ofID: id, in: source) { return serial }
    guard SeededUUID.isUUID(id.utf8) else { return nil }
    return edits.serial(ofID: id.lowercased(), in: source) ?? edits.serial(ofID: id.uppercased(), in: source)
  }

  /// Where the item with this id is, or last was.
  func slot(ofID id: String) -> Int? { serial(ofID: id).map(edits.slot(of:)) }

  package func has(_ serial: Int) -> Bool { isLive(slot: slot(of: serial)) }

  /// Whether it is kept as a row that says it was deleted.
  package func isMarkedDeleted(_ serial: Int) -> Bool {
    source.dataset.tracking.map { $0.deleted != nil && $0.isDeleted(item(serial)) } ?? false
  }

  /// The item that has this id now.
  func liveSerial(ofID id: String) -> Int? { serial(ofID: id).flatMap { has($0) ? $0 : nil } }

  func isLive(slot: Int) -> Bool { edits.order.rows(of: slot)?.isEmpty == false }

  /// The version of a row: the list's revision after its latest update, or 0 if it has had none.
  package func revision(of serial: Int, upTo last: Int = .max) -> Int {
    edits.patch(of: serial, revision: last)?.revision ?? 0
  }

  /// The versions that a row has had, the latest first.
  package func revisions(of serial: Int) -> some Sequence<Int> {
    sequence(first: revision(of: serial)) { $0 > 0 ? self.revision(of: serial, upTo: $0 - 1) : nil }
  }

  package func updatedItems(after revision: Int = 0) -> IntervalSet {
    IntervalSet(members: edits.patches.entries.lazy.filter { $0.key.revision > revision }.map(\.key.serial))
  }

  package func write(_ serial: Int, origin: UnsafeBufferPointer<UInt8>, to writer: inout ByteWriter) {
    guard edits.overlays(serial) else { return source.write(serial, origin: origin, to: &writer) }
    item(serial, origin: String(utf8: origin)).write(to: &writer)
  }

  /// An item as it stood after `revision` updates.
  package func item(_ serial: Int, origin: String = "", revision: Int = .max) -> JSON {
    let patch = edits.patch(of: serial, revision: revision).flatMap { try? JSON(parsing: $0.json) }
    if let patch, let replaced = edits.replacements[serial], replaced <= revision { return patch }
    var item = source.item(serial, givenID: edits.givenIDs[serial], origin: origin)
    if let arrival = edits.arrival(of: serial) {
      for time in source.dataset.fallingTimes { item[path: time.path] = time.value(ofArrival: arrival) }
    }
    return patch.map(item.merging) ?? item
  }

  package func value(of field: Field, _ serial: Int, revision: Int = .max) -> JSON {
    guard edits.overlays(serial, revision: revision) else { return source.value(of: field, serial) }
    return field.value(in: item(serial, revision: revision))
  }
}

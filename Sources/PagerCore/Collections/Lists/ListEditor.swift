import PagerFormats

package struct TouchedItems: Sendable {
  package var inserted: [Range<Int>] = []
  package var updated: [Range<Int>] = []
  /// Deleted or moved.
  package var displaced: [Range<Int>] = []
}

/// Makes the next `LiveList` from one, within the limits. One editor takes a whole batch of changes, in place.
struct ListEditor {
  /// Where new slots go.
  struct Destination {
    var row: Int
    var beforeTombstones: Bool = false
  }

  /// The items that it has edited, by serial.
  private(set) var touched: TouchedItems = TouchedItems()
  var stamper: Stamper
  let source: ItemSource
  private(set) var edits: ListEdits
  /// How many edits this list may have, given those in the rest of its sandbox.
  private let allowance: Int
  /// How many requests the sandbox has had, for the log.
  private let request: Int
  private let isForClient: Bool

  init(_ list: LiveList, allowance: Int, request: Int, isForClient: Bool, stamper: Stamper) {
    self.stamper = stamper
    self.isForClient = isForClient
    source = list.source
    edits = list.edits
    edits.trail.begin(from: list)
    self.allowance = allowance
    self.request = request
  }

  /// The list so far. Let go of it before the next edit, which would otherwise have to copy.
  var list: LiveList { LiveList(source, edits: edits) }

  /// The randomness of the next change.
  var draw: Seeded { source.seed.with("change").with(edits.log.version) }

  mutating func log(_ record: ChangeRecord) {
    var record = record
    record.isByClient = isForClient
    edits.log.append(record, request: request)
    edits.writes += 2
  }

  /// Inserts new items, and returns their serials in list order. At the head the newest comes first, so that
  /// repeated insertions there stay one run.
  @discardableResult
  mutating func insert(count: Int, at destination: Destination) throws -> Stretch {
    while let taken = edits.reserved.last(upTo: edits.nextSerial + count - 1)?.key, taken >= edits.nextSerial {
      edits.nextSerial = taken + 1
    }
    guard edits.nextSerial + count <= source.serialLimit, edits.order.count + count <= Limits.items else {
      throw EditError.tooManyItems(inAll: source.serialLimit)
    }
    let rising = Stretch(first: edits.nextSerial, count: count)
    let serials = destination.row == 0 && destination.beforeTombstones ? rising.reversed : rising
    if destination.row == 0, !source.dataset.fallingTimes.isEmpty { noteArrival(of: rising) }
    edits.nextSerial += count
    touched.inserted.append(rising.range)
    edits.trail.note(rising.range)
    edits.order.insert(serials, atRow: destination.row, beforeTombstones: destination.beforeTombstones)
    try noteWrites(2)
    guard source.dataset.hasStamps else { return serials }
    guard count <= Limits.edits else { throw EditError.tooManyEdits }
    for serial in rising.range { try update(serial, with: stamp()) }
    return serials
  }

  /// Removes the items, or marks them if the collection keeps deleted rows.
  mutating func remove(_ slots: IntervalSet) throws {
    if let path = source.dataset.tracking?.deleted {
      guard slots.count <= Limits.edits else { throw EditError.tooManyEdits }
      var mark: JSON = [:]
      mark[path: path] = true
      for serial in slots.members.map(edits.serial(inSlot:)) { try write(serial, with: mark) }
      return
    }
    for range in slots.ranges {
      edits.order.remove(range)
      edits.trail.note(range)
      touched.displaced += range.lowerBound < LiveList.firstMovedSlot ? [range] : range.map(serials(inSlot:))
      try noteWrites(2 * min(range.count, edits.order.runCount))
    }
  }

  /// The first half of a move.
  mutating func lift(slot: Int) {
    edits.order.remove(slot..<slot + 1)
    edits.trail.note(slot..<slot + 1)
    touched.displaced.append(serials(inSlot: slot))
    edits.writes += 2
  }

  /// Gives the item that was lifted from a slot a new one.
  mutating func putBack(slot: Int, at destination: Destination) throws {
    let serial = edits.serial(inSlot: slot)
    let newSlot = LiveList.firstMovedSlot + edits.movedSerials.count
    edits.movedSerials[newSlot] = serial
    edits.currentSlots[serial] = newSlot
    edits.trail.note(newSlot..<newSlot + 1)
    edits.order.insert(Stretch(newSlot), atRow: destination.row, beforeTombstones: destination.beforeTombstones)
    try noteWrites(2)
  }

  /// What a write to this item changes besides its own fields: the stamp and the version.
  mutating func marks(for serial: Int) -> JSON {
    guard let tracking = source.dataset.tracking else { return [:] }
    let version = tracking.nextVersion(
      of: list.item(serial), first: source.item(serial, origin: ""), revision: edits.revision + 2)
    return stamp().merging(version)
  }

  /// An update as the API itself makes it. A test may set the stamp or the version, and a client may not.
  mutating func write(_ serial: Int, with fields: JSON) throws {
    let marks = marks(for: serial)
    try update(serial, with: isForClient ? fields.merging(marks) : marks.merging(fields))
  }

  private mutating func stamp() -> JSON {
    guard let tracking = source.dataset.tracking, let spelling = tracking.updated?.spelling else { return [:] }
    let time = stamper.take(in: spelling)
    edits.latestStamp = max(edits.latestStamp ?? time, time)
    return tracking.stamp(time)
  }

  mutating func update(_ serial: Int, with fields: JSON) throws {
    let earlier = edits.patch(of: serial)?.json
    let merged = try (earlier.map { try JSON(parsing: $0).merging(fields) } ?? fields).bytes
    if merged != earlier { try setPatch(of: serial, to: merged) }
  }

  /// `item` must have the same id.
  mutating func replace(_ serial: Int, with item: JSON) throws {
    try setPatch(of: serial, to: item.bytes)
    if edits.replacements[serial] == nil { edits.replacements[serial] = edits.revision }
  }

  private func serials(inSlot slot: Int) -> Range<Int> { Stretch(edits.serial(inSlot: slot)).range }

  private mutating func setPatch(of serial: Int, to json: [UInt8]) throws {
    edits.patches[ListEdits.RowVersion(serial: serial, revision: edits.revision + 1)] = json
    edits.patchBytes += json.count
    touched.updated.append(serial..<serial + 1)
    edits.trail.note(Stretch(edits.slot(of: serial)).range)
    guard edits.patchBytes <= Limits.updatedBytes else { throw EditError.tooManyUpdatedBytes }
    try noteWrites(1)
  }

  /// Lays the user's own fields over items that have just been inserted.
  mutating func customize(_ items: [(serial: Int, fields: JSON)]) throws {
    let idPath = source.dataset.idPath
    // Their generated ids are given up first, so that they may take one another's.
    for (serial, fields) in items { edits.givenIDs[serial] = fields[path: idPath] }
    for (serial, fields) in items {
      var patch = isForClient ? fields.merging(stamp()) : fields
      if let id = fields[path: idPath] {
        try assign(id: id, to: serial)
      } else {
        patch[path: idPath] = source.id(serial)
      }
      try update(serial, with: patch)
    }
  }

  private mutating func noteArrival(of serials: Stretch) {
    let (first, run) = edits.arrivals.last(upTo: .max) ?? (serials.first, (count: 0, earlier: 0))
    if first + run.count == serials.first {
      edits.arrivals[first] = (run.count + serials.count, run.earlier)
    } else {
      edits.arrivals[serials.first] = (serials.count, run.earlier + run.count)
    }
  }

  private mutating func assign(id: JSON, to serial: Int) throws {
    guard let text = id.scalarText, !text.isEmpty else { throw EditError.invalidID(id) }
    guard edits.serial(ofID: text, in: source) == nil else { throw EditError.takenID(text) }
    if let owner = source.serial(ofID: text), owner >= edits.nextSerial { edits.reserved[owner] = () }
    edits.givenSerials[ExactText(text)] = serial
    edits.givenIDBytes += id.footprint
    edits.writes += 2
  }

  private mutating func noteWrites(_ count: Int) throws {
    edits.writes += count
    guard max(edits.count, edits.movedSerials.count) <= allowance else { throw EditError.tooManyEdits }
  }
}

import PagerFormats

/// All that has been done to a list. Copies share nearly all of their memory.
struct ListEdits: Sendable {
  /// One update of one item.
  struct RowVersion: Comparable {
    let serial: Int
    let revision: Int

    static func < (left: RowVersion, right: RowVersion) -> Bool {
      (left.serial, left.revision) < (right.serial, right.revision)
    }
  }

  var order: SlotOrder
  var nextSerial: Int
  /// An item's first slot is its serial. A move gives it a new slot, from `LiveList.firstMovedSlot` on.
  var movedSerials: SortedMap<Int, Int> = SortedMap()
  var currentSlots: SortedMap<Int, Int> = SortedMap()
  /// The JSON of an item's changed fields, as they stood after each of its updates.
  var patches: SortedMap<RowVersion, [UInt8]> = SortedMap()
  var patchBytes: Int = 0
  /// The revision from which an item's patch is the whole item.
  var replacements: SortedMap<Int, Int> = SortedMap()
  /// Ids that the user gave to inserted items, both ways.
  var givenIDs: SortedMap<Int, JSON> = SortedMap()
  var givenSerials: SortedMap<ExactText, Int> = SortedMap()
  var givenIDBytes: Int = 0
  /// Serials that must not be used, because their ids have been given away.
  var reserved: SortedMap<Int, Void> = SortedMap()
  /// Runs of items that arrived at the head of a newest-first list, by their first serial, with how many came before.
  var arrivals: SortedMap<Int, (count: Int, earlier: Int)> = SortedMap()
  var latestStamp: Int?
  var log: ChangeLog = ChangeLog()
  var trail: Trail = Trail()
  /// How many times one of the tables has been written to, each of which may have copied a part of it.
  var writes: Int = 0

  /// The version cannot tell this, as it rises only once a change is complete.
  var isEmpty: Bool { writes == 0 }

  init(count: Int) {
    order = SlotOrder(count: count)
    nextSerial = count
  }

  /// How many updates there have been.
  var revision: Int { patches.count }
  var hasOverlays: Bool { !patches.isEmpty || !arrivals.isEmpty }
  /// What counts toward the limit on edits.
  var count: Int { order.editCount + revision }

  /// The memory of the tables, with the room that their arrays keep free, and without the text that they point to.
  var tableBytes: Int {
    order.runCount * 112 + movedSerials.count * 64 + patches.count * 96 + givenIDs.count * 144 + arrivals.count * 48
      + replacements.count * 32 + log.footprint + trail.footprint
  }

  func serial(inSlot slot: Int) -> Int { slot < LiveList.firstMovedSlot ? slot : movedSerials[slot] ?? slot }

  func slot(of serial: Int) -> Int { currentSlots[serial] ?? serial }

  /// The item's latest update, out of the list's first `revision`.
  func patch(of serial: Int, revision: Int = .max) -> (revision: Int, json: [UInt8])? {
    patches.last(upTo: RowVersion(serial: serial, revision: revision)).flatMap {
      $0.key.serial == serial ? ($0.key.revision, $0.value) : nil
    }
  }

  /// Which arrival at the head an item was, from 1, if the list is newest first.
  func arrival(of serial: Int) -> Int? {
    arrivals.last(upTo: serial).flatMap { first, run in
      serial - first < run.count ? run.earlier + serial - first + 1 : nil
    }
  }

  /// Whether an item differs from what its source gives.
  func overlays(_ serial: Int, revision: Int = .max) -> Bool {
    patch(of: serial, revision: revision) != nil || arrival(of: serial) != nil
  }

  func serial(ofID id: String, in source: ItemSource) -> Int? {
    if let serial = givenSerials[ExactText(id)] { return serial }
    guard let serial = source.serial(ofID: id), givenIDs[serial] == nil, serial < nextSerial else { return nil }
    return serial < source.count || order.rows(of: serial) != nil ? serial : nil
  }
}

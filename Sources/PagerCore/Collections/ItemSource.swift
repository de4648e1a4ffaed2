import PagerFormats

/// A collection with its seed and size. It gives the item for any serial number, past its size too.
///
/// A **serial** is an item's identity: 0 for the first item, and from `count` on for items inserted later.
/// Unchecked `Sendable`: nothing changes after `init`.
package final class ItemSource: @unchecked Sendable {
  /// Equal keys mean equal items.
  struct Key: Hashable {
    let seed: Seeded
    let count: Int
    let idBlock: Int
    let variant: DataVariant?
  }

  package let dataset: Dataset
  package let count: Int
  let seed: Seeded
  let idBlock: IDBlock
  private let variant: DataVariant?
  /// The JSON of the id whose children these are, and what owns it.
  private let parent: (id: TextArena.Piece, arena: TextArena?)

  /// `idBlock` keeps its ids apart from those of the collection's other lists. Children with no `parent` are samples,
  /// and belong to the first.
  package init(
    _ dataset: Dataset, seed: Int, count: Int, idBlock: Int = 0, variant: DataVariant? = nil, parent: JSON? = nil
  ) {
    self.dataset = dataset
    self.count = count
    if let id = parent ?? dataset.parent.map({ ItemSource($0, seed: seed, count: $0.count).id(0) }) {
      let arena = TextArena()
      self.parent = (arena.keep(id.bytes), arena)
      self.seed = Seeded(seed).with(dataset.name).with(id.text)
    } else {
      self.parent = (TextArena.Piece(start: nil, count: 0), nil)
      self.seed = Seeded(seed).with(dataset.name)
    }
    self.idBlock = IDBlock(index: idBlock, itemCount: count, isOfChildren: dataset.parent != nil)
    // A huge list is filtered by arithmetic, which a variant would upset.
    self.variant = dataset.isGenerated && count > Limits.scannedItems ? nil : variant
  }

  /// A file's rows are the same with any seed.
  var key: Key {
    Key(
      seed: dataset.isGenerated ? seed : Seeded(0).with(dataset.name), count: count, idBlock: idBlock.index,
      variant: variant)
  }

  /// Whether it is too long to look through, and must be filtered and sorted by arithmetic.
  package var isHuge: Bool { dataset.isGenerated && count > Limits.scannedItems }

  var idsRise: Bool {
    guard variant == nil, case .generated(let generated) = dataset.items,
      case .number(let width) = generated.idTemplate.soleGenerator
    else { return false }
    return width >= 16 || id(0).string == nil
  }

  /// An item's number, which no item of the collection's other lists has.
  func ordinal(of serial: Int) -> Int { serial + 1 + idBlock.offset(for: serial + 1) }

  /// No serial may reach this.
  var serialLimit: Int { idBlock.index == 0 ? 2 * Limits.items : idBlock.wideStride - 1 }

  /// `origin` starts the URLs of images, and must need no escaping. `givenID` is what `{{id}}` stands for, if it is
  /// not the source's own.
  package func write(
    _ serial: Int, givenID: JSON? = nil, origin: UnsafeBufferPointer<UInt8>, to writer: inout ByteWriter
  ) {
    guard let variant else { return writeUsual(serial, id: givenID ?? id(serial), origin: origin, to: &writer) }
    var model = ByteWriter()
    writeUsual(variant.model(of: serial), id: givenID ?? id(serial), origin: origin, to: &model)
    write(model.buffer, withID: id(serial), to: &writer)
  }

  private func write(_ model: UnsafeBufferPointer<UInt8>, withID id: JSON, to writer: inout ByteWriter) {
    var item = (try? JSON(parsing: model)) ?? [:]
    item[path: dataset.idPath] = id
    item.write(to: &writer)
  }

  private func writeUsual(
    _ serial: Int, id: @autoclosure () -> JSON, origin: UnsafeBufferPointer<UInt8>, to writer: inout ByteWriter
  ) {
    switch dataset.items {
    case .generated(let generated):
      withSeed(serial, for: generated.template, id: id) { generated.template.write($0, origin: origin, to: &writer) }
    case .stored(let stored) where serial < count: stored.write(row: serial, to: &writer)
    case .stored(let stored):
      var model = ByteWriter()
      if let row = modelRow(for: serial, in: stored) { stored.write(row: row, to: &model) }
      write(model.buffer, withID: usualID(serial), to: &writer)
    }
  }

  /// Items with commas between them, until the writer holds more than `limit` bytes. Looking at the kind of
  /// collection once, and not for each item, saves most of the reference counting.
  func write(_ serials: Stretch, origin: UnsafeBufferPointer<UInt8>, upTo limit: Int, to writer: inout ByteWriter) {
    func writeAll(_ writeOne: (Int, inout ByteWriter) -> Void) {
      for offset in 0..<serials.count where writer.count <= limit {
        if offset > 0 { writer.append(ascii: ",") }
        writeOne(serials[offset], &writer)
      }
    }
    guard variant == nil, case .generated(let generated) = dataset.items, !generated.template.usesID else {
      return writeAll { write($0, origin: origin, to: &$1) }
    }
    let template = generated.template
    writeAll { template.write(itemSeed($0), origin: origin, to: &$1) }
  }

  package func item(_ serial: Int, givenID: JSON? = nil, origin: String) -> JSON {
    var writer = ByteWriter()
    var origin = origin
    origin.withUTF8 { write(serial, givenID: givenID, origin: $0, to: &writer) }
    return (try? JSON(parsing: writer.buffer)) ?? .null
  }

  func id(_ serial: Int) -> JSON {
    variant?.id(of: serial, number: serial + idBlock.offset(for: serial + 1), count: count, usual: usualID)
      ?? usualID(serial)
  }

  private func usualID(_ serial: Int) -> JSON {
    switch dataset.items {
    case .generated(let generated): generated.idTemplate.value(itemSeed(serial))
    case .stored(let stored):
      serial < count ? stored.value(at: stored.idPath, row: serial) ?? .null : stored.freshIDs.id(serial - count)
    }
  }

  /// The serial that has this id, or would have it once inserted.
  func serial(ofID id: String) -> Int? {
    guard let variant else { return usualSerial(ofID: id) }
    let serial = variant.serial(ofID: id, count: count, usual: usualSerial) { number in
      (0..<Limits.exactInteger).contains(number) ? idBlock.number(from: number + 1).map { $0 - 1 } : nil
    }
    return serial.flatMap { id.equalsExactly(self.id($0).scalarText) ? $0 : nil }
  }

  /// The blocks in which a list of these children could have this id. Nil if the id does not tell.
  func blocks(forID id: String) -> Set<Int>? {
    guard dataset.parent != nil, case .generated(let generated) = dataset.items, !generated.hasUUIDs else { return nil }
    var blocks: Set<Int> = []
    func note(_ number: Int) -> Int? {
      blocks.formUnion(idBlock.indices(holding: number))
      return nil
    }
    _ = generated.firstNumber(in: id, collection: seed, confirm: note)
    _ = variant?.serial(ofID: id, count: count, usual: { _ in nil }, fromNumber: { note(min($0, .max - 1) + 1) })
    return blocks
  }

  private func usualSerial(ofID id: String) -> Int? {
    switch dataset.items {
    case .generated(let generated):
      return generated.number(ofID: id, collection: seed, in: idBlock, parent: parent.id).map { $0 - 1 }
    case .stored(let stored):
      if let row = stored.row(ofID: id) { return row < count ? row : nil }
      return stored.freshIDs.index(of: id).map { count + $0 }
    }
  }

  func value(of field: Field, _ serial: Int) -> JSON {
    if field.path == dataset.idPath { return id(serial) }
    guard field.parts.isEmpty else { return .array(field.parts.map { value(of: $0.field, serial) }) }
    let model = variant?.model(of: serial) ?? serial
    guard case .stored(let stored) = dataset.items else {
      return field.template.map { withSeed(model, for: $0, id: { id(serial) }, $0.value) } ?? .null
    }
    let row = model < count ? model : modelRow(for: model, in: stored)
    return row.flatMap { stored.value(at: field.path, row: $0) } ?? .null
  }

  /// Whether a generated field rises (true) or falls (false) from item to item. Nil if that is not known.
  func direction(of field: Field) -> Bool? {
    variant?.changes(field, in: dataset) != true && (isHuge || !field.isQuotedEpoch) ? field.rises : nil
  }

  /// The same as comparing by `value(of:_:)`, without writing and reading a time.
  func comparable(_ field: Field, _ serial: Int) -> FieldValue {
    switch variant == nil ? field.template?.soleGenerator : nil {
    case .time(let line): .integer(line.time(of: serial + 1))
    case .epoch(let line) where field.isNumber: .integer(Timestamp.seconds(line.time(of: serial + 1)))
    default: field.comparable(value(of: field, serial))
    }
  }

  private func itemSeed(_ serial: Int) -> ItemSeed {
    ItemSeed(collection: seed, number: serial + 1, idOffset: idBlock.offset(for: serial + 1), parent: parent.id)
  }

  private func withSeed<Result>(_ serial: Int, for template: ItemTemplate, id: () -> JSON, _ body: (ItemSeed) -> Result)
    -> Result
  {
    var seed = itemSeed(serial)
    guard template.usesID else { return body(seed) }
    return id().bytes.withUnsafeBufferPointer { bytes in
      seed.id = bytes
      return body(seed)
    }
  }

  private func modelRow(for serial: Int, in stored: StoredItems) -> Int? {
    stored.count > 0 ? seed.with(serial).below(stored.count) : nil
  }
}

extension ItemSource {
  /// Every version of a list has the same source, and no other list of its sandbox does.
  package var identity: ObjectIdentifier { ObjectIdentifier(self) }
}

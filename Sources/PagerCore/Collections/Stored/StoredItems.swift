import PagerFormats

/// A file's items, kept as their own JSON text in one buffer, with an index by id.
final class StoredItems: Sendable {
  let idPath: [String]
  /// The file has no ids, so each row is given its number.
  let addsID: Bool
  let freshIDs: FreshIDs
  let notices: [String]
  private let bytes: [UInt8]
  /// One more than there are rows.
  private let starts: [Int]
  private let index: TextIndex

  init(_ raw: consuming RawRows, id: Node?) throws {
    let path = try Self.findIDPath(in: raw, named: id)
    idPath = path ?? ["id"]
    addsID = path == nil
    notices = raw.notices
    (index, freshIDs) = try Self.makeIndex(of: raw, by: path)
    raw.compact()
    bytes = raw.bytes
    starts = raw.starts
  }

  var count: Int { starts.count - 1 }
  var byteCount: Int { bytes.count }

  func write(row: Int, to writer: inout ByteWriter) {
    var range = starts[row]..<starts[row + 1]
    if addsID {
      writer.append("{\"id\":")
      writer.append(decimal: row + 1)
      range = range.dropFirst()
      if range.count > 1 { writer.append(ascii: ",") }
    }
    bytes.withUnsafeBufferPointer { writer.append(UnsafeBufferPointer(rebasing: $0[range])) }
  }

  func value(at path: [String], row: Int) -> JSON? {
    addsID && path == idPath ? .int(row + 1) : Self.value(at: path, in: bytes, from: starts[row])
  }

  func row(ofID id: String) -> Int? {
    if addsID { return id.wholeNumber.flatMap { $0 >= 1 && $0 <= count && String($0) == id ? $0 - 1 : nil } }
    return index.find(id.utf8) { id.equalsExactly(value(at: idPath, row: $0)?.scalarText) }.row
  }

  private static func value(at path: [String], in bytes: [UInt8], from start: Int) -> JSON? {
    bytes.withUnsafeBufferPointer { bytes in
      var scanner = JSONScanner(bytes, offset: start)
      return (try? scanner.descend(to: path)) == true ? try? scanner.readValue() : nil
    }
  }

  private static func findIDPath(in raw: RawRows, named id: Node?) throws -> [String]? {
    guard let first = raw.starts.first.flatMap({ value(at: [], in: raw.bytes, from: $0) }) else {
      return FieldPath.parse(try id?.name() ?? "id", keys: [])
    }
    let keys = (first.members ?? []).map(\.key)
    if let id {
      let path = FieldPath.parse(try id.name(), keys: keys)
      if raw.starts.contains(where: { value(at: path, in: raw.bytes, from: $0) != nil }) { return path }
      if path == ["id"] { return FieldPath.usualID(among: keys.filter { $0.equalsIgnoringCase("id") }).map { [$0] } }
      throw id.mistake(Wording.unknown("field", try id.name(), among: FieldPath.all(in: first)))
    }
    if let usual = FieldPath.usualID(among: keys) {
      // MongoDB's exports wrap an id in the name of its type.
      let wrapper = first[usual]?.members.flatMap { $0.count == 1 && $0[0].key.hasPrefix("$") ? $0[0].key : nil }
      return [usual] + (wrapper.map { [$0] } ?? [])
    }
    // If later rows have ids, it is the first row that is wrong.
    return try raw.bytes.withUnsafeBufferPointer { bytes in
      for start in raw.starts {
        var (scanner, keys) = (JSONScanner(bytes, offset: start), [String]())
        try scanner.forEachMember { scanner, key in
          if key.count <= "\"uuid\"".count { keys.append(scanner.string(at: key)) }
          try scanner.skipValue()
        }
        if let usual = FieldPath.usualID(among: keys) { return [usual] }
      }
      return nil
    }
  }

  private static func makeIndex(of raw: RawRows, by path: [String]?) throws -> (TextIndex, FreshIDs) {
    guard let path else {
      var fresh = FreshIDs(like: 0)
      fresh.avoid(String(raw.starts.count))
      return (TextIndex(capacity: 0), fresh)
    }
    func id(ofRow row: Int) -> JSON? { value(at: path, in: raw.bytes, from: raw.starts[row]) }
    let name = Wording.quoted(path.joined(separator: "."))
    var index = TextIndex(capacity: raw.starts.count)
    var fresh = FreshIDs(like: raw.starts.indices.last.flatMap(id) ?? 0)
    for row in raw.starts.indices {
      guard let text = id(ofRow: row)?.scalarText, !text.isEmpty else {
        throw InputError(
          "this item has no id: \(name) must be a number or text; fill it in, or name another field with the "
            + "collection's id key", at: raw.place(ofRow: row))
      }
      let found = index.find(text.utf8) { text.equalsExactly(id(ofRow: $0)?.scalarText) }
      if let earlier = found.row {
        let place = raw.place(ofRow: row)
        throw InputError(
          "the id \(Wording.quoted(text)) is on line \(raw.place(ofRow: earlier).line) and again on line "
            + "\(place.line); \(name) must differ from item to item", at: place)
      }
      index.put(row, in: found.cell)
      fresh.avoid(text)
    }
    return (index, fresh)
  }
}

/// A value from a YAML or JSON document that remembers where it was written, so a mistake can point at it.
package struct Node: Sendable {
  package enum Content: Sendable {
    case scalar(JSON)
    case list([Node])
    case map([Entry])
  }

  package struct Entry: Sendable {
    package var key: String
    package var place: Place
    package var value: Node

    package init(key: String, place: Place, value: Node) {
      self.key = key
      self.place = place
      self.value = value
    }
  }

  package var content: Content
  package var place: Place

  package init(_ content: Content, at place: Place) {
    self.content = content
    self.place = place
  }

  /// A value made by code, all of it at one place.
  package init(_ json: JSON, at place: Place) {
    switch json {
    case .array(let elements): self.init(.list(elements.map { Node($0, at: place) }), at: place)
    case .object(let members):
      self.init(.map(members.map { Entry(key: $0.key, place: place, value: Node($0.value, at: place)) }), at: place)
    default: self.init(.scalar(json), at: place)
    }
  }

  package var json: JSON {
    switch content {
    case .scalar(let value): value
    case .list(let nodes): .array(nodes.map(\.json))
    case .map(let entries): .object(entries.map { JSON.Member($0.key, $0.value.json) })
    }
  }

  package var entries: [Entry]? { if case .map(let entries) = content { entries } else { nil } }
  package var elements: [Node]? { if case .list(let nodes) = content { nodes } else { nil } }
  package var scalar: JSON? { if case .scalar(let value) = content { value } else { nil } }

  package subscript(key: String) -> Node? { entries?.first { $0.key == key }?.value }

  package static func map(checkingKeysOf entries: [Entry], at place: Place) throws -> Node {
    var lines: [String: Int] = [:]
    for entry in entries {
      if let line = lines.updateValue(entry.place.line, forKey: entry.key) {
        throw InputError(
          "duplicate key \(Wording.quoted(entry.key)), first given on line \(line); keep one", at: entry.place)
      }
    }
    return Node(.map(entries), at: place)
  }
}

extension Node {
  /// A node takes some 50 times the memory of the shortest JSON value.
  private static let valueLimit: Int = 5_000_000

  package init(json bytes: [UInt8], file: String) throws {
    self = try bytes.withUnsafeBufferPointer { bytes in
      guard TextEncoding.isUTF8(bytes) else { throw InputError("the JSON is not valid UTF-8", at: Place(file)) }
      var (scanner, places) = (JSONScanner(bytes, file: file), PlaceFinder(bytes, file: file))
      var room = Self.valueLimit
      let root = try Self.read(&scanner, &places, &room)
      try scanner.expectEnd()
      return root
    }
  }

  private static func read(_ scanner: inout JSONScanner, _ places: inout PlaceFinder, _ room: inout Int) throws -> Node
  {
    let first = scanner.peek()
    let place = places.place(at: scanner.offset)
    room -= 1
    guard room >= 0 else {
      throw InputError("the JSON is limited to \(Wording.count(valueLimit, "value"))", at: place, isOverLimit: true)
    }
    switch first {
    case "{":
      var entries: [Entry] = []
      try scanner.forEachMember { scanner, key in
        let keyPlace = places.place(at: key.lowerBound)
        entries.append(Entry(key: scanner.string(at: key), place: keyPlace, value: try read(&scanner, &places, &room)))
      }
      return try map(checkingKeysOf: entries, at: place)
    case "[":
      var nodes: [Node] = []
      try scanner.forEachElement { nodes.append(try read(&$0, &places, &room)) }
      return Node(.list(nodes), at: place)
    default:
      return Node(.scalar(try scanner.readValue()), at: place)
    }
  }

  /// Reads a YAML or JSON file, in UTF-8 or with a byte-order mark.
  package init(document bytes: [UInt8], file: String, yaml: YAML) throws {
    var text = bytes
    try TextEncoding.convertToUTF8(&text, file: file)
    if file.lowercased().hasSuffix(".json") {
      try self.init(json: text, file: file)
    } else if text.first(where: { !$0.isSpace }) == UInt8(ascii: "{"), let node = try? Node(json: text, file: file) {
      // JSON under another name: libyaml would refuse its surrogate pairs and tabs.
      self = node
    } else {
      self = try yaml.read(text, file, false)
    }
  }
}

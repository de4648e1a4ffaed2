import PagerFormats

/// Finds the lists of items inside a JSON document, such as a saved response.
package struct ListFinder {
  package struct List {
    package let path: [String]
    let offset: Int
    package let isEmpty: Bool

    /// As RFC 6901 spells it.
    package var pointer: String {
      path.map { "/" + $0.map { $0 == "~" ? "~0" : $0 == "/" ? "~1" : String($0) }.joined() }.joined()
    }
  }

  /// Arrays that are empty or start with an object, and are not inside another array.
  package private(set) var lists: [List] = []
  /// Whether the top level holds plain values such as a total, as a response does and a database does not.
  private(set) var hasEnvelope: Bool = false
  private let bytes: UnsafeBufferPointer<UInt8>
  private let file: String

  package init(_ bytes: UnsafeBufferPointer<UInt8>, file: String) throws {
    self.bytes = bytes
    self.file = file
    var scanner = JSONScanner(bytes, file: file)
    try search(&scanner, path: [])
  }

  /// How likely a list in a response is to be its items, by its name. Below 0 if it is surely something else.
  package static func rank(ofListAt path: [String]) -> Int {
    let names = path.map { $0.lowercased().filter(\.isLetter) }
    if ["link", "errors", "warnings"].contains(names.last) || names.last?.hasSuffix("links") == true { return -1 }
    if names.contains(
      where: ["included", "includes", "facets", "aggregations", "meta", "metadata", "filters", "columns"].contains)
    {
      return 0
    }
    let usual = [
      "data", "results", "items", "records", "value", "values", "entries", "entry", "edges", "hits", "rows", "content",
    ]
    return usual.contains(names.last ?? "data") ? 2 : 1
  }

  /// The list at a pointer, or else the only one that fits. `advice` says how to give a pointer.
  package func choose(pointer: String?, advice: String, isResponse: Bool) throws -> List {
    if let pointer { return try list(at: pointer) }
    let filled = lists.filter { !$0.isEmpty }
    var fitting = filled.isEmpty ? lists : filled
    if isResponse, let best = fitting.map({ Self.rank(ofListAt: $0.path) }).max() {
      fitting = fitting.filter { Self.rank(ofListAt: $0.path) == best }
    }
    guard fitting.count != 1 else { return fitting[0] }
    guard let first = fitting.first else {
      throw InputError(
        "there is no list of objects in this file; an item must be a JSON object inside an array",
        at: Place(file, line: 1))
    }
    let pointers = Wording.list(fitting.prefix(20).map { Wording.printable($0.pointer) })
    throw JSONScanner(bytes, file: file).mistake(
      "several lists could be the items: \(pointers); choose one with \(advice) \(Wording.printable(first.pointer))",
      at: first.offset)
  }

  /// Where each of a list's items starts.
  func rowStarts(of list: List) throws -> [Int] {
    var (scanner, starts) = (JSONScanner(bytes, file: file, offset: list.offset), [Int]())
    try scanner.forEachElement { starts.append(try Self.skipItem(&$0)) }
    return starts
  }

  static func skipItem(_ scanner: inout JSONScanner) throws -> Int {
    let start = try scanner.skipValue().lowerBound
    guard scanner.bytes[start] == "{" else { throw scanner.mistake("an item must be a JSON object", at: start) }
    return start
  }

  private func list(at pointer: String) throws -> List {
    if let list = lists.first(where: { $0.pointer == pointer }) { return list }
    let path = pointer.pieces(separator: "/").map(JSON.unescapingPointer)
    var scanner = JSONScanner(bytes, file: file)
    guard try path.allSatisfy({ try Self.step(&scanner, into: $0) }), scanner.peek() == "[" else {
      throw InputError("\(Wording.printable(file)): " + Wording.unknown("list", pointer, among: lists.map(\.pointer)))
    }
    var inside = JSONScanner(bytes, offset: scanner.offset + 1)
    return List(path: path, offset: scanner.offset, isEmpty: inside.peek() == "]")
  }

  private static func step(_ scanner: inout JSONScanner, into name: String) throws -> Bool {
    guard scanner.peek() == "[", let index = name.wholeNumber else { return try scanner.descend(to: [name]) }
    var starts: [Int] = []
    try scanner.forEachElement { starts.append(try $0.skipValue().lowerBound) }
    guard index < starts.count else { return false }
    scanner.offset = starts[index]
    return true
  }

  private mutating func search(_ scanner: inout JSONScanner, path: [String]) throws {
    switch scanner.peek() {
    case "{": try scanner.forEachMember { scanner, key in try search(&scanner, path: path + [scanner.string(at: key)]) }
    case "[":
      let offset = try scanner.skipValue().lowerBound
      var inside = JSONScanner(bytes, offset: offset + 1)
      let first = inside.peek()
      if first.isOne(of: "{]") || path.isEmpty { lists.append(List(path: path, offset: offset, isEmpty: first == "]")) }
    default:
      try scanner.skipValue()
      if path.count == 1, path[0] != "$schema" { hasEnvelope = true }
    }
  }
}

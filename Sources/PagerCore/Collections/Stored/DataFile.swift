import PagerFormats
import PagerSystem

/// Reads the user's data: JSON, a saved response, a json-server database, JSON Lines, YAML, CSV or TSV.
package struct DataFile {
  private enum Format {
    case json, lines, yaml, table
  }

  let path: String
  let yaml: YAML
  var encoding: TextEncoding = .utf8
  var pointer: String?
  var types: [(String, ColumnType, Place)] = []
  /// The collection that a config asks for. Without one, a database gives all of its lists.
  var wantedName: String?

  private var nameParts: (stem: String, suffix: String) {
    let name = String(path.dropFirst(File.folder(of: path).count))
    guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return (name, "") }
    return (String(name[..<dot]), name[dot...].dropFirst().lowercased())
  }

  package static func bytes(at path: String, limit: Int, limitName: String) throws -> [UInt8] {
    do {
      return try File.read(path, limit: limit)
    } catch let error as SystemError where error.code == EFBIG {
      throw InputError("the file is over the limit of \(limitName)", at: Place(path), isOverLimit: true)
    } catch let error as SystemError {
      let neighbours = File.names(inFolder: File.folder(of: path) + ".").map { File.folder(of: path) + $0 }
      let similar = error.code == ENOENT ? neighbours.first { Wording.isSlip(path, of: $0) && $0 != path } : nil
      throw InputError(Wording.printable("\(error)" + (similar.map { "; did you mean \($0)?" } ?? "")))
    }
  }

  static func bytes(ofDataAt path: String) throws -> [UInt8] {
    try bytes(at: path, limit: Limits.dataFile, limitName: "2 GiB for data")
  }

  func read() throws -> [(name: String, rows: RawRows)] {
    try parse(Self.bytes(ofDataAt: path))
  }

  func parse(_ bytes: consuming [UInt8]) throws -> [(name: String, rows: RawRows)] {
    try ForeignFormat.refuse(binary: bytes, file: path)
    try TextEncoding.convertToUTF8(&bytes, file: path, from: encoding)
    let isResponse = SavedHead.starts(bytes)
    SavedHead.take(from: &bytes)
    let format = format(of: bytes, isResponse: isResponse)
    // A config or a pointer that asks for a list in such a file means it.
    let refusesForeign = pointer == nil && wantedName == nil
    if refusesForeign, !isResponse, format != .lines { try ForeignFormat.refuse(json: bytes, file: path) }
    if let place = types.first?.2, format != .table {
      throw InputError("types applies only to CSV and TSV files", at: place)
    }
    if pointer != nil, format == .table || format == .lines {
      throw InputError("a pointer applies only to JSON and YAML files, and \(Wording.printable(path)) is neither")
    }
    switch format {
    case .table: return [(nameParts.stem, try RawRows(table: bytes, file: path, types: types))]
    case .yaml:
      let root =
        try refusesForeign
        ? ForeignFormat.refusing(document: bytes, file: path, yaml: yaml)
        : Node(document: bytes, file: path, yaml: yaml)
      return try root.json.bytes.withUnsafeBufferPointer { try chooseLists(ListFinder($0, file: path)) }.map {
        name, list in
        let node = list.path.reduce(root) { node, key in
          node[key] ?? key.wholeNumber.flatMap { node.elements?[$0] } ?? node
        }
        return (name, try RawRows(node))
      }
    case .json, .lines:
      let text = consume bytes
      return try text.withUnsafeBufferPointer { try rowStarts(in: $0, isLines: format == .lines) }.map { name, starts in
        (name, RawRows(bytes: text, starts: starts, placeOfRow: nil, file: path))
      }
    }
  }

  private func format(of bytes: [UInt8], isResponse: Bool) -> Format {
    switch isResponse ? "json" : nameParts.suffix {
    case "json": .json
    case "jsonl", "ndjson": .lines
    case "yaml", "yml": .yaml
    case "csv", "tsv": .table
    default: bytes.first { !$0.isSpace }?.isOne(of: "[{") == true ? .json : .table
    }
  }

  private func rowStarts(in bytes: UnsafeBufferPointer<UInt8>, isLines: Bool) throws -> [(String, [Int])] {
    var scanner = JSONScanner(bytes, file: path)
    let isArray = scanner.peek() == "["
    if isArray || !isLines {
      try scanner.skipValue()
      // Objects that follow one another are JSON Lines, whatever the file is called.
      if isArray || scanner.peek() != "{" {
        try scanner.expectEnd()
        let finder = try ListFinder(bytes, file: path)
        return try chooseLists(finder).map { ($0, try finder.rowStarts(of: $1)) }
      }
      scanner.offset = 0
    }
    var starts: [Int] = []
    while !scanner.isAtEnd() { starts.append(try ListFinder.skipItem(&scanner)) }
    return [(nameParts.stem, starts)]
  }

  private func chooseLists(_ finder: ListFinder) throws -> [(String, ListFinder.List)] {
    let tables = finder.lists.filter { $0.path.count == 1 }
    if pointer == nil, !finder.hasEnvelope, tables.count > 1 || nameParts.stem.lowercased() == "db" {
      let wanted = tables.filter { wantedName == nil || $0.path[0] == wantedName }
      if !wanted.isEmpty { return wanted.map { ($0.path[0], $0) } }
    }
    return [
      (
        nameParts.stem,
        try finder.choose(
          pointer: pointer, advice: wantedName == nil ? "--pointer" : "pointer:", isResponse: finder.hasEnvelope)
      )
    ]
  }
}

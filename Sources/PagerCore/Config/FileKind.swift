import PagerFormats

/// What a file that `validate` is given holds.
package enum FileKind {
  case config, scenario, data

  private static let tableSuffixes: [String] = [".csv", ".tsv", ".txt", ".jsonl", ".ndjson"]

  /// Keys that a saved response is unlikely to have.
  private static let tellingKeys: [String] = ["seed", "latency", "collections", "endpoints", "rules", "class"]

  package static func of(_ path: String, encoding: TextEncoding = .utf8, yaml: YAML) throws -> FileKind {
    if tableSuffixes.contains(where: path.lowercased().hasSuffix) { return .data }
    var text = try DataFile.bytes(ofDataAt: path)
    try TextEncoding.convertToUTF8(&text, file: path, from: encoding)
    if text.first(where: { !$0.isSpace }) == UInt8(ascii: "[") || SavedHead.starts(text) { return .data }
    try ForeignFormat.refuse(json: text, file: path)
    let keys =
      try keys(ofJSON: text) ?? Config.document(at: path, encoding: encoding, yaml: yaml).entries?.map(\.key) ?? []
    let isTold = keys.contains { key in tellingKeys.contains { Wording.isSlip(key, of: $0) } }
    if keys.isEmpty {
      return try Config.document(at: path, encoding: encoding, yaml: yaml).elements == nil ? .config : .data
    }
    if !isTold, (try? DataFile(path: path, yaml: yaml).parse(text).first?.rows.starts.isEmpty) == false { return .data }
    let hasScenarioKey = keys.contains {
      Scenario.keys.contains($0) && $0 != "data" && $0 != "paging" && !ConfigReader.keys.contains($0)
    }
    return hasScenarioKey && !keys.contains("endpoints") && !keys.contains("collections") ? .scenario : .config
  }

  /// The top keys of a JSON object, without building a tree: data may be far larger than a config.
  static func keys(ofJSON text: [UInt8]) -> [String]? {
    try? text.withUnsafeBufferPointer { text in
      var (scanner, keys) = (JSONScanner(text), [String]())
      guard scanner.peek() == "{" else { return nil }
      try scanner.forEachMember { scanner, key in
        keys.append(scanner.string(at: key))
        try scanner.skipValue()
      }
      return keys
    }
  }
}

import PagerFormats

/// A kind of file that is neither a config nor data.
package enum ForeignFormat: Sendable {
  case openAPI, har, postman, cassette
  /// Not even `--from` takes it.
  case unread(UnreadRecording)

  package init?(_ document: JSON) {
    let info = document["info"] ?? document[path: ["collection", "info"]]
    if (document["openapi"] ?? document["swagger"])?.scalarText != nil, document["paths"] ?? info != nil {
      self = .openAPI
    } else if let log = document["log"], log["creator"] ?? log["version"] != nil,
      let entries = log["entries"]?.elements,
      entries.allSatisfy({ $0["request"] != nil })
    {
      self = .har
    } else if info?["schema"]?.string?.includes("postman") == true || info?["_postman_id"] != nil {
      self = .postman
    } else if Self.interactions(in: document) != nil {
      self = .cassette
    } else if let kind = UnreadRecording(document) {
      self = .unread(kind)
    } else {
      return nil
    }
  }

  /// The entries of a cassette.
  package static func interactions(in document: JSON) -> [JSON]? {
    if let entries = document["http_interactions"]?.elements { return entries }
    guard let entries = (document["interactions"] ?? document).elements else { return nil }
    let areCalls = entries.allSatisfy { entry in
      // A bare list whose entries have more, such as an id, may be an API's own log.
      let isBare = entry.members?.allSatisfy { ["request", "response", "index"].contains($0.key) } == true
      let request = entry["request"] ?? [:]
      return (isBare || document.elements == nil) && entry["response"] != nil && request["method"] != nil
        && (request["uri"] ?? request["url"])?.string != nil
    }
    let isBlank = document["version"] != nil && document.members?.count == 2
    return areCalls && (!entries.isEmpty || isBlank) ? entries : nil
  }

  /// A config, a scenario or data in YAML.
  static func refusing(document text: [UInt8], file: String, yaml: YAML) throws -> Node {
    let document = Result { try Node(document: text, file: file, yaml: yaml) }
    // A recording may have tags that a config may not.
    let node = (try? document.get()) ?? (try? yaml.read(text, file, true))
    if let format = node.flatMap({ ForeignFormat($0.json) }) { throw format.mistake(file: file) }
    return try document.get()
  }

  /// A large file of data is only skimmed.
  static func refuse(json text: [UInt8], file: String) throws {
    let start: JSON? = try? text.withUnsafeBufferPointer { text in
      var scanner = JSONScanner(text)
      guard scanner.peek() == "{" else { return scanner.peek() == "[" ? try firstElements(&scanner) : nil }
      let object = try skim(&scanner, depth: 0)
      try scanner.expectEnd()
      return object
    }
    if let format = start.flatMap(ForeignFormat.init) { throw format.mistake(file: file) }
  }

  /// mitmproxy writes netstrings: a length, and then the length and name of the first key.
  package static func refuse(binary bytes: [UInt8], file: String) throws {
    let start = String(utf8: bytes.prefix(40)).pieces(separator: ":")
    guard start.count > 2, start[0].wholeNumber != nil, let length = start[1].wholeNumber, length > 0,
      start[2].utf8.firstIndex(of: UInt8(ascii: ";")).map({ start[2].utf8[..<$0].count }) == length,
      start[2].utf8.first?.isLetter == true
    else { return }
    throw UnreadRecording.mitmproxy.mistake(file: file)
  }

  static func mistake(_ kind: String, file: String) -> InputError {
    InputError(
      "this is \(kind); serve it with mockpager serve --from FILE, or make a config of it with mockpager init --from FILE",
      at: Place(file))
  }

  private func mistake(file: String) -> InputError {
    switch self {
    case .openAPI: Self.mistake("an OpenAPI description", file: file)
    case .har: Self.mistake("a HAR capture", file: file)
    case .postman: Self.mistake("a Postman collection", file: file)
    case .cassette: Self.mistake("a VCR cassette", file: file)
    case .unread(let kind): kind.mistake(file: file)
    }
  }

  /// The rest of the list is not even scanned.
  private static func firstElements(_ scanner: inout JSONScanner) throws -> JSON {
    var elements: [JSON] = []
    repeat {
      scanner.offset += 1
      elements.append(try skim(&scanner, depth: 1))
    } while elements.count < 3 && scanner.peek() == ","
    return .array(elements)
  }

  /// A value with only the start of each list and object, and nothing that lies deep.
  private static func skim(_ scanner: inout JSONScanner, depth: Int) throws -> JSON {
    var (members, elements) = ([JSON.Member](), [JSON]())
    switch scanner.peek() {
    case "{":
      try scanner.forEachMember { scanner, key in
        guard depth < 5, members.count < 40 else {
          _ = try scanner.skipValue()
          return
        }
        members.append(JSON.Member(scanner.string(at: key), try skim(&scanner, depth: depth + 1)))
      }
      return .object(members)
    case "[":
      try scanner.forEachElement { scanner in
        guard depth < 5, elements.count < 3 else {
          _ = try scanner.skipValue()
          return
        }
        elements.append(try skim(&scanner, depth: depth + 1))
      }
      return .array(elements)
    default: return try scanner.readValue()
    }
  }
}

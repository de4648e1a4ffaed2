import PagerSystem

/// How a user's text was saved. It is never guessed: one wrong guess serves garbled text without a word.
package struct TextEncoding: Sendable {
  /// For text whose encoding the user cannot name.
  package static let utf8: TextEncoding = TextEncoding()

  private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]
  /// The first that fits, as that of UTF-32LE starts with that of UTF-16LE.
  private static let marks: [(bytes: [UInt8], name: String?)] = [
    (utf8Mark, nil), ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xFF, 0xFE], "UTF-16LE"),
    ([0xFE, 0xFF], "UTF-16BE"),
  ]

  /// Nil for UTF-8, which is checked where it lies and not copied.
  private var name: String?
  private var advice: String = "save the text as UTF-8"

  private init() {}

  /// What `node` names, or else UTF-8. `setting` is the flag or key that gives it.
  package init(_ node: Node?, setting: String) throws {
    advice = "name its encoding with \(setting), such as windows-1252, or \(advice)"
    guard let node else { return }
    let name = try node.name()
    guard Transcoder(from: name) != nil else {
      throw node.mistake("unknown encoding \(Wording.quoted(name)); iconv -l lists the names, such as windows-1252")
    }
    if !name.equalsIgnoringCase("utf-8") { self.name = name }
  }

  /// A byte-order mark is the file naming its own encoding, and wins.
  package static func convertToUTF8(_ bytes: inout [UInt8], file: String, from encoding: TextEncoding = utf8) throws {
    let mark = marks.first { bytes.starts(with: $0.bytes) }
    let name = mark == nil ? encoding.name : mark?.name
    let isWhole = name.map { Transcoder(from: $0)?.convert(&bytes) == true } ?? true
    var start = 0
    while bytes[start...].starts(with: utf8Mark) { start += utf8Mark.count }
    bytes.removeFirst(start)
    // DOS tools end a file with Ctrl-Z.
    if bytes.last == 0x1A { bytes.removeLast() }

    try bytes.withUnsafeBufferPointer { text in
      func mistake(_ problem: String, at offset: Int) -> InputError {
        let advice =
          text.starts(with: "PK\u{3}\u{4}".utf8)
          ? "save a spreadsheet as CSV first"
          : mark == nil ? encoding.advice : "the file's byte-order mark says that it is, so save it again"
        return InputError("\(problem); \(advice)", at: PlaceFinder.place(at: offset, in: text, file: file))
      }
      if let offset = isWhole ? firstInvalid(in: text) : text.count {
        throw mistake("this is not \(name ?? "UTF-8") text", at: offset)
      }
      if let base = text.baseAddress, let zero = memchr(base, 0, text.count) {
        throw mistake(
          "this is not \(name ?? "UTF-8") text, as it holds a zero byte",
          at: UnsafeRawPointer(base).distance(to: zero))
      }
    }
  }

  /// Without the byte-order mark that some programs put before UTF-8.
  package static func withoutMark(_ bytes: [UInt8]) -> ArraySlice<UInt8> {
    bytes.dropFirst(bytes.starts(with: utf8Mark) ? utf8Mark.count : 0)
  }

  package static func isUTF8(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool { firstInvalid(in: bytes) == nil }

  private static func firstInvalid(in bytes: UnsafeBufferPointer<UInt8>) -> Int? {
    var offset = 0
    while offset < bytes.count {
      guard !UTF8.isASCII(bytes[offset]) else {
        offset += 1
        continue
      }
      var (parser, rest) = (UTF8.ForwardParser(), bytes[offset...].makeIterator())
      guard case .valid(let scalar) = parser.parseScalar(from: &rest) else { return offset }
      offset += scalar.count
    }
    return nil
  }
}

/// Finds out how a file was saved, and turns it into UTF-8.
package enum TextEncoding {
  /// Without the byte-order mark that some programs put before UTF-8.
  package static func withoutMark(_ bytes: [UInt8]) -> ArraySlice<UInt8> {
    bytes.dropFirst(bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
  }

  /// What Windows-1252 puts at 0x80 to 0x9F. The rest of it equals Unicode.
  private static let windows1252: [Unicode.Scalar] = Array(
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

  package static func convertToUTF8(_ bytes: inout [UInt8], file: String) throws {
    if let (width, isBigEndian) = wideEncoding(of: bytes) {
      bytes = try narrowed(bytes, width: width, isBigEndian: isBigEndian, file: file)
    }
    let hasMark = bytes.starts(with: [0xEF, 0xBB, 0xBF])
    while bytes.starts(with: [0xEF, 0xBB, 0xBF]) { bytes.removeFirst(3) }
    // DOS tools end a file with Ctrl-Z.
    if bytes.last == 0x1A { bytes.removeLast() }

    let survey = bytes.withUnsafeBufferPointer { Survey($0) }
    func mistake(_ message: String, at offset: Int) -> InputError {
      InputError(message, at: bytes.withUnsafeBufferPointer { PlaceFinder.place(at: offset, in: $0, file: file) })
    }
    if let offset = survey.firstNull {
      let advice = bytes.starts(with: "PK".utf8) ? "; save a spreadsheet as CSV first" : ""
      throw mistake("this is not a text file: it holds a zero byte\(advice)", at: offset)
    }
    guard let offset = survey.firstInvalid else { return }
    // Windows-1252 text forms a valid UTF-8 sequence only by rare accident.
    guard !hasMark, survey.validSequences * 20 < survey.invalidBytes else {
      throw mistake("the file mixes UTF-8 with another encoding, first here; save it again as UTF-8", at: offset)
    }
    bytes = bytes.flatMap { byte in
      Array(String((0x80..<0xA0).contains(byte) ? windows1252[Int(byte) - 0x80] : Unicode.Scalar(byte)).utf8)
    }
  }

  package static func isUTF8(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool { Survey(bytes).firstInvalid == nil }

  private struct Survey {
    var firstInvalid: Int?
    var firstNull: Int?
    var invalidBytes: Int = 0
    var validSequences: Int = 0

    init(_ bytes: UnsafeBufferPointer<UInt8>) {
      var offset = 0
      while offset < bytes.count {
        if bytes[offset] < 0x80 {
          if bytes[offset] == 0, firstNull == nil { firstNull = offset }
          offset += 1
          continue
        }
        var (parser, rest) = (UTF8.ForwardParser(), bytes[offset...].makeIterator())
        if case .valid(let sequence) = parser.parseScalar(from: &rest) {
          validSequences += 1
          offset += sequence.count
        } else {
          firstInvalid = firstInvalid ?? offset
          invalidBytes += 1
          offset += 1
        }
      }
    }
  }

  /// UTF-16 and UTF-32 show by their byte-order mark, or by the zeros around a first ASCII character.
  private static func wideEncoding(of bytes: [UInt8]) -> (width: Int, isBigEndian: Bool)? {
    guard bytes.count >= 2 else { return nil }
    if bytes.starts(with: [0xFF, 0xFE, 0, 0]) { return (4, false) }
    if bytes.starts(with: [0, 0, 0xFE, 0xFF]) { return (4, true) }
    if bytes.starts(with: [0xFF, 0xFE]) || (bytes[0] != 0 && bytes[1] == 0) { return (2, false) }
    if bytes.starts(with: [0xFE, 0xFF]) || (bytes[0] == 0 && bytes[1] != 0) { return (2, true) }
    return nil
  }

  private static func narrowed(_ bytes: [UInt8], width: Int, isBigEndian: Bool, file: String) throws -> [UInt8] {
    let units = stride(from: 0, through: bytes.count - width, by: width).lazy.map { offset in
      (0..<width).reduce(UInt32(0)) { $0 << 8 | UInt32(bytes[offset + (isBigEndian ? $1 : width - 1 - $1)]) }
    }
    var text: [UInt8] = []
    let isBroken =
      width == 4
      ? transcode(units.makeIterator(), from: UTF32.self, to: UTF8.self, stoppingOnError: true) { text.append($0) }
      : transcode(units.map { UInt16($0) }.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: true) {
        text.append($0)
      }
    guard !isBroken, bytes.count % width == 0 else {
      let place = text.withUnsafeBufferPointer { PlaceFinder.place(at: $0.count, in: $0, file: file) }
      throw InputError("the file starts as UTF-\(width * 8) but is broken here; save it again as UTF-8", at: place)
    }
    return text
  }
}

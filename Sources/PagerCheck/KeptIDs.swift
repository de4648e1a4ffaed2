import PagerFormats
import PagerJudge

/// Reads what a client says it kept: an id a line, a JSON item a line, or one JSON array of either.
package enum KeptIDs {
  package static func parse(_ output: consuming [UInt8], source: String, idPath: [String]) throws -> IDList {
    var text = consume output
    try TextEncoding.convertToUTF8(&text, file: source)
    return try text.withUnsafeBufferPointer { text in
      var scanner = JSONScanner(text, file: source)
      var ids = IDList()
      func readEntry(_ scanner: inout JSONScanner) throws {
        _ = scanner.peek()
        let (start, value) = (scanner.offset, try scanner.readValue())
        guard let id = value.members == nil ? value : value[path: idPath], id.scalarText != nil else {
          throw scanner.mistake(
            "this is neither an id nor an item with the field \(Wording.quoted(idPath.joined(separator: ".")))",
            at: start)
        }
        if value.members == nil { ids.append(id) } else { ids.append(id, of: scanner.bytes[start..<scanner.offset]) }
      }
      if scanner.peek() == "[" {
        try scanner.forEachElement(readEntry)
        try scanner.expectEnd()
      }
      while !scanner.isAtEnd() {
        if scanner.peek().isOne(of: "{\"") {
          try readEntry(&scanner)
          continue
        }
        let line = text[scanner.offset...].prefix { $0 != "\n" && $0 != "\r" }
        let id = String(utf8: line.trimmed)
        ids.append(JSON.isNumber(id) ? .number(id) : .string(id))
        scanner.offset += line.count
      }
      return ids
    }
  }

  /// The same, if the output is an array or nothing but whole items. An error message would pass for a line with an id.
  package static func rows(in output: [UInt8], idPath: [String]) -> IDList? {
    var text = output
    guard (try? TextEncoding.convertToUTF8(&text, file: "")) != nil else { return nil }
    let isWhole = text.withUnsafeBufferPointer { text in
      var scanner = JSONScanner(text, file: "")
      if scanner.peek() == "[" { return true }
      repeat {
        guard (try? scanner.readValue())?.members != nil else { return false }
      } while !scanner.isAtEnd()
      return true
    }
    return isWhole ? try? parse(text, source: "", idPath: idPath) : nil
  }
}

import PagerFormats

/// The tokens of a GraphQL document, as section 2.1 of the specification has them.
struct GraphQLScanner {
  private static let blockQuote: [UInt8] = Array("\"\"\"".utf8)

  private var rest: ArraySlice<UInt8>

  init(_ text: String) { rest = Array(text.utf8)[...] }

  /// The first byte of the next token.
  mutating func peek() -> UInt8? {
    while let byte = rest.first {
      if byte == "#" {
        rest = rest.drop { $0 != "\n" && $0 != "\r" }
      } else if byte.isSpace || byte == "," {
        rest.removeFirst()
      } else if byte != 0xEF || !skip("\u{FEFF}".utf8) {
        return byte
      }
    }
    return nil
  }

  mutating func isAt(_ mark: Unicode.Scalar) -> Bool { peek() == UInt8(ascii: mark) }

  mutating func isAtName() -> Bool { peek().map { $0.isLetter || $0 == "_" } ?? false }

  mutating func take(_ mark: Unicode.Scalar) -> Bool { isAt(mark) && rest.popFirst() != nil }

  mutating func expect(_ mark: Unicode.Scalar) throws { guard take(mark) else { throw unexpected("\"\(mark)\"") } }

  mutating func name(under prefix: String = "") throws -> String {
    guard isAtName() else { throw unexpected("a name") }
    let name = prefix + take { $0.isLetter || $0.isDigit || $0 == "_" }
    guard name.utf8.count <= Limits.queryName else {
      throw InputError("a name in it is over the limit of \(Wording.count(Limits.queryName, "byte"))")
    }
    return name
  }

  mutating func number() throws -> JSON {
    _ = peek()
    let text = take { $0.isDigit || $0.isOne(of: "+-.eE") }
    guard JSON.isNumber(text) else { throw unexpected("a value") }
    return .number(text)
  }

  mutating func string() throws -> String {
    if skip(Self.blockQuote) { return try blockString() }
    try expect("\"")
    // Its escapes are JSON's, and one more for any code point.
    var json = Array("\"".utf8)
    while let byte = rest.popFirst() {
      if byte == "\\", skip("u{".utf8) {
        guard let scalar = UInt32(take { $0.hexValue != nil }, radix: 16).flatMap(Unicode.Scalar.init), skip("}".utf8)
        else { break }
        json += JSON.escaped(String(scalar)).utf8
        continue
      }
      if byte == "\t" { json += "\\t".utf8 } else { json.append(byte) }
      if byte == "\\", let escaped = rest.popFirst() { json.append(escaped) }
      guard byte == "\"" else { continue }
      guard let text = (try? JSON(parsing: json))?.string else { break }
      return text
    }
    throw unexpected("a well-formed string")
  }

  func unexpected(_ wanted: String) -> InputError { InputError("expected \(wanted) at byte \(rest.startIndex + 1)") }

  /// Without the indentation that its lines share, or blank lines at its ends.
  private mutating func blockString() throws -> String {
    var text: [UInt8] = []
    while !skip(Self.blockQuote) {
      guard let byte = rest.popFirst() else { throw unexpected("the end of a block string") }
      if byte == "\\", skip(Self.blockQuote) {
        text += Self.blockQuote
      } else if byte != "\r" || rest.first != UInt8(ascii: "\n") {
        text.append(byte)
      }
    }
    func isBlank(_ line: ArraySlice<UInt8>) -> Bool { line.allSatisfy(\.isSpace) }
    let lines = text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r" }
    let indent = lines.dropFirst().filter { !isBlank($0) }.map { $0.prefix(while: \.isSpace).count }.min() ?? 0
    var kept = (Array(lines.prefix(1)) + lines.dropFirst().map { $0.dropFirst(indent) }).drop(while: isBlank)
    while kept.last.map(isBlank) == true { kept.removeLast() }
    return kept.map { String(utf8: $0) }.joined(separator: "\n")
  }

  private mutating func take(while isPart: (UInt8) -> Bool) -> String {
    let taken = rest.prefix(while: isPart)
    rest = rest[taken.endIndex...]
    return String(utf8: taken)
  }

  private mutating func skip(_ bytes: some Collection<UInt8>) -> Bool {
    guard rest.starts(with: bytes) else { return false }
    rest.removeFirst(bytes.count)
    return true
  }
}

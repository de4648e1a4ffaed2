/// Percent-encoding and query strings.
package enum URLText {
  /// One `name=value` of a query or form.
  package struct Pair: Equatable, Sendable {
    package let name: String
    /// Nil when it is not valid percent-encoded UTF-8.
    package let value: String?
    /// The whole pair as it was sent.
    package let raw: String
  }

  package static func pairs(in query: String) -> [Pair] {
    var query = query
    return query.withUTF8 { bytes in
      func text(_ range: Range<Int>) -> String {
        String(decoding: UnsafeBufferPointer(rebasing: bytes[range]), as: UTF8.self)
      }
      let isPlain = !bytes.contains { $0 == "%" || $0 == "+" }
      var pairs: [Pair] = []
      pairs.reserveCapacity(4)
      var start = 0
      while start < bytes.count {
        let end = bytes[start...].firstIndex(of: UInt8(ascii: "&")) ?? bytes.count
        defer { start = end + 1 }
        guard start < end else { continue }
        let equals = bytes[start..<end].firstIndex(of: UInt8(ascii: "=")) ?? end
        let (name, value) = (text(start..<equals), text(min(equals + 1, end)..<end))
        pairs.append(
          Pair(
            name: isPlain ? name : decode(name, plusIsSpace: true) ?? name,
            value: isPlain ? value : decode(value, plusIsSpace: true), raw: text(start..<end)))
      }
      return pairs
    }
  }

  package static func decode(_ text: String, plusIsSpace: Bool) -> String? {
    guard text.utf8.contains(where: { $0 == "%" || $0 == "+" }) else { return text }
    var (bytes, rest) = ([UInt8](), text.utf8.makeIterator())
    while let byte = rest.next() {
      if byte == "%" {
        guard let high = rest.next()?.hexValue, let low = rest.next()?.hexValue else { return nil }
        bytes.append(high << 4 | low)
      } else {
        bytes.append(byte == "+" && plusIsSpace ? 32 : byte)
      }
    }
    return bytes.withUnsafeBufferPointer(TextEncoding.isUTF8) ? String(utf8: bytes) : nil
  }

  /// Text as one path segment or query value.
  package static func encode(_ text: String, keeping kept: StaticString = "") -> String {
    escape(text) { isUnreserved($0) || $0.isOne(of: kept) }
  }

  /// A path or query that a client sent, made safe to stand in a link without changing its meaning.
  package static func sanitize(_ text: String) -> String {
    escape(text) { isUnreserved($0) || $0.isOne(of: "%/=&+:@!$'()*?") }
  }

  /// Text that can stand in a header: no line break, and no bytes whose encoding a client would have to guess.
  package static func escapeForHeader(_ text: String) -> String { escape(text) { $0 >= 0x20 && $0 < 0x7F } }

  /// Bytes from the wire as text, with all but visible ASCII percent-encoded.
  package static func visible(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    // With no early exit, the compiler tests many bytes at once.
    let isVisible = bytes.reduce(0) { max($0, $1 &- 0x21) } < 0x7F - 0x21
    return (isVisible ? nil : escape(bytes) { $0 > 0x20 && $0 < 0x7F }) ?? String(utf8: bytes)
  }

  /// Whether text is a host name or address with an optional port, and nothing more.
  package static func isPlainHost(_ text: String) -> Bool {
    let (host, port) = splitPort(text)
    let isLiteral = host.utf8.count > 2 && host.hasPrefix("[") && host.hasSuffix("]")
    let isValid =
      isLiteral
      ? host.utf8.dropFirst().dropLast().allSatisfy { $0.hexValue != nil || $0.isOne(of: ":.") }
      : (1...253).contains(host.utf8.count) && host.utf8.allSatisfy(isUnreserved)
    return isValid && (port.map { ($0.wholeNumber ?? .max) <= 65_535 } ?? true)
  }

  /// Splits `host:port`. An IPv6 address keeps its brackets.
  package static func splitPort(_ text: String) -> (host: String, port: String?) {
    guard let colon = text.utf8.lastIndex(of: UInt8(ascii: ":")), text.utf8.last != UInt8(ascii: "]") else {
      return (text, nil)
    }
    return (String(utf8: text.utf8[..<colon]), String(utf8: text.utf8[colon...].dropFirst()))
  }

  /// Splits `scheme://host/rest`; nil when the text has no scheme.
  package static func splitOrigin(_ url: String) -> (scheme: String, host: String, rest: String)? {
    let (scheme, after) = url.cut(at: ":")
    guard let after, after.hasPrefix("//"), scheme.isToken else { return nil }
    let host = after.utf8.dropFirst(2).prefix { !$0.isOne(of: "/?#") }
    return (scheme, String(utf8: host), String(utf8: after.utf8.dropFirst(2 + host.count)))
  }

  private static func isUnreserved(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte == "-" || byte == "." || byte == "_" || byte == "~"
  }

  @inline(__always)
  private static func escape(_ text: String, keeping isKept: (UInt8) -> Bool) -> String {
    var copy = text
    return copy.withUTF8 { escape($0, keeping: isKept) } ?? text
  }

  /// Nil when nothing needs escaping.
  @inline(__always)
  private static func escape(_ bytes: UnsafeBufferPointer<UInt8>, keeping isKept: (UInt8) -> Bool) -> String? {
    guard !bytes.allSatisfy(isKept) else { return nil }
    return ByteWriter.text { writer in
      for byte in bytes {
        if isKept(byte) {
          writer.append(byte)
        } else {
          writer.append(ascii: "%")
          writer.append(hex: UInt64(byte), digits: 2, uppercase: true)
        }
      }
    }
  }
}

/// Any text as a header's whole value, spelled so that it comes back from a client as it left.
package enum HeaderText {
  /// Percent-encodes what is not printable ASCII, a space at either end, and a `%` that would be read as an escape.
  package static func encode(_ text: String) -> String {
    let bytes = Array(text.utf8)
    return ByteWriter.text { writer in
      for (index, byte) in bytes.enumerated() {
        let isEnd = index == 0 || index == bytes.count - 1
        if byte >= (isEnd ? 0x21 : 0x20), byte < 0x7F, escape(at: index, in: bytes) == nil {
          writer.append(byte)
        } else {
          writer.append(ascii: "%")
          writer.append(hex: UInt64(byte), digits: 2, uppercase: true)
        }
      }
    }
  }

  /// Text that `encode` cannot have written, such as `a%2Fb`, is the client's own and stays as it is.
  package static func decode(_ text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "%")) else { return text }
    let bytes = Array(text.utf8)
    var (plain, index) = ([UInt8](), 0)
    while index < bytes.count {
      let escaped = escape(at: index, in: bytes)
      plain.append(escaped ?? bytes[index])
      index += escaped == nil ? 1 : 3
    }
    let decoded = String(utf8: plain)
    return encode(decoded).equalsIgnoringCase(text) ? decoded : text
  }

  private static func escape(at index: Int, in bytes: [UInt8]) -> UInt8? {
    guard bytes[index] == "%", index + 2 < bytes.count, let high = bytes[index + 1].hexValue,
      let low = bytes[index + 2].hexValue
    else { return nil }
    return high << 4 | low
  }
}

/// The encoding of RFC 4648 that is safe in a URL, without padding.
package enum Base64URL {
  package static let alphabet: [UInt8] = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".utf8)

  private static let values: [UInt8?] = (0...255).map { alphabet.firstIndex(of: $0).map(UInt8.init) }

  package static func encode(_ bytes: [UInt8]) -> String {
    String(utf8: regroup(bytes + [0], from: 8, to: 6).prefix((bytes.count * 4 + 2) / 3).map { alphabet[Int($0)] })
  }

  package static func decode(_ text: String) -> [UInt8]? {
    let symbols = text.utf8.compactMap { values[Int($0)] }
    return symbols.count == text.utf8.count ? regroup(symbols, from: 6, to: 8) : nil
  }

  /// Ordinary base64, which may be padded and broken into lines.
  package static func decode(standard text: String) -> [UInt8]? {
    let symbols = text.utf8.filter { !$0.isSpace && $0 != "=" }
    return decode(String(utf8: symbols.map { $0 == "+" ? UInt8(ascii: "-") : $0 == "/" ? UInt8(ascii: "_") : $0 }))
  }

  /// Bits that are left over at the end are dropped.
  private static func regroup(_ groups: [UInt8], from old: Int, to new: Int) -> [UInt8] {
    var regrouped: [UInt8] = []
    var bits = 0
    var count = 0
    for group in groups {
      bits = (bits & 0xFF) << old | Int(group)
      count += old
      while count >= new {
        count -= new
        regrouped.append(UInt8(bits >> count & (1 << new - 1)))
      }
    }
    return regrouped
  }
}

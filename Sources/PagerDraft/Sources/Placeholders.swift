import PagerFormats

/// What tools put into a saved body: Postman's `{{variable}}`, and the `<SECRET>` of a recorder's filter.
enum Placeholders {
  /// In JSON, one that is not in quotes becomes `bareValue`, and comments go too.
  static func removed(from body: [UInt8], bareValue: String) -> [UInt8] {
    var (rest, result, isQuoted) = (body[...], [UInt8](), false)
    let isJSON = rest.trimmed.first?.isOne(of: "{[/") == true
    func text(after opener: String, _ closer: String) -> ArraySlice<UInt8>? {
      guard rest.starts(with: opener.utf8) else { return nil }
      let end = rest.dropFirst(opener.utf8.count).drop { !$0.isOne(of: "{}<>\"") }
      return end.starts(with: closer.utf8) ? end.dropFirst(closer.utf8.count) : nil
    }
    while let byte = rest.first {
      let isBare = isJSON && !isQuoted
      if byte.isOne(of: "{<"), let after = text(after: "{{", "}}") ?? (isBare ? text(after: "<", ">") : nil) {
        if isBare { result += bareValue.utf8 }
        rest = after
      } else if isBare, byte == "/", rest.starts(with: "//".utf8) {
        rest = rest.drop { $0 != "\n" }
      } else if isBare, byte == "/", rest.starts(with: "/*".utf8) {
        while !rest.isEmpty, !rest.starts(with: "*/".utf8) { rest = rest.dropFirst() }
        rest = rest.dropFirst(2)
      } else {
        if byte == "\"" { isQuoted.toggle() }
        result.append(rest.removeFirst())
        if isQuoted, byte == "\\", let escaped = rest.popFirst() { result.append(escaped) }
      }
    }
    return result
  }
}

import PagerFormats

/// Free text in which a request may be spelled out: a link, a GraphQL query, a script, a client's last words.
extension Masker {
  private typealias Bytes = ArraySlice<UInt8>

  /// Masks `name=value`, `"name": value`, `(name: "value")`, `'Name: value'`, `--name value` and `://user:value@`.
  package func text(_ text: String) -> String {
    guard text.utf8.contains(where: { $0.isOne(of: "=: ") }) else { return text }
    let bytes = Array(text.utf8)
    var (masked, rest) = ([UInt8](), bytes[...])
    // The last byte before `rest` that is no space.
    var lead: UInt8 = 0
    while let first = rest.first {
      let name = rest.prefix { $0.isLetter || $0.isDigit || $0.isOne(of: "_-.%") }
      var end = rest.startIndex + max(1, name.count)
      if !name.isEmpty, let value = credential(named: name, lead: lead, in: bytes[end...]) {
        let secret = value.dropFirst(Self.schemeLength(in: value))
        // `$TOKEN` only says where the credential is.
        let isKept = secret.isEmpty || secret.first == UInt8(ascii: "$")
        masked += bytes[rest.startIndex..<secret.startIndex] + (isKept ? Array(secret) : Array(Self.mask.utf8))
        end = secret.endIndex
      } else {
        masked += bytes[rest.startIndex..<end]
      }
      if !first.isSpace { lead = bytes[end - 1] }
      rest = bytes[end...]
    }
    return String(utf8: masked)
  }

  /// The words of a command. Where a whole word is a value, it may hold spaces.
  package func command(_ words: [String], isFile: (String) -> Bool) -> [String] {
    zip([""] + words, words).map { previous, word in
      if takesCredential(option: previous), !word.hasPrefix("-"), !isFile(word) { return Self.mask }
      let (option, attached) = word.cut(at: "=")
      if let attached, takesCredential(option: option) { return isFile(attached) ? word : "\(option)=\(Self.mask)" }
      let (name, value) = word.cut(at: ":")
      guard let value, name.isToken, hides(name) else { return text(word) }
      return "\(name): \(header(.init(name, value.trimmed)))"
    }
  }

  private func takesCredential(option: String) -> Bool {
    option.hasPrefix("-") && !option.hasPrefix("--no-") && option.isToken && hides(String(option.drop { $0 == "-" }))
  }

  /// Where the value is in `rest`, if the name before it is a credential's.
  private func credential(named bytes: Bytes, lead: UInt8, in rest: Bytes) -> Bytes? {
    guard let next = rest.first, next.isOne(of: "=:\"' ]") else { return nil }
    if rest.starts(with: "://".utf8) {
      let host = rest.dropFirst(3).prefix { !$0.isSpace && !$0.isOne(of: "/?#\"'") }
      return host.lastIndex(of: UInt8(ascii: "@")).map { host[..<$0] }
    }
    let name = URLText.decode(String(utf8: bytes), plusIsSpace: false) ?? String(utf8: bytes)
    if next == " " {
      let value = rest.drop(while: \.isSpace)
      return takesCredential(option: name) && value.first != UInt8(ascii: "-") ? Self.value(starting: value) : nil
    }
    guard hides(name) else { return nil }
    let isQuoted = next.isOne(of: "\"'")
    let separator = rest.dropFirst(isQuoted || next == "]" ? 1 : 0)
    if separator.starts(with: "==".utf8) { return nil }
    if separator.first == UInt8(ascii: "=") { return Self.value(starting: separator.dropFirst()) }
    guard separator.first == UInt8(ascii: ":") else { return nil }
    let value = separator.dropFirst().drop(while: \.isSpace)
    let isString = value.first?.isOne(of: "\"'") == true
    if isQuoted { return isString ? Self.value(starting: value) : value.prefix(Self.length(ofValueStarting: value)) }
    // Anywhere else, a colon is punctuation: `KeyError: 'next'`.
    if lead.isOne(of: "{(,") { return isString ? Self.value(starting: value) : nil }
    return lead.isOne(of: "\"'>") ? value.prefix { !$0.isOne(of: "\"'\n") } : nil
  }

  /// The inside of quotes, or else one word.
  private static func value(starting text: Bytes) -> Bytes {
    guard let quote = text.first, quote.isOne(of: "\"'") else {
      return text.prefix { !$0.isSpace && !$0.isOne(of: "&\"'<>)") }
    }
    var isEscaped = false
    return text.dropFirst().prefix { byte in
      defer { isEscaped = !isEscaped && byte == "\\" }
      return isEscaped || byte != quote
    }
  }
}

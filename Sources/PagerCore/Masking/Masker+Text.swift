import PagerFormats

/// Free text in which a request may be spelled out: a link, a GraphQL query, a script, a client's last words.
extension Masker {
  private typealias Bytes = ArraySlice<UInt8>

  /// Masks `name=value`, `"name": value`, `(name: "value")`, `Name: value`, `--name value`, `-u user:value` and
  /// `://user:value@`.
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
      if let password = Self.password(in: Array(word.utf8)[...], after: previous) {
        return String(utf8: word.utf8.prefix(password.startIndex)) + Self.mask
      }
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

  /// That of curl's `-u ann:password`. Other programs take a URL, a host with its port, or Docker's `1000:1000` there.
  private static func password(in value: Bytes, after option: String) -> Bytes? {
    guard ["-u", "--user"].contains(option), let colon = value.firstIndex(of: UInt8(ascii: ":")) else { return nil }
    let password = value[colon...].dropFirst()
    // Some APIs take their key as the user, with no password.
    if password.isEmpty { return value }
    return password.prefix { $0 != UInt8(ascii: "/") }.allSatisfy(\.isDigit) ? nil : password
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
      guard name.hasPrefix("-"), value.first != UInt8(ascii: "-") else { return nil }
      let word = Self.value(starting: value)
      return takesCredential(option: name) ? word : Self.password(in: word, after: name)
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
    let line = value.prefix { !$0.isOne(of: "\"'\n") }
    if Self.schemeLength(in: value) > 0 { return line }
    if lead.isOne(of: "{(,") { return isString ? Self.value(starting: value) : nil }
    if lead.isOne(of: "\"'>") { return line }
    // Anywhere else, a colon is mostly punctuation. `KeyError: 'next'` and Node's `code: 'EPIPE'` say what went wrong.
    let isFault = name == "code" || ["Error", "Exception", "Warning"].contains { name.hasSuffix($0) }
    let isHeader = value.startIndex > separator.startIndex + 1 && (lead == 0 || name.includes("-"))
    return isHeader && !isFault ? (isString ? Self.value(starting: value) : line) : nil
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

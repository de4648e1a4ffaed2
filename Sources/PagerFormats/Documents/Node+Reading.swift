import PagerSystem

/// Typed access. Each of these throws an `InputError` that points at the node and says what would be right.
extension Node {
  package func mistake(_ message: String) -> InputError { InputError(message, at: place) }

  package func expected(_ what: String) -> InputError {
    let found: String
    switch content {
    case .list: found = "a list"
    case .map: found = "a map"
    case .scalar(.null): found = "nothing"
    case .scalar(.string(let text)): found = Wording.quoted(text)
    case .scalar(let value): found = String(value.text.prefix(40))
    }
    return mistake("expected \(what), found \(found)")
  }

  package func map(of what: String) throws -> [Entry] {
    guard let entries else { throw expected("a map of \(what)") }
    return entries
  }

  package func list(of what: String) throws -> [Node] {
    guard let elements else { throw expected("a list of \(what)") }
    return elements
  }

  /// For keys that take one value or a list of them.
  package var oneOrMany: [Node] { elements ?? [self] }

  /// Checks that this is a map with no keys but these.
  package func allowKeys(_ keys: [String]) throws {
    for entry in try map(of: Wording.list(keys.prefix(6) + (keys.count > 6 ? ["so on"] : []))) {
      guard keys.contains(entry.key) else {
        throw InputError(Wording.unknown("key", entry.key, among: keys), at: entry.place)
      }
    }
  }

  package func required(_ key: String) throws -> Node {
    guard let node = self[key] else { throw mistake("the key \"\(key)\" is missing here") }
    return node
  }

  package func id() throws -> JSON {
    guard let scalar, scalar.scalarText != nil else { throw expected("an id, as a number or text") }
    return scalar
  }

  /// Any scalar but null, as text.
  package func text() throws -> String {
    guard let text = scalar?.scalarText else { throw expected("text") }
    return text
  }

  package func name() throws -> String {
    guard let text = scalar?.scalarText, !text.isEmpty else { throw expected("a name") }
    return text
  }

  package func names() throws -> [String] { try oneOrMany.map { try $0.name() } }

  package func flag() throws -> Bool {
    guard case .bool(let flag) = scalar else { throw expected("true or false") }
    return flag
  }

  package func integer(in range: ClosedRange<Int>) throws -> Int {
    if let value = scalar?.int, range.contains(value) { return value }
    let bound = range.upperBound == .max ? "" : " to \(Wording.grouped(range.upperBound))"
    var error = expected("a whole number from \(Wording.grouped(range.lowerBound))\(bound)")
    if let value = scalar?.int, value > range.upperBound, range.upperBound >= 10_000 {
      error.message += ", which is over the limit"
      error.isOverLimit = true
    } else if place.line > 0, scalar?.string?.wholeNumber.map(range.contains) == true {
      error.message += "; remove the quotes"
    }
    throw error
  }

  package func duration(upTo limit: Nanoseconds) throws -> Nanoseconds {
    guard let text = scalar?.scalarText else { throw expected("a duration such as 250ms") }
    let duration = try InputError.locating(at: place) { try DurationText.parse(text) }
    guard duration <= limit else {
      let minutes = Wording.count(limit / (60 * .second), "minute")
      throw InputError("\(Wording.quoted(text)) is over the limit of \(minutes)", at: place, isOverLimit: true)
    }
    return duration
  }

  package func choice(_ kind: String, among names: [String]) throws -> String {
    guard let name = scalar?.scalarText else { throw expected(Wording.list(names, "or")) }
    guard names.contains(name) else { throw mistake(Wording.unknown(kind, name, among: names)) }
    return name
  }

  package func choice<Choice: RawRepresentable<String> & CaseIterable>(_ kind: String) throws -> Choice {
    let name = try choice(kind, among: Choice.allCases.map(\.rawValue))
    guard let choice = Choice(rawValue: name) else { throw expected(kind) }
    return choice
  }
}

import PagerFormats

/// What a request asks for, read and checked without looking at the list.
/// Unchecked `Sendable`: nothing changes after `init`.
final class PageRequest: @unchecked Sendable {
  /// A cursor, a keyset id, or the values of a key.
  struct Anchor {
    let text: String
    let parameter: String
    var values: [JSON] = []
  }

  enum Position {
    case unspecified
    case end
    /// Counted from 0.
    case page(Int)
    case lastPage
    case offset(Int)
    case beyond(Anchor, isBefore: Bool)
    case focus(String, parameter: String)
  }

  let paging: Paging
  let walk: WalkKey
  private let isSpelledForHeaders: Bool
  private(set) var position: Position = .unspecified
  /// Where the page must stop, on the side that it travels toward.
  private(set) var bound: Anchor?
  /// A backward page is taken from the first so many rows after its bound.
  private(set) var firstCount: Int?
  /// Nil when the client sent none.
  private(set) var size: Int?
  /// A declared parameter that the query holds twice.
  private(set) var repeatedParameter: String?
  private(set) var hasEmptyPosition: Bool = false

  init(_ parameters: Parameters, paging: Paging, isSpelledForHeaders: Bool) throws {
    self.paging = paging
    self.isSpelledForHeaders = isSpelledForHeaders
    walk = try WalkKey(paging) { parameters[$0] }
    try readPosition(parameters)
    try readSize(parameters)
    let query = parameters.query
    guard query.count > 1 else { return }
    repeatedParameter = paging.declaredParameters.first { name in query.count { $0.name == name } > 1 }
  }

  private func readPosition(_ parameters: Parameters) throws {
    let forward = parameters.first(of: paging.position).flatMap { $0.value == paging.firstPageWord ? nil : $0 }
    let backward = parameters.first(of: paging.before)
    let focus = parameters.first(of: paging.focus)
    let isFromEnd = parameters.first(of: paging.size.backwardParameters) != nil
    if paging.takesBothBounds, focus == nil {
      let isFromStart = !paging.size.backwardParameters.isEmpty && parameters.first(of: paging.size.parameters) != nil
      let isBackward = isFromEnd || (backward != nil && !isFromStart)
      let start = try (isBackward ? backward : forward).map { try anchor($0, in: parameters) }
      position = start.map { .beyond($0, isBefore: isBackward) } ?? (isBackward ? .end : .unspecified)
      bound = try (isBackward ? forward : backward).map { try anchor($0, in: parameters) }
    } else if let (name, value) = backward {
      guard forward == nil else {
        throw APIError(
          .invalidParameter, "\(forward?.name ?? "") and \(name) cannot be sent together", parameter: name, value: value
        )
      }
      position = .beyond(try anchor((name, value), in: parameters), isBefore: true)
    } else if let (name, value) = focus {
      position = .focus(value, parameter: name)
    } else if let forward {
      position = try readForward(forward, in: parameters) ?? .unspecified
    } else if isFromEnd {
      position = .end
    }
    if case .unspecified = position, forward == nil {
      hasEmptyPosition = paging.position.contains { parameters[$0]?.isEmpty == true }
    }
  }

  private func readForward(_ given: (name: String, value: String), in parameters: Parameters) throws -> Position? {
    func number(from least: Int) throws -> Int? {
      try Self.number(given.name, from: least, in: parameters, ignoringJunk: paging.ignoresJunkNumbers)
    }
    switch paging.strategy {
    case .page:
      return given.value == paging.lastPageWord
        ? .lastPage : try number(from: paging.base).map { .page($0 - paging.base) }
    case .offset where given.name.equalsIgnoringCase(RowRange.parameter):
      guard let range = RowRange(given.value) else {
        if paging.ignoresJunkNumbers { return nil }
        throw APIError.invalid(given.name, given.value, allowed: "a first and a last row, as in 0-9 or items=10-19")
      }
      size = try range.count.map { try checked($0, from: given) }
      return .offset(range.first)
    case .offset: return try number(from: paging.base).map { .offset($0 - paging.base) }
    case .cursor, .keyset: return .beyond(try anchor(given, in: parameters), isBefore: false)
    }
  }

  private func anchor(_ given: (name: String, value: String), in parameters: Parameters) throws -> Anchor {
    // What came in a header is decoded already.
    let isEncoded = isSpelledForHeaders && !Parameters.isHeader(given.name)
    var anchor = Anchor(text: isEncoded ? HeaderText.decode(given.value) : given.value, parameter: given.name)
    if let key = paging.key {
      let value = parameters.value(of: given.name) ?? .null
      anchor.values = try key.read(value.string == nil ? value : .string(anchor.text), parameter: given.name)
    }
    return anchor
  }

  private func readSize(_ parameters: Parameters) throws {
    func size(in names: [String]) throws -> Int? {
      guard let given = parameters.first(of: names) else { return nil }
      let isIgnored = paging.size.junk == .ignored || (paging.size.junk == .lenient && Int(given.value) == nil)
      return try Self.number(given.name, from: paging.size.minimum, in: parameters, ignoringJunk: isIgnored)
        .map { try checked($0, from: given) }
    }
    var asked = try size(in: paging.size.parameters)
    if asked == nil || paging.takesBothBounds, let backward = try size(in: paging.size.backwardParameters) {
      firstCount = asked
      asked = backward
    }
    // Beside a range, the smaller of the two holds.
    if let asked { self.size = min(asked, self.size ?? asked) }
  }

  private func checked(_ size: Int, from given: (name: String, value: String)) throws -> Int {
    guard size <= paging.size.maximum || !paging.size.refusesOversize else {
      let most = paging.size.maximum
      let isRange = given.value.wholeNumber == nil
      throw APIError.invalid(
        given.name, given.value,
        allowed: isRange ? "a range of at most \(most) rows" : "a whole number from \(paging.size.minimum) to \(most)")
    }
    return min(size, paging.size.maximum)
  }

  private static func number(_ name: String, from least: Int, in parameters: Parameters, ignoringJunk: Bool) throws
    -> Int?
  {
    do {
      return try parameters.integer(name, in: least...Limits.exactInteger)
    } catch  where ignoringJunk {
      return nil
    }
  }
}

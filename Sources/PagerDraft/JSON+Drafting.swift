import PagerFormats

extension JSON {
  /// Generators of descriptions also write 100 as `100.0` and as `"100"`.
  var looseInt: Int? { scalarText.flatMap(Double.init).flatMap { Int(exactly: $0) } }

  /// As a request would send it.
  var plainText: String { scalarText ?? text }

  /// As a config spells names.
  static func oneOrMany(_ names: [String]) -> JSON { names.count == 1 ? .string(names[0]) : .strings(names) }

  func mappingText(_ transform: (String) -> String) -> JSON {
    switch self {
    case .string(let text): .string(transform(text))
    case .array(let elements): .array(elements.map { $0.mappingText(transform) })
    case .object(let members): .object(members.map { Member($0.key, $0.value.mappingText(transform)) })
    default: self
    }
  }

  /// With what only another reply of the same call has.
  func filled(from other: JSON) -> JSON {
    if let own = elements, let others = other.elements {
      let relations = own.compactMap(Leaf.relation)
      guard relations.count == own.count, !own.isEmpty else {
        return .array(own + others.prefix(Swift.max(0, 500 - own.count)))
      }
      return .array(own + others.filter { !relations.contains(Leaf.relation(of: $0) ?? "") })
    }
    // PHP spells an empty object as an empty array.
    guard let own = members, let others = other.members else {
      return self == .null || self == "" || self == [] && other.members != nil ? other : self
    }
    return .object(
      (own + others).grouped(by: \.key).map { key, same in
        Member(key, same.dropFirst().reduce(same[0].value) { $0.filled(from: $1.value) })
      })
  }
}

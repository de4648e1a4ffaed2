import PagerFormats

/// The keys near the top of some replies. Two values of one parameter give replies of one shape, and two calls seldom do.
struct Shape {
  private let keys: Set<String>

  init(of replies: [JSON]) { keys = Set(replies.flatMap { Self.keys(of: $0, depth: 2) }) }

  /// Whether each has a key that the other has not.
  func differs(from other: Shape) -> Bool { !keys.isSubset(of: other.keys) && !keys.isSuperset(of: other.keys) }

  /// Whether they differ by more than optional fields would explain.
  func isUnlike(_ other: Shape) -> Bool {
    differs(from: other) && keys.intersection(other.keys).count * 3 < max(keys.count, other.keys.count) * 2
  }

  private static func keys(of value: JSON, depth: Int) -> [String] {
    if let elements = value.elements { return ["[]"] + elements.prefix(1).flatMap { keys(of: $0, depth: depth) } }
    guard depth > 0 else { return [] }
    return (value.members ?? []).flatMap { member in
      [member.key] + keys(of: member.value, depth: depth - 1).map { member.key + "." + $0 }
    }
  }
}

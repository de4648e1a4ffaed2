import PagerFormats

/// The keys near the top of some good replies. Two values in one place give one shape, and two calls seldom do.
struct Shape {
  private let keys: Set<[String]>

  init(of exchanges: [SavedExchange]) { self.init(exchanges, entersLists: true) }

  /// Without the fields of items, which a filter may change, nor the keys that only hold others.
  init(around exchanges: [SavedExchange]) { self.init(exchanges, entersLists: false) }

  private init(_ exchanges: [SavedExchange], entersLists: Bool) {
    func keys(of value: JSON, at path: [String]) -> [[String]] {
      if let elements = value.elements {
        return [path + ["[]"]] + elements.prefix(entersLists ? 1 : 0).flatMap { keys(of: $0, at: path) }
      }
      guard let members = value.members, !members.isEmpty, path.count < 2 else { return path.isEmpty ? [] : [path] }
      return (entersLists && !path.isEmpty ? [path] : []) + members.flatMap { keys(of: $0.value, at: path + [$0.key]) }
    }
    self.keys = Set(exchanges.filter { !$0.isRefusal }.flatMap { keys(of: $0.body, at: []) })
  }

  /// Whether they differ by more than optional fields would explain.
  func isUnlike(_ other: Shape) -> Bool {
    !keys.isSubset(of: other.keys) && !keys.isSuperset(of: other.keys)
      && keys.intersection(other.keys).count * 3 < max(keys.count, other.keys.count) * 2
  }

  var isOfPerson: Bool { keys.contains { Words($0.last ?? "").has("name", "login", "username", "bio", "avatar") } }
}

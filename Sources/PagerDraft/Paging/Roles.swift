import PagerCore
import PagerFormats

/// The placeholder that a value around a list stands for.
typealias Role = Guess<Placeholder.Name>

/// The values around one list, with their roles.
struct Roles {
  /// Each path once, with a value that is not null if any page has one.
  let leaves: [Leaf]
  /// Those that have a role.
  let bound: [Leaf]
  private let byPath: [[String]: Leaf]
  private let roles: [[String]: Role]

  init(_ witness: any Witness, paging: PagingGuess) {
    let all = witness.onward[paging.position.page].leaves + witness.onward.flatMap(\.leaves)
    let filled = Dictionary(all.filter { !$0.isEmpty }.map { ($0.path, $0) }) { first, _ in first }
    leaves = all.uniqued { $0.path }.map { filled[$0.path] ?? $0 }
    byPath = Dictionary(uniqueKeysWithValues: leaves.map { ($0.path, $0) })
    let roles = witness.roles(of: leaves, under: paging)
    (self.roles, bound) = (roles, leaves.filter { roles[$0.path] != nil })
  }

  subscript(path: [String]) -> Role? { roles[path] }

  func leaf(at path: [String]) -> Leaf? { byPath[path] }

  var names: [[String]: Placeholder.Name] { roles.mapValues(\.value) }

  func has(_ names: Placeholder.Name...) -> Bool { roles.values.contains { names.contains($0.value) } }

  /// Nil where the role is a guess, as the number may then be anything, such as someone's savings.
  func number(for name: Placeholder.Name) -> Int? {
    bound.first { roles[$0.path]?.value == name && roles[$0.path]?.doubt == nil && $0.number != nil }?.number
  }
}

extension Role {
  private static let meanings: [Placeholder.Name: String] = [
    .total: "the list's length", .count: "this page's length", .totalPages: "the number of pages",
    .size: "the size asked for",
  ]

  /// `count`, `size` and `total` each mean any of the three somewhere.
  init?(counting ballot: Ballot<Placeholder.Name>) {
    guard let winner = ballot.winner else { return nil }
    self.init(winner, doubt: ballot.rival.map { "not \(Self.meanings[$0] ?? ""), which is {{\($0.rawValue)}}" })
  }

  /// The position of a page, or the link to it. Unless it is sure, its guess offers the other.
  init?(toward direction: Leaf.Direction, isLink: Bool, isSure: Bool = true) {
    let (own, url) = (direction.rawValue, direction.rawValue + "_url")
    guard let name = Placeholder.Name(rawValue: isLink ? url : own) else { return nil }
    let doubt =
      isLink
      ? "that it is a URL; for a number write {{\(own):string}}" : "a position, not a URL; for a URL write {{\(url)}}"
    self.init(name, doubt: isSure ? nil : doubt)
  }
}

extension Witness {
  /// A link that is not named for a direction may still lead to this list.
  func role(of leaf: Leaf, linkingTo link: Target, from position: Position) -> Role? {
    if leaf.words.isAboutPaging(or: sample.name), let direction = leaf.direction {
      return Role(toward: direction, isLink: true)
    }
    guard let own = sample.target ?? onward.lazy.compactMap(\.link).first, link.segments == own.segments else {
      return leaf.words.all == ["href"] && leaf.path.count == 1 ? Role(.selfURL) : nil
    }
    guard !link.query.isEmpty else { return Role(.path) }
    let isOnward = ![nil, position.current?.scalarText].contains(link[position.name]) && !hasLinks
    return isOnward ? Role(.nextURL, doubt: "that this leads to the next page") : Role(.selfURL)
  }

  var hasLinks: Bool { onward.contains { $0.link != nil } }

  /// Whether what leads on stays when nothing follows, by its name.
  func isEndCursor(_ token: Leaf) -> Bool { token.words.has("end", "last") || token.parent.has("cursors") && hasLinks }
}

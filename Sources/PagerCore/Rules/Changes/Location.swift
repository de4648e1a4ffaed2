import PagerFormats

/// Where in the list a change happens.
enum Location: Equatable, Sendable {
  case head, tail, ahead, anchor, random
  case row(Int)

  private static let named: KeyValuePairs<String, Location> = [
    "head": .head, "tail": .tail, "ahead": .ahead, "random": .random, "anchor": .anchor,
  ]

  init(_ node: Node?) throws {
    guard let node else {
      self = .head
      return
    }
    if case .number = node.scalar {
      self = .row(try node.integer(in: 0...Limits.items))
      return
    }
    let name = try node.choice("place", among: Self.named.map(\.key))
    self = Self.named.first { $0.key == name }?.value ?? .head
  }

  var mistakeOutsideRule: EditError? { self == .ahead || self == .anchor ? .noPage : nil }

  func phrase(_ preposition: String) -> String {
    switch self {
    case .head: "\(preposition) the head"
    case .tail: "\(preposition) the tail"
    case .ahead: "\(preposition) the start of the next page"
    case .anchor: "\(preposition) the end of the page"
    case .random: "\(preposition) random places"
    case .row(let row): "\(preposition) row \(row)"
    }
  }
}

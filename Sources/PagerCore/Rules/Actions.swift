import PagerFormats

/// Something that a rule does.
protocol Action: Sendable {
  /// What the endpoint lacks for it to show, if anything. It completes the sentence "it needs …".
  func unmetNeed(in endpoint: Endpoint) -> String?
  /// Why it cannot act on a client that pages like this, if so.
  func misfit(for client: ClientTraits) -> String?
  /// Why a client of this endpoint would notice nothing, even if the rule acted on another.
  func misfit(for endpoint: Endpoint) -> String?
}

/// An action that has a key of its own in a rule.
protocol KeyedAction: Action {
  static var key: String { get }
  init(_ node: Node) throws
}

extension Action {
  func unmetNeed(in endpoint: Endpoint) -> String? { nil }
  func misfit(for client: ClientTraits) -> String? { nil }
  func misfit(for endpoint: Endpoint) -> String? { nil }
}

/// How a client pages.
package struct ClientTraits: Sendable {
  /// The largest that has been in force.
  package let pageSize: Int
  package let sendsSize: Bool

  package init(of pages: [PageFetch]) {
    pageSize = pages.map(\.size).max() ?? 1
    sendsSize = pages.contains(where: \.isSizeAsked)
  }
}

/// Every action that a rule can name. A new one is a file of its own and an entry here.
enum Actions {
  private static let keyed: [any KeyedAction.Type] = [
    Insert.self, Delete.self, Move.self, Update.self, Touch.self, Delay.self, Drip.self, Hold.self, Fail.self,
    RateLimit.self,
    Fault.self, ExpireTokens.self,
  ]

  /// In the order that they are applied: those that cut the page anew come first.
  static let quirks: [any Quirk] = [
    ExpiredCursor(), SizeCap(), Overlap(), EmptyPage(), NullCursor(), ShortPage(), TrailingPage(), NullList(),
    HighTotal(),
    AwkwardCursor(), StuckCursor(), CirclingCursor(), RelativeLinks(), ExtraLinks(), OddLinks(), UnstableTies(),
  ]

  private static let changes: [any Change.Type] = keyed.compactMap { $0 as? any Change.Type }

  static var keys: [String] { keyed.map { $0.key } + ["quirk"] }

  static var changeKeys: [String] { changes.map { $0.key } }

  static func read(_ entry: Node.Entry) throws -> [any Action] {
    guard entry.key == "quirk" else { return try keyed.filter { $0.key == entry.key }.map { try $0.init(entry.value) } }
    let names = try entry.value.oneOrMany.map { try $0.choice("quirk", among: quirks.map(\.name)) }
    return quirks.filter { names.contains($0.name) }
  }

  /// Reads `{"insert": 2}`, or a list of such.
  static func readChanges(_ node: Node) throws -> [any Change] {
    let keys = changeKeys
    let read = try node.oneOrMany.flatMap { part in
      try part.allowKeys(keys)
      return try (part.entries ?? []).compactMap { entry in try changes.first { $0.key == entry.key }?.init(entry.value)
      }
    }
    guard !read.isEmpty else { throw node.mistake("give a change: \(Wording.list(keys, "or"))") }
    guard read.count <= Limits.edits else { throw EditError.tooManyEdits }
    return read
  }
}

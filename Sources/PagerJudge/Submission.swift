import PagerCore
import PagerFormats

/// What a test asks to have judged.
package struct Submission: Sendable {
  /// How far the client meant to go.
  package enum Scope: String, CaseIterable, Sendable {
    case all, forward, backward, visited
  }

  /// Which of a collection's walks are judged.
  package enum Lists: String, CaseIterable, Sendable {
    case latest, all
  }

  /// A test asks for itself. `check` asks about its baseline, and about the scenarios of a client that passed that.
  package enum Asker: Sendable {
    case test, baseline, scenario
  }

  /// What the client ended up with. Nil to judge its requests alone.
  package var ids: IDList?
  package var scope: Scope = .all
  package var lists: Lists = .latest
  /// Whether the ids are those of a connector's destination, to be compared with the list as it is now.
  package var isSync: Bool = false
  package var isStrict: Bool = false
  package var ignored: [Finding.Code] = []
  package var collection: String?
  /// The lists that the client meant to fetch: one for each combination of values. An empty value is no filter.
  package var parameters: [String: [String]]?
  /// For a client that gave up, and so owes no items.
  package var judgesConductOnly: Bool = false
  package var asker: Asker = .test
  /// Lists that the baseline owed, and that this run owes too if it asks for any part of them.
  package var alsoOwed: [WalkKey] = []
  /// The runs of a sync, each with its last request, how it ended if not well, as in "was killed", and what the
  /// destination then held if that is known.
  package var runs: [(lastRequest: Int, ending: String?, held: IDList?)] = []
  /// Two versions of a row have one stamp.
  package var needsVersion: Bool = false
  /// Set if the ids are those on a feed's screen.
  package var visit: Visit?
  /// Whole items, whose ids can be read once it is known which collection is judged.
  private var items: [Node]?

  package init() {}

  package init(_ node: Node) throws {
    try node.allowKeys(["ids", "items", "scope", "lists", "strict", "ignore", "collection", "params", "sync"])
    if let list = node["ids"], list.scalar != .null {
      ids = try list.list(of: "ids").reduce(into: IDList()) { $0.append(try $1.id()) }
    }
    if let list = node["items"], list.scalar != .null {
      guard ids == nil else { throw list.mistake("give ids or items, not both") }
      items = try list.list(of: "items")
    }
    isSync = try node["sync"]?.flag() ?? false
    if isSync, ids == nil, items == nil { throw node.mistake("a sync is judged by its rows; give items") }
    scope = try node["scope"]?.choice("scope") ?? .all
    lists = try node["lists"]?.choice("lists") ?? .latest
    isStrict = try node["strict"]?.flag() ?? false
    ignored = try node["ignore"]?.oneOrMany.map { try $0.choice("finding code") } ?? []
    collection = try node["collection"]?.name()
    parameters = try node["params"].map { map in
      Dictionary(try map.map(of: "parameters to values").map { ($0.key, try $0.value.oneOrMany.map { try $0.text() }) })
      { first, _ in first }
    }
  }

  var isOnRequestsOnly: Bool { ids == nil && items == nil }

  mutating func readItems(idPath: [String]) throws {
    ids =
      try items.take()?.reduce(into: IDList()) { ids, node in
        let item = node.json
        guard let id = item[path: idPath], id.scalarText != nil else {
          throw node.expected("an item with the field \(Wording.quoted(idPath.joined(separator: ".")))")
        }
        ids.append(id, of: item.bytes)
      } ?? ids
  }

  /// The walks that `parameters` name, if they name any.
  package func namedLists(among pagings: [Paging]) throws -> [WalkKey]? {
    guard let parameters else { return nil }
    let known = Array(Set(pagings.flatMap(\.declaredParameters))).sorted()
    if let stray = parameters.keys.sorted().first(where: { !known.contains($0) }) {
      throw APIError(.invalidBody, "params: " + Wording.unknown("parameter", stray, among: known))
    }
    var combinations: [[String: String]] = [[:]]
    for (name, values) in parameters.sorted(by: { $0.key < $1.key }) {
      guard !values.isEmpty, combinations.count * values.count <= (lists == .all || isSync ? Limits.variedLists : 1)
      else {
        throw APIError(
          .invalidBody,
          "params: \(Wording.quoted(name)) needs one value; with \(asker.option("lists", "all")), up to \(Wording.count(Limits.variedLists, "list")) can be named"
        )
      }
      combinations = combinations.flatMap { combination in values.map { combination.merging([name: $0]) { $1 } } }
    }
    return try pagings.filter { parameters.keys.allSatisfy($0.declaredParameters.contains) }.flatMap { paging in
      try combinations.map { combination in try WalkKey(paging) { combination[$0] } }
    }
  }
}

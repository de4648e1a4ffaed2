/// An edit to a list, to make now with `apply` or after a page with `Rule.change`.
public struct PagerChange: Sendable {
  /// A place in the list.
  public struct Position: Sendable {
    let json: WireValue

    public static let head: Position = Position(json: "head")
    public static let tail: Position = Position(json: "tail")
    public static let random: Position = Position(json: "random")
    /// Just past the page served. Only in a rule.
    public static let ahead: Position = Position(json: "ahead")
    /// The last item served. Only in a rule.
    public static let anchor: Position = Position(json: "anchor")

    /// Counted from 0.
    public static func row(_ row: Int) -> Position { Position(json: .int(row)) }
  }

  package let json: WireValue

  /// This change with its places meaning those of the client's view, and with the values that put an item there.
  public var fitted: PagerChange {
    PagerChange(json: json.members.reduce(json) { $0.setting([$1.key, "fit"], to: .bool(true)) })
  }

  public static func insert(_ count: Int, at position: Position = .head) -> PagerChange {
    PagerChange(json: ["insert": ["count": .int(count), "at": position.json]])
  }

  /// New items with these fields. What they leave out is filled in.
  public static func insert(items: [[String: (any Encodable)?]], at position: Position = .head) -> PagerChange {
    PagerChange(json: ["insert": ["items": .array(items.map(WireValue.init(fields:))), "at": position.json]])
  }

  /// The same, from values that encode as objects.
  @_disfavoredOverload
  public static func insert(items: [some Encodable], at position: Position = .head) -> PagerChange {
    PagerChange(json: ["insert": ["items": WireValue(encoding: items), "at": position.json]])
  }

  public static func delete(_ count: Int, at position: Position = .head) -> PagerChange {
    PagerChange(json: ["delete": ["count": .int(count), "at": position.json]])
  }

  public static func delete(ids: [any CustomStringConvertible]) -> PagerChange {
    PagerChange(json: ["delete": ["ids": .strings(ids.map(\.description))]])
  }

  /// Gives rows a new stamp and version, in a collection that has `updated` or `version`.
  public static func touch(_ count: Int, at position: Position = .head) -> PagerChange {
    PagerChange(json: ["touch": ["count": .int(count), "at": position.json]])
  }

  public static func touch(ids: [any CustomStringConvertible]) -> PagerChange {
    PagerChange(json: ["touch": ["ids": .strings(ids.map(\.description))]])
  }

  public static func move(from source: Position, to destination: Position) -> PagerChange {
    PagerChange(json: ["move": ["from": source.json, "to": destination.json]])
  }

  public static func move(id: some CustomStringConvertible, to destination: Position) -> PagerChange {
    PagerChange(json: ["move": ["id": .string(id.description), "to": destination.json]])
  }

  public static func update(id: some CustomStringConvertible, set fields: [String: (any Encodable)?]) -> PagerChange {
    PagerChange(json: ["update": ["id": .string(id.description), "set": WireValue(fields: fields)]])
  }
}

import PagerFormats

/// One thing that a generated scenario can make happen.
struct Event: Sendable {
  enum Kind {
    case change, quirk, failure, timing
    /// A quirk that a real server has on every page or on none.
    case habit
  }

  /// The built-in scenario that is like it. Where that one would be skipped, this is not used.
  let scenario: String
  let kind: Kind
  /// The rule's action, given a number of items.
  let action: @Sendable (Int) -> JSON
  var isCounted: Bool = false
  var weight: Int = 2

  /// Changes aim at the edges of pages and at items that have been sent. None has a random place, as that would
  /// depend on the changes before it.
  static let all: [Event] = [
    counted("insert-few", "insert", at: "head", weight: 8), counted("insert-few", "insert", at: "anchor"),
    counted("insert-few", "insert", at: "ahead", weight: 1), counted("append", "insert", at: "tail"),
    counted("delete-behind", "delete", at: "head", weight: 3),
    counted("delete-anchor", "delete", at: "anchor", weight: 3),
    counted("delete-behind", "delete", at: "ahead", weight: 1), counted("shrink", "delete", at: "tail"),
    fixed("move-to-head", .change, ["move": ["from": "ahead", "to": "head"]]),
    fixed("move-to-tail", .change, ["move": ["from": "head", "to": "tail"]]),
    fixed("repeat-updated", .change, ["update": ["at": "anchor", "set": "any"]], weight: 1),
    quirk("short-page", weight: 3), quirk("empty-page", weight: 3), quirk("overlap", weight: 3), quirk("trailing-page"),
    habit("size-cap"), habit("awkward-cursor"), habit("relative-links"), habit("extra-links"),
    habit("unstable-ties"),
    fixed("server-error", .failure, ["fail": 503], weight: 6), fixed("rate-limit", .failure, ["fail": 429], weight: 3),
    fixed("connection-reset", .failure, ["fault": "reset"]), fixed("truncated-body", .failure, ["fault": "truncate"]),
    fixed("bad-json", .failure, ["fault": "bad-json"]), fixed("html-error", .failure, ["fault": "html"], weight: 1),
    fixed("expired-cursor", .failure, ["quirk": "expired-cursor"], weight: 4),
    fixed("token-expiry", .failure, ["expire_tokens": true], weight: 4),
    fixed("out-of-order", .timing, ["delay": "40ms"], weight: 1),
  ]

  private static func counted(_ scenario: String, _ key: String, at place: JSON, weight: Int = 2) -> Event {
    Event(
      scenario: scenario, kind: .change, action: { [key: ["count": .int($0), "at": place]] }, isCounted: true,
      weight: weight)
  }

  private static func fixed(_ scenario: String, _ kind: Kind, _ action: JSON, weight: Int = 2) -> Event {
    Event(scenario: scenario, kind: kind, action: { _ in action }, weight: weight)
  }

  private static func quirk(_ name: String, weight: Int = 2) -> Event {
    fixed(name, .quirk, ["quirk": .string(name)], weight: weight)
  }

  private static func habit(_ name: String) -> Event { fixed(name, .habit, ["quirk": .string(name)], weight: 1) }
}

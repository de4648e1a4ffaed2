import PagerCore
import PagerFormats
import PagerSystem

/// The line to a feed under test. It carries the same JSON whether the feed is a command or someone's object.
package protocol Feed {
  /// Sends a line, and returns the feed's answer. Without a line, it waits for the greeting.
  /// - Throws: `Unanswered`.
  func answer(to line: JSON?, within limit: Nanoseconds) throws -> JSON
}

/// A feed did not answer a line.
package struct Unanswered: Error {
  /// It completes "The feed …".
  let how: String

  package init(_ how: String) { self.how = how }

  package init(within limit: Nanoseconds, remark: String = "") {
    how = "gave no answer within \(DurationText.format(limit))\(remark)"
  }
}

/// What a feed says first.
struct Greeting: Sendable {
  let gestures: [Gesture]
  let isWindowed: Bool

  init(_ node: Node) throws {
    try node.allowKeys(["gestures", "windowed"])
    gestures = try node.required("gestures").list(of: "gestures").map { try $0.choice("gesture") }
    isWindowed = try node["windowed"]?.flag() ?? false
    guard gestures.contains(.appear), gestures.contains(.more) else {
      throw node.mistake("every feed needs the gestures appear and more")
    }
  }
}

/// What a feed shows.
struct Screen: Hashable {
  var ids: [JSON] = []
  var isBusy: Bool = false
  var hasFailed: Bool = false
  var gaps: Int = 0

  init() {}

  init(_ node: Node) throws {
    try node.allowKeys(["ids", "busy", "failed", "gaps"])
    ids = try node.required("ids").list(of: "ids").map { try $0.id() }
    isBusy = try node["busy"]?.flag() ?? false
    hasFailed = try node["failed"]?.flag() ?? false
    gaps = try node["gaps"]?.integer(in: 0...Int.max) ?? 0
  }

  var hasRepeats: Bool { Set(ids.map { $0.scalarText.map(ExactText.init) }).count < ids.count }
}

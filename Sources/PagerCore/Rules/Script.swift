import PagerFormats

/// What a person does to a feed.
package enum Gesture: String, CaseIterable, Sendable {
  case appear, more, refresh, retry, previous, search, delete
  case openGap = "open_gap"
  case disappear
}

/// A scenario's `steps`: gestures, and what the server does between them while it holds every reply.
package struct Script: Sendable {
  package enum Step: Equatable, Sendable {
    case gesture(Gesture)
    /// Held replies land.
    case all, oldest, newest
    /// Items arrive at the head.
    case insert, burst
    /// The next page is spoiled.
    case fail, short
    /// The user reads to the end of the list.
    case end

    package var name: String { if case .gesture(let gesture) = self { gesture.rawValue } else { "\(self)" } }

    /// The rule that acts on the next page.
    package var rule: Rule? {
      let action: JSON? = self == .fail ? ["fail": 503] : self == .short ? ["quirk": "short-page"] : nil
      return action.flatMap { try? Rule(Node($0, at: Place(name)), endpoints: nil) }
    }

    var changes: [any Change] {
      let count: JSON? = self == .insert ? 2 : self == .burst ? "2.5 pages" : nil
      return count.flatMap { try? [Insert(Node($0, at: Place(name)))] } ?? []
    }
  }

  private static let known: [Step] =
    Gesture.allCases.map(Step.gesture) + [.all, .oldest, .newest, .insert, .burst, .fail, .short, .end]
  private static let stepLimit: Int = 100

  /// Its first gesture is `appear`.
  package let steps: [Step]

  /// A list of steps, or their names on one line.
  init(_ node: Node) throws {
    let words = try node.oneOrMany.flatMap { line in
      try line.name().split { $0 == " " || $0 == "," }.map { Node(.string(String($0)), at: line.place) }
    }
    guard (1...Self.stepLimit).contains(words.count) else {
      throw node.mistake("a script has 1 to \(Self.stepLimit) steps")
    }
    let steps = try words.flatMap { word in
      let name = try word.choice("step", among: Self.known.map(\.name))
      return Self.known.filter { $0.name == name }
    }
    self.steps = (Self.gestures(in: steps).first == .appear ? [] : [.gesture(.appear)]) + steps
  }

  /// The steps before the feed appears.
  package var opening: [Step] { Array(steps.prefix { $0 != .gesture(.appear) }) }
  package var gestures: [Gesture] { Self.gestures(in: steps) }
  var changes: [any Change] { steps.flatMap(\.changes) }

  private static func gestures(in steps: [Step]) -> [Gesture] {
    steps.compactMap { if case .gesture(let gesture) = $0 { gesture } else { nil } }
  }
}

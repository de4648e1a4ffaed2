import PagerCore
import PagerFormats

/// The parameter that moves through a list.
struct Position {
  static let unnamed: String = "no request shows its name; give the --url of a later page to be sure"

  var parameter: Parameter
  /// Other names that it may have, where no request shows one.
  var aliases: [String] = []
  /// The saved page whose request had `current`, and which leads to `next`.
  var page: Int = 0
  var current: JSON?
  var next: JSON?
  /// The link whose path holds the position, and the index of that segment.
  var segment: (link: Target, index: Int)?
  var doubt: String?
  /// Whether only the reply speaks of it, so that its name is made up.
  var isDerived: Bool = false

  var name: String { parameter.name }
  var names: [String] { ([name] + aliases).uniqued() }

  /// Some APIs can be paged in two ways, and the mock has only one.
  static func doubt(for rival: Parameter) -> String { "that clients page by this, and not by \(rival.name)" }
}

extension Position {
  /// The likeliest of some parameters by its name. Of two ways to page, the reply shows which is meant.
  /// `goesBack` has the signs that a bare `before` leads on, as in a feed that is newest first.
  init?(among parameters: [Parameter], reply: Onward, @Signs goesBack: (Parameter) -> [Sign]) {
    let hasToken = reply.token != nil && reply.token?.number == nil
    let leadsOn = hasToken || reply.link != nil
    // With a cursor, `first` is a size. A `from` with a `to` is a range, and so is a lone `start` with an `end`.
    let isLone = reply.total == nil && !parameters.contains(where: \.isSize)
    let (names, ends) = (Set(parameters.map(\.words.all)), isLone ? ["from": "to", "start": "end"] : ["from": "to"])
    let candidates = parameters.filter { parameter in
      let end = parameter.words.all.map { ends[$0] ?? $0 }
      let isRange = end != parameter.words.all && names.contains(end) && parameter.kind == .offset
      return !isRange && !(parameter.words.all == ["first"] && leadsOn)
    }
    let ballot = Ballot(candidates.likeliestFirst) { parameter in
      let words = parameter.words
      if reply.token?.words.all == ["next"] + words.all {
        Sign.proof
      } else if let kind = parameter.kind {
        Sign.word
        if kind >= .item ? leadsOn || kind == .item && reply.saysMore != nil : !hasToken { Sign.hint.twice }
        if reply.mentions(words) || words.meets(Lexicon.things) { Sign.habit }
        if parameter.mayBeFilter { Sign.against(.hint) }
        if parameter.isDeprecated { Sign.against(.hint.twice) }
      } else if words.all == ["before"], !leadsOn {
        goesBack(parameter)
      }
    }
    guard let winner = ballot.winner else { return nil }
    parameter = winner
    if winner.words.has("before") {
      doubt = "that the list is newest first, so that this leads on"
    } else if let other = ballot.runnerUp, !other.words.has("before") {
      doubt = Self.doubt(for: other)
    }
  }
}

extension [Parameter] {
  /// A ballot gives a tie to the first.
  var likeliestFirst: [Parameter] {
    map { (parameter: $0, kind: $0.kind ?? .offset) }.sorted { $0.kind > $1.kind }.map(\.parameter)
  }
}

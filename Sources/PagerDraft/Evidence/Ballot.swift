/// The one way that a draft weighs evidence: each candidate lists the signs for it, and the weightiest wins.
///
///     let base = Ballot([1, 0]) { base in
///       if base == 1 { Sign.habit }
///       if base == parameter.saidBase { Sign.word }
///     }
struct Ballot<Candidate> {
  /// Nil if nothing speaks for any. Of equals, it is the first.
  let winner: Candidate?
  let runnerUp: Candidate?
  /// Whether the winner leads by two hints or more. Any other choice is a guess.
  let isSure: Bool
  /// Whether the winner's own signs would make it sure, if it had no rival.
  let isSound: Bool

  init(_ candidates: [Candidate], @Signs signs: (Candidate) -> [Sign]) {
    let ranked = candidates.compactMap { candidate -> (candidate: Candidate, weight: Int)? in
      let weights = signs(candidate).map(\.weight)
      return weights.contains { $0 > 0 } ? (candidate, weights.reduce(0, +)) : nil
    }.sorted { $0.weight > $1.weight }
    let (first, second) = (ranked.first, ranked.dropFirst().first)
    (winner, runnerUp) = (first?.candidate, second?.candidate)
    isSure = (first?.weight ?? 0) - (second?.weight ?? 0) >= Sign.hint.weight * 2
    isSound = first?.weight ?? 0 >= Sign.hint.weight * 2
  }

  /// The runner-up, if it comes close.
  var rival: Candidate? { isSure ? nil : runnerUp }
}

/// How much one observation counts. Each kind is worth three of the one before.
struct Sign {
  /// Most APIs do it so.
  static let habit: Sign = Sign(weight: 1)
  /// It fits, but would fit another reading too.
  static let hint: Sign = Sign(weight: 3)
  /// A name or prose says so.
  static let word: Sign = Sign(weight: 9)
  /// Saved values show it, or a description declares it.
  static let proof: Sign = Sign(weight: 27)

  fileprivate let weight: Int

  static func against(_ sign: Sign) -> Sign { Sign(weight: -sign.weight) }

  var twice: Sign { Sign(weight: weight * 2) }
}

@resultBuilder
enum Signs {
  static func buildExpression(_ sign: Sign) -> [Sign] { [sign] }
  static func buildExpression(_ signs: [Sign]) -> [Sign] { signs }
  static func buildBlock(_ parts: [Sign]...) -> [Sign] { parts.flatMap { $0 } }
  static func buildOptional(_ signs: [Sign]?) -> [Sign] { signs ?? [] }
  static func buildEither(first signs: [Sign]) -> [Sign] { signs }
  static func buildEither(second signs: [Sign]) -> [Sign] { signs }
}

/// A choice, and what a user must check if it is not sure.
struct Guess<Value> {
  var value: Value
  var doubt: String?

  init(_ value: Value, doubt: String? = nil) { (self.value, self.doubt) = (value, doubt) }
}

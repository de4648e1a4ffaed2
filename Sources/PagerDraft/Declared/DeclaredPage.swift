import PagerCore
import PagerFormats

/// A page that a description declares. It has no values, so names, schemas and prose are all the evidence.
struct DeclaredPage: Witness {
  private static let usualSize: Int = 20

  let sample: ListSample
  let declared: ListSample.Declaration
  let reply: Onward

  init(_ sample: ListSample, _ declared: ListSample.Declaration) {
    (self.sample, self.declared, reply) = (sample, declared, Onward(sample.pages[0], in: sample))
  }

  var onward: [Onward] { [reply] }

  func remark(on path: [String]) -> Words { declared.remarks[path] ?? Words("") }

  func position() -> Position? {
    if let name = sample.hints.position {
      return Position(parameter: declared.parameters.first { $0.name == name } ?? Parameter(name: name))
    }
    let hasSize = declared.parameters.contains(where: \.isSize)
    let named = Position(among: declared.parameters.uniqued { $0.name }, reply: reply) { before in
      if hasSize, reply.token == nil {
        Sign.hint
        if reply.saysMore == nil, !before.isTime, !before.isSaidToBeCursor { [Sign.hint.twice, .habit] }
      }
    }
    if var named {
      if named.parameter.meaning != nil { named.doubt = "that this is the position, as its prose suggests" }
      return named
    }
    guard var derived = Position(derivedFrom: reply, on: sample.pages[0]) else { return nil }
    derived.doubt = "no parameter is declared for it"
    return byElimination(for: derived) ?? derived
  }

  /// The reply is paged, so a faint sign is enough for a parameter that has no other use.
  private func byElimination(for derived: Position) -> Position? {
    let isNumber = reply.token.map { $0.number != nil } ?? (derived.parameter.counts != nil)
    let spare = declared.parameters.filter {
      $0.isNumber == isNumber && !$0.isSize && !$0.isRequired && !Parameters.isHeader($0.name)
    }
    let ballot = Ballot(spare) { parameter in
      if parameter.remark.has("page", "paging", "pagination", "next", "continuation") { Sign.hint }
      // The number that a reply gives may be a bound to go on from.
      if isNumber, reply.token != nil, parameter.words.has("until", "before") { Sign.hint }
      if ["token", "p", "pg"].contains(parameter.name.lowercased()) { Sign.hint }
    }
    guard var found = ballot.winner, sample.target?.segments.last?.includes("{") != true else { return nil }
    found.meaning =
      !isNumber ? "cursor" : derived.name == "page" && !found.words.has("until", "before") ? "page" : "offset"
    return Position(parameter: found, doubt: "that this is the position, as no other parameter can be")
  }

  func size(beside position: Position) -> PageSize {
    let others = declared.parameters.filter { !position.names.contains($0.name) }
    guard let named = others.first(where: { $0.name == sample.hints.size }) ?? PageSize.parameter(among: others) else {
      return position.isDerived
        ? PageSize(reportedAs: reply.reportedSize, usual: Self.usualSize, beside: position)
        : PageSize(names: [], usual: Self.usualSize, doubt: "the length of a page, and that no parameter sets it")
    }
    let usual = (named.schema?["default"]?.looseInt ?? named.saidDefault).flatMap { $0 > 0 ? $0 : nil }
    return PageSize(
      names: [named.name] + others.filter { $0.isSize && !$0.isCredential }.map(\.name), usual: usual ?? Self.usualSize,
      maximum: named.schema.flatMap(Schemas.wholeMaximum),
      doubt: usual == nil && !named.isRequired ? "the default, which is not declared" : nil)
  }

  func base(of position: Position, strategy: Strategy, size: Int) -> Guess<Int> {
    let (parameter, usual) = (position.parameter, strategy == .page ? 1 : 0)
    let echo = reply.leaves.first {
      $0.words.all == parameter.words.all
        || $0.direction ?? .this == .this && $0.counterRole()?.rawValue == strategy.rawValue
    }
    let examples = [echo.flatMap { declared.examples[$0.path] }, parameter.schema?["example"]].map { $0?.looseInt }
    let ballot = Ballot([usual, 1 - usual]) { base in
      if base == usual { strategy == .offset && parameter.words.has("offset", "skip") ? Sign.hint.twice : .habit }
      if base == parameter.saidBase { [Sign.word, .hint] }
      // Generators write a default of 0 for a number that is not set, and a minimum of 0 for one that has no sign.
      if base == parameter.schema?["default"]?.looseInt { base == 0 && strategy == .page ? Sign.hint : .word }
      if base == parameter.schema?["minimum"]?.looseInt { base == 0 ? Sign.hint : .proof }
      // An example of 1 may be of any page, and one of 0 generated.
      if examples.contains(base) { base == 0 ? Sign.hint.twice : .hint }
    }
    let base = ballot.winner ?? usual
    return Guess(base, doubt: ballot.isSure ? nil : "that \(strategy.rawValue)s count from \(base)")
  }

  func endPage(toward direction: Leaf.Direction) -> Onward? { nil }

  /// A schema says what may be, and only prose what is. Without it, the position may even outlast the list.
  func absence(of path: [String], toward direction: Leaf.Direction, role: Placeholder.Name?) -> (Absence, isSure: Bool)
  {
    if declared.nullable.contains(path) { return (.null, true) }
    let prose = remark(on: path)
    let isSaid = prose.has("null", "empty", "absent", "omitted", "present", "unset", "missing")
    return (
      declared.optional.contains(path) && !prose.has("empty") ? .leftOut : .empty,
      isSaid || role != .next || reply.saysMore != nil
    )
  }
}

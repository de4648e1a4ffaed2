import PagerCore
import PagerFormats

extension DeclaredPage {
  func roles(of leaves: [Leaf], under paging: PagingGuess) -> [[String]: Role] {
    var roles: [[String]: Role] = [:]
    for leaf in leaves { roles[leaf.path] = sample.hints.roles[leaf.path].map { Role($0) } ?? role(of: leaf, paging) }
    let hasTotal = roles.values.contains { $0.value == .total }
    for leaf in leaves where sample.hints.roles[leaf.path] == nil {
      roles[leaf.path] = roles[leaf.path].map { weigh($0, of: leaf, paging, hasTotal: hasTotal) }
    }
    return roles
  }

  private func role(of leaf: Leaf, _ paging: PagingGuess) -> Role? {
    if let link = leaf.link { return role(of: leaf, linkingTo: link, from: paging.position) }
    if leaf.path == reply.token?.path { return token(leaf, paging.strategy) }
    guard leaf.words.isAboutPaging(or: sample.name) || leaf.words.has("total") else { return nil }
    if leaf.flag != nil { return leaf.flagRole.map { Role($0) } }
    if let role = position(in: leaf, paging.strategy) { return role }
    return leaf.number == nil ? nil : leaf.counterRole(in: sample.name).map { Role($0) } ?? leaf.foreignTotal
  }

  /// What leads on. Text that is declared with no format may be a position or a URL.
  private func token(_ leaf: Leaf, _ strategy: Strategy) -> Role? {
    guard strategy.isNumbered == (leaf.number != nil) || strategy == .keyset else {
      return strategy.isNumbered && !leaf.words.meets(Lexicon.tokens) && !leaf.words.has("offset")
        ? Role(toward: .next, isLink: true, isSure: false) : Role(.next, doubt: "that it is sent back as the position")
    }
    let isNamed = [leaf.words, leaf.parent, remark(on: leaf.path)].contains {
      $0.meets(Lexicon.tokens) || $0.has("id", "key", "after")
    }
    let isSure = isNamed || leaf.number != nil || !sample.hints.roles.isEmpty || hasLinks
    let role = Role(toward: .next, isLink: false, isSure: isSure)
    return isEndCursor(leaf) ? Role(.endCursor, doubt: role?.doubt) : role
  }

  /// A position other than the one that leads on.
  private func position(in leaf: Leaf, _ strategy: Strategy) -> Role? {
    if let edge = leaf.edgeRole(under: strategy) { return Role(edge) }
    let (words, isText) = (leaf.words, leaf.number == nil)
    if !strategy.isNumbered, !words.meets(Lexicon.things) {
      if isText, !hasLinks, words.all == ["first"] { return Role(.startCursor) }
      if isText, !hasLinks, words.all == ["last"] { return Role(.endCursor) }
      if leaf.direction == nil ? words.meets(Lexicon.tokens) : leaf.direction == .this && isText { return Role(.param) }
    }
    guard let direction = leaf.destination else { return nil }
    guard strategy.isNumbered, isText, !words.meets(Lexicon.tokens) else {
      return leaf.canHoldPosition(toward: direction, under: strategy) ? Role(toward: direction, isLink: false) : nil
    }
    // A reply has one link each way, so text beside it is the number.
    guard reply.link(to: direction) == nil else { return Role(toward: direction, isLink: false) }
    let isAmongLinks = reply.leaves.contains {
      $0.destination != nil && $0.link != nil && $0.path.dropLast() == leaf.path.dropLast()
    }
    return Role(toward: direction, isLink: true, isSure: leaf.isNamedLink || isAmongLinks)
  }

  /// What a number counts, by its name and its prose.
  private func weigh(_ named: Role, of leaf: Leaf, _ paging: PagingGuess, hasTotal: Bool) -> Role {
    // A bare `size` is a count, unless it gives back what was asked for.
    let isBare = ["size", "length"].contains(leaf.words.all.joined())
    let isEcho = paging.size.names.contains { Parameter(name: $0).words.all == leaf.words.all }
    let name = !isBare ? named.value : isEcho ? .size : .count
    guard [.total, .count, .totalPages].contains(name) else { return Role(name, doubt: named.doubt) }
    let prose = remark(on: leaf.path)
    let ballot = Ballot([name, .total, .count, .totalPages, .size].uniqued()) { meaning in
      if meaning == name { Sign.habit }
      switch meaning {
      case .total:
        if name == .total || name == .count && prose.meets(Lexicon.totals) { Sign.word }
        if prose.has("across", "regardless", "ignoring", "irrespective") { Sign.word }
        // A client can count a page itself, so a lone count is mostly the total.
        if name == .count, !hasTotal { paging.strategy.isNumbered || hasLinks ? Sign.hint : .habit }
      case .count:
        if leaf.words.has("this", "current", "returned") || prose.has("returned", "response")
          || prose.says("in this", "this page", "current page")
        {
          Sign.word
        }
        if name == .totalPages, prose.says("this page", "current page") { Sign.hint }
        if name == .count, hasTotal { Sign.hint }
      case .totalPages:
        if name == .totalPages { leaf.words.has("total", "pages") ? Sign.proof : .word }
        if prose.start(6).says("of pages", "total pages", "many pages", "page count") { [Sign.word, .hint] }
      default: if prose.says("per page") { Sign.word }
      }
    }
    let role = Role(counting: ballot) ?? named
    return Role(role.value, doubt: role.doubt ?? named.doubt)
  }
}

import PagerCore
import PagerFormats

extension SavedPages {
  func roles(of leaves: [Leaf], under paging: PagingGuess) -> [[String]: Role] {
    SavedRoles(leaves, of: self, under: paging).roles
  }
}

/// Names each value around a saved list, and then holds the names to the values: none may contradict a page.
private struct SavedRoles {
  private(set) var roles: [[String]: Role] = [:]
  private let saved: SavedPages
  private let paging: PagingGuess
  private let list: Words

  private var pages: [ListSample.Page] { saved.sample.pages }
  private var onward: [Onward] { saved.onward }

  init(_ leaves: [Leaf], of saved: SavedPages, under paging: PagingGuess) {
    (self.saved, self.paging, list) = (saved, paging, saved.sample.name)
    for leaf in leaves { roles[leaf.path] = role(of: leaf) }
    settleCounts(among: leaves.filter { $0.number != nil && [.count, .total, .size].contains(roles[$0.path]?.value) })
    // Of totals that disagree, the one nearest to the list is its own.
    let totals = leaves.filter { roles[$0.path]?.value == .total }
    let total = totals.max { nearness(of: $0).lexicographicallyPrecedes(nearness(of: $1)) }
    for leaf in totals where leaf.number != total?.number { roles[leaf.path] = nil }
    if let total, paging.isPaged, paging.position.isDerived, roles.count == 1, pages[0].exchange.method != nil {
      roles[total.path]?.doubt = "that it counts the items, as nothing else shows paging"
    }
    let sure = total.flatMap { roles[$0.path]?.doubt == nil ? $0 : nil }
    for leaf in leaves where isContradicted(leaf, total: sure) { roles[leaf.path] = nil }
  }

  private func role(of leaf: Leaf) -> Role? {
    if let link = leaf.link { return saved.role(of: leaf, linkingTo: link, from: paging.position) }
    let isNamed = leaf.words.isAboutPaging(or: list)
    if leaf.flag != nil { return (isNamed ? namedFlag(leaf) : nil) ?? turningFlag(leaf) }
    let isNext =
      leaf.number == nil && leaf.direction != .prev
      && leaf.value.scalarText.map { $0 == paging.position.next?.scalarText } == true
    if isNext || onward.contains(where: { $0.token?.path == leaf.path }) { return token(leaf) }
    guard isNamed || leaf.words.has("total") else { return followingCounter(leaf) }
    return position(in: leaf) ?? counter(leaf)
  }

  // MARK: Flags

  private func namedFlag(_ leaf: Leaf) -> Role? {
    guard let name = leaf.flagRole else { return nil }
    let endsTooSoon =
      [.hasMore, .hasNext, .isLast].contains(name)
      && onward.contains {
        ($0.link != nil || $0.token?.direction == .next) && $0[leaf.path]?.flag == (name == .isLast)
      }
    return Role(name, doubt: endsTooSoon ? "the saved page has a next position all the same" : nil)
  }

  /// A flag that turns on the last page alone says whether there is more.
  private func turningFlag(_ leaf: Leaf) -> Role? {
    let flags = onward.compactMap { $0[leaf.path]?.flag }
    guard let last = flags.last, flags.count == onward.count, flags.count > 1, !flags.dropLast().contains(last),
      onward.last?.hasMore == false
    else { return nil }
    return Role(last ? .isLast : .hasMore)
  }

  // MARK: Positions

  private func token(_ leaf: Leaf) -> Role? {
    guard paging.strategy.isNumbered == (leaf.number != nil) || paging.strategy == .keyset else { return nil }
    if leaf.direction == nil, leaf.words.last == "offset", leaf.number != nil {
      let doubt = pages.count > 1 ? nil : "that it is the next page's offset; this page's is {{offset}}"
      // It stays on the last page. The last row's number is the next offset only where those count from 0.
      return paging.strategy == .offset ? Role(paging.base == 0 ? .to : .next, doubt: doubt) : Role(.endCursor)
    }
    let outlastsList =
      !paging.strategy.isNumbered && onward.contains { $0.saysMore == false && $0.token?.path == leaf.path }
    return Role(outlastsList || saved.isEndCursor(leaf) ? .endCursor : .next)
  }

  /// A position other than the one that leads on, or a link that no saved page has.
  private func position(in leaf: Leaf) -> Role? {
    if let edge = leaf.edgeRole(under: paging.strategy) { return Role(edge) }
    let isToken = leaf.words.meets(Lexicon.tokens)
    if !paging.strategy.isNumbered, !leaf.words.meets(Lexicon.things.union(Lexicon.sizes)) {
      let isEcho = leaf.value.scalarText.map { $0 == paging.position.current?.scalarText } == true
      if isEcho || leaf.direction == .this && leaf.number == nil { return Role(.param) }
    }
    // On a last page, an empty `cursor` is the one that would have led on.
    if leaf.direction == nil, leaf.isEmpty, isToken, !onward.contains(where: { $0.token != nil }) { return Role(.next) }
    guard let direction = leaf.destination else { return nil }
    let siblings = onward.flatMap(\.leaves).filter {
      $0.direction != nil && $0.direction != .this && $0.path.dropLast() == leaf.path.dropLast() && $0.value != .null
    }
    if leaf.isEmpty, leaf.isNamedLink || !isToken && siblings.contains(where: { $0.link != nil }) {
      return Role(toward: direction, isLink: true)
    }
    guard leaf.canHoldPosition(toward: direction, under: paging.strategy) else { return nil }
    // Beside the number of this page, first_page is where an app was told to open.
    if direction == .first, leaf.number ?? paging.base != paging.base { return Role(.page) }
    return Role(toward: direction, isLink: false, isSure: !leaf.isEmpty || !siblings.isEmpty || isToken)
  }

  // MARK: Counters

  private func counter(_ leaf: Leaf) -> Role? {
    guard let number = leaf.number else { return nil }
    switch leaf.counterRole(in: list) {
    case nil: return followingCounter(leaf) ?? (number >= saved.sample.items.count ? leaf.foreignTotal : nil)
    case .totalPages where number == 0, .offset where !paging.strategy.isNumbered: return nil
    case .from where paging.size.usual > 1 && number % paging.size.usual == 0: return Role(.offset)
    case .page where paging.strategy != .page && number == 0: return Role(.page, doubt: "this counts from 1 here")
    case let name?: return Role(name)
    }
  }

  /// Whatever its name, a number that follows the lengths of the pages, or their positions.
  private func followingCounter(_ leaf: Leaf) -> Role? {
    let numbers = onward.compactMap { $0[leaf.path]?.number }
    guard Set(numbers).count > 1 else { return nil }
    if numbers == pages.map(\.items.count) { return Role(.count) }
    let asked = pages.map { $0.number(sentAs: paging.position.names) ?? paging.base }
    return paging.strategy.isNumbered && numbers == asked ? Role(paging.strategy == .page ? .page : .offset) : nil
  }

  private mutating func settleCounts(among leaves: [Leaf]) {
    let lengths = pages.map(\.items.count)
    let hasMore = onward[paging.position.page].hasMore
    let hasTotal = leaves.contains {
      roles[$0.path]?.value == .total && $0.number ?? 0 >= lengths[paging.position.page]
    }
    let hasSize = leaves.contains { roles[$0.path]?.value == .size && $0.words.all != ["size"] }
    let hasLaterPage = saved.sample.parameters.contains {
      paging.position.names.contains($0.name) && ![nil, "0", "1"].contains($0.text)
    }
    for leaf in leaves {
      let named = roles[leaf.path]
      let shown = zip(onward, lengths).compactMap { page, length in page[leaf.path]?.number.map { ($0, length) } }
      guard shown.allSatisfy(>=) else {
        roles[leaf.path] = named?.value == .total && leaf.parent.has("page", "pages") ? Role(.totalPages) : nil
        continue
      }
      let (isLength, isAsked) = (shown.allSatisfy(==), shown.allSatisfy { $0.0 == paging.size.usual })
      let ballot = Ballot([Placeholder.Name.size, .total, .count]) { meaning in
        switch meaning {
        case .size:
          if named?.value == .size {
            // `items_per_page` is this page's count in some APIs.
            if leaf.words.all != ["size"] { leaf.words.has("items") ? [Sign.word, .hint] : [.word.twice] }
            if isAsked, paging.size.names.contains(leaf.key) { Sign.proof }
            if isAsked, !hasSize, !isLength || hasTotal { Sign.word.twice }
          }
          if isAsked, hasTotal, named?.value != .total { Sign.hint }
        case .total:
          if named?.value == .total { Sign.word } else if !hasTotal { Sign.hint }
          if !hasTotal, !isLength { Sign.word }
        default:
          if isLength {
            Sign.habit
            if hasMore || named?.value != .total && (hasTotal || hasLaterPage && Set(lengths).count > 1) { Sign.word }
          }
        }
      }
      let settled = Role(counting: ballot)
      roles[leaf.path] = settled?.value == named?.value && settled?.doubt == nil ? named : settled
    }
  }

  private func nearness(of leaf: Leaf) -> [Int] {
    [zip(leaf.path, saved.sample.listPath).prefix { $0 == $1 }.count, -leaf.path.count, -leaf.words.all.count]
  }

  /// Whether a saved page has another value than the mock would send in its place.
  private func isContradicted(_ leaf: Leaf, total: Leaf?) -> Bool {
    guard let role = roles[leaf.path]?.value else { return false }
    return zip(pages, onward).contains { page, reply in
      guard let own = reply[leaf.path] else { return false }
      let asked = page.number(sentAs: paging.position.names)
      switch role {
      case .size: return own.number ?? 0 > page.number(sentAs: paging.size.names) ?? .max
      case .count: return own.number != page.items.count
      case .page where paging.strategy == .page, .offset where paging.strategy == .offset:
        return asked != nil && own.number != nil && own.number != asked
      case .hasMore, .hasNext, .isLast:
        guard let total, let all = total.number, reply[total.path]?.number == all, let skipped = skipped(before: page)
        else { return false }
        return (skipped >= all - page.items.count) != (own.flag == (role == .isLast))
      default: return false
      }
    }
  }

  /// A short page does not show how many items came before it.
  private func skipped(before page: ListSample.Page) -> Int? {
    let asked = page.number(sentAs: paging.position.names)
    guard paging.strategy == .page, page.number(sentAs: paging.size.names) == page.items.count else {
      return paging.strategy == .offset ? asked : nil
    }
    return asked.map { (min($0, Limits.items) - paging.base) * page.items.count }
  }
}

import PagerCore
import PagerFormats

/// The placeholder that each value around a list stands for.
struct Roles {
  struct Role {
    let name: Placeholder.Name
    var doubt: String?
  }

  private let sample: ListSample
  private let onward: [Onward]
  private let paging: PagingGuess
  private let list: Words
  /// Each path once, with a value that is not null if any page has one.
  let leaves: [Leaf]
  /// Those that have a role.
  private(set) var bound: [Leaf] = []
  private let byPath: [[String]: Leaf]
  private var roles: [[String]: Role] = [:]

  init(_ sample: ListSample, onward: [Onward], paging: PagingGuess) {
    self.sample = sample
    self.onward = onward
    self.paging = paging
    list = sample.name
    let all = onward[paging.position.page].leaves + onward.flatMap(\.leaves)
    let filled = Dictionary(all.filter { $0.value != .null && $0.value != "" }.map { ($0.path, $0) }) { first, _ in
      first
    }
    leaves = all.uniqued { $0.path }.map { filled[$0.path] ?? $0 }
    byPath = Dictionary(uniqueKeysWithValues: leaves.map { ($0.path, $0) })
    for leaf in leaves { roles[leaf.path] = sample.hints.roles[leaf.path].map { Role(name: $0) } ?? role(of: leaf) }
    if sample.isDeclared { settleDeclaredCounts() } else { settleCounts() }
    for leaf in leaves where !sample.isDeclared && isContradicted(leaf) { roles[leaf.path] = nil }
    bound = leaves.filter { roles[$0.path] != nil }
  }

  subscript(path: [String]) -> Role? { roles[path] }

  func leaf(at path: [String]) -> Leaf? { byPath[path] }

  var names: [[String]: Placeholder.Name] { roles.mapValues(\.name) }

  var hasTotal: Bool { roles.values.contains { $0.name == .total } }

  /// Nil where the role is a guess, as the number may then be anything, such as someone's savings.
  func number(for name: Placeholder.Name) -> Int? {
    let sure = leaves.first { roles[$0.path]?.name == name && roles[$0.path]?.doubt == nil && $0.number != nil }
    return sample.isDeclared ? nil : sure?.number
  }

  // MARK: By name

  static func flag(named leaf: Leaf) -> Placeholder.Name? {
    let words = leaf.words
    if words.has("total") { return nil }
    if words.meets(Lexicon.previous) { return .hasPrev }
    if words.meets(Lexicon.more) { return words.has("no") ? .isLast : words.has("next") ? .hasNext : .hasMore }
    if words.meets(Lexicon.done) { return .isLast }
    if words.has("first") { return .isFirst }
    return words.has("empty") && !leaf.parent.has("sort") ? .isEmpty : nil
  }

  static func counter(named leaf: Leaf, list: Words) -> Placeholder.Name? {
    let words = leaf.words.all == ["value"] ? leaf.parent : leaf.words
    guard words.isAboutPaging(or: list), !words.has("id"), !(words.has("total") && words.has("limit")) else {
      return nil
    }
    if words.has("remaining") { return words.has("pages") || leaf.isHeader ? nil : .remaining }
    let countsThings = words.meets(Lexicon.things) || !words.isAboutPaging()
    if words.has("pages") || (words.has("page") && !countsThings && words.has("total", "count") && !words.has("per")) {
      return .totalPages
    }
    if words.meets(Lexicon.totals) { return .total }
    if words.meets(Lexicon.sizes) || (words.has("max") && countsThings) { return .size }
    if words.has("page") && !countsThings || words.all == ["number"] || words.all == ["current"] {
      return words.has("max") ? .last : .page
    }
    if words.has("from") { return .from }
    if words.has("to", "end") { return .to }
    if words.meets(Lexicon.offsets) { return .offset }
    return words.meets(Lexicon.counts) || countsThings ? .count : nil
  }

  // MARK: By evidence, then by name

  private func role(of leaf: Leaf) -> Role? {
    let isNamedForPaging = leaf.words.isAboutPaging(or: list)
    if let link = leaf.link { return role(of: leaf, linkingTo: link, isNamedForPaging: isNamedForPaging) }
    if leaf.flag != nil {
      return (isNamedForPaging ? Self.flag(named: leaf) : nil).map { checked($0, leaf) } ?? flagByEvidence(leaf)
    }
    let isNext =
      !sample.isDeclared && leaf.number == nil && leaf.value.scalarText != nil
      && leaf.value.scalarText == paging.position.next?.scalarText
    if isNext || onward.contains(where: { $0.token?.path == leaf.path }) {
      guard paging.strategy.isNumbered == (leaf.number != nil) || paging.strategy == .keyset else {
        guard sample.isDeclared else { return nil }
        return paging.strategy.isNumbered && !leaf.words.meets(Lexicon.tokens) && !leaf.words.has("offset")
          ? Role(name: .nextURL, doubt: "that it is a URL; for a number write {{next:string}}")
          : Role(name: .next, doubt: "that it is sent back as the position")
      }
      let outlastsList =
        !sample.isDeclared && !paging.strategy.isNumbered
        && onward.contains { $0.saysMore == false && $0.token?.path == leaf.path }
      let isEnd =
        outlastsList || leaf.words.has("end", "last")
        || leaf.parent.has("cursors") && onward.contains { $0.link != nil }
      let signs = [leaf.words, leaf.parent, sample.declaration?.remarks[leaf.path] ?? Words("")]
      let mayBeLink =
        sample.isDeclared && leaf.number == nil && sample.hints.roles.isEmpty && !onward.contains { $0.link != nil }
        && !signs.contains { $0.meets(Lexicon.tokens) || $0.has("id", "key", "after") }
      return Role(
        name: isEnd ? .endCursor : .next, doubt: mayBeLink ? "a position, not a URL; for a URL write {{next_url}}" : nil
      )
    }
    guard isNamedForPaging || leaf.words.has("total") else { return counterByEvidence(leaf) }
    if let role = position(in: leaf) { return role }
    guard leaf.number != nil else { return nil }
    guard let name = Self.counter(named: leaf, list: list) else {
      let isTotal =
        leaf.words.all.first == "total" && (leaf.words.last.hasSuffix("s") || leaf.words.last == "count")
        && leaf.number ?? 0 >= sample.items.count
      return counterByEvidence(leaf) ?? (isTotal ? Role(name: .total, doubt: "that this counts the list's items") : nil)
    }
    if !sample.isDeclared, name == .totalPages && leaf.number == 0 || name == .offset && !paging.strategy.isNumbered {
      return nil
    }
    if name == .size, leaf.words.has("items"), !paging.sizeNames.contains(leaf.path[leaf.path.count - 1]),
      !sample.isDeclared
    {
      return Role(name: .size, doubt: "the size asked for; if it is this page's count, write {{count}}")
    }
    // An API that counts its pages from 0 shows that only in a list that has page numbers.
    return Role(
      name: name, doubt: name == .page && paging.strategy != .page && leaf.number == 0 ? "this counts from 1 here" : nil
    )
  }

  private func role(of leaf: Leaf, linkingTo link: Target, isNamedForPaging: Bool) -> Role? {
    let names: [Leaf.Direction: Placeholder.Name] = [
      .next: .nextURL, .prev: .prevURL, .first: .firstURL, .last: .lastURL, .this: .selfURL,
    ]
    if isNamedForPaging, let direction = leaf.direction { return names[direction].map { Role(name: $0) } }
    guard let own = sample.target ?? onward.lazy.compactMap(\.link).first, link.segments == own.segments else {
      return leaf.words.all == ["href"] && leaf.path.count == 1 ? Role(name: .selfURL) : nil
    }
    guard !link.query.isEmpty else { return Role(name: .path) }
    let value = paging.position.names.first.flatMap { link[$0] }
    let isOnward = value != nil && value != paging.position.current?.scalarText && !onward.contains { $0.link != nil }
    return isOnward ? Role(name: .nextURL, doubt: "that this leads to the next page") : Role(name: .selfURL)
  }

  /// A position other than the one that leads on, or a link that this page does not have.
  private func position(in leaf: Leaf) -> Role? {
    let words = leaf.words
    let isEmpty = leaf.value == .null || leaf.value == ""
    if !paging.strategy.isNumbered, !words.meets(Lexicon.things) {
      let isID = words.has("id")
      if isID == (paging.strategy == .keyset) || !isID,
        words.meets(Lexicon.tokens) || isID || leaf.parent.has("cursors")
      {
        if words.has("start", "first") || leaf.parent.has("cursors") && words.has("before") && !isEmpty {
          return Role(name: .startCursor)
        }
        if words.has("end", "last") { return Role(name: .endCursor) }
      }
      let isText = leaf.value.string != nil && !onward.contains { $0.link != nil }
      if sample.isDeclared, isText, ["first", "last"].contains(words.all.joined()) {
        return Role(name: words.last == "last" ? .endCursor : .startCursor)
      }
      let isEcho =
        !sample.isDeclared && leaf.value.scalarText != nil
        && leaf.value.scalarText == paging.position.current?.scalarText
      let isBeside = sample.isDeclared && leaf.direction == nil && words.meets(Lexicon.tokens)
      if (isEcho && !words.meets(Lexicon.sizes)) || isBeside || (leaf.direction == .this && leaf.number == nil) {
        return Role(name: .param)
      }
    }
    let isUnmarkedToken =
      leaf.direction == nil && isEmpty && words.meets(Lexicon.tokens) && !onward.contains { $0.token != nil }
    guard let direction = isUnmarkedToken ? .next : leaf.direction, direction != .this,
      !words.meets(Lexicon.things.union(Lexicon.sizes)) || words.meets(Lexicon.links)
    else {
      return nil
    }
    let isEnd = direction == .first || direction == .last
    let siblings = onward.flatMap(\.leaves).filter {
      $0.direction != nil && $0.direction != .this && $0.path.dropLast() == leaf.path.dropLast() && $0.value != .null
    }
    let isDeclaredLink =
      sample.isDeclared && leaf.number == nil && !words.meets(Lexicon.tokens) && paging.strategy.isNumbered
    let isLink =
      words.meets(Lexicon.links)
      || (!words.meets(Lexicon.tokens) && (leaf.parent.meets(Lexicon.links) || siblings.contains { $0.link != nil }))
    // A reply has one link each way, so text beside it is the number.
    if isDeclaredLink, leaves.contains(where: { $0.direction == direction && $0.link != nil }) {
      return Placeholder.Name(rawValue: direction.rawValue).map { Role(name: $0) }
    }
    if isEmpty && isLink || isDeclaredLink {
      let doubt = isLink ? nil : "that it is a URL; for a number write {{\(direction.rawValue):string}}"
      return Placeholder.Name(rawValue: direction.rawValue + "_url").map { Role(name: $0, doubt: doubt) }
    }
    guard isEmpty || paging.strategy.isNumbered == (leaf.number != nil), !isEnd || paging.strategy.isNumbered,
      !words.has("id") || paging.strategy == .keyset
    else { return nil }
    // Beside the number of this page, first_page is where an app was told to open.
    if direction == .first, leaf.number ?? paging.base != paging.base { return Role(name: .page) }
    let isUnsure = isEmpty && siblings.isEmpty && !words.meets(Lexicon.tokens)
    let kind = paging.strategy.isNumbered ? "a number" : "a position"
    return Placeholder.Name(rawValue: direction.rawValue).map {
      Role(name: $0, doubt: isUnsure ? "\(kind), not a URL; for a URL write {{\(direction.rawValue)_url}}" : nil)
    }
  }

  private func checked(_ name: Placeholder.Name, _ leaf: Leaf) -> Role {
    let contradicts =
      !sample.isDeclared && [.hasMore, .hasNext, .isLast].contains(name)
      && onward.contains { page in
        (page.link != nil || page.token?.direction == .next) && page[leaf.path]?.flag == (name == .isLast)
      }
    return Role(name: name, doubt: contradicts ? "the saved page has a next position all the same" : nil)
  }

  /// A flag that turns on the last page alone says whether there is more.
  private func flagByEvidence(_ leaf: Leaf) -> Role? {
    let flags = onward.compactMap { $0[leaf.path]?.flag }
    guard let last = flags.last, flags.count == onward.count, flags.count > 1, !flags.dropLast().contains(last),
      onward.last?.hasMore == false
    else { return nil }
    return Role(name: last ? .isLast : .hasMore)
  }

  private func counterByEvidence(_ leaf: Leaf) -> Role? {
    let numbers = onward.compactMap { $0[leaf.path]?.number }
    let counts = sample.pages.map(\.items.count)
    guard numbers.count == onward.count, numbers.count > 1 else { return nil }
    if numbers == counts, Set(counts).count > 1 { return Role(name: .count) }
    let asked = sample.pages.map { page in
      page.parameters.first { paging.position.names.contains($0.name) }?.text?.wholeNumber ?? paging.base
    }
    return paging.strategy.isNumbered && numbers == asked && Set(asked).count > 1
      ? Role(name: paging.strategy == .page ? .page : .offset) : nil
  }

  /// Whether a saved page has another value than the mock would send in its place.
  private func isContradicted(_ leaf: Leaf) -> Bool {
    guard let role = roles[leaf.path]?.name else { return false }
    let total = number(for: .total)
    return zip(sample.pages, onward).contains { page, onward in
      func sent(_ names: [String]) -> Int? { page.parameters.first { names.contains($0.name) }?.text?.wholeNumber }
      guard let own = onward[leaf.path] else { return false }
      let (asked, size) = (sent(paging.position.names), sent(paging.sizeNames))
      let skipped =
        paging.strategy == .offset
        ? asked : asked.map { min($0, Limits.items) - paging.base }.map { $0 * page.items.count }
      // A short page does not show how many came before it.
      let isSure = paging.strategy == .offset || paging.strategy == .page && size == page.items.count
      let isLast =
        isSure && onward[totalPath]?.number == total
        ? skipped.flatMap { skipped in total.map { skipped >= $0 - page.items.count } } : nil
      switch role {
      case .size: return size.map { own.number ?? 0 > $0 } == true
      case .count: return own.number != page.items.count
      case .page where paging.strategy == .page, .offset where paging.strategy == .offset:
        return asked != nil && own.number != nil && own.number != asked
      case .hasMore, .hasNext: return isLast != nil && own.flag == isLast
      case .isLast: return isLast != nil && own.flag != isLast
      default: return false
      }
    }
  }

  private var totalPath: [String] { roles.first { $0.value.name == .total }?.key ?? [] }

  private mutating func settleDeclaredCounts() {
    // A client can count a page itself, so a lone count is mostly the total.
    let usual = hasTotal ? nil : paging.strategy.isNumbered || onward[0].link != nil ? Placeholder.Name.total : .count
    let sizes = paging.sizeNames.map { Parameter(name: $0).words.all }
    for leaf in leaves where sample.hints.roles[leaf.path] == nil {
      guard var named = roles[leaf.path] else { continue }
      // A bare `size` is a count, unless it gives back what was asked for.
      if ["size", "length"].contains(leaf.words.all.joined()) {
        named = Role(name: sizes.contains(leaf.words.all) ? .size : .count)
      }
      let remark = sample.declaration?.remarks[leaf.path] ?? Words("")
      roles[leaf.path] = named.weighed(by: remark.all, name: leaf.words, lone: usual)
    }
  }

  /// `count`, `size` and `total` each mean any of the three somewhere, so their values decide.
  private mutating func settleCounts() {
    let counts = sample.pages.map(\.items.count)
    let count = counts[paging.position.page]
    let hasMore = onward[paging.position.page].hasMore
    let open = leaves.filter { $0.number != nil && [.count, .total, .size].contains(roles[$0.path]?.name) }
    func holds(_ leaf: Leaf, _ test: (Int, Int) -> Bool) -> Bool {
      zip(onward, counts).allSatisfy { page, count in page[leaf.path]?.number.map { test($0, count) } != false }
    }
    let hasTotal = open.contains { roles[$0.path]?.name == .total && $0.number ?? 0 >= count }
    let hasSize = open.contains { roles[$0.path]?.name == .size && $0.words.all != ["size"] }
    for leaf in open {
      let named = roles[leaf.path]?.name
      let isCount = holds(leaf, ==)
      if !holds(leaf, >=) {
        roles[leaf.path] = named == .total && leaf.parent.has("page", "pages") ? Role(name: .totalPages) : nil
      } else if named == .total {
        if isCount, hasMore {
          roles[leaf.path] = Role(name: .count, doubt: "it is the page's count, as there are more pages")
        }
      } else if paging.sizeNames.contains(leaf.path[leaf.path.count - 1]), named == .size,
        holds(leaf, { size, _ in size == paging.size })
      {
        continue
      } else if named == .size,
        leaf.words.all != ["size"] || (!hasSize && leaf.number == paging.size && (!isCount || hasTotal))
      {
        continue
      } else if isCount {
        let hasLaterPage = sample.parameters.contains {
          paging.position.names.contains($0.name) && ![nil, "0", "1"].contains($0.text)
        }
        let isSure = hasTotal || hasMore || Set(counts).count > 1 && hasLaterPage
        roles[leaf.path] =
          isSure
          ? Role(name: .count) : Role(name: .total, doubt: "the total, not this page's count, which is {{count}}")
      } else {
        roles[leaf.path] = hasTotal ? (leaf.number == paging.size ? Role(name: .size) : nil) : Role(name: .total)
      }
    }
    // Of totals that disagree, the one nearest to the list is its own.
    func nearness(_ leaf: Leaf) -> Int {
      zip(leaf.path, sample.listPath).prefix { $0 == $1 }.count * 100 - leaf.path.count * 10 - leaf.words.all.count
    }
    let totals = leaves.filter { roles[$0.path]?.name == .total }
    let own = totals.max { nearness($0) < nearness($1) }
    for leaf in totals where leaf.number != own?.number { roles[leaf.path] = nil }
    for leaf in leaves
    where roles[leaf.path]?.name == .from && leaf.number.map({ $0 % paging.size == 0 && paging.size > 1 }) == true {
      roles[leaf.path] = Role(name: .offset)
    }
  }
}

import PagerCore

/// What a value around a list stands for, by its name alone.
extension Leaf {
  var flagRole: Placeholder.Name? {
    if flag == nil || words.has("total") { return nil }
    if words.meets(Lexicon.previous) { return .hasPrev }
    if words.meets(Lexicon.more) { return words.has("no") ? .isLast : words.has("next") ? .hasNext : .hasMore }
    if words.meets(Lexicon.done) { return .isLast }
    if words.has("first") { return .isFirst }
    return words.has("empty") && !parent.has("sort") ? .isEmpty : nil
  }

  /// `list` has the words that the items may be called by.
  func counterRole(in list: Words = Words("")) -> Placeholder.Name? {
    let words = self.words.all == ["value"] ? parent : self.words
    guard words.isAboutPaging(or: list), !words.has("id"), !(words.has("total") && words.has("limit")) else {
      return nil
    }
    if words.has("remaining") { return words.has("pages") || isHeader ? nil : .remaining }
    let countsThings = words.meets(Lexicon.things) || !words.isAboutPaging()
    let isOfPage = words.has("page") && !countsThings
    if words.has("pages") || isOfPage && words.has("total", "count") && !words.has("per") { return .totalPages }
    if words.meets(Lexicon.totals) { return .total }
    if words.meets(Lexicon.sizes) || words.has("max") && countsThings { return .size }
    if isOfPage || words.all == ["number"] || words.all == ["current"] { return words.has("max") ? .last : .page }
    if words.has("from") { return .from }
    if words.has("to", "end") { return .to }
    if words.meets(Lexicon.offsets) { return .offset }
    return words.meets(Lexicon.counts) || countsThings ? .count : nil
  }

  /// For a total of things that are called otherwise than the list.
  var foreignTotal: Role? {
    words.all.first == "total" && (words.last.hasSuffix("s") || words.last == "count")
      ? Role(.total, doubt: "that this counts the list's items") : nil
  }

  /// Where it is the position of this page's first item, or of its last.
  func edgeRole(under strategy: Strategy) -> Placeholder.Name? {
    let isPosition = words.has("id") ? strategy == .keyset : words.meets(Lexicon.tokens) || parent.has("cursors")
    guard isPosition, !strategy.isNumbered, !words.meets(Lexicon.things) else { return nil }
    if words.has("start", "first") || parent.has("cursors") && words.has("before") && !isEmpty { return .startCursor }
    return words.has("end", "last") ? .endCursor : nil
  }

  /// The other page that it leads to. `next_results` and `last_page_size` lead to none.
  var destination: Direction? {
    direction != .this && (words.meets(Lexicon.links) || !words.meets(Lexicon.things.union(Lexicon.sizes)))
      ? direction : nil
  }

  /// Whether a position of this kind could be its value. Only numbers can say where the first and last pages are.
  func canHoldPosition(toward direction: Direction, under strategy: Strategy) -> Bool {
    (isEmpty || strategy.isNumbered == (number != nil))
      && (strategy.isNumbered || ![.first, .last].contains(direction))
      && (strategy == .keyset || !words.has("id"))
  }

  var isNamedLink: Bool { words.meets(Lexicon.links) || !words.meets(Lexicon.tokens) && parent.meets(Lexicon.links) }
}

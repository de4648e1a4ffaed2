import PagerCore
import PagerFormats

/// What one page says about the next.
struct Onward {
  let leaves: [Leaf]
  let hasItems: Bool
  private(set) var link: Target?
  /// The next page's position.
  private(set) var token: Leaf?
  /// By a flag.
  private(set) var saysMore: Bool?

  /// What a client would take for the length of the list.
  private(set) var total: Int?
  private let byPath: [[String]: Leaf]

  init(_ page: ListSample.Page, in sample: ListSample) {
    leaves = Leaf.all(in: page.exchange, apartFrom: sample.listPath)
    hasItems = !page.items.isEmpty
    byPath = Dictionary(leaves.map { ($0.path, $0) }) { first, _ in first }
    let name = Words(sample.listPath.last ?? "")
    let roles = sample.hints.roles
    let own = leaves.filter { $0.words.isAboutPaging(or: name) }
    link =
      (leaves.first { roles[$0.path] == .nextURL && $0.link != nil }
      ?? own.first { $0.direction == .next && $0.link != nil })?.link
    let known = leaves.filter { [.next, .endCursor].contains(roles[$0.path]) && !$0.isEmpty }
    token =
      roles.values.contains(.next) || roles.values.contains(.endCursor)
      ? known.first { roles[$0.path] == .next } ?? known.first
      : Self.token(among: own, on: page, in: sample)
        ?? (sample.isDeclared ? nil : Self.offset(among: leaves, after: page))
    let totals = leaves.filter { roles[$0.path] == .total }
    total =
      (totals + own.filter { roles[$0.path] == nil && $0.counterRole(in: name) == .total }).first?.number
    saysMore =
      (leaves.filter { roles[$0.path] != nil } + own).lazy.compactMap { leaf in
        switch leaf.flag == nil ? nil : roles[leaf.path] ?? leaf.flagRole {
        case .hasMore, .hasNext: leaf.flag
        case .isLast: leaf.flag.map(!)
        default: nil
        }
      }.first
  }

  private static func token(among leaves: [Leaf], on page: ListSample.Page, in sample: ListSample) -> Leaf? {
    let sent = page.parameters.compactMap(\.text)
    let candidates = leaves.filter {
      $0.link == nil && $0.flag == nil && !$0.isEmpty && $0.value != [] && !$0.words.meets(Lexicon.sizes)
        && !$0.words.meets(Lexicon.totals)
    }
    return Ballot(candidates) { leaf in
      let (words, isText) = (leaf.words, leaf.number == nil)
      let isCalledCursor = words.has("offset") || sample.declaration?.remarks[leaf.path]?.has("cursor") == true
      if leaf.direction == .next, !words.meets(Lexicon.counts) || words.has("number", "num") {
        Sign.word
        if isText { Sign.hint }
      } else if words.meets(Lexicon.tokens) || isText && isCalledCursor {
        // A value that the request had is only its echo.
        let isOnward = leaf.direction == nil ? !words.has("start") : leaf.direction == .last
        if isOnward, !sent.contains(leaf.value.scalarText ?? "") { Sign.hint }
      }
    }.winner
  }

  /// Some APIs give the next page's offset under the plain name: the sum so far, or the id of the last item.
  private static func offset(among leaves: [Leaf], after page: ListSample.Page) -> Leaf? {
    // Any other number in the request, or a page's number in the reply, may be why the offset is not 0.
    let sent = page.parameters.filter { !$0.isSize && ($0.kind != nil || $0.text?.wholeNumber != nil) }
    guard let target = page.exchange.target, target.segments.last?.wholeNumber == nil, !page.items.isEmpty,
      sent.allSatisfy({ $0.kind == .offset }), !leaves.contains(where: { $0.counterRole() == .page })
    else { return nil }
    let asked = sent.first?.text?.wholeNumber ?? 0
    let ids = (page.items.last?.members ?? []).filter { $0.key.lowercased().hasSuffix("id") }.map(\.value)
    return leaves.first { leaf in
      guard leaf.words.last == "offset", let number = leaf.number, number != asked else { return false }
      return leaf.words.isAboutPaging() && number - page.items.count == asked
        || number > page.items.count && ids.contains(leaf.value)
    }
  }

  var hasMore: Bool { saysMore ?? (link != nil || token != nil) }

  /// Whether a flag or a link says that a page comes before it. Nil if none speaks of that.
  var hasEarlier: Bool? {
    leaves.lazy.filter { $0.words.isAboutPaging() }.compactMap { leaf in
      switch leaf.flagRole {
      case .isFirst: leaf.flag.map(!)
      case .hasPrev: leaf.flag
      default: leaf.direction == .prev ? !leaf.isEmpty : nil
      }
    }.first
  }

  /// A bare `size` may be a count.
  var reportedSize: Leaf? {
    leaves.first {
      $0.number != nil && $0.words.isAboutPaging() && $0.words.meets(Lexicon.sizes) && !$0.words.has("total")
        && $0.words.all != ["size"]
    }
  }

  /// Whether a key about paging has all these words.
  func mentions(_ words: Words) -> Bool {
    leaves.contains { $0.words.isAboutPaging() && Set(words.all).isSubset(of: $0.words.all) }
  }

  subscript(path: [String]) -> Leaf? { byPath[path] }

  func link(to direction: Leaf.Direction) -> Target? {
    leaves.first { $0.direction == direction && $0.link != nil }?.link
  }
}

import PagerCore
import PagerFormats

/// What one page says about the next.
struct Onward {
  let leaves: [Leaf]
  private(set) var link: Target?
  /// The next page's position.
  private(set) var token: Leaf?
  /// By a flag.
  private(set) var saysMore: Bool?

  init(_ page: ListSample.Page, in sample: ListSample) {
    leaves = Leaf.all(in: page.exchange, apartFrom: sample.listPath)
    let name = Words(sample.listPath.last ?? "")
    let roles = sample.hints.roles
    let own = leaves.filter { $0.words.isAboutPaging(or: name) }
    link =
      (leaves.first { roles[$0.path] == .nextURL && $0.link != nil }
      ?? own.first { $0.direction == .next && $0.link != nil })?.link
    let sent = page.parameters.compactMap(\.text)
    let candidates = own.filter {
      $0.link == nil && $0.flag == nil && ![.null, "", []].contains($0.value) && !$0.words.meets(Lexicon.sizes)
        && !$0.words.meets(Lexicon.totals)
    }
    let unmarked = candidates.filter { leaf in
      let isToken = leaf.words.meets(Lexicon.tokens) || (leaf.words.has("offset") && leaf.number == nil)
      let isOnward = leaf.direction == nil ? !leaf.words.has("start") : leaf.direction == .last
      // A value that the request had is only its echo.
      return isToken && isOnward && !sent.contains(leaf.value.scalarText ?? "")
    }
    let marked = candidates.filter {
      $0.direction == .next && !$0.words.meets(Lexicon.counts.subtracting(["number", "num"]))
    }
    let isKnown = roles.values.contains(.next)
    token =
      leaves.first { roles[$0.path] == .next && $0.value != .null && $0.value != "" } ?? marked.first {
        $0.number == nil
      } ?? marked.first ?? (isKnown ? nil : unmarked.first)
    saysMore =
      (leaves.filter { roles[$0.path] != nil } + own).lazy.compactMap { leaf in
        switch leaf.flag == nil ? nil : roles[leaf.path] ?? Roles.flag(named: leaf) {
        case .hasMore, .hasNext: leaf.flag
        case .isLast: leaf.flag.map(!)
        default: nil
        }
      }.first
  }

  var hasMore: Bool { saysMore ?? (link != nil || token != nil) }

  subscript(path: [String]) -> Leaf? { leaves.first { $0.path == path } }

  func link(to direction: Leaf.Direction) -> Target? {
    leaves.first { $0.direction == direction && $0.link != nil }?.link
  }
}

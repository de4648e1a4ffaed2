import PagerCore
import PagerFormats

/// Which of a reply's arrays holds its items.
struct ListChoice {
  struct Candidate {
    let path: [String]
    /// Its elements are text or numbers, or it has none.
    let isOfValues: Bool
    /// What saved pages show in its favour.
    var evidence: Int = 0
  }

  let path: [String]
  private(set) var doubt: String?

  init(path: [String]) { self.path = path }

  init?(among candidates: [Candidate], at target: Target?) {
    // Some routes end in a verb, as `/orders/get` does.
    let names = (target?.segments ?? []).filter { !$0.includes("{") }.suffix(2).flatMap { Words($0).stems }
    let ballot = Ballot(candidates, margin: 10) { list in
      let rank = ListFinder.rank(ofListAt: list.path)
      let place = list.path.compactMap { Words($0).stems.last.flatMap(names.lastIndex(of:)) }.max()
      guard rank >= 0 || place != nil && Words(list.path.last ?? "").all.count > 1,
        !list.isOfValues || list.path.count <= 2
      else {
        return 0
      }
      // A list of `sort_orders` is not one of orders.
      let isEcho = list.path.contains { Words($0).has("sort", "criteria") }
      let unnamed = Words(list.path.last ?? "").has("errors") ? -10 : 0
      let naming = isEcho ? -10 : place.map { $0 == names.count - 1 ? 15 : 8 } ?? unnamed
      return max(1, 40 + rank * 10 + naming + list.evidence - (list.isOfValues ? 30 : 0) - list.path.count)
    }
    guard let list = ballot.winner else { return nil }
    path = list.path
    doubt = ballot.rival.map { "that these are the items, and not those at \(Self.pointer(to: $0.path))" }
  }

  /// Nil if no page has a list with anything in it.
  init?(in pages: [SavedExchange]) {
    let sizes = Set(pages.flatMap(\.parameters).filter(\.isSize).compactMap { $0.text?.wholeNumber })
    let found = pages.flatMap { Self.lists(in: $0.body, at: []) }.grouped(by: \.path)
    let candidates = found.map { path, lists in
      let elements = lists.map(\.elements)
      let signs = [
        elements.contains { sizes.contains($0.count) }, Set(elements).count > 1,
        lists.contains(where: \.isBesidePaging),
      ]
      return Candidate(
        path: path, isOfValues: elements.joined().first?.members == nil, evidence: 10 * signs.count { $0 })
    }
    self.init(among: candidates, at: pages[0].target)
    guard found.contains(where: { [path] in $0.key == path && $0.members.contains { !$0.elements.isEmpty } }) else {
      return nil
    }
    doubt = doubt.map { $0 + "; choose with --pointer" }
  }

  static func pointer(to path: [String]) -> String { "/" + path.joined(separator: "/") }

  private static func lists(in value: JSON, at path: [String], isBesidePaging: Bool = false)
    -> [(path: [String], elements: [JSON], isBesidePaging: Bool)]
  {
    if let elements = value.elements {
      let areIDs = elements.allSatisfy { $0.string != nil || $0.int != nil } && Set(elements).count == elements.count
      return areIDs || elements.allSatisfy { $0.members != nil } ? [(path, elements, isBesidePaging)] : []
    }
    let members = value.members ?? []
    let hasPaging = members.contains { Words($0.key).isAboutPaging() && Words($0.key).meets(Lexicon.telling) }
    return members.flatMap { lists(in: $0.value, at: path + [$0.key], isBesidePaging: hasPaging) }
  }
}

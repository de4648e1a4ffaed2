import PagerCore
import PagerFormats

/// Which of a reply's arrays holds its items.
struct ListChoice {
  struct Candidate {
    let path: [String]
    /// Its elements are text or numbers, or it has none.
    let isOfValues: Bool
    /// What its source shows in its favour.
    let signs: [Sign]

    init(path: [String], isOfValues: Bool, @Signs signs: () -> [Sign]) {
      (self.path, self.isOfValues, self.signs) = (path, isOfValues, signs())
    }
  }

  let path: [String]
  private(set) var doubt: String?

  init(path: [String]) { self.path = path }

  init?(among candidates: [Candidate], at target: Target?) {
    // Some routes end in a verb, as `/orders/get` does.
    let names = (target?.segments ?? []).filter { !$0.includes("{") }.suffix(2).flatMap { Words($0).stems }
    func place(of list: Candidate) -> Int? {
      list.path.compactMap { Words($0).stems.last.flatMap(names.lastIndex(of:)) }.max()
    }
    let possible = candidates.filter { list in
      (ListFinder.rank(ofListAt: list.path) >= 0 || place(of: list) != nil && Words(list.path.last ?? "").all.count > 1)
        && (!list.isOfValues || list.path.count <= 2)
    }
    let ballot = Ballot(possible.sorted { $0.path.count < $1.path.count }) { list in
      list.isOfValues ? Sign.habit : .word.twice
      Array(repeating: Sign.hint.twice, count: ListFinder.rank(ofListAt: list.path) + 1)
      // A list of `sort_orders` is not one of orders.
      if list.path.contains(where: { Words($0).has("sort", "criteria") }) {
        Sign.against(.hint.twice)
      } else if let place = place(of: list) {
        // `related_orders` are less surely the orders.
        place == names.count - 1 && !Words(list.path.last ?? "").has("related", "similar", "other")
          ? [Sign.word] : [.hint, .habit]
      } else if Words(list.path.last ?? "").has("errors") {
        Sign.against(.hint.twice)
      }
      list.signs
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
      return Candidate(path: path, isOfValues: elements.joined().first?.members == nil) {
        if elements.contains(where: { sizes.contains($0.count) }) { Sign.hint.twice }
        if Set(elements).count > 1 { Sign.hint.twice }
        if lists.contains(where: \.isBesidePaging) { Sign.hint.twice }
      }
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

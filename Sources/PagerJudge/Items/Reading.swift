import PagerCore

/// One way to read a walk: the client meant to keep all that it fetched, or all since some return to the first page.
struct Reading {
  /// Each try costs as much as the walk is long.
  private static let triedReturns: Int = 8

  /// Where it begins, which is when the items that are owed were in their places.
  let first: Exchange
  /// Without those that the client was free to discard, and did.
  let pages: [Exchange]
  let items: IntervalSet

  /// Those that can account for all that the client holds, the latest first. `kept` came from this walk alone.
  static func all(of walk: Walk, held: IntervalSet, kept: IntervalSet, isStrict: Bool) -> some Sequence<Reading> {
    let returns = walk.returns
    func requests(since start: Int) -> [Exchange] {
      walk.requests[..<start].filter { $0.endedAfter >= walk.requests[start].request } + walk.requests[start...]
    }
    let fitting = returns.indices.partitionPoint { !kept.subtracting(requests(since: returns[$0]).items).isEmpty }
    let starts = returns[..<fitting].filter { walk.requests[$0].isDelivered }.suffix(triedReturns).reversed() + [0]
    return starts.lazy.map {
      Reading(of: walk, from: walk.requests[$0], requests(since: $0), held: held, isStrict: isStrict)
    }
  }

  /// A reply that was on its way at a return is optional, and so is a numbered page that a later reply showed to lie
  /// beyond the end. Such a page counts only if the client has kept something that no other brought.
  private init(of walk: Walk, from first: Exchange, _ requests: [Exchange], held: IntervalSet, isStrict: Bool) {
    self.first = first
    var (nextReturn, end) = (Int.max, Int.max)
    var pages: [(page: Exchange, isOptional: Bool)] = []
    for page in requests.reversed() {
      let isLate = page.request < first.request || (!page.isOpening && page.endedAfter >= nextReturn)
      let isSpare = page.window.lowerBound >= end && !page.serials.isEmpty && !isStrict
      if page.isOpening { nextReturn = page.request }
      guard page.isDelivered else { continue }
      pages.append((page, isLate || isSpare))
      if page.strategy.isNumbered, !page.hasMore { end = min(end, max(1, page.window.upperBound)) }
    }
    let unexplained =
      pages.contains(where: \.isOptional) ? held.subtracting(pages.filter { !$0.isOptional }.map(\.page).items) : held
    self.pages = pages.reversed().filter { !$0.isOptional || $0.page.serials.set.meets(unexplained) }.map(\.page)
    items = self.pages.count == walk.pages.count ? walk.delivered : self.pages.items
  }
}

import PagerCore
import PagerFormats

/// One way to read a walk: the client meant to keep all that it fetched, or all since some return to the first page.
struct Reading {
  /// Each try costs as much as the walk is long.
  private static let triedReturns: Int = 8

  /// Where it begins, which is when the items that are owed were in their places.
  let first: PageExchange
  /// Without those that the client was free to discard, and did.
  let pages: [PageExchange]
  let items: IntervalSet

  /// Where those begin that can account for `kept`, which came from this walk alone. The latest is first.
  static func starts(in walk: Walk, accountingFor kept: IntervalSet) -> [Int] {
    let returns = walk.returns
    let fitting = returns.indices.partitionPoint {
      !kept.subtracting(requests(of: walk, since: returns[$0]).items).isEmpty
    }
    return returns[..<fitting].filter { walk.requests[$0].isDelivered }.suffix(triedReturns).reversed() + [0]
  }

  private static func requests(of walk: Walk, since start: Int) -> [PageExchange] {
    walk.requests[..<start].filter { $0.endedAfter >= walk.requests[start].request } + walk.requests[start...]
  }

  /// A page is optional if it was on its way at a return, if it is a second look at a first page, or if a later reply
  /// showed it to lie beyond the end. It then counts only if the client has kept something that no other accounts for.
  init(of walk: Walk, from start: Int, held: IntervalSet, isStrict: Bool) {
    first = walk.requests[start]
    var (end, pages) = (Int.max, [(page: PageExchange, isOptional: Bool)]())
    let delivered = Self.requests(of: walk, since: start).filter(\.isDelivered)
    let firstLooks = delivered.filter { $0.isOpening && $0.request >= walk.requests[start].request }.uniqued(by: \.side)
    for page in delivered.reversed() {
      let isOvertaken =
        page.isOpening ? !firstLooks.contains { $0.request == page.request } : walk.late.contains(page.request)
      let isOptional = isOvertaken || (page.window.lowerBound >= end && !isStrict)
      pages.append((page, isOptional && page.serials.members.contains { !held.contains($0) && walk.list.has($0) }))
      if page.strategy.isNumbered, !page.hasMore { end = min(end, max(1, page.window.upperBound)) }
    }
    var explained = pages.contains(where: \.isOptional) ? pages.filter { !$0.isOptional }.map(\.page).items : held
    self.pages = pages.reversed().filter { page, isOptional in
      guard isOptional, case let own = page.serials.set.intersection(held).subtracting(explained) else { return true }
      explained.insert(own)
      return !own.isEmpty
    }.map(\.page)
    items = self.pages.count == walk.pages.count ? walk.delivered : self.pages.items
  }
}

import PagerCore
import PagerSystem

/// Where a walk's fetched pages lay.
struct Coverage: Sendable {
  /// A page at one end of what was fetched.
  struct Edge {
    let start: Int
    var request: Int = 0
    var page: Int = 0
    var serials: [Stretch] = []
    var size: Int = 0
    var saysMore: Bool = false
    var isStuck: Bool = false
    var isAllRepeats: Bool = false
  }

  /// A reply that said there was no more, and the row after its page.
  typealias End = (row: Int, request: Int)

  /// For numbered pages, the rows that they stood for.
  private(set) var coveredRows: GrowingSet = GrowingSet()
  private(set) var hasFetchedAny: Bool = false
  private(set) var hasReachedStart: Bool = false
  /// The shortest that the list was when a page reached its end.
  private(set) var endRow: Int?
  /// Of numbered pages, the one nearest the start.
  private(set) var nearestEnd: End?
  var hasTraversalReachedEnd: Bool = false
  private(set) var isBackward: Bool = false
  /// The server has itself moved a position: it capped some numbered pages and not others, or moved a keyset's item.
  private(set) var hasServerMovedPositions: Bool = false
  /// Whether the list is longer than the limit on depth.
  private(set) var isDeep: Bool = false
  /// The limit on depth, if the walk came up against it.
  private(set) var depthLimit: Int?
  private(set) var furthest: Edge = Edge(start: -1)
  private(set) var nearest: Edge = Edge(start: .max)
  /// The different pages that had items: how many, and the latest.
  private(set) var newPages: (count: Int, request: Int, time: Nanoseconds) = (0, 0, 0)
  /// A bit for each of the first page numbers that had items.
  private var earlyPages: UInt64 = 0

  var isComplete: Bool { hasReachedStart && endRow != nil }
  var earlyPageNumbers: [Int] { (1..<64).filter { earlyPages >> $0 & 1 == 1 } }

  /// Rows between the fetched pages that none of them stood for.
  var gaps: IntervalSet {
    let (start, end) = (nearest.start, min(furthest.start, endRow ?? .max))
    return IntervalSet(start < end ? coveredRows.all.gaps(in: start..<end) : [])
  }

  /// A late page leaves no gap, but does not say how far the client meant to go.
  mutating func noteLate(_ page: Page) { if page.strategy.isNumbered { coveredRows.insert(page.window) } }

  mutating func note(
    _ fetch: PageFetch, after previous: Page?, isInTraversal: Bool, isNew: Bool, isAllRepeats: Bool, hasNewItems: Bool
  ) {
    let page = fetch.page
    hasFetchedAny = true
    if page.strategy.isNumbered { coveredRows.insert(page.window) }
    if page.window.lowerBound == 0 { hasReachedStart = true }
    if page.window.upperBound >= page.total {
      endRow = min(endRow ?? .max, page.total)
      if isInTraversal { hasTraversalReachedEnd = true }
    }
    if page.strategy.isNumbered, !page.hasMore, page.window.upperBound <= nearestEnd?.row ?? .max {
      nearestEnd = (page.window.upperBound, fetch.request)
    }
    if isNew, !page.rows.isEmpty {
      newPages = (newPages.count + 1, fetch.request, fetch.arrival)
      earlyPages |= 1 << min(page.number, 64)
    }
    // A client that removes what it has read gets new items from the same page.
    if !isNew, hasNewItems { newPages = (newPages.count, fetch.request, fetch.arrival) }
    func edge() -> Edge {
      Edge(
        start: page.window.lowerBound, request: fetch.request, page: page.number, serials: fetch.serials,
        size: page.askedSize, saysMore: fetch.saysMore, isStuck: page.isStuck, isAllRepeats: isAllRepeats && isNew)
    }
    if page.window.lowerBound >= furthest.start { furthest = edge() }
    if page.window.lowerBound < nearest.start { nearest = edge() }
    if page.isBackward || previous.map({ page.window.lowerBound < $0.window.lowerBound }) == true { isBackward = true }

    if page.depthLimit != nil { isDeep = true }
    if let limit = page.depthLimit, page.window.upperBound + page.size > limit { depthLimit = limit }
    // The values of a key stay where they are, whatever becomes of the item.
    let isAnchorDisplaced =
      page.ties == nil && (page.cursor.revision > 0 || page.cursor.slot ?? 0 >= LiveList.firstMovedSlot)
    let isUnevenlyCapped = previous.map { $0.size != page.size && $0.askedSize == page.askedSize } == true
    if page.strategy == .keyset && isAnchorDisplaced || page.strategy == .page && isUnevenlyCapped {
      hasServerMovedPositions = true
    }
  }
}

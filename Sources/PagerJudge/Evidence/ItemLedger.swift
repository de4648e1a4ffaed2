import PagerCore

/// Which items a walk was sent and where it has been, kept up as requests arrive. Sets of items hold serials.
struct ItemLedger: Sendable {
  /// The server sent items that an earlier page of the same traversal had held.
  struct Repeat {
    let serials: IntervalSet
    let request: Int
    let earlierRequest: Int?
    /// The changes that moved them; none when a quirk did it.
    let causes: [ChangeRecord]
    /// What the quirk does, if one did it.
    let quirk: String?
  }

  /// Past this many separate ranges in a set, the walk is too scattered to judge.
  static let intervalLimit: Int = 32_768

  let first: LiveList
  private(set) var last: LiveList
  /// The rows of the first page asked for.
  let startWindow: Range<Int>
  let strategy: Strategy

  /// On the wire, whole or not.
  private(set) var sent: GrowingSet
  private(set) var fetched: GrowingSet
  /// Fetched since the client last started over.
  private(set) var fetchedInTraversal: GrowingSet
  /// The latest whose reply came after the client had gone back to the first page.
  private(set) var latestLateRequest: Int?
  /// Left out of a numbered page by a quirk.
  private(set) var withheld: GrowingSet
  /// Passed over because they tie with a position that the server gave out.
  private(set) var hidden: GrowingSet = GrowingSet()
  /// The first request that passed over ties by sending only a part of the key.
  private(set) var partialKey: (request: Int, paging: Paging)?
  private(set) var hasUnstableTies: Bool = false
  /// Sent out of order because of a change, so they may stand anywhere.
  private(set) var floating: GrowingSet
  private(set) var repeated: GrowingSet
  private(set) var repeats: [Repeat] = []
  private(set) var pages: PageRecords
  private(set) var coverage: Coverage = Coverage()
  /// How many times the client has gone back to the first page.
  private(set) var traversal: Int = 0
  /// How many requests there have been for a first page, once one had been fetched.
  private(set) var returns: Int = 0
  /// How often the first page was asked for before any other had been fetched, other than as a probe of one item.
  private(set) var firstPageLoads: Int = 0
  /// The latest request got a page that ends on an id that the client has gone on from before, as that item has moved since.
  private(set) var leadsBack: Bool = false
  /// The latest update of each item that has reached the client.
  private(set) var fetchedRevisions: [Int: Int] = [:]
  private(set) var isTooScattered: Bool = false
  /// A page was fetched again after a change, when its own record had been merged away.
  private(set) var isMergedRecordDoubtful: Bool = false

  /// The item sent that stands furthest down the list, and the furthest start of a page.
  private var furthest: (slot: Int, row: Int, version: Int, revision: Int)?
  private var furthestStart: Int = 0
  private var lastFetchedPage: Page?
  private var lastFetchedVersion: Int?

  init(opening fetch: PageFetch) {
    self.init(first: fetch.list, startWindow: fetch.page.window, strategy: fetch.page.strategy)
  }

  private init(first: LiveList, startWindow: Range<Int>, strategy: Strategy) {
    self.first = first
    self.startWindow = startWindow
    self.strategy = strategy
    last = first
    let empty = GrowingSet(ofItemsIn: first.source)
    sent = empty
    fetched = empty
    fetchedInTraversal = empty
    withheld = empty
    floating = empty
    repeated = empty
    pages = PageRecords(merged: empty)
  }

  var hasListChanged: Bool { last !== first }
  var changes: [ChangeRecord] { last.log.records(after: first.version) }

  /// Without its lists, which it shares with other walks.
  var footprint: Int {
    let sets = [sent, fetched, fetchedInTraversal, withheld, hidden, floating, repeated, coverage.coveredRows]
    return sets.reduce(pages.footprint) { $0 + $1.footprint }
      + fetchedRevisions.capacity * 24 + repeats.reduce(0) { $0 + 320 + $1.serials.ranges.count * 16 }
  }

  mutating func giveUp() {
    self = ItemLedger(first: last, startWindow: startWindow, strategy: strategy)
    isTooScattered = true
  }

  mutating func noteRequest(_ fetch: PageFetch) {
    if last !== fetch.list { last = fetch.list }
    if fetch.page.isOpening, coverage.hasFetchedAny { returns += 1 }
    if fetch.page.isOpening, fetch.page.askedSize > 1, pages.areAllOpening { firstPageLoads += 1 }
    leadsBack = false
    guard !isTooScattered, !repeatsLastFetch(fetch) else { return }
    if fetch.page.isOpening, pages.records[fetch.page.key] != nil {
      traversal += 1
      fetchedInTraversal = GrowingSet(ofItemsIn: first.source)
      coverage.hasTraversalReachedEnd = false
    }
    if let ties = fetch.page.ties, !ties.rows.isEmpty { note(ties, of: fetch) }
    guard !fetch.serials.isEmpty else { return }
    if fetch.page.hasUnstableTies {
      hasUnstableTies = true
      floating.insert(fetch.serials)
    }
    sent.insert(fetch.serials)
    noteOrder(of: fetch)
    if sent.rangeCount > Self.intervalLimit { giveUp() }
  }

  /// Returns whether the page is new to the walk.
  mutating func noteFetched(_ fetch: PageFetch, begunIn begun: Int, afterReturns: Int) -> Bool {
    let page = fetch.page
    guard !isTooScattered else { return true }
    guard afterReturns == returns || page.isOpening else {
      // It was asked for before a return to the first page. The client may keep it, and is right to drop it.
      latestLateRequest = fetch.request
      withheld.insert(fetch.withheld)
      coverage.noteLate(page)
      return pages.records[page.key] == nil
    }
    if repeatsLastFetch(fetch), let record = pages.records[page.key], record.traversal == traversal {
      if record.lastRequest == record.firstRequest { _ = pages.note(fetch, traversal: begun) }
      return false
    }
    let earlier = pages.note(fetch, traversal: begun)
    // Nothing tells a client whether what a numbered page used to hold goes before or after what it holds now.
    if let earlier, strategy.isNumbered, hasListChanged, !fetch.serials.set.meets(earlier.certain.set) {
      floating.insert(earlier.certain)
    }
    if earlier == nil, hasListChanged, !pages.merged.isEmpty, coverage.coveredRows.overlaps(page.window) {
      isMergedRecordDoubtful = true
    }
    if begun == traversal {
      if earlier?.traversal != traversal, !page.isPastEnd { noteRepeats(in: fetch) }
      fetchedInTraversal.insert(fetch.serials)
    }
    let isAllRepeats =
      hasListChanged && !fetch.serials.isEmpty
      && fetched.intersection(fetch.serials.set).count == fetch.serials.memberCount
    fetched.insert(fetch.serials)
    if strategy == .keyset, hasListChanged { leadsBack = endsOnUsedPosition(fetch) }
    if fetch.list.revision > 0 { noteRevisions(in: fetch) }
    withheld.insert(fetch.withheld)
    coverage.note(
      fetch, after: lastFetchedPage, isInTraversal: begun == traversal, isNew: earlier == nil,
      isAllRepeats: isAllRepeats, hasNewItems: hasListChanged && !isAllRepeats && !fetch.serials.isEmpty)
    lastFetchedPage = page
    lastFetchedVersion = fetch.list.version
    let largest = max(
      fetched.rangeCount, withheld.rangeCount, coverage.coveredRows.rangeCount, pages.merged.rangeCount)
    if largest > Self.intervalLimit { giveUp() }
    return earlier == nil
  }

  private mutating func note(_ ties: Page.Ties, of fetch: PageFetch) {
    let serials = fetch.view.serialSet(in: ties.rows)
    let unsent = serials.subtracting(sent.intersection(serials))
    if ties.isPartial {
      if !unsent.isEmpty { partialKey = partialKey ?? fetch.endpoint.paging.map { (fetch.request, $0) } }
    } else if ties.wasHandedOut || unsent.count < serials.count {
      for range in unsent.ranges { hidden.insert(range) }
    }
  }

  private mutating func noteRevisions(in fetch: PageFetch) {
    for serial in fetch.serials.members {
      let revision = fetch.list.revision(of: serial)
      if revision > fetchedRevisions[serial] ?? 0 { fetchedRevisions[serial] = revision }
    }
  }

  /// Whether this is the page just fetched, unchanged, which tells nothing new.
  private func repeatsLastFetch(_ fetch: PageFetch) -> Bool {
    lastFetchedVersion == fetch.list.version && lastFetchedPage?.key == fetch.page.key
      && lastFetchedPage?.rows == fetch.page.rows
  }

  private mutating func noteOrder(of fetch: PageFetch) {
    let page = fetch.page
    var furthestRow = -1
    if let furthest {
      // Its place as it was then: an update may since have carried the item itself elsewhere.
      furthestRow =
        furthest.version == fetch.view.list.version
        ? furthest.row : fetch.view.rows(of: furthest.slot, revision: furthest.revision)?.lowerBound ?? 0
    }
    if hasListChanged {
      // A client that puts numbered pages in their places cannot know that a change has reordered what they hold.
      let goesBack = page.strategy.isNumbered && page.window.lowerBound < furthestStart
      let rows = goesBack ? page.rows : page.rows.clamped(to: 0..<max(0, furthestRow))
      if !rows.isEmpty { floating.insert(fetch.view.serials(in: rows)) }
    }
    furthestStart = max(furthestStart, page.window.lowerBound)
    if let row = page.rows.last, row > furthestRow {
      furthest = (fetch.view.slot(at: row), row, fetch.view.list.version, fetch.view.list.revision)
    }
  }

  private func endsOnUsedPosition(_ fetch: PageFetch) -> Bool {
    guard fetch.page.hasMore, !fetch.page.isBackward, let row = fetch.page.rows.last else { return false }
    // Until an item moves, its slot is its serial. Which item a later slot stood for is not kept.
    let serial = fetch.view.serial(at: row)
    return fetch.view.slot(at: row) != serial
      && (pages.records[PageKey(position: serial, size: 0)] != nil || coverage.hasServerMovedPositions)
  }

  private mutating func noteRepeats(in fetch: PageFetch) {
    guard fetch.serials.contains(where: { fetchedInTraversal.overlaps($0.range) }) else { return }
    let serials = fetchedInTraversal.intersection(fetch.serials.set)
    for range in serials.ranges { repeated.insert(range) }
    guard repeats.count < Finding.exampleLimit else { return }
    let earlier = pages.records(holding: serials).filter { $0.lastRequest != fetch.request }.map(\.lastRequest).max()
    let known = changes
    let since = known.filter { $0.request >= min(earlier ?? 0, fetch.request) && $0.effect != .delete }
    let quirk =
      fetch.page.overlaps
      ? "this server's pages start with the last item of the page before"
      : hasUnstableTies ? "this server orders ties afresh for each request, unless the sort has a unique field" : nil
    repeats.append(
      Repeat(
        serials: serials, request: fetch.request, earlierRequest: earlier,
        causes: quirk != nil ? [] : Array((since.isEmpty ? known : since).prefix(3)), quirk: quirk))
  }
}

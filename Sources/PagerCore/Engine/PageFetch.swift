import PagerSystem

/// One request for a page, as it was answered. A history holds very many, so it is small and keeps no list alive.
package final class PageFetch: Sendable {
  package enum Position: Sendable {
    case absent, empty, given
  }

  /// What came in place of a good reply.
  package final class Failure: Sendable {
    /// As in "a 503".
    package let name: String
    package let retryAfter: (wait: Nanoseconds, isDate: Bool)?
    /// It is a reply with a status, which no HTTP library retries unasked.
    package let isRefusal: Bool

    fileprivate init(_ decision: Decision) {
      name = decision.failureName ?? ""
      guard case .refusal(let refusal) = decision.plan.failure else {
        (retryAfter, isRefusal) = (nil, false)
        return
      }
      isRefusal = true
      retryAfter = refusal.retryDelay.map { ($0, refusal.tellsRetryAsDate) }
    }
  }

  /// Where a keyset page goes on from.
  package final class Anchor: Sendable {
    package let text: String
    /// Of the item that it names; of several that have its key, the one furthest from the page.
    package let slot: Int?
    /// Nil when it is an id.
    package let ties: Page.Ties?

    fileprivate init?(_ decided: PageDecision) {
      guard decided.page.strategy == .keyset, case .beyond(let anchor, _) = decided.request.position else { return nil }
      text = anchor.text
      ties = decided.page.ties
      let furthest = decided.page.isBackward ? ties?.rows.last : ties?.rows.first
      slot = furthest.map(decided.view.slot) ?? decided.page.cursor.slot
    }
  }

  package let walk: WalkKey
  package let endpoint: Endpoint
  package let source: ItemSource
  package let moment: LiveList.Moment
  /// Its number in the journal.
  package let request: Int
  package let arrival: Nanoseconds
  /// The items that go on the wire.
  package let serials: [Stretch]
  /// The rows that a client has dealt with once it has this page, out of `total`.
  package let window: Range<Int>
  package let total: Int
  /// The slots in the window's first row and in the row after its last, which any later version of the list can find.
  /// Past the end they mean nothing.
  package let edgeSlots: (start: Int, end: Int)
  package let number: Int
  package let size: Int
  package let askedSize: Int
  package let anchor: Anchor?
  /// Nil if writing the reply in full gives the client this page. The error that some APIs send past the end says as
  /// much as an empty page.
  package let failure: Failure?
  package let repeatedParameter: String?
  /// Nil when it is held for an unknown time.
  package let delay: Nanoseconds?
  package let waits: Bool
  package let position: Position
  package let strategy: Strategy
  package let isOpening: Bool
  package let isSizeAsked: Bool
  package let hasMore: Bool
  /// Whether the reply has a link, a position or a flag that says so.
  package let saysMore: Bool
  package let showsEnd: Bool
  package let isPastEnd: Bool
  private let isDeep: Bool
  package let isStuck: Bool
  package let overlaps: Bool
  package let hasOddLinks: Bool
  package let hasNullCursor: Bool
  package let hasUnstableTies: Bool
  /// Later requests of the walk share its key.
  private let ownsWalkKey: Bool
  package let key: PageKey

  init(_ decided: PageDecision, of decision: Decision, at endpoint: Endpoint, request: Int, serials: [Stretch]) {
    let (page, view, plan) = (decided.page, decided.view, decision.plan)
    func slot(at row: Int) -> Int { row < page.total ? view.slot(at: row) : 0 }
    walk = decided.walk.key
    ownsWalkKey = decided.walk.number == request
    self.endpoint = endpoint
    source = view.list.source
    moment = view.list.moment
    self.request = request
    arrival = plan.now
    self.serials = serials
    window = page.window
    total = page.total
    edgeSlots = (slot(at: window.lowerBound), slot(at: window.upperBound))
    (key, number, size, askedSize) = (page.key, page.number, page.size, page.askedSize)
    anchor = Anchor(decided)
    failure = plan.failure == nil && (decision.refusal == nil || decided.isRefusedAsPastEnd) ? nil : Failure(decision)
    repeatedParameter = decided.request.repeatedParameter
    delay = plan.hold == nil ? plan.delivery.delay : nil
    waits = delay != 0 || plan.delivery.drip > 0 || plan.delivery.fault == .hang
    if case .unspecified = decided.request.position {
      position = decided.request.hasEmptyPosition ? .empty : .absent
    } else {
      position = .given
    }
    (strategy, isOpening, isSizeAsked) = (page.strategy, page.isOpening, page.isSizeAsked)
    (hasMore, isPastEnd, isDeep) = (page.hasMore, page.isPastEnd, page.depthLimit != nil)
    saysMore = endpoint.signals.saysMore && page.hasMore
    showsEnd = decided.isRefusedAsPastEnd || Self.showsEnd(page, signals: endpoint.signals)
    (isStuck, overlaps, hasUnstableTies) = (page.isStuck, page.overlaps, page.hasUnstableTies)
    (hasOddLinks, hasNullCursor) = (page.respellings.contains(OddLinks()), page.hasNullCursor)
  }

  /// Its key before any quirk, which is all that a request that failed has.
  package var askedKey: PageKey { strategy == .page ? PageKey(position: key.position, size: askedSize) : key }

  /// The endpoint's limit on depth, if the list was longer.
  package var depthLimit: Int? { isDeep ? endpoint.paging?.depthLimit?.rows : nil }

  /// Roughly the memory that it takes.
  package var footprint: Int {
    304 + serials.capacity * 24 + (failure == nil ? 0 : 64) + (anchor.map { 96 + $0.text.utf8.count } ?? 0)
      + (ownsWalkKey ? walk.footprint : 0)
  }

  /// Whether the reply shows the end of the list by every signal that it carries. A short page is none.
  private static func showsEnd(_ page: Page, signals: ReplySignals) -> Bool {
    guard !page.isBackward else { return false }
    let countsDown = signals.hasTotal && page.strategy.isNumbered
    if signals.saysMore && page.hasNext || countsDown && page.window.upperBound < page.reportedTotal { return false }
    return signals.saysMore || countsDown || page.rows.isEmpty
  }
}

import PagerHTTP
import PagerSystem

package struct Reply {
  package let response: HTTPResponse
  package let delivery: Delivery
  /// The name under which it is to be kept until it is released.
  package let hold: String?
  /// The request's number in the journal.
  package let number: Int
  /// Whether a rule has spoiled it.
  package let isFailure: Bool
  package let event: Event?
  /// About as much as the request can have added to the memory of its sandbox. Nil if a rule changed a list.
  package let footprint: Int?

  init(_ response: HTTPResponse, plan: Plan, number: Int, event: Event?, footprint: Int?) {
    self.response = response
    delivery = plan.delivery
    hold = plan.hold
    self.number = number
    isFailure = plan.failure != nil
    self.event = event
    self.footprint = footprint
  }

  /// What a request means to whoever watches the client.
  package enum Event {
    case fetch(PageFetch)
    /// A request for a page was wrong. A foreign cursor is one on a list that nobody has asked for before.
    indirect case refusal(APIError, at: Endpoint, isForeignCursor: Bool)
    /// The client changed items of this list itself.
    indirect case write(TouchedItems, in: LiveList)
  }
}

/// One request for a page, as it was answered.
package final class PageFetch: Sendable {
  /// Tells the walk apart from the sandbox's others, and from any with the same key that has been forgotten.
  package let walk: Int
  package let walkKey: WalkKey
  package let endpoint: Endpoint
  /// Its number in the journal.
  package let request: Int
  package let arrival: Nanoseconds
  package let page: Page
  package let view: ListView
  package var list: LiveList { view.list }
  /// The items that go on the wire.
  package let serials: [Stretch]
  /// The items that a quirk left out, and that no later page will bring.
  package let withheld: [Stretch]
  /// Whether writing the reply in full gives the client this page. The error that some APIs send past the end says as
  /// much as an empty page.
  package let isDeliverable: Bool
  /// What came in place of a good reply, as in "a 503".
  package let failure: String?
  package let showsEnd: Bool
  /// Whether the reply has a link, a position or a flag that says so.
  package let saysMore: Bool
  package let waits: Bool
  /// Nil when it is held for an unknown time.
  package let delay: Nanoseconds?
  package let retryAfter: (wait: Nanoseconds, isDate: Bool)?
  package let repeatedParameter: String?
  /// Walks that the sandbox has dropped to make room for this one.
  package let forgottenWalks: [Int]

  init(
    _ decided: PageDecision, of decision: Decision, at endpoint: Endpoint, request: Int, serials: [Stretch],
    forgottenWalks: [Int]
  ) {
    walk = decided.walk.number
    walkKey = decided.walk.key
    self.endpoint = endpoint
    self.request = request
    arrival = decision.plan.now
    page = decided.page
    view = decided.view
    self.serials = serials
    withheld = page.withheld.isEmpty ? [] : decided.view.serials(in: page.withheld)
    isDeliverable = decision.plan.failure == nil && (decision.refusal == nil || decided.isRefusedAsPastEnd)
    failure = isDeliverable ? nil : decision.failureName
    saysMore = endpoint.signals.saysMore && page.hasMore
    showsEnd = decided.isRefusedAsPastEnd || Self.showsEnd(page, signals: endpoint.signals)
    let delivery = decision.plan.delivery
    let isHeld = decision.plan.hold != nil
    waits = isHeld || delivery.delay > 0 || delivery.drip > 0 || delivery.fault == .hang
    delay = isHeld ? nil : delivery.delay
    if case .refusal(let refusal) = decision.plan.failure {
      retryAfter = refusal.retryDelay.map { ($0, refusal.tellsRetryAsDate) }
    } else {
      retryAfter = nil
    }
    repeatedParameter = decided.request.repeatedParameter
    self.forgottenWalks = forgottenWalks
  }

  /// Whether the reply shows the end of the list by every signal that it carries. A short page is none.
  private static func showsEnd(_ page: Page, signals: ReplySignals) -> Bool {
    guard !page.isBackward else { return false }
    let countsDown = signals.hasTotal && page.strategy.isNumbered
    if signals.saysMore && page.hasNext || countsDown && page.window.upperBound < page.reportedTotal { return false }
    return signals.saysMore || countsDown || page.rows.isEmpty
  }
}

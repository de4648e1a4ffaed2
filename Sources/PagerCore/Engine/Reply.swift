import PagerHTTP
import PagerSystem

package struct Reply {
  package let response: HTTPResponse
  package var delivery: Delivery
  /// The name under which it is to be kept until it is released.
  package var hold: String?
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

  /// What a request means to whoever watches the client. Each list is the one that the request left or read.
  package enum Event {
    case fetch(PageFetch, from: LiveList)
    /// A request for a page was wrong. `walk` is nil if it does not even name a list.
    indirect case refusal(APIError, at: Endpoint, walk: WalkKey?)
    /// The client changed items itself.
    indirect case write(TouchedItems, in: LiveList)
    /// The client asked about one item, and was told that there is none.
    indirect case notFound(id: String, at: Endpoint)
  }
}

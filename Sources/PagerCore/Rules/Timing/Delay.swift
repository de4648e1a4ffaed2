import PagerFormats
import PagerHTTP
import PagerSystem

/// `delay: D`. Delays add up.
struct Delay: Timing {
  static let key: String = "delay"

  private let latency: Latency

  init(_ node: Node) throws { latency = try Latency(node) }

  func apply(to plan: inout Plan, draw: Seeded) -> String? {
    let delay = latency.sample(draw)
    plan.delivery.delay = min(plan.delivery.delay + delay, Delivery.longestWait)
    return "delay \(delay / .millisecond)ms"
  }
}

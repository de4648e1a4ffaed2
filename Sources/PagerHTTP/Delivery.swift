import PagerSystem

/// How a response is to reach the client.
package struct Delivery: Equatable, Sendable {
  /// Ways to break the exchange itself, as opposed to sending a bad response.
  package enum Fault: Sendable {
    case reset, close, hang, truncate
  }

  /// How an exchange ended.
  package enum Ending: Sendable {
    case written
    /// By a fault, or because the server stopped.
    case broken
    /// The client left first.
    case abandoned
  }

  /// No delay, hold or hang lasts longer.
  package static let longestWait: Nanoseconds = 600 * .second

  package var delay: Nanoseconds = 0
  /// The time to spread the body over.
  package var drip: Nanoseconds = 0
  package var fault: Fault?

  package init() {}

  /// Whether the connection is to end with no response.
  package var sendsNothing: Bool { fault != nil && fault != .truncate }
}

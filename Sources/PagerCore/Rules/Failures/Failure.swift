import PagerFormats
import PagerSystem

/// An action that keeps a good reply from reaching the client.
protocol Failure: KeyedAction {
  /// Sets the plan's `failure` and returns what it did, for the journal; or returns nil to let the request through.
  /// Each sandbox has a copy of its own, so it can keep count in itself.
  mutating func apply(to plan: inout Plan) -> String?
}

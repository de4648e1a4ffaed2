import PagerFormats
import PagerHTTP
import PagerSystem

/// An action that changes when a reply arrives, and nothing else.
protocol Timing: KeyedAction {
  /// Returns what it did, for the journal, or nil if nothing.
  func apply(to plan: inout Plan, draw: Seeded) -> String?
}

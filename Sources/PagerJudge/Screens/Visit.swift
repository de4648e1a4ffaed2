import PagerCore
import PagerFormats

/// What a user did to a feed, and saw. It stands beside the history, which has the requests.
package struct Visit: Sendable {
  package enum Event: Sendable {
    case act(Act)
    /// A held reply was let go ahead of others, or by itself.
    case landing(request: Int)
    case insertion(IntervalSet)
    /// The script had the user read to the end.
    case reading
  }

  package struct Act: Sendable {
    package let gesture: Gesture
    /// What was searched for, or the id that was deleted.
    package let operand: JSON?
    /// Whether the feed had nothing to wait for.
    package let wasIdle: Bool
    /// Those that came before the user did anything else.
    package var requests: Range<Int>
    /// False for those of the patient user.
    package let isScripted: Bool

    package init(_ gesture: Gesture, operand: JSON?, wasIdle: Bool, after request: Int, isScripted: Bool) {
      (self.gesture, self.operand, self.wasIdle, self.isScripted) = (gesture, operand, wasIdle, isScripted)
      requests = request + 1..<request + 1
    }
  }

  package var events: [Event] = []
  /// Every id that a windowed feed showed at some time. Nil if the feed is to keep all of its rows.
  package var everShown: [JSON]?
  /// What was wrong with the screen at the quiet moment that ended the visit.
  package var fault: Finding.Code?

  package init() {}

  package mutating func noteLanding(of request: Int) {
    guard !events.contains(where: { if case .landing(request) = $0 { true } else { false } }) else { return }
    events.append(.landing(request: request))
  }

  package var acts: [Act] { events.compactMap { if case .act(let act) = $0 { act } else { nil } } }

  /// The text that the list on the screen should be for.
  var search: String? { acts.last { $0.gesture == .search }?.operand?.string }

  /// The last pull on that list which the feed had no reason to ignore, and the items that had arrived by then.
  var pull: (act: Act, arrived: IntervalSet)? {
    var (pull, arrived) = ((Act, IntervalSet)?.none, IntervalSet())
    for event in events {
      switch event {
      case .insertion(let items): arrived.insert(items)
      case .act(let act) where act.gesture == .refresh && (act.wasIdle || !act.requests.isEmpty): pull = (act, arrived)
      case .act(let act) where act.gesture == .search: (pull, arrived) = (nil, IntervalSet())
      case .act(let act) where act.gesture == .disappear: pull = nil
      default: continue
      }
    }
    return pull
  }
}

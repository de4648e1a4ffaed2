import PagerSystem

/// Decides how much of a body may be sent by now, for drips and truncation.
package struct BodyPacer {
  package enum Step: Equatable {
    case send(Int)
    case wait(until: Nanoseconds)
    case cut
  }

  /// What `Content-Length` promises. An empty body needs a byte to fall short of.
  package let declaredLength: Int
  private let sentLength: Int
  private let start: Nanoseconds
  private let duration: Nanoseconds
  private let pieces: Int

  package init(length: Int, delivery: Delivery, start: Nanoseconds) {
    let isCut = delivery.fault == .truncate
    declaredLength = isCut ? max(length, 1) : length
    sentLength = isCut ? length / 2 : length
    self.start = start
    duration = delivery.drip
    pieces = delivery.drip == 0 ? 1 : max(1, min(sentLength, max(2, min(100, delivery.drip / (10 * .millisecond)))))
  }

  package func step(at position: Int, now: Nanoseconds) -> Step {
    guard position < sentLength else { return .cut }
    // The first piece goes at once and the last when the time is up.
    let piece = ((position + 1) * pieces - 1) / sentLength
    let due = start + (pieces == 1 ? duration : duration * piece / (pieces - 1))
    return now < due ? .wait(until: due) : .send(sentLength * (piece + 1) / pieces - position)
  }
}

import PagerFormats
import PagerSystem

/// Gives a batch of changes its time, in milliseconds since 1970.
package struct Stamper: Sendable {
  private let clock: TimeSource
  /// If set, a stamp is the first tick after both this and now, so that it is later than any bookmark that a client has
  /// taken. Whoever sets it must keep replies back until the clock has caught up.
  private var after: Int?
  private var time: Int?

  package init(clock: TimeSource, after: Int? = nil, fixed time: Int? = nil) {
    self.clock = clock
    self.after = after
    self.time = time
  }

  package func upcoming(in spelling: TimeSpelling) -> Int {
    let now = clock.wall() / .millisecond
    return time ?? (after.map { max($0, now) / spelling.tick + 1 } ?? now / spelling.tick) * spelling.tick
  }

  mutating func take(in spelling: TimeSpelling) -> Int {
    let taken = upcoming(in: spelling)
    time = taken
    return taken
  }

  /// What follows gets a stamp that is more than this much later.
  mutating func pause(for duration: Nanoseconds) {
    guard let earliest = after, duration > 0 else { return }
    after = max(earliest, time.take() ?? 0, clock.wall() / .millisecond) + duration / .millisecond
  }
}

import PagerSystem

/// An exchange of any transport, as the waiting room handles it.
package protocol Waiter: AnyObject, Sendable {
  var arrival: Nanoseconds { get }
  /// What shows whether its client has left, if the transport has sockets.
  var socket: Int32 { get }

  /// These three are called under the room's lock.
  func suspend()
  func resume()
  func cancel(as ending: Delivery.Ending)

  /// Tells the handler how it ended, unless it has been told.
  func report(_ ending: Delivery.Ending)
}

/// Keeps suspended exchanges until their time comes, with one thread for all of them.
///
/// Resuming a connection twice is undefined, and stopping with one suspended aborts the process. So only this type
/// suspends and resumes, under one lock, and an exchange is resumed exactly when it leaves `guests`.
package final class WaitingRoom: Sendable {
  private struct Guest {
    let exchange: any Waiter
    /// Nil when it stays even if its client seems to have left.
    let watchedSocket: Int32?
  }

  private struct Timer: Comparable {
    let due: Nanoseconds
    let guest: Int

    static func < (left: Timer, right: Timer) -> Bool { left.due < right.due }
  }

  private struct State {
    var guests: [Int: Guest] = [:]
    /// That of a guest who has left stays until it is due or cleared out.
    var timers: Heap<Timer> = Heap()
    var admissions: Int = 0
    var isClosed: Bool = false
    var hasNews: Bool = false

    /// Returns whether the room's thread must be woken.
    mutating func setTimer(for guest: Int, at due: Nanoseconds) -> Bool {
      if timers.elements.count > 2 * guests.count + 64 {
        timers = Heap(timers.elements.filter { guests[$0.guest] != nil })
      }
      if due < timers.first?.due ?? .max { hasNews = true }
      timers.insert(Timer(due: due, guest: guest))
      return hasNews
    }

    mutating func release(_ guest: Int) { guests.removeValue(forKey: guest)?.exchange.resume() }
  }

  /// libmicrohttpd does not notice a client that leaves while suspended, so the sockets are polled this often.
  private static let sweepInterval: Nanoseconds = 25 * .millisecond
  /// A crowd is swept less often, so that sweeping takes about a hundredth of the time.
  private static let sweepIntervalPerGuest: Nanoseconds = 100_000
  private static let choreInterval: Nanoseconds = .second

  private let state: Guarded<State> = Guarded(State())
  private let clock: TimeSource
  private let findDeparted: @Sendable ([Int32]) -> [Int32]

  package init(clock: TimeSource, findDeparted: @escaping @Sendable ([Int32]) -> [Int32] = { _ in [] }) {
    self.clock = clock
    self.findDeparted = findDeparted
  }

  /// How many wait for a time or a hold, as opposed to work in progress.
  package var count: Int { state.withLock { $0.guests.values.count { $0.watchedSocket != nil } } }

  /// Suspends an exchange, from inside one of its callbacks. False if the server is stopping.
  package func admit(_ exchange: any Waiter, until earliest: Nanoseconds, latch: Latch? = nil) -> Bool {
    let due = latch == nil ? earliest : latch?.timeout.map { max(earliest, exchange.arrival + $0) }
    let admission: (guest: Int, wakesRoom: Bool)? = state.withLock { state in
      guard !state.isClosed else { return nil }
      exchange.suspend()
      state.admissions += 1
      let guest = state.admissions
      state.guests[guest] = Guest(exchange: exchange, watchedSocket: due == nil ? nil : exchange.socket)
      return (guest, due.map { state.setTimer(for: guest, at: $0) } ?? false)
    }
    guard let (guest, wakesRoom) = admission else { return false }
    if wakesRoom { state.signal() }
    latch?.whenOpen { [state, clock] in
      guard earliest > clock.now() else { return state.withLock { $0.release(guest) } }
      if state.withLock({ $0.setTimer(for: guest, at: earliest) }) { state.signal() }
    }
    return true
  }

  /// The room's thread, which also does a chore every second. It returns after `close`.
  package func run(chore: () -> Void) {
    var nextSweep = 0
    var nextChore = 0
    while let timeout = releaseThoseDue() {
      let now = TimeSource.system.now()
      if now >= nextSweep {
        sweep()
        let crowd = state.withLock { $0.guests.count }
        nextSweep = TimeSource.system.now() + Self.sweepInterval + crowd * Self.sweepIntervalPerGuest
      } else if now >= nextChore {
        chore()
        nextChore = now + Self.choreInterval
      } else {
        state.wait(timeout: timeout, unless: \.hasNews)
      }
    }
  }

  /// Ends the exchanges whose clients have left.
  package func sweep() {
    // The long poll runs outside the lock, so what it finds is checked again inside.
    let suspects = Set(findDeparted(state.withLock { $0.guests.values.compactMap(\.watchedSocket) }))
    guard !suspects.isEmpty else { return }
    let departed: [any Waiter] = state.withLock { state in
      state.guests.compactMap { number, guest in
        guard let socket = guest.watchedSocket, suspects.contains(socket), findDeparted([socket]) == [socket] else {
          return nil
        }
        state.guests[number] = nil
        guest.exchange.cancel(as: .abandoned)
        return guest.exchange
      }
    }
    // Outside the lock, because the handler takes its own.
    for exchange in departed { exchange.report(.abandoned) }
  }

  package func close() {
    state.withLock { state in
      for guest in state.guests.values { guest.exchange.cancel(as: .broken) }
      state = State(isClosed: true, hasNews: true)
    }
    state.signal()
  }

  /// Returns how long to sleep, or nil once the room is closed.
  private func releaseThoseDue() -> Nanoseconds? {
    state.withLock { state in
      guard !state.isClosed else { return nil }
      state.hasNews = false
      let now = clock.now()
      while let timer = state.timers.first, timer.due <= now || state.guests[timer.guest] == nil {
        state.release(state.timers.removeFirst().guest)
      }
      return state.timers.first.map { min($0.due - now, Self.sweepInterval) } ?? Self.choreInterval
    }
  }
}

import PagerSystem

/// Signals taken as ordinary events.
package struct Signals: Sendable {
  private let numbers: [Int32]

  /// Holds the signals back for `next`. Do this before starting any thread, since threads inherit the mask.
  package init(blocking numbers: [Int32]) {
    self.numbers = numbers
    var set = Self.set(numbers)
    pthread_sigmask(SIG_BLOCK, &set, nil)
    // An ignored signal never reaches `sigwait`. A shell starts background jobs with SIGINT ignored, and macOS treats
    // SIGCHLD's default as ignoring it. The handler never runs, as the signal stays blocked.
    for number in numbers { signal(number) { _ in } }
  }

  package func next() -> Int32 {
    var set = Self.set(numbers)
    var number: Int32 = 0
    while sigwait(&set, &number) != 0 {}
    return number
  }

  static func set(_ numbers: [Int32]) -> sigset_t {
    var set = sigset_t()
    sigemptyset(&set)
    for number in numbers { sigaddset(&set, number) }
    return set
  }
}

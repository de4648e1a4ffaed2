import PagerSystem

/// A response, and when and how to send it.
package struct Answer: Sendable {
  package var response: HTTPResponse
  package var delivery: Delivery
  /// Keeps the response back until it is opened or times out.
  package var latch: Latch?
  /// Takes this answer's place, `onEnd` included, when the wait is over.
  package var successor: (@Sendable () -> Answer)?
  /// Called once, from any thread, when the exchange has ended.
  package var onEnd: (@Sendable (Delivery.Ending) -> Void)?

  package init(
    _ response: HTTPResponse, delivery: Delivery = Delivery()
  ) {
    self.response = response
    self.delivery = delivery
  }

  /// What must pass before it is sent, if anything: a time from the request's arrival, and a latch.
  package var wait: (delay: Nanoseconds, latch: Latch?)? {
    let latch = delivery.fault == .hang ? Latch(timeout: Delivery.longestWait) : latch
    return delivery.delay > 0 || latch != nil ? (delivery.delay, latch) : nil
  }

  /// A long poll: `answer` is made anew once the latch opens or times out. `end` may be called more than once.
  package static func polling(
    _ answer: @escaping @Sendable () -> Answer, until latch: Latch, end: @escaping @Sendable () -> Void
  ) -> Answer {
    var waiting = answer()
    waiting.latch = latch
    waiting.onEnd = { _ in end() }
    waiting.successor = {
      end()
      return answer()
    }
    return waiting
  }

  /// An answer that another thread works out. `start` must see to it that its argument is called once.
  package static func later(_ start: (@escaping @Sendable (Answer) -> Void) -> Void) -> Answer {
    // The exchange may end before its answer is made. Whichever comes second makes the call to `onEnd`.
    struct Meeting {
      var answer: Answer?
      var ending: Delivery.Ending?
    }
    let meeting = Guarded(Meeting())
    @Sendable func meet(_ arrive: (inout Meeting) -> Void) {
      let both = meeting.withLock { meeting in
        arrive(&meeting)
        return meeting
      }
      if let ending = both.ending { both.answer?.onEnd?(ending) }
    }
    let latch = Latch(timeout: nil)
    var standIn = Answer(HTTPResponse(status: 500))
    standIn.latch = latch
    standIn.successor = { [response = standIn.response] in meeting.withLock { $0.answer } ?? Answer(response) }
    standIn.onEnd = { ending in meet { $0.ending = ending } }
    start { answer in
      meet { $0.answer = answer }
      latch.open()
    }
    return standIn
  }

  /// Changes the response, and that of every successor.
  package func mapResponse(_ change: @escaping @Sendable (inout HTTPResponse) -> Void) -> Answer {
    var answer = self
    change(&answer.response)
    if let successor { answer.successor = { successor().mapResponse(change) } }
    return answer
  }
}

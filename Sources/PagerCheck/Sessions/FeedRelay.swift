import PagerFormats
import PagerHTTP
import PagerSystem

/// A feed that someone else drives. They hand in each of its lines, and get the next of ours in return.
final class FeedRelay: Feed, Sendable {
  private struct State {
    /// Ours, until it is answered.
    var line: JSON?
    var answer: JSON?
    var wasBusy: Bool = false
    var waiting: Latch?
    /// Why there will be no more lines. It completes "The feed …".
    var ending: String?
  }

  private let state: Guarded<State>

  init(isOver: Bool = false) { state = Guarded(State(ending: isOver ? "" : nil)) }

  var line: JSON? { state.withLock { $0.line } }
  var wasBusy: Bool { state.withLock { $0.wasBusy } }

  /// The latch opens when there is a next `line`, or will be none.
  func receive(_ answer: JSON) -> Latch {
    let latch = Latch(timeout: Delivery.longestWait)
    change { state in
      (state.line, state.answer, state.wasBusy) = (nil, answer, answer["busy"] == true)
      guard state.ending == nil else { return latch }
      defer { state.waiting = latch }
      return state.waiting
    }
    return latch
  }

  func end(_ how: String) {
    change { state in
      (state.line, state.ending) = (nil, state.ending ?? how)
      return state.waiting.take()
    }
  }

  func answer(to line: JSON?, within limit: Nanoseconds) throws -> JSON {
    if let line {
      change { state in
        if state.ending == nil { (state.line, state.answer) = (line, nil) }
        return state.waiting.take()
      }
    }
    state.wait(timeout: limit, until: { $0.answer != nil || $0.ending != nil })
    return try state.withLock { state in
      if let answer = state.answer.take() { return answer }
      throw state.ending.map(Unanswered.init) ?? Unanswered(within: limit, remark: ". Let no gesture block its thread")
    }
  }

  /// The latch that `body` returns is opened outside the lock, because that calls into the transport.
  private func change(_ body: (inout State) -> Latch?) {
    let latch = state.withLock(body)
    state.signal()
    latch?.open()
  }
}

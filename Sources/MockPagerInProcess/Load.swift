import Foundation
import PagerHTTP
import PagerSystem

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One request of a session, and its response.
/// Unchecked `Sendable`: all but `ending` belongs to the transport's queue.
final class Load: Waiter, @unchecked Sendable {
  private struct Ending {
    var isOver: Bool = false
    /// That of the present answer, until it has been called.
    var onEnd: (@Sendable (Delivery.Ending) -> Void)?
  }

  private let caller: Caller
  private let transport: InProcessTransport?
  private let ending: Guarded<Ending> = Guarded(Ending())
  private var request: HTTPRequest = HTTPRequest(target: "/")
  private var service: InProcessTransport.Service?
  private var answer: Answer = Answer(HTTPResponse(status: 500))
  private var isOnIdleConnection: Bool = false
  private var body: (pacer: BodyPacer, sent: Int)?

  init(for caller: Caller) {
    self.caller = caller
    transport = .serving(caller.host)
  }

  func start() {
    guard let transport else { return end(.broken, URLError(.cannotConnectToHost)) }
    transport.accept { [self] service in
      guard let service else { return end(.broken, URLError(.cannotConnectToHost)) }
      self.service = service
      do {
        request = try caller.request { service.handler.allowance(for: $0).bodyBytes }
        ask(service)
      } catch {
        end(.broken, error)
      }
    }
    #if os(Linux)
      // There, only the built-in protocols keep the time.
      transport.queue.asyncAfter(deadline: .now() + min(caller.timeout, 86_400)) { [weak self] in
        if self?.body == nil { self?.end(.abandoned, URLError(.timedOut)) }
      }
    #endif
  }

  /// The client has left, so it is told nothing more.
  func abandon() { _ = claim(as: .abandoned) }

  // MARK: Waiter

  var arrival: Nanoseconds { request.arrival }
  var socket: Int32 { -1 }

  func suspend() {}

  func resume() {
    transport?.queue.async { [self] in
      guard let service, !ending.withLock({ $0.isOver }) else { return }
      if body != nil { return send(service) }
      guard let successor = answer.successor else { return deliver(service) }
      accept(successor(), service)
    }
  }

  func cancel(as ending: Delivery.Ending) {
    transport?.queue.async { [self] in end(ending, URLError(.networkConnectionLost)) }
  }

  func report(_ outcome: Delivery.Ending) { ending.withLock { $0.onEnd.take() }?(outcome) }

  // MARK: Steps

  private func ask(_ service: InProcessTransport.Service) {
    guard !ending.withLock({ $0.isOver }) else { return }
    isOnIdleConnection = transport?.exchangeIdleConnection(for: false) == true
    request = HTTPRequest(
      method: request.method, target: request.target, headers: request.headers, body: request.body,
      arrival: service.clock.now(), isLocal: true)
    let limit = service.handler.allowance(for: request.target).bodyBytes
    accept(
      request.body.count > limit
        ? Answer(service.handler.refusal(of: request, over: .requestBody(bytes: limit)))
        : service.handler.answer(request),
      service)
  }

  private func accept(_ given: Answer, _ service: InProcessTransport.Service) {
    answer = given
    let isOver = ending.withLock { ending in
      ending.onEnd = given.onEnd
      return ending.isOver
    }
    guard !isOver else { return report(.abandoned) }
    guard let wait = answer.wait else { return deliver(service) }
    self.wait(until: arrival + wait.delay, latch: wait.latch, service)
  }

  private func wait(until time: Nanoseconds, latch: Latch? = nil, _ service: InProcessTransport.Service) {
    if !service.waitingRoom.admit(self, until: time, latch: latch) { end(.broken, URLError(.networkConnectionLost)) }
  }

  private func deliver(_ service: InProcessTransport.Service) {
    guard !answer.delivery.sendsNothing else {
      // URLSession repeats a GET unasked when a connection that it had kept turns out to be dead.
      guard isOnIdleConnection, ["GET", "HEAD"].contains(request.method) else {
        return end(.broken, URLError(.networkConnectionLost))
      }
      report(.broken)
      return ask(service)
    }
    let pacer = BodyPacer(length: answer.response.body.count, delivery: answer.delivery, start: service.clock.now())
    body = (pacer, 0)
    caller.receive(answer.response, length: pacer.declaredLength)
    send(service)
  }

  private func send(_ service: InProcessTransport.Service) {
    let bytes = request.method == "HEAD" ? [] : answer.response.sentBody
    while let (pacer, sent) = body, sent < pacer.declaredLength, !bytes.isEmpty || answer.delivery.fault != nil {
      switch pacer.step(at: sent, now: service.clock.now()) {
      case .send(let count):
        // The handler hears of a reply before its client can have read it.
        let isLast = sent + count == pacer.declaredLength
        if isLast { report(.written) }
        #if os(Linux)
          // There, each piece takes the place of the one before.
          if isLast { caller.receive(bytes[...]) }
        #else
          caller.receive(bytes.dropFirst(sent).prefix(count))
        #endif
        body?.sent += count
      case .wait(let time): return wait(until: time, service)
      case .cut: return end(.broken, URLError(.networkConnectionLost))
      }
    }
    _ = transport?.exchangeIdleConnection(for: true)
    end(.written, nil)
  }

  private func end(_ outcome: Delivery.Ending, _ error: (any Error)?) {
    if claim(as: outcome) { caller.finish(error) }
  }

  /// Whether it was still going.
  private func claim(as outcome: Delivery.Ending) -> Bool {
    let wasOver = ending.withLock { ending in
      defer { ending.isOver = true }
      return ending.isOver
    }
    report(outcome)
    return !wasOver
  }
}

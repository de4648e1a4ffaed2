import CMicroHTTPD
import PagerFormats
import PagerHTTP
import PagerSystem

/// One request and its response, driven by libmicrohttpd's callbacks.
///
/// Unchecked `Sendable`: it belongs to the daemon's thread, except while suspended, when it belongs to the
/// `WaitingRoom`. The one thing that both may do at once, `report`, takes the server's lock.
final class Exchange: Waiter, @unchecked Sendable {
  private enum Stage {
    case head, body, waiting, writing
  }

  private let daemon: Daemon
  private let server: HTTPServer
  private let connection: OpaquePointer
  private var stage: Stage = .head
  private var target: String
  private var method: String = ""
  private var headers: [HTTPHeader] = []
  private var body: [UInt8] = []
  private(set) var arrival: Nanoseconds = 0
  private var bodyLimit: Int = 0
  private var isBodyTooLarge: Bool = false
  /// How much of the connection's buffer the request's head takes, with what libmicrohttpd parses from it.
  private var bufferUse: Int = 0
  private var unsentBytes: Int = 0
  private var cancellation: Delivery.Ending?
  /// Owns the body, which libmicrohttpd only borrows.
  private(set) var answer: Answer = Answer(HTTPResponse(status: 500))
  private(set) var socket: Int32 = -1
  private var pacer: BodyPacer?
  /// Guarded by the server's lock.
  var isReported: Bool = false
  private var isCountedAsWriting: Bool = false

  init(daemon: Daemon, connection: OpaquePointer, target: UnsafePointer<CChar>?) {
    self.daemon = daemon
    server = daemon.server
    self.connection = connection
    let bytes = UnsafeRawBufferPointer(start: target, count: target.map { strlen($0) } ?? 0)
    self.target = URLText.visible(bytes.assumingMemoryBound(to: UInt8.self))
  }

  private var request: HTTPRequest {
    HTTPRequest(
      method: method, target: target, headers: headers, body: body, arrival: arrival,
      isLocal: daemon.isLoopback || SocketAddress.isLocalPeer(of: mhd_socket(connection)))
  }

  /// Takes the next step. False closes the connection.
  func advance(method: UnsafePointer<CChar>, upload: UnsafeRawBufferPointer) -> Bool {
    switch stage {
    case .head:
      // Answering in this first call would cost the keep-alive, so only a refusal does.
      return readHead(method: method).map(refuse) ?? true
    case .body where !upload.isEmpty:
      // A refusal cannot be sent in mid-upload, so the rest is read and dropped.
      isBodyTooLarge = isBodyTooLarge || body.count + upload.count > bodyLimit
      if isBodyTooLarge { body = [] } else { body += upload }
      return true
    case .body:
      return isBodyTooLarge ? refuse(.requestBody(bytes: bodyLimit)) : respond()
    case .waiting:
      guard cancellation == nil else { return false }
      if let successor = answer.successor { return takeOver(successor()) }
      guard OpenSockets.hasDeparted(socket) else { return deliver() }
      cancellation = .abandoned
      return false
    case .writing:
      return cancellation == nil
    }
  }

  /// Fills libmicrohttpd's buffer for a body that drips or is cut short. Nil closes the connection.
  func read(from position: Int, into buffer: UnsafeMutableRawBufferPointer) -> Int? {
    if cancellation == .abandoned, !buffer.isEmpty {
      // After a failed read, libmicrohttpd may keep the descriptor. After a failed write, it closes it.
      // Only the writing side, since macOS refuses to shut down one that the peer has ended.
      shutdown(socket, Int32(SHUT_WR))
      buffer[0] = 0
      return 1
    }
    guard cancellation == nil, let pacer else { return nil }
    switch pacer.step(at: position, now: server.clock.now()) {
    case .send(let count):
      setWriting(true)
      let piece = answer.response.body[position...].prefix(min(count, buffer.count))
      buffer.copyBytes(from: piece)
      return piece.count
    case .wait(let time):
      setWriting(false)
      return server.waitingRoom.admit(self, until: time) ? 0 : nil
    case .cut:
      cancellation = .broken
      return nil
    }
  }

  func complete(wasWritten: Bool) {
    report(cancellation ?? (wasWritten ? .written : .abandoned))
    setWriting(false)
    if unsentBytes > 0 { server.countUnsent(-unsentBytes) }
  }

  func report(_ ending: Delivery.Ending) {
    if let onEnd = answer.onEnd, server.claimReport(of: self) { onEnd(ending) }
  }

  func suspend() { MHD_suspend_connection(connection) }

  func resume() { MHD_resume_connection(connection) }

  func cancel(as ending: Delivery.Ending) {
    cancellation = ending
    resume()
  }

  private func setWriting(_ isWriting: Bool) {
    guard isWriting != isCountedAsWriting else { return }
    isCountedAsWriting = isWriting
    server.countWriters(isWriting ? 1 : -1)
  }

  private func readHead(method: UnsafePointer<CChar>) -> HTTPLimit? {
    stage = .body
    self.method = strcmp(method, "GET") == 0 ? "GET" : String(cString: method)
    let read = daemon.headers.read(from: connection)
    headers = read.headers
    if let scheme = daemon.proxiedScheme { spellOutTarget(scheme: scheme) }
    let headSize = mhd_request_head_size(connection)
    bufferUse = headSize + read.parsedSize
    if mhd_socket_context(connection) != nil { return .connections(server.sockets.limit) }
    if headSize > HTTPServer.headLimit { return .requestHead(bytes: HTTPServer.headLimit) }
    if bufferUse > HTTPServer.bufferLimit { return .connectionBuffer(bytes: HTTPServer.bufferLimit) }
    let length = headers["Content-Length"]
    guard length != nil || headers["Transfer-Encoding"] != nil else { return nil }
    bodyLimit = server.handler.allowance(for: target).bodyBytes
    guard let declared = length.map({ $0.wholeNumber ?? .max }), declared > bodyLimit else { return nil }
    // Most clients cannot read a refusal until they have sent their body, so a moderate one is drained first.
    isBodyTooLarge = true
    return headers["Expect"] != nil || declared > 256 << 20 ? .requestBody(bytes: bodyLimit) : nil
  }

  /// The handler knows a proxy's request by its whole URL, and one in a tunnel comes with only the path.
  private func spellOutTarget(scheme: String) {
    guard method != "CONNECT", URLText.splitOrigin(target) == nil else { return }
    let host = headers["Host"].flatMap { URLText.isPlainHost($0) && target.hasPrefix("/") ? $0 : nil }
    target = "\(scheme)://\(host ?? "")\(target.hasPrefix("/") ? "" : "/")\(target)"
  }

  private func refuse(_ limit: HTTPLimit) -> Bool {
    answer.response = server.handler.refusal(of: request, over: limit)
    answer.delivery = Delivery()
    return queue()
  }

  private func respond() -> Bool {
    guard hasRoomForBody else { return refuse(.unsentBodies(bytes: HTTPServer.unsentLimit)) }
    arrival = server.clock.now()
    return accept(server.handler.answer(request))
  }

  private var hasRoomForBody: Bool { server.hasRoomForBodies || server.handler.allowance(for: target).isUrgent }

  /// Other answers may have filled the room while this one was being made.
  private func takeOver(_ successor: Answer) -> Bool {
    if successor.response.body.count <= HTTPServer.smallBody || hasRoomForBody { return accept(successor) }
    answer = successor
    report(.broken)
    return refuse(.unsentBodies(bytes: HTTPServer.unsentLimit))
  }

  private func accept(_ given: consuming Answer) -> Bool {
    answer = consume given
    if answer.response.body.count > HTTPServer.smallBody {
      unsentBytes += answer.response.body.count
      server.countUnsent(answer.response.body.count)
    }
    guard let wait = answer.wait else { return deliver() }
    stage = .waiting
    socket = mhd_socket(connection)
    let due = wait.delay > 0 ? delayStart + wait.delay : arrival
    if server.waitingRoom.admit(self, until: due, latch: wait.latch) { return true }
    cancellation = .broken
    return false
  }

  /// In a burst, a request lies in the kernel for a while before it is read. That counts toward its delay.
  private var delayStart: Nanoseconds {
    guard server.clock.isReal else { return arrival }
    let silence = Platform.timeSinceLastData(on: socket)
    return min(arrival, server.clock.now() - silence)
  }

  private func deliver() -> Bool {
    setWriting(true)
    if answer.delivery.sendsNothing {
      cancellation = .broken
      if answer.delivery.fault == .reset { Platform.resetConnection(mhd_socket(connection)) }
      return false
    }
    // libmicrohttpd would close the connection without a word.
    if bufferUse + answer.response.headers.byteCount + 4 * answer.response.headers.count > HTTPServer.bufferLimit {
      report(.broken)
      return refuse(.connectionBuffer(bytes: HTTPServer.bufferLimit))
    }
    return queue()
  }

  private func queue() -> Bool {
    stage = .writing
    let delivery = answer.delivery
    guard delivery.drip > 0 || delivery.fault == .truncate else {
      return daemon.responses.queue(answer.response, on: connection)
    }
    let pacer = BodyPacer(length: answer.response.body.count, delivery: delivery, start: server.clock.now())
    self.pacer = pacer
    socket = mhd_socket(connection)
    return ResponseMaker.queue(answer.response, on: connection, pacedBy: self, length: pacer.declaredLength)
  }
}

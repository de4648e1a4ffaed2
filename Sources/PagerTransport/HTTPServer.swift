import PagerFormats
import PagerHTTP
import PagerSystem

/// An HTTP server that can delay, hold and break its responses, with no thread per request.
final class HTTPServer: Sendable {
  private struct State {
    var daemons: [Daemon] = []
    var roomThread: Thread?
    var closeDoorway: (@Sendable () -> Void)?
    var writers: Int = 0
    var unsentBytes: Int = 0
  }

  static let headLimit: Int = 32 << 10
  /// Holds a request's head, libmicrohttpd's copy of its cookies, and the response's headers. It is cleared for every
  /// request, so more would cost speed.
  static let connectionMemory: Int = 36 << 10
  /// The rest is kept for a refusal, and for the headers that libmicrohttpd adds.
  static let bufferLimit: Int = 34 << 10
  /// Connections accepted past the limit, only to be told so.
  static let connectionsToRefuse: Int = 32
  /// Past this many bytes of bodies that wait to be sent, requests are refused.
  static let unsentLimit: Int = 1 << 30
  /// Smaller bodies are not counted: the limit on connections bounds them.
  static let smallBody: Int = 32 << 10
  private static let otherDescriptors: Int = 32

  let handler: any HTTPHandler
  let clock: TimeSource
  let waitingRoom: WaitingRoom
  let sockets: OpenSockets
  private let state: Guarded<State> = Guarded(State())

  init(handler: any HTTPHandler, clock: TimeSource, connectionLimit: Int) {
    self.handler = handler
    self.clock = clock
    waitingRoom = WaitingRoom(clock: clock) { OpenSockets.departed(among: $0) }
    let spare = Self.connectionsToRefuse + Self.otherDescriptors
    sockets = OpenSockets(limit: max(1, File.allowDescriptors(connectionLimit + spare) - spare))
  }

  /// Takes over the listener's sockets. Requests are accepted by the time this returns.
  func start(on listener: Listener, identity: TLSIdentity?, tunnels: Tunnels? = nil) throws {
    var unused = listener.sockets[...]
    func daemon(on socket: Int32? = nil, _ identity: TLSIdentity?, proxying scheme: String? = nil) throws -> Daemon {
      let daemon = try Daemon(socket: socket, server: self, identity: identity, proxiedScheme: scheme)
      state.withLock { $0.daemons.append(daemon) }
      return daemon
    }
    do {
      let thread = try Thread { [waitingRoom, sockets] in waitingRoom.run(chore: sockets.pointOutDepartures) }
      state.withLock { $0.roomThread = thread }
      if let tunnels {
        let daemons = try Doorway.Daemons(
          direct: daemon(identity), httpProxy: daemon(nil, proxying: "http"),
          httpsProxy: daemon(tunnels.identity, proxying: "https"))
        let closeDoorway = try Doorway.open(on: listener.sockets, to: daemons, tunnels: tunnels)
        state.withLock { $0.closeDoorway = closeDoorway }
      } else {
        while let socket = unused.popFirst() { _ = try daemon(on: socket, identity) }
      }
    } catch {
      for socket in unused { close(socket) }
      stop()
      throw error
    }
  }

  /// Closes every connection at once. Calling it again does nothing.
  func stop() {
    state.withLock { $0.closeDoorway.take() }?()
    waitingRoom.close()
    let (daemons, thread) = state.withLock { state in
      defer { (state.daemons, state.roomThread) = ([], nil) }
      return (state.daemons, state.roomThread)
    }
    thread?.join()
    for daemon in daemons { daemon.stop() }
  }

  /// Lets the handler hear of every response that a client may already have read. Not for the server's own threads.
  func settle() {
    waitingRoom.sweep()
    // A client that does not read could keep a writer busy for ever.
    let deadline = TimeSource.system.now() + .second
    while state.withLock({ $0.writers > 0 }), TimeSource.system.now() < deadline { Thread.sleep(for: 100_000) }
  }

  func countWriters(_ change: Int) { state.withLock { $0.writers += change } }

  func claimReport(of exchange: Exchange) -> Bool {
    state.withLock { _ in
      defer { exchange.isReported = true }
      return !exchange.isReported
    }
  }

  var hasRoomForBodies: Bool { state.withLock { $0.unsentBytes < Self.unsentLimit } }

  func countUnsent(_ change: Int) { state.withLock { $0.unsentBytes += change } }
}

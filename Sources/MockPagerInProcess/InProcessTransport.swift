import Foundation
import PagerHTTP
import PagerSystem

/// Stands in for a listening socket: a host name, and one queue on which all of its exchanges take their steps.
final class InProcessTransport: Transport {
  /// What is there once it has started.
  struct Service {
    let handler: any HTTPHandler
    let clock: TimeSource
    let waitingRoom: WaitingRoom
  }

  private struct Hosts {
    var taken: [String: InProcessTransport] = [:]
    var count: Int = 0
  }

  private struct State {
    var service: Service?
    var early: [@Sendable (Service?) -> Void] = []
    var isStopped: Bool = false
    var hasIdleConnection: Bool = false
  }

  static let domain: String = ".mockpager.invalid"
  private static let hosts: Guarded<Hosts> = Guarded(Hosts())

  let port: Int
  let authority: String
  let queue: DispatchQueue = DispatchQueue(label: "mockpager")
  private let state: Guarded<State> = Guarded(State())

  /// The port is the number in its host's name.
  init(host: String?, port: Int) {
    self.port = Self.hosts.withLock { hosts in
      hosts.count += 1
      return port == 0 ? hosts.count : port
    }
    authority = "server-\(self.port)\(Self.domain)"
    Self.hosts.withLock { $0.taken[authority] = self }
  }

  static func serving(_ host: String) -> InProcessTransport? { hosts.withLock { $0.taken[host] } }

  var isLoopback: Bool { true }
  var waitingCount: Int { state.withLock { $0.service }?.waitingRoom.count ?? 0 }

  /// Calls `body` on the queue once it has started, or with nil if it has stopped.
  func accept(_ body: @escaping @Sendable (Service?) -> Void) {
    state.withLock { state in
      guard state.service != nil || state.isStopped else { return state.early.append(body) }
      queue.async { [self] in body(self.state.withLock { $0.service }) }
    }
  }

  /// Whether a session would have a connection open to it. Setting returns what it was.
  func exchangeIdleConnection(for isIdle: Bool) -> Bool {
    state.withLock { state in
      defer { state.hasIdleConnection = isIdle }
      return state.hasIdleConnection
    }
  }

  func start(_ handler: any HTTPHandler, with settings: TransportSettings) throws {
    let room = WaitingRoom(clock: settings.clock)
    try PagerSystem.Thread { room.run {} }.detach()
    change { $0.service = Service(handler: handler, clock: settings.clock, waitingRoom: room) }
  }

  func stop() {
    Self.hosts.withLock { if $0.taken[authority] === self { $0.taken[authority] = nil } }
    state.withLock { $0.service }?.waitingRoom.close()
    change { ($0.service, $0.isStopped) = (nil, true) }
  }

  /// Its URL may still be in use.
  func letGo() {}

  /// A session says so itself when its client leaves.
  func noticeDepartures() {}

  func settle() { queue.sync {} }

  /// With no wire to save, its blocks are stored as they are.
  static func deflated(_ bytes: [UInt8]) -> [UInt8] {
    var (stream, sums): ([UInt8], _) = ([0x78, 0x01], (low: 1, high: 0))
    for start in stride(from: 0, to: max(1, bytes.count), by: 0xFFFF) {
      let block = bytes[start...].prefix(0xFFFF)
      let length = [UInt8(block.count & 0xFF), UInt8(block.count >> 8)]
      stream += [block.endIndex == bytes.count ? 1 : 0] + length + length.map(~) + block
      for byte in block { sums = (sums.low + Int(byte), sums.high + sums.low + Int(byte)) }
      sums = (sums.low % 65_521, sums.high % 65_521)
    }
    return stream + [sums.high >> 8, sums.high, sums.low >> 8, sums.low].map(UInt8.init(truncatingIfNeeded:))
  }

  private func change(_ body: (inout State) -> Void) {
    let early = state.withLock { state in
      body(&state)
      defer { state.early = [] }
      return state.early
    }
    for body in early { accept(body) }
  }
}

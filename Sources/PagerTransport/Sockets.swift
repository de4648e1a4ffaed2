import CZlib
import PagerFormats
import PagerHTTP
import PagerSystem

/// The transport of a server that other processes can reach.
package final class Sockets: Transport {
  package let authority: String
  private let listener: Listener
  private let server: Guarded<HTTPServer?> = Guarded(nil)

  package init(host: String?, port: Int) throws {
    listener = try Listener(host: host, port: port)
    authority = SocketAddress.authority(SocketAddress.reaching(host), port: listener.port)
  }

  package var port: Int { listener.port }
  package var isLoopback: Bool { listener.isLoopback }

  package func start(_ handler: any HTTPHandler, with settings: TransportSettings) throws {
    let server = HTTPServer(handler: handler, clock: settings.clock, connectionLimit: settings.connectionLimit)
    self.server.withLock { $0 = server }
    try server.start(on: listener, identity: settings.identity, tunnels: settings.tunnels)
  }

  package func stop() { server.withLock { $0 }?.stop() }
  package func letGo() { stop() }
  package var waitingCount: Int { server.withLock { $0 }?.waitingRoom.count ?? 0 }
  package func noticeDepartures() { server.withLock { $0 }?.waitingRoom.sweep() }
  package func settle() { server.withLock { $0 }?.settle() }

  package static func deflated(_ bytes: [UInt8]) -> [UInt8] {
    var length = compressBound(uLong(bytes.count))
    return [UInt8](unsafeUninitializedCapacity: Int(length)) { buffer, count in
      count = compress2(buffer.baseAddress, &length, bytes, uLong(bytes.count), Z_BEST_SPEED) == Z_OK ? Int(length) : 0
    }
  }
}

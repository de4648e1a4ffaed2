import PagerCore
import PagerFormats
import PagerSystem
import PagerTransport

/// A running mockpager: the engine behind an HTTP server. It installs no signal handler, and many can run at once.
package final class Server: Sendable {
  package struct Options: Sendable {
    /// Nil for the loopback addresses.
    package var host: String?
    package var port: Int = 0
    package var identity: TLSIdentity?
    package var fixedHosts: FixedHosts?
    package var publicURL: String?
    package var allowedOrigins: [String] = []
    package var controlToken: String?
    package var clock: TimeSource = .system
    package var connectionLimit: Int = 20_000
    /// Called when a journalled request ends, with its sandbox's name.
    package var onRequest: (@Sendable (JournalEntry, String) -> Void)?
    /// Called with a line for the user, on a thread that it must not hold up.
    package var onNotice: (@Sendable (String) -> Void)?
    package var director: (any Director)?
    package var extraRoutes: [ControlRoute] = []

    package init() {}

    /// What a client is to trust, for the port and for the fixed hosts.
    package var trustedPEM: String? {
      let parts = [identity, fixedHosts?.identity].compactMap { $0?.trustedPEM }.uniqued()
      return parts.isEmpty ? nil : parts.joined(separator: "\n")
    }

    /// For another server that the same clients can reach, and no others.
    package var ofSibling: Options {
      var options = Options()
      options.host = host
      options.identity = identity
      options.allowedOrigins = allowedOrigins
      options.controlToken = controlToken
      return options
    }
  }

  package static let version: String = "0.2.0"

  package let port: Int
  /// Where a client on this machine reaches it.
  package let url: String
  /// The same, but with the wildcard address if it listens on all of them.
  package let listeningURL: String
  package let isLoopback: Bool
  package let sandboxes: Sandboxes
  private let transport: HTTPServer

  /// Requests are accepted by the time this returns.
  package init(config: Config, options: Options) throws {
    let listener = try Listener(host: options.host, port: options.port)
    func authority(_ host: String) -> String {
      "\(host.includes(":") && !host.hasPrefix("[") ? "[\(host)]" : host):\(listener.port)"
    }
    let local = SocketAddress.reaching(options.host)
    var origin = Engine.Origin()
    origin.scheme = options.identity == nil ? "http" : "https"
    origin.fallbackHost = authority(local)
    port = listener.port
    url = origin.url(host: nil)
    listeningURL = "\(origin.scheme)://\(authority(options.host ?? local))"
    isLoopback = listener.isLoopback
    origin.fixed = options.publicURL

    sandboxes = Sandboxes(
      Engine(config: config, clock: options.clock, origin: origin), director: options.director,
      onRequest: options.onRequest)
    let ownOrigins = [local, "localhost"].map { "\(origin.scheme)://\(authority($0))".lowercased() }
    let proxy = options.fixedHosts.map { Proxy(hosts: $0, ownOrigins: ownOrigins) }
    let service = Service(
      sandboxes: sandboxes, options: options, origin: origin, isLoopback: listener.isLoopback, proxy: proxy)
    transport = HTTPServer(handler: service, clock: options.clock, connectionLimit: options.connectionLimit)
    service.onLook(transport.noticeDepartures)
    try transport.start(on: listener, identity: options.identity, tunnels: proxy?.tunnels)
  }

  deinit { stop() }

  /// Closes every connection at once, delayed and held ones too.
  package func stop() { transport.stop() }

  /// How many replies are delayed, held or dripping.
  package var waitingCount: Int { transport.waitingCount }

  /// Call before reading the journal or a verdict in this process, so that they know all that a client has seen.
  package func settle() { transport.settle() }
}

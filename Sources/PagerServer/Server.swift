import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem

/// A running mockpager: the engine behind an HTTP server. It installs no signal handler, and many can run at once.
package final class Server: Sendable {
  package struct Options: Sendable {
    let transport: any Transport.Type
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

    package init(over transport: any Transport.Type) { self.transport = transport }

    /// What a client is to trust, for the port and for the fixed hosts.
    package var trustedPEM: String? {
      let parts = [identity, fixedHosts?.identity].compactMap { $0?.trustedPEM }.uniqued()
      return parts.isEmpty ? nil : parts.joined(separator: "\n")
    }

    /// For another server that the same clients can reach, and no others.
    package var ofSibling: Options {
      var options = Options(over: transport)
      options.host = host
      options.identity = identity
      options.allowedOrigins = allowedOrigins
      options.controlToken = controlToken
      return options
    }
  }

  package static let version: String = "0.3.0"

  package let port: Int
  /// Where a client on this machine reaches it.
  package let url: String
  /// The same, but with the wildcard address if it listens on all of them.
  package let listeningURL: String
  package let isLoopback: Bool
  package let sandboxes: Sandboxes
  private let transport: any Transport
  private let service: Service

  /// Requests are accepted by the time this returns.
  package init(config: Config, options: Options) throws {
    transport = try options.transport.init(host: options.host, port: options.port)
    let port = transport.port
    (self.port, isLoopback) = (port, transport.isLoopback)
    var origin = Engine.Origin()
    origin.scheme = options.identity == nil ? "http" : "https"
    origin.fallbackHost = transport.authority
    url = origin.url(host: nil)
    func address(_ host: String) -> String { "\(origin.scheme)://\(SocketAddress.authority(host, port: port))" }
    listeningURL = options.host.map(address) ?? url
    origin.fixed = options.publicURL

    sandboxes = Sandboxes(
      Engine(config: config, clock: options.clock, origin: origin), director: options.director,
      onRequest: options.onRequest)
    let ownOrigins = [url, address("localhost")].map { $0.lowercased() }
    let proxy = options.fixedHosts.map { Proxy(hosts: $0, ownOrigins: ownOrigins) }
    service = Service(sandboxes: sandboxes, options: options, origin: origin, isLoopback: isLoopback, proxy: proxy) {
      [weak transport] in transport?.noticeDepartures()
    }
    var settings = TransportSettings()
    (settings.clock, settings.connectionLimit) = (options.clock, options.connectionLimit)
    (settings.identity, settings.tunnels) = (options.identity, proxy?.tunnels)
    try transport.start(service, with: settings)
  }

  deinit { transport.letGo() }

  /// Closes every connection at once, delayed and held ones too.
  package func stop() { transport.stop() }

  /// How many replies are delayed, held or dripping.
  package var waitingCount: Int { transport.waitingCount }

  /// Call before reading the journal or a verdict in this process, so that they know all that a client has seen.
  package func settle() { transport.settle() }

  /// For a control call from this process, which needs no transport.
  package func answer(_ request: HTTPRequest) -> Answer {
    settle()
    return service.answer(request)
  }
}

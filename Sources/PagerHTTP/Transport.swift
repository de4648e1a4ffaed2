import PagerSystem

/// How clients reach a handler: through sockets, or inside their own process.
package protocol Transport: AnyObject, Sendable {
  /// Takes an address, where requests wait until `start`. A nil host is this machine alone, and port 0 any that is free.
  init(host: String?, port: Int) throws

  var port: Int { get }
  var isLoopback: Bool { get }
  /// What follows `//` in the URL by which a local client reaches it.
  var authority: String { get }

  /// Requests are answered by the time this returns.
  func start(_ handler: any HTTPHandler, with settings: TransportSettings) throws
  /// Ends every exchange at once. Calling it again does nothing.
  func stop()
  /// Nothing refers to its server any more.
  func letGo()
  /// How many exchanges are delayed, held or between two drips.
  var waitingCount: Int { get }
  /// Reports, before it returns, every waiting exchange whose client has left.
  func noticeDepartures()
  /// Lets the handler hear of every response that a client may already have read. Not for the transport's own threads.
  func settle()

  /// A zlib stream of these bytes, compressed as far as is worth it on this transport.
  static func deflated(_ bytes: [UInt8]) -> [UInt8]
}

package struct TransportSettings: Sendable {
  package var clock: TimeSource = .system
  package var connectionLimit: Int = 20_000
  package var identity: TLSIdentity?
  package var tunnels: Tunnels?

  package init() {}
}

/// A certificate and its private key.
package struct TLSIdentity: Sendable {
  package let certificatePEM: String
  package let keyPEM: String
  /// What a client is to trust: the authority that signed the certificate, or else the certificate itself.
  package var trustedPEM: String
  /// Where that is kept, if it is.
  package var trustedFile: String?

  package init(certificatePEM: String, keyPEM: String) {
    self.certificatePEM = certificatePEM
    self.keyPEM = keyPEM
    trustedPEM = certificatePEM
  }
}

/// What a port needs to be a proxy as well.
package struct Tunnels: Sendable {
  /// What is served inside a tunnel.
  package let identity: TLSIdentity
  /// Whether to open one for this target of a `CONNECT`. The handler is left to refuse the others.
  package let admits: @Sendable (String) -> Bool

  package init(identity: TLSIdentity, admits: @escaping @Sendable (String) -> Bool) {
    self.identity = identity
    self.admits = admits
  }
}

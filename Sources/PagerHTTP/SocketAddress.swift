import PagerFormats
import PagerSystem

/// An IPv4 or IPv6 address with a port.
package struct SocketAddress: Sendable {
  private var storage: sockaddr_storage = sockaddr_storage()
  private var length: socklen_t = socklen_t(MemoryLayout<sockaddr_storage>.size)

  package init(host: String, port: Int) throws {
    var hints = addrinfo()
    hints.ai_socktype = Platform.streamSocket
    var results: UnsafeMutablePointer<addrinfo>?
    let code = getaddrinfo(Self.withoutBrackets(host), String(port), &hints, &results)
    guard code == 0, let first = results?.pointee else {
      throw InputError("\(Wording.quoted(host)) is not an address or a known host name; try 127.0.0.1 or 0.0.0.0")
    }
    defer { freeaddrinfo(results) }
    length = first.ai_addrlen
    memcpy(&storage, first.ai_addr, Int(length))
  }

  /// The address that a socket is bound to, or that of its other end.
  package init(of socket: Int32, peer: Bool = false) {
    var length = length
    withUnsafeMutableBytes(of: &storage) { bytes in
      let address = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self)
      _ = peer ? getpeername(socket, address, &length) : getsockname(socket, address, &length)
    }
    self.length = length
  }

  /// A program that calls one of its machine's addresses calls from that address, or else from a loopback one.
  package static func isLocalPeer(of socket: Int32) -> Bool {
    let (own, peer) = (SocketAddress(of: socket), SocketAddress(of: socket, peer: true))
    return own.family == peer.family && (peer.isLoopback || peer.bytes == own.bytes)
  }

  package var family: Int32 { Int32(storage.ss_family) }

  /// Both families keep the port in the same two bytes.
  package var port: Int { withUnsafeBytes(of: storage) { Int($0[2]) << 8 | Int($0[3]) } }

  private var bytes: [UInt8] { withUnsafeBytes(of: storage) { Array(family == AF_INET ? $0[4..<8] : $0[8..<24]) } }

  /// A socket on `::` sees an IPv4 address as `::ffff:127.0.0.1`.
  package var isLoopback: Bool {
    guard family != AF_INET else { return bytes[0] == 127 }
    return bytes == Self.bytes(ofLiteral: "::1") || bytes.starts(with: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 127])
  }

  package func call(_ function: (UnsafePointer<sockaddr>, socklen_t) -> Int32) -> Bool {
    withUnsafePointer(to: storage) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { function($0, length) == 0 }
    }
  }

  /// The bytes of an IP address, or nil for a name.
  package static func bytes(ofLiteral host: String) -> [UInt8]? {
    var bytes = [UInt8](repeating: 0, count: 16)
    if inet_pton(AF_INET, host, &bytes) == 1 { return Array(bytes.prefix(4)) }
    return inet_pton(AF_INET6, withoutBrackets(host), &bytes) == 1 ? bytes : nil
  }

  /// Where a local client finds a server that listens on this host.
  package static func reaching(_ host: String?) -> String { host.flatMap { isWildcard($0) ? nil : $0 } ?? "127.0.0.1" }

  /// Whether the host means "every interface".
  package static func isWildcard(_ host: String) -> Bool { bytes(ofLiteral: host)?.allSatisfy { $0 == 0 } == true }

  package static func authority(_ host: String, port: Int) -> String {
    "\(host.includes(":") && !host.hasPrefix("[") ? "[\(host)]" : host):\(port)"
  }

  package static func withoutBrackets(_ host: String) -> String { host.filter { $0 != "[" && $0 != "]" } }

  /// A connected socket whose calls give up after `timeout`, or nil.
  package func connect(timeout: Nanoseconds) -> Int32? {
    let socket = Platform.makeStreamSocket(family: family)
    var limit = timeval(tv_sec: timeout / .second, tv_usec: .init(timeout % .second / 1000))
    for option in [SO_RCVTIMEO, SO_SNDTIMEO] {
      setsockopt(socket, SOL_SOCKET, option, &limit, socklen_t(MemoryLayout<timeval>.size))
    }
    if call({ systemConnect(socket, $0, $1) }) { return socket }
    close(socket)
    return nil
  }
}

private func systemConnect(_ socket: Int32, _ address: UnsafePointer<sockaddr>, _ length: socklen_t) -> Int32 {
  connect(socket, address, length)
}

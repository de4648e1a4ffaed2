import PagerHTTP
import PagerSystem

/// Listening sockets on one port. They are made here, not by libmicrohttpd, to choose the backlog and report errors.
struct Listener: Sendable {
  let sockets: [Int32]
  let port: Int
  let isLoopback: Bool

  /// With no host, it listens on 127.0.0.1, and on ::1 where the machine has it. Port 0 picks a free port.
  init(host: String?, port: Int) throws {
    let host = host == "localhost" ? nil : host
    var attemptsLeft = port == 0 ? 20 : 1
    while true {
      let first = try Self.listen(host: host ?? "127.0.0.1", port: port)
      let address = SocketAddress(of: first)
      var sockets = [first]
      do {
        if host == nil { sockets.append(try Self.listen(host: "::1", port: address.port)) }
      } catch let error as SystemError where error.code == EADDRINUSE {
        // Another program would get the requests for "localhost".
        close(first)
        attemptsLeft -= 1
        if attemptsLeft == 0 { throw error }
        continue
      } catch {
        // The machine has no IPv6.
      }
      self.sockets = sockets
      self.port = address.port
      isLoopback = address.isLoopback
      return
    }
  }

  private static func listen(host: String, port: Int) throws -> Int32 {
    let address = try SocketAddress(host: host, port: port)
    let action = "cannot listen on port \(port) of \(host)"
    if Platform.sharesPortsWithWildcard, port != 0 {
      let (wildcard, loopback) = address.family == AF_INET ? ("0.0.0.0", "127.0.0.1") : ("::", "::1")
      do {
        close(
          try bound(
            to: SocketAddress(host: SocketAddress.isWildcard(host) ? loopback : wildcard, port: port), action: action))
      } catch let error as SystemError where error.code != EADDRINUSE {
        // Only a port that is taken matters here.
      }
    }
    let socket = try bound(to: address, action: action)
    guard systemListen(socket) else {
      defer { close(socket) }
      throw SystemError.last(action)
    }
    return socket
  }

  private static func bound(to address: SocketAddress, action: String) throws -> Int32 {
    let socket = Platform.makeStreamSocket(family: address.family)
    var enabled: Int32 = 1
    // Lets a restart take the port at once, but not a second server.
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &enabled, socklen_t(MemoryLayout<Int32>.size))
    guard socket >= 0, address.call({ bind(socket, $0, $1) }) else {
      defer { close(socket) }
      throw SystemError.last(action)
    }
    return socket
  }
}

/// The kernel lowers the backlog to its own maximum.
private func systemListen(_ socket: Int32) -> Bool { listen(socket, 65_535) == 0 }

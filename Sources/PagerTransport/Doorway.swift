import PagerFormats
import PagerHTTP
import PagerSystem

/// Accepts the connections of a port that is also a proxy, and hands each to the daemon that its first bytes call for.
/// It answers `CONNECT` itself: libmicrohttpd cannot, and shuts down any socket that it has had. A tunnel is then the
/// client's own socket, so faults and departures work in it as in any other. Only its own thread may use it.
final class Doorway {
  struct Daemons {
    let direct: Daemon
    let httpProxy: Daemon
    let httpsProxy: Daemon
  }

  private struct Caller {
    let socket: Int32
    let deadline: Nanoseconds
    var isTunnelled: Bool = false
    /// How many bytes lay unread at the last look.
    var seen: Int = 0
  }

  /// macOS refuses to poll more than 10,240 descriptors at once.
  private static let callerLimit: Int = 10_000
  private static let tlsHandshake: UInt8 = 0x16

  private let listeners: [Int32]
  private let bell: Int32
  private let daemons: Daemons
  private let admits: (String) -> Bool
  private var callers: [Caller] = []
  private var buffer: [UInt8] = Array(repeating: 0, count: HTTPServer.headLimit)

  /// Takes over the listeners, unless it throws. Call the result once to stop, before the daemons do.
  static func open(on listeners: [Int32], to daemons: Daemons, tunnels: Tunnels) throws -> @Sendable () -> Void {
    let ends = try File.makePipe()
    for listener in listeners { _ = fcntl(listener, F_SETFL, O_NONBLOCK) }
    do {
      let thread = try Thread { Doorway(listeners, bell: ends[0], daemons, tunnels.admits).run() }
      return {
        File.write([0], to: ends[1])
        thread.join()
        for descriptor in ends + listeners { close(descriptor) }
      }
    } catch {
      for end in ends { close(end) }
      throw error
    }
  }

  private init(_ listeners: [Int32], bell: Int32, _ daemons: Daemons, _ admits: @escaping (String) -> Bool) {
    self.listeners = listeners
    self.bell = bell
    self.daemons = daemons
    self.admits = admits
  }

  private func run() {
    defer { for caller in callers { close(caller.socket) } }
    while true {
      let watched = callers.map(\.socket) + (callers.count < Self.callerLimit ? listeners : []) + [bell]
      var polled = watched.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
      poll(&polled, nfds_t(polled.count), callers.isEmpty ? -1 : 1000)
      guard polled.removeLast().revents == 0 else { return }
      let (now, ready) = (TimeSource.system.now(), polled[callers.count...].filter { $0.revents != 0 })
      callers = zip(callers, polled).compactMap { caller, polled in
        if polled.revents != 0 { return hear(caller) }
        if now < caller.deadline { return caller }
        close(caller.socket)
        return nil
      }
      for listener in ready { accept(on: listener.fd, until: now + Int(Daemon.idleSeconds) * .second) }
    }
  }

  private func accept(on listener: Int32, until deadline: Nanoseconds) {
    while callers.count < Self.callerLimit {
      let socket = Platform.acceptWithoutBlocking(on: listener)
      guard socket >= 0 else {
        // Out of descriptors, most likely, and the listener stays ready.
        if errno != EAGAIN { Thread.sleep(for: 10 * .millisecond) }
        return
      }
      callers.append(Caller(socket: socket, deadline: deadline))
    }
  }

  /// Returns the caller if it has more to say. Bytes are only looked at, except for a `CONNECT` that is granted.
  private func hear(_ caller: Caller) -> Caller? {
    var caller = caller
    let count = recv(caller.socket, &buffer, buffer.count, Int32(MSG_PEEK))
    guard count > 0 else {
      if count < 0, errno == EAGAIN { return caller }
      close(caller.socket)
      return nil
    }
    guard !caller.isTunnelled else {
      return hand(caller, to: buffer[0] == Self.tlsHandshake ? daemons.httpsProxy : daemons.httpProxy)
    }
    let lines = buffer[..<count].split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    let words = String(utf8: lines[0].trimmed).pieces(separator: " ")
    let isForPath = words.dropFirst().first?.hasPrefix("/") == true
    guard buffer[0].isLetter, !isForPath else { return hand(caller, to: daemons.direct) }
    let isGranted = words.count == 3 && words[0] == "CONNECT" && words[2].hasPrefix("HTTP/1.") && admits(words[1])
    if isGranted, let blank = lines.dropLast().first(where: { $0.trimmed.isEmpty }) {
      recv(caller.socket, &buffer, blank.endIndex + 1, 0)
      // After this exchange the client delays its acknowledgements, and the handshake would wait 40 ms for one.
      set(TCP_NODELAY, at: Int32(IPPROTO_TCP), to: 1, on: caller.socket)
      File.write(Array("HTTP/1.1 200 Connection established\r\n\r\n".utf8), to: caller.socket)
      caller.isTunnelled = true
      wake(&caller, after: 0)
      return caller
    }
    // With nothing new, the client has left or the buffer is full.
    guard isGranted || lines.count == 1, count > caller.seen else { return hand(caller, to: daemons.httpProxy) }
    wake(&caller, after: count)
    return caller
  }

  /// Bytes that are left unread would keep the socket ready.
  private func wake(_ caller: inout Caller, after count: Int) {
    guard count != caller.seen else { return }
    caller.seen = count
    set(SO_RCVLOWAT, at: SOL_SOCKET, to: min(count + 1, buffer.count), on: caller.socket)
  }

  private func set(_ option: Int32, at level: Int32, to value: Int, on socket: Int32) {
    var value = Int32(value)
    setsockopt(socket, level, option, &value, socklen_t(MemoryLayout<Int32>.size))
  }

  private func hand(_ caller: Caller, to daemon: Daemon) -> Caller? {
    var caller = caller
    wake(&caller, after: 0)
    daemon.adopt(caller.socket)
    return nil
  }
}

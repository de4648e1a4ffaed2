#if os(Linux)
  import CSystem
  @_exported import Glibc

  /// The calls that differ between operating systems.
  package enum Platform {
    package static let streamSocket: Int32 = Int32(SOCK_STREAM.rawValue)
    static let descriptorLimit: Int32 = Int32(RLIMIT_NOFILE.rawValue)
    static let conditionClock: clockid_t = CLOCK_MONOTONIC
    /// `POLLRDHUP`, which Glibc hides behind `_GNU_SOURCE`.
    package static let hangUpEvent: Int16 = 0x2000
    package static let sharesPortsWithWildcard: Bool = false

    package static func makeStreamSocket(family: Int32) -> Int32 {
      socket(family, streamSocket | Int32(SOCK_CLOEXEC.rawValue), 0)
    }

    /// A socket that does not block either, or -1.
    package static func acceptWithoutBlocking(on listener: Int32) -> Int32 { accept_without_blocking(listener) }

    static func initialize(condition: UnsafeMutablePointer<pthread_cond_t>) {
      var attributes = pthread_condattr_t()
      pthread_condattr_init(&attributes)
      pthread_condattr_setclock(&attributes, conditionClock)
      pthread_cond_init(condition, &attributes)
    }

    static func startThread(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      var thread = pthread_t()
      return pthread_create(&thread, nil, { Thread.run($0) }, argument) == 0 ? thread : nil
    }

    static func modificationTime(_ status: stat) -> timespec { status.st_mtim }

    /// Whether the result of polling for `hangUpEvent` means that the peer has left.
    package static func peerHasLeft(_ polled: pollfd) -> Bool { polled.revents != 0 }

    /// At least this long has passed since bytes last arrived.
    package static func timeSinceLastData(on socket: Int32) -> Nanoseconds { tcp_time_since_last_data(socket) }

    /// Sends a TCP reset. `SO_LINGER` is not enough, because libmicrohttpd shuts the socket down before closing it.
    package static func resetConnection(_ socket: Int32) {
      var nowhere = sockaddr()
      nowhere.sa_family = sa_family_t(AF_UNSPEC)
      _ = connect(socket, &nowhere, socklen_t(MemoryLayout<sockaddr>.size))
    }

    /// glibc would give each short-lived worker a heap of its own, and keep what each has freed.
    package static func limitHeaps() { limit_heaps(2) }

    /// Gives freed memory back to the system. Other threads wait to allocate meanwhile.
    package static func trimHeaps() { trim_heaps() }
  }
#endif

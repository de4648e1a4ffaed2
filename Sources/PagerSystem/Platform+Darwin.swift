#if canImport(Darwin)
  @_exported import Darwin

  /// The calls that differ between operating systems. This file is type-checked, but has never been run.
  package enum Platform {
    package static let streamSocket: Int32 = SOCK_STREAM
    static let descriptorLimit: Int32 = RLIMIT_NOFILE
    static let conditionClock: clockid_t = CLOCK_REALTIME
    package static let hangUpEvent: Int16 = Int16(POLLIN)
    /// With `SO_REUSEADDR`, one program can take a port on 127.0.0.1 that another has on 0.0.0.0.
    package static let sharesPortsWithWildcard: Bool = true

    package static func makeStreamSocket(family: Int32) -> Int32 {
      let descriptor = socket(family, streamSocket, 0)
      if descriptor >= 0 { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
      return descriptor
    }

    /// The socket inherits the listener's `O_NONBLOCK`.
    package static func acceptWithoutBlocking(on listener: Int32) -> Int32 {
      let descriptor = accept(listener, nil, nil)
      if descriptor >= 0 { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
      return descriptor
    }

    static func initialize(condition: UnsafeMutablePointer<pthread_cond_t>) { pthread_cond_init(condition, nil) }

    static func startThread(_ argument: UnsafeMutableRawPointer) -> pthread_t? {
      var thread: pthread_t?
      return pthread_create(&thread, nil, { Thread.run($0) }, argument) == 0 ? thread : nil
    }

    static func modificationTime(_ status: stat) -> timespec { status.st_mtimespec }

    package static func peerHasLeft(_ polled: pollfd) -> Bool {
      var byte: UInt8 = 0
      if polled.revents & Int16(POLLHUP | POLLERR) != 0 { return true }
      return polled.revents != 0 && recv(polled.fd, &byte, 1, MSG_PEEK) == 0
    }

    /// macOS does not tell.
    package static func timeSinceLastData(on socket: Int32) -> Nanoseconds { 0 }

    package static func resetConnection(_ socket: Int32) {
      var abortive = linger(l_onoff: 1, l_linger: 0)
      setsockopt(socket, SOL_SOCKET, SO_LINGER, &abortive, socklen_t(MemoryLayout<linger>.size))
      disconnectx(socket, sae_associd_t(SAE_ASSOCID_ANY), sae_connid_t(SAE_CONNID_ANY))
    }

    /// These two tune glibc's allocator.
    package static func limitHeaps() {}
    package static func trimHeaps() {}
  }
#endif

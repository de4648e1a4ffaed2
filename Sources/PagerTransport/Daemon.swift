import CMicroHTTPD
import PagerFormats
import PagerHTTP
import PagerSystem

/// A libmicrohttpd daemon on one listening socket or none, and the C callbacks that lead to `Exchange`.
/// Unchecked `Sendable`: the handle is only passed back to the library, by `adopt` and `stop`, and only the daemon's
/// thread uses `headers` and `responses`.
final class Daemon: @unchecked Sendable {
  static let idleSeconds: UInt32 = 300

  let server: HTTPServer
  let isLoopback: Bool
  /// For one that serves a proxy's clients, the scheme of what they ask for.
  let proxiedScheme: String?
  let headers: HeaderReader = HeaderReader()
  let responses: ResponseMaker = ResponseMaker()
  private var handle: OpaquePointer?
  private let certificate: UnsafeMutablePointer<CChar>?
  private let key: UnsafeMutablePointer<CChar>?

  /// Takes over the socket. Keep the daemon until `stop` has returned.
  init(socket: Int32?, server: HTTPServer, identity: TLSIdentity?, proxiedScheme: String? = nil) throws {
    self.server = server
    self.proxiedScheme = proxiedScheme
    isLoopback = socket.map { SocketAddress(of: $0).isLoopback } ?? false
    certificate = identity.flatMap { strdup($0.certificatePEM) }
    key = identity.flatMap { strdup($0.keyPEM) }
    var settings = mhd_settings()
    settings.listening_socket = socket ?? -1
    settings.connection_limit = UInt32(server.sockets.limit + HTTPServer.connectionsToRefuse)
    settings.idle_seconds = Self.idleSeconds
    settings.memory_per_connection = HTTPServer.connectionMemory
    settings.certificate_pem = UnsafePointer(certificate)
    settings.key_pem = UnsafePointer(key)
    settings.context = Unmanaged.passUnretained(self).toOpaque()
    Self.setCallbacks(in: &settings)
    handle = mhd_start(settings)
    guard handle != nil else { throw SystemError.last("libmicrohttpd could not start") }
  }

  deinit {
    free(certificate)
    free(key)
  }

  /// Takes over a connection, and closes it if it cannot be served.
  func adopt(_ socket: Int32) {
    _ = SocketAddress(of: socket, peer: true).call {
      MHD_add_connection(handle, socket, $0, $1) == mhd_result(true) ? 0 : -1
    }
  }

  func stop() { MHD_stop_daemon(handle) }

  private static func setCallbacks(in settings: inout mhd_settings) {
    // The only callback that sees the target undecoded. The exchange retained here is released in `on_completed`.
    settings.on_request_line = { context, target, connection in
      guard let context, let connection else { return nil }
      let daemon = Unmanaged<Daemon>.fromOpaque(context).takeUnretainedValue()
      defer { mhd_hide_query(target) }
      return Unmanaged.passRetained(Exchange(daemon: daemon, connection: connection, target: target)).toOpaque()
    }
    settings.on_request = { _, _, _, method, _, upload, uploadSize, state in
      guard let method, let uploadSize, let state = state?.pointee else { return mhd_result(false) }
      let exchange = Unmanaged<Exchange>.fromOpaque(state).takeUnretainedValue()
      let bytes = UnsafeRawBufferPointer(start: upload, count: uploadSize.pointee)
      uploadSize.pointee = 0
      return mhd_result(exchange.advance(method: method, upload: bytes))
    }
    settings.on_completed = { _, _, state, reason in
      guard let pointer = state?.pointee else { return }
      state?.pointee = nil
      let exchange = Unmanaged<Exchange>.fromOpaque(pointer).takeRetainedValue()
      exchange.complete(wasWritten: mhd_was_written(reason))
    }
    // A connection past the limit is marked by a context that is not nil.
    settings.on_connection = { context, connection, socketContext, event in
      guard let context, let connection, let socketContext else { return }
      let server = Unmanaged<Daemon>.fromOpaque(context).takeUnretainedValue().server
      if mhd_is_opening(event) {
        socketContext.pointee = server.sockets.admit(mhd_socket(connection)) ? nil : context
      } else if socketContext.pointee == nil {
        server.sockets.forget(mhd_socket(connection))
      }
    }
  }
}

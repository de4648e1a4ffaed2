import CGnuTLS
import PagerFormats
import PagerHTTP
import PagerSystem

/// The smallest HTTP client that can tell whether a local server is up.
package enum Probe {
  /// Whether `GET path` gets a 200, in plain text or over TLS. The certificate is not checked.
  package static func isAnswered(_ path: String, at address: SocketAddress, timeout: Nanoseconds) -> Bool {
    let request = Array("GET \(path) HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".utf8)
    return [exchangePlain, exchangeEncrypted].contains { exchange in
      guard let socket = address.connect(timeout: timeout) else { return false }
      defer { close(socket) }
      return exchange(socket, request).starts(with: "HTTP/1.1 200".utf8)
    }
  }

  private static func exchangePlain(_ socket: Int32, _ request: [UInt8]) -> [UInt8] {
    var response: [UInt8] = []
    if File.write(request, to: socket) { _ = File.readSome(socket, into: &response) }
    return response
  }

  private static func exchangeEncrypted(_ socket: Int32, _ request: [UInt8]) -> [UInt8] {
    var credentials: gnutls_certificate_credentials_t?
    var session: gnutls_session_t?
    guard gnutls_certificate_allocate_credentials(&credentials) >= 0 else { return [] }
    defer { gnutls_certificate_free_credentials(credentials) }
    guard tls_start_client(&session) >= 0 else { return [] }
    defer { gnutls_deinit(session) }
    gnutls_set_default_priority(session)
    gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, UnsafeMutableRawPointer(credentials))
    tls_use_socket(session, socket)
    guard gnutls_handshake(session) >= 0, gnutls_record_send(session, request, request.count) > 0 else { return [] }
    var response = [UInt8](repeating: 0, count: 64)
    return gnutls_record_recv(session, &response, response.count) > 0 ? response : []
  }
}

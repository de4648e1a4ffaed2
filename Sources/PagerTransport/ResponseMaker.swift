import CMicroHTTPD
import PagerFormats
import PagerHTTP

/// Hands responses to libmicrohttpd, for one daemon's thread. A response that comes again is not built again.
final class ResponseMaker {
  /// Keeping the response keeps its body's address from being used for other bytes.
  private var latest: HTTPResponse = HTTPResponse(status: 500)
  private var latestNative: OpaquePointer?

  deinit { MHD_destroy_response(latestNative) }

  /// The body is borrowed, not copied: the caller keeps it alive until the exchange is complete.
  func queue(_ response: HTTPResponse, on connection: OpaquePointer) -> Bool {
    guard response.body.count <= HTTPServer.smallBody else {
      return Self.queueOnce(Self.native(response), as: response, on: connection)
    }
    if latestNative == nil || Self.address(of: response.body) != Self.address(of: latest.body)
      || response.headers != latest.headers
    {
      MHD_destroy_response(latestNative)
      latest = response
      latestNative = Self.native(response)
    }
    return Self.queue(latestNative, as: response, on: connection)
  }

  /// Promises `length` bytes, and asks the exchange for them piece by piece.
  static func queue(_ response: HTTPResponse, on connection: OpaquePointer, pacedBy exchange: Exchange, length: Int)
    -> Bool
  {
    let native = MHD_create_response_from_callback(
      UInt64(length), 32 << 10,
      { context, position, buffer, capacity in
        guard let context else { return mhd_reader_failure() }
        let exchange = Unmanaged<Exchange>.fromOpaque(context).takeUnretainedValue()
        return exchange.read(from: Int(position), into: .init(start: buffer, count: capacity)) ?? mhd_reader_failure()
      }, Unmanaged.passUnretained(exchange).toOpaque(), nil)
    return queueOnce(adding(response.headers, to: native), as: response, on: connection)
  }

  private static func address(of body: [UInt8]) -> UnsafeRawPointer? { body.withUnsafeBytes(\.baseAddress) }

  private static func native(_ response: HTTPResponse) -> OpaquePointer? {
    adding(response.headers, to: mhd_borrowing_response(address(of: response.body), response.body.count))
  }

  private static func adding(_ headers: [HTTPHeader], to native: OpaquePointer?) -> OpaquePointer? {
    guard let native else { return nil }
    for header in headers {
      // An empty value is refused; a space is accepted, and clients trim it.
      header.name.withCString { name in
        _ = (header.value.isEmpty ? " " : header.value).withCString { MHD_add_response_header(native, name, $0) }
      }
    }
    return native
  }

  private static func queueOnce(_ native: OpaquePointer?, as response: HTTPResponse, on connection: OpaquePointer)
    -> Bool
  {
    defer { MHD_destroy_response(native) }
    return queue(native, as: response, on: connection)
  }

  private static func queue(_ native: OpaquePointer?, as response: HTTPResponse, on connection: OpaquePointer) -> Bool {
    MHD_queue_response(connection, UInt32(response.status), native) == mhd_result(true)
  }
}

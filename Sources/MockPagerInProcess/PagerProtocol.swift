import Foundation
import PagerFormats
import PagerHTTP
import PagerSystem

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Takes the requests that a session makes to an in-process server, and tells the session what comes back.
final class PagerProtocol: URLProtocol {
  private let load: Guarded<Load?> = Guarded(nil)

  override class func canInit(with request: URLRequest) -> Bool {
    request.url?.host?.lowercased().hasSuffix(InProcessTransport.domain) == true
  }

  override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

  override func startLoading() {
    // On Linux, a task that is resumed starts again.
    let load = Load(for: Caller(self))
    self.load.withLock { $0 = load }
    load.start()
  }

  override func stopLoading() { load.withLock { $0.take() }?.abandon() }
}

/// The session's side of a load. Unchecked `Sendable`: a protocol's client takes calls from any one queue.
struct Caller: @unchecked Sendable {
  private let source: URLProtocol

  init(_ source: URLProtocol) { self.source = source }

  var host: String { source.request.url?.host?.lowercased() ?? "" }
  var timeout: TimeInterval { source.request.timeoutInterval }
  /// On Linux, ending a task that is being cancelled is a crash.
  var isListening: Bool { source.task?.state != .canceling }

  /// It may wait for a body that comes as a stream, of which it reads one byte more than `limit`.
  func request(bodyLimit: (String) -> Int) throws -> HTTPRequest {
    let request = source.request
    let rest = URLText.splitOrigin(request.url?.absoluteString ?? "")?.rest.text(before: "#") ?? ""
    let target = rest.hasPrefix("/") ? rest : "/" + rest
    var headers = (request.allHTTPHeaderFields ?? [:]).sorted { $0.key < $1.key }.map { HTTPHeader($0.key, $0.value) }
    headers["Host"] = host
    guard request.httpBody != nil || request.httpBodyStream != nil || !(source.task is URLSessionUploadTask) else {
      throw URLError(
        .requestBodyStreamExhausted,
        userInfo: [
          NSLocalizedDescriptionKey: "a URLProtocol is not shown this upload's body; set the request's httpBody"
        ])
    }
    let body = try request.httpBody.map(Array.init) ?? request.httpBodyStream?.bytes(upTo: bodyLimit(target) + 1)
    return HTTPRequest(
      method: request.httpMethod ?? "GET", target: target, headers: headers, body: body ?? [],
      arrival: TimeSource.system.now(), isLocal: true)
  }

  func receive(_ response: HTTPResponse, length: Int) {
    let pairs = (response.headers + [HTTPHeader("Content-Length", String(length))]).map { ($0.name, $0.value) }
    let fields = Dictionary(pairs) { "\($0), \($1)" }
    guard let url = source.request.url,
      let head = HTTPURLResponse(url: url, statusCode: response.status, httpVersion: "HTTP/1.1", headerFields: fields)
    else { return }
    source.client?.urlProtocol(source, didReceive: head, cacheStoragePolicy: .notAllowed)
  }

  func receive(_ bytes: ArraySlice<UInt8>) { source.client?.urlProtocol(source, didLoad: Data(bytes)) }

  func finish(_ error: (any Error)?) {
    guard isListening else { return }
    guard let error else { return source.client?.urlProtocolDidFinishLoading(source) ?? () }
    source.client?.urlProtocol(source, didFailWithError: error)
  }
}

extension InputStream {
  fileprivate func bytes(upTo limit: Int) throws -> [UInt8] {
    open()
    defer { close() }
    var (bytes, piece) = ([UInt8](), [UInt8](repeating: 0, count: 16 << 10))
    while bytes.count < limit, case let count = read(&piece, maxLength: piece.count), count != 0 {
      guard count > 0 else { throw streamError ?? URLError(.requestBodyStreamExhausted) }
      bytes += piece[..<count]
    }
    return bytes
  }
}

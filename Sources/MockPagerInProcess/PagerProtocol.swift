import Foundation
import PagerFormats
import PagerHTTP
import PagerSystem

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Takes the requests that a session makes to an in-process server, and tells the session what comes back.
final class PagerProtocol: URLProtocol {
  /// Weak, as a load keeps its protocol, and Linux does not stop one that has finished.
  private struct Current {
    weak var load: Load?
    var stops: Int = 0
  }

  private let current: Guarded<Current> = Guarded(Current())

  var stops: Int { current.withLock { $0.stops } }

  override class func canInit(with request: URLRequest) -> Bool {
    request.url?.host?.lowercased().hasSuffix(InProcessTransport.domain) == true
  }

  override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

  override func startLoading() {
    // On Linux, a task that is resumed starts again.
    stopLoading()
    let load = Load(for: Caller(self))
    current.withLock { $0.load = load }
    load.start()
  }

  override func stopLoading() {
    let load = current.withLock { current in
      current.stops += 1
      return current.load
    }
    load?.abandon()
  }
}

/// The session's side of a load. Unchecked `Sendable`: the protocol's own state is locked, and see `tell`.
struct Caller: @unchecked Sendable {
  private let source: PagerProtocol
  private let stops: Int
  #if os(Linux)
    /// There, a session locks nothing: to be told on any other queue while it starts or cancels a task is a crash.
    /// Only a mirror shows that queue.
    private let sessionQueue: DispatchQueue?
  #endif

  init(_ source: PagerProtocol) {
    (self.source, stops) = (source, source.stops)
    #if os(Linux)
      let mirrors = sequence(first: Mirror(reflecting: source.task ?? source), next: \.superclassMirror)
      sessionQueue = mirrors.lazy.compactMap { $0.descendant("workQueue") as? DispatchQueue }.first
    #endif
  }

  var host: String { source.request.url?.host?.lowercased() ?? "" }
  var timeout: TimeInterval { source.request.timeoutInterval }

  /// It may wait for a body that comes as a stream, of which it reads one byte more than `limit`.
  func request(bodyLimit: (String) -> Int) throws -> HTTPRequest {
    let request = source.request
    let rest = URLText.splitOrigin(request.url?.absoluteString ?? "")?.rest.text(before: "#") ?? ""
    let target = rest.hasPrefix("/") ? rest : "/" + rest
    var headers = (request.allHTTPHeaderFields ?? [:]).sorted { $0.key < $1.key }.map { HTTPHeader($0.key, $0.value) }
    headers["Host"] = host
    if request.httpBody == nil, request.httpBodyStream == nil, source.task is URLSessionUploadTask {
      throw Self.refusal("a URLProtocol is not shown this upload's body; set the request's httpBody")
    }
    #if os(Linux)
      if source.task is URLSessionDownloadTask {
        throw Self.refusal("on Linux a URLProtocol cannot download to a file")
      }
    #endif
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
    tell { $0.urlProtocol(source, didReceive: head, cacheStoragePolicy: .notAllowed) }
  }

  func receive(_ bytes: ArraySlice<UInt8>) { tell { $0.urlProtocol(source, didLoad: Data(bytes)) } }

  func finish(_ error: (any Error)?) {
    let end: @Sendable (any URLProtocolClient) -> Void = { client in
      guard let error else { return client.urlProtocolDidFinishLoading(source) }
      client.urlProtocol(source, didFailWithError: error)
    }
    #if os(Linux)
      // Ending wakes the caller's task, which waits for whoever is cancelling it, who waits for the session's queue.
      // So that queue is held only for a moment, and with no client a cancellation cannot end the task again.
      tell { client in
        source.client = nil
        let ended = DispatchSemaphore(value: 0)
        DispatchQueue(label: "mockpager.ending").async {
          end(client)
          ended.signal()
        }
        _ = ended.wait(timeout: .now() + .milliseconds(50))
      }
    #else
      tell(end)
    #endif
  }

  /// A client that has stopped this load is told nothing more.
  private func tell(_ news: @escaping @Sendable (any URLProtocolClient) -> Void) {
    let deliver: @Sendable () -> Void = {
      // On Linux, a task that is cancelled at once may be started after it has ended.
      let isOver = [.canceling, .completed].contains(source.task?.state)
      if source.stops == stops, !isOver, let client = source.client { news(client) }
    }
    #if os(Linux)
      if let sessionQueue { return sessionQueue.async(execute: deliver) }
    #endif
    deliver()
  }

  private static func refusal(_ reason: String) -> URLError {
    URLError(.unsupportedURL, userInfo: [NSLocalizedDescriptionKey: reason])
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

import PagerFormats
import PagerHTTP
import PagerSystem

/// What all sandboxes of one config share. Any thread may use it. It has no socket and starts no thread.
///
///     let engine = Engine(config: try Config(Config.Sources(yaml: .absent)), clock: .system)
///     let reply = Sandbox(name: "default", engine: engine).reply(to: request)
package final class Engine: Sendable {
  /// Where the links in replies point.
  package struct Origin: Sendable {
    package var scheme: String = "http"
    /// For a request that has no usable `Host`.
    package var fallbackHost: String = "localhost"
    /// The user's `--public-url`, which beats the request.
    package var fixed: String?

    package init() {}

    package func url(host: String?) -> String {
      fixed ?? "\(scheme)://\(host.flatMap { URLText.isPlainHost($0) ? $0 : nil } ?? fallbackHost)"
    }
  }

  package let config: Config
  package let clock: TimeSource
  package let origin: Origin
  package let views: ViewCache = ViewCache()
  let calls: CallCache = CallCache()
  /// Checking a host costs more than comparing it with the one before.
  private let latestOrigin: Guarded<(host: String?, url: String)>

  package init(config: Config, clock: TimeSource, origin: Origin = Origin()) {
    self.config = config
    self.clock = clock
    self.origin = origin
    latestOrigin = Guarded((nil, origin.url(host: nil)))
  }

  /// `known` is set for a request that has come before, and so may keep its reply.
  func call(for request: HTTPRequest, hasRulesOnHeaders: Bool) throws -> (call: Call, known: CallCache.Entry?) {
    switch request.proxying {
    case .answered(let origin): return (try call(for: request, origin: origin), nil)
    case .refused(let error): throw error
    case nil: break
    }
    let host = request.headers["Host"]
    let isOnlyURL = request.method == "GET" && request.body.isEmpty && !config.router.readsHeaders && !hasRulesOnHeaders
    let (known, isRepeat) = isOnlyURL ? calls.look(for: request.target, host: host) : (nil, false)
    if let known { return (known.call, known) }
    let url = latestOrigin.withLock { latest in
      if latest.host != host { latest = (host, origin.url(host: host)) }
      return latest.url
    }
    let call = try call(for: request, origin: url)
    if isRepeat { calls.keep(CallCache.Entry(call, target: request.target, host: host)) }
    return (call, nil)
  }

  private func call(for request: HTTPRequest, origin: String) throws -> Call {
    let address = try Address(request)
    return Call(request, address: address, match: try config.router.match(request, at: address), origin: origin)
  }
}

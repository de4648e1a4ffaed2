import PagerCore
import PagerFormats
import PagerHTTP

/// Keeps web pages and strangers away from the control API.
struct ControlGuard: Sendable {
  private static let proxyHeaders: [String] = ["Forwarded", "X-Forwarded-For", "X-Real-IP"]

  /// Which pages may call it.
  let cors: CORS
  private let origin: Engine.Origin
  private let token: String?
  /// The names that it answers to besides addresses and localhost; nil for any. Where only this machine is let in,
  /// another name means that a page has pointed its own at this machine.
  private let hostNames: [String]?

  init(options: Server.Options, origin: Engine.Origin, isLoopback: Bool) {
    self.origin = origin
    token = options.controlToken
    let hasToken = options.controlToken != nil
    cors = CORS(extraOrigins: options.allowedOrigins.filter { hasToken || !CORS.admitsAnyPage($0) }, isForControl: true)
    let publicHost = origin.fixed.flatMap(URLText.splitOrigin).map { URLText.splitPort($0.host).host }
    hostNames =
      isLoopback || !hasToken
      ? [URLText.splitPort(origin.fallbackHost).host, options.host, publicHost].compactMap { $0 } : nil
  }

  func checkSource(of request: HTTPRequest) throws {
    let isRelayed = Self.proxyHeaders.contains { request.headers[$0] != nil }
    guard token != nil || request.isLocal && !isRelayed else {
      throw APIError(
        .forbidden,
        "the control API and the inspector answer only the machine that mockpager runs on; to use them from another, "
          + "from outside its container or through a proxy, start it with --control-token TOKEN, and give that token "
          + "to the tests in MOCKPAGER_CONTROL_TOKEN or send \"Authorization: Bearer TOKEN\"")
    }
    let authority = request.headers["Host"]
    if let hostNames, let authority {
      let host = URLText.splitPort(authority).host
      let isNamed = hostNames.contains { $0.equalsIgnoringCase(host) }
      guard isNamed || CORS.isLocalName(host) || SocketAddress.bytes(ofLiteral: host) != nil else {
        throw APIError(
          .forbidden,
          "the control API answers only to an IP address, localhost or the name in --host or --public-url, "
            + "not \(Wording.quoted(authority))")
      }
    }
    guard let sender = request.headers["Origin"], !cors.allows(sender) else { return }
    let own = [
      authority.map { "\(origin.scheme)://\($0)" },
      origin.fixed.flatMap(URLText.splitOrigin).map { "\($0.scheme)://\($0.host)" },
    ]
    guard own.contains(where: { $0?.equalsIgnoringCase(sender) == true }) else { throw cors.refusal(of: sender) }
  }

  func checkToken(of request: HTTPRequest) throws {
    guard let token else { return }
    let (scheme, given) = (request.headers["Authorization"] ?? "").cut(at: " ")
    let (offered, wanted) = (Array((given ?? "").trimmed.utf8), Array(token.utf8))
    // Every byte is compared, so that timing gives nothing away.
    guard scheme.equalsIgnoringCase("Bearer"), offered.count == wanted.count,
      zip(offered, wanted).reduce(0, { $0 | ($1.0 ^ $1.1) }) == 0
    else {
      var error = APIError(
        .unauthorized,
        "the control API needs the header \"Authorization: Bearer\" with the --control-token; "
          + "the libraries take it from MOCKPAGER_CONTROL_TOKEN")
      error.headers = [HTTPHeader("WWW-Authenticate", "Bearer")]
      throw error
    }
  }
}

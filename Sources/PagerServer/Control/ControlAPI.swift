import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem

/// Finds the route of a request under `/_mockpager`.
struct ControlAPI: Sendable {
  static let builtIn: [ControlRoute] = [
    ControlRoute("GET", "/health", parameters: nil) { _ in
      Answer(["status": "ok", "version": .string(Server.version)])
    },
    ControlRoute("GET", "/", parameters: nil) { _ in Answer(Inspector.page()) },
    ControlRoute("GET", "/openapi.json") { try $0.openAPI() },
    ControlRoute("GET", "/certificate.pem") { try $0.certificate() },
    ControlRoute("GET", "/sandboxes") { $0.sandboxes() },
    ControlRoute("GET", "/sandbox") { Answer($0.sandbox.overview.settings) },
    ControlRoute("PUT", "/sandbox") { try $0.restart() },
    ControlRoute("PATCH", "/sandbox") { try $0.setLatency() },
    ControlRoute("DELETE", "/sandbox") { $0.forget() },
    ControlRoute("POST", "/reset") { try $0.reset() },
    ControlRoute("POST", "/refresh") { try $0.refresh() },
    ControlRoute("POST", "/rules") { try $0.addRules() },
    ControlRoute("GET", "/collections/{name}", parameters: nil) { try $0.truth() },
    ControlRoute("POST", "/collections/{name}/changes", parameters: nil) { try $0.change() },
    ControlRoute("GET", "/holds/{name}", parameters: ["wait"]) { try $0.awaitHold() },
    ControlRoute("POST", "/holds/{name}/release") { try $0.release() },
    ControlRoute("GET", "/requests", parameters: ["after", "last", "wait"]) { try $0.requests() },
    ControlRoute("GET", "/requests/{n}/body") { try $0.replyBody() },
    ControlRoute("POST", "/verdict") { try $0.verdict() },
    ControlRoute("GET", "/overview") { try $0.overview() },
    ControlRoute("GET", "/map", parameters: ["cells"]) { try $0.map() },
  ]

  let sandboxes: Sandboxes
  let guardian: ControlGuard
  let origin: Engine.Origin
  let certificate: String?
  let blockedOrigins: BlockedOrigins
  let extraRoutes: [ControlRoute]
  let workers: Workers

  static func isGuarded(_ address: Address) -> Bool {
    address.isControl && Array(address.path.pieces(separator: "/").dropFirst()) != ["health"]
  }

  func answer(_ request: HTTPRequest, at address: Address) throws -> Answer {
    if Self.isGuarded(address) { try guardian.checkSource(of: request) }
    let segments = Array(address.path.pieces(separator: "/").dropFirst())
    do {
      if Self.isGuarded(address) { try guardian.checkToken(of: request) }
    } catch let error as APIError where segments.isEmpty && request.headers["Accept"]?.includes("text/html") == true {
      // A browser cannot send a token until it has the page that asks for one. The page holds no data.
      let page = Inspector.page()
      return Answer(HTTPResponse(status: error.status, headers: page.headers + error.headers, body: page.body))
    }
    let (entry, name) = try self.entry(method: request.method, segments: segments, asked: address.path)

    let parameters = Parameters(query: address.query)
    if let mistake = parameters.mistake { throw mistake }
    if let allowed = entry.parameters, let stray = parameters.query.first(where: { !allowed.contains($0.name) }) {
      throw APIError(.invalidParameter, Wording.unknown("parameter", stray.name, among: allowed), parameter: stray.name)
    }
    return try entry.handle(
      ControlCall(api: self, request: request, address: address, name: name, parameters: parameters))
  }

  private func entry(method: String, segments: [String], asked: String) throws -> (ControlRoute, name: String) {
    let entries = Self.builtIn + extraRoutes
    let candidates = entries.compactMap { entry in
      entry.route?.match(segments).map { (entry, name: $0.first?.raw ?? "") }
    }
    if let (entry, name) = candidates.first(where: { $0.0.method == (method == "HEAD" ? "GET" : method) }) {
      return (entry, URLText.decode(name, plusIsSpace: false) ?? name)
    }
    guard candidates.isEmpty else { throw APIError.methodNotAllowed(method, allowed: candidates.map(\.0.method)) }
    let nearest =
      Wording.nearest(to: "/" + segments.joined(separator: "/"), among: entries.compactMap(\.route?.text)) ?? "/"
    throw APIError(
      .notFound, "there is nothing at \(Wording.quoted(asked)); the nearest route is \(Address.controlPrefix)\(nearest)"
    )
  }
}

extension Answer {
  package init(_ json: JSON) { self.init(HTTPResponse(control: json)) }

  /// For JSON that is too large to build as a tree.
  init(written json: [UInt8]) {
    self.init(JSON.null)
    response.body = json
  }
}

extension HTTPResponse {
  init(control json: JSON) {
    self.init(json: json)
    headers += [HTTPHeader("Cache-Control", "no-store"), HTTPHeader("X-Content-Type-Options", "nosniff")]
  }
}

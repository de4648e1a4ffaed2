import PagerCore
import PagerFormats
import PagerHTTP

/// Lets pages on local origins, and on those that the user names, read replies and all of their headers.
struct CORS: Sendable {
  private static let methods: String = "GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS"

  let extraOrigins: [String]
  var isForControl: Bool = false

  /// Any page can give itself the origin `null`, in a sandboxed frame.
  static func admitsAnyPage(_ origin: String) -> Bool { origin == "*" || origin == "null" }

  static func isLocalName(_ host: String) -> Bool {
    host.equalsIgnoringCase("localhost") || host.lowercased().hasSuffix(".localhost")
  }

  func allows(_ origin: String) -> Bool {
    if extraOrigins.contains(where: { $0 == "*" || $0.equalsIgnoringCase(origin) }) { return true }
    guard let (_, authority, rest) = URLText.splitOrigin(origin), rest.isEmpty, URLText.isPlainHost(authority) else {
      return false
    }
    let host = URLText.splitPort(authority).host
    return Self.isLocalName(host) || host == "127.0.0.1" || host == "[::1]"
  }

  func decorate(_ response: inout HTTPResponse, for origin: String) {
    var exposed = response.headers.map(\.name).filter { !$0.hasPrefix("Access-Control-") }
    // The transport adds it, and a client needs it to read a Retry-After that is a date.
    if response.headers["Date"] == nil { exposed.append("Date") }
    if response.headers["Vary"] != "Origin" { response.headers.append(HTTPHeader("Vary", "Origin")) }
    guard allows(origin) else { return }
    response.headers["Access-Control-Allow-Origin"] = URLText.escapeForHeader(origin)
    response.headers["Access-Control-Allow-Credentials"] = "true"
    // With credentials, "*" is not a wildcard, so each header is named.
    let usual = ["Link", "X-Total-Count", "Retry-After"]
    response.headers["Access-Control-Expose-Headers"] = (usual + exposed.filter { !usual.contains($0) }).joined(
      separator: ", ")
  }

  func preflight(_ request: HTTPRequest) throws -> HTTPResponse {
    var response = HTTPResponse(status: 204, headers: [HTTPHeader("Allow", Self.methods)])
    guard let origin = request.headers["Origin"] else { return response }
    guard allows(origin) else { throw refusal(of: origin) }
    response.headers["Access-Control-Allow-Methods"] = Self.methods
    response.headers["Access-Control-Allow-Headers"] = request.headers["Access-Control-Request-Headers"].map(
      URLText.escapeForHeader)
    response.headers["Access-Control-Allow-Private-Network"] = request.headers["Access-Control-Request-Private-Network"]
      .map { _ in "true" }
    response.headers["Access-Control-Max-Age"] = "600"
    return response
  }

  func refusal(of origin: String) -> APIError {
    APIError(
      .forbidden, "the origin \(Wording.quoted(origin)) is not allowed; allow it with \(flags(allowing: origin))")
  }

  /// The origin comes from the network, so it is put in a command only if no shell could misread it.
  func flags(allowing origin: String) -> String {
    let isPlain = origin.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: ".-:/") }
    if isPlain, URLText.splitOrigin(origin)?.rest == "" { return "--allow-origin \(origin)" }
    return "--allow-origin \(origin == "null" ? origin : "'*'")" + (isForControl ? " --control-token TOKEN" : "")
  }
}

import PagerFormats
import PagerHTTP

/// A refusal to send to a client: `{"error": {"code": "…", "message": "…", "param": "page"}}`.
package struct APIError: Error, Sendable, CustomStringConvertible {
  package enum Code: String, CaseIterable, Sendable {
    case invalidParameter = "invalid-parameter"
    case missingParameter = "missing-parameter"
    case invalidCursor = "invalid-cursor"
    case pastTheEnd = "past-the-end"
    case tooDeep = "too-deep"
    case notFound = "not-found"
    case methodNotAllowed = "method-not-allowed"
    case unauthorized
    case forbidden
    case conflict
    case invalidBody = "invalid-body"
    case overLimit = "over-limit"
    case rateLimited = "rate-limited"
    case serverError = "server-error"

    var usualStatus: Int {
      switch self {
      case .invalidParameter, .missingParameter, .invalidCursor, .invalidBody, .overLimit, .tooDeep: 400
      case .unauthorized: 401
      case .forbidden: 403
      case .notFound, .pastTheEnd: 404
      case .methodNotAllowed: 405
      case .conflict: 409
      case .rateLimited: 429
      case .serverError: 500
      }
    }
  }

  package var code: Code
  package var message: String
  package var status: Int
  package var parameter: String?
  package var value: String?
  package var headers: [HTTPHeader] = []
  /// Whether it is sent as `{"errors": [{"message": "…"}]}`.
  var isForGraphQL: Bool = false

  package init(_ code: Code, _ message: String, status: Int? = nil, parameter: String? = nil, value: String? = nil) {
    self.code = code
    self.message = message
    self.status = status ?? code.usualStatus
    self.parameter = parameter
    self.value = value
  }

  /// Any error as a refusal. Mistakes in input are mistakes in the request's body.
  package init(_ error: any Error) {
    switch error {
    case let error as APIError: self = error
    case let error as InputError: self.init(error.isOverLimit ? .overLimit : .invalidBody, error.description)
    case let error as EditError: self.init(error.isOverLimit ? .overLimit : .invalidBody, error.description)
    case let error as QueryError: self.init(.overLimit, error.description, parameter: error.parameter)
    default: self.init(.serverError, "\(error)")
    }
  }

  package static func invalid(_ parameter: String, _ value: String, allowed: String) -> APIError {
    let name = Parameters.header(named: parameter).map { "the header \($0)" } ?? parameter
    // The message is repeated in timelines and verdicts.
    let given = Secrets.isSecret(parameter) ? "" : ", not \(Wording.quoted(value))"
    return APIError(
      .invalidParameter, "\(Wording.printable(name)) must be \(allowed)\(given)",
      parameter: parameter, value: value)
  }

  /// For a request that asks the proxy for a host that it does not stand in for.
  package static func otherHost(_ host: String, advice: String) -> APIError {
    APIError(.forbidden, "mockpager forwards nothing to \(host); \(advice)", parameter: "Host")
  }

  package var isForOtherHost: Bool { code == .forbidden && parameter == "Host" }

  static func noItem(withID id: String, parameter: String?) -> APIError {
    APIError(.notFound, "no item has the id \(Wording.quoted(id))", parameter: parameter, value: id)
  }

  static func missing(_ parameter: String) -> APIError {
    APIError(.missingParameter, "the parameter \(parameter) is required", parameter: parameter)
  }

  package static func methodNotAllowed(_ method: String, allowed: [String]) -> APIError {
    var error = APIError(
      .methodNotAllowed, "\(Wording.quoted(method)) is not allowed here; use \(Wording.list(allowed, "or"))")
    error.headers = [
      HTTPHeader("Allow", (allowed + (allowed.contains("GET") ? ["HEAD"] : []) + ["OPTIONS"]).joined(separator: ", "))
    ]
    return error
  }

  package var description: String { message }

  package var response: HTTPResponse {
    var details: JSON = ["code": .string(code.rawValue), "message": .string(message)]
    details["param"] = parameter.map(JSON.string)
    let body: JSON = isForGraphQL ? ["errors": [["message": .string(message)]]] : ["error": details]
    return HTTPResponse(status: status, headers: [.json] + headers, body: body.bytes)
  }
}

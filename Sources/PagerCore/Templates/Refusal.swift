import PagerFormats
import PagerHTTP
import PagerSystem

/// An error on its way to a client, in the words of the endpoint that it asked.
struct Refusal {
  var error: APIError
  var wallTime: Nanoseconds
  /// How long the client is told to wait, in whole seconds: a fraction breaks real clients.
  var retrySeconds: Int?
  var tellsRetryAsDate: Bool = false
  /// A rule's own headers and body.
  var overrides: ReplyTemplate?

  var resetEpoch: Int { (wallTime + .second - 1) / .second + (retrySeconds ?? 1) }

  /// The wait that `Retry-After` asks for.
  var retryDelay: Nanoseconds? {
    tellsRetryAsDate ? resetEpoch * .second - wallTime : retrySeconds.map { $0 * .second }
  }

  func response(to call: Call) -> HTTPResponse {
    var refusal = self
    let template = call.endpoint.errors.template(for: error)
    // A rule's status stands, except that 429 means "however this API says slow down".
    if error.code != .serverError, let status = template?.status { refusal.error.status = status }
    var response = refusal.error.response
    if let retrySeconds { response.headers["Retry-After"] = String(retrySeconds) }
    let values = ReplyValues(call: call, refusal: refusal)
    // Only a list can make a body too large, and an error has none.
    try? template?.fill(&response, with: values)
    // The endpoint may spell the seconds its own way, but a client is judged by the date if a rule asks for one.
    if tellsRetryAsDate, retrySeconds != nil {
      response.headers["Retry-After"] = Timestamp.httpDate(seconds: resetEpoch)
    }
    for header in error.headers { response.headers[header.name] = header.value }
    try? overrides?.fill(&response, with: values)
    return response
  }
}

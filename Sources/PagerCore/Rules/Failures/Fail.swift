import PagerFormats
import PagerSystem

/// `fail: STATUS` or `{status, retry_after, retry_after_format, headers, body}`
struct Fail: Failure {
  static let key: String = "fail"

  private let status: Int
  private var retrySeconds: Int?
  private var tellsDate: Bool = false
  private var overrides: ReplyTemplate?

  init(_ node: Node) throws {
    guard node.entries != nil else {
      status = try node.integer(in: 200...599)
      return
    }
    try node.allowKeys(["status", "retry_after", "retry_after_format", "headers", "body"])
    status = try node.required("status").integer(in: 200...599)
    overrides = try ReplyTemplate(node, scope: .error)
    if let wait = node["retry_after"] {
      // As in the header itself, a bare number is seconds.
      let spelled = Node(.string(try wait.text() + (JSON.isNumber(wait.text()) ? "s" : "")), at: wait.place)
      retrySeconds = (try spelled.duration(upTo: 86_400 * .second) + .second - 1) / .second
    }
    if let format = node["retry_after_format"] {
      tellsDate = try format.choice("format", among: ["seconds", "date"]) == "date"
      guard retrySeconds != nil else { throw format.mistake("retry_after_format needs retry_after") }
    }
  }

  func misfit(for endpoint: Endpoint) -> String? {
    if status == 200, !endpoint.errors.travelInA200 { return "needs GraphQL, or an error with the status 200" }
    let isUsual = endpoint.paging?.pastEnd == .error || endpoint.paging?.parent != nil
    return status == 404 && isUsual ? "a 404 there means the end, or a parent that is gone" : nil
  }

  func apply(to plan: inout Plan) -> String? {
    let error =
      status == 429
      ? APIError(.rateLimited, "too many requests; try again later")
      : APIError(.serverError, "a mockpager rule failed this request with \(status)", status: status)
    plan.failure = .refusal(
      Refusal(
        error: error, wallTime: plan.clock.wall(), retrySeconds: retrySeconds, tellsRetryAsDate: tellsDate,
        overrides: overrides))
    return "fail \(status)"
  }
}

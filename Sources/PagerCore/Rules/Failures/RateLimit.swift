import PagerFormats
import PagerHTTP
import PagerSystem

/// `rate_limit: {requests, per}`: a real quota, in a window that opens with its first request.
struct RateLimit: Failure {
  static let key: String = "rate_limit"

  private struct Window {
    let end: Nanoseconds
    var used: Int = 0
  }

  /// How the quota stands after a request.
  final class Quota {
    private let figures: (limit: Int, remaining: Int, reset: Int)
    private let refusal: Refusal

    init(limit: Int, remaining: Int, reset: Int, refusal: Refusal) {
      (figures, self.refusal) = ((limit, remaining, reset), refusal)
    }

    /// Clients read these headers as a set, so a reply gets all that the API's own refusal has, and no others.
    func tell(in response: inout HTTPResponse, to call: Call) {
      func isOfQuota(_ name: String) -> Bool {
        name.lowercased().includes("ratelimit") || name.lowercased().includes("rate-limit")
      }
      for header in refusal.response(to: call).headers where isOfQuota(header.name) {
        response.headers[header.name] = header.value
      }
      for header in response.headers where isOfQuota(header.name) {
        let figure: Int? =
          switch header.name.lowercased().pieces(separator: "-").last {
          case "limit": figures.limit
          case "remaining": figures.remaining
          // Some APIs give a date here, or the seconds that are left.
          case "reset" where header.value.wholeNumber ?? 0 > 1_000_000_000: figures.reset
          default: nil
          }
        if let figure { response.headers[header.name] = String(figure) }
      }
    }
  }

  private let requests: Int
  private let period: Nanoseconds
  private var quota: Window?

  init(_ node: Node) throws {
    try node.allowKeys(["requests", "per"])
    requests = try node.required("requests").integer(in: 0...Int.max)
    period = try node.required("per").duration(upTo: 86_400 * .second)
    guard period > 0 else { throw try node.required("per").mistake("per must be longer than 0") }
  }

  mutating func apply(to plan: inout Plan) -> String? {
    var window = quota.flatMap { $0.end > plan.now ? $0 : nil } ?? Window(end: plan.now + period)
    let isAllowed = window.used < requests
    if isAllowed { window.used += 1 }
    quota = window
    let (wall, left) = (plan.clock.wall(), window.end - plan.now)
    let error = APIError(
      .rateLimited, "the limit is \(Wording.count(requests, "request")) per \(DurationText.format(period))")
    let refusal = Refusal(error: error, wallTime: wall, retrySeconds: (left + .second - 1) / .second)
    plan.quota = Quota(
      limit: requests, remaining: requests - window.used, reset: (wall + left + .second - 1) / .second, refusal: refusal
    )
    guard !isAllowed else { return nil }
    plan.failure = .refusal(refusal)
    return "rate_limit"
  }
}

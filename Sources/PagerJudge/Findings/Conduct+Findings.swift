import PagerCore
import PagerFormats
import PagerSystem

extension Conduct {
  static let codes: [Finding.Code] = [
    .duplicateRequest, .pastTheEnd, .extraRequests, .loop, .ignoredRetryAfter, .parameterDrift, .retryStorm,
  ]

  func findings(for submission: Submission) -> [Finding] {
    func orIgnore(_ finding: Finding?, if design: String) -> Finding? {
      guard var finding, finding.isViolation else { return finding }
      finding.message +=
        " If the client \(design) on purpose, use \(submission.spelling(of: "ignore", finding.code.rawValue))."
      return finding
    }
    return [
      orIgnore(duplicateRequests, if: "hedges"), orIgnore(pastTheEnd, if: "reads ahead that far"), looping,
      ignoredRetryAfter,
      orIgnore(parameterDrift, if: "does this"), failures.finding,
    ].compactMap { $0 }
  }

  private var duplicateRequests: Finding? {
    let all = duplicates.examples + openDuplicates
    guard let first = all.first else { return nil }
    return Finding(
      .duplicateRequest,
      "Request \(first.second) asked for page \(first.page) while request \(first.first) was still waiting for it. Keep "
        + "one load in flight: set a flag when a request starts, and ignore scroll events until it ends.",
      count: duplicates.count + openDuplicates.count, requests: all.flatMap { [$0.first, $0.second] })
  }

  private var pastTheEnd: Finding? {
    let (requests, shownBy) = pastEnd
    guard requests.count > 0 else { return nil }
    let fact =
      "\(Wording.count(requests.count, "request")) went past the end, which the reply to request \(shownBy) had shown."
    guard requests.count > Self.pastEndAllowance else {
      return Finding(.extraRequests, fact, count: requests.count, requests: requests.examples)
    }
    return Finding(
      .pastTheEnd, "\(fact) Remember that the end was reached, and ask for nothing more until a refresh.",
      count: requests.count, requests: requests.examples)
  }

  private var looping: Finding? {
    loop.map { page, count, requests, restartsAfter in
      let fact =
        "Page \(page) was fetched \(Wording.count(count, "time")) with no new page in between, first by request \(requests[0])"
      let message =
        restartsAfter.map {
          "\(fact): the client starts over from the first page each time that it gets \($0). Retry just the page that failed; if starting over is the only way, do it a few times and then stop with an error."
        }
        ?? "\(fact). When the next position is one that you have already asked for, stop with an error."
      return Finding(.loop, message, count: count, requests: requests).caused(
        by: restartsAfter == nil ? "" : Finding.Cause.restart)
    }
  }

  private var ignoredRetryAfter: Finding? {
    earlyRetries.examples.first.map { first in
      Finding(
        .ignoredRetryAfter,
        "Request \(first.retry) asked for page \(first.page) again \(first.early / .millisecond) ms before the time that "
          + "Retry-After gave to request \(first.refusal). Wait that long; the header holds seconds or a date.",
        count: earlyRetries.count, requests: earlyRetries.examples.flatMap { [$0.refusal, $0.retry] })
    }
  }

  private var parameterDrift: Finding? {
    let standing = drifts.examples.filter { !$0.isExcused }
    guard let first = standing.first, let before = first.requests.first, let request = first.requests.last else {
      return nil
    }
    let message =
      switch first.kind {
      case .otherList(let old, let new):
        "Request \(before) was for the list with \(Phrases.list(old)), but request \(request) went on to a later page of "
          + "\(new.map { "the list with \(Phrases.list($0))" } ?? "another list"). Send the same filters with every page, "
          + "and go back to the first page when they change."
      case .resized(let old, let new):
        "The page size went from \(old) in request \(before) to \(new) in request \(request), so the two pages do not "
          + "meet. Keep one size for the whole walk."
      case .repeated(let name):
        "Request \(request) holds the parameter \(Wording.quoted(name)) more than once. Replace it in the URL instead of "
          + "appending it; a next link already holds every parameter."
      }
    return Finding(
      .parameterDrift, message, count: drifts.count - drifts.examples.count + standing.count,
      requests: standing.flatMap(\.requests))
  }
}

extension FailedAttempts {
  var finding: Finding? {
    storm.map { storm in
      Finding(
        .retryStorm,
        "\(Self.threshold) attempts within a second, from request \(storm.requests[0]) on, each got \(storm.failure). Wait longer "
          + "before each retry, and stop with an error after a few.", count: storm.requests.count,
        requests: storm.requests)
    }
  }
}

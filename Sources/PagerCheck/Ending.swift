import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// The causes that only `check` can know. `subject` is what the driver calls the client.
enum Ending: Cause {
  /// Why an error is held against the client.
  enum Expectation: String {
    case legal = "although the server behaved as a real one may"
    case recovered = "although no failure was left: each had been retried with success"
    case strict = "and --strict asks it to recover"
  }

  case unreadable(String)
  case timedOut(_ subject: String, after: Nanoseconds, String?)
  case refused(String, _ subject: String, how: String)
  case crashed(_ subject: String, how: String, Expectation, last: JournalEntry?)
  case noPage(of: String, String)
  case untested(String)
  case ignoredBookmark(String)
  case inRun(Int, after: String?, any Cause)
  case advised(any Cause, String)

  func explain(_ finding: Finding) -> String {
    switch self {
    case .unreadable(let text): text
    case .timedOut(let subject, let timeout, let failure):
      "The \(subject) was still running after \(DurationText.format(timeout)), and was ended.\(failure ?? "") Give each request a "
        + "timeout and each retry a limit, or raise --timeout."
    case .refused(let refusal, let subject, let how): "\(refusal) The \(subject) then \(how)."
    case .crashed(let subject, let how, let expectation, let last):
      "The \(subject) \(how), \(expectation.rawValue)."
        + (last.map {
          " Its last request was \(Wording.excerpt($0.summary, limit: 300).pieces(separator: " ").joined(separator: " "))."
        } ?? "")
    case .noPage(let endpoint, let why):
      "No page of the endpoint \(Wording.quoted(endpoint)) reached the client. \(why)"
    case .untested(let why): why + "."
    case .ignoredBookmark(let name):
      "The second run sent \(Wording.quoted(name)), which this endpoint ignores, so it got every row again and no bookmark was "
        + "tested. Add it to the endpoint's filters, or check its spelling."
    case .inRun(let number, let earlier, let cause):
      "Run \(number)\(earlier.map { ", after one that \($0)" } ?? ""): \(cause.explain(finding))"
    case .advised(let cause, let advice): "\(cause.explain(finding)) \(advice)"
    }
  }
}

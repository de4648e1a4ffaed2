import PagerCore
import PagerFormats

package struct Verdict: Sendable {
  package enum Result: String, Sendable {
    case pass, fail, inconclusive
  }

  /// Violations first.
  package internal(set) var findings: [Finding]
  package private(set) var survey: Survey = Survey([], among: [], parents: nil)
  /// No ids were given, so what the client kept was not judged.
  private var isOnRequestsOnly: Bool = false

  package init(_ findings: [Finding]) {
    self.findings = findings.filter(\.isViolation) + findings.filter { !$0.isViolation }
  }

  init(_ findings: [Finding], for submission: Submission, survey: Survey? = nil) {
    var findings = findings.filter { !submission.ignored.contains($0.code) || $0.code == .noRequests }
    for index in findings.indices {
      findings[index].asker = submission.asker
      if submission.isStrict, [.shiftedPast, .staleCopy].contains(findings[index].code) {
        findings[index].isViolation = true
      }
    }
    // An id that was rounded is both lost and unknown, and the loss says why.
    self.init(Finding.merging(findings).sorted { $0.cause is Rounding && !($1.cause is Rounding) })
    (self.survey, isOnRequestsOnly) = (survey ?? self.survey, submission.isOnRequestsOnly)
  }

  package var result: Result {
    findings.contains(where: \.isViolation)
      ? .fail : findings.contains(where: \.code.provesNothing) ? .inconclusive : .pass
  }

  package var json: JSON {
    var json: JSON = ["result": .string(result.rawValue), "findings": .array(findings.map(\.json))]
    if isOnRequestsOnly { json["requests_only"] = true }
    return json
  }
}

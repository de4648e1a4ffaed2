import PagerCore
import PagerFormats

/// What judging showed of how a client reads a collection. `check` aims its scenarios by the baseline's.
package struct Survey: Sendable {
  package var owed: [WalkKey] = []
  package var probes: [WalkKey] = []
  /// The numbers of the first pages that owed walks reached.
  package var pagesReached: Set<Int> = []
  /// Whether one of them loaded its first page again before it went on, and read a third page, where a change after
  /// the second would show.
  package var reloadsFirstPage: Bool = false
  /// How many different items they sent.
  package var itemsSent: Int = 0
  /// Whether any list that it asked for was longer than the limit on depth.
  package var hasDeepList: Bool = false
  /// In a sync, whether the client's upper bound keeps every changed row from it.
  package var isEveryChangeHidden: Bool = false

  package init() {}
}

package struct Verdict: Sendable {
  package enum Result: String, Sendable {
    case pass, fail, inconclusive
  }

  /// Violations first.
  package let findings: [Finding]
  package let survey: Survey

  package init(_ findings: [Finding], survey: Survey = Survey()) {
    self.survey = survey
    self.findings = findings.filter(\.isViolation) + findings.filter { !$0.isViolation }
  }

  package var result: Result {
    findings.contains(where: \.isViolation)
      ? .fail : findings.contains(where: \.code.provesNothing) ? .inconclusive : .pass
  }

  package var json: JSON { ["result": .string(result.rawValue), "findings": .array(findings.map(\.json))] }
}

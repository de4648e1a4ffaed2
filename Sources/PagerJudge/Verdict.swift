import PagerCore
import PagerFormats

/// What judging showed of how a client reads a collection. `check` aims its scenarios by the baseline's.
package struct Survey: Sendable {
  package struct Part: Sendable {
    package let collection: String
    package let parameter: String
    package let covered: Int
    package let listed: Int
  }

  /// The lists that it wanted, and the ranges that their windows span.
  package var owed: [WalkKey] = []
  package var probes: [WalkKey] = []
  /// The numbers of the first pages that owed walks reached.
  package var pagesReached: Set<Int> = []
  /// The most pages with items that it had of one list.
  package var pageCount: Int = 0
  /// Whether one of them loaded its first page again before it went on, and read a third page, where a change after
  /// the second would show.
  package var reloadsFirstPage: Bool = false
  /// Set if its filters leave out a part of the list, or of the parents.
  package var part: Part?
  /// Whether any list that it asked for was longer than the limit on depth.
  package var hasDeepList: Bool = false
}

extension Survey {
  init(_ audit: Audit) {
    let wanted = Array(audit.intent.wanted.joined())
    let pages = wanted.map(\.distinctPages)
    owed = wanted.map(\.key) + audit.intent.wanted.flatMap { WalkKey.hulls(of: $0.map(\.key)) }
    probes = Array(Set(audit.walks.map(\.key)).subtracting(wanted.map(\.key)))
    pagesReached = Set(pages.joined().map(\.number).filter { $0 < 64 })
    pageCount = audit.intent.wanted.map { $0.flatMap(\.distinctPages).count }.max() ?? 0
    reloadsFirstPage =
      pagesReached.contains(3)
      && wanted.contains { $0.requests.prefix(while: \.isOpening).count { $0.askedSize > 1 } > 1 }
    part = Part(of: wanted)
    hasDeepList = audit.walks.contains { $0.pages.contains(where: \.isDeep) }
  }
}

extension Survey.Part {
  init?(of walks: [Walk]) {
    let lists = walks.grouped(by: \.source).map(\.members)
    covered = lists.reduce(0) { $0 + IntervalSet(joining: $1.map(\.sent)).count }
    listed = lists.reduce(0) { $0 + $1[0].list.count }
    guard covered < listed, let filter = walks.lazy.flatMap(\.key.query.filters).first else { return nil }
    (collection, parameter) = (walks[0].key.list.collection, filter.parameter)
  }
}

package struct Verdict: Sendable {
  package enum Result: String, Sendable {
    case pass, fail, inconclusive
  }

  /// Violations first.
  package let findings: [Finding]
  package let survey: Survey
  /// No ids were given, so what the client kept was not judged.
  var isOnRequestsOnly: Bool = false

  package init(_ findings: [Finding], survey: Survey? = nil) {
    self.survey = survey ?? Survey()
    self.findings = findings.filter(\.isViolation) + findings.filter { !$0.isViolation }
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

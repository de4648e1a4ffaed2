import PagerFormats

/// What happens before and during one run of a client in a sync check.
package struct RunPlan: Sendable {
  /// Writes that come so close to the building of a page that a bookmark can pass them.
  package enum Race: String, CaseIterable, Sendable {
    /// Two rows of the page are written again, with the very stamp of its newest.
    case sameStamp = "same-stamp"
    /// One is, with a stamp that is `commit_lag` earlier.
    case lateCommit = "late-commit"
    /// One is, before the first page, with the first stamp after a window that the baseline read.
    case windowEdge = "window-edge"
  }

  var before: [any Change] = []
  package internal(set) var rules: [Rule] = []
  package private(set) var killPage: Int?
  package internal(set) var mayFail: Bool = false
  package private(set) var race: Race?
  /// Nothing changes in it, not even by the config's own rules.
  package private(set) var isClosing: Bool = false

  static let closing: RunPlan = RunPlan(isClosing: true)

}

extension RunPlan {
  init(_ node: Node, endpoints: [Endpoint]?) throws {
    self.init()
    guard node.scalar != .null else { return }
    try node.allowKeys(["before", "rules", "kill_at_page", "may_fail", "race"])
    if let changes = node["before"], changes.elements?.isEmpty != true {
      before = try Actions.readChanges(changes)
      let datasets = endpoints?.compactMap(\.paging?.dataset).filter { $0.hasStamps } ?? []
      if let dataset = datasets.first, let mistake = before.compactMap({ $0.mistake(outsideRuleOn: dataset) }).first {
        throw changes.mistake(mistake.description)
      }
    }
    rules = try node["rules"].map { try Rule.readList($0, endpoints: endpoints) } ?? []
    killPage = try node["kill_at_page"]?.integer(in: 1...Int.max)
    mayFail = try node["may_fail"]?.flag() ?? false
    race = try node["race"]?.choice("race")
  }
}

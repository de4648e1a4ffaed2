import PagerFormats

/// An optional `when`, an optional `times`, and one or more actions.
///
///     {when: {endpoint: orders, page: 3}, times: 1, fail: 503}
package final class Rule: Sendable {
  /// Gives a rule's changes `fit`, and says what they must respect.
  package struct Fit: Sendable {
    /// An id cannot be given a value that fits, so keeping ids in order rules out most places.
    package var keepsIDsInOrder: Bool = true
    /// Whether items for which there is no room may take their neighbour's value.
    package var allowsTies: Bool = true

    package init() {}
  }

  /// As it was written.
  package let source: JSON
  package let conditions: Conditions
  let fit: Fit?
  let times: Int?
  let readsHeaders: Bool
  let changes: [any Change]
  let timings: [any Timing]
  let failures: [any Failure]
  let quirks: [any Quirk]
  /// Roughly the memory that it takes: its actions may hold the user's values once more.
  package let footprint: Int

  /// `endpoints` are those that it may name; nil for a scenario, which is read before they are known.
  package init(_ node: Node, endpoints: [Endpoint]?) throws {
    if let stray = node.entries?.first(where: { Conditions.keys.contains($0.key) }) {
      throw InputError("\(stray.key) is a condition; write when: {\(stray.key): …}", at: stray.place)
    }
    try node.allowKeys(["when", "times"] + Actions.keys)
    let conditions = try node["when"].map { try Conditions($0, endpoints: endpoints) } ?? Conditions()
    times = try node["times"]?.integer(in: 1...Int.max)
    let named = endpoints?.filter { conditions.endpoints?.contains($0.name) == true } ?? []
    let actions = try (node.entries ?? []).flatMap { entry in
      try Actions.read(entry).map { action in
        for endpoint in named {
          guard let need = action.unmetNeed(in: endpoint) else { continue }
          let name = (action as? any Quirk)?.name ?? entry.key
          throw entry.value.mistake(
            "\(name) does not fit the endpoint \(Wording.quoted(endpoint.name)): it needs \(need)")
        }
        return action
      }
    }
    guard !actions.isEmpty else {
      throw node.mistake("this rule does nothing; give it one of \(Wording.list(Actions.keys, "or"))")
    }
    self.conditions = conditions
    fit = nil
    source = node.json
    readsHeaders = Parameters.namesHeader(source)
    changes = actions.compactMap { $0 as? any Change }
    timings = actions.compactMap { $0 as? any Timing }
    failures = actions.compactMap { $0 as? any Failure }
    quirks = actions.compactMap { $0 as? any Quirk }
    footprint = 512 + 2 * source.footprint
  }

  /// The same actions under other conditions.
  package init(_ rule: Rule, when conditions: Conditions, fit: Fit? = nil) {
    self.conditions = conditions
    self.fit = fit
    (source, times, readsHeaders, footprint) = (rule.source, rule.times, rule.readsHeaders, rule.footprint)
    (changes, timings, failures, quirks) = (rule.changes, rule.timings, rule.failures, rule.quirks)
  }

  package convenience init(_ rule: Rule, where test: @escaping Conditions.Test) {
    var conditions = rule.conditions
    conditions.test = test
    self.init(rule, when: conditions)
  }

  /// Reads one rule or a list. One bad rule fails them all.
  package static func readList(_ node: Node, endpoints: [Endpoint]?) throws -> [Rule] {
    guard let nodes = node.elements else { return node.scalar == .null ? [] : [try Rule(node, endpoints: endpoints)] }
    guard nodes.count <= Limits.rules else { throw tooMany(at: node.place) }
    return try nodes.enumerated().map { index, node in
      do {
        return try Rule(node, endpoints: endpoints)
      } catch var error as InputError {
        error.message += " (rules[\(index)])"
        throw error
      }
    }
  }

  static func tooMany(at place: Place?) -> InputError {
    InputError("a sandbox is limited to \(Wording.count(Limits.rules, "rule"))", at: place, isOverLimit: true)
  }

  package static var quirkNames: [String] { Actions.quirks.map(\.name) }

  package var hasChanges: Bool { !changes.isEmpty }

  package var changesAfterFirstPage: Bool { hasChanges && conditions.pages == [1] }

  /// For messages.
  package var excerpt: String { Wording.excerpt(source.text, limit: 200) }

  /// The endpoints that it is limited to, if any.
  package var endpoints: [String]? { conditions.endpoints }

  /// Why it cannot show on this endpoint or with this client, if so.
  package func misfit(for endpoint: Endpoint, client: ClientTraits) -> String? {
    let actions: [any Action] = quirks + changes + timings + failures
    return quirks.lazy.compactMap { $0.unmetNeed(in: endpoint).map { "needs \($0)" } }.first
      ?? actions.lazy.compactMap { $0.misfit(for: endpoint) ?? $0.misfit(for: client) }.first
  }
}

import PagerFormats
import PagerHTTP
import PagerSystem

/// A sandbox's rules and their counters.
package struct RuleBook: Sendable {
  package struct Entry: Sendable {
    package let rule: Rule
    package let scenario: String?
    package fileprivate(set) var acted: Int = 0
    /// Makes its chances independent of other rules'.
    fileprivate let salt: Seeded
    fileprivate var matches: Int = 0
    fileprivate var failures: [any Failure]

    fileprivate init(_ rule: Rule, salt: Seeded, scenario: String? = nil) {
      self.rule = rule
      self.salt = salt
      self.scenario = scenario
      failures = rule.failures
    }
  }

  /// The sandbox's own rules, then its scenarios'.
  package private(set) var entries: [Entry] = []
  private var ownCount: Int = 0

  init(_ settings: Settings) {
    for scenario in settings.scenarios {
      entries += scenario.rules.enumerated().map {
        Entry($1, salt: Seeded($0).with(scenario.name), scenario: scenario.name)
      }
    }
    add(settings.rules)
  }

  var isEmpty: Bool { entries.isEmpty }
  var countsAttempts: Bool {
    entries.contains { $0.rule.conditions.chance != nil || $0.rule.conditions.attempt != nil }
  }

  var countsPages: Bool { entries.contains { $0.rule.conditions.nthPages != nil } }

  var readsHeaders: Bool { entries.contains { $0.rule.readsHeaders } }

  mutating func add(_ rules: [Rule]) {
    entries.insert(contentsOf: rules.enumerated().map { Entry($1, salt: Seeded(ownCount + $0)) }, at: ownCount)
    ownCount += rules.count
  }

  /// Matches a request, and plans its delivery and its failure. `draw` stands for the page and the attempt.
  mutating func plan(_ plan: inout Plan, for call: Call, page: PageDecision?, draw: Seeded) {
    for index in entries.indices {
      let (rule, draw) = (entries[index].rule, draw.with(bits: entries[index].salt.bits))
      // Of a collection of children, a scenario is for one parent's.
      guard entries[index].acted < rule.times ?? .max,
        entries[index].scenario == nil || page?.walk.list.takesScenarios != false,
        rule.conditions.hold(for: call, page: page, draw: draw, matches: &entries[index].matches)
      else { continue }
      plan.matched.append(index)
      for timing in rule.timings { plan.credit(index, timing.apply(to: &plan, draw: draw.with("timing"))) }
      for failure in rule.failures.indices where plan.failure == nil {
        plan.credit(index, entries[index].failures[failure].apply(to: &plan))
      }
    }
  }

  func applyQuirks(
    _ plan: inout Plan, to page: inout Page, of endpoint: Endpoint, view: ListView, memory: inout QuirkMemory
  ) {
    guard plan.matched.contains(where: { !entries[$0].rule.quirks.isEmpty }) else { return }
    for quirk in Actions.quirks where !page.expiresCursors || page.isOpening {
      guard let index = plan.matched.first(where: { entries[$0].rule.quirks.contains { $0.name == quirk.name } }),
        quirk.unmetNeed(in: endpoint) == nil, quirk.apply(to: &page, view: view, memory: &memory)
      else { continue }
      plan.credit(index, "quirk \(quirk.name)")
    }
  }

  mutating func count(_ plan: Plan) {
    for index in plan.acted { entries[index].acted += 1 }
  }
}

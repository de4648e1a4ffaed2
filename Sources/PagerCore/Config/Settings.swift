import PagerFormats

/// What a sandbox starts from.
package struct Settings: Sendable {
  package var seed: Int = 1
  /// Nil for each collection's own size.
  package var items: Int?
  /// Nil for each endpoint's own size.
  package var pageSize: Int?
  package var latency: Latency = .zero
  package var scenarios: [Scenario] = []
  package var rules: [Rule] = []
  /// Set under `check`.
  package var focus: Focus?

  package init() {}

  /// These settings, with those that the node has replaced.
  package func overridden(by node: Node, endpoints: [Endpoint]) throws -> Settings {
    try Overrides(node, endpoints: endpoints).applied(to: self)
  }

  package var json: JSON {
    [
      "seed": .int(seed), "items": .int(items), "page_size": .int(pageSize), "latency": latency.json,
      "scenarios": .strings(scenarios.map(\.name)), "rules": .array(rules.map(\.source)),
    ]
  }

  package func variant(of dataset: Dataset) -> DataVariant? {
    appliesScenarios(to: dataset) ? scenarios.compactMap(\.variant).last : nil
  }

  private func appliesScenarios(to dataset: Dataset) -> Bool { focus == nil || focus?.collection == dataset.name }

  /// How many items a collection starts with. For children, that is the list that a scenario acts on.
  package func count(of dataset: Dataset, endpoints: [Endpoint]) -> Int {
    if let length = scenarioLength(of: dataset, endpoints: endpoints) { return length }
    guard dataset.parent == nil else { return dataset.count }
    guard items == nil, isAncestorOfJudged(dataset, endpoints: endpoints) else { return dataset.count(wanted: items) }
    return dataset.count(wanted: min(dataset.count, Focus.parentCount, reach(into: dataset, endpoints: endpoints)))
  }

  /// Under `check`, the longest that a list beside the scenario's may be, for one walk to get to its end.
  func reach(into dataset: Dataset, endpoints: [Endpoint]) -> Int {
    guard let focus else { return .max }
    if focus.collection == dataset.name { return focus.depthLimit ?? .max }
    guard isAncestorOfJudged(dataset, endpoints: endpoints) else { return .max }
    return endpoints.compactMap { $0.paging?.dataset === dataset ? $0.paging?.depthLimit?.rows : nil }.min() ?? .max
  }

  private func isAncestorOfJudged(_ dataset: Dataset, endpoints: [Endpoint]) -> Bool {
    let judged = endpoints.lazy.compactMap(\.paging?.dataset).first { $0.name == focus?.collection }
    return judged?.parent.map { sequence(first: $0, next: \.parent).contains { $0 === dataset } } == true
  }

  /// Nil when no scenario has a say.
  func scenarioLength(of dataset: Dataset, endpoints: [Endpoint]) -> Int? {
    let items = dataset.parent == nil ? items : nil
    guard let scenario = scenarios.last(where: \.setsSize) ?? scenarios.last, appliesScenarios(to: dataset),
      items == nil || focus != nil,
      let paging = endpoints.lazy.compactMap(\.paging).first(where: { $0.dataset === dataset })
    else { return nil }
    let pageSize = focus?.pageSize ?? paging.defaultSize(preferred: pageSize)
    let usual = scenario.itemCount(pageSize: pageSize)
    let wanted = scenario.setsSize ? usual : items ?? usual * (focus?.stretch ?? 1)
    let fitted = scenario.fitting(
      wanted, toDepth: focus == nil ? paging.depthLimit?.rows : focus?.depthLimit, pageSize: pageSize)
    return dataset.count(
      wanted: min(
        fitted * (scenario.goesPastDepth ? focus?.dilution ?? 1 : 1),
        dataset.parent == nil ? Limits.items : Limits.children))
  }
}

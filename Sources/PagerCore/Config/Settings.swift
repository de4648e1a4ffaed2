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
  /// By collection, the most items that a list starts with, unless a scenario gives its length.
  package var longest: [String: Int] = [:]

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

  package func variant(of dataset: Dataset) -> DataVariant? { scenarios(for: dataset).compactMap(\.variant).last }

  private func scenarios(for dataset: Dataset) -> [Scenario] {
    scenarios.filter { $0.target?.collection ?? dataset.name == dataset.name }
  }

  /// How many items a collection starts with. For children, that is the list that a scenario acts on.
  package func count(of dataset: Dataset, endpoints: [Endpoint]) -> Int {
    if let length = scenarioLength(of: dataset, endpoints: endpoints) { return length }
    guard dataset.parent == nil else { return dataset.count }
    return min(dataset.count(wanted: items), longest[dataset.name] ?? .max)
  }

  /// Nil when no scenario has a say.
  func scenarioLength(of dataset: Dataset, endpoints: [Endpoint]) -> Int? {
    let scenarios = scenarios(for: dataset)
    guard let scenario = scenarios.last(where: \.setsSize) ?? scenarios.last,
      scenario.target != nil || items == nil || dataset.parent != nil,
      let paging = endpoints.lazy.compactMap(\.paging).first(where: { $0.dataset === dataset })
    else { return nil }
    let size = paging.defaultSize(preferred: pageSize)
    let length =
      scenario.target?.length
      ?? scenario.fitting(scenario.itemCount(pageSize: size), toDepth: paging.depthLimit?.rows, pageSize: size)
    return dataset.count(wanted: min(length, dataset.parent == nil ? Limits.items : Limits.children))
  }
}

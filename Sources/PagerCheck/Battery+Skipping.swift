import PagerCore
import PagerFormats

/// Which scenarios are left out, and why.
extension Battery {
  /// Each parent takes a request.
  private static let parentLimit: Int = 500
  static let lackOfGesture: String = "the feed has no "

  /// Whether the whole battery would have this built-in scenario for this client.
  func wouldRun(_ name: String, client: Habits) -> Bool {
    (try? Scenario(builtIn: name, for: options.kind)).map { reasonToSkip($0, client: client) == nil } ?? false
  }

  func reasonToSkip(_ scenario: Scenario, client: Habits) -> (Outcome.Skip, String)? {
    if options.skipped.contains(scenario.name) { return (.leftOut, "left out by --skip") }
    if let gesture = scenario.script?.gestures.first(where: { client.gestures?.contains($0) == false }) {
      return (.doesNotApply, Self.lackOfGesture + gesture.rawValue)
    }
    let (dataset, size) = (options.paging.dataset, client.paging.pageSize)
    let needed = scenario.fitting(
      scenario.itemCount(pageSize: size), toDepth: options.paging.depthLimit?.rows, pageSize: size)
    let misfit = misfit(of: scenario, needing: needed, client: client)
    let isShort = !dataset.isGenerated && !scenario.isForParents && !options.isSync && needed > dataset.count
    let shortage = "needs \(Wording.count(needed, "row")), and the data has \(Wording.grouped(dataset.count))"
    return (options.scenarios.isEmpty ? reasonToLeaveOut(scenario, fits: misfit == nil && !isShort) : nil)
      ?? misfit.map { (.doesNotApply, $0) } ?? (isShort ? (.neverReached, shortage) : nil)
  }

  private func reasonToLeaveOut(_ scenario: Scenario, fits: Bool) -> (Outcome.Skip, String)? {
    let paging = options.paging
    if paging.skippedScenarios.contains(scenario.name) { return (.doesNotApply, "in the endpoint's skip list") }
    if let foundation = skippedFoundation(of: scenario, among: options.skipped) {
      return (.leftOut, "builds on \(foundation), which is left out by --skip")
    }
    guard !paging.addedScenarios.contains(scenario.name) else { return nil }
    let onlyWhenNamed = "runs only when named with --scenario, or in the endpoint's also list"
    // Nobody scrolls that far.
    if scenario.runsOnlyWhenNamed || (options.kind == .feed && (scenario.testsStamina || scenario.goesPastDepth)) {
      return (fits ? .onlyWhenNamed : .doesNotApply, onlyWhenNamed)
    }
    return skippedFoundation(of: scenario, among: paging.skippedScenarios).map {
      (.doesNotApply, "builds on \($0), which is in the endpoint's skip list")
    }
  }

  private func skippedFoundation(of scenario: Scenario, among skipped: [String]) -> String? {
    scenario.foundations.first(where: skipped.contains)
      ?? scenario.foundations.lazy.compactMap { try? Scenario(builtIn: $0) }.compactMap {
        skippedFoundation(of: $0, among: skipped)
      }.first
  }

  /// Why the scenario cannot happen on this endpoint, or to this client.
  private func misfit(of scenario: Scenario, needing needed: Int, client: Habits) -> String? {
    let paging = options.paging
    if scenario.isForParents { return misfit(ofParents: scenario, pages: client.parentPages) }
    if scenario.variant == .ties, let reason = misfitOfTies(client: client) { return reason }
    if let strategies = scenario.strategies, !strategies.contains(paging.strategy) {
      return "needs \(Wording.list(strategies.map(\.rawValue), "or")) paging"
    }
    let races = scenario.runs.compactMap(\.race)
    if races.contains(.sameStamp), paging.dataset.tracking?.version == nil { return "needs version in the collection" }
    if races.contains(.lateCommit), paging.dataset.tracking?.commitLag ?? 0 == 0 {
      return "needs commit_lag in the collection"
    }
    if races.contains(.windowEdge), client.windowEdge == nil { return "needs a connector that reads windows of time" }
    let gestures = scenario.script?.gestures ?? []
    if gestures.contains(.search), paging.varyBy.isEmpty { return "needs vary_by, for the text of a search" }
    let routes = config.endpoints.filter { $0.collection == paging.dataset.name }.flatMap(\.routes)
    if gestures.contains(.delete), !routes.contains(where: { $0.operation.write == .delete }) {
      return "needs an endpoint that deletes; add it to writes, or use --writable"
    }
    let rules = scenario.rules + (scenario.script?.steps.compactMap(\.rule) ?? [])
    let usedRanges = (client.survey.owed + client.survey.probes).flatMap(\.query.filters).filter(\.isRange).map(\.field)
    let orderings =
      (scenario.variant == .lookAlikes ? usedRanges : paging.rangeFields) + client.survey.owed.compactMap(\.query.sort)
    if let reason = rules.lazy.compactMap({ $0.misfit(for: options.endpoint, client: client.paging) }).first
      ?? scenario.variant?.misfit(for: paging.dataset, orderedBy: orderings)
    {
      return reason
    }
    let usual = scenario.itemCount(pageSize: client.paging.pageSize)
    if scenario.goesPastDepth, paging.depthLimit == nil { return "needs max_depth" }
    if needed < usual, needed == 0 || (scenario.setsSize && !scenario.testsStamina) {
      return "needs a longer list than max_depth lets a client reach"
    }
    if scenario.testsStamina, needed > Limits.scannedItems {
      return "would need \(Wording.count(needed, "item")) at the client's page size"
    }
    if scenario.variant != nil, !scenario.setsSize, config.settings.items ?? 0 > Limits.scannedItems {
      return "needs a list of at most \(Wording.count(Limits.scannedItems, "item"))"
    }
    return nil
  }

  private func misfit(ofParents scenario: Scenario, pages: [PageFetch]) -> String? {
    guard let endpoint = pages.first?.endpoint else {
      return "needs a client that lists parents, and then their children"
    }
    let (client, skipped) = (ClientTraits(of: pages), endpoint.paging?.skippedScenarios ?? [])
    if let name = ([scenario.name] + scenario.foundations).first(where: skipped.contains), options.scenarios.isEmpty {
      return "\(name) is in the skip list of the parents' endpoint"
    }
    let count = scenario.itemCount(pageSize: client.pageSize)
    return count > Self.parentLimit
      ? "would need \(Wording.count(count, "parent")) at the client's page size"
      : scenario.rules.lazy.compactMap { $0.misfit(for: endpoint, client: client) }.first
  }

  /// Ties matter to a client that goes on from a value: by the endpoint's key, or from one range to the next.
  private func misfitOfTies(client: Habits) -> String? {
    let (paging, owed) = (options.paging, client.survey.owed)
    let ranges = owed.count > 1 ? owed.flatMap(\.query.filters).filter(\.isRange).map(\.field) : []
    let fields = (ranges + (paging.key?.terms.map(\.field) ?? [])).filter { $0.path != paging.dataset.idPath }
    if let field = fields.first(where: paging.dataset.isUnique) { return "\(Wording.quoted(field.name)) is unique" }
    if fields.isEmpty { return "needs a client that seeks by a field other than the id" }
    return client.paging.pageSize > 3 ? nil : "needs pages of more than three items"
  }
}

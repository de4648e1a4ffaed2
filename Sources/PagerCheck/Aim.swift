import PagerCore
import PagerFormats
import PagerSystem

/// Fits a scenario to one client: to the collection that is judged, and to the pages that the baseline showed it to
/// read. What comes of it is an ordinary config.
struct Aim: Sendable {
  /// Which of the client's pages this is, counting across its lists.
  typealias Ordinal = @Sendable (Page, WalkKey) -> Int?

  /// How many times longer a list may be made, for filters to leave enough of it.
  private static let mostDilution: Int = 50
  /// How many parents a check of children has at most, as each takes a request in every scenario.
  private static let parentCount: Int = 50

  let config: Config
  let options: CheckOptions
  /// Nil before the baseline has run.
  let habits: Habits?
  private let probes: Set<WalkKey>

  init(config: Config, options: CheckOptions, habits: Habits?) {
    self.config = config
    self.options = options
    self.habits = habits
    probes = Set(habits?.survey.probes ?? [])
  }

  var dataset: Dataset { options.paging.dataset }
  var pageSize: Int { habits?.paging.pageSize ?? options.paging.defaultSize(preferred: config.settings.pageSize) }

  /// That of the list which a scenario troubles.
  func paging(for scenario: Scenario) -> Paging {
    (scenario.isForParents ? habits?.parentPages.first?.endpoint.paging : nil) ?? options.paging
  }

  /// `rules` take the place of the scenario's, and `own` of the config's.
  func config(for scenario: Scenario, rules: [Rule], own: (Rule) -> Rule) -> Config {
    var (config, scenario) = (config, scenario)
    scenario.target = (paging(for: scenario).dataset.name, length(of: scenario))
    scenario.rules = rules
    config.settings.scenarios = [scenario]
    config.settings.rules = config.settings.rules.map(own)
    // One walk must be able to get to the end of each list that is not the scenario's.
    for dataset in sequence(first: dataset, next: \.parent) where dataset.parent != nil || config.settings.items == nil
    {
      let depths = config.pagings(of: dataset.name).compactMap(\.depthLimit?.rows)
      config.settings.longest[dataset.name] = (depths + (dataset.parent == nil ? [Self.parentCount] : [])).min()
    }
    return config
  }

  /// The list is as long as it takes for the client's view of it to have the scenario's pages.
  func length(of scenario: Scenario) -> Int {
    if scenario.isForParents, let pages = habits?.parentPages {
      let (size, paging) = (ClientTraits(of: pages).pageSize, paging(for: scenario))
      return scenario.fitting(scenario.itemCount(pageSize: size), toDepth: paging.depthLimit?.rows, pageSize: size)
    }
    let given = scenario.setsSize || dataset.parent != nil ? nil : config.settings.items
    let wanted = scenario.fitting(
      given ?? scenario.itemCount(pageSize: pageSize), toDepth: options.paging.depthLimit?.rows, pageSize: pageSize)
    let owed = habits?.survey.owed ?? []
    // A longer list would move the bounds of windows.
    let lists = (owed.count > 1 ? owed.map(\.withoutRanges) : owed).map(\.query).uniqued()
    // Stamina is tested by all of its lists together, and the rest by the first.
    let queries = scenario.testsStamina && !scenario.goesPastDepth ? lists : Array(lists.prefix(1))
    guard given == nil, !queries.isEmpty, !queries.contains(where: \.filters.isEmpty), wanted <= Limits.scannedItems
    else { return dataset.count(wanted: wanted) }
    var (sample, scenario) = (config, scenario)
    scenario.target = (dataset.name, min(wanted * Self.mostDilution, Limits.scannedItems))
    sample.settings.scenarios = [scenario]
    let list = ListCatalog(sample).sample(of: dataset)
    let accepted = (0..<list.count).lazy.filter { serial in queries.contains { $0.accepts(serial, in: list) } }
    return dataset.count(wanted: max(wanted, (Array(accepted.prefix(wanted)).last ?? -1) + 1))
  }

  /// Changes go where the client's filters and order put them.
  var fit: Rule.Fit {
    var fit = Rule.Fit()
    guard let survey = habits?.survey else { return fit }
    let ranges = (survey.owed + survey.probes).flatMap(\.query.filters).filter(\.isRange)
    fit.keepsIDsInOrder = ranges.contains { $0.field.path == dataset.idPath }
    // A client that goes from one range of a field to the next may rightly count on that field having no ties.
    fit.allowsTies = survey.owed.count < 2 || !survey.owed.flatMap(\.query.filters).contains(where: \.isRange)
    return fit
  }

  /// A first page of one item is how clients ask for the total.
  func isProbe(isOpening: Bool, size: Int, in walk: WalkKey) -> Bool {
    (isOpening && size == 1 && pageSize > 1) || (!probes.isEmpty && probes.contains(walk))
  }

  /// A scenario's rule, for the judged collection's pages alone unless it names an endpoint, and only while `isInForce`.
  /// If it `countsAcrossLists`, or asks for `nth_page`, pages go by `ordinal`.
  func narrowing(
    _ rule: Rule, of scenario: Scenario, countsAcrossLists: Bool, ordinal: @escaping Ordinal,
    isInForce: @escaping @Sendable () -> Bool = { true }
  ) -> Rule {
    var conditions = rule.conditions
    if countsAcrossLists, !conditions.wantsLastPage, let pages = conditions.pages.take() { conditions.nthPages = pages }
    let (nthPages, collection) = (conditions.nthPages.take(), paging(for: scenario).dataset.name)
    conditions.test = { asked in
      guard isInForce() else { return false }
      guard let (page, walk) = asked else { return rule.endpoints != nil && nthPages == nil }
      let isProbe = isProbe(isOpening: page.isOpening, size: page.askedSize, in: walk)
      guard rule.endpoints != nil || (walk.list.collection == collection && !(scenario.isBuiltIn && isProbe)) else {
        return false
      }
      return nthPages.map { !isProbe && ordinal(page, walk).map($0.contains) == true } ?? true
    }
    return Rule(rule, when: conditions, fit: options.isSync ? nil : fit)
  }
}

import PagerFormats
import PagerSystem

/// One test's world: its own changes, rules, counters and journal. A reset replaces it with a new one.
/// It is for one thread at a time. A call that throws has changed nothing.
package final class Sandbox {
  package let name: String
  package let engine: Engine
  package let started: Nanoseconds
  package private(set) var overrides: Overrides
  /// The config's settings with the overrides laid over them.
  package private(set) var settings: Settings
  package internal(set) var rules: RuleBook
  package var journal: Journal = Journal()
  var cursorGeneration: Int = 0
  var walks: WalkRegistry = WalkRegistry()
  var pageOrdinals: PageOrdinals = PageOrdinals()
  /// By endpoint, for `chance` on replies that are not pages.
  var attempts: [String: Int] = [:]
  /// What the next batch of changes is stamped by.
  package var stamper: Stamper
  var lists: ListRegistry
  var tokens: Tokens
  private var editCount: Int = 0

  package init(name: String, engine: Engine, overrides: Overrides = Overrides()) {
    self.name = name
    self.engine = engine
    self.overrides = overrides
    started = engine.clock.now()
    stamper = Stamper(clock: engine.clock)
    settings = overrides.applied(to: engine.config.settings)
    rules = RuleBook(settings)
    lists = ListRegistry(settings: settings, endpoints: engine.config.endpoints)
    tokens = Tokens(seed: settings.seed, sandbox: name)
  }

  /// Roughly the memory that it takes, without its journal.
  package var footprint: Int {
    2048 + rules.entries.count * 128 + overrides.footprint + walks.footprint + pageOrdinals.footprint + lists.footprint
  }

  package var catalog: ListCatalog { lists.catalog }

  package var json: JSON {
    var description = JSON.object([JSON.Member("name", .string(name))] + (settings.json.members ?? []))
    description["acted"] = .array(rules.entries.map { .int($0.acted) })
    return description
  }

  package func add(_ added: [Rule]) throws {
    guard settings.rules.count + added.count <= Limits.rules else { throw Rule.tooMany(at: nil) }
    overrides.addedRules += added
    settings = overrides.applied(to: engine.config.settings)
    rules.add(added)
  }

  package func set(latency: Latency) {
    overrides.latency = latency
    settings = overrides.applied(to: engine.config.settings)
  }

  /// Applies `{"insert": 2}` or the like now. Returns the new total, and what was done.
  package func change(_ collection: String, variation: [String: String], by node: Node) throws -> (
    total: Int, records: [ChangeRecord]
  ) {
    let changes = try Actions.readChanges(node)
    let state = try list(collection, variation: variation)
    var editor = editor(of: state, request: journal.count)
    let records = try scene(for: state).apply(changes, with: &editor).compactMap { $0 }
    if !records.isEmpty { commit(editor.list, to: state) }
    return (state.current.count, records)
  }

  package func currentList(_ collection: String, variation: [String: String]) throws -> LiveList {
    try list(collection, variation: variation).current
  }

  /// What an earlier version of one of its lists has become.
  package func current(_ list: LiveList) -> LiveList { lists[ObjectIdentifier(list.source)]?.current ?? list }

  /// Whether these are the children of a parent that has been deleted.
  package func isOrphan(_ list: LiveList) -> Bool { lists[ObjectIdentifier(list.source)]?.isOrphan == true }

  /// The journal's entries after a number, at most the `last` so many.
  package func requests(after number: Int = 0, last: Int = .max) -> [JournalEntry] {
    journal.entries(after: max(number, journal.count - last)).map { entry in
      var entry = entry
      entry.list = entry.source.flatMap { lists[$0]?.current }
      return entry
    }
  }

  func makeWalk(_ key: WalkKey, of dataset: Dataset, isHEAD: Bool) throws -> WalkState {
    WalkState(key, list: try lists.list(key.list, of: dataset, isForPage: !isHEAD), seed: settings.seed)
  }

  /// For changes that follow no page.
  func scene(for state: ListState, pageSize: Int? = nil) -> ChangeScene {
    let pagings = engine.config.pagings(of: state.current.source.dataset.name)
    return ChangeScene(
      views: engine.views, query: ListQuery(), anchor: nil,
      pageSize: pageSize ?? pagings.first?.defaultSize(preferred: settings.pageSize)
        ?? Paging.Size().usual,
      clientQuery: walks.latest { $0.list === state }?.key.query ?? ListQuery(),
      rangeFields: pagings.flatMap(\.rangeFields),
      isFitting: false)
  }

  /// The list that parameters pick, under the names that any of the collection's endpoints has for them.
  func listKey(of dataset: Dataset, value: (String) -> String?) -> ListKey {
    let names = listParameters(of: dataset)
    guard dataset.parent != nil else { return ListKey(collection: dataset.name, varyBy: names, value: value) }
    return ListKey(collection: dataset.name, parent: names.compactMap(value).first)
  }

  func editor(of state: ListState, request: Int, isForClient: Bool = false) -> ListEditor {
    ListEditor(
      state.current, allowance: Limits.edits - editCount + state.current.edits.count, request: request,
      isForClient: isForClient, stamper: stamper)
  }

  /// For the write that is being decided.
  func clientEditor(of state: ListState) -> ListEditor {
    editor(of: state, request: journal.count + 1, isForClient: true)
  }

  func commit(_ list: LiveList, to state: ListState) {
    let hasChanged = list.version > state.current.version
    editCount += list.edits.count - state.current.edits.count
    state.current = list
    guard hasChanged, list.source.dataset.tracking?.touchesParent == true, let (parents, serial) = state.parent,
      let spelling = parents.current.source.dataset.tracking?.updated?.spelling
    else { return }
    // A parent that is gone, or a sandbox at its limit on edits, leaves the child's change standing.
    try? touch([serial], in: parents.current, at: max(list.latestStamp ?? 0, stamper.upcoming(in: spelling)))
  }

  private func listParameters(of dataset: Dataset) -> [String] {
    let pagings = engine.config.pagings(of: dataset.name)
    let parents = dataset.parent == nil ? [] : pagings.compactMap(\.parent) + [ListKey.parentName]
    return Array(Set(pagings.flatMap(\.varyBy) + parents)).sorted()
  }

  private func list(_ collection: String, variation: [String: String]) throws -> ListState {
    let dataset = try engine.config.dataset(named: collection)
    let known = listParameters(of: dataset)
    if let stray = variation.keys.sorted().first(where: { !known.contains($0) }) {
      let kind = dataset.parent == nil ? "vary_by parameter" : "parameter"
      throw APIError(.invalidParameter, Wording.unknown(kind, stray, among: known), parameter: stray)
    }
    return try lists.list(listKey(of: dataset) { variation[$0] }, of: dataset)
  }
}

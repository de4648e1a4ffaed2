import PagerFormats

/// One list of a sandbox, as it is now.
final class ListState {
  var current: LiveList
  /// The item whose children these are.
  let parent: (list: ListState, serial: Int)?
  /// Of a collection of children, only the first list that a client opens does.
  fileprivate(set) var takesScenarios: Bool

  fileprivate init(_ source: ItemSource, parent: (list: ListState, serial: Int)? = nil) {
    current = LiveList(source)
    self.parent = parent
    takesScenarios = parent == nil
  }

  /// Whether its parent, or an ancestor, has been deleted.
  var isOrphan: Bool { parent.map { !$0.list.current.has($0.serial) || $0.list.isOrphan } ?? false }
}

/// A sandbox's lists, each made when it is first asked for.
struct ListRegistry {
  private let settings: Settings
  private let endpoints: [Endpoint]
  private var bySource: [ObjectIdentifier: ListState] = [:]
  private var byKey: [ListKey: ListState] = [:]
  /// The blocks of ids that lists have taken, by collection.
  private var takenBlocks: Set<Seeded> = []
  /// The collections of children in which a client has opened a list.
  private var openedFamilies: Set<String> = []

  init(settings: Settings, endpoints: [Endpoint]) {
    self.settings = settings
    self.endpoints = endpoints
  }

  var footprint: Int { byKey.reduce(0) { $0 + $1.key.footprint + $1.value.current.footprint } }

  var catalog: ListCatalog { ListCatalog(settings: settings, endpoints: endpoints, opened: byKey.mapValues(\.current)) }

  subscript(source: ObjectIdentifier) -> ListState? { bySource[source] }

  subscript(key: ListKey) -> ListState? { byKey[key] }

  /// `isForPage` says that a client is opening it.
  mutating func list(_ key: ListKey, of dataset: Dataset, isForPage: Bool = false) throws -> ListState {
    guard let parents = dataset.parent else { return try byKey[key] ?? makeList(key, of: dataset) }
    guard let id = key.parentID else { throw APIError.missing(ListKey.parentName) }
    let isFirst = isForPage && !openedFamilies.contains(dataset.name)
    guard let state = try byKey[key] ?? makeChildren(key, of: dataset, parentID: id, isFirst: isFirst), !state.isOrphan
    else {
      throw APIError(
        .notFound, "no item of \(Wording.quoted(parents.name)) has the id \(Wording.quoted(id))", value: id)
    }
    if isFirst {
      openedFamilies.insert(dataset.name)
      state.takesScenarios = true
    }
    return state
  }

  /// The item with this id. Of children, it is looked for under every parent if the key names none.
  mutating func item(_ id: String, in key: ListKey, of dataset: Dataset) throws -> (list: ListState, serial: Int)? {
    guard let key = dataset.parent != nil && key.variation.isEmpty ? catalog.find(id, in: dataset) : key else {
      return nil
    }
    let state = try list(key, of: dataset)
    return state.current.liveSerial(ofID: id).map { (state, $0) }
  }

  private mutating func makeList(_ key: ListKey, of dataset: Dataset) throws -> ListState {
    let blocks = IDBlock(index: 0, itemCount: settings.count(of: dataset, endpoints: endpoints)).lastIndex
    let block = key.variation.isEmpty ? 0 : try takeBlock(key.fingerprint.below(blocks) + 1, of: blocks, for: key)
    return keep(ListState(blank.source(of: dataset, idBlock: block)), as: key)
  }

  private mutating func makeChildren(_ key: ListKey, of dataset: Dataset, parentID id: String, isFirst: Bool) throws
    -> ListState?
  {
    guard let parents = dataset.parent else { return nil }
    let own = ListKey(collection: parents.name, parent: nil)
    guard
      let parent = try item(id, in: own, of: parents)
        ?? catalog.find(id, in: parents).flatMap({ try item(id, in: $0, of: parents) })
    else { return nil }
    let block = try takeBlock(
      ListCatalog.idBlock(forChildrenOf: parent.serial, in: parent.list.current),
      of: ListCatalog.blockCount, for: key)
    let source = blank.source(
      of: dataset, idBlock: block, parent: parent.list.current.id(parent.serial),
      count: isFirst ? settings.scenarioLength(of: dataset, endpoints: endpoints) : nil)
    return keep(ListState(source, parent: parent), as: key)
  }

  private var blank: ListCatalog { ListCatalog(settings: settings, endpoints: endpoints) }

  private mutating func keep(_ state: ListState, as key: ListKey) -> ListState {
    bySource[ObjectIdentifier(state.current.source)] = state
    byKey[key] = state
    return state
  }

  /// The wanted block follows from the key alone, so ids do not depend on the order of requests unless two collide.
  private mutating func takeBlock(_ wanted: Int, of blocks: Int, for key: ListKey) throws -> Int {
    let limit = min(blocks, Limits.variedLists)
    guard takenBlocks.count < limit else {
      throw APIError(
        .overLimit,
        "a sandbox is limited to \(Wording.count(limit, "vary_by list")) of this size, lists of children included; reset it"
      )
    }
    var block = wanted
    while !takenBlocks.insert(Seeded(block).with(key.collection)).inserted { block = block % blocks + 1 }
    return block
  }
}

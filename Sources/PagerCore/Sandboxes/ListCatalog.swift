import PagerFormats

/// A sandbox's lists at one moment, with those of parents that nobody has opened yet.
package struct ListCatalog: Sendable {
  package typealias Entry = (key: ListKey, list: LiveList)

  static let blockCount: Int = IDBlock(index: 0, itemCount: 0, isOfChildren: true).lastIndex

  private let settings: Settings
  private let endpoints: [Endpoint]
  private let opened: [ListKey: LiveList]

  init(settings: Settings, endpoints: [Endpoint], opened: [ListKey: LiveList] = [:]) {
    self.settings = settings
    self.endpoints = endpoints
    self.opened = opened
  }

  package init(_ config: Config) { self.init(settings: config.settings, endpoints: config.endpoints) }

  /// Each list of a collection, as it is needed. Of each generation, it looks at no more than `parentLimit` parents.
  package func lists(of dataset: Dataset, parentLimit: Int = Limits.variedLists) -> AnySequence<Entry> {
    guard let parent = dataset.parent else {
      let key = ListKey(collection: dataset.name, parent: nil)
      let varied = opened.filter { $0.key.collection == dataset.name && $0.key != key }.map { (key: $0, list: $1) }
      let own = (key, opened[key] ?? LiveList(source(of: dataset, idBlock: 0)))
      return AnySequence([own] + varied.sorted { $0.key.fingerprint.bits < $1.key.fingerprint.bits })
    }
    let parents = lists(of: parent, parentLimit: parentLimit).lazy.flatMap { entry in
      entry.list.serials(inRows: 0..<parentLimit).lazy.map { (serial: $0, list: entry.list) }
    }
    return AnySequence(parents.prefix(parentLimit).lazy.map { children(dataset, of: $0.serial, in: $0.list) })
  }

  /// The list that a scenario would act on, or one much like it.
  package func sample(of dataset: Dataset) -> LiveList {
    LiveList(
      source(
        of: dataset, idBlock: 0, parent: dataset.parent.map { _ in 1 },
        count: settings.count(of: dataset, endpoints: endpoints)))
  }

  package func children(_ dataset: Dataset, of serial: Int, in parents: LiveList) -> Entry {
    let key = ListKey(collection: dataset.name, parent: parents.id(serial).scalarText)
    let block = Self.idBlock(forChildrenOf: serial, in: parents)
    return (key, opened[key] ?? LiveList(source(of: dataset, idBlock: block, parent: parents.id(serial))))
  }

  /// The list that has the item with this id now.
  func find(_ id: String, in dataset: Dataset) -> ListKey? {
    func holds(_ entry: Entry) -> Bool { entry.list.liveSerial(ofID: id) != nil }
    let blocks = sample(of: dataset).source.blocks(forID: id)
    // Ids that clients chose may be in several lists, and the answer must not depend on a dictionary's order.
    let known = opened(of: dataset, givenID: id, orIn: blocks).filter(holds).min {
      $0.key.fingerprint.bits < $1.key.fingerprint.bits
    }
    return (known ?? (blocks.map { lists(of: dataset, in: $0) } ?? lists(of: dataset)).first(where: holds))?.key
  }

  /// Whether another list of the collection has this id, once had it, or would give it to a new item. A UUID is
  /// compared only with the lists that have been opened, as nobody hits on another by chance.
  func isTaken(_ id: String, beside own: ItemSource) -> Bool {
    func claims(_ entry: Entry) -> Bool {
      entry.list.source !== own && (entry.list.serial(ofID: id) ?? entry.list.source.serial(ofID: id)) != nil
    }
    let blocks = own.blocks(forID: id)
    return opened(of: own.dataset, givenID: id, orIn: blocks).contains(where: claims)
      || lists(of: own.dataset, in: blocks ?? []).contains(where: claims)
  }

  /// The seventh parent's children have the seventh block.
  static func idBlock(forChildrenOf serial: Int, in parents: LiveList) -> Int {
    (parents.source.ordinal(of: serial) - 1) % blockCount + 1
  }

  /// Nil stands for any block.
  private func opened(of dataset: Dataset, givenID id: String, orIn blocks: Set<Int>?) -> [Entry] {
    let spellings = (SeededUUID.isUUID(id.utf8) ? [id, id.lowercased(), id.uppercased()] : [id]).map(ExactText.init)
    return opened.compactMap { key, list in
      guard list.source.dataset === dataset else { return nil }
      let isInBlock = blocks?.contains(list.source.idBlock.index) != false
      return isInBlock || spellings.contains { list.edits.givenSerials[$0] != nil } ? (key, list) : nil
    }
  }

  /// The lists of children that have these blocks: `idBlock(forChildrenOf:in:)` backward.
  private func lists(of dataset: Dataset, in blocks: Set<Int>) -> AnySequence<Entry> {
    guard let parent = dataset.parent, !blocks.isEmpty else { return AnySequence([]) }
    return AnySequence(
      lists(of: parent).lazy.flatMap { _, parents in
        let offsets = [1, .max].map { parents.source.idBlock.offset(for: $0) % Self.blockCount }.uniqued()
        let serials = blocks.sorted().flatMap { block in
          offsets.map { (block - 1 + Self.blockCount - $0) % Self.blockCount }
        }
        return serials.filter(parents.has).map { children(dataset, of: $0, in: parents) }
      })
  }

  /// Children have a seeded length, unless one is given.
  func source(of dataset: Dataset, idBlock: Int, parent: JSON? = nil, count: Int? = nil) -> ItemSource {
    let seeded = parent.map {
      dataset.leastCount
        + Seeded(settings.seed).with(dataset.name).with("count").with($0.text).below(
          dataset.count - dataset.leastCount + 1)
    }.map { min($0, settings.longest[dataset.name] ?? .max) }
    return ItemSource(
      dataset, seed: settings.seed, count: count ?? seeded ?? settings.count(of: dataset, endpoints: endpoints),
      idBlock: idBlock, variant: settings.variant(of: dataset), parent: parent)
  }
}

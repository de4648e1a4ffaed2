import PagerFormats
import PagerSystem

/// Gathers collections and endpoints from a config file, data files and presets.
struct ConfigReader {
  static let keys: [String] = ["version", "seed", "latency", "collections", "endpoints", "rules", "$schema"]

  private(set) var datasets: [Dataset] = []
  private(set) var endpoints: [Endpoint] = []
  private(set) var notices: [String] = []
  /// The document whose seed, latency and rules apply.
  private(set) var root: Node?
  private let sources: Config.Sources
  /// Of the first `auth`.
  private var authPlace: Place?
  private let onRead: (String) -> Void

  init(_ sources: Config.Sources, onRead: @escaping (String) -> Void) {
    self.sources = sources
    self.onRead = onRead
  }

  private var collectionReader: CollectionReader {
    CollectionReader(now: sources.now, yaml: sources.yaml, onRead: onRead)
  }

  mutating func read() throws {
    if let file = sources.file {
      onRead(file)
      root = try Config.document(at: file, yaml: sources.yaml)
    } else if let text = sources.text {
      root = try Node(document: Array(text.utf8), file: "config", yaml: sources.yaml)
    } else if sources.dataFiles.isEmpty, sources.presets.isEmpty {
      root = try Assets.document("builtin.yaml")
    }
    var unserved: [(name: String, place: Place)] = []
    for path in sources.dataFiles {
      onRead(path)
      var tables = try DataFile(path: path, yaml: sources.yaml, encoding: sources.encoding, pointer: sources.pointer)
        .read()
      while !tables.isEmpty {
        let name = tables[0].name
        try add(Dataset(name: name, rows: tables.removeFirst().rows, id: nil), at: Place(path))
        unserved.append((name, Place(path)))
      }
    }
    if let root { try readDocument(root, needsEndpoints: unserved.isEmpty && sources.presets.isEmpty) }
    let presetData = sources.presets.isEmpty || unserved.isEmpty ? nil : unserved.removeFirst().name
    for name in sources.presets { try add(Preset(Node(.string(name), at: Place("--preset"))), serving: presetData) }
    for (name, place) in unserved { try addDataEndpoint(name, at: place) }
    if let authPlace, !endpoints.contains(where: \.issuesToken) {
      throw InputError(
        "no reply gives out a token; add an endpoint with \"{{token}}\" in its body, or for a fixed token use required_headers",
        at: authPlace)
    }
    for action in root?["rules"]?.oneOrMany.compactMap({ $0[ExpireTokens.key] }) ?? [] where authPlace == nil {
      notices.append("\(action.place): \(ExpireTokens.key) does nothing, as no endpoint has auth: token")
    }
    if sources.isWritable, !endpoints.contains(where: { $0.routes.contains(where: \.operation.isOnItem) }) {
      notices.append("--writable does nothing here, as no endpoint has an item_path")
    }
  }

  private mutating func readDocument(_ root: Node, needsEndpoints: Bool) throws {
    guard root.scalar != .null else {
      throw root.mistake("the config is empty; mockpager init prints one to start from")
    }
    let keys = root.entries?.map(\.key) ?? []
    if root.place.file.lowercased().hasSuffix(".json"),
      !keys.contains(where: { key in Self.keys.contains { Wording.isSlip(key, of: $0) } }),
      root.json.bytes.withUnsafeBufferPointer({ try? ListFinder($0, file: "").lists.contains { !$0.isEmpty } }) == true
    {
      throw ForeignFormat.mistake("no config, but a saved response or data for --data", file: root.place.file)
    }
    try Config.checkVersion(of: root)
    try root.allowKeys(Self.keys)
    let collections = try root["collections"]?.map(of: "names to collections") ?? []
    for (entry, dataset) in zip(collections, try collectionReader.read(collections, after: datasets)) {
      try add(dataset, at: entry.place)
    }
    let entries = try root["endpoints"]?.map(of: "names to endpoints") ?? []
    for entry in entries { try addEndpoint(entry.key, entry.value, at: entry.place) }
    guard entries.isEmpty, needsEndpoints else { return }
    // A config of settings and rules alone applies them to the built-in endpoints.
    if datasets.isEmpty { return try readDocument(Assets.document("builtin.yaml"), needsEndpoints: false) }
    for dataset in datasets { try addDataEndpoint(dataset.name, at: root.place) }
  }

  private mutating func add(_ dataset: Dataset, at place: Place) throws {
    guard !dataset.name.isEmpty, !datasets.contains(where: { $0.name == dataset.name }) else {
      throw InputError(
        "a collection needs a name of its own, and \(Wording.quoted(dataset.name)) is taken or empty", at: place)
    }
    datasets.append(dataset)
    guard case .stored(let stored) = dataset.items else { return }
    notices += stored.notices
    if stored.addsID {
      notices.append("\(Wording.printable(dataset.name)) has no id field, so \"id\" is added from the row number")
    }
  }

  private mutating func add(_ preset: Preset, serving collection: String?) throws {
    if collection == nil {
      try add(collectionReader.read(preset.name, preset.collection), at: Place("--preset"))
    }
    for entry in preset.endpoints {
      let replacement = entry.key == preset.name ? collection : nil
      let overrides = Node(replacement.map { ["collection": .string($0)] } ?? [:], at: entry.place)
      try addEndpoint(entry.key, overrides, on: entry.value, at: Place("--preset"))
    }
  }

  private mutating func addDataEndpoint(_ name: String, at place: Place) throws {
    let path = "/" + URLText.encode(name)
    var own: JSON = ["path": .string(path), "item_path": .string(path + "/{id}")]
    if let parent = datasets.first(where: { $0.name == name })?.parent {
      own["path"] = .string("/\(URLText.encode(parent.name))/{parent}\(path)")
      own["parent"] = "parent"
    }
    try addEndpoint(name, Preset.overlay(Node(own, at: place), on: Assets.document("data-endpoint.yaml")), at: place)
  }

  private mutating func addEndpoint(_ name: String, _ own: Node, on base: Node? = nil, at place: Place) throws {
    guard !endpoints.contains(where: { $0.name == name }) else {
      throw InputError("there is already an endpoint named \(Wording.quoted(name))", at: place)
    }
    try own.allowKeys(Endpoint.keys)
    let preset = try own["preset"].map(Preset.init)
    let base = try base ?? preset?.endpoint
    var node = base.map { Preset.overlay(own, on: $0) } ?? own
    authPlace = authPlace ?? node["auth"]?.place
    guard node["paging"] != nil else {
      if let stray = node.entries?.first(where: { Paging.keys.contains($0.key) }) {
        throw InputError("\(stray.key) needs paging; add paging: page, offset, cursor or keyset", at: stray.place)
      }
      let change = try node["change"].map { try ChangeTemplate($0, datasets: datasets) }
      return add(try Endpoint(name: name, node, paging: nil, change: change, isWritable: false), from: node)
    }
    if let change = node["change"] {
      throw change.mistake("change is for an endpoint with no paging; give it one of its own, or use a rule")
    }
    let collection = try node["collection"]?.name() ?? name
    if let preset, node["collection"] == nil, !datasets.contains(where: { $0.name == name }) {
      try add(collectionReader.read(name, preset.collection), at: place)
    }
    guard let dataset = datasets.first(where: { $0.name == collection }) else {
      let message = Wording.unknown("collection", collection, among: datasets.map(\.name))
      throw node["collection"]?.mistake(message)
        ?? InputError("this endpoint has no collection key, so it looks for its own name: \(message)", at: place)
    }
    if let base { node = Preset.overlay(own, on: Preset.fit(base, to: dataset, under: own)) }
    let paging = try Paging(node, dataset: dataset, pageBase: sources.pageBase)
    add(try Endpoint(name: name, node, paging: paging, change: nil, isWritable: sources.isWritable), from: node)
  }

  private mutating func add(_ endpoint: Endpoint, from node: Node) {
    endpoints.append(endpoint)
    notices += endpoint.warnings(about: node)
  }
}

import PagerFormats
import PagerSystem

/// Everything that a server serves, read and checked.
package struct Config: Sendable {
  /// Where a config comes from. With none of these, it is the built-in endpoints.
  package struct Sources: Sendable {
    let yaml: YAML
    package var file: String?
    /// The text of a config, in place of a file.
    package var text: String?
    package var dataFiles: [String] = []
    /// Of each of `dataFiles`.
    package var encoding: TextEncoding = .utf8
    /// Where the list is in each of `dataFiles`.
    package var pointer: String?
    package var presets: [String] = []
    package var pageBase: Int?
    /// Whether every endpoint that has an item route takes writes.
    package var isWritable: Bool = false
    /// The time of day that `now` stands for in a generator.
    package var now: Nanoseconds = Self.startOfRun

    /// Read once, so that every scenario, sandbox and reload has the same items.
    private static let startOfRun: Nanoseconds = TimeSource.system.wall()

    package init(yaml: YAML) { self.yaml = yaml }
  }

  package let datasets: [Dataset]
  package let endpoints: [Endpoint]
  package var settings: Settings
  /// What was assumed while reading, for the user to see.
  package var notices: [String]
  /// How it reads a file that is not JSON.
  package let yaml: YAML
  let router: Router

  package static var presetNames: [String] { Assets.names(in: "presets") }

  /// `onRead` is told of each file before it is read, even if reading then fails.
  package init(_ sources: Sources, onRead: @escaping (String) -> Void = { _ in }) throws {
    var reader = ConfigReader(sources, onRead: onRead)
    try reader.read()
    yaml = sources.yaml
    datasets = reader.datasets
    endpoints = reader.endpoints
    notices = reader.notices
    router = try Router(endpoints)
    settings =
      try reader.root.map { [endpoints] in try Settings().overridden(by: $0, endpoints: endpoints) } ?? Settings()
  }

  package func dataset(named name: String) throws -> Dataset {
    guard let dataset = datasets.first(where: { $0.name == name }) else {
      throw APIError(.notFound, Wording.unknown("collection", name, among: datasets.map(\.name)))
    }
    return dataset
  }

  package func pagings(of collection: String) -> [Paging] {
    endpoints.compactMap(\.paging).filter { $0.dataset.name == collection }
  }

  /// The path and query of an endpoint's first page. A URL that a GraphQL client is to send all of its queries to
  /// must not name an operation.
  package func exampleTarget(of endpoint: Endpoint, namesOperation: Bool = true) -> String {
    let lists = endpoint.paging?.dataset.parent.map { _ in ListCatalog(self) }
    let first = endpoint.paging.flatMap { lists?.lists(of: $0.dataset).first { _ in true } }
    let changed = endpoint.change.flatMap { ListCatalog(self).lists(of: $0.dataset).first { _ in true } }
    return endpoint.exampleTarget(
      parent: first?.key.parentID, item: changed.flatMap { $0.list.source.count > 0 ? $0.list.id(0).scalarText : nil },
      namesOperation: namesOperation)
  }

  /// The earliest and the latest `updated` that a collection starts with.
  package func stamps(of dataset: Dataset) -> ClosedRange<Int>? {
    guard let tracking = dataset.tracking, tracking.updated != nil else { return nil }
    // Generated times only rise or only fall, and are the same in every parent's list.
    let source = ItemSource(
      dataset, seed: settings.seed,
      count: max(settings.count(of: dataset, endpoints: endpoints), dataset.parent == nil ? 0 : dataset.count))
    let serials = dataset.isGenerated ? [0, max(0, source.count - 1)] : Array(0..<source.count)
    let times = serials.compactMap { tracking.time(of: source.item($0, origin: "")) }
    return times.min().map { $0...(times.max() ?? $0) }
  }

  /// Reads a config or scenario file.
  package static func document(at path: String, encoding: TextEncoding = .utf8, yaml: YAML) throws -> Node {
    var text = try DataFile.bytes(at: path, limit: Limits.configFile, limitName: "8 MiB for a config")
    try ForeignFormat.refuse(binary: text, file: path)
    try TextEncoding.convertToUTF8(&text, file: path, from: encoding)
    if SavedHead.starts(text) { throw ForeignFormat.mistake("a saved response", file: path) }
    return try ForeignFormat.refusing(document: text, file: path, yaml: yaml)
  }

  static func checkVersion(of root: Node) throws {
    guard let version = root["version"], try version.integer(in: 1...Int.max) != 1 else { return }
    throw version.mistake("this mockpager reads format version 1; a file of a later version needs a later mockpager")
  }
}

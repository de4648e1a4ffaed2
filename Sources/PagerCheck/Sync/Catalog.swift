import PagerFormats

struct StreamName: Hashable, Sendable, CustomStringConvertible {
  let name: String
  let namespace: String?

  init(_ name: String, namespace: String? = nil) {
    self.name = name
    self.namespace = namespace?.isEmpty == true ? nil : namespace
  }

  /// From the object in which Airbyte names one.
  init?(_ object: JSON?, key: String = "name") {
    guard let name = object?[key]?.string else { return nil }
    self.init(name, namespace: object?["namespace"]?.string)
  }

  var description: String { namespace.map { "\($0).\(name)" } ?? name }

  /// The one that is `named`, the only one, or the one with a `likely` name. A name that is unique needs no namespace.
  static func pick(_ named: String?, likely: [String], among names: [StreamName]) -> Int? {
    if named == nil, names.count == 1 { return 0 }
    return (named.map { [$0] } ?? likely).lazy.compactMap { wanted in
      let matches = names.indices.filter { names[$0].name == wanted }
      return names.firstIndex { $0.description == wanted } ?? (matches.count == 1 ? matches[0] : nil)
    }.first
  }
}

/// What a tap or source has discovered, with one stream selected as a user of its platform would.
package struct Catalog: Sendable {
  /// What the connector is given.
  package private(set) var json: JSON = [:]
  let stream: StreamName
  /// A tap may send its records under either of a stream's two names.
  private var alias: String?
  /// These three are Airbyte's.
  private(set) var key: [[String]]?
  private(set) var cursor: [String]?
  private(set) var isFullRefresh: Bool = false

  /// The streams in the output of a discovery. Nil if it has no catalog.
  package static func streams(in output: [UInt8], of dialect: SyncTarget.Dialect) -> [JSON]? {
    let text = TextEncoding.withoutMark(output)
    guard dialect == .airbyte else { return (try? JSON(parsing: Array(text)))?["streams"]?.elements }
    let messages = text.split(separator: UInt8(ascii: "\n")).compactMap { try? JSON(parsing: Array($0)) }
    return messages.last { $0["type"] == "CATALOG" }?[path: ["catalog", "streams"]]?.elements
  }

  package init(
    _ dialect: SyncTarget.Dialect, streams: [JSON], named: String?, likely: [String], idPath: [String],
    stampPath: [String]?
  ) throws {
    let names = try streams.map { entry in
      let id = dialect == .singer ? (entry["tap_stream_id"] ?? entry["stream"])?.string : nil
      guard let name = id.map({ StreamName($0) }) ?? StreamName(entry) else {
        throw InputError("the connector discovered a stream that has no name")
      }
      return name
    }
    let aliases = zip(streams, names).map { entry, name in entry["stream"]?.string.map { StreamName($0) } ?? name }
    guard
      let index = StreamName.pick(named, likely: likely, among: names)
        ?? StreamName.pick(named, likely: likely, among: aliases)
    else {
      let all = names.map(\.description)
      guard !all.isEmpty else { throw InputError("the connector discovered no stream") }
      throw InputError(
        named.map { Wording.unknown("stream", $0, among: all) }
          ?? "pick one of the connector's streams with --stream: \(Wording.list(all.map(Wording.printable)))")
    }
    stream = names[index]
    if dialect == .singer {
      alias = aliases[index].name
      json = ["streams": .array(streams.indices.map { Self.marking(streams[$0], asSelected: $0 == index) })]
    } else {
      configure(streams[index], idPath: idPath, stampPath: stampPath)
    }
  }

  func stream(called name: String) -> StreamName? { name == alias ? stream : nil }

  /// The others stay in the catalog, since a tap looks up a stream's parents and children there.
  private static func marking(_ entry: JSON, asSelected isSelected: Bool) -> JSON {
    var (entry, metadata) = (entry, entry["metadata"]?.elements ?? [])
    if !metadata.contains(where: { $0["breadcrumb"] == [] }) { metadata.append(["breadcrumb": []]) }
    for index in metadata.indices where metadata[index][path: ["metadata", "inclusion"]] != "unsupported" {
      metadata[index][path: ["metadata", "selected"]] = .bool(isSelected)
    }
    entry["metadata"] = .array(metadata)
    // Where older taps look.
    entry[path: ["schema", "selected"]] = .bool(isSelected)
    return entry
  }

  /// It is incremental if it can be. What the source leaves to its user is the collection's id and stamp.
  private mutating func configure(_ entry: JSON, idPath: [String], stampPath: [String]?) {
    let declared = entry["source_defined_primary_key"]?.elements?.compactMap(\.texts) ?? []
    let (key, own) = (declared.isEmpty ? nil : declared, entry["default_cursor_field"]?.texts ?? [])
    self.key = key
    isFullRefresh = entry["supported_sync_modes"]?.elements?.contains("incremental") != true
    cursor = isFullRefresh ? nil : !own.isEmpty ? own : entry["source_defined_cursor"] == true ? nil : stampPath
    let configured: JSON = [
      "stream": entry, "sync_mode": isFullRefresh ? "full_refresh" : "incremental",
      "destination_sync_mode": isFullRefresh ? "overwrite" : "append_dedup", "cursor_field": .strings(cursor ?? []),
      "primary_key": .array((key ?? [idPath]).map(JSON.strings)),
    ]
    json = ["streams": [configured]]
  }
}

extension JSON {
  /// Nil unless it is a list of strings.
  var texts: [String]? { elements.flatMap { $0.allSatisfy { $0.string != nil } ? $0.compactMap(\.string) : nil } }
}

import PagerCore
import PagerFormats
import PagerJudge

/// Stands in for the platform and destination of a Singer tap or an Airbyte source: it keeps the rows and the state.
package struct SyncTarget {
  package enum Dialect: String, CaseIterable, Sendable {
    case singer, airbyte
  }

  struct Line {
    let number: Int
    let bytes: ArraySlice<UInt8>
  }

  let dialect: Dialect
  let idPath: [String]
  let stampPath: [String]?
  /// Nil if the command brings its own.
  let catalog: Catalog?
  private let mask: @Sendable (String) -> String
  var tables: [StreamName: SyncTable] = [:]
  /// The keys that a tap has declared.
  var keys: [StreamName: [[String]]] = [:]
  /// Singer has one state; Airbyte may have one for each stream.
  var states: [(owner: StreamName?, state: JSON)] = []
  /// That of the states of an Airbyte source's latest run.
  var stateType: String?
  /// What an Airbyte source reported in the latest run, where others write to stderr.
  package internal(set) var errors: [String] = []
  /// The first thing that the platform let pass, though it may have cost rows.
  var warning: String?

  /// `mask` hides the credentials in what is quoted from the output.
  package init(
    _ dialect: Dialect, idPath: [String], stampPath: [String]? = nil, catalog: Catalog? = nil,
    mask: @escaping @Sendable (String) -> String = { $0 }
  ) {
    self.dialect = dialect
    self.idPath = idPath
    self.stampPath = stampPath
    self.catalog = catalog
    self.mask = mask
  }

  /// What the next run starts from.
  package var state: JSON { dialect == .singer ? states.last?.state ?? [:] : airbyteState }

  /// Takes the output of one run. One that did not end well loses its records after the last state, and may have been
  /// cut off in the middle of a line.
  package mutating func read(_ output: [UInt8], hasEndedWell: Bool) throws {
    var lines = TextEncoding.withoutMark(output).split(
      separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    if !hasEndedWell { lines.removeLast() }
    (errors, stateType) = ([], nil)
    defer { for name in Array(tables.keys) { tables[name]?.pending = [] } }
    for (index, bytes) in lines.enumerated() where !bytes.allSatisfy(\.isSpace) {
      let line = Line(number: index + 1, bytes: bytes)
      if dialect == .singer { try readSinger(line) } else { try readAirbyte(line) }
    }
    if dialect == .airbyte { endJob(hasEndedWell: hasEndedWell) }
    if hasEndedWell { commit() }
  }

  /// The committed rows of one stream: the one that is `named`, the only one, or the one with a `likely` name.
  package func rows(named: String?, likely: [String]) throws -> IDList {
    guard let table = try stream(named: named, likely: likely).flatMap({ tables[$0] }) else { return IDList() }
    if let mistake = table.mistake { throw InputError(mistake) }
    return table.ids
  }

  /// Sentences on what the platform did that may explain why those rows are wrong.
  package func explanation(named: String?, likely: [String]) -> String? {
    guard let name = try? stream(named: named, likely: likely), let table = tables[name] else { return warning }
    let fields = Wording.list(key(of: name).map { Wording.quoted($0.joined(separator: ".")) })
    let source = dialect == .singer ? "key_properties" : "primary key"
    if let (first, second) = table.clash {
      let ids = Wording.list([first, second].map { excerpt($0.text) })
      return "The destination upserts by the stream's \(source), \(fields), which \(ids) share."
    }
    guard table.repeatsAnID else { return warning }
    return key(of: name).isEmpty
      ? "The stream has no key_properties, so the destination appends."
      : "The destination upserts by the stream's \(source), \(fields), which changed for one id."
  }

  /// For a run that ended well.
  package var remark: String? {
    errors.first.map { "the source exited with 0, which Airbyte takes for success, but reported: \($0)" }
  }

  private func stream(named: String?, likely: [String]) throws -> StreamName? {
    let (names, named) = (tables.keys.sorted { $0.description < $1.description }, catalog?.stream.description ?? named)
    guard !names.isEmpty else { return nil }
    if let index = StreamName.pick(named, likely: likely, among: names) { return names[index] }
    let others = Wording.list(names.prefix(20).map { Wording.quoted($0.description) })
    let fact =
      named.map { "No record is of the stream \(Wording.quoted($0)), only of" } ?? "The records are of the streams"
    throw InputError("\(fact) \(others). Pick one with --stream NAME.")
  }

  /// Where a connector has not said, it is the id, as its user would choose.
  func key(of stream: StreamName) -> [[String]] { keys[stream] ?? catalog?.key ?? [idPath] }

  /// `tombstone` names the field by which the protocol marks a deleted row.
  mutating func add(
    _ record: JSON, to stream: StreamName, cursor: FieldValue = .null, version: JSON? = nil, tombstone: String,
    from line: Line
  ) {
    let (id, isDeleted) = (record[path: idPath] ?? .null, record[tombstone] ?? .null != .null)
    guard isDeleted || id.scalarText?.isEmpty == false else {
      return refuse(line, of: stream, "is a record with no \(Wording.quoted(idPath.joined(separator: ".")))")
    }
    let key = key(of: stream).map { path in
      record[path: path].flatMap { $0 == .null ? nil : ExactText($0.scalarText ?? $0.text) }
    }
    tables[stream, default: SyncTable()].pending.append(
      SyncTable.Row(
        id: id, json: record.bytes, key: key.isEmpty ? nil : key, cursor: cursor, version: version,
        isDeleted: isDeleted))
  }

  /// It counts only if that stream is judged.
  mutating func refuse(_ line: Line, of stream: StreamName, _ cause: String) {
    guard tables[stream]?.mistake == nil else { return }
    let mistake = sentence(line, cause)
    tables[stream, default: SyncTable()].mistake = mistake
  }

  mutating func commit() { for name in Array(tables.keys) { tables[name]?.commit() } }

  func sentence(_ line: Line, _ cause: String) -> String {
    "Line \(line.number) of the output \(cause): \(excerpt(String(utf8: line.bytes.trimmed)))."
  }

  /// Safe to print.
  package func excerpt(_ text: String) -> String {
    let bytes = mask(text).utf8
    return Wording.printable(String(utf8: bytes.prefix(300))) + (bytes.count > 300 ? "…" : "")
  }
}

import PagerFormats
import PagerJudge

/// Stands in for the destination of a Singer tap or an Airbyte source: it upserts records, and keeps the state.
package struct SyncTarget {
  package enum Dialect: String, CaseIterable, Sendable {
    case singer, airbyte
  }

  private struct Stream {
    var places: [ExactText: Int] = [:]
    var rows: [(id: JSON, json: [UInt8])] = []
    /// About its first record that had no id.
    var mistake: String?
  }

  private let dialect: Dialect
  private let idPath: [String]
  private var streams: [String: Stream] = [:]
  /// Singer has one state; Airbyte has one for each stream.
  private var states: [(owner: JSON, state: JSON)] = []
  /// The errors that an Airbyte source reported in the latest run, where others write to stderr.
  package private(set) var errors: [String] = []

  package init(_ dialect: Dialect, idPath: [String]) {
    self.dialect = dialect
    self.idPath = idPath
  }

  /// What the next run starts from.
  package var state: JSON {
    guard dialect == .airbyte else { return states.last?.state ?? [:] }
    return states.first { $0.owner == "LEGACY" }?.state["data"] ?? .array(states.map(\.state))
  }

  /// Takes the output of one run. One that did not end well loses its records after the last state, and may have been
  /// cut off in the middle of a line.
  package mutating func read(_ output: [UInt8], hasEndedWell: Bool) throws {
    var lines = TextEncoding.withoutMark(output).split(
      separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    if !hasEndedWell { lines.removeLast() }
    var pending: [(stream: String, row: JSON)] = []
    errors = []
    for (index, line) in lines.enumerated() where !line.allSatisfy(\.isSpace) {
      func mistake(_ cause: String) -> String { "Line \(index + 1) of the output \(cause): \(Self.quoted(line))." }
      guard line.withUnsafeBufferPointer(TextEncoding.isUTF8), let message = try? JSON(parsing: Array(line)) else {
        throw InputError(mistake("is not JSON") + " Write anything else to stderr.")
      }
      switch message["type"]?.string?.uppercased() {
      case nil: throw InputError(mistake("is no \(dialect.rawValue) message, as it has no type"))
      case "RECORD":
        let envelope = dialect == .singer ? message : message["record"]
        guard let stream = envelope?["stream"]?.string, let row = envelope?[dialect == .singer ? "record" : "data"],
          row.members != nil
        else {
          throw InputError(mistake("is no \(dialect.rawValue) record, with a stream and an object"))
        }
        if row[path: idPath]?.scalarText?.isEmpty == false {
          pending.append((stream, row))
          if streams[stream] == nil { streams[stream] = Stream() }
        } else if streams[stream]?.mistake == nil {
          streams[stream, default: Stream()].mistake = mistake(
            "is a record with no \(Wording.quoted(idPath.joined(separator: ".")))")
        }
      case "STATE":
        guard keep(message) else {
          throw InputError(
            mistake("is a state that cannot be saved, as it holds no \(dialect == .singer ? "value" : "state")"))
        }
        commit(&pending)
      case "BATCH": throw InputError(mistake("sends records in a file") + " Turn batching off.")
      case "TRACE": errors += message[path: ["trace", "error", "message"]]?.string.map { [$0] } ?? []
      default: continue
      }
    }
    if hasEndedWell { commit(&pending) }
  }

  /// The committed rows of one stream: the one that is `named`, the only one, or the one with a `likely` name.
  package func rows(named: String?, likely: [String]) throws -> IDList {
    let names = streams.keys.sorted()
    guard let name = named ?? (names.count == 1 ? names[0] : likely.first(where: names.contains)),
      let stream = streams[name]
    else {
      guard !names.isEmpty else { return IDList() }
      let others = Wording.list(names.prefix(20).map(Wording.quoted))
      let fact =
        named.map { "No record is of the stream \(Wording.quoted($0)), only of" } ?? "The records are of the streams"
      throw InputError("\(fact) \(others). Pick one with --stream NAME.")
    }
    if let mistake = stream.mistake { throw InputError(mistake) }
    return stream.rows.reduce(into: IDList()) { $0.append($1.id, of: $1.json) }
  }

  private mutating func keep(_ message: JSON) -> Bool {
    guard let state = message[dialect == .singer ? "value" : "state"], state.members != nil else { return false }
    var owner: JSON = .null
    if dialect == .airbyte {
      let descriptor = state[path: ["stream", "stream_descriptor"]]
      if let name = descriptor?["name"] {
        owner = [name, descriptor?["namespace"] ?? .null]
      } else if state["global"]?.members == nil {
        guard state["data"]?.members != nil else { return false }
        owner = "LEGACY"
      }
    }
    if let index = states.firstIndex(where: { $0.owner == owner }) {
      states[index].state = state
    } else {
      states.append((owner, state))
    }
    return true
  }

  private mutating func commit(_ pending: inout [(stream: String, row: JSON)]) {
    for (name, row) in pending {
      let id = row[path: idPath] ?? .null
      Self.upsert((id, row.bytes), into: &streams[name, default: Stream()])
    }
    pending = []
  }

  private static func upsert(_ row: (id: JSON, json: [UInt8]), into stream: inout Stream) {
    let key = ExactText(row.id.scalarText ?? "")
    if let place = stream.places[key] {
      stream.rows[place] = row
    } else {
      stream.places[key] = stream.rows.count
      stream.rows.append(row)
    }
  }

  private static func quoted(_ line: ArraySlice<UInt8>) -> String {
    Wording.printable(String(utf8: line.trimmed.prefix(300))) + (line.count > 300 ? "…" : "")
  }
}

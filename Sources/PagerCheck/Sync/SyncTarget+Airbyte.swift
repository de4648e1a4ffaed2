import PagerCore
import PagerFormats

/// As Airbyte's platform does with a destination that dedups. Each run is a job of its own.
extension SyncTarget {
  private static let completionMark: String = "__ab_full_refresh_sync_complete"

  var airbyteState: JSON {
    states.first.flatMap { $0.state["data"] } ?? .array(states.map(\.state))
  }

  mutating func readAirbyte(_ line: Line) throws {
    let text = String(utf8: line.bytes)
    let message = (try? JSON(parsing: Array(text.utf8))) ?? .null
    switch message["type"]?.string {
    case "RECORD":
      guard let envelope = message["record"], let stream = StreamName(envelope, key: "stream"),
        let record = envelope["data"], record.members?.isEmpty == false
      else { return drop(line) }
      try take(record, of: stream, from: line)
    case "STATE":
      if let state = message["state"], state.members != nil { try keep(state, from: line) }
    case "TRACE":
      let (error, status) = (message[path: ["trace", "error"]], message[path: ["trace", "stream_status"]])
      if let text = error?["message"]?.string { errors.append(excerpt(text)) }
      if status?["status"] == "INCOMPLETE", let stream = StreamName(status?["stream_descriptor"]) {
        errors.append("the stream \(Wording.quoted(stream.description)) is INCOMPLETE")
      }
    case "LOG": break
    default: if text.lowercased().includes("\"record\"") { drop(line) }
    }
  }

  /// Only the exit status counts: after a 0, the platform tells the destination that every stream is complete.
  mutating func endJob(hasEndedWell: Bool) {
    if hasEndedWell, let error = errors.first, warning == nil {
      warning = "The source exited with 0, which Airbyte takes for success, but reported: \(error)."
    }
    if let catalog, catalog.isFullRefresh, hasEndedWell { tables[catalog.stream]?.keep { _ in false } }
    states = states.compactMap { owner, state in
      var state = state
      if let own = state["stream"], owner != nil, !outlivesJob(own) { return nil }
      if owner == nil, let all = state[path: ["global", "stream_states"]]?.elements {
        let kept = all.filter(outlivesJob)
        // The shared state goes with the last of its streams.
        if kept.isEmpty, !all.isEmpty { return nil }
        state[path: ["global", "stream_states"]] = .array(kept)
      }
      return (owner, state)
    }
  }

  /// That of a full refresh does not. Without the catalog, it is known by the mark that the CDK leaves at its end.
  private func outlivesJob(_ entry: JSON) -> Bool {
    guard let state = entry["stream_state"], state != .null else { return false }
    if let catalog, catalog.stream == StreamName(entry["stream_descriptor"]) { return !catalog.isFullRefresh }
    let cursors = [state] + (state["states"]?.elements ?? []).compactMap { $0["cursor"] }
    return !cursors.contains { $0[Self.completionMark] == true }
  }

  private mutating func drop(_ line: Line) {
    if warning == nil { warning = sentence(line, "is no airbyte record, and was dropped") }
  }

  private mutating func take(_ record: JSON, of stream: StreamName, from line: Line) throws {
    if let catalog, stream != catalog.stream {
      let only = Wording.quoted(catalog.stream.description)
      throw InputError(sentence(line, "is a record of a stream that is not in the catalog, which has only \(only)"))
    }
    if let key = catalog?.key, key.allSatisfy({ record[path: $0] ?? .null == .null }) {
      return refuse(line, of: stream, "is a record whose primary key is null")
    }
    let path = catalog.map(\.cursor) ?? stampPath
    let value = path.flatMap { record[path: $0] } ?? .null
    // A destination's column holds instants, whatever zone they were written in.
    let time = value.string.flatMap { text in
      Timestamp.parse(text).map {
        FieldValue.several([.integer($0), .text(ExactText(Timestamp.finerDigits(of: text)))])
      }
    }
    add(record, to: stream, cursor: time ?? FieldValue(value), tombstone: "_ab_cdc_deleted_at", from: line)
  }

  private mutating func keep(_ message: JSON, from line: Line) throws {
    let type = message["type"]?.string ?? "LEGACY"
    let owner = type == "STREAM" ? StreamName(message[path: ["stream", "stream_descriptor"]]) : nil
    let field = type == "LEGACY" ? "data" : type.lowercased()
    guard ["data", "global", "stream"].contains(field), let content = message[field], content.members != nil,
      owner != nil || type != "STREAM"
    else {
      let lack = type == "STREAM" ? "stream_descriptor" : excerpt(field)
      throw InputError(sentence(line, "is a state that cannot be saved, as it is \(excerpt(type)) and has no \(lack)"))
    }
    if let stateType, stateType != type {
      throw InputError(sentence(line, "is a \(type) state after a \(stateType) one, which Airbyte refuses"))
    }
    stateType = type
    let state: JSON = ["type": .string(type), field: content]
    if let index = states.firstIndex(where: { $0.owner == owner }) {
      states[index].state = state
    } else {
      // A new kind of state replaces the last job's.
      states = states.filter { $0.owner != nil && owner != nil } + [(owner, state)]
    }
    // A full refresh replaces its table only once it is whole.
    guard catalog?.isFullRefresh != true else { return }
    if let owner { tables[owner]?.commit() } else { commit() }
  }
}

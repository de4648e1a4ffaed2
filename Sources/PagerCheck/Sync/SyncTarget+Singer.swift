import PagerFormats

/// As Singer's specification says, and as the SQL targets of its SDK do.
extension SyncTarget {
  mutating func readSinger(_ line: Line) throws {
    guard line.bytes.withUnsafeBufferPointer(TextEncoding.isUTF8), let message = try? JSON(parsing: Array(line.bytes))
    else { throw InputError(sentence(line, "is not JSON") + " Write anything else to stderr.") }
    let stream = message["stream"]?.string.map { catalog?.stream(called: $0) ?? StreamName($0) }
    switch message["type"]?.string?.uppercased() {
    case nil: throw InputError(sentence(line, "is no singer message, as it has no type"))
    case "SCHEMA":
      let declared = message["key_properties"] ?? .null
      guard let stream, let fields = declared == .null ? [] : declared.texts else {
        throw InputError(sentence(line, "is no singer schema, with a stream and a list of key_properties"))
      }
      keys[stream] = fields.map { [$0] }
    case "RECORD":
      guard let stream, let record = message["record"], record.members != nil else {
        throw InputError(sentence(line, "is no singer record, with a stream and an object"))
      }
      if let absent = keys[stream]?.first(where: { record[path: $0] == nil }) {
        return refuse(line, of: stream, "is a record with no \(Wording.quoted(absent[0])), one of its key_properties")
      }
      add(record, to: stream, version: message["version"], tombstone: "_sdc_deleted_at", from: line)
    case "STATE":
      guard let state = message["value"], state.members != nil else {
        throw InputError(sentence(line, "is a state that cannot be saved, as it holds no value"))
      }
      states = [(nil, state)]
      commit()
    case "ACTIVATE_VERSION":
      guard let stream, let version = message["version"], version.scalarText != nil else {
        throw InputError(sentence(line, "is no ACTIVATE_VERSION message, with a stream and a version"))
      }
      // A target does not wait for a state.
      tables[stream]?.commit()
      if let count = tables[stream]?.keep(where: { $0.version == version }), count > 0, warning == nil {
        warning = "An ACTIVATE_VERSION message removed \(Wording.count(count, "row")) of other versions."
      }
    case "BATCH": throw InputError(sentence(line, "sends records in a file") + " Turn batching off.")
    default: break
    }
  }
}

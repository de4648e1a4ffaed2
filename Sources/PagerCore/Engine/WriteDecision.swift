import PagerFormats
import PagerHTTP

/// What a client's own request would do to a list. The sandbox takes it only if the reply is good.
final class WriteDecision {
  /// For the id, which is kept beside what the client wrote.
  private static let allowance: Int = 1024

  let state: ListState
  /// The list afterwards.
  let list: LiveList
  /// The item that was created or updated.
  let serial: Int?
  let touched: TouchedItems
  let records: [ChangeRecord]
  /// How much more memory the list takes.
  let growth: Int

  private init(_ editor: ListEditor, of state: ListState, serial: Int?, records: [ChangeRecord], in sandbox: Sandbox)
    throws
  {
    self.state = state
    self.serial = serial
    self.records = records
    list = editor.list
    touched = editor.touched
    growth = list.footprint - state.current.footprint
    let keys = sandbox.engine.config.pagings(of: list.source.dataset.name).compactMap(\.key)
    for written in touched.updated.joined() {
      if written >= state.current.edits.nextSerial, let id = list.edits.givenIDs[written] {
        try Self.checkChosen(id, in: list.source, of: sandbox)
      }
      guard list.edits.patch(of: written)?.json.count ?? 0 <= Limits.writtenItem + Self.allowance else {
        throw WriteRequest.tooLarge
      }
      guard let (field, kind) = keys.lazy.compactMap({ [list] in $0.misfit(in: list.item(written)) }).first else {
        continue
      }
      throw APIError(.invalidBody, "\(Wording.quoted(field)) must be \(kind), as the list is in its order")
    }
  }

  static func make(_ write: WriteRequest, at endpoint: Endpoint, in sandbox: Sandbox) throws -> WriteDecision {
    let dataset = write.paging.dataset
    guard write.kind != .create else {
      let state = try sandbox.lists.list(write.list, of: dataset)
      var editor = sandbox.clientEditor(of: state)
      let location: Location = endpoint.createsAtHead ? .head : .tail
      let serial = try editor.insert(count: 1, at: sandbox.scene(for: state).destination(location, in: editor)).first
      try translatingErrors { try editor.customize([(serial, write.fields)]) }
      let record = ChangeRecord(.insert, count: 1, at: location)
      editor.log(record)
      return try WriteDecision(editor, of: state, serial: serial, records: [record], in: sandbox)
    }
    guard let (state, serial) = try sandbox.lists.item(write.id, in: write.list, of: dataset) else {
      throw APIError.noItem(withID: write.id, parameter: "id")
    }
    var editor = sandbox.clientEditor(of: state)
    if write.kind == .delete {
      try editor.remove(IntervalSet(members: [state.current.slot(of: serial)]))
    } else {
      try update(
        serial, by: write, with: &editor, keys: sandbox.engine.config.pagings(of: dataset.name).compactMap(\.key))
    }
    let record = ChangeRecord(write.kind == .delete ? .delete : .update, count: 1, at: nil)
    editor.log(record)
    return try WriteDecision(
      editor, of: state, serial: write.kind == .delete ? nil : serial, records: [record], in: sandbox)
  }

  static func make(_ template: ChangeTemplate, for call: Call, in sandbox: Sandbox) throws -> WriteDecision {
    let changes = try template.changes(for: call)
    var key = sandbox.listKey(of: template.dataset) { call.parameters[$0] }
    if template.dataset.parent != nil, key.variation.isEmpty, let id = call.parameters["id"] {
      guard let found = sandbox.catalog.find(id, in: template.dataset) else {
        throw APIError.noItem(withID: id, parameter: "id")
      }
      key = found
    }
    let state = try sandbox.lists.list(key, of: template.dataset)
    var editor = sandbox.clientEditor(of: state)
    let records = try translatingErrors {
      try sandbox.scene(for: state).apply(changes, with: &editor).compactMap { $0 }
    }
    return try WriteDecision(editor, of: state, serial: nil, records: records, in: sandbox)
  }

  /// The reply of a paged endpoint.
  func response(to call: Call, kind: WriteKind, headers: [HTTPHeader]) throws -> HTTPResponse {
    guard let serial else { return HTTPResponse(status: 204) }
    var response = HTTPResponse(status: 200, headers: headers, body: try call.body(of: serial, in: list))
    guard kind == .create else { return response }
    response.status = 201
    func value(of name: String) -> String? { name == "id" ? list.id(serial).scalarText : call.parameters[name] }
    let route = call.endpoint.routes.first { $0.operation.isOnItem && $0.captures.allSatisfy { value(of: $0) != nil } }
    response.headers["Location"] = route.map { route in
      // The item is only in the list that these values pick.
      let query = (call.endpoint.paging?.varyBy ?? []).filter {
        !route.captures.contains($0) && !Parameters.isHeader($0)
      }
      .compactMap { name in call.parameters[name].map { URLText.encode(name) + "=" + URLText.encode($0) } }
      return call.url(of: route) { value(of: $0) ?? "" } + (query.isEmpty ? "" : "?" + query.joined(separator: "&"))
    }
    return response
  }

  private static func update(_ serial: Int, by write: WriteRequest, with editor: inout ListEditor, keys: [SeekKey])
    throws
  {
    let idPath = write.paging.dataset.idPath
    let old = editor.list.item(serial)
    var fields = write.fields
    guard write.replaces else {
      // The id keeps its own type, whichever the client sent.
      if fields[path: idPath] != nil { fields[path: idPath] = old[path: idPath] }
      guard old.merging(fields)[path: idPath] == old[path: idPath] else { throw WriteRequest.changeOfID }
      return try editor.write(serial, with: fields)
    }
    var item: JSON = [:]
    for path in [idPath] + keys.flatMap(\.terms).map(\.field.path) { item[path: path] = old[path: path] }
    item = item.merging(fields).merging(editor.marks(for: serial))
    item[path: idPath] = old[path: idPath]
    try editor.replace(serial, with: item)
  }

  /// The editor has refused an id that its own list has.
  private static func checkChosen(_ id: JSON, in source: ItemSource, of sandbox: Sandbox) throws {
    let text = try WriteRequest.text(ofID: id)
    // 3.0 and 3e0 would pass for new ids, and then sort as 3.
    if case .number = id, text.utf8.contains(where: { $0.isOne(of: ".eE") }) || text == "-0" {
      throw APIError(.invalidBody, "a new id that is a number must be written as a whole number", value: text)
    }
    if source.dataset.parent != nil, sandbox.catalog.isTaken(text, beside: source) { throw conflict(over: text) }
  }

  private static func conflict(over id: String) -> APIError {
    APIError(.conflict, "the id \(Wording.quoted(id)) is taken", value: id)
  }

  /// To the control API these are mistakes in a body, but an API has statuses of its own for them.
  private static func translatingErrors<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch EditError.unknownID(let id) {
      throw APIError.noItem(withID: id, parameter: nil)
    } catch EditError.takenID(let id) {
      throw conflict(over: id)
    } catch EditError.invalidID {
      throw WriteRequest.badID
    }
  }
}

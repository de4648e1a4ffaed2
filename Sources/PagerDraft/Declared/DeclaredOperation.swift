import PagerCore
import PagerFormats

/// One `GET` or `POST` of a description, as a request and a reply that its schemas allow.
struct DeclaredOperation {
  private let schemas: Schemas
  private let schema: Schemas.Plain
  private let parameters: [Parameter]
  private let hints: PagingHints
  private let envelope: SchemaEnvelope
  private let exchange: SavedExchange
  private let mayPage: Bool
  private let saysCreated: Bool

  /// `request` has the method and the path. `suffix` is what the description has after that path.
  init(_ operation: JSON, request: SavedExchange, suffix: String, shared: [JSON], in api: APIDescription) throws {
    let (schemas, isGET) = (api.schemas, request.method == "GET")
    let responses = (operation["responses"]?.members ?? []).filter {
      ["200", "201", "206", "2XX", "DEFAULT"].contains($0.key.uppercased())
    }
    let first = responses.min { $0.key < $1.key }
    let response = try schemas.required(first?.value ?? [:])
    saysCreated = first?.key == "201"
    guard let schema = schemas.schema(in: response, types: ["json", "*/*"]) else {
      throw InputError(isGET ? "it has no reply in JSON" : Omission.write)
    }
    (self.schemas, self.schema) = (schemas, schema)
    parameters = schemas.parameters(of: operation, shared: shared)
    hints = PagingHints(of: operation, in: api.document, parameters: parameters) ?? PagingHints()
    let (hasPosition, hasSize) = (parameters.contains { $0.kind != nil }, parameters.contains(where: \.isSize))
    mayPage = hints.position != nil || hasPosition || hasSize
    envelope =
      isGET && hasPosition && hasSize && request.target?.path.hasSuffix("}") == false && SchemaEnvelope.isOfItem(schema)
      ? SchemaEnvelope(listOf: schema, schemas: schemas) : SchemaEnvelope(schema, schemas: schemas, isShallow: !mayPage)
    let named = DeclaredHeaders.named(in: [operation] + parameters.compactMap(\.schema))
    exchange = SavedExchange(
      method: request.method, target: request.target,
      headers: DeclaredHeaders.all(of: response, and: named + (mayPage ? api.commonHeaders : []), schemas: schemas),
      body: envelope.body, matches: Self.matches(in: suffix, among: parameters))
  }

  /// Nil if it is not paged.
  var sample: ListSample? {
    guard let choice = list, let element = envelope.lists.first(where: { $0.path == choice.path })?.element else {
      return nil
    }
    var page = exchange
    page.body[path: choice.path] = ["object", ""].contains(element.type) ? [[:]] : ["id"]
    if let path = hints.relativeLink { page.body[path: path] = "/" }
    var sample = ListSample(
      [page], listPath: choice.path, doubt: choice.doubt ?? envelope.doubt(aboutListAt: choice.path))
    sample.hints = hints
    sample.hints.note(sentBackIn: parameters, from: Onward(sample.pages[0], in: sample))
    sample.declaration = ListSample.Declaration(
      parameters: parameters, optional: envelope.optional, nullable: envelope.nullable, remarks: envelope.remarks,
      examples: envelope.examples)
    guard hints.listPath != nil || isPaged(sample) else { return nil }
    var items = SchemaItems(schemas)
    let item = items.item(element, list: sample.name)
    sample.declaration?.item = item
    return sample
  }

  /// For one that is not paged. It throws why it gets none.
  func fixedReply() throws -> FixedDraft {
    if let reference = schema.brokenReference ?? (mayPage ? envelope.brokenReference : nil) {
      throw Schemas.mistake(referringTo: reference)
    }
    let unpaged = "no list with a way to its next page is declared"
    let isUnsure = mayPage || !saysCreated && !envelope.lists.isEmpty && envelope.body["id"] == nil
    guard exchange.method == "GET" else {
      throw InputError(isUnsure ? "it is taken for a write, as \(unpaged)" : Omission.write)
    }
    var items = SchemaItems(schemas)
    let reply = items.reply(schema)
    let doubt = isUnsure ? "that it is not paged, as \(unpaged)" : nil
    let isBlank = reply.json == [:] && schema.keys["additionalProperties"] != false
    return FixedDraft(
      exchange, template: reply, doubt: doubt ?? (isBlank ? "that it is empty, as no field is declared" : nil))
  }

  private var list: ListChoice? {
    // The prose of a parameter may say which list it pages.
    let said = Set(parameters.filter { $0.isSize || $0.kind != nil }.flatMap(\.remark.stems))
    let candidates = envelope.lists.map { path, element in
      ListChoice.Candidate(path: path, isOfValues: element.type != "object") {
        if path == hints.listPath { Sign.proof.twice }
        if Words(path.last ?? "").stems.contains(where: said.contains) { Sign.hint }
      }
    }
    return ListChoice(among: candidates, at: exchange.target)
  }

  /// One thing may have a list among its fields, and a write may give back a list.
  private func isPaged(_ sample: ListSample) -> Bool {
    let witness = sample.witness
    guard let position = witness.position() else { return false }
    let (reply, path) = (witness.onward[0], sample.listPath)
    let beside = path.indices.flatMap { exchange.body[path: Array(path[..<$0])]?.members ?? [] }
    let hasID = beside.contains { ItemDraft.isID(Words($0.key)) }
    let endsInID = exchange.target?.segments.last?.includes("{") == true
    if position.isDerived { return exchange.method == "GET" && !hasID && (!endsInID || reply.link != nil) }
    if hasID, endsInID { return false }
    guard exchange.method == "POST" else { return true }
    let hasSize = parameters.contains(where: \.isSize)
    if !sample.isOfValues, parameters.contains(where: { $0.isList && [$0.name] == path }) { return false }
    // Some frameworks answer every POST with a 201.
    return saysCreated ? hasSize && !hasID : hasSize || reply.hasMore || reply.saysMore != nil || reply.total != nil
  }

  /// A description lists each path once, so it tells calls on one route apart as `/?action=list` or `/#Target=List`.
  private static func matches(in suffix: String, among parameters: [Parameter]) -> [CallNaming.Match] {
    URLText.pairs(in: String(suffix.dropFirst())).compactMap { pair in
      let declared = parameters.first { [pair.name, "header:" + pair.name].contains($0.name) }
      let own = declared ?? Parameter(name: pair.name)
      // No client sends a fragment, unless it stands for a parameter; and a position or a size is only an example.
      guard let value = pair.value, Names.isName(pair.name), !value.isEmpty, !value.includes("{"),
        declared != nil || suffix.hasPrefix("?"), own.kind == nil, !own.isSize
      else { return nil }
      return CallNaming.Match(name: own.name, value: value)
    }
  }
}

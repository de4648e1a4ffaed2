import PagerCore
import PagerFormats

/// One method of one route, as OpenAPI describes it.
struct OperationDescription {
  private typealias Input = (name: String, isRequired: Bool, schema: JSON)

  static let tokenScheme: String = "issuedToken"
  private static let error: JSON = ["$ref": "#/components/schemas/Error"]
  private static let unknownOperation: JSON = ObservedSchema([["errors": [["message": ""]]]]).json

  let method: String
  let endpoint: Endpoint
  let route: Route
  /// A reference to the schema of the endpoint's items.
  let item: JSON
  /// The user's `--page-size`.
  let pageSize: Int?

  /// Under `paths`.
  var place: [String] { [route.text, method.lowercased()] }

  var json: JSON {
    func parameter(_ name: String, in place: String, isRequired: Bool, _ schema: JSON) -> JSON {
      ["name": .string(name), "in": .string(place), "required": .bool(isRequired), "schema": schema]
    }
    let inputs = inputs
    var parameters = route.captures.map { name in
      parameter(name, in: "path", isRequired: true, inputs.first { $0.name == name }?.schema ?? ["type": "string"])
    }
    let rest = inputs.filter {
      !route.captures.contains($0.name) && !Parameters.isHeader($0.name) && !Parameters.isArgument($0.name)
    }
    let isInQuery = method == "GET" || write != nil
    if isInQuery { parameters += rest.map { parameter($0.name, in: "query", isRequired: $0.isRequired, $0.schema) } }
    let headers: [Input] =
      endpoint.matchHeaders.map { ($0.name, true, ["type": "string", "const": .string($0.value)]) }
      + endpoint.requiredHeaders.map { ($0, true, ["type": "string"]) }
      + inputs.compactMap { input in Parameters.header(named: input.name).map { ($0, input.isRequired, input.schema) } }
      + (isConditional ? [("If-None-Match", false, ["type": "string"])] : [])
    parameters += headers.uniqued { $0.name.lowercased() }.map {
      parameter($0.name, in: "header", isRequired: $0.isRequired, $0.schema)
    }

    var operation: JSON = [
      "tags": [.string(endpoint.name)], "summary": .string(texts.summary), "parameters": .array(parameters),
      "responses": responses,
    ]
    if endpoint.needsToken { operation["security"] = [[Self.tokenScheme: []]] }
    if let write, write != .delete {
      operation["requestBody"] = ["required": true, "content": ["application/json": ["schema": ["type": "object"]]]]
    } else if !isInQuery, !rest.isEmpty {
      var body: JSON = ["type": "object"]
      for input in rest {
        // What stands at an index is not described.
        let steps = input.name.pieces(separator: ".")
        let keys = steps.prefix { $0.wholeNumber == nil || steps.count == 1 }
        if !keys.isEmpty {
          body[path: keys.flatMap { ["properties", $0] }] = keys.count == steps.count ? input.schema : [:]
        }
      }
      let needed = rest.filter { $0.isRequired && endpoint.changeParameters.contains($0.name) }
      if !needed.isEmpty { body["required"] = .strings(needed.map { $0.name.text(before: ".") }.uniqued { $0 }) }
      operation["requestBody"] = ["content": ["application/json": ["schema": body]]]
      if !needed.isEmpty { operation[path: ["requestBody", "required"]] = true }
    }
    return operation
  }

  /// GraphQL operations that share a route and a method, as one that takes what any takes and gives what any gives.
  static func json(ofAnyOf descriptions: [OperationDescription]) -> JSON {
    let all = descriptions.map(\.json)
    guard all.count > 1 else { return all[0] }
    var merged = all.dropFirst().reduce(all[0]) { $0.merging($1) }
    merged["tags"] = .strings(descriptions.map(\.endpoint.name))
    merged["summary"] = .string("GraphQL: " + Wording.list(descriptions.flatMap(\.endpoint.operations).uniqued(), "or"))
    let parameters = all.flatMap { $0["parameters"]?.elements ?? [] }.uniqued { [$0["name"], $0["in"]] }
    merged["parameters"] = .array(parameters.map { $0.merging(["required": .bool($0["in"] == "path")]) })
    if merged["requestBody"] != nil {
      merged[path: ["requestBody", "content", "application/json", "schema", "required"]] = nil
    }
    for response in merged["responses"]?.members ?? [] {
      for type in response.value["content"]?.members ?? [] {
        let path = ["responses", response.key, "content", type.key, "schema"]
        merged[path: path] = anyOf(all.compactMap { $0[path: path] }.uniqued())
      }
    }
    return merged
  }

  private static func anyOf(_ schemas: [JSON]) -> JSON { schemas.count == 1 ? schemas[0] : ["anyOf": .array(schemas)] }

  private var schemas: TemplateSchema {
    TemplateSchema(paging: endpoint.paging, item: item, additions: endpoint.elementAdditions)
  }

  private var write: WriteKind? { route.operation.write }

  var isGraphQL: Bool { !endpoint.operations(of: route).isEmpty }

  private var isConditional: Bool { endpoint.hasETag && method == "GET" }

  private var texts: (summary: String, reply: String) {
    switch route.operation {
    case .page: (endpoint.summary, "A page")
    case .item: ("One item", "The item")
    case .write(.create, _): ("Creates an item", "The item, with the fields that were left out filled in")
    case .write(.update, _): (method == "PUT" ? "Replaces an item" : "Changes fields of an item", "The item")
    case .write(.delete, _): ("Deletes an item", "It is gone")
    case .fixed: (endpoint.summary, "The reply")
    }
  }

  private var inputs: [Input] {
    var inputs: [(name: String, schema: JSON)] = endpoint.integerParameters.map {
      ($0, ["type": "integer", "minimum": 0])
    }
    if case .page(let paging) = route.operation {
      var size: JSON = [
        "type": "integer", "minimum": .int(paging.size.minimum),
        "default": .int(paging.defaultSize(preferred: pageSize)),
      ]
      size[paging.size.refusesOversize ? "maximum" : "description"] =
        paging.size.refusesOversize ? .int(paging.size.maximum) : "Clamped to \(paging.size.maximum)"
      inputs += paging.position.map { ($0, position(named: $0, in: paging)) }
      inputs += paging.before.map { ($0, anchor("Ends before this position", in: paging)) }
      inputs += paging.focus.map { ($0, Self.text("Serves the page that holds this id")) }
      inputs += (paging.size.parameters + paging.size.backwardParameters).map { ($0, size) }
      inputs += paging.queryParameters.map { ($0.name, Self.text($0.meaning)) }
    }
    if isGraphQL || inputs.contains(where: { Parameters.isArgument($0.name) }) {
      inputs += [("query", Self.text("A GraphQL document")), ("operationName", Self.text("The operation to run"))]
    }
    inputs += endpoint.matchParameters(of: route).map { ($0.name, ["type": "string", "const": .string($0.value)]) }
    let others = endpoint.requiredParameters(of: route) + endpoint.changeParameters
    let required = endpoint.constantParameters(of: route)
    return (inputs + others.map { ($0, ["type": "string"]) }).uniqued { $0.name }
      .map { ($0.name, required.contains($0.name), $0.schema) }
  }

  private static func text(_ meaning: String) -> JSON { ["type": "string", "description": .string(meaning)] }

  private func position(named name: String, in paging: Paging) -> JSON {
    guard paging.strategy.isNumbered else {
      let noun =
        paging.key.map { Wording.list($0.terms.map(\.field.name)) } ?? (paging.strategy == .cursor ? "cursor" : "id")
      return anchor("Starts after this \(noun)", in: paging)
    }
    if paging.strategy == .offset, name.equalsIgnoringCase(RowRange.parameter) {
      return Self.text("The first and the last row, counted from 0, as in 10-19")
    }
    let number: JSON = ["type": "integer", "minimum": .int(paging.base)]
    return paging.lastPageWord.map { ["anyOf": [number, ["const": .string($0)]]] } ?? number
  }

  private func anchor(_ meaning: String, in paging: Paging) -> JSON {
    Self.text(meaning).merging(paging.key == nil || method == "GET" ? [:] : schemas.position)
  }

  private var responses: JSON {
    let reply: ReplyTemplate? = route.operation.isOnItem || write != nil ? nil : endpoint.reply
    let status = reply?.status ?? (write == .create ? 201 : write == .delete ? 204 : 200)
    let errors = endpoint.errors.templates.sorted { $0.key < $1.key }.compactMap { _, template in
      template.body.map { (status: template.status, schema: schemas.schema(of: $0.shape)) }
    }
    var success: JSON = ["description": .string(texts.reply)]
    let headers =
      (reply?.headers ?? []).map(\.name).filter { !$0.equalsIgnoringCase("Content-Type") }
      + (write == .create ? ["Location"] : []) + (isConditional ? ["ETag"] : [])
    for name in headers { success[path: ["headers", name]] = ["schema": ["type": "string"]] }
    let type =
      reply?.headers.first { $0.name.equalsIgnoringCase("Content-Type") }?.parts.first?.constant ?? "application/json"
    let one = endpoint.itemBody.map { schemas.schema(of: $0.shape) } ?? item
    if write != .delete, let body = reply == nil ? one : reply?.body.map({ schemas.schema(of: $0.shape) }) {
      // Some APIs report errors with the status of a success.
      let disguised = errors.filter { $0.status == status }.map(\.schema)
      success[path: ["content", type, "schema"]] = disguised.isEmpty ? body : ["anyOf": .array([body] + disguised)]
    }
    let failure = Self.anyOf(errors.map(\.schema) + (isGraphQL ? [Self.unknownOperation] : []) + [Self.error])
    var responses: JSON = [String(status): success]
    if isConditional { responses["304"] = ["description": "The reply that the client has is still right"] }
    responses["default"] = [
      "description": "An error", "content": ["*/*": ["schema": failure], "application/json": ["schema": failure]],
    ]
    return responses
  }
}

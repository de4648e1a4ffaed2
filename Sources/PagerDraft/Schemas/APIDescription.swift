import PagerCore
import PagerFormats
import PagerHTTP

/// The operations of a description in OpenAPI 3.0 or 3.1, or Swagger 2.
struct APIDescription {
  private static let methods: [String] = ["get", "post", "put", "patch", "delete"]

  private(set) var samples: [ListSample] = []
  private(set) var leftOut: [Omission] = []
  private let document: JSON
  private let schemas: Schemas

  init(_ document: JSON) {
    self.document = document
    schemas = Schemas(document)
    for entry in document["paths"]?.members ?? [] where entry.key.hasPrefix("/") {
      guard let item = schemas.resolved(entry.value) else {
        leftOut.append(Omission(method: "GET", path: entry.key, reason: Self.notFetched))
        continue
      }
      for member in item.members ?? [] where Self.methods.contains(member.key) {
        // Some descriptions list a route again with a query, which a mock cannot tell apart.
        let plain = entry.key.text(before: "?")
        guard plain == entry.key || document["paths"]?[plain]?[member.key] == nil else {
          leftOut.append(
            Omission(method: member.key.uppercased(), path: entry.key, reason: "another operation has the same route"))
          continue
        }
        let path = basePath(of: [member.value, item, document]) + entry.key.text(before: "?").text(before: "#")
        let method = member.key.uppercased()
        do {
          samples.append(
            try sample(of: member.value, method: method, path: path, shared: item["parameters"]?.elements ?? []))
        } catch {
          leftOut.append(Omission(method: method, path: path, reason: "\(error)"))
        }
      }
    }
  }

  private static let notFetched: String = "it refers to another file or a URL, which is never fetched, or to nothing"

  /// The nearest `servers` counts.
  private func basePath(of levels: [JSON]) -> String {
    let server = levels.lazy.compactMap { $0["servers"]?.elements?.first }.first
    var url = server?["url"]?.string ?? document["basePath"]?.string ?? ""
    for variable in server?["variables"]?.members ?? [] {
      url = url.split(separator: "{\(variable.key)}", omittingEmptySubsequences: false).joined(
        separator: variable.value["default"]?.scalarText ?? "")
    }
    let afterScheme = url.split(separator: "//", maxSplits: 1, omittingEmptySubsequences: false)
    let path =
      afterScheme.count > 1 || url.hasPrefix("{")
      ? String(afterScheme[afterScheme.count - 1]).cut(at: "/").after ?? "" : url
    return path.pieces(separator: "/").filter { $0 != "." }.map { "/" + $0 }.joined()
  }

  private func sample(of operation: JSON, method: String, path: String, shared: [JSON]) throws -> ListSample {
    guard method == "GET" || method == "POST" else { throw InputError(Self.write) }
    let responses = (operation["responses"]?.members ?? []).filter {
      ["200", "206", "2XX", "DEFAULT"].contains($0.key.uppercased())
    }
    guard let found = responses.min(by: { $0.key < $1.key })?.value else { throw InputError(Self.noList) }
    guard let response = schemas.resolved(found) else { throw InputError(Self.notFetched) }
    guard let schema = Self.jsonSchema(in: response) else { throw InputError(Self.noList) }
    let parameters = parameters(of: operation, shared: shared)
    let hints = PagingHints(of: operation, in: document, parameters: parameters) ?? PagingHints()
    let hasPosition = hints.position != nil || parameters.contains { PositionGuess.rank(of: $0) > 0 }
    let envelope = SchemaEnvelope(schema, schemas: schemas, isShallow: !hasPosition)
    let name = path.pieces(separator: "/").last { !$0.includes("{") } ?? ""
    let lists = envelope.lists.filter { ListFinder.rank(ofListAt: $0.path) >= 0 }
    guard
      let list = lists.first(where: { $0.path == hints.listPath })
        ?? lists.max(by: { Self.rank($0.path, name: name) < Self.rank($1.path, name: name) })
    else {
      throw InputError(
        envelope.brokenReference != nil
          ? Self.notFetched
          : envelope.hasListOfValues && hasPosition
            ? "its list holds no objects" : Self.noList)
    }
    // One thing may have a list among its fields.
    guard
      hints.listPath != nil || !path.hasSuffix("}")
        || (envelope.body["id"] == nil && ListFinder.rank(ofListAt: list.path) > 0)
    else {
      throw InputError(Self.noList)
    }
    var body = envelope.body
    body[path: list.path] = [[:]]
    let headers = (response["headers"]?.members ?? []).map { header in
      let type = schemas.resolved(header.value).map { schemas.plain($0["schema"] ?? $0).type }
      let isNumber = type == "integer" || !Words(header.key).meets(Lexicon.tokens.union(Lexicon.links))
      return HTTPHeader(
        header.key,
        header.key.equalsIgnoringCase("Link") ? #"<https://example.com/>; rel="next""# : isNumber ? "1" : "text")
    }
    var sample = ListSample(
      [SavedExchange(method: method, target: Target(path), headers: headers, body: body)], listPath: list.path)
    let onward = Onward(sample.pages[0], in: sample)
    // A reply to a POST may hold any list, so it takes a parameter to show paging.
    guard
      hasPosition || (method == "GET" && onward.link != nil)
    else {
      throw InputError(method == "POST" ? Self.write : "it has no parameter for a position, and no link to a next page")
    }
    var items = SchemaItems(schemas)
    sample.declaration = ListSample.Declaration(
      parameters: parameters, item: items.item(list.element, list: Words("\(list.path.last ?? "") \(name)")),
      optional: envelope.optional, nullable: envelope.nullable)
    sample.hints = hints
    return sample
  }

  private static let write: String = "it is a write"
  private static let noList: String = "its reply has no list of objects in JSON"

  private static func rank(_ path: [String], name: String) -> Int {
    ListFinder.rank(ofListAt: path) * 10 + (Words(path.last ?? "").all == Words(name).all ? 15 : 0) - path.count
  }

  private static func jsonSchema(in holder: JSON) -> JSON? {
    let content = holder["content"]?.members?.first { $0.key.includes("json") || $0.key == "*/*" }
    return content?.value["schema"] ?? holder["schema"]
  }

  private func parameters(of operation: JSON, shared: [JSON]) -> [Parameter] {
    let declared = ((operation["parameters"]?.elements ?? []) + shared).compactMap(schemas.resolved)
    let bodies =
      declared.filter { $0["in"] == "body" } + [operation["requestBody"].flatMap(schemas.resolved)].compactMap { $0 }
    let plain = declared.filter { ["query", "header", "formData"].contains($0["in"]?.string) }.flatMap {
      declared -> [Parameter] in
      guard let name = declared["name"]?.string, !name.isEmpty else { return [] }
      let schema = schemas.plain(declared["schema"] ?? declared)
      guard schema.properties.isEmpty else {
        return schema.properties.map {
          parameter(declared["style"] == "deepObject" ? "\(name)[\($0.key)]" : $0.key, schemas.plain($0.value))
        }
      }
      var own = parameter(declared["in"] == "header" ? "header:" + name : name, schema)
      own.isRequired = declared["required"] == true && declared["in"] == "query"
      return [own]
    }
    return plain + bodies.compactMap(Self.jsonSchema).flatMap { fields(of: schemas.plain($0), at: []) }
  }

  private func fields(of schema: Schemas.Plain, at path: [String]) -> [Parameter] {
    guard schema.type == "object" else { return path.isEmpty ? [] : [parameter(path.joined(separator: "."), schema)] }
    guard path.isEmpty || (path.count == 1 && Words(path[0]).isAboutPaging()) else { return [] }
    return schema.properties.flatMap { fields(of: schemas.plain($0.value), at: path + [$0.key]) }
  }

  private func parameter(_ name: String, _ schema: Schemas.Plain) -> Parameter {
    var keys = schema.keys
    // Some descriptions put 64-bit numbers in text.
    if keys["format"]?.string?.hasPrefix("int") == true { keys["type"] = "integer" }
    return Parameter(name: name, schema: keys)
  }
}

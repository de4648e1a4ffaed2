import PagerCore
import PagerFormats
import PagerHTTP

/// The operations of a description in OpenAPI 3.0 or 3.1, or Swagger 2.
struct APIDescription {
  private static let methods: [String] = ["get", "post", "put", "patch", "delete"]

  private(set) var samples: [ListSample] = []
  /// The GETs that are not paged.
  private(set) var calls: [FixedDraft] = []
  private(set) var leftOut: [Omission] = []
  private let document: JSON
  private let commonHeaders: [String]
  private let schemas: Schemas

  init(_ document: JSON) {
    self.document = document
    schemas = Schemas(document)
    let lists = (document["paths"]?.members ?? []).compactMap { $0.value["get"] }.filter {
      $0["description"]?.string?.lowercased().includes("paginat") == true
    }
    commonHeaders = Array(Self.headers(namedIn: [document["info"] ?? [:]] + lists).prefix(20))
    for entry in document["paths"]?.members ?? [] where entry.key.hasPrefix("/") {
      guard let item = schemas.resolved(entry.value) else {
        leftOut.append(
          Omission(method: "GET", path: entry.key, reason: Self.reason(referringTo: entry.value["$ref"]?.string)))
        continue
      }
      for member in item.members ?? [] where Self.methods.contains(member.key) {
        let path = basePath(of: [member.value, item, document]) + entry.key.text(before: "?").text(before: "#")
        let method = member.key.uppercased()
        do {
          try read(
            member.value, method: method, path: path, suffix: entry.key.drop { !"?#".contains($0) },
            shared: item["parameters"]?.elements ?? [])
        } catch {
          leftOut.append(Omission(method: method, path: path, reason: "\(error)"))
        }
      }
    }
    samples = Conventions.share(among: samples)
  }

  private static func reason(referringTo reference: String?) -> String {
    let named = Wording.quoted(reference?.text(before: "#") ?? "")
    return reference?.hasPrefix("#") != false
      ? "it refers to something that the description does not have"
      : "it refers to another file or a URL, \(named), which is never fetched; bundle the description into one file"
  }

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

  private mutating func read(_ own: JSON, method: String, path: String, suffix: Substring, shared: [JSON]) throws {
    guard method == "GET" || method == "POST" else { throw InputError(Self.write) }
    guard let operation = schemas.resolved(own) else { throw InputError(Self.reason(referringTo: own["$ref"]?.string)) }
    let responses = (operation["responses"]?.members ?? []).filter {
      ["200", "206", "2XX", "DEFAULT"].contains($0.key.uppercased()) || $0.key == "201" && method == "GET"
    }
    let found = responses.min { $0.key < $1.key }?.value ?? [:]
    guard let response = schemas.resolved(found) else {
      throw InputError(Self.reason(referringTo: found["$ref"]?.string))
    }
    guard let schema = schemas.schema(in: response, types: ["json", "*/*"]) else {
      throw InputError(method == "POST" ? Self.write : "it has no reply in JSON")
    }
    let parameters = schemas.parameters(of: operation, shared: shared)
    let hints = PagingHints(of: operation, in: document, parameters: parameters) ?? PagingHints()
    let mayPage = hints.position != nil || parameters.contains { $0.kind != nil || $0.isSize }
    let isOfItem =
      method == "GET" && !path.hasSuffix("}") && SchemaEnvelope.isOfItem(schema) && parameters.contains(where: \.isSize)
      && parameters.contains { $0.kind != nil }
    let envelope =
      isOfItem
      ? SchemaEnvelope(listOf: schema, schemas: schemas) : SchemaEnvelope(schema, schemas: schemas, isShallow: !mayPage)
    let request = SavedExchange(
      method: method, target: Target(path),
      headers: headers(
        of: response,
        named: Self.headers(namedIn: [operation] + parameters.compactMap(\.schema)) + (mayPage ? commonHeaders : [])),
      body: envelope.body, matches: Self.matches(in: suffix, among: parameters))
    if let sample = sample(of: request, envelope, parameters: parameters, hints: hints) {
      return samples.append(sample)
    }
    if let reference = schema.brokenReference ?? (mayPage ? envelope.brokenReference : nil) {
      throw InputError(Self.reason(referringTo: reference))
    }
    let unpaged = "no list with a way to its next page is declared"
    let isUnsure = mayPage || !envelope.lists.isEmpty && envelope.body["id"] == nil
    guard method == "GET" else { throw InputError(isUnsure ? "it is taken for a write, as \(unpaged)" : Self.write) }
    var items = SchemaItems(schemas)
    let doubt = isUnsure ? "that it is not paged, as \(unpaged)" : nil
    calls.append(FixedDraft(request, template: items.reply(schema), doubt: doubt))
  }

  /// Nil for an operation that is not paged.
  private func sample(
    of exchange: SavedExchange, _ envelope: SchemaEnvelope, parameters: [Parameter], hints: PagingHints
  )
    -> ListSample?
  {
    let steps = exchange.target?.segments ?? []
    // The prose of a parameter may say which list it pages.
    let said = Set(parameters.filter { $0.isSize || $0.kind != nil }.flatMap(\.remark.stems))
    let candidates = envelope.lists.map { path, element in
      ListChoice.Candidate(path: path, isOfValues: element.type != "object") {
        if path == hints.listPath { Sign.proof.twice }
        if Words(path.last ?? "").stems.contains(where: said.contains) { Sign.hint }
      }
    }
    guard let choice = ListChoice(among: candidates, at: exchange.target),
      let element = envelope.lists.first(where: { $0.path == choice.path })?.element
    else { return nil }
    var exchange = exchange
    exchange.body[path: choice.path] = ["object", ""].contains(element.type) ? [[:]] : ["id"]
    if let path = hints.relativeLink { exchange.body[path: path] = "/" }
    let doubt = choice.doubt ?? envelope.doubt(aboutListAt: choice.path)
    var (sample, items) = (ListSample([exchange], listPath: choice.path, doubt: doubt), SchemaItems(schemas))
    sample.hints = hints
    sample.hints.note(sentBackIn: parameters, from: Onward(sample.pages[0], in: sample))
    sample.declaration = ListSample.Declaration(
      parameters: parameters, item: ItemDraft(outline: Outline([:]), idPath: [], doubt: nil),
      optional: envelope.optional,
      nullable: envelope.nullable, remarks: envelope.remarks, examples: envelope.examples)
    let witness = sample.witness
    let (onward, position) = (witness.onward[0], witness.position())
    // One thing may have a list among its fields, and a write may be sent the list that it gives back.
    let beside = choice.path.indices.flatMap { exchange.body[path: Array(choice.path[..<$0])]?.members ?? [] }
    let endsInID = steps.last?.includes("{") == true
    let isOneThing = beside.contains { ItemDraft.isID(Words($0.key)) }
    let isSent = parameters.contains { $0.isList && [$0.name] == choice.path && element.type == "object" }
    let hasMoreSigns =
      parameters.contains(where: \.isSize) || onward.hasMore || onward.saysMore != nil || onward.total != nil
    let isWrite = exchange.method == "POST" && (isSent || !hasMoreSigns)
    let isShown =
      position?.isDerived == true
      ? exchange.method == "GET" && !isOneThing && (!endsInID || onward.link != nil)
      : !(isOneThing && endsInID) && !isWrite
    guard hints.listPath != nil || position != nil && isShown else { return nil }
    let item = items.item(element, list: sample.name)
    sample.declaration?.item = item
    return sample
  }

  /// A description lists each path once, so it tells the calls on one route apart as `/?action=list` or `/#Target=List`.
  private static func matches(in suffix: Substring, among parameters: [Parameter]) -> [CallNaming.Match] {
    URLText.pairs(in: String(suffix.dropFirst())).compactMap { pair in
      guard let value = pair.value, Names.isName(pair.name), !value.isEmpty, !value.includes("{") else { return nil }
      let header = parameters.first { $0.name == "header:" + pair.name }
      return CallNaming.Match(name: header?.name ?? pair.name, value: value)
    }
  }

  private static let write: String = "it is a write"

  /// Some headers are only named in the `description` of the API, an operation or a parameter.
  private static func headers(namedIn parts: [JSON]) -> [String] {
    let texts: [String] = parts.compactMap { $0["description"]?.string }
    let terms: [String] = texts.flatMap {
      $0.utf8.split { !$0.isLetter && !$0.isOne(of: "-") }.map { String(utf8: $0) }
    }
    let link = zip(terms, terms.dropFirst()).contains { $0 == "Link" && $1.hasPrefix("header") } ? ["Link"] : []
    return link + terms.filter { $0.lowercased().hasPrefix("x-") && Words(header: $0).isAboutPaging() }.uniqued()
  }

  /// Each with a value of its type.
  private func headers(of response: JSON, named: [String]) -> [HTTPHeader] {
    ((response["headers"]?.members ?? []) + named.map { JSON.Member($0, [:]) }).uniqued { $0.key.lowercased() }.map {
      header in
      let (words, declared) = (Words(header.key), schemas.resolved(header.value) ?? [:])
      let (type, remark) = (schemas.plain(declared["schema"] ?? declared).type, Words(remark: declared))
      let value =
        if words.all == ["link"] {
          #"<https://example.com/>; rel="next""#
        } else if type == "boolean" || words.has("has") {
          "false"
        } else if type != "integer", words.meets(Lexicon.links) || remark.has("url", "uri") {
          "https://example.com/"
        } else {
          type != "integer" && (words.meets(Lexicon.tokens) || remark.meets(Lexicon.tokens)) ? "text" : "1"
        }
      return HTTPHeader(header.key, value)
    }
  }
}

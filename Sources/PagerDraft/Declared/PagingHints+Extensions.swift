import PagerCore
import PagerFormats

/// The extensions by which makers of SDKs declare paging.
extension PagingHints {
  /// Nil if the operation has none of them.
  init?(of operation: JSON, in document: JSON, parameters: [Parameter]) {
    self.init()
    if let azure = operation["x-ms-pageable"] {
      listPath = [azure["itemName"]?.string ?? "value"]
      guard let link = azure["nextLinkName"]?.string else { return nil }
      roles[[link]] = .nextURL
      followLinks(parameters)
    } else if let speakeasy = operation["x-speakeasy-pagination"] {
      read(speakeasy: speakeasy, parameters: parameters)
    } else if let fern = operation["x-fern-pagination"], fern != false {
      read(fern: fern == true ? document["x-fern-pagination"] ?? [:] : fern, parameters: parameters)
    } else if !read(linksOf: operation) {
      return nil
    }
  }

  /// A position whose name says nothing shows as a text that the reply gives and a parameter takes back.
  mutating func note(sentBackIn parameters: [Parameter], from reply: Onward) {
    let ranked = parameters.filter { $0.kind != nil }
    guard position == nil, ranked.isEmpty || !reply.hasMore && reply.saysMore == nil else { return }
    let texts = reply.leaves.filter { $0.value.string != nil && $0.number == nil && $0.direction != .prev }
    for parameter in ranked.isEmpty ? parameters : ranked
    where parameter.schema?["type"] == "string" && !parameter.isRequired && !parameter.isNumber {
      let isSaid =
        parameter.remark.has("next", "cursor", "pagination", "paginating", "previous", "prior")
        || parameter.words.meets(Lexicon.tokens) && !parameter.isCredential
      let names = [["next"] + parameter.words.all] + (isSaid && !parameter.isDate ? [parameter.words.all] : [])
      let prose = parameter.remark.all.joined()
      let given = texts.first { leaf in
        let mayLeadOn = leaf.direction == .next || leaf.direction != nil && leaf.words.isAboutPaging()
        let isInProse = leaf.words.all.count > 1 && prose.includes(leaf.words.all.joined())
        return names.contains(leaf.words.all) || mayLeadOn && leaf.link == nil && isInProse
      }
      guard let leaf = given else { continue }
      (position, strategy, roles[leaf.path]) = (parameter.name, .cursor, .next)
      return
    }
  }

  /// OpenAPI's own way: a link from the reply to the same operation, which passes on a value.
  private mutating func read(linksOf operation: JSON) -> Bool {
    let links = (operation["responses"]?.members ?? []).flatMap { $0.value["links"]?.members ?? [] }.map(\.value)
    let passed = links.filter { $0["operationId"] != nil && $0["operationId"] == operation["operationId"] }
      .flatMap { $0["parameters"]?.members ?? [] }
    for (name, source) in passed.map({ ($0.key, $0.value.string ?? "") }) where !Words(source).meets(Lexicon.previous) {
      if source.hasPrefix("$response.body#") {
        roles[source.pieces(separator: "/").dropFirst().map(JSON.unescapingPointer)] = .next
      } else if source.hasPrefix("$response.header.") {
        roles[["header:" + source.dropFirst("$response.header.".count)]] = .next
      } else {
        continue
      }
      position = name.hasPrefix("query.") ? String(name.dropFirst("query.".count)) : name
      return true
    }
    return false
  }

  private mutating func read(speakeasy: JSON, parameters: [Parameter]) {
    for input in speakeasy["inputs"]?.elements ?? [] {
      guard let own = input["name"]?.string, let type = input["type"]?.string else { continue }
      let name = parameters.first { [own, "header:" + own].contains($0.name) }?.name ?? own
      if type == "limit" {
        size = name
      } else if let kind = Strategy(rawValue: type) {
        position = name
        strategy = kind
      }
    }
    let outputs = speakeasy["outputs"] ?? [:]
    listPath = Self.path(outputs["results"])
    let cursor = Self.path(outputs["nextCursor"]) ?? []
    // `$.data[-1].id` and `$.data[(@.length-1)].id` are fields of the last item.
    if let last = cursor.firstIndex(where: { $0.hasSuffix("-1") || $0.hasSuffix("-1)") || $0 == "-1:" }) {
      (strategy, listPath, key) = (.keyset, Array(cursor[..<last]), Array(cursor[(last + 1)...]))
    } else {
      note(.next, at: outputs["nextCursor"])
    }
    note(.totalPages, at: outputs["numPages"])
    note(.nextURL, at: outputs["nextUrl"])
    if position == nil { followLinks(parameters) }
  }

  private mutating func read(fern: JSON, parameters: [Parameter]) {
    func parameter(_ key: String) -> String? { Self.path(fern[key])?.joined(separator: ".") }
    listPath = Self.path(fern["results"])
    size = parameter("step")
    note(.next, at: fern["next_cursor"])
    note(.hasNext, at: fern["has-next-page"])
    note(.nextURL, at: fern["next_uri"] ?? fern["next_path"])
    relativeLink = Self.path(fern["next_path"])
    if let cursor = parameter("cursor") {
      position = cursor
      strategy = .cursor
    } else if let offset = parameter("offset") {
      let words = Parameter(name: offset).words
      (position, strategy) = (
        offset, words.has("page") || (size == nil && !words.meets(Lexicon.offsets)) ? .page : .offset
      )
    } else {
      followLinks(parameters)
    }
  }

  /// A client that only follows links needs no parameter to be declared.
  private mutating func followLinks(_ parameters: [Parameter]) {
    guard !parameters.contains(where: { $0.kind != nil }) else { return }
    position = "$skiptoken"
    strategy = .cursor
  }

  private mutating func note(_ role: Placeholder.Name, at expression: JSON?) {
    if let path = Self.path(expression) { roles[path] = role }
  }

  /// Reads `$.data.items`, `$['data']['items']` and `$response.data.items`.
  private static func path(_ expression: JSON?) -> [String]? {
    guard let text = expression?.string else { return nil }
    let steps = text.pieces(separator: "[").flatMap { part -> [String] in
      guard case (let inside, let rest?) = part.cut(at: "]") else { return part.pieces(separator: ".") }
      return [inside.filter { !"'\"".contains($0) }] + rest.pieces(separator: ".")
    }
    return steps.drop { $0.hasPrefix("$") }.filter { $0 != "*" }
  }
}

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
    } else {
      return nil
    }
  }

  private mutating func read(speakeasy: JSON, parameters: [Parameter]) {
    for input in speakeasy["inputs"]?.elements ?? [] {
      guard let name = input["name"]?.string, let type = input["type"]?.string else { continue }
      if type == "limit" {
        size = name
      } else if let kind = Strategy(rawValue: type) {
        position = name
        strategy = kind
      }
    }
    let outputs = speakeasy["outputs"] ?? [:]
    listPath = Self.path(outputs["results"])
    // A cursor that is taken from the last item is its id.
    if outputs["nextCursor"]?.string?.includes("[") == true {
      strategy = .keyset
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
    guard !parameters.contains(where: { PositionGuess.rank(of: $0) > 0 }) else { return }
    position = "$skiptoken"
    strategy = .cursor
  }

  private mutating func note(_ role: Placeholder.Name, at expression: JSON?) {
    if let path = Self.path(expression) { roles[path] = role }
  }

  /// Reads `$.data.items` and `$response.data.items`.
  private static func path(_ expression: JSON?) -> [String]? {
    expression?.string.map { Array($0.text(before: "[").pieces(separator: ".").drop { $0.hasPrefix("$") }) }
  }
}

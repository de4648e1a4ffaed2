import PagerFormats

/// Which GraphQL operation a request names.
struct GraphQLRequest {
  static let nameParameter: String = "operationName"

  private let operationName: String?
  /// Nil for a persisted query.
  private let document: Result<GraphQLQuery, any Error>?

  init(document: String?, operationName: String?) {
    self.operationName = operationName
    self.document = document.map { text in Result { try GraphQLQuery(reading: text, operationName: operationName) } }
  }

  var query: GraphQLQuery? { try? document?.get() }

  var mistake: APIError? {
    guard case .failure(let error) = document else { return nil }
    return APIError(.invalidParameter, "the GraphQL query cannot be read: \(error)", parameter: "query")
  }

  /// What an endpoint's `operation` may call it, the best match first.
  var names: [String] {
    let path = query?.mainPath ?? []
    let paths = path.indices.reversed().map { path[...$0].joined(separator: ".") }
    return ([operationName ?? query?.name] + paths + [query?.firstField?.name]).compactMap { $0 }
  }

  /// Why it is none of these operations.
  func mismatch(with known: [String]) -> String {
    let most = 50
    let shown = known.prefix(most).map(Wording.quoted) + (known.count > most ? ["\(known.count - most) more"] : [])
    let asked =
      names.isEmpty
      ? "the request names no operation"
      : "no endpoint has the operation \(Wording.list(names.uniqued().map(Wording.quoted), "or"))"
    return "\(mistake?.message ?? asked); this route has \(Wording.list(shown))"
  }
}

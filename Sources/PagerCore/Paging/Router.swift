import PagerFormats
import PagerHTTP

/// Finds the endpoint for a request.
struct Router: Sendable {
  private typealias Entry = (endpoint: Endpoint, route: Route)

  struct Match {
    let endpoint: Endpoint
    let route: Route
    let parameters: Parameters
  }

  /// The most specific first.
  private let entries: [Entry]
  /// Whether a request's headers can decide which endpoint it reaches, or whether it is let in.
  let readsHeaders: Bool

  init(_ endpoints: [Endpoint]) throws {
    let entries = endpoints.routes
    var taken: [String: Entry] = [:]
    for entry in entries {
      let headers = entry.endpoint.matchHeaders.map { "\($0.name.lowercased()):\($0.value)" }.sorted()
      let values = entry.endpoint.matchParameters(of: entry.route).map { [$0.name, $0.value].description }.sorted()
      for method in entry.endpoint.methods(of: entry.route) where !entry.endpoint.isImplied(entry.route) {
        let operations = entry.endpoint.operations(of: entry.route)
        for operation in operations.isEmpty ? [""] : operations {
          let key = "\(method) \(entry.route.pattern) \(headers) \(values) \(operation)"
          guard let first = taken.updateValue(entry, forKey: key) else { continue }
          throw InputError(
            "\(method) \(entry.route.text)\(operation.isEmpty ? "" : " for \(Wording.quoted(operation))") is already the "
              + "route of \(Wording.quoted(first.endpoint.name)) (\(first.route.place)); give "
              + "\(Wording.quoted(entry.endpoint.name)) another path, method, operation, match_params or match_headers",
            at: entry.route.place)
        }
      }
    }
    func rank(_ entry: Entry) -> [Int] {
      entry.route.specificity + [entry.endpoint.operations(of: entry.route).isEmpty ? 0 : 1]
        + [entry.endpoint.matchHeaders.count + entry.endpoint.matchParameters(of: entry.route).count]
    }
    // The sort is stable.
    self.entries = entries.sorted { rank($1).lexicographicallyPrecedes(rank($0)) }
    readsHeaders = endpoints.contains(where: \.readsHeaders)
  }

  func match(_ request: HTTPRequest, at address: Address) throws -> Match {
    let pieces = address.path.pieces(separator: "/")
    let method = request.method == "HEAD" ? "GET" : request.method
    var (allowed, unmet) = ([String](), [String]())
    let parameters = Parameters(query: address.query, body: request.body, headers: request.headers)
    for index in entries.indices where entries[index].route.segments.count == pieces.count {
      let (endpoint, route) = entries[index]
      guard let captured = route.match(pieces) else { continue }
      let methods = endpoint.methods(of: route)
      if !methods.contains(method) {
        allowed += methods.filter { !allowed.contains($0) }
      } else if let need = Self.need(of: entries[index], unmetBy: request, parameters) {
        unmet.append(need)
      } else {
        guard endpoint.operations(of: route).isEmpty else {
          parameters.openBatch()
          let chosen = try choose(among: rivals(from: index, for: request, parameters, method: method), by: parameters)
          parameters.capture(chosen.route.match(pieces) ?? [])
          return Match(endpoint: chosen.endpoint, route: chosen.route, parameters: parameters)
        }
        parameters.capture(captured)
        return Match(endpoint: endpoint, route: route, parameters: parameters)
      }
    }
    let shown = Wording.quoted(Masker(for: []).url(address.path))
    guard unmet.isEmpty else {
      let needs = unmet.uniqued()
      let named = needs.prefix(8) + (needs.count > 8 ? ["one of \(needs.count - 8) more"] : [])
      throw parameters.mistake ?? APIError(.notFound, "\(method) \(shown) needs \(Wording.list(Array(named), "or"))")
    }
    guard allowed.isEmpty else { throw APIError.methodNotAllowed(request.method, allowed: allowed) }
    throw APIError(.notFound, "there is nothing at \(shown)" + hint(for: pieces))
  }

  /// What tells an entry from the others on its route, if the request has not got it.
  private static func need(of entry: Entry, unmetBy request: HTTPRequest, _ parameters: Parameters) -> String? {
    if let header = entry.endpoint.matchHeaders.first(where: { request.headers[$0.name] != $0.value }) {
      return "the header \"\(header.name): \(header.value)\""
    }
    return entry.endpoint.matchParameters(of: entry.route).first { parameters[$0.name] != $0.value }
      .map { "\($0.name)=\($0.value)" }
  }

  /// The entries that only a GraphQL operation tells from this one.
  private func rivals(from index: Int, for request: HTTPRequest, _ parameters: Parameters, method: String) -> [Entry] {
    let pattern = entries[index].route.pattern
    return entries[index...].filter { endpoint, route in
      route.operation.write == nil && route.pattern == pattern && endpoint.methods(of: route).contains(method)
        && Self.need(of: (endpoint, route), unmetBy: request, parameters) == nil
    }
  }

  private func choose(among rivals: [Entry], by parameters: Parameters) throws -> Entry {
    let asked = parameters.graphQL ?? GraphQLRequest(document: nil, operationName: nil)
    for name in asked.names {
      if let entry = rivals.first(where: { $0.operations(of: $1).contains(name) }) { return entry }
    }
    if let entry = rivals.first(where: { $0.operations(of: $1).isEmpty }) { return entry }
    let reason =
      parameters.json?.elements != nil
      ? "a batch of several queries is not supported; send each in a request of its own"
      : parameters.mistake?.message ?? asked.mismatch(with: rivals.flatMap(\.endpoint.operations).uniqued())
    var error = APIError(.invalidParameter, reason)
    error.isForGraphQL = true
    throw error
  }

  private func hint(for pieces: [String]) -> String {
    // Fill each route's parameters from the path, so that only its fixed text is compared.
    let filled = entries.map { entry in
      entry.route.segments.enumerated().map { index, segment in
        if case .literal(let text) = segment { text } else { index < pieces.count ? pieces[index] : "{}" }
      }.joined(separator: "/")
    }
    guard let nearest = Wording.nearest(to: pieces.joined(separator: "/"), among: filled),
      let entry = filled.firstIndex(of: nearest).map({ entries[$0] })
    else { return "" }
    return "; the nearest route is \(entry.endpoint.methods(of: entry.route)[0]) \(entry.route.text)"
  }
}

extension [Endpoint] {
  /// In the order of precedence: what `--writable` adds gives way to what the config says.
  package var routes: [(endpoint: Endpoint, route: Route)] {
    let all = flatMap { endpoint in endpoint.routes.map { (endpoint: endpoint, route: $0) } }
    return all.filter { !$0.isImplied($1) } + all.filter { $0.isImplied($1) }
  }
}

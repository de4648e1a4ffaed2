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
      for method in entry.endpoint.methods(of: entry.route) where !entry.endpoint.isImplied(entry.route) {
        let operations = entry.endpoint.operations(of: entry.route)
        for operation in operations.isEmpty ? [""] : operations {
          let key = "\(method) \(entry.route.pattern) \(headers) \(operation)"
          guard let first = taken.updateValue(entry, forKey: key) else { continue }
          throw InputError(
            "\(method) \(entry.route.text)\(operation.isEmpty ? "" : " for \(Wording.quoted(operation))") is already the "
              + "route of \(Wording.quoted(first.endpoint.name)) (\(first.route.place)); give "
              + "\(Wording.quoted(entry.endpoint.name)) another path, method, operation or match_headers",
            at: entry.route.place)
        }
      }
    }
    func rank(_ entry: Entry) -> [Int] {
      entry.route.specificity + [entry.endpoint.operations(of: entry.route).isEmpty ? 0 : 1]
        + [entry.endpoint.matchHeaders.count]
    }
    // The sort is stable.
    self.entries = entries.sorted { rank($1).lexicographicallyPrecedes(rank($0)) }
    readsHeaders = endpoints.contains(where: \.readsHeaders)
  }

  func match(_ request: HTTPRequest, at address: Address) throws -> Match {
    let pieces = address.path.pieces(separator: "/")
    let method = request.method == "HEAD" ? "GET" : request.method
    var (allowed, unmet) = ([String](), [HTTPHeader]())
    for index in entries.indices where entries[index].route.segments.count == pieces.count {
      let (endpoint, route) = entries[index]
      guard let captured = route.match(pieces) else { continue }
      let methods = endpoint.methods(of: route)
      if !methods.contains(method) {
        allowed += methods.filter { !allowed.contains($0) }
      } else if let header = endpoint.matchHeaders.first(where: { request.headers[$0.name] != $0.value }) {
        unmet.append(header)
      } else {
        let parameters = Parameters(query: address.query, body: request.body, headers: request.headers)
        guard endpoint.operations(of: route).isEmpty else {
          parameters.openBatch()
          let chosen = try choose(among: rivals(from: index, for: request, method: method), by: parameters)
          parameters.capture(chosen.route.match(pieces) ?? [])
          return Match(endpoint: chosen.endpoint, route: chosen.route, parameters: parameters)
        }
        parameters.capture(captured)
        return Match(endpoint: endpoint, route: route, parameters: parameters)
      }
    }
    let shown = Wording.quoted(Masker(for: []).url(address.path))
    guard unmet.isEmpty else {
      let headers = Wording.list(unmet.map { "\"\($0.name): \($0.value)\"" }, "or")
      throw APIError(.notFound, "\(method) \(shown) needs the header \(headers)")
    }
    guard allowed.isEmpty else { throw APIError.methodNotAllowed(request.method, allowed: allowed) }
    throw APIError(.notFound, "there is nothing at \(shown)" + hint(for: pieces))
  }

  /// The entries that only a GraphQL operation tells from this one.
  private func rivals(from index: Int, for request: HTTPRequest, method: String) -> [Entry] {
    let pattern = entries[index].route.pattern
    return entries[index...].filter { endpoint, route in
      route.operation.write == nil && route.pattern == pattern && endpoint.methods(of: route).contains(method)
        && endpoint.matchHeaders.allSatisfy { request.headers[$0.name] == $0.value }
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

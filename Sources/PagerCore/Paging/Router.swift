import PagerFormats
import PagerHTTP

/// Finds the endpoint for a request.
struct Router: Sendable {
  struct Match {
    let endpoint: Endpoint
    let route: Route
    let captured: [(name: String, raw: String)]
  }

  /// The most specific first.
  private let entries: [(endpoint: Endpoint, route: Route)]
  /// Whether a request's headers can decide which endpoint it reaches, or whether it is let in.
  let readsHeaders: Bool

  init(_ endpoints: [Endpoint]) throws {
    let entries = endpoints.routes
    var taken: [String: (endpoint: Endpoint, route: Route)] = [:]
    for entry in entries {
      let headers = entry.endpoint.matchHeaders.map { "\($0.name.lowercased()):\($0.value)" }.sorted()
      for method in entry.endpoint.methods(of: entry.route) where !entry.endpoint.isImplied(entry.route) {
        guard let first = taken.updateValue(entry, forKey: "\(method) \(entry.route.pattern) \(headers)") else {
          continue
        }
        throw InputError(
          "\(method) \(entry.route.text) is already the route of \(Wording.quoted(first.endpoint.name)) "
            + "(\(first.route.place)); give \(Wording.quoted(entry.endpoint.name)) another path, method or match_headers",
          at: entry.route.place)
      }
    }
    func rank(_ entry: (endpoint: Endpoint, route: Route)) -> [Int] {
      entry.route.specificity + [entry.endpoint.matchHeaders.count]
    }
    // The sort is stable.
    self.entries = entries.sorted { rank($1).lexicographicallyPrecedes(rank($0)) }
    readsHeaders = endpoints.contains(where: \.readsHeaders)
  }

  func match(_ request: HTTPRequest, path: String) throws -> Match {
    let pieces = path.pieces(separator: "/")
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
        return Match(endpoint: endpoint, route: route, captured: captured)
      }
    }
    let shown = Wording.quoted(Masker(for: []).url(path))
    guard unmet.isEmpty else {
      let headers = Wording.list(unmet.map { "\"\($0.name): \($0.value)\"" }, "or")
      throw APIError(.notFound, "\(method) \(shown) needs the header \(headers)")
    }
    guard allowed.isEmpty else { throw APIError.methodNotAllowed(request.method, allowed: allowed) }
    throw APIError(.notFound, "there is nothing at \(shown)" + hint(for: pieces))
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

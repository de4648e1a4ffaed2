import PagerFormats
import PagerHTTP

/// A request that has found its endpoint. It holds nothing of a sandbox, so a repeated request can reuse it.
final class Call: Sendable {
  /// What it asks for, read and checked.
  enum Input {
    case page(PageRequest)
    case item(id: String, in: ListKey, of: Dataset)
    case write(WriteRequest)
    case fixed
    case invalid(APIError)
  }

  let endpoint: Endpoint
  let route: Route
  let address: Address
  let parameters: Parameters
  /// The scheme and host of links.
  let origin: String
  let input: Input

  init(_ request: HTTPRequest, address: Address, match: Router.Match, origin: String) {
    endpoint = match.endpoint
    route = match.route
    self.address = address
    self.origin = origin
    parameters = match.parameters
    do {
      input = try Self.read(parameters, of: request, match: match)
    } catch {
      input = .invalid(APIError(error))
    }
  }

  private static func read(_ parameters: Parameters, of request: HTTPRequest, match: Router.Match) throws -> Input {
    let (endpoint, route) = (match.endpoint, match.route)
    for name in endpoint.requiredHeaders where request.headers[name]?.isEmpty != false {
      throw APIError(.unauthorized, "the header \(name) is required")
    }
    if let mistake = parameters.mistake, !endpoint.isConstant { throw mistake }
    // An argument that cannot be read must not pass for one that was left out.
    if endpoint.readsArguments, var mistake = parameters.graphQL?.mistake {
      mistake.isForGraphQL = true
      throw mistake
    }
    if case .page(let paging) = route.operation {
      try CarriedParameters(paging, route: route)?.restore(into: parameters)
    }
    for name in endpoint.requiredParameters(of: route) where parameters[name]?.isEmpty != false {
      throw APIError.missing(name)
    }
    if case .write(let kind, let paging) = route.operation {
      return .write(try WriteRequest(kind, method: request.method, parameters: parameters, paging: paging, at: route))
    }
    for (name, exception) in endpoint.unsupportedParameters {
      guard let value = parameters[name], !value.isEmpty, value != exception else { continue }
      let message = "the parameter \(name) is not supported here" + (exception.map { ", except as \($0)" } ?? "")
      throw APIError(.invalidParameter, message, parameter: name, value: value)
    }
    for name in endpoint.integerParameters { _ = try parameters.integer(name, in: 0...Int.max) }
    return switch route.operation {
    case .page(let paging):
      .page(try PageRequest(parameters, paging: paging, isSpelledForHeaders: endpoint.spellsPositionsForHeaders))
    case .item(let paging):
      .item(id: parameters["id"] ?? "", in: ListKey(paging) { parameters[$0] }, of: paging.dataset)
    case .fixed, .write: .fixed
    }
  }

  /// For the journal, whether or not it was valid.
  var positionOutsideURL: (name: String, value: String)? {
    guard parameters.hasBody || endpoint.readsHeaders, case .page(let paging) = route.operation else { return nil }
    return parameters.first(of: paging.positionParameters).flatMap { parameters.inURL($0.name) == nil ? $0 : nil }
  }

  func url(from start: String) -> String {
    let query = ((address.query.isEmpty ? [] : [address.query]) + matchesOutsideURL).joined(separator: "&")
    return start + URLText.sanitize(address.path + (query.isEmpty ? "" : "?" + query))
  }

  /// A link must reach this endpoint, although the request may have named it in its body.
  private var matchesOutsideURL: [String] {
    endpoint.matchParameters(of: route).filter { parameters.inURL($0.name) == nil }.map {
      URLText.encode($0.name) + "=" + URLText.encode($0.value)
    }
  }

  /// The URL of a route of the same endpoint.
  func url(of route: Route, filling value: (String) -> String) -> String {
    start(isRelative: false) + route.path(filling: value)
  }

  /// This request's URL at another position; nil leaves it out. `bound` is a position parameter that stays.
  func url(at value: String?, isBefore: Bool, keeping bound: String?, paging: Paging, from start: String) -> String? {
    let names = isBefore ? paging.before : paging.position
    guard let usualName = names.first(where: { !Parameters.isHeader($0) }) else { return nil }
    var (path, pending) = (URLText.sanitize(address.path), value)
    let inPath = route.segments.contains {
      if case .capture(let name, _, _) = $0 { names.contains(name) } else { false }
    }
    if inPath, let value {
      path = route.path { names.contains($0) ? value : parameters[$0] ?? "" }
      pending = nil
    }
    var query = ""
    func add(_ pair: String) { query += (query.isEmpty ? "?" : "&") + pair }
    // OData's clients look for `$skiptoken` as it is.
    func add(name: String, value: String) { add(URLText.encode(name, keeping: "$") + "=" + URLText.encode(value)) }
    let remembered = value == nil ? [] : CarriedParameters(paging, route: route)?.names ?? []
    // Where the size's name gives the direction, it changes with it.
    let sizes = paging.takesBothBounds ? [paging.size.parameters, paging.size.backwardParameters] : [[], []]
    for pair in parameters.query where !remembered.contains(pair.name) {
      if sizes[isBefore ? 0 : 1].contains(pair.name), let other = sizes[isBefore ? 1 : 0].first {
        if parameters[other] == nil { add(name: other, value: pair.value ?? "") }
      } else if !paging.positionParameters.contains(pair.name) || pair.name == bound {
        add(parameters.spell(pair, without: paging.positionParameters.filter { $0 != bound }))
      } else if let value = pending, names.contains(pair.name) {
        add(name: pair.name, value: value)
        pending = nil
      }
    }
    if let pending { add(name: usualName, value: pending) }
    for (name, carried) in parameters.carried where value == nil && parameters.inURL(name) == nil {
      add(name: name, value: carried)
    }
    for pair in matchesOutsideURL { add(pair) }
    return start + path + query
  }

  /// What starts the URLs in items. An image is the same in any sandbox, but an item's own route is not.
  var itemOrigin: String {
    address.prefix.isEmpty || endpoint.paging?.dataset.usesOrigin != true ? origin : start(isRelative: false)
  }

  /// The body of a reply that is one item.
  func body(of serial: Int, in list: LiveList) throws -> [UInt8] {
    if let template = endpoint.itemBody {
      return try template.render(ReplyValues(call: self, item: list.item(serial, origin: itemOrigin)), isJSON: true)
    }
    var writer = ByteWriter()
    var origin = itemOrigin
    origin.withUTF8 { list.write(serial, origin: $0, to: &writer) }
    return writer.bytes
  }

  /// What comes before the path in a link.
  func start(isRelative: Bool) -> String {
    (isRelative ? URLText.splitOrigin(origin)?.rest ?? "" : origin) + address.prefix
  }
}

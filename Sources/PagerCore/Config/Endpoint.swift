import PagerFormats
import PagerHTTP

/// One endpoint of a config: its routes, its paging and the templates of its replies.
package final class Endpoint: Sendable {
  static let keys: [String] =
    ["path", "paging", "body", "headers", "status", "preset", "description", "methods", "match_headers", "required"]
    + ["required_headers", "example", "errors", "unsupported", "auth", "etag", "change", "operation", "match_params"]
    + Paging.keys

  package let name: String
  package let summary: String
  package let routes: [Route]
  package let matchHeaders: [HTTPHeader]
  private let matchParameters: [(name: String, value: String)]
  /// The GraphQL operations that it answers, by their names or fields. With none, it takes any request.
  package let operations: [String]
  let readsArguments: Bool
  private let required: [String]
  package let requiredHeaders: [String]
  /// Each with the one value, if any, that changes nothing and so is let through.
  let unsupportedParameters: [(name: String, exception: String?)]
  package let needsToken: Bool
  let issuesToken: Bool
  package let hasETag: Bool
  /// Whether a header can decide that a request is for this endpoint, or what it asks.
  let readsHeaders: Bool
  /// A position that travels in a header, either way, is `HeaderText` everywhere: a client may take it from one place
  /// and send it in another.
  let spellsPositionsForHeaders: Bool
  /// Keys to add to each item or edge.
  package let elementAdditions: BodyTemplate?
  let createsAtHead: Bool
  /// What a request to a fixed endpoint does to a list.
  let change: ChangeTemplate?
  /// Nil for a fixed reply.
  package let paging: Paging?
  package let reply: ReplyTemplate
  /// What goes around one item. Nil for the bare item.
  package let itemBody: BodyTemplate?
  package let errors: ErrorReplies
  let signals: ReplySignals
  /// Parameters that a template takes as integers.
  package let integerParameters: [String]
  private let methods: [String]
  private let hasImpliedWrites: Bool
  package let example: [(name: String, value: String)]

  /// `isWritable` is the user's `--writable`.
  init(name: String, _ node: Node, paging: Paging?, change: ChangeTemplate?, isWritable: Bool) throws {
    self.name = name
    self.paging = paging
    let paths = try node.required("path")
    guard !paths.oneOrMany.isEmpty else { throw paths.mistake("an endpoint needs at least one path") }
    self.change = change
    operations = try node["operation"]?.names().uniqued() ?? []
    if let empty = node["operation"], operations.isEmpty { throw empty.mistake("operation needs a name") }
    readsArguments = Paging.keys.compactMap { node[$0]?.json }.contains(where: Parameters.namesArgument)
    methods = try node["methods"].map(Self.readMethods) ?? (operations.isEmpty ? ["GET"] : ["POST", "GET"])
    hasImpliedWrites = isWritable && node["writes"] == nil && node["item_path"] != nil
    routes =
      try paths.oneOrMany.map { try Route($0, for: paging.map(Operation.page) ?? .fixed) }
      + (node["item_path"]?.oneOrMany ?? []).map { try Route($0, for: paging.map(Operation.item) ?? .fixed) }
      + (paging.map { [hasImpliedWrites] in try Self.writeRoutes(node, paging: $0, isImplied: hasImpliedWrites) } ?? [])
    createsAtHead = try node["create_at"]?.choice("create_at", among: ["head", "tail"]) != "tail"
    unsupportedParameters = try (node["unsupported"]?.oneOrMany ?? []).map { entry in
      guard entry.entries != nil else { return (try entry.name(), nil) }
      try entry.allowKeys(["param", "unless"])
      return (try entry.required("param").name(), try entry.required("unless").name())
    }
    needsToken = try node["auth"]?.choice("auth", among: ["token"]) != nil
    hasETag = try node["etag"]?.flag() ?? false
    elementAdditions = try node["each"].map { each in
      _ = try each.map(of: "keys to add")
      guard each["$if"] == nil else {
        throw each.mistake("each cannot be left out as a whole; put $if in one of its values")
      }
      if let id = paging.flatMap({ each[$0.dataset.idPath[0]] }), node["body"]?.json.text.includes("{{edges") != true {
        throw id.mistake("each cannot change the field that holds an item's id")
      }
      return try BodyTemplate(each, scope: .element)
    }
    matchHeaders =
      try node["match_headers"]?.map(of: "header names to values").map { HTTPHeader($0.key, try $0.value.text()) } ?? []
    let moving = routes.flatMap(\.captures) + (paging.map { $0.positionParameters + $0.size.parameters } ?? [])
    matchParameters = try Self.readMatches(node["match_params"], apartFrom: moving)
    required = try (matchParameters.map(\.name) + (node["required"]?.names() ?? [])).uniqued()
    requiredHeaders = try node["required_headers"]?.names() ?? []
    example =
      try matchParameters
      + (node["example"]?.map(of: "parameters to values").map { ($0.key, try $0.value.text()) } ?? [])
    summary =
      try node["description"]?.text() ?? paging.map { "\($0.strategy.rawValue) paging of \($0.dataset.name)" }
      ?? "a fixed reply"
    reply = try Self.readReply(node, isPaged: paging != nil)
    itemBody = try Self.readItemBody(node)
    let isGraphQL = !operations.isEmpty || routes.contains { $0.text.lowercased().includes("graphql") }
    errors = try ErrorReplies(node["errors"], isGraphQL: isGraphQL)
    signals = ReplySignals(reply, hasLinks: paging?.hasLinks == true)
    integerParameters = (reply.placeholders + (change?.placeholders ?? [])).filter(\.isInteger).map(\.parameter)
    issuesToken = reply.placeholders.contains { $0.name == .token }
    readsHeaders = !matchHeaders.isEmpty || !requiredHeaders.isEmpty || Parameters.namesHeader(node.json)
    spellsPositionsForHeaders =
      reply.hasPositionInHeader || paging?.positionParameters.contains(where: Parameters.isHeader) == true
  }

  package func methods(of route: Route) -> [String] {
    switch route.operation {
    case .item: ["GET"]
    case .write(let kind, _): kind.methods
    case .page, .fixed: methods
    }
  }

  package func operations(of route: Route) -> [String] { route.operation.isOwnCall ? operations : [] }

  package func matchParameters(of route: Route) -> [(name: String, value: String)] {
    route.operation.isOwnCall ? matchParameters : []
  }

  /// Whether its reply depends on no parameter, so that a body of any kind will do.
  var isConstant: Bool { paging == nil && change == nil && !reply.placeholders.contains { $0.name == .param } }

  /// Whether only `--writable` has added it.
  package func isImplied(_ route: Route) -> Bool { hasImpliedWrites && route.operation.write != nil }

  /// The parameters that a request to this route must have.
  package func requiredParameters(of route: Route) -> [String] {
    guard !route.operation.isOnItem else { return route.required }
    let parent = (paging?.parent).flatMap { route.captures.contains($0) ? nil : [$0] } ?? []
    if route.operation.write != nil { return route.required + parent }
    return required.isEmpty && parent.isEmpty ? route.required : route.required + required + parent
  }

  /// Those that its `change` reads.
  package var changeParameters: [String] { change?.parameters.map(\.parameter) ?? [] }

  /// Those that no request to this route can do without, which leaves out any that a cursor remembers.
  package func constantParameters(of route: Route) -> [String] {
    var carried: [String] = []
    if case .page(let paging) = route.operation { carried = CarriedParameters(paging, route: route)?.names ?? [] }
    return requiredParameters(of: route).filter { !carried.contains($0) } + (change?.requiredParameters ?? [])
  }

  /// The one that it pages through or changes.
  package var collection: String? { (paging?.dataset ?? change?.dataset)?.name }

  /// The path and query of the first page. `parent` is the id of an item that has children, and `item` of one
  /// that it could change.
  func exampleTarget(parent: String?, item: String?, namesOperation: Bool) -> String {
    let positions = paging?.positionParameters ?? []
    let lists = routes.filter { !$0.operation.isOnItem }
    let route = lists.first { !$0.captures.contains(where: positions.contains) } ?? routes[0]
    func value(of name: String) -> String {
      if let given = example.first(where: { $0.name == name }) { return given.value }
      if name == GraphQLRequest.nameParameter, let operation = operations.first { return operation }
      if name == paging?.parent, let parent { return parent }
      if name == route.captures.last, let item { return item }
      return positions.contains(name) ? String(paging?.strategy.isNumbered == true ? paging?.base ?? 1 : 0) : "1"
    }
    var seen = Set(route.captures)
    let operation = namesOperation && !operations.isEmpty ? [GraphQLRequest.nameParameter] : []
    let query = (operation + requiredParameters(of: route) + example.map(\.name)).filter {
      seen.insert($0).inserted && !Parameters.isHeader($0)
    }
    .map { URLText.encode($0) + "=" + URLText.encode(value(of: $0)) }
    return route.path(filling: value) + (query.isEmpty ? "" : "?" + query.joined(separator: "&"))
  }

  private static func writeRoutes(_ node: Node, paging: Paging, isImplied: Bool) throws -> [Route] {
    let named: [WriteKind] = try node["writes"]?.oneOrMany.map { try $0.choice("write") } ?? []
    if let writes = node["writes"], !named.isEmpty, node["item_path"] == nil {
      throw writes.mistake("writes needs item_path, the route of one item")
    }
    if let writes = node["writes"], named.contains(.create),
      try node["methods"].map(readMethods)?.contains("POST") == true
    {
      throw writes.mistake("create takes POST on the path, which methods gives to the list; remove one of them")
    }
    return try WriteKind.allCases.filter { isImplied || named.contains($0) }.flatMap { kind in
      try node.required(kind == .create ? "path" : "item_path").oneOrMany.map {
        try Route($0, for: .write(kind, paging))
      }
      .filter { kind != .create || !$0.captures.contains(where: paging.positionParameters.contains) }
    }
  }

  private static func readMatches(_ node: Node?, apartFrom moving: [String]) throws -> [(name: String, value: String)] {
    try (node?.map(of: "parameters to values") ?? []).map { entry in
      let name = Wording.quoted(entry.key)
      guard !Parameters.isHeader(entry.key) else { throw entry.value.mistake("\(name) belongs in match_headers") }
      guard !moving.contains(entry.key) else {
        throw entry.value.mistake("\(name) is a parameter of the path or of paging, so it cannot have one value")
      }
      return (entry.key, try entry.value.name())
    }
  }

  private static func readMethods(_ node: Node) throws -> [String] {
    guard !node.oneOrMany.isEmpty else { throw node.mistake("an endpoint needs at least one method") }
    return try node.oneOrMany.map { method in
      try Node(.string(method.text().uppercased()), at: method.place)
        .choice("method", among: ["GET", "POST", "PUT", "PATCH", "DELETE"])
    }
  }

  private static func readItemBody(_ node: Node) throws -> BodyTemplate? {
    guard let body = node["item_body"] else { return nil }
    guard node["item_path"] != nil else { throw body.mistake("item_body needs item_path, the route of one item") }
    let template = try BodyTemplate(body, scope: .item)
    guard template.shape.placeholders.contains(where: { $0.name == .item }) else {
      throw body.mistake("item_body has no place for the item; add \"{{item}}\"")
    }
    return template
  }

  private static func readReply(_ node: Node, isPaged: Bool) throws -> ReplyTemplate {
    var reply = try ReplyTemplate(node, scope: isPaged ? .page : .fixed)
    guard isPaged else { return reply }
    if let body = node["body"], !reply.placeholders.contains(where: \.isList) {
      throw body.mistake("the body has no place for the page's items; add \"{{items}}\", \"{{edges}}\" or \"{{ids}}\"")
    }
    let bare = try ReplyTemplate(
      Node(["body": "{{items}}", "headers": ["Link": "{{link?}}"]], at: node.place), scope: .page)
    if reply.body == nil, node["headers"] == nil { reply.headers = bare.headers }
    reply.body = reply.body ?? bare.body
    return reply
  }
}

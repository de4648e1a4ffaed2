import PagerCore
import PagerFormats

/// The requests that a drafted endpoint takes.
struct RouteDraft {
  /// A segment of a path, such as `orders` or `{id}.json`.
  struct Step {
    let text: String

    var parameter: String? { text.cut(at: "{").after?.text(before: "}") }
    var isParameter: Bool { parameter != nil }
    /// The same wherever it stands: `orders.json` is `orders` in the routes under it.
    var pattern: String { isParameter ? "{}" : text.hasSuffix(".json") ? String(text.dropLast(5)) : text }

    func text(naming name: String) -> String { text(filling: "{\(name)}") }

    func text(filling value: String) -> String {
      isParameter ? text.text(before: "{") + value + (text.cut(at: "}").after ?? "") : text
    }

    /// What the parameter holds in a saved segment.
    func value(in segment: String) -> String {
      let own = String(segment.dropLast(text.cut(at: "}").after?.count ?? 0))
      return URLText.decode(own, plusIsSpace: false) ?? own
    }
  }

  /// Tells apart the operations of an AWS service, which share one path.
  static let operationHeader: String = "X-Amz-Target"

  var paths: [String] = []
  var methods: [String] = ["GET"]
  /// What picks it among the calls on its route, if anything does: that header, or GraphQL's operation.
  private(set) var operation: (name: String, isInHeader: Bool)?
  /// The values that were kept of what was turned into parameters.
  private(set) var example: [(name: String, value: String)] = []
  /// The parameters that stand for words.
  private(set) var guesses: [String] = []
  private(set) var doubt: String?
  /// The path of the next page's link, as a template, if it is not the request's own.
  private(set) var onwardPath: String?

  init(declared path: String, method: String) { (paths, methods) = ([path], [method]) }

  init(_ exchange: SavedExchange, allowList: AllowList) {
    take(requestOf: exchange)
    let target = exchange.target ?? Target("/")
    take(RoutePath(target.segments, reply: exchange.body, allowList: allowList), like: target)
  }

  init(_ sample: ListSample, onward: [Onward], position: PositionGuess, allowList: AllowList) {
    take(requestOf: sample.pages[0].exchange)
    if sample.isDeclared, let path = sample.target?.path {
      paths = [path]
      return
    }
    let link = onward[position.page].link
    let links = [link] + [Leaf.Direction.this, .first, .prev].map(onward[position.page].link(to:))
    guard let own = sample.target ?? links.compactMap({ $0 }).first(where: { !$0.segments.isEmpty }) else {
      paths = [sample.edge != nil ? "/graphql" : "/items"]
      doubt = "give --url to set it"
      return
    }
    // The first page of a route with the position in it is asked for without one.
    let first = own.segments.enumerated().filter { $0.offset != position.segment?.index }.map(\.element)
    var reply: JSON = [:]
    reply[path: sample.listPath + ["item", "data"]] = sample.items[0]
    let route = RoutePath(first, reply: reply, isOfList: true, allowList: allowList)
    take(route, like: own)
    if let (link, index) = position.segment {
      var others = link.segments
      others.remove(at: index)
      var segments = route.following(others)
      segments.insert(RoutePath.Segment(saved: "", parameter: position.names[0]), at: index)
      paths.append(Self.path(segments.map(\.text), like: link))
      var template = segments.map(Self.template)
      template[index] = "{{next?}}"
      onwardPath = Self.path(template, like: link)
      return
    }
    let onwardLinks = onward[position.page].leaves.filter { $0.direction == .next }.compactMap(\.link)
    if let link = onwardLinks.first(where: {
      !$0.isAbsolute && !$0.segments.isEmpty && RoutePath.pattern(of: $0.segments) != RoutePath.pattern(of: first)
    }) {
      // Clients put a base of their own before such a link.
      let segments = route.following(link.segments)
      paths.append(Self.path(segments.map(\.text), like: link))
      let template = Self.path(segments.map(Self.template), like: link)
      onwardPath = link.path.hasPrefix("/") ? template : String(template.dropFirst())
    }
  }

  var steps: [Step] { Self.steps(of: paths[0]) }

  /// As notes name it.
  var label: String { Wording.printable("\(methods[0]) \(paths[0])" + (operation.map { " (\($0.name))" } ?? "")) }

  /// Two endpoints that have one of these in common cannot both be served.
  var claims: [String] {
    let patterns = paths.map { Self.steps(of: $0).map { $0.text(filling: "{}") } }
    return methods.flatMap { method in patterns.map { "\(method) \($0) \(operation?.name ?? "")" } }
  }

  /// The words that could name its endpoint, the most telling first.
  var nameParts: [String] {
    let own = operation.flatMap { name, isInHeader in
      isInHeader ? name.pieces(separator: ".").last : name.pieces(separator: ".").joined(separator: "_")
    }
    return ((own.map { [$0] } ?? []) + steps.reversed().map { $0.text.text(before: ".") }).filter { part in
      part.utf8.first?.isLetter == true && part.utf8.allSatisfy { $0.isLetter || $0.isOne(of: "-_") }
    }
  }

  var keys: [(String, Outline?)] {
    let picking: (String, Outline?)? = operation.map { name, isInHeader in
      isInHeader
        ? ("match_headers", Outline([Self.operationHeader: .string(name)])) : ("operation", Outline(.string(name)))
    }
    return [
      ("path", Outline(.oneOrMany(paths), doubt: doubt)),
      ("methods", methods == ["GET"] && operation == nil ? nil : Outline(.strings(methods))),
    ] + (picking.map { [$0] } ?? [])
  }

  static func steps(of path: String) -> [Step] { path.pieces(separator: "/").map(Step.init) }

  /// What its parameters held in a saved request.
  func values(in exchange: SavedExchange) -> [(name: String, value: String)] {
    zip(steps, exchange.target?.segments ?? []).compactMap { step, saved in
      step.parameter.map { ($0, step.value(in: saved)) }
    }
  }

  private mutating func take(requestOf exchange: SavedExchange) {
    methods = [exchange.method ?? "GET"]
    operation =
      exchange.requestHeaders[Self.operationHeader].map { ($0, true) } ?? exchange.operation.map { ($0, false) }
  }

  private mutating func take(_ route: RoutePath, like target: Target) {
    paths = [Self.path(route.segments.map(\.text), like: target)]
    (example, guesses) = (route.example, route.guesses)
    doubt = guesses.first.map { "that {\($0)} is a value; if it is a fixed word, add --keep \(RoutePath.field($0))" }
  }

  private static func template(of segment: RoutePath.Segment) -> String {
    segment.parameter.map { "{{param \($0)}}" + segment.suffix } ?? segment.text
  }

  private static func path(_ segments: [String], like target: Target) -> String {
    "/" + segments.joined(separator: "/") + (target.path.hasSuffix("/") && !segments.isEmpty ? "/" : "")
  }
}

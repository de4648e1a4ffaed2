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

  var paths: [String] = []
  var methods: [String] = ["GET"]
  /// What picks it among the calls on its route: GraphQL's operation, and the values of parameters.
  private var operation: String?
  private(set) var matches: [CallNaming.Match] = []
  /// The values that were kept of what was turned into parameters.
  private(set) var example: [(name: String, value: String)] = []
  /// The parameters that stand for words.
  private(set) var guesses: [String] = []
  private(set) var doubt: String?
  /// The path of the next page's link, as a template, if it is not the request's own.
  private(set) var onwardPath: String?

  init(declared request: SavedExchange) {
    take(requestOf: request)
    paths = [request.target?.path ?? "/"]
  }

  init(_ exchange: SavedExchange, allowList: AllowList) {
    take(requestOf: exchange)
    let target = exchange.target ?? Target("/")
    take(RoutePath(target.segments, reply: exchange.body, allowList: allowList), like: target)
  }

  init(_ sample: ListSample, onward: [Onward], position: Position, allowList: AllowList) {
    self.init(declared: sample.pages[0].exchange)
    guard !sample.isDeclared else { return }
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
      segments.insert(RoutePath.Segment(saved: "", parameter: position.name), at: index)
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
    // Later pages may have been asked for under another path.
    let later = sample.pages.compactMap(\.exchange.target).map {
      Self.path(
        RoutePath($0.segments, reply: reply, isOfList: true, allowList: allowList).segments.map(\.text), like: $0)
    }
    if link == nil { paths = (paths + later).uniqued { Self.steps(of: $0).map(\.pattern) } }
  }

  var steps: [Step] { Self.steps(of: paths[0]) }

  var isShared: Bool { !callWords.isEmpty }

  private var callWords: [String] { matches.map(\.value) + (operation.map { [$0] } ?? []) }

  /// What notes add to its path.
  var callName: String { isShared ? " (\(callWords.joined(separator: " ")))" : "" }

  var label: String { Wording.printable("\(methods[0]) \(paths[0])\(callName)") }

  /// Two endpoints that have one of these in common cannot both be served.
  var claims: [String] {
    let patterns = paths.map { Self.steps(of: $0).map { $0.text(filling: "{}") } }
    return methods.flatMap { method in patterns.map { "\(method) \($0) \(matches) \(operation ?? "")" } }
  }

  /// The words that could name its endpoint, the most telling first.
  var nameParts: [String] {
    let own = matches.flatMap { $0.value.pieces(separator: ".") } + callWords.dropFirst(matches.count)
    return (steps.map { $0.text.text(before: ".") } + own).reversed().map {
      $0.split { "./".contains($0) }.joined(separator: "_")
    }.filter { $0.utf8.first?.isLetter == true && $0.utf8.allSatisfy { $0.isLetter || $0.isOne(of: "-_") } }
  }

  var keys: [(String, Outline?)] {
    func outline(inHeaders: Bool) -> Outline? {
      let own = matches.filter { Parameters.isHeader($0.name) == inHeaders }
      return own.isEmpty
        ? nil
        : Outline(.object(own.map { JSON.Member(Parameters.header(named: $0.name) ?? $0.name, .string($0.value)) }))
    }
    return [
      ("path", Outline(.oneOrMany(paths), doubt: doubt)),
      ("methods", methods == ["GET"] && operation == nil ? nil : Outline(.strings(methods))),
      ("operation", operation.map { Outline(.string($0)) }), ("match_params", outline(inHeaders: false)),
      ("match_headers", outline(inHeaders: true)),
    ]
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
    (operation, matches) = (exchange.operation, exchange.matches)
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

import PagerCore
import PagerFormats

/// The paths of a drafted endpoint.
struct RouteDraft {
  /// Tells apart the operations of an AWS service, which share one path.
  static let operationHeader: String = "X-Amz-Target"

  private(set) var paths: [String] = []
  /// The values that were kept of what was turned into parameters.
  private(set) var example: [(name: String, value: String)] = []
  /// The parameters that stand for words.
  private(set) var guesses: [String] = []
  private(set) var doubt: String?
  /// The path of the next page's link, as a template, if it is not the request's own.
  private(set) var onwardPath: String?

  init(_ sample: ListSample, onward: [Onward], position: PositionGuess, allowList: AllowList) {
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
    let keys = sample.listPath + FieldPath.leaves(of: sample.items[0]).flatMap(\.path)
    let route = RoutePath(first, fieldWords: Set(keys.flatMap { Words($0).all }), allowList: allowList)
    paths = [Self.path(route.segments.map(\.text), like: own)]
    (example, guesses) = (route.example, route.guesses)
    doubt = guesses.first.map { "that {\($0)} is a value; if it is a fixed word, add --keep \(RoutePath.field($0))" }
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

  private static func template(of segment: RoutePath.Segment) -> String {
    segment.parameter.map { "{{param \($0)}}" } ?? segment.text
  }

  private static func path(_ segments: [String], like target: Target) -> String {
    "/" + segments.joined(separator: "/") + (target.path.hasSuffix("/") && !segments.isEmpty ? "/" : "")
  }
}

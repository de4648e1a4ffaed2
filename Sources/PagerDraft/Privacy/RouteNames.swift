import PagerFormats

/// The words in a capture's paths that its calls together show to be the API's own, and not someone's data. Each is
/// given with the path that leads to it.
enum RouteNames {
  private typealias Route = (path: [String], shape: Shape)

  private static let verbs: Set<String> = Lexicon.set("get list search fetch load query")

  static func shown(by calls: [[SavedExchange]]) -> Set<[String]> {
    let paths = calls.map { $0[0].target?.segments ?? [] }
    // What stands as a name in `/film/7` is one in `/film/latest` too, unless the reply calls itself so.
    let placed = Set(
      zip(paths, calls).flatMap { path, call in
        let readings = [RoutePath(path), RoutePath(path, reply: call[0].body)]
        return path.indices.filter { index in
          readings.allSatisfy { $0.segments[index].parameter == nil }
            || index == path.count - 1 && call[0].method == "POST" && isProcedure(path[index])
        }.map { place($0, in: path) }
      })
    let allowList = AllowList(routeNames: placed)
    let groups = calls.indices.grouped { [calls[$0][0].method, RoutePath(paths[$0], allowList: allowList).text] }
    let names = groups.map(\.members).filter { $0.count > 1 }.flatMap { rivals in
      let routes: [Route] = rivals.map { (paths[$0], Shape(of: calls[$0])) }
      return routes.flatMap { own in routes.prefix(50).compactMap { name(telling: own, from: $0) } }
    }
    guard !names.isEmpty else { return placed }
    // A word that some reply holds as a value is data after all.
    let values = calls.joined().lazy.flatMap { texts(in: $0.body) }.map { $0.lowercased() }
    let held = Set(names.compactMap { $0.last?.lowercased() }).intersection(values)
    return placed.union(names.filter { !held.contains($0.last?.lowercased() ?? "") })
  }

  static func place(_ index: Int, in path: [String]) -> [String] { RoutePath.pattern(of: path[...index].suffix(12)) }

  /// Such as `get_metadata`. A slug may start with a verb too, but has hyphens and is not posted to.
  private static func isProcedure(_ segment: String) -> Bool {
    verbs.contains(Words(segment).all.first ?? "") && !segment.includes("-")
  }

  /// `/app/flags` and `/app/about` are two routes if their replies are unlike. One word is enough to tell them apart.
  private static func name(telling own: Route, from other: Route) -> [String]? {
    guard own.shape.isUnlike(other.shape) else { return nil }
    let (mine, theirs) = (own.path, other.path)
    // Things of two kinds may share a route, and so may a public profile and a private one.
    func mayPrecedeValue(_ word: String) -> Bool {
      RoutePath.isPlural(word)
        || Lexicon.owners.union(["profile", "u"]).contains(word) && (own.shape.isOfPerson || other.shape.isOfPerson)
    }
    let differing = mine.indices.filter {
      mine[$0] != theirs[$0] && RoutePath.isWord(mine[$0]) && !($0 > 0 && mayPrecedeValue(mine[$0 - 1]))
    }
    // Values mostly stand neither first nor last.
    return (differing.first == 1 && RoutePath.isBase(mine[0]) ? 1 : differing.last).map { place($0, in: mine) }
  }

  private static func texts(in value: JSON) -> [String] {
    value.string.map { [$0] } ?? (value.elements ?? value.members?.map(\.value) ?? []).flatMap(texts)
  }
}

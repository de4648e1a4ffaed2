import PagerCore
import PagerFormats

/// Finds the parameters that say which call a request is, where one route serves many, as in `/api?action=search`.
/// Their values get into the draft, so both a parameter's name and the replies must show that it is one.
enum CallNaming {
  /// What tells a call from the others on its route.
  struct Match: Hashable {
    let name: String
    let value: String
  }

  private static let header: String = "X-Amz-Target"
  private static let callWords: Set<String> = Lexicon.set(
    "method action op operation cmd command function func fn call do act task module controller list meta prop")
  /// These mostly filter a list, so each needs evidence of its own.
  private static let kindWords: Set<String> = Lexicon.set("type kind mode view")

  static func naming(_ exchanges: [SavedExchange]) -> [SavedExchange] {
    let candidates = exchanges.map(candidates(in:))
    let routes = exchanges.indices.grouped {
      RoutePath.pattern(of: exchanges[$0].target?.segments ?? [])
    }
    var named = exchanges
    for (_, route) in routes {
      let uses = route.flatMap { index in candidates[index].map { (match: $0, reply: exchanges[index].body) } }
      let shown = uses.grouped(by: \.match.name).filter { _, uses in
        let shapes = uses.grouped(by: \.match.value).prefix(50).map { Shape(of: $0.members.map(\.reply)) }
        return shapes.contains { own in shapes.contains(where: own.differs) }
      }.map(\.key)
      for index in route {
        let sent = exchanges[index].requestHeaders[header].map { [Match(name: "header:" + header, value: $0)] } ?? []
        named[index].matches =
          sent + candidates[index].filter { shown.contains($0.name) || !shown.isEmpty && isCallWord($0.name) }
      }
    }
    return named
  }

  private static func isCallWord(_ name: String) -> Bool { callWords.contains(name.lowercased()) }

  private static func candidates(in exchange: SavedExchange) -> [Match] {
    exchange.parameters.filter { isCallWord($0.name) || kindWords.contains($0.name.lowercased()) }.compactMap { own in
      own.value?.string.flatMap { Names.isName($0) ? Match(name: own.name, value: $0) : nil }
    }.uniqued { $0.name }.sorted { $0.name < $1.name }
  }
}

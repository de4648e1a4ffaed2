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
  /// An earlier one may explain why replies differ, and a later one must then show more.
  private static let names: [String] =
    "module method action op operation cmd command function func fn call do act list meta prop type".pieces(
      separator: " ")

  static func naming(_ exchanges: [SavedExchange]) -> [SavedExchange] {
    var named = exchanges.map { exchange in
      var exchange = exchange
      exchange.matches = matches(byProtocolOf: exchange)
      return exchange
    }
    let routes = exchanges.map { RoutePath.pattern(of: $0.target?.segments ?? []) }
    // A route with an id in it is that of one thing.
    let sent = exchanges.indices.map { routes[$0].contains("{}") ? [:] : candidates(in: exchanges[$0]) }
    for name in names {
      let users = exchanges.indices.filter { index in
        sent[index][name].map { !named[index].matches.contains($0) } == true
      }
      for (_, call) in users.grouped(by: { "\(routes[$0]) \(named[$0].matches)" }) {
        let shapes = call.grouped { sent[$0][name] }.prefix(50).map { Shape(around: $0.members.map { exchanges[$0] }) }
        guard shapes.contains(where: { shapes.contains(where: $0.isUnlike) }) else { continue }
        for index in call { named[index].matches += [sent[index][name]].compactMap { $0 } }
      }
    }
    return named
  }

  /// AWS and JSON-RPC always name the call.
  private static func matches(byProtocolOf exchange: SavedExchange) -> [Match] {
    if let target = exchange.requestHeaders[header] { return [Match(name: "header:" + header, value: target)] }
    let method = exchange.protocolKeys == [:] ? nil : exchange.parameters.first { $0.name == "method" }?.value?.string
    return method.map { [Match(name: "method", value: $0)] } ?? []
  }

  private static func candidates(in exchange: SavedExchange) -> [String: Match] {
    let found = exchange.parameters.filter { names.contains($0.name.lowercased()) }.compactMap { own in
      own.value?.string.flatMap { Names.isName($0) ? (own.name.lowercased(), Match(name: own.name, value: $0)) : nil }
    }
    return Dictionary(found) { $1 }
  }
}

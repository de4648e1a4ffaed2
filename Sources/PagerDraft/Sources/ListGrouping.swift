import PagerCore
import PagerFormats

/// Sorts exchanges into the lists that they are pages of.
struct ListGrouping {
  private var groups: [(exchanges: [SavedExchange], file: String)] = []
  private var indices: [String: Int] = [:]

  mutating func add(_ exchange: SavedExchange, from file: String) {
    var exchange = exchange
    exchange.body = SavedExchange.opening(exchange.body)
    let key = Self.key(of: exchange, at: exchange.target)
    // A page that was saved without its URL belongs with the one before it.
    let index = indices[key] ?? (exchange.target == nil && !groups.isEmpty ? groups.count - 1 : groups.count)
    if index == groups.count { groups.append(([], file)) }
    groups[index].exchanges.append(exchange)
    indices[key] = index
    // The next page may have another path, if its position is there.
    for leaf in Leaf.all(in: exchange, apartFrom: nil) where leaf.direction == .next {
      guard let link = leaf.link, !link.segments.isEmpty else { continue }
      let onward = Self.key(of: exchange, at: link)
      indices[onward] = indices[onward] ?? index
    }
  }

  /// Each list, or why a group of exchanges is none.
  func samples(pointer: String?) -> [(first: SavedExchange, sample: Result<ListSample, any Error>)] {
    groups.map { exchanges, file in
      let sample = Result {
        let lists = exchanges.map { exchange in
          Result { try ListSample.listPath(in: exchange.body, file: file, pointer: pointer) }
        }
        guard let path = lists.lazy.compactMap({ try? $0.get() }).first(where: { !$0.isEmpty })?.path else {
          _ = try lists[0].get()
          throw InputError("the list is empty; save a page that has items", at: Place(file))
        }
        // Some APIs leave an empty list out, but an error with a 200 is no page.
        let pages = exchanges.filter { $0.body[path: path] != nil || ($0.body["errors"] ?? $0.body["error"]) == nil }
        return ListSample(pages, listPath: path)
      }
      return (exchanges[0], sample)
    }
  }

  private static func key(of exchange: SavedExchange, at target: Target?) -> String {
    let operation =
      exchange.requestHeaders[RouteDraft.operationHeader] ?? exchange.body["data"]?.members?.first?.key ?? ""
    let isRPC = exchange.requestHeaders[RouteDraft.operationHeader] != nil || target?.path.includes("graphql") == true
    return "\(exchange.method ?? "") \(RoutePath.pattern(of: target?.segments ?? [])) \(isRPC ? operation : "")"
  }
}

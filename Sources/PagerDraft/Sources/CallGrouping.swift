import PagerCore
import PagerFormats

/// Sorts saved exchanges by the call that they are of: the pages of a list, or the replies of any other route.
struct CallGrouping {
  struct Call {
    fileprivate(set) var exchanges: [SavedExchange] = []
    let file: String

    /// Nil if its replies hold no list. `pointer` is the user's choice, where they have one there.
    func list(pointer: String?) -> ListSample? {
      let pages = opened
      let chosen = pointer.map { $0.pieces(separator: "/").map(JSON.unescapingPointer) }.flatMap { path in
        pages.contains { $0.body[path: path]?.elements?.isEmpty == false } ? ListChoice(path: path) : nil
      }
      guard let list = chosen ?? ListChoice(in: pages) else { return nil }
      // Some APIs leave an empty list out, but an error with a 200 is no page.
      return ListSample(
        pages.filter {
          $0.body[path: list.path] != nil || $0.body != .null && ($0.body["errors"] ?? $0.body["error"]) == nil
        },
        listPath: list.path, doubt: list.doubt)
    }

    /// For responses that were saved to show a list, so that a doubt about which one is the user's to settle.
    func requiredList(pointer: String?) throws -> ListSample {
      let sample = list(pointer: pointer)
      if let sample, pointer.map({ $0 == ListChoice.pointer(to: sample.listPath) }) ?? (sample.doubt == nil) {
        return sample
      }
      let list = try opened[0].body.bytes.withUnsafeBufferPointer {
        try ListFinder($0, file: file).choose(pointer: pointer, advice: "--pointer", isResponse: true)
      }
      guard let sample, pointer == nil || sample.listPath == list.path else {
        throw InputError(
          list.isEmpty
            ? "the list is empty; save a page that has items"
            : "the list must hold objects or ids, and be reached by keys alone", at: Place(file))
      }
      return sample
    }

    private var opened: [SavedExchange] {
      exchanges.map { exchange in
        var exchange = exchange
        exchange.body = SavedExchange.opening(exchange.body)
        return exchange
      }
    }
  }

  private(set) var calls: [Call] = []
  private var indices: [String: Int] = [:]

  mutating func add(_ exchange: SavedExchange, from file: String) {
    let key = Self.key(of: exchange, at: exchange.target)
    // A page that was saved without its URL belongs with the one before it.
    let index = indices[key] ?? (exchange.target == nil && !calls.isEmpty ? calls.count - 1 : calls.count)
    if index == calls.count { calls.append(Call(file: file)) }
    calls[index].exchanges.append(exchange)
    indices[key] = index
    // The next page may have another path, if its position is there.
    for leaf in Leaf.all(in: exchange, apartFrom: nil) where leaf.direction == .next {
      guard let link = leaf.link, !link.segments.isEmpty else { continue }
      let onward = Self.key(of: exchange, at: link)
      indices[onward] = indices[onward] ?? index
    }
  }

  /// The words in paths that the replies show to be names. Two values in one place give replies of one shape, so
  /// `/app/flags` and `/app/about` are two routes. A word after a plural, or that some reply holds as a value, is none.
  var routeNames: Set<String> {
    let routes = calls.compactMap { call in
      call.exchanges[0].target.map { (call: call, path: RoutePath($0.segments)) }
    }
    let rivals = routes.grouped { "\($0.call.exchanges[0].method ?? "") \($0.path.text)" }.map(\.members)
    let words = rivals.filter { $0.count > 1 }.flatMap { rivals in
      let shapes = rivals.map { Set($0.call.exchanges.flatMap { Self.shape(of: $0.body) }) }
      return rivals.indices.flatMap { own -> [String] in
        let others = rivals.indices.prefix(50).filter { shapes[$0].isUnlike(shapes[own]) }
        return others.flatMap { other in
          // One word is enough to tell them apart. Values mostly stand neither first nor last.
          let segments = rivals[own].path.segments
          let differing = segments.indices.filter {
            segments[$0].saved != rivals[other].path.segments[$0].saved && RoutePath.isWord(segments[$0].saved)
              && !($0 > 0 && RoutePath.isPlural(segments[$0 - 1].saved))
          }
          return
            (differing.first == 1 && differing.count > 1 && RoutePath.isBase(segments[0].saved)
            ? [1] : differing.suffix(1)).map { segments[$0].saved }
        }
      }
    }
    guard !words.isEmpty else { return [] }
    let values = calls.lazy.flatMap(\.exchanges).flatMap { Self.texts(in: $0.body) }.map { $0.lowercased() }
    let held = Set(words.map { $0.lowercased() }).intersection(values)
    return Set(words.filter { !held.contains($0.lowercased()) })
  }

  /// The keys near the top of a reply.
  private static func shape(of value: JSON, depth: Int = 2) -> [String] {
    if let elements = value.elements { return ["[]"] + elements.prefix(1).flatMap { shape(of: $0, depth: depth) } }
    guard depth > 0 else { return [] }
    return (value.members ?? []).flatMap { member in
      [member.key] + shape(of: member.value, depth: depth - 1).map { member.key + "." + $0 }
    }
  }

  private static func texts(in value: JSON) -> [String] {
    value.string.map { [$0] } ?? (value.elements ?? value.members?.map(\.value) ?? []).flatMap(texts)
  }

  private static func key(of exchange: SavedExchange, at target: Target?) -> String {
    // A response alone does not show its query.
    let isBareGraphQL = exchange.method == nil && target?.path.includes("graphql") == true
    let operation =
      exchange.requestHeaders[RouteDraft.operationHeader] ?? exchange.operation
      ?? (isBareGraphQL ? exchange.body["data"]?.members?.first?.key : nil)
    return "\(exchange.method ?? "") \(RoutePath.pattern(of: target?.segments ?? [])) \(operation ?? "")"
  }
}

extension Set {
  fileprivate func isUnlike(_ other: Set) -> Bool {
    !isEmpty && !other.isEmpty && intersection(other).count * 3 < Swift.max(count, other.count) * 2
      && !isSubset(of: other) && !isSuperset(of: other)
  }
}

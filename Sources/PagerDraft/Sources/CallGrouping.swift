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
      // Some APIs leave an empty list out.
      return ListSample(
        pages.filter { $0.body[path: list.path] != nil || !$0.isRefusal }, listPath: list.path, doubt: list.doubt)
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
  /// The call that gave each cursor, and the link to each route.
  private var givers: [String: Int] = [:]

  mutating func add(_ exchange: SavedExchange, from file: String) {
    let key = Self.key(of: exchange, at: exchange.target)
    // A page that was saved without its URL belongs with the one before it.
    let last = exchange.target == nil ? calls.indices.last : nil
    let index = indices[key] ?? last ?? call(continuedBy: exchange, at: key) ?? calls.count
    if index == calls.count { calls.append(Call(file: file)) }
    calls[index].exchanges.append(exchange)
    indices[key] = index
    // The next page may have another path.
    for leaf in Leaf.all(in: exchange, apartFrom: nil) {
      if let link = leaf.link, leaf.direction == .next, !link.segments.isEmpty {
        givers[Self.key(of: exchange, at: link)] = index
      } else if let cursor = leaf.value.string, cursor.utf8.count >= 16, leaf.words.meets(Lexicon.tokens) {
        givers[cursor] = index
      }
    }
  }

  /// The one that this request goes on with under another path: by its link, or by its cursor, as from `/list` to
  /// `/list/continue`. One thing may link to a list of its parts too, so the replies must be alike.
  private func call(continuedBy exchange: SavedExchange, at key: String) -> Int? {
    let byCursor = exchange.parameters.filter { $0.kind == .cursor }.compactMap { givers[$0.text ?? ""] }.filter {
      index in
      let first = calls[index].exchanges[0]
      return first.method == exchange.method && first.matches == exchange.matches
        && first.operation == exchange.operation
        && (first.target?.segments.count ?? 0) < (exchange.target?.segments.count ?? 0)
    }
    return ([givers[key]].compactMap { $0 } + byCursor).first {
      !Shape(around: [calls[$0].exchanges[0]]).isUnlike(Shape(around: [exchange]))
    }
  }

  private static func key(of exchange: SavedExchange, at target: Target?) -> String {
    // A response alone does not show its query.
    let isBareGraphQL = exchange.method == nil && target?.path.includes("graphql") == true
    let operation =
      exchange.operation ?? (isBareGraphQL ? exchange.body["data"]?.members?.first?.key : nil)
    return
      "\(exchange.method ?? "") \(RoutePath.pattern(of: target?.segments ?? [])) \(operation ?? "") \(exchange.matches)"
  }
}

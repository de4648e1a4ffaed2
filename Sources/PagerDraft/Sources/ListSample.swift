import PagerCore
import PagerFormats

/// All that is known of one list: some of its pages, or what a description says of it.
struct ListSample {
  struct Page {
    let exchange: SavedExchange
    let parameters: [Parameter]
    /// Without the edges around them.
    let items: [JSON]
  }

  /// What a description says, where saved pages would have shown it. The values of its one page mean nothing.
  struct Declaration {
    var parameters: [Parameter] = []
    var item: ItemDraft
    var optional: Set<[String]> = []
    var nullable: Set<[String]> = []
  }

  let pages: [Page]
  let listPath: [String]
  /// The first edge, if the list holds `{cursor, node}` around each item.
  let edge: JSON?
  var declaration: Declaration?
  var hints: PagingHints = PagingHints()

  /// One of the exchanges must have items at `listPath`.
  init(_ exchanges: [SavedExchange], listPath: [String]) {
    self.listPath = listPath
    let elements = exchanges.map { ($0.body[path: listPath]?.elements ?? []).filter { $0.members != nil } }
    let isOfEdges = elements.joined().allSatisfy {
      $0["node"]?.members != nil && ($0["cursor"] != nil || listPath.last == "edges")
    }
    edge = isOfEdges ? elements.joined().first : nil
    pages = zip(exchanges, elements).map { exchange, elements in
      Page(
        exchange: exchange, parameters: exchange.parameters,
        items: isOfEdges ? elements.compactMap { $0["node"] } : elements)
    }
  }

  var isDeclared: Bool { declaration != nil }
  var items: [JSON] { pages.flatMap(\.items) }
  var target: Target? { pages.lazy.compactMap(\.exchange.target).first }

  /// Where a body has its items. `pointer` is the user's choice.
  static func listPath(in body: JSON, file: String, pointer: String?) throws -> (path: [String], isEmpty: Bool) {
    let list = try body.bytes.withUnsafeBufferPointer {
      try ListFinder($0, file: file).choose(pointer: pointer, advice: "--pointer", isResponse: true)
    }
    guard let elements = body[path: list.path]?.elements, elements.allSatisfy({ $0.members != nil }) else {
      throw InputError("the list must hold objects and be reached by keys alone", at: Place(file))
    }
    return (list.path, list.isEmpty)
  }
}

/// What is known about paging, from an extension of OpenAPI or from other pages. It beats any guess.
struct PagingHints {
  var listPath: [String]?
  var position: String?
  var strategy: Strategy?
  var size: String?
  var roles: [[String]: Placeholder.Name] = [:]
}

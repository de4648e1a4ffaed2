import PagerCore
import PagerFormats

/// All that is known of one list: some of its pages, or what a description says of it.
struct ListSample {
  struct Page {
    let exchange: SavedExchange
    let parameters: [Parameter]
    /// Without the edges around them. A plain value is an item that has nothing but that id.
    let items: [JSON]

    func number(sentAs names: [String]) -> Int? { parameters.first { names.contains($0.name) }?.text?.wholeNumber }
  }

  /// What a description says, where saved pages would have shown it. The values of its one page mean nothing.
  struct Declaration {
    var parameters: [Parameter] = []
    /// Made only once the operation is known to be paged.
    var item: ItemDraft?
    var optional: Set<[String]> = []
    var nullable: Set<[String]> = []
    /// What it says in prose of each value around the list.
    var remarks: [[String]: Words] = [:]
    var examples: [[String]: JSON] = [:]
    /// The part of the reply that only other operations declare.
    var borrowedKey: String?
  }

  let pages: [Page]
  let listPath: [String]
  /// The first edge, if the list holds `{cursor, node}` around each item.
  let edge: JSON?
  /// Whether the list holds bare ids.
  let isOfValues: Bool
  var declaration: Declaration?
  var hints: PagingHints = PagingHints()
  /// Why another list may be the one that pages.
  var doubt: String?

  /// One of the exchanges must have items at `listPath`.
  init(_ exchanges: [SavedExchange], listPath: [String], doubt: String? = nil) {
    self.listPath = listPath
    self.doubt = doubt
    let lists = exchanges.map { $0.body[path: listPath]?.elements ?? [] }
    let isOfValues = !lists.joined().contains { $0.members != nil }
    let elements = lists.map { isOfValues ? $0.map { ["id": $0] as JSON } : $0.filter { $0.members != nil } }
    let isOfEdges = elements.joined().allSatisfy {
      $0["node"]?.members != nil && ($0["cursor"] != nil || listPath.last == "edges")
    }
    self.isOfValues = isOfValues
    edge = isOfEdges ? elements.joined().first : nil
    pages = zip(exchanges, elements).map { exchange, elements in
      Page(
        exchange: exchange, parameters: exchange.parameters(ofListAt: listPath),
        items: isOfEdges ? elements.compactMap { $0["node"] } : elements)
    }
  }

  var isDeclared: Bool { declaration != nil }
  var items: [JSON] { pages.flatMap(\.items) }
  var target: Target? { pages.lazy.compactMap(\.exchange.target).first }
  /// Those that are declared, or else those of every request.
  var parameters: [Parameter] { declaration?.parameters ?? pages.flatMap(\.parameters) }
  /// The words that its items may be called by.
  var name: Words { Words((listPath.last ?? "") + " " + (target?.segments.last { !$0.includes("{") } ?? "")) }
}

/// What is known about paging, from an extension of OpenAPI or from other pages. It beats any guess.
struct PagingHints {
  var listPath: [String]?
  var position: String?
  var strategy: Strategy?
  var size: String?
  /// The field of the last item that a client sends as the position.
  var key: [String]?
  /// Where a link is only a path.
  var relativeLink: [String]?
  var roles: [[String]: Placeholder.Name] = [:]
}

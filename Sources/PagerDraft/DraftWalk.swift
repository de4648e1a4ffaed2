import PagerCore
import PagerFormats
import PagerHTTP

/// Walks a drafted endpoint as a client of the real API would, by what its replies say.
struct DraftWalk {
  /// How many different items came, and how many the list has.
  private(set) var items: (fetched: Int, all: Int) = (0, 0)
  private(set) var pages: Int = 0
  private(set) var hasEnded: Bool = false

  /// `overrides` may make the list shorter, and its pages.
  init(_ draft: EndpointDraft, named name: String, engine: Engine, overrides: Overrides) throws {
    let sandbox = Sandbox(name: "draft", engine: engine, overrides: overrides)
    guard let endpoint = engine.config.endpoints.first(where: { $0.name == name }) else { return }
    items.all = try sandbox.currentList(name, variation: [:]).count
    let first = engine.config.exampleTarget(of: endpoint)
    var (target, seen) = (first, Set<JSON>())
    while pages <= items.all + 1 {
      let request = HTTPRequest(method: draft.methods[0], target: target, headers: endpoint.matchHeaders)
      guard let response = sandbox.reply(to: request)?.response, response.status == 200 else { return }
      let exchange = SavedExchange(
        target: Target(target), headers: response.headers, body: try SavedExchange.opening(JSON(parsing: response.body))
      )
      var sample = ListSample([exchange], listPath: draft.sample.listPath)
      sample.hints = draft.sample.hints
      let page = sample.pages[0]
      seen.formUnion(page.items.compactMap { $0[path: draft.idPath] })
      items.fetched = seen.count
      if !page.items.isEmpty { pages += 1 }
      guard !page.items.isEmpty, let next = self.target(after: page, Onward(page, in: sample), first: first, of: draft)
      else {
        hasEnded = true
        return
      }
      target = next
    }
  }

  var isWhole: Bool { hasEnded && items.fetched == items.all }

  private func target(after page: ListSample.Page, _ onward: Onward, first: String, of draft: EndpointDraft) -> String?
  {
    guard onward.saysMore != false else { return nil }
    if let link = onward.link {
      let path = link.path.hasPrefix("/") ? link.path : "/" + link.path
      return path + "?" + link.query.map(\.raw).joined(separator: "&")
    }
    let own: JSON? =
      switch draft.paging.strategy {
      case .page: .int(pages + draft.paging.base)
      case .offset: .int(items.fetched + draft.paging.base)
      case .keyset:
        draft.paging.keyForm == .array
          ? page.items.last?["sort"] : page.items.last?[path: draft.paging.keyPaths.first ?? draft.idPath]
      case .cursor: nil
      }
    guard let position = onward.token?.value ?? (draft.paging.keyForm == .object ? nil : own) else { return nil }
    let text = position.scalarText ?? position.text
    // The mock takes any parameter from the query, wherever the real API has it.
    let value = draft.position[0].equalsIgnoringCase(RowRange.parameter) ? text + "-" : text
    return first + (first.includes("?") ? "&" : "?") + URLText.encode(draft.position[0]) + "=" + URLText.encode(value)
  }
}

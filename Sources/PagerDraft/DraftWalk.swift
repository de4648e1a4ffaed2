import PagerCore
import PagerFormats
import PagerHTTP

/// Walks a drafted endpoint as clients of the real API would: once by each position that its replies offer.
struct DraftWalk {
  private enum Way: String, CaseIterable {
    case link = "its links"
    case token = "the positions that it gives"
    case items = "its items"
  }

  /// What went wrong, if anything did.
  private(set) var fault: String?

  private let draft: EndpointDraft
  private let sandbox: Sandbox
  private let first: String
  private let headers: [HTTPHeader]
  private let count: Int

  /// `overrides` may make the list shorter, and its pages.
  init(_ draft: EndpointDraft, of dataset: Dataset, engine: Engine, overrides: Overrides) throws {
    self.draft = draft
    sandbox = Sandbox(name: "draft", engine: engine, overrides: overrides)
    let endpoint = engine.config.endpoints.first { $0.name == dataset.name }
    first = endpoint.map { engine.config.exampleTarget(of: $0) } ?? "/"
    headers = endpoint?.matchHeaders ?? []
    count = dataset.parent == nil ? try sandbox.currentList(dataset.name, variation: [:]).count : dataset.count
    guard let (page, onward) = try fetch(first) else {
      fault = "its first page is refused"
      return
    }
    let ways = Way.allCases.filter { target(after: page, onward, by: $0, pages: 1, items: page.items.count) != nil }
    fault = try (ways.isEmpty ? [.token] : ways).lazy.compactMap(walk).first
  }

  private func fetch(_ target: String) throws -> (ListSample.Page, Onward)? {
    let request = HTTPRequest(method: draft.route.methods[0], target: target, headers: headers)
    guard let response = sandbox.reply(to: request)?.response, response.status == 200 else { return nil }
    let body = SavedExchange.opening(try JSON(parsing: response.body))
    var sample = ListSample(
      [SavedExchange(target: Target(target), headers: response.headers, body: body)], listPath: draft.sample.listPath)
    sample.hints = draft.sample.hints
    return (sample.pages[0], Onward(sample.pages[0], in: sample))
  }

  private func walk(by way: Way) throws -> String? {
    var (target, seen, pages) = (Optional(first), Set<JSON>(), 0)
    while let current = target, pages <= count + 1, let (page, onward) = try fetch(current) {
      if let total = onward.total, total != count { return "its total says \(total) of \(count), so check that" }
      seen.formUnion(page.items.compactMap { $0[path: draft.idPath] })
      pages += 1
      target = page.items.isEmpty ? nil : self.target(after: page, onward, by: way, pages: pages, items: seen.count)
    }
    return target == nil && seen.count == count
      ? nil
      : "a walk by \(way.rawValue) \(target == nil ? "ended early" : "broke off") after \(Wording.count(pages, "page")), "
        + "so check what leads to the next"
  }

  private func target(after page: ListSample.Page, _ onward: Onward, by way: Way, pages: Int, items: Int) -> String? {
    guard onward.saysMore != false else { return nil }
    let (paging, last) = (draft.paging, page.items.last)
    let position: JSON?
    switch (way, paging.strategy) {
    case (.link, _):
      return onward.link.map {
        ($0.path.hasPrefix("/") ? "" : "/") + $0.path + "?" + $0.query.map(\.raw).joined(separator: "&")
      }
    case (.token, _): position = onward.token?.value
    case (.items, .page): position = .int(pages + paging.base)
    case (.items, .offset): position = .int(items + paging.base)
    case (.items, .cursor):
      position = page.exchange.body[path: draft.sample.listPath]?.elements?.last?[paging.itemKey ?? "cursor"]
    case (.items, .keyset):
      position =
        paging.key?.form ?? .value == .value ? last?[path: paging.key?.fields[0].path ?? draft.idPath] : last?["sort"]
    }
    guard let text = position?.plainText else { return nil }
    // The mock takes any parameter from the query, wherever the real API has it.
    let name = paging.position.name
    return Self.adding(name, paging.position.parameter.isRange ? text + "-" : text, to: first)
  }

  private static func adding(_ name: String, _ value: String, to target: String) -> String {
    target + (target.includes("?") ? "&" : "?") + URLText.encode(name) + "=" + URLText.encode(value)
  }
}

import PagerCore
import PagerFormats

/// The collection and the endpoint that mock one list.
struct EndpointDraft {
  private static let usualCount: Int = 95

  /// With the role of each value as a hint.
  private(set) var sample: ListSample
  let paging: PagingGuess
  let idPath: [String]
  var route: RouteDraft
  /// Declared parameters that the mock takes no notice of.
  private(set) var ignored: [String] = []
  /// It knows what was copied.
  let allowList: AllowList
  var collection: Outline = Outline([:])
  var endpoint: Outline = Outline([:])
  var itemPath: String?
  /// The parameter of its path that holds a parent's id.
  var parentParameter: String?

  init(_ saved: ListSample, allowList: AllowList) {
    self.allowList = allowList
    sample = saved.isDeclared ? saved : MapKeys.replacing(in: saved, allowList: allowList)
    let (witness, item) = (sample.witness, sample.declaration?.item ?? ItemDraft(sample, allowList: allowList))
    idPath = item.idPath
    paging = PagingGuess(witness, item: item)
    route = RouteDraft(sample, onward: witness.onward, position: paging.position, allowList: allowList)
    let roles = Roles(witness, paging: paging)
    sample.hints.roles = roles.names
    route.methods = methods(hasLink: roles.has(.nextURL))

    let inRoute = route.steps.compactMap(\.parameter) + route.matches.map(\.name)
    let taken = Set(paging.position.names + paging.size.names + inRoute + [paging.before].compactMap { $0 })
    let others = sample.parameters.filter { !taken.contains($0.name) && !$0.isCredential }
    var template = item.outline
    if let key = paging.itemKey { template[path: [key]] = nil }
    for field in paging.key?.fields ?? [] { template[path: field.path[...]]?.dropNulls() }
    let query = QueryDraft(sample, parameters: others, item: template, isSortable: paging.key == nil)
    ignored = sample.isDeclared ? others.map(\.name).filter { !query.taken.contains($0) }.uniqued() : []

    let most = query.filters.isEmpty && query.sort == nil ? Limits.items : Limits.scannedItems
    collection = Outline(keys: [
      ("count", count(roles, upTo: most)), ("id", Outline(.string(idPath.joined(separator: ".")), doubt: item.doubt)),
      ("updated", query.updated.map { Outline(.string($0)) }), ("item", query.item),
    ])
    // The pages are read again, now that the role of each value is known.
    let reply = ReplyDraft(witness: sample.witness, paging: paging, roles: roles, route: route, allowList: allowList)
    let skip = SkipGuess.outline(for: sample, onward: reply.onward, paging: paging, route: route)
    endpoint = Outline(
      keys: route.keys + paging.keys + requestKeys(query, others: others) + [("skip", skip)] + reply.keys)
  }

  private func methods(hasLink: Bool) -> [String] {
    // A link is followed with a GET.
    if let method = sample.pages[0].exchange.method { return method == "POST" && hasLink ? [method, "GET"] : [method] }
    // A response alone does not say how it was asked for.
    if paging.position.isDerived, paging.position.name.hasPrefix("variables.") { return ["POST"] }
    return paging.position.isDerived || paging.key != nil ? ["GET", "POST"] : ["GET"]
  }

  /// Whether a captured call is one for a list that pages, and not a write or one thing with a list in it.
  var isPagedCall: Bool {
    guard paging.isPaged, ["GET", "POST"].contains(route.methods[0]) else { return false }
    let isAsked = sample.parameters.contains { $0.name == paging.position.name && $0.kind != nil }
    return !isOneThing || isAsked || sample.hints.roles.values.contains(.totalPages)
  }

  /// Whether a call that is taken for no paged list could be the only page of one.
  var mayPage: Bool {
    route.methods[0] == "GET" && (paging.isPaged || !isOneThing) || sample.parameters.contains(where: \.isSize)
  }

  private var isOneThing: Bool {
    let body = sample.pages[0].exchange.body
    return sample.listPath != ["id"] && body["id"] != nil && body["jsonrpc"] == nil
  }

  /// For a route on which another endpoint has the GET.
  mutating func keepFirstMethod() {
    route.methods = [route.methods[0]]
    endpoint[path: ["methods"]] = Outline(.strings(route.methods), doubt: "a GET of its links reaches another endpoint")
  }

  var savedIDs: [JSON] { sample.isDeclared ? [] : sample.items.compactMap { $0[path: idPath] } }

  private func count(_ roles: Roles, upTo most: Int) -> Outline {
    let size = paging.size.usual
    let usual = max(Self.usualCount, size * 4 + 1)
    guard !sample.isDeclared else { return Outline(.int(usual)) }
    let range = sample.pages[0].exchange.headers["Content-Range"]?.cut(at: "/").after?.wholeNumber
    if let total = roles.number(for: .total) ?? range {
      return total > size
        ? Outline(.int(min(total, most)))
        : Outline(.int(usual), doubt: "the saved list has one page, which would test nothing")
    }
    let pages = (roles.number(for: .totalPages) ?? roles.number(for: .last)).flatMap {
      $0 > 1 && $0 <= most / size ? $0 : nil
    }
    return Outline(.int(pages.map { $0 * size } ?? usual), doubt: "the response has no total")
  }

  /// The request's other parameters.
  private func requestKeys(_ query: QueryDraft, others: [Parameter]) -> [(String, Outline?)] {
    let required = others.filter(\.isRequired).map(\.name).uniqued()
    let unused = Set(others.map(\.name)).subtracting(query.taken)
    let sent = (sample.target?.parameters ?? []).filter {
      unused.contains($0.name) && $0.kind == nil
    }
    let idle = zip(sent, SavedField().members(sent.map(\.name))).compactMap { own, field in
      own.text.flatMap { allowList.admits([.string($0)], of: field) ? (name: own.name, value: $0) : nil }
    }
    let example = (route.example + query.example + idle).map { JSON.Member($0.name, .string($0.value)) }
    let doubt = idle.isEmpty ? nil : "that \(Wording.list(idle.map(\.name))) changes nothing; see filters and vary_by"
    return [
      ("filters", query.filters.isEmpty ? nil : Outline(members: query.filters)), ("sort", query.sort),
      ("required", required.isEmpty ? nil : Outline(.strings(required))),
      ("example", example.isEmpty ? nil : Outline(.object(example.uniqued { $0.key }), doubt: doubt)),
    ]
  }
}

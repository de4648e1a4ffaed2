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
  /// The names of the position.
  let position: [String]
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
    let sample = saved.isDeclared ? saved : MapKeys.replacing(in: saved, allowList: allowList)
    self.allowList = allowList
    self.sample = sample
    let item = sample.declaration?.item ?? ItemDraft(sample, allowList: allowList)
    let onward = sample.pages.map { Onward($0, in: sample) }
    idPath = item.idPath
    paging = PagingGuess(sample, onward: onward, item: item)
    route = RouteDraft(sample, onward: onward, position: paging.position, allowList: allowList)
    let roles = Roles(sample, onward: onward, paging: paging)
    self.sample.hints.roles = roles.names

    // No request shows what a connection's variables are called.
    let isGraphQL =
      paging.position.isDerived && !sample.isDeclared && !paging.strategy.isNumbered
      && (route.paths[0].includes("graphql")
        || sample.listPath.first == "data" && roles.leaves.contains { $0.path.contains("pageInfo") })
    position =
      isGraphQL
      ? ["variables.after", "variables.cursor", "argument:after"]
      : paging.isPaged ? paging.position.names.filter { !$0.isEmpty }.uniqued() : ["page"]
    let sizeNames =
      isGraphQL && paging.doubts["size"]?.includes("name") == true
      ? ["variables.first"] : paging.sizeNames.uniqued().filter { [position] in !$0.isEmpty && !position.contains($0) }
    if sample.pages[0].exchange.method == nil {
      // A response alone does not say how it was asked for.
      route.methods =
        isGraphQL ? ["POST"] : paging.position.isDerived || !paging.key.isEmpty ? ["GET", "POST"] : ["GET"]
    } else if roles.names.values.contains(.nextURL), route.methods == ["POST"] {
      // A link is followed with a GET.
      route.methods.append("GET")
    }

    let taken = Set(position + sizeNames + [paging.before].compactMap { $0 } + route.steps.compactMap(\.parameter))
    let others = sample.parameters.filter { !taken.contains($0.name) && !$0.isCredential }
    var template = item.outline
    if let key = paging.itemKey { template[path: [key]] = nil }
    for path in paging.keyPaths { template[path: path[...]]?.dropNulls() }
    let query = QueryDraft(sample, parameters: others, item: template, isSortable: paging.key.isEmpty)
    let unused = others.filter { !query.taken.contains($0.name) }
    ignored = sample.isDeclared ? unused.map(\.name).uniqued() : []

    let most = query.filters.isEmpty && query.sort == nil ? Limits.items : Limits.scannedItems
    collection = Outline(keys: [
      ("count", count(roles, upTo: most)), ("id", Outline(.string(idPath.joined(separator: ".")), doubt: item.doubt)),
      ("updated", query.updated.map { Outline(.string($0)) }), ("item", query.item),
    ])
    let understood = sample.pages.map { [known = self.sample] in Onward($0, in: known) }
    let (headers, body) = ReplyDraft(
      sample: sample, onward: understood, paging: paging, roles: roles, route: route, allowList: allowList
    ).parts
    var additions = (sample.edge?.members ?? []).filter { $0.key != "node" && $0.key != "cursor" }.map {
      ($0.key, Outline(StandIn.value(like: $0.value, of: SavedField([$0.key]), allowList: allowList)))
    }
    if let key = paging.itemKey { additions.append((key, Outline("{{position}}"))) }
    let replyKeys: [(String, Outline?)] = [
      ("skip", SkipGuess.outline(for: sample, onward: understood, paging: paging, route: route)),
      ("each", additions.isEmpty ? nil : Outline(members: additions)),
      ("headers", headers), ("body", body),
    ]
    endpoint = Outline(
      keys: route.keys + pagingKeys(sizeNames: sizeNames) + requestKeys(query, others: others) + replyKeys)
  }

  /// Whether a captured call is one for a list that pages, and not a write or one thing with a list in it.
  var isPagedCall: Bool {
    guard paging.isPaged, ["GET", "POST"].contains(route.methods[0]) else { return false }
    let isOneThing = sample.listPath != ["id"] && sample.pages[0].exchange.body["id"] != nil
    return !isOneThing || paging.position.parameter.map(PositionGuess.rank) ?? 0 > 0 && !paging.position.isDerived
  }

  /// For a route on which another endpoint has the GET.
  mutating func keepFirstMethod() {
    route.methods = [route.methods[0]]
    endpoint[path: ["methods"]] = Outline(.strings(route.methods), doubt: "a GET of its links reaches another endpoint")
  }

  var savedIDs: [JSON] { sample.isDeclared ? [] : sample.items.compactMap { $0[path: idPath] } }

  private func count(_ roles: Roles, upTo most: Int) -> Outline {
    let usual = max(Self.usualCount, paging.size * 4 + 1)
    let range = sample.pages[0].exchange.headers["Content-Range"]?.cut(at: "/").after?.wholeNumber
    if let total = roles.number(for: .total) ?? (sample.isDeclared ? nil : range) {
      return total > paging.size
        ? Outline(.int(min(total, most)))
        : Outline(.int(usual), doubt: "the saved list has one page, which would test nothing")
    }
    let pages = (roles.number(for: .totalPages) ?? roles.number(for: .last)).flatMap {
      (2...most / paging.size).contains($0) ? $0 : nil
    }
    return Outline(
      .int(pages.map { $0 * paging.size } ?? usual), doubt: sample.isDeclared ? nil : "the response has no total")
  }

  private func pagingKeys(sizeNames: [String]) -> [(String, Outline?)] {
    var size: JSON =
      sizeNames.isEmpty ? .int(paging.size) : ["param": .oneOrMany(sizeNames), "default": .int(paging.size)]
    if let most = paging.maximumSize, !sizeNames.isEmpty { size["max"] = .int(most) }
    let usualBase = paging.strategy == .page ? 1 : 0
    let usualForm: SeekKey.Form = paging.key.count == 1 ? .value : .array
    return [
      (
        "paging",
        Outline(
          .string(paging.strategy.rawValue),
          doubt: paging.isPaged ? paging.doubts["paging"] : "nothing shows how this list is paged")
      ),
      ("position", Outline(.oneOrMany(position), doubt: paging.position.doubt)),
      ("first_page", paging.startWord.map { Outline(.string($0)) }),
      ("invalid", paging.startsBelowZero ? Outline("default") : nil),
      ("before", paging.before.flatMap { sizeNames.contains($0) ? nil : Outline(.string($0)) }),
      ("key", paging.key.isEmpty ? nil : Outline(.oneOrMany(paging.key), doubt: paging.doubts["key"])),
      ("key_as", paging.key.isEmpty || paging.keyForm == usualForm ? nil : Outline(.string(paging.keyForm.rawValue))),
      (
        "base",
        paging.strategy.isNumbered && (paging.base != usualBase || paging.doubts["base"] != nil)
          ? Outline(.int(paging.base), doubt: paging.doubts["base"]) : nil
      ),
      ("size", Outline(size, doubt: paging.doubts["size"])),
    ]
  }

  /// The request's other parameters.
  private func requestKeys(_ query: QueryDraft, others: [Parameter]) -> [(String, Outline?)] {
    let required = others.filter(\.isRequired).map(\.name).uniqued()
    let unused = Set(others.map(\.name)).subtracting(query.taken)
    let sent = SavedExchange(target: sample.target, body: .null).parameters.filter {
      unused.contains($0.name) && PositionGuess.rank(of: $0) == 0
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

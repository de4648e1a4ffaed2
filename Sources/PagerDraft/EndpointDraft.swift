import PagerCore
import PagerFormats

/// The collection and the endpoint that mock one list.
struct EndpointDraft {
  private static let usualCount: Int = 95

  /// With the role of each value as a hint.
  private(set) var sample: ListSample
  let paging: PagingGuess
  let idPath: [String]
  let paths: [String]
  let methods: [String]
  /// The names of the position.
  let position: [String]
  /// The value of the header that picks this operation, if one does.
  let operation: String?
  /// Declared parameters that the mock takes no notice of, such as filters.
  private(set) var ignored: [String] = []
  /// The parameters of its path that stand for words.
  let guessedSegments: [String]
  /// It knows what was copied.
  let allowList: AllowList
  private(set) var collection: Outline = Outline([:])
  private(set) var endpoint: Outline = Outline([:])

  init(_ saved: ListSample, keeping kept: [String] = []) {
    let allowList = AllowList(keeping: kept)
    let sample = saved.isDeclared ? saved : MapKeys.replacing(in: saved, allowList: allowList)
    self.allowList = allowList
    self.sample = sample
    let item = sample.declaration?.item ?? ItemDraft(sample, allowList: allowList)
    let onward = sample.pages.map { Onward($0, in: sample) }
    idPath = item.idPath
    paging = PagingGuess(sample, onward: onward, idPath: idPath)
    let route = RouteDraft(sample, onward: onward, position: paging.position, allowList: allowList)
    let roles = Roles(sample, onward: onward, paging: paging)
    let first = sample.pages[0].exchange
    let isGraphQL =
      paging.position.doubt != nil && !sample.isDeclared
      && (route.paths[0].includes("graphql")
        || sample.listPath.first == "data" && roles.leaves.contains { $0.path.contains("pageInfo") })
    paths = route.paths
    guessedSegments = route.guesses
    // A response alone does not say how it was asked for.
    methods =
      first.method.map { [$0] }
      ?? (isGraphQL ? ["POST"] : paging.position.doubt != nil || !paging.key.isEmpty ? ["GET", "POST"] : ["GET"])
    operation = first.requestHeaders[RouteDraft.operationHeader]
    position =
      isGraphQL
      ? ["variables.after", "variables.cursor"] : Self.distinct(paging.isPaged ? paging.position.names : ["page"])
    let sizeNames =
      isGraphQL && paging.doubts["size"]?.includes("name") == true
      ? ["variables.first"] : Self.distinct(paging.sizeNames).filter { !position.contains($0) }

    let taken = position + sizeNames + [paging.before].compactMap { $0 }
    ignored = (sample.declaration?.parameters ?? []).filter { !taken.contains($0.name) && !$0.isCredential }.map(\.name)

    var template = item.outline
    let addsSort = paging.keyForm == .array && template[path: ["sort"]] != nil
    if addsSort { template[path: ["sort"]] = nil }
    let count = Self.count(roles, paging: paging, sample: sample)
    collection = Outline(members: [
      ("count", count), ("id", Outline(.string(idPath.joined(separator: ".")), doubt: item.doubt)), ("item", template),
    ])
    self.sample.hints.roles = roles.names
    let understood = sample.pages.map { [known = self.sample] in Onward($0, in: known) }
    let reply = ReplyDraft(
      sample: sample, onward: understood, paging: paging, roles: roles, route: route, allowList: allowList)
    var additions = (sample.edge?.members ?? []).filter { $0.key != "node" && $0.key != "cursor" }.map {
      ($0.key, Outline(StandIn.value(like: $0.value, of: SavedField([$0.key]), allowList: allowList)))
    }
    if addsSort { additions.append(("sort", Outline("{{position}}"))) }
    let keys: [(String, Outline?)] =
      [
        ("path", Outline(Self.oneOrMany(paths), doubt: route.doubt)),
        ("methods", methods == ["GET"] ? nil : Outline(.strings(methods))),
        ("match_headers", operation.map { Outline([RouteDraft.operationHeader: .string($0)]) }),
      ] + pagingKeys(sizeNames: sizeNames) + requestKeys(route: route, taken: position + sizeNames) + [
        (
          "skip",
          route.onwardPath != nil && paging.position.segment != nil && paging.strategy == .cursor
            ? Outline(["awkward-cursor"]) : nil
        ),
        ("each", additions.isEmpty ? nil : Outline(members: additions)),
        ("headers", reply.headers.isEmpty ? nil : Outline(members: reply.headers)), ("body", reply.body),
      ]
    endpoint = Outline(members: keys.compactMap { key, outline in outline.map { (key, $0) } })
  }

  /// The words of its path that could name it, the last first.
  var nameParts: [String] {
    paths[0].pieces(separator: "/").reversed().map { $0.text(before: ".") }.filter { part in
      part.utf8.first?.isLetter == true && part.utf8.allSatisfy { $0.isLetter || $0.isOne(of: "-_") }
    }
  }

  private static func distinct(_ names: [String]) -> [String] {
    names.filter { !$0.isEmpty }.uniqued()
  }

  private static func oneOrMany(_ names: [String]) -> JSON { names.count == 1 ? .string(names[0]) : .strings(names) }

  private static func count(_ roles: Roles, paging: PagingGuess, sample: ListSample) -> Outline {
    let usual = max(usualCount, paging.size * 4 + 1)
    let range = sample.pages[0].exchange.headers["Content-Range"]?.cut(at: "/").after?.wholeNumber
    if let total = roles.number(for: .total) ?? (sample.isDeclared ? nil : range) {
      return total > paging.size
        ? Outline(.int(min(total, Limits.items)))
        : Outline(.int(usual), doubt: "the saved list has one page, which would test nothing")
    }
    let pages = (roles.number(for: .totalPages) ?? roles.number(for: .last)).flatMap {
      (2...Limits.items / paging.size).contains($0) ? $0 : nil
    }
    return Outline(
      .int(pages.map { $0 * paging.size } ?? usual), doubt: sample.isDeclared ? nil : "the response has no total")
  }

  private func pagingKeys(sizeNames: [String]) -> [(String, Outline?)] {
    var size: JSON =
      sizeNames.isEmpty ? .int(paging.size) : ["param": Self.oneOrMany(sizeNames), "default": .int(paging.size)]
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
      ("position", Outline(Self.oneOrMany(position), doubt: paging.position.doubt)),
      ("first_page", paging.startWord.map { Outline(.string($0)) }),
      ("before", paging.before.flatMap { sizeNames.contains($0) ? nil : Outline(.string($0)) }),
      ("key", paging.key.isEmpty ? nil : Outline(Self.oneOrMany(paging.key), doubt: paging.doubts["key"])),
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
  private func requestKeys(route: RouteDraft, taken: [String]) -> [(String, Outline?)] {
    func isOther(_ parameter: Parameter) -> Bool {
      !taken.contains(parameter.name) && parameter.name != paging.before
    }
    let required = (sample.declaration?.parameters ?? []).filter { $0.isRequired && isOther($0) && !$0.isCredential }
    let sent = SavedExchange(target: sample.target, body: .null).parameters.filter {
      isOther($0) && PositionGuess.rank(of: $0) == 0
    }
    let values =
      route.example
      + zip(sent, SavedField().members(sent.map(\.name))).compactMap { own, field in
        own.text.flatMap { allowList.admits([.string($0)], of: field) ? (own.name, $0) : nil }
      }
    let example = values.reduce(into: [:] as JSON) { $0[$1.name] = .string($1.value) }
    return [
      ("required", required.isEmpty ? nil : Outline(.strings(Self.distinct(required.map(\.name))))),
      (
        "example",
        values.isEmpty
          ? nil
          : Outline(
            example,
            doubt: values.count > route.example.count ? "these do not change the list; see filters and vary_by" : nil)
      ),
    ]
  }
}

import PagerCore
import PagerFormats

/// A config made from what a user has: saved responses, captures and descriptions of an API.
///
///     let draft = try Draft(files: ["page2.json"], urls: ["https://api.example.com/orders?page=2"])
///     print(draft.yaml)
package struct Draft {
  private static let endpointLimit: Int = 1000
  /// A longer list, or one of many, is walked in a small copy.
  private static let walkedItems: Int = 2000

  package private(set) var yaml: String = ""
  /// What was found and what was left out, a line each.
  package private(set) var notes: [String] = []
  private var endpoints: [(name: String, draft: EndpointDraft)] = []
  private var leftOut: [Omission] = []

  /// `urls` are those of the saved responses, in their order. `only` picks endpoints by their paths, and `keep`
  /// names fields whose values are to be copied.
  package init(
    files: [String], urls: [String] = [], pointer: String? = nil, only: [String] = [], keep: [String] = [],
    encoding: TextEncoding = .utf8
  ) throws {
    let contents = try files.map { file in
      (
        file,
        try DataFile.bytes(
          at: file == "-" ? "/dev/stdin" : file, limit: SourceFile.sizeLimit, limitName: "256 MiB for --from")
      )
    }
    try self.init(contents, urls: urls, pointer: pointer, only: only, keep: keep, encoding: encoding)
  }

  package init(
    _ files: [(name: String, bytes: [UInt8])], urls: [String] = [], pointer: String? = nil, only: [String] = [],
    keep: [String] = [],
    encoding: TextEncoding = .utf8
  ) throws {
    var drafts = try read(files, urls: urls, pointer: pointer, keep: keep, encoding: encoding)
    let place = Place(files.count == 1 ? files[0].name : "--from")
    if !only.isEmpty {
      drafts = try Self.pick(only, among: drafts, leftOut: leftOut)
      leftOut = []
    }
    guard drafts.count <= Self.endpointLimit else {
      throw InputError(
        "a draft is limited to \(Wording.count(Self.endpointLimit, "endpoint")); pick some with --only", at: place,
        isOverLimit: true)
    }
    name(drafts)
    var config = try? Self.config(of: text(of: endpoints))
    if config == nil {
      endpoints = try endpoints.filter { endpoint in
        do {
          _ = try Self.config(of: text(of: [endpoint]))
          return true
        } catch let error as InputError {
          leftOut.append(
            Omission(
              method: endpoint.draft.methods[0], path: endpoint.draft.paths[0],
              reason: "no config can be made of it: \(error.message)"))
          return false
        }
      }
      config = endpoints.isEmpty ? nil : try Self.config(of: text(of: endpoints))
    }
    guard let config, !endpoints.isEmpty else {
      throw InputError((["there is no paged list to mock"] + omissions).joined(separator: "; "), at: place)
    }
    try checkKept(keep)
    yaml = text(of: endpoints)
    notes = try walk(config) + copies + ignoredParts + omissions
  }

  private mutating func read(
    _ files: [(name: String, bytes: [UInt8])], urls: [String], pointer: String?, keep: [String], encoding: TextEncoding
  ) throws
    -> [EndpointDraft]
  {
    var (saved, captured) = (ListGrouping(), ListGrouping())
    var drafts: [EndpointDraft] = []
    var urls = urls[...]
    for (name, bytes) in files {
      switch try SourceFile(bytes, file: name, encoding: encoding, pointer: pointer) {
      case .response(var exchange):
        exchange.target = urls.popFirst().map(Target.init)
        saved.add(exchange, from: name)
      case .capture(let exchanges, let omissions):
        for exchange in exchanges where [200, 206].contains(exchange.status) && exchange.body != .null {
          captured.add(exchange, from: name)
        }
        leftOut += omissions
      case .description(let document):
        let description = APIDescription(document)
        drafts += description.samples.map { EndpointDraft($0) }
        leftOut += description.leftOut
      }
    }
    guard urls.isEmpty else {
      throw InputError("each --url is that of one saved response, and there are too few of those", at: Place("--url"))
    }
    for (first, sample) in captured.samples(pointer: pointer) {
      let draft = (try? sample.get()).map { EndpointDraft($0, keeping: keep) }
      if let draft, draft.paging.isPaged {
        drafts.append(draft)
      } else {
        let hasJSONQuery = first.target?.query.contains { $0.value?.hasPrefix("{") == true } == true
        let reason =
          draft == nil
          ? "its reply has no single list of objects"
          : "nothing shows that its list is paged" + (hasJSONQuery ? " (JSON inside a query value is not read)" : "")
        let operation = (try? JSON(parsing: Array(first.requestBody.utf8)))?["operationName"]?.string
        let path = RoutePath(first.target?.segments ?? []).text
        leftOut.append(
          Omission(method: first.method ?? "GET", path: path + (operation.map { " (\($0))" } ?? ""), reason: reason))
      }
    }
    return try saved.samples(pointer: pointer).map { EndpointDraft(try $0.sample.get(), keeping: keep) } + drafts
  }

  /// A path picks the endpoints that have it, with or without a base path, or else those under it.
  private static func pick(_ paths: [String], among drafts: [EndpointDraft], leftOut: [Omission]) throws
    -> [EndpointDraft]
  {
    var picked: Set<Int> = []
    for path in paths {
      let wanted = path.pieces(separator: "/")
      func fits(_ own: some Collection<String>) -> Bool {
        own.count == wanted.count && zip(own, wanted).allSatisfy { $0 == $1 || $0.hasPrefix("{") }
          && zip(own, wanted).contains { $0 == $1 } || own.isEmpty && wanted.isEmpty
      }
      let tests: [([String]) -> Bool] = [
        { $0 == wanted }, { fits($0) },
        { own in
          own.count > wanted.count && fits(own.suffix(wanted.count))
            && !own.dropLast(wanted.count).contains { $0.hasPrefix("{") }
        },
        { own in own.indices.contains { fits(own[$0...].prefix(wanted.count)) } },
      ]
      let found = tests.lazy.map { test in drafts.indices.filter { test(drafts[$0].paths[0].pieces(separator: "/")) } }
        .first { !$0.isEmpty }
      guard let found else {
        let reason = leftOut.first { $0.path.hasSuffix(path) }.map {
          "\(Wording.quoted(path)) was left out, as \($0.reason)"
        }
        throw InputError(
          reason ?? Wording.unknown("paged path", path, among: drafts.map { $0.paths[0] }), at: Place("--only"))
      }
      picked.formUnion(found)
    }
    return picked.sorted().map { drafts[$0] }
  }

  /// Gives each a name of its own, and leaves out any whose route is taken.
  private mutating func name(_ drafts: [EndpointDraft]) {
    var routes: Set<String> = []
    var names: Set<String> = []
    for draft in drafts {
      let patterns = draft.paths.map { $0.pieces(separator: "/").map { $0.includes("{") ? "{}" : $0 } }
      let own = draft.methods.flatMap { method in patterns.map { "\(method) \($0) \(draft.operation ?? "")" } }
      guard routes.isDisjoint(with: own) else {
        let remedy =
          draft.guessedSegments.last.map { "to mock both, add --keep \(RoutePath.field($0))" }
          ?? "to mock this one instead, use --pointer /\(draft.sample.listPath.joined(separator: "/"))"
        leftOut.append(
          Omission(method: draft.methods[0], path: draft.paths[0], reason: "another list has the same route; \(remedy)")
        )
        continue
      }
      routes.formUnion(own)
      let parts = draft.nameParts.isEmpty ? ["items"] : draft.nameParts
      let choices =
        parts.indices.map { parts[...$0].reversed().joined(separator: "-") }
        + (2...names.count + 2).map { "\(parts[0])-\($0)" }
      let name = choices.first { !names.contains($0) } ?? parts[0]
      names.insert(name)
      endpoints.append((name, draft))
    }
  }

  private func text(of endpoints: [(name: String, draft: EndpointDraft)]) -> String {
    var text = "# A draft. Check each guess, then: mockpager serve --config FILE\n"
    Outline(members: [
      ("version", Outline(1)), ("collections", Outline(members: endpoints.map { ($0, $1.collection) })),
      ("endpoints", Outline(members: endpoints.map { ($0, $1.endpoint) })),
    ]).write(to: &text)
    return text
  }

  private static func config(of text: String) throws -> Config {
    var sources = Config.Sources()
    sources.text = text
    return try Config(sources)
  }

  private func walk(_ config: Config) throws -> [String] {
    let engine = Engine(config: config, clock: .system)
    let small = try Overrides(Node(["items": 5, "page_size": 2], at: Place("draft")), endpoints: [])
    let isSmall = config.datasets.reduce(0) { $0 + min($1.count, Self.walkedItems + 1) } > Self.walkedItems
    return try zip(endpoints, config.datasets).map { endpoint, dataset in
      let (name, draft) = endpoint
      let walk = try DraftWalk(draft, named: name, engine: engine, overrides: isSmall ? small : Overrides())
      let pages = isSmall ? (dataset.count + draft.paging.size - 1) / draft.paging.size : walk.pages
      let guesses = draft.collection.doubtCount + draft.endpoint.doubtCount
      let result =
        walk.isWhole
        ? "\(Wording.count(dataset.count, "item")) in \(Wording.count(pages, "page"))"
        : "a walk by its replies \(walk.hasEnded ? "ended early" : "broke off") after \(Wording.count(walk.pages, "page")), so check what leads to the next"
      return Wording.printable(
        "\(draft.methods[0]) \(draft.paths[0]): \(draft.paging.strategy.rawValue) paging by `\(draft.position[0])`; \(result); "
          + "\(guesses == 0 ? "no" : String(guesses)) guess\(guesses == 1 ? "" : "es")")
    }
  }

  private func checkKept(_ names: [String]) throws {
    let copied = Set(endpoints.flatMap(\.draft.allowList.copied))
    guard let unknown = names.first(where: { !copied.contains($0) }) else { return }
    let fields = endpoints.flatMap(\.draft.allowList.fields).filter { !$0.isEmpty }.uniqued()
    throw InputError(
      endpoints.allSatisfy(\.draft.sample.isDeclared)
        ? "this is for saved responses and captures; a description has no values to copy"
        : Wording.unknown("field", unknown, among: fields), at: Place("--keep"))
  }

  /// The saved values that are in the draft, apart from those of paging.
  private var copies: [String] {
    endpoints.compactMap { _, draft in
      let parts = [("values", draft.allowList.copied), ("prefix", draft.allowList.prefixed)].filter { !$1.isEmpty }
        .map { "the \($0) of \(Wording.list($1.uniqued().map { "`\($0)`" }))" }
      return parts.isEmpty
        ? nil : Wording.printable("\(draft.methods[0]) \(draft.paths[0]): copied \(parts.joined(separator: "; "))")
    }
  }

  /// What a user must add for a client's use of it to be tested.
  private var ignoredParts: [String] {
    endpoints.flatMap { _, draft in
      let route = "\(draft.methods[0]) \(draft.paths[0])"
      let segments = draft.paths[0].pieces(separator: "/")
      let parent = endpoints.first { other in
        let own = other.draft.paths[0].pieces(separator: "/")
        return segments.count == own.count + 2 && segments.starts(with: own) && segments[own.count].hasPrefix("{")
      }
      let names =
        draft.ignored.prefix(8).map { "`\($0)`" } + (draft.ignored.count > 8 ? ["\(draft.ignored.count - 8) more"] : [])
      return [
        names.isEmpty ? nil : "\(route) ignores \(Wording.list(names)); add filters or sort for those that matter",
        parent.map { "\(route) has one list for all of \($0.name); add parent to give each its own" },
      ].compactMap { $0.map(Wording.printable) }
    }
  }

  /// A line for each reason.
  private var omissions: [String] {
    // One page may have been saved without its body, and others with it.
    let mocked = Set(endpoints.map { "\($0.draft.methods[0]) \($0.draft.paths[0])" })
    let leftOut = leftOut.filter { $0.reason != HAR.withoutBody || !mocked.contains("\($0.method) \($0.path)") }
    return leftOut.map(\.reason).uniqued().map { reason in
      let all = leftOut.filter { $0.reason == reason }.map { "\($0.method) \($0.path)" }.uniqued()
      // Reasons that a user may want to mend name more.
      let shown = all.prefix(reason.includes("write") || reason.includes("no list") ? 8 : 50)
      return Wording.printable(
        "left out \(Wording.list(shown + (all.count > shown.count ? ["\(all.count - shown.count) more"] : []))): \(reason)"
      )
    }
  }
}

import PagerCore
import PagerFormats

/// A config made from what a user has: saved responses, captures and descriptions of an API.
///
///     let draft = try Draft(files: ["page2.json"], urls: ["https://api.example.com/orders?page=2"])
///     print(draft.yaml)
package struct Draft {
  private static let listLimit: Int = 1000
  private static let fixedLimit: Int = 1000

  package private(set) var yaml: String = ""
  /// What was found and what was left out, a line each.
  package private(set) var notes: [String] = []
  private var lists: [EndpointDraft] = []
  private var calls: [FixedDraft] = []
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
    keep: [String] = [], encoding: TextEncoding = .utf8
  ) throws {
    try read(files, urls: urls, pointer: pointer, keep: keep, encoding: encoding)
    let place = Place(files.count == 1 ? files[0].name : "--from")
    dropTakenRoutes()
    Family.adoptItemRoutes(&calls, by: &lists)
    if !only.isEmpty { try pick(only) }
    guard lists.count <= Self.listLimit else {
      throw InputError(
        "a draft is limited to \(Wording.count(Self.listLimit, "list")); pick some with --only", at: place,
        isOverLimit: true)
    }
    let tooMany = "a draft is limited to \(Wording.grouped(Self.fixedLimit)) fixed replies; pick some with --only"
    leftOut += calls.dropFirst(Self.fixedLimit).map { Omission($0.route, reason: tooMany) }
    calls = Array(calls.prefix(Self.fixedLimit))

    var text = DraftText(lists, calls)
    var config = try? text.config()
    if config == nil {
      lists = lists.filter { isServable($0.route, as: DraftText([$0], [])) }
      calls = calls.filter { isServable($0.route, as: DraftText([], [$0])) }
      text = DraftText(lists, calls)
      config = try text.config()
    }
    let report = DraftReport(text, leftOut: leftOut)
    guard let config, !lists.isEmpty || !calls.isEmpty else {
      throw InputError((["there is no paged list to mock"] + report.omissions).joined(separator: "; "), at: place)
    }
    try checkKept(keep)
    yaml = text.yaml
    notes = try report.lines(serving: config)
  }

  private mutating func read(
    _ files: [(name: String, bytes: [UInt8])], urls: [String], pointer: String?, keep: [String], encoding: TextEncoding
  ) throws {
    var (saved, captured) = (CallGrouping(), [SavedExchange]())
    var urls = urls[...]
    for (name, bytes) in files {
      switch try SourceFile(bytes, file: name, encoding: encoding, pointer: pointer) {
      case .response(var exchange):
        exchange.target = urls.popFirst().map(Target.init)
        saved.add(exchange, from: name)
      case .capture(let exchanges, let omissions):
        captured += exchanges.flatMap(\.unbatched)
        leftOut += omissions
      case .description(let document):
        let description = APIDescription(document)
        lists += description.samples.map { EndpointDraft($0, allowList: AllowList()) }
        calls += description.calls
        leftOut += description.leftOut
      }
    }
    guard urls.isEmpty else {
      throw InputError("each --url is that of one saved response, and there are too few of those", at: Place("--url"))
    }
    draft(captured, pointer: pointer, keep: keep)
    let shown = try saved.calls.map { try $0.requiredList(pointer: pointer) }
    lists = shown.map { EndpointDraft($0, allowList: AllowList(keeping: keep)) } + lists
  }

  private mutating func draft(_ exchanges: [SavedExchange], pointer: String?, keep: [String]) {
    var captured = CallGrouping()
    for exchange in CallNaming.naming(exchanges) { captured.add(exchange, from: "") }
    let names = RouteNames.shown(by: captured.calls.map(\.exchanges))
    var allowList: AllowList { AllowList(keeping: keep, routeNames: names) }
    var others: [(exchanges: [SavedExchange], mayPage: Bool)] = []
    for call in captured.calls {
      let list = call.list(pointer: pointer).map { EndpointDraft($0, allowList: allowList) }
      if let list, list.isPagedCall {
        lists.append(list)
      } else {
        others.append((call.exchanges, list?.mayPage == true))
      }
    }
    // Paths that differ in a value are one route, whose reply has what any of theirs had.
    for (_, same) in others.grouped(by: { RouteDraft($0.exchanges[0], allowList: allowList).claims }) {
      let doubt = same.contains(where: \.mayPage) ? "that this is the whole list, as nothing shows a next page" : nil
      calls.append(FixedDraft(same.flatMap(\.exchanges), allowList: allowList, doubt: doubt))
    }
  }

  /// Of those on one route, the first list is kept, or else the first call. Where a route tells its operations apart,
  /// a call that names none would answer every other query.
  private mutating func dropTakenRoutes() {
    let all = lists.map(\.route) + calls.map(\.route)
    let divided = Set(all.filter(\.isShared).map(\.paths[0]))
    let declared = Set(all.flatMap { $0.claims.prefix(1) })
    var (taken, leftOut) = (Set<String>(), [Omission]())
    for index in lists.indices where lists[index].route.methods == ["POST", "GET"] {
      if declared.contains(lists[index].route.claims[lists[index].route.paths.count]) { lists[index].keepFirstMethod() }
    }
    func claim(_ route: RouteDraft, else reason: String) -> Bool {
      guard taken.isDisjoint(with: route.claims) else {
        let remedy = route.guesses.last.map { "; to mock both, add --keep \(RoutePath.field($0))" }
        leftOut.append(Omission(route, reason: reason + (remedy ?? "")))
        return false
      }
      taken.formUnion(route.claims)
      return true
    }
    lists = lists.filter { claim($0.route, else: "another list has the same route") }
    calls = calls.filter { call in
      guard !call.route.isShared, call.route.methods == ["POST"], divided.contains(call.route.paths[0]) else {
        return claim(call.route, else: "another call has the same route")
      }
      leftOut.append(Omission(call.route, reason: "it names no operation, unlike the others on its route"))
      return false
    }
    self.leftOut += leftOut
  }

  private mutating func pick(_ only: [String]) throws {
    let paths = lists.map(\.route.paths[0]) + calls.map(\.route.paths[0])
    var picked: Set<Int> = []
    for path in only {
      let found = PathPicker.indices(of: path, among: paths)
      guard !found.isEmpty else {
        let reason = leftOut.first { $0.path.hasSuffix(path) }.map {
          "\(Wording.quoted(path)) was left out, as \($0.reason)"
        }
        throw InputError(reason ?? Wording.unknown("path", path, among: paths), at: Place("--only"))
      }
      picked.formUnion(found)
    }
    calls = calls.indices.filter { picked.contains(lists.count + $0) }.map { calls[$0] }
    lists = lists.indices.filter(picked.contains).map { lists[$0] }
    leftOut = []
  }

  private mutating func isServable(_ route: RouteDraft, as text: DraftText) -> Bool {
    do {
      _ = try text.config()
      return true
    } catch {
      leftOut.append(Omission(route, reason: "no config can be made of it: \((error as? InputError)?.message ?? "")"))
      return false
    }
  }

  private func checkKept(_ names: [String]) throws {
    let allowLists = lists.map(\.allowList) + calls.map(\.allowList)
    let copied = Set(allowLists.flatMap(\.copied))
    guard let unknown = names.first(where: { !copied.contains($0) }) else { return }
    let fields = allowLists.flatMap(\.fields).filter { !$0.isEmpty }.uniqued()
    throw InputError(
      fields.isEmpty
        ? "this is for saved responses and captures; a description has no values to copy"
        : Wording.unknown("field", unknown, among: fields), at: Place("--keep"))
  }
}

extension Omission {
  init(_ route: RouteDraft, reason: String) {
    self.init(
      method: route.methods[0], path: route.paths[0] + route.callName, reason: reason)
  }
}

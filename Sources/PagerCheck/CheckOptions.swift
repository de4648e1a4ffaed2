import PagerCore
import PagerFormats
import PagerJudge
import PagerServer
import PagerSystem

/// What a check is asked to do.
package struct CheckOptions: Sendable {
  /// The keys that `init(_:config:)` reads. Each is also an option of the command.
  package static let keys: [String] = [
    "endpoint", "scenario", "skip", "ignore", "scope", "lists", "param", "strict", "timeout", "jobs", "sync", "explore",
    "feed", "patience",
  ]

  package let endpoint: Endpoint
  package let paging: Paging
  package let kind: Scenario.Kind
  /// The scenarios to run besides the baseline. Empty for the whole battery.
  package var scenarios: [Scenario] = []
  /// How many generated scenarios to run in place of the battery.
  package var exploredCount: Int?
  package var skipped: [String] = []
  package var ignored: [Finding.Code] = []
  package var scope: Submission.Scope = .all
  package var lists: Submission.Lists = .all
  package var parameters: [String: [String]]?
  package var isStrict: Bool = false
  /// Nil to let the baseline's time decide.
  package var timeout: Nanoseconds?
  /// How long a feed may be busy with no request on its way.
  package var patience: Nanoseconds = 2 * .second
  package var jobs: Int = 4
  /// Where each scenario is served.
  package var server: Server.Options

  /// Reads and checks a map of options. Unless it `readsFiles`, a scenario file comes as `{name, text}`.
  package init(_ node: Node, config: Config, server: Server.Options, readsFiles: Bool = true) throws {
    self.server = server
    try node.allowKeys(Self.keys)
    let paged = config.endpoints.filter { $0.paging != nil }
    let names = paged.map(\.name)
    let tracked = paged.filter { $0.paging?.dataset.hasStamps == true }.map(\.name)
    let likely = node["sync"]?.scalar == true && tracked.count == 1 ? tracked : names
    let name = try node["endpoint"]?.choice("paged endpoint", among: names) ?? (likely.count == 1 ? likely[0] : nil)
    guard let endpoint = paged.first(where: { $0.name == name }), let paging = endpoint.paging else {
      throw InputError(
        names.isEmpty
          ? "the config has no paged endpoint to check"
          : "say which endpoint the client walks, with --endpoint \(Wording.printable(Wording.list(names, "or")))")
    }
    self.endpoint = endpoint
    self.paging = paging
    let isSync = try node["sync"]?.flag() ?? false
    let isFeed = try node["feed"]?.flag() ?? false
    if let feed = node["feed"], isFeed, isSync { throw feed.mistake("a client is a feed or a sync, not both") }
    let kind: Scenario.Kind = isSync ? .sync : isFeed ? .feed : .list
    self.kind = kind
    if let sync = node["sync"], isSync { try Self.checkFitForSync(paging.dataset, node, at: sync) }
    let builtIn = kind.names
    scenarios = try (node["scenario"]?.oneOrMany ?? []).map {
      try Self.scenario($0, for: config, readsFiles: readsFiles, kind: kind)
    }
    .uniqued { $0.reference }
    let skippable = builtIn + scenarios.map(\.name).filter { !builtIn.contains($0) }
    skipped = try (node["skip"]?.oneOrMany ?? []).map { name in
      guard try name.text() != "baseline" else {
        throw name.mistake("the baseline always runs, because it finds the client's page size")
      }
      return try name.choice("scenario", among: skippable)
    }
    ignored = try (node["ignore"]?.oneOrMany ?? []).map { name in
      let code: Finding.Code = try name.choice("finding code")
      guard ![.timeout, .clientError, .noRequests, .notTested].contains(code) else {
        throw name.mistake("\(code.rawValue) cannot be waived; use --skip for a scenario")
      }
      return code
    }
    scope = try node["scope"]?.choice("scope") ?? scope
    if let given = node["lists"], isFeed {
      throw given.mistake("a feed is judged by what its screen shows, so this does not go with feed")
    }
    lists = try node["lists"]?.choice("lists") ?? lists
    for pair in node["param"]?.oneOrMany ?? [] {
      let (name, value) = try pair.text().cut(at: "=")
      guard let value else { throw pair.expected("NAME=VALUE, or NAME= for no such filter") }
      _ = try Node(.string(name), at: pair.place).choice("parameter", among: paging.declaredParameters)
      parameters = (parameters ?? [:]).merging([name: [value]], uniquingKeysWith: +)
    }
    exploredCount = try node["explore"]?.integer(in: 1...1_000_000)
    if let explore = node["explore"], isSync || !scenarios.isEmpty {
      throw explore.mistake(
        "exploring makes its own scenarios, so it does not go with \(isSync ? "sync" : "named ones")")
    }
    isStrict = try node["strict"]?.flag() ?? false
    if let limit = node["timeout"] {
      timeout = try limit.duration(upTo: 86_400 * .second)
      guard timeout != 0 else { throw limit.mistake("the timeout must be longer than 0") }
    }
    if let limit = node["patience"] {
      guard isFeed else { throw limit.mistake("this is for a check of a feed") }
      patience = try limit.duration(upTo: 600 * .second)
      guard patience >= 100 * .millisecond else { throw limit.mistake("the patience must be 100ms or more") }
    }
    jobs = try node["jobs"]?.integer(in: 1...256) ?? jobs
    _ = try submission.namedLists(among: [paging])
  }

  private static func checkFitForSync(_ dataset: Dataset, _ node: Node, at sync: Node) throws {
    let name = Wording.quoted(dataset.name)
    guard let (field, spelling) = dataset.tracking?.updated else {
      throw sync.mistake("a sync needs rows that say when they changed; add updated: FIELD to the collection \(name)")
    }
    guard spelling.tick <= 1000 else {
      throw sync.mistake("a sync waits for the clock, so \(Wording.quoted(field.name)) of \(name) must show seconds")
    }
    if let scope = node["scope"], scope.scalar != "all" {
      throw scope.mistake("a sync owes every row; to name fewer, use param")
    }
  }

  private static func scenario(_ node: Node, for config: Config, readsFiles: Bool, kind: Scenario.Kind) throws
    -> Scenario
  {
    guard node.entries != nil else {
      return try readsFiles
        ? Scenario(nameOrFile: node.name(), endpoints: config.endpoints, yaml: config.yaml, for: kind)
        : Scenario(named: node, for: kind)
    }
    try node.allowKeys(["name", "text"])
    let (file, text) = try (node.required("name").name(), Array(node.required("text").text().utf8))
    guard !kind.names.contains(file) else {
      throw node.mistake("\(Wording.quoted(file)) is the name of a built-in scenario; choose another")
    }
    guard text.count <= Limits.configFile else {
      throw node.mistake("a scenario is limited to \(Limits.configFile >> 20) MiB")
    }
    let scenario = try Scenario(
      Node(document: text, file: file, yaml: config.yaml), file: file, endpoints: config.endpoints)
    try scenario.check(for: kind)
    return scenario
  }

  /// Whether each scenario has several runs, and judges the client's destination.
  package var isSync: Bool { kind == .sync }

  /// What to ask the judge, but for the ids.
  var submission: Submission {
    var submission = Submission()
    submission.scope = scope
    submission.isSync = isSync
    submission.lists = lists
    submission.parameters = parameters
    submission.isStrict = isStrict
    submission.ignored = ignored
    submission.collection = paging.dataset.name
    submission.asker = .baseline
    return submission
  }
}

import PagerFormats
import PagerSystem

/// A named set of rules with a list size, which one kind of server misbehaviour needs in order to show.
package struct Scenario: Sendable {
  /// What a client owes.
  package enum Class: String, CaseIterable, Sendable {
    /// The right list.
    case legal
    /// The right list, or an error.
    case transient
    /// To end.
    case broken
  }

  /// A kind of client. Each has a battery of its own.
  package enum Kind: String, CaseIterable, Sendable {
    case list = "scenarios"
    case sync
    case feed = "feeds"

    /// A feed's scripts are followed by the scenarios of a list.
    private var folders: [String] { self == .feed ? [rawValue, Kind.list.rawValue] : [rawValue] }

    package var names: [String] { folders.flatMap(Assets.names).uniqued() }

    fileprivate func path(of name: String) -> String {
      "\(folders.first { Assets.names(in: $0).contains(name) } ?? rawValue)/\(name).yaml"
    }
  }

  static let keys: [String] = [
    "version", "description", "class", "rules", "pages", "extra", "only_when_named", "data", "paging", "builds_on",
    "past_end_class", "tests_stamina", "past_depth", "runs", "steps", "for_parents",
  ]

  package let name: String
  /// What to give to `--scenario`: its name, or its file.
  package let reference: String
  package let summary: String
  package let `class`: Class
  /// Its class where a page past the end is an error.
  private let pastEndClass: Class?
  package var rules: [Rule]
  /// The one collection whose data it shapes, and how many items that gets. Without one, it shapes all.
  package var target: (collection: String, length: Int)?
  package let runsOnlyWhenNamed: Bool
  /// Skipping any of these skips this one.
  package let foundations: [String]
  package let variant: DataVariant?
  /// The only kinds of paging that it suits, if not all.
  package let strategies: [Strategy]?
  /// It is so long that a client may fairly refuse it, or run out of time.
  package let testsStamina: Bool
  /// Its length is counted from twice the endpoint's limit on depth, which a client has to get past more than once.
  package let goesPastDepth: Bool
  /// In a check of children, its length and rules are for their parents.
  package let isForParents: Bool
  package let isBuiltIn: Bool
  /// Only a sync check can play one that has these.
  private let ownRuns: [RunPlan]?
  /// Only a feed check can play one that has this.
  package let script: Script?
  private let pages: Double?
  private let extra: Int?

  package static let builtInNames: [String] = Kind.list.names

  private static let runLimit: Int = 100
  /// Each is read once, and shared by the sandboxes that use it.
  private static let builtIn: Guarded<[String: Scenario]> = Guarded([:])

  package init(builtIn name: String, for kind: Kind = .list) throws {
    let path = kind.path(of: name)
    self = try Self.builtIn.withLock { known in
      let scenario = try known[path] ?? Scenario(Assets.document(path), name: name, file: nil, endpoints: nil)
      known[path] = scenario
      return scenario
    }
  }

  /// A built-in scenario, or the user's own file.
  package init(nameOrFile reference: String, endpoints: [Endpoint], yaml: YAML, for kind: Kind = .list) throws {
    guard reference.includes("/") || reference.includes(".") else {
      try self.init(named: Node(.string(reference), at: Place("--scenario")), for: kind)
      return
    }
    try self.init(file: reference, endpoints: endpoints, yaml: yaml)
    try check(for: kind)
  }

  package init(named node: Node, for kind: Kind) throws {
    if let name = node.scalar?.string, !kind.names.contains(name),
      let other = Kind.allCases.first(where: { $0.names.contains(name) })
    {
      throw node.mistake("\(name) is a scenario of check \(other == .list ? "without --\(kind)" : "with --\(other)")")
    }
    try self.init(builtIn: node.choice("scenario", among: kind.names), for: kind)
  }

  package func check(for kind: Kind) throws {
    if hasRuns, kind != .sync { throw InputError("a scenario that has runs needs check --sync", at: Place(reference)) }
    if script != nil, kind != .feed {
      throw InputError("a scenario that has steps needs check --feed", at: Place(reference))
    }
  }

  package init(file: String, endpoints: [Endpoint]?, yaml: YAML) throws {
    try self.init(Config.document(at: file, yaml: yaml), file: file, endpoints: endpoints)
  }

  package init(_ document: Node, file: String, endpoints: [Endpoint]?) throws {
    let name = file.pieces(separator: "/").last?.text(before: ".") ?? ""
    try self.init(document, name: name.isEmpty ? file : name, file: file, endpoints: endpoints)
  }

  private init(_ root: Node, name: String, file: String?, endpoints: [Endpoint]?) throws {
    try Config.checkVersion(of: root)
    try root.allowKeys(Self.keys)
    self.name = name
    reference = file ?? name
    isBuiltIn = file == nil
    ownRuns = try root["runs"].map { runs in
      guard (1...Self.runLimit).contains(try runs.list(of: "runs").count) else {
        throw runs.mistake("a scenario has 1 to \(Self.runLimit) runs")
      }
      return try runs.oneOrMany.map { try RunPlan($0, endpoints: endpoints) }
    }
    script = try root["steps"].map(Script.init)
    if let steps = root["steps"], ownRuns != nil { throw steps.mistake("a scenario has steps or runs, not both") }
    summary = try root["description"]?.text() ?? ""
    self.class = try root["class"]?.choice("class") ?? .legal
    rules = try root["rules"].map { try Rule.readList($0, endpoints: endpoints) } ?? []
    runsOnlyWhenNamed = try root["only_when_named"]?.flag() ?? false
    pastEndClass = try root["past_end_class"]?.choice("class")
    foundations = try root["builds_on"]?.oneOrMany.map { try $0.choice("scenario", among: Self.builtInNames) } ?? []
    variant = try root["data"]?.choice("data")
    strategies = try root["paging"]?.oneOrMany.map { try $0.choice("paging") }
    testsStamina = try root["tests_stamina"]?.flag() ?? false
    goesPastDepth = try root["past_depth"]?.flag() ?? false
    isForParents = try root["for_parents"]?.flag() ?? false
    extra = try root["extra"]?.integer(in: 0...1_000_000)
    pages = try root["pages"].map { node in
      guard case .number(let text) = node.scalar, let pages = Double(text), (0...1_000_000).contains(pages) else {
        throw node.expected("a number of pages from 0 to 1,000,000")
      }
      return pages
    }
  }

  package var hasRuns: Bool { ownRuns != nil }

  /// The runs of a sync check, the closing one last. The scenario's own rules are in each of the others.
  package var runs: [RunPlan] {
    (ownRuns ?? [RunPlan()]).map { run in
      var run = run
      run.rules += rules
      run.mayFail = run.mayFail || self.class != .legal
      return run
    } + [.closing]
  }

  package func `class`(on paging: Paging) -> Class {
    // A client may fairly give up when its position is refused.
    if self.class == .legal, paging.refusesDeletedAnchor,
      rules.flatMap(\.changes).contains(where: { $0.growth(pageSize: 1) < 0 })
    {
      return .transient
    }
    return paging.pastEnd == .error ? pastEndClass ?? self.class : self.class
  }

  package var setsSize: Bool { pages != nil || extra != nil || goesPastDepth }

  package func itemCount(pageSize: Int) -> Int {
    // The margin keeps 1.1 pages of 10 at 11 items.
    Int(((pages ?? 4.5) * Double(pageSize) - 1e-6).rounded(.up)) + (extra ?? 0)
  }

  /// The length that it has on an endpoint which lets a client reach only so many rows.
  package func fitting(_ length: Int, toDepth limit: Int?, pageSize: Int) -> Int {
    guard let limit else { return length }
    guard !goesPastDepth else { return 2 * limit + length }
    let inserted = (runs.flatMap(\.before) + (script?.changes ?? [])).reduce(0) {
      min(limit, $0 + max(0, $1.growth(pageSize: pageSize)))
    }
    let growth = runs.flatMap(\.rules).reduce(inserted) { total, rule in
      // A rule with no limit is taken to act on each page of a usual list.
      let once = rule.changes.reduce(0) { $0 + max(0, $1.growth(pageSize: pageSize)) }
      return min(limit, total + min(once, limit) * min(rule.times ?? 5, 1000))
    }
    return min(length, limit - growth)
  }
}

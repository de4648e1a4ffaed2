import Foundation
@_exported import PagerAPI

/// Steers a `mockpager serve` that runs elsewhere. It needs only Foundation, so it works in an iOS test bundle.
///
///     try await RemotePager().withSandbox(rules: [.insert(2).onPage(1)]) { sandbox in
///       let products = try await Catalog(baseURL: sandbox.url).loadAll()
///       let verdict = try await sandbox.verdict(ids: products.map(\.sku))
///       #expect(verdict.passed, "\(verdict)")
///     }
public struct RemotePager: Sendable {
  public typealias Rule = PagerRule
  public typealias Change = PagerChange
  public typealias Request = PagerRequest
  public typealias Verdict = PagerVerdict
  public typealias Report = PagerReport
  public typealias Failure = PagerFailure

  private let control: ControlClient

  /// By default the URL is `MOCKPAGER_URL`, or else `http://localhost:8080`, and the token is `MOCKPAGER_CONTROL_TOKEN`.
  public init(url: URL? = nil, controlToken: String? = nil) {
    func variable(_ name: String) -> String? {
      ProcessInfo.processInfo.environment[name].flatMap { $0.isEmpty ? nil : $0 }
    }
    var base = url?.absoluteString ?? variable("MOCKPAGER_URL") ?? "http://localhost:8080"
    while base.hasSuffix("/") { base.removeLast() }
    control = ControlClient(base: base, token: controlToken ?? variable("MOCKPAGER_CONTROL_TOKEN"))
  }

  /// Makes a sandbox that no other test shares, runs `body`, and deletes the sandbox however `body` ends.
  /// A setting that is left out keeps the server's value, and `rules` follow the server's own.
  /// - Throws: `Failure` when nothing answers or a setting is wrong, and whatever `body` throws.
  public func withSandbox<Result>(
    seed: Int? = nil, items: Int? = nil, pageSize: Int? = nil, latency: Duration? = nil, scenarios: [String] = [],
    rules: [Rule] = [], isolation: isolated (any Actor)? = #isolation, _ body: (Sandbox) async throws -> Result
  ) async throws -> Result {
    let control = control.inSandbox("swift-\(UUID().uuidString)")
    let sandbox = Sandbox(url: try URL(checking: control.base), control: control)
    let settings = WireValue(given: [
      "seed": seed.map(WireValue.int), "items": items.map(WireValue.int), "page_size": pageSize.map(WireValue.int),
      "latency": latency.map { WireValue($0) }, "scenarios": scenarios.isEmpty ? nil : .strings(scenarios),
    ])
    try await control.call("PUT", ["sandbox"], body: settings)
    do {
      if !rules.isEmpty { try await sandbox.add(rules) }
      let result = try await body(sandbox)
      await control.delete(["sandbox"])
      return result
    } catch {
      await control.delete(["sandbox"])
      throw error
    }
  }

  /// Runs `client` once for each scenario, four at a time, and judges each run. The options are those of
  /// `mockpager check`. At a limit, the client's task is cancelled and its requests are refused.
  public func check(
    endpoint: String? = nil, scenarios: [String] = [], skipping: [String] = [], ignoring: [String] = [],
    scope: Verdict.Scope = .all, lists: Verdict.Lists = .all, parameters: KeyValuePairs<String, String> = [:],
    strict: Bool = false,
    timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false, explore: Int? = nil,
    client: @escaping PagerClient
  ) async throws -> Report {
    let request = try WireValue.checkRequest(
      endpoint: endpoint, scenarios: scenarios, skipping: skipping, ignoring: ignoring, scope: scope, lists: lists,
      parameters: parameters, strict: strict, timeout: timeout, jobs: jobs, verbose: verbose, explore: explore)
    return try await channel(for: request).drive(client)
  }

  /// Runs a connector several times in each scenario against one changing list, and compares its destination with the
  /// source, as `mockpager check --sync` does. A run is killed by cancelling its task and refusing its requests.
  @_disfavoredOverload
  public func check(
    endpoint: String? = nil, scenarios: [String] = [], skipping: [String] = [], ignoring: [String] = [],
    parameters: KeyValuePairs<String, String> = [:], timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false,
    sync connector: @escaping PagerConnector
  ) async throws -> Report {
    let request = try WireValue.checkRequest(
      endpoint: endpoint, scenarios: scenarios, skipping: skipping, ignoring: ignoring, scope: .all, lists: .all,
      parameters: parameters, strict: false, timeout: timeout, jobs: jobs, verbose: verbose, sync: true)
    return try await channel(for: request).drive(sync: connector)
  }

  /// Scrolls, pulls and searches a new feed in each script while its replies are held, and judges its screen, as
  /// `mockpager check --feed` does.
  public func checkFeed(
    endpoint: String? = nil, scenarios: [String] = [], skipping: [String] = [], ignoring: [String] = [],
    scope: Verdict.Scope = .all, parameters: KeyValuePairs<String, String> = [:], strict: Bool = false,
    patience: Duration? = nil, timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false, explore: Int? = nil,
    make: @escaping PagerFeedMaker
  ) async throws -> Report {
    let request = try WireValue.checkRequest(
      endpoint: endpoint, scenarios: scenarios, skipping: skipping, ignoring: ignoring, scope: scope, lists: .all,
      parameters: parameters, strict: strict, timeout: timeout, jobs: jobs, verbose: verbose, explore: explore,
      feed: true, patience: patience)
    return try await channel(for: request).drive(feed: make)
  }

  private func channel(for request: WireValue) async throws -> RemoteChannel {
    // A sandbox that nobody has used has the server's own settings.
    let started = try await control.inSandbox("swift-\(UUID().uuidString)").call("POST", ["checks"], body: request)
    return RemoteChannel(control: control, path: ["checks", started["check"]?.text ?? ""])
  }
}

private struct RemoteChannel: CheckChannel {
  let control: ControlClient
  let path: [String]

  func events(after count: Int) async throws -> [WireValue] {
    try await control.call("GET", path, query: ["after": String(count)], wait: .seconds(30))["events"]?.elements ?? []
  }

  func send(result: WireValue) async throws { try await control.call("POST", path + ["results"], body: result) }

  func relay(_ answer: WireValue) async throws -> WireValue {
    try await control.call("POST", path + ["lines"], body: answer)
  }

  func close() async { await control.delete(path) }
}

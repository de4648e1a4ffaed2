import Foundation
@_exported import PagerAPI

/// Steers a `mockpager serve` that runs elsewhere. It needs only Foundation, so it works in an iOS test bundle.
///
///     try await RemotePager().withSandbox(rules: [.insert(2).onPage(1)]) { sandbox in
///       let products = try await Catalog(baseURL: sandbox.url).loadAll()
///       try await sandbox.verdict(ids: products.map(\.sku)).require()
///     }
public struct RemotePager: PagerNames, Sendable {
  /// One test's own lists, rules and journal on a shared server.
  public struct Sandbox: PagerSandbox {
    public let channel: PagerChannel

    /// Says that the client is about to replace what it shows, as in a pull to refresh.
    public func expectRefresh() async throws { try await channel.call("POST", ["refresh"]) }

    /// Lets go of the replies held under `name` now, and returns how many there were.
    @discardableResult
    public func release(_ name: String) async throws -> Int {
      try await channel.call("POST", ["holds", name, "release"])["released"]?.int ?? 0
    }
  }

  private let http: HTTPChannel

  /// By default the URL is `MOCKPAGER_URL`, or else `http://localhost:8080`, and the token is `MOCKPAGER_CONTROL_TOKEN`.
  public init(url: URL? = nil, controlToken: String? = nil) {
    func variable(_ name: String) -> String? {
      ProcessInfo.processInfo.environment[name].flatMap { $0.isEmpty ? nil : $0 }
    }
    var base = url?.absoluteString ?? variable("MOCKPAGER_URL") ?? "http://localhost:8080"
    while base.hasSuffix("/") { base.removeLast() }
    http = HTTPChannel(server: base, token: controlToken ?? variable("MOCKPAGER_CONTROL_TOKEN"))
  }

  /// Makes a sandbox that no other test shares, runs `body`, and deletes the sandbox however `body` ends.
  /// A setting that is left out keeps the server's value, and `rules` follow the server's own.
  /// - Throws: `Failure` when nothing answers or a setting is wrong, and whatever `body` throws.
  public func withSandbox<Result>(
    seed: Int? = nil, items: Int? = nil, pageSize: Int? = nil, latency: Duration? = nil, scenarios: [String] = [],
    rules: [Rule] = [], isolation: isolated (any Actor)? = #isolation, _ body: (Sandbox) async throws -> Result
  ) async throws -> Result {
    let settings = Settings(
      seed: seed, items: items, pageSize: pageSize, latency: latency, scenarios: scenarios, rules: rules)
    return try await withChannel(settings) { try await body(Sandbox(channel: $0)) }
  }

  /// Runs a client against every scenario; with `sync:`, a connector.
  public var check: PagerChecker { PagerChecker { try await withChannel($0, $1) } }

  /// Puts a feed through scrolling, refreshing and searching.
  public var checkFeed: PagerFeedChecker { PagerFeedChecker { try await withChannel($0, $1) } }

  private func withChannel<Result>(
    _ settings: Settings, isolation: isolated (any Actor)? = #isolation, _ body: (PagerChannel) async throws -> Result
  ) async throws -> Result {
    guard settings.api == .builtIn, settings.pageBase == nil, !settings.writable else {
      throw Failure(description: "api, pageBase and writable are the server's own; give them to mockpager serve")
    }
    let channel = try PagerChannel(server: http.server, sandbox: "swift-\(UUID().uuidString)") {
      try await http.send($0)
    }
    try await channel.call("PUT", ["sandbox"], body: settings.overrides)
    do {
      if !settings.rules.isEmpty { try await channel.call("POST", ["rules"], body: .array(settings.rules.map(\.json))) }
      let result = try await body(channel)
      await channel.delete(["sandbox"])
      return result
    } catch {
      await channel.delete(["sandbox"])
      throw error
    }
  }
}

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The client under test: it gets a base URL, and returns the ids that it ends up with, in order. Throwing is giving up.
public typealias PagerClient = @Sendable (URL) async throws -> [any CustomStringConvertible]

/// Lends a channel to a sandbox with these settings, while a check runs.
package typealias ChannelLender =
  @Sendable (PagerSettings, (PagerChannel) async throws -> PagerReport) async throws -> PagerReport

/// A product's `check`. The options are those of `mockpager check`. At a limit, the client's task is cancelled and its
/// requests are refused.
///
///     try await MockPager.check(endpoint: "products") { url in
///       try await Catalog(baseURL: url).loadAll().map(\.sku)
///     }.require()
public struct PagerChecker: Sendable {
  private let lend: ChannelLender

  package init(_ lend: @escaping ChannelLender) { self.lend = lend }

  /// Runs `client` once for each scenario, four at a time, and judges each run.
  public func callAsFunction(
    _ settings: PagerSettings = PagerSettings(), endpoint: String? = nil, scenarios: [String] = [],
    skipping: [String] = [], ignoring: [String] = [], scope: PagerVerdict.Scope = .all,
    lists: PagerVerdict.Lists = .all, parameters: KeyValuePairs<String, String> = [:], strict: Bool = false,
    timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false, explore: Int? = nil,
    client: @escaping PagerClient
  ) async throws -> PagerReport {
    let check = try Check(
      "check", settings, endpoint, scenarios, skipping, ignoring, parameters, timeout, jobs, verbose)
    let own: KeyValuePairs<String, WireValue?> = [
      "scope": .string(scope.name), "lists": .string(lists.name), "strict": .bool(strict),
      "explore": explore.map(WireValue.int),
    ]
    return try await check.run(adding: own, through: lend) { run in .ids(try await client(run.url)) }
  }

  /// Runs a connector several times in each scenario against one changing list, and compares its destination with the
  /// source, as `mockpager check --sync` does. A run is killed by cancelling its task and refusing its requests.
  @_disfavoredOverload
  public func callAsFunction(
    _ settings: PagerSettings = PagerSettings(), endpoint: String? = nil, scenarios: [String] = [],
    skipping: [String] = [], ignoring: [String] = [], parameters: KeyValuePairs<String, String> = [:],
    timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false, sync connector: @escaping PagerConnector
  ) async throws -> PagerReport {
    let check = try Check(
      "check", settings, endpoint, scenarios, skipping, ignoring, parameters, timeout, jobs, verbose)
    let folders = StateFolders()
    defer { folders.remove() }
    return try await check.run(adding: ["sync": .bool(true)], through: lend) { run in
      .array(try await connector(folders.run(for: run.event, at: run.url)).map { try .items($0) })
    }
  }
}

/// A product's `checkFeed`.
public struct PagerFeedChecker: Sendable {
  private let lend: ChannelLender

  package init(_ lend: @escaping ChannelLender) { self.lend = lend }

  /// Scrolls, pulls and searches a new feed in each script while its replies are held, and judges its screen, as
  /// `mockpager check --feed` does.
  public func callAsFunction(
    _ settings: PagerSettings = PagerSettings(), endpoint: String? = nil, scenarios: [String] = [],
    skipping: [String] = [], ignoring: [String] = [], scope: PagerVerdict.Scope = .all,
    parameters: KeyValuePairs<String, String> = [:], strict: Bool = false, patience: Duration? = nil,
    timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false, explore: Int? = nil,
    make: @escaping PagerFeedMaker
  ) async throws -> PagerReport {
    let check = try Check(
      "checkFeed", settings, endpoint, scenarios, skipping, ignoring, parameters, timeout, jobs, verbose)
    let own: KeyValuePairs<String, WireValue?> = [
      "feed": .bool(true), "scope": .string(scope.name), "strict": .bool(strict),
      "patience": patience.map { WireValue($0) }, "explore": explore.map(WireValue.int),
    ]
    return try await check.run(adding: own, through: lend) { run in
      try await make(run.url).play(run.relay)
      return .array([])
    }
  }
}

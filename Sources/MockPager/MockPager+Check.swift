import PagerAPI
import PagerCheck
import PagerFormats

extension MockPager {
  /// Runs `client` once for each scenario, four at a time, and judges each run. The options are those of
  /// `mockpager check`. At a limit, the client's task is cancelled and its requests are refused.
  ///
  ///     let report = try await MockPager.check(endpoint: "products") { url in
  ///       try await Catalog(baseURL: url).loadAll().map(\.sku)
  ///     }
  ///     #expect(report.passed, "\(report)")
  public static func check(
    _ settings: Settings = Settings(), endpoint: String? = nil, scenarios: [String] = [], skipping: [String] = [],
    ignoring: [String] = [],
    scope: Verdict.Scope = .all, lists: Verdict.Lists = .all, parameters: KeyValuePairs<String, String> = [:],
    strict: Bool = false,
    timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false, explore: Int? = nil,
    client: @escaping PagerClient
  ) async throws -> Report {
    let request = try WireValue.checkRequest(
      endpoint: endpoint, scenarios: settings.scenarios + scenarios, skipping: skipping, ignoring: ignoring,
      scope: scope, lists: lists, parameters: parameters, strict: strict, timeout: timeout, jobs: jobs,
      verbose: verbose, explore: explore
    )
    return try await channel(for: request, settings).drive(client)
  }

  /// Runs a connector several times in each scenario against one changing list, and compares its destination with the
  /// source, as `mockpager check --sync` does. A run is killed by cancelling its task and refusing its requests.
  @_disfavoredOverload
  public static func check(
    _ settings: Settings, endpoint: String? = nil, scenarios: [String] = [], skipping: [String] = [],
    ignoring: [String] = [],
    parameters: KeyValuePairs<String, String> = [:], timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false,
    sync connector: @escaping PagerConnector
  ) async throws -> Report {
    let request = try WireValue.checkRequest(
      endpoint: endpoint, scenarios: settings.scenarios + scenarios, skipping: skipping, ignoring: ignoring,
      scope: .all, lists: .all,
      parameters: parameters, strict: false, timeout: timeout, jobs: jobs, verbose: verbose, sync: true)
    return try await channel(for: request, settings).drive(sync: connector)
  }

  /// Scrolls, pulls and searches a new feed in each script while its replies are held, and judges its screen, as
  /// `mockpager check --feed` does.
  public static func checkFeed(
    _ settings: Settings = Settings(), endpoint: String? = nil, scenarios: [String] = [], skipping: [String] = [],
    ignoring: [String] = [],
    scope: Verdict.Scope = .all, parameters: KeyValuePairs<String, String> = [:], strict: Bool = false,
    patience: Duration? = nil, timeout: Duration? = nil, jobs: Int? = nil, verbose: Bool = false, explore: Int? = nil,
    make: @escaping PagerFeedMaker
  ) async throws -> Report {
    let request = try WireValue.checkRequest(
      endpoint: endpoint, scenarios: settings.scenarios + scenarios, skipping: skipping, ignoring: ignoring,
      scope: scope, lists: .all,
      parameters: parameters, strict: strict, timeout: timeout, jobs: jobs, verbose: verbose, explore: explore,
      feed: true, patience: patience)
    return try await channel(for: request, settings).drive(feed: make)
  }

  private static func channel(for request: WireValue, _ settings: Settings) throws -> LocalChannel {
    var served = settings
    served.scenarios = []
    let session = try Failure.wrapping { try CheckSession(request.node("check"), config: served.config()) }
    return LocalChannel(session: session)
  }
}

private struct LocalChannel: CheckChannel {
  let session: CheckSession

  func events(after count: Int) async -> [WireValue] {
    await session.watch(after: count, timeout: nil).opening()
    return session.events(after: count).map { WireValue($0) }
  }

  func send(result: WireValue) throws { try session.finish(result.node("result")) }

  func relay(_ answer: WireValue) async throws -> WireValue {
    let (latch, next) = try session.relay(answer.node("line"))
    await latch.opening()
    return WireValue(next())
  }

  func close() { session.close() }
}

import Foundation
import MockPager
import MockPagerInProcess
import MockPagerRemote
import PagerCheck
import PagerCore
import PagerServer
import PagerTransport
import PagerYAML
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// A sandbox of any product. A local one needs no `await` for these two.
protocol AnySandbox: PagerSandbox {
  func expectRefresh() async throws
  @discardableResult func release(_ name: String) async throws -> Int
}

extension MockPager: AnySandbox {}
extension InProcessPager: AnySandbox {}
extension RemotePager.Sandbox: AnySandbox {}

/// The three ways to a server, for one test to take each.
enum Product: CaseIterable {
  case sockets, inProcess, remote

  func withSandbox<Result: Sendable>(
    _ settings: PagerSettings = .init(), _ body: @Sendable (any AnySandbox) async throws -> Result
  ) async throws -> Result {
    switch self {
    case .sockets: try await MockPager.withServer(settings) { try await body($0) }
    case .inProcess: try await InProcessPager.withServer(settings) { try await body($0) }
    case .remote:
      try await Self.withRemote(settings.api) { pager in
        try await pager.withSandbox(
          items: settings.items, pageSize: settings.pageSize, latency: settings.latency, scenarios: settings.scenarios,
          rules: settings.rules
        ) { try await body($0) }
      }
    }
  }

  func report(
    _ settings: PagerSettings = .init(),
    _ body: (PagerSettings, PagerChecker, PagerFeedChecker) async throws -> PagerReport
  ) async throws -> PagerReport {
    switch self {
    case .sockets: return try await body(settings, MockPager.check, MockPager.checkFeed)
    case .inProcess: return try await body(settings, InProcessPager.check, InProcessPager.checkFeed)
    case .remote:
      var own = settings
      own.api = .builtIn
      return try await Self.withRemote(settings.api) { try await body(own, $0.check, $0.checkFeed) }
    }
  }

  static func serve(_ api: PagerSettings.API = .builtIn) throws -> Server {
    var (sources, options) = (Config.Sources(), Server.Options(over: Sockets.self))
    (sources.text, sources.presets, options.controlToken) = (api.text, api.presets, "secret")
    options.extraRoutes = CheckRoutes(server: options).routes
    return try Server(config: Config(sources), options: options)
  }

  private static func withRemote<Result>(_ api: PagerSettings.API, _ body: (RemotePager) async throws -> Result)
    async throws -> Result
  {
    let server = try serve(api)
    defer { server.stop() }
    return try await body(RemotePager(url: URL(string: server.url), controlToken: "secret"))
  }
}

/// A client. Its session reaches a server of any product.
enum Client {
  struct Item: Codable { let id: Int }

  static func fetch(_ target: String, at base: URL) async throws -> (body: Data, head: HTTPURLResponse) {
    let (body, head) = try await InProcessPager.session.data(from: #require(URL(string: "\(base)\(target)")))
    return (body, try #require(head as? HTTPURLResponse))
  }

  static func page(_ number: Int, at base: URL) async throws -> [Int] {
    try await JSONDecoder().decode([Item].self, from: fetch("/items?page=\(number)", at: base).body).map(\.id)
  }

  /// It keeps repeats, and never retries.
  @Sendable static func appendEveryPage(at base: URL) async throws -> [Int] {
    var ids: [Int] = []
    for number in 1... {
      let page = try await page(number, at: base)
      if page.isEmpty { break }
      ids += page
    }
    return ids
  }
}

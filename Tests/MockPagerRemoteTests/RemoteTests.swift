import Foundation
import MockPager
import MockPagerRemote
import PagerCheck
import PagerCore
import PagerServer
import TestSupport
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

struct RemoteTests {
  private struct Item: Codable { let id: Int }

  private let server: Server
  private let pager: RemotePager

  init() throws {
    var options = Server.Options()
    options.controlToken = "secret"
    options.extraRoutes = CheckRoutes(server: options).routes
    server = try Server(config: Config(settings: "{items: 6, page_size: 2}"), options: options)
    pager = RemotePager(url: URL(string: server.url + "/"), controlToken: "secret")
  }

  private static func page(_ number: Int, at base: URL) async throws -> [Int] {
    let url = try #require(URL(string: "\(base)/items?page=\(number)"))
    return try await JSONDecoder().decode([Item].self, from: URLSession.shared.data(from: url).0).map(\.id)
  }

  @Sendable private static func appendEveryPage(at base: URL) async throws -> [Int] {
    var ids: [Int] = []
    for number in 1... {
      let page = try await page(number, at: base)
      if page.isEmpty { break }
      ids += page
    }
    return ids
  }

  /// In a process of its own, since the other tests read the environment meanwhile.
  @Test func theURLAndTheTokenComeFromTheirVariables() async {
    await #expect(processExitsWith: .success) {
      let server = try RemoteTests().server
      setenv("MOCKPAGER_URL", server.url, 1)
      setenv("MOCKPAGER_CONTROL_TOKEN", "wrong", 1)
      let failure = await #expect(throws: RemotePager.Failure.self) { try await RemotePager().withSandbox { _ in } }
      #expect(failure?.description.contains("MOCKPAGER_CONTROL_TOKEN") == true)
      setenv("MOCKPAGER_CONTROL_TOKEN", "secret", 1)
      let ids = try await RemotePager().withSandbox { try await RemoteTests.page(1, at: $0.url) }
      #expect(ids == [1, 2])
      server.stop()
    }
  }

  @Test func aSandboxIsJudgedAndThenDeleted() async throws {
    let rule: MockPager.Rule = .insert(1).onPage(1)
    try await pager.withSandbox(items: 4, rules: [rule]) { sandbox in
      let ids = try await Self.appendEveryPage(at: sandbox.url)
      let verdict: MockPager.Verdict = try await sandbox.verdict(ids: ids)
      #expect(verdict.findings.first.map { [$0.code] + $0.ids } == ["duplicate-item", "2"])
      #expect(try await sandbox.verdict(items: (1...4).map(Item.init)).passed)
      #expect(try await sandbox.requests.first?.actions == ["insert 1 at the head"])
    }
    #expect(server.sandboxes.summaries.map(\.name) == ["default"])
  }

  @Test func changesHoldsAndRefreshesReachTheServer() async throws {
    try await pager.withSandbox { sandbox in
      try await sandbox.apply(.insert(items: [["id": UInt64.max]]), to: "items")
      #expect(try await sandbox.ids(in: "items", limit: 2) == ["18446744073709551615", "1"])
      try await sandbox.reset()
      try await sandbox.add(.hold("late").onPage(2))
      async let late = Self.page(2, at: sandbox.url)
      #expect(try await sandbox.waitUntilHeld("late") == 1)
      try await sandbox.expectRefresh()
      let fresh = try await Self.page(1, at: sandbox.url)
      #expect(try await sandbox.release("late") == 1)
      #expect(try await sandbox.verdict(ids: fresh + late, scope: .visited).findings.first?.code == "unknown-item")
    }
  }

  @Test func aRefusalCarriesTheServersWordsAndLeavesNoSandbox() async throws {
    let failure = await #expect(throws: RemotePager.Failure.self) {
      try await pager.withSandbox(rules: [.fail(7)]) { _ in }
    }
    #expect(failure?.description.contains("7") == true)
    #expect(server.sandboxes.summaries.count == 1)
  }

  @Test func whenNothingAnswersTheErrorSaysHowToStartTheServer() async throws {
    server.stop()
    let failure = await #expect(throws: RemotePager.Failure.self) { try await pager.withSandbox { _ in } }
    #expect(failure?.description.contains("mockpager serve") == true)
  }

  @Test func bothLibrariesGiveOneReport() async throws {
    let scenarios = ["insert-few", "bad-json", "overlap"]
    let remote = try await pager.check(endpoint: "items", scenarios: scenarios, timeout: .seconds(600)) {
      try await Self.appendEveryPage(at: $0)
    }
    let local = try await MockPager.check(
      .init(items: 6, pageSize: 2), endpoint: "items", scenarios: scenarios, timeout: .seconds(600)
    ) {
      try await Self.appendEveryPage(at: $0)
    }
    #expect(remote.scenarios.map(\.result) == [.pass, .fail, .gaveUp, .inconclusive])
    #expect(!remote.passed)
    #expect(remote.scenarios.map { $0.findings.map(\.message) } == local.scenarios.map { $0.findings.map(\.message) })
    withExtendedLifetime(server) {}
  }
}

import Foundation
import MockPagerRemote
import PagerServer
import Testing

/// What only a server elsewhere has.
struct RemoteTests {
  private let server: Server
  private let pager: RemotePager

  init() throws {
    server = try Product.serve()
    pager = RemotePager(url: URL(string: server.url + "/"), controlToken: "secret")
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
      let ids = try await RemotePager().withSandbox(pageSize: 2) { try await Client.page(1, at: $0.url) }
      #expect(ids == [1, 2])
      server.stop()
    }
  }

  @Test func aSandboxIsDeletedAfterwards() async throws {
    try await pager.withSandbox { _ in #expect(server.sandboxes.summaries.count == 2) }
    #expect(server.sandboxes.summaries.map(\.name) == ["default"])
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

  @Test func theServersOwnSettingsAreRefused() async throws {
    let failure = await #expect(throws: RemotePager.Failure.self) {
      try await pager.check(.init(api: .preset("github"))) { _ in [] }
    }
    #expect(failure?.description.contains("mockpager serve") == true)
  }
}

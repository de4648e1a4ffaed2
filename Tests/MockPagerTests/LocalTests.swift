import CZlib
import Foundation
import MockPager
import Testing

@testable import MockPagerInProcess

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// What only a server in the test's own process has.
struct LocalTests {
  private static let products: [any LocalPager.Type] = [MockPager.self, InProcessPager.self]
  private static let customers = URL(filePath: #filePath).appending(path: "../../Fixtures/version-1/customers.csv")

  @Test(arguments: products) func stoppingEndsAHeldReplyAndKeepsTheJournal(product: any LocalPager.Type) async throws {
    let server = try product.start(.init(rules: [.hold("h")]))
    let request = Task { [url = server.url] in try await Client.page(1, at: url) }
    try await server.waitUntilHeld("h")
    server.stop()
    await #expect(throws: URLError.self) { try await request.value }
    #expect(try await server.requests.count == 1)
  }

  @Test(arguments: products) func aDataFileTakesABodyThatIsAStream(product: any LocalPager.Type) async throws {
    let server = try product.start(.init(api: .dataFile(Self.customers.standardized.path), writable: true))
    defer { server.stop() }
    var request = URLRequest(url: server.url.appending(path: "customers"))
    request.httpMethod = "POST"
    request.httpBodyStream = InputStream(data: Data(#"{"id": 77}"#.utf8))
    _ = try await InProcessPager.session.data(for: request)
    #expect(try await server.ids(in: "customers").first == "77")
  }

  @Test(arguments: [(PagerSettings.API.preset("gitub"), "\"github\""), (.configFile("absent.json"), "absent.json")])
  func aWrongAPIThrowsWithItsCause(api: PagerSettings.API, message: String) {
    for product in Self.products {
      #expect(
        #expect(throws: PagerFailure.self) { try product.start(.init(api: api)) }?.description.contains(message) == true
      )
    }
  }

  @Test func inProcessYAMLIsRefusedWithTheWayToConvertIt() throws {
    let settings = PagerSettings(api: .config("collections: {items: {count: 1}}"))
    try MockPager.start(settings).stop()
    let failure = #expect(throws: PagerFailure.self) { try InProcessPager.start(settings) }
    #expect(failure?.description.contains("mockpager convert") == true)
  }

  @Test func aPreviewNeedKeepOnlyTheURLAndMayBringItsOwnSession() async throws {
    let url = try InProcessPager.start().url
    let configuration = URLSessionConfiguration.ephemeral
    InProcessPager.install(in: configuration)
    let body = try await URLSession(configuration: configuration).data(from: url.appending(path: "items")).0
    #expect(
      try JSONDecoder().decode([Client.Item].self, from: body).count == 20 && url.host?.hasSuffix(".invalid") == true)
  }

  @Test func aHangEndsWithTheRequestsTimeout() async throws {
    try await InProcessPager.withServer(.init(rules: [.fault(.hang)])) { server in
      let request = URLRequest(url: server.url.appending(path: "items"), timeoutInterval: 0.001)
      let error = await #expect(throws: URLError.self) { try await InProcessPager.session.data(for: request) }
      #expect(error?.code == .timedOut)
    }
  }

  @Test func requestsThatAreCancelledAsTheyEndCrashNothing() async throws {
    try await InProcessPager.withServer(.init(items: 1)) { server in
      try await withThrowingTaskGroup(of: Void.self) { group in
        for _ in 0..<8 {
          group.addTask {
            for _ in 0..<50 {
              let rival = Task { try await Client.page(1, at: server.url) }
              let ids = try await Client.page(1, at: server.url)
              #expect(ids == [1])
              rival.cancel()
              _ = await rival.result
            }
          }
        }
        try await group.waitForAll()
      }
    }
  }

  @Test(arguments: [0, 1, 0xFFFF, 0x10000, 150_000]) func aStoredStreamInflatesToItsInput(count: Int) {
    let bytes = (0..<count).map { UInt8(255 - $0 % 7) }
    let stream = InProcessTransport.deflated(bytes)
    var (inflated, length) = ([UInt8](repeating: 0, count: count + 1), uLong(count + 1))
    #expect(uncompress(&inflated, &length, stream, uLong(stream.count)) == Z_OK)
    #expect(inflated.prefix(Int(length)).elementsEqual(bytes))
  }

  @Test(arguments: [SIGINT, SIGTERM, SIGHUP]) func noSignalHandlerIsInstalled(signal: Int32) async throws {
    func handler() -> [UInt8] {
      var action = sigaction()
      sigaction(signal, nil, &action)
      return withUnsafeBytes(of: action) { Array($0.prefix(MemoryLayout<UnsafeRawPointer>.size)) }
    }
    let before = handler()
    #expect(try await MockPager.withServer { _ in handler() } == before)
  }
}

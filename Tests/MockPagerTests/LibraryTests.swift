import Foundation
import MockPager
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// These use only what a dependent package can.
struct LibraryTests {
  private struct Item: Decodable { let id: Int }

  private static func page(_ number: Int, of server: MockPager) async throws -> [Int] {
    let url = try #require(URL(string: "\(server.url)/items?page=\(number)"))
    let data = try await URLSession.shared.data(from: url).0
    return (try? JSONDecoder().decode([Item].self, from: data))?.map(\.id) ?? []
  }

  @Test(arguments: 1...20) func manyServersRunAtOnce(count: Int) async throws {
    try await MockPager.withServer(.init(items: 25, rules: [.insert(count).onPage(1)])) { server in
      var kept: [Int] = []
      for number in 1...3 { kept += try await Self.page(number, of: server) }
      let verdict = try server.verdict(ids: kept)
      #expect(verdict.result == .fail)
      #expect(verdict.findings.first.map { [$0.code, String($0.count)] } == ["duplicate-item", String(count)])
      #expect(try server.verdict(ids: Set(kept).sorted()).passed)
    }
  }

  @Test func aHoldOrdersRepliesWithoutASleep() async throws {
    try await MockPager.withServer(.init(pageSize: 2, rules: [.hold("stale").onPage(2)])) { server in
      async let stale = Self.page(2, of: server)
      try await server.waitUntilHeld("stale")
      try server.apply(.delete(1), to: "items")
      #expect(try await Self.page(1, of: server) == [2, 3])
      #expect(server.requests.map(\.outcome) == ["pending", "sent"])
      #expect(server.release("stale") == 1)
      #expect(try await stale == [3, 4])
    }
  }

  @Test func aRefreshDisownsWhatWasInFlight() async throws {
    try await MockPager.withServer(.init(pageSize: 2, rules: [.hold("stale").onNthPage(2)])) { server in
      _ = try await Self.page(1, of: server)
      async let late = Self.page(2, of: server)
      try await server.waitUntilHeld("stale")
      server.expectRefresh()
      let fresh = try await Self.page(1, of: server)
      server.release("stale")
      let stale = try await late
      #expect(try server.verdict(items: fresh.map { ["id": $0] }, scope: .visited).passed)
      #expect(
        try server.verdict(ids: fresh + stale, lists: .all, scope: .visited).findings.first?.code == "unknown-item")
    }
  }

  @Test func aClientThatNeverEndsIsEndedAndToldWhy() async throws {
    let report = try await MockPager.check(endpoint: "items", timeout: .seconds(600)) { base in
      let url = try #require(URL(string: "\(base)/items?page=2"))
      while true { _ = try await URLSession.shared.data(from: url) }
    }
    #expect(report.scenarios.map { $0.findings.first?.code } == ["loop"])
    #expect(!report.passed && report.description.contains("stop with an error"))
  }

  @Test func aWrongOptionOfACheckIsThrown() async throws {
    let failure = await #expect(throws: MockPager.Failure.self) {
      try await MockPager.check(endpoint: "itmes") { _ in [] }
    }
    #expect(failure?.description.contains("items") == true)
  }

  @Test func rulesTakeVariablesAndAStartedServerStops() async throws {
    let (name, tags) = ("New \"one\"", ["a", "b"])
    let rules: [MockPager.Rule] = [.fail(418, body: ["why": "tea"], headers: ["X-Why": "tea"]).onPage(2)]
    let server = try MockPager.start(.init(items: 3, pageSize: 2, rules: rules))
    try server.apply(.insert(items: [["id": 9, "name": name]]), to: "items")
    try server.apply(.update(id: 1, set: ["name": nil, "tags": tags]), to: "items")
    let first = try await URLSession.shared.data(from: server.url.appending(path: "items")).0
    #expect(
      String(decoding: first, as: UTF8.self)
        == #"[{"id":9,"name":"New \"one\""},{"id":1,"name":null,"tags":["a","b"]}]"#)
    let (body, response) = try await URLSession.shared.data(from: #require(URL(string: "\(server.url)/items?page=2")))
    #expect(String(decoding: body, as: UTF8.self) == #"{"why":"tea"}"#)
    #expect((response as? HTTPURLResponse)?.value(forHTTPHeaderField: "X-Why") == "tea")
    server.stop()
    #expect(server.requests.map(\.status) == [200, 418])
  }

  @Test func changesRulesAndResetActOnTheRunningServer() async throws {
    try await MockPager.withServer(.init(items: 3)) { server in
      try server.apply(.move(id: 3, to: .head), to: "items")
      try server.apply(.update(id: 1, set: ["name": "New", "price": 1.5, "gone": nil]), to: "items")
      try server.apply(.delete(ids: [2]), to: "items")
      #expect(try server.ids(in: "items") == ["3", "1"])
      try server.add(.fail(429, retryAfter: .seconds(2)).onEndpoint("items").times(1))
      _ = try await Self.page(1, of: server)
      #expect(server.requests.map(\.actions) == [["fail 429"]])
      try server.reset()
      #expect(try server.ids(in: "items") == ["1", "2", "3"])
      #expect(try server.verdict().result == .inconclusive)
    }
  }

  @Test func everyTypedRuleIsOneThatTheServerTakes() async throws {
    let faults: [MockPager.Rule.Fault] = [.reset, .close, .hang, .truncate, .badJSON, .html]
    let quirks: [MockPager.Rule.Quirk] = [
      .shortPage, .emptyPage, .trailingPage, .nullList, .sizeCap, .highTotal, .overlap, .awkwardCursor, .stuckCursor,
      .expiredCursor, .relativeLinks, .extraLinks,
    ]
    let others: [MockPager.Rule] = [
      .delay(.milliseconds(1), upTo: .seconds(1)).every(2), .drip(.microseconds(1500)).onLastPage(),
      .rateLimit(requests: 1, per: .seconds(1)).chance(0.00001), .delete(1, at: .anchor).onRequest(2),
      .change(.move(from: .ahead, to: .row(3))), .insert(1, at: .random), .insert(1, at: .tail),
    ]
    let idle = (faults.map(MockPager.Rule.fault) + quirks.map(MockPager.Rule.quirk) + others).map {
      $0.onParameters(["never": "sent"])
    }
    try await MockPager.withServer(.init(items: 0, rules: idle)) { server in
      _ = try await Self.page(1, of: server)
      #expect(try server.verdict().findings.map(\.count) == [idle.count])
    }
  }

  @Test func aPresetOrAConfigTakesThePlaceOfTheBuiltInEndpoints() async throws {
    let config = "collections: {items: {count: 1}}\nendpoints: {items: {path: /items, paging: page}}"
    #expect(try await MockPager.withServer(.init(api: .config(config))) { try await Self.page(1, of: $0) } == [1])
    let settings = MockPager.Settings(api: .preset("stripe"), scenarios: ["single-item"])
    #expect(try await MockPager.withServer(settings) { try $0.ids(in: "stripe").count } == 1)
  }

  @Test func aDataFileCanBeWrittenTo() async throws {
    let file = URL(filePath: #filePath).appending(path: "../../Fixtures/version-1/customers.csv").standardized
    try await MockPager.withServer(.init(api: .dataFile(file.path), writable: true)) { server in
      let before = try server.ids(in: "customers")
      var request = URLRequest(url: server.url.appending(path: "customers/1"))
      request.httpMethod = "DELETE"
      _ = try await URLSession.shared.data(for: request)
      #expect(try ["1"] + server.ids(in: "customers") == before)
    }
  }

  @Test(arguments: [
    (MockPager.Settings(items: -1), "items: expected a whole number"), (.init(api: .preset("gitub")), "\"github\""),
    (.init(latency: .seconds(-1)), "not a duration"), (.init(rules: [.fail(500).chance(.nan)]), "probability"),
    (.init(latency: .seconds(Int.max)), "latency"), (.init(api: .configFile("absent.yaml")), "absent.yaml"),
  ])
  func wrongSettingsThrowWithTheirCause(settings: MockPager.Settings, message: String) async {
    let failure = await #expect(throws: MockPager.Failure.self) { try await MockPager.withServer(settings) { _ in } }
    #expect(failure?.description.contains(message) == true)
  }

  @Test func theServerStopsWithItsScopeEvenWhileItHoldsAReply() async throws {
    let request = try await MockPager.withServer(.init(rules: [.hold("h")])) { server in
      let request = Task { try await Self.page(1, of: server) }
      try await server.waitUntilHeld("h")
      return request
    }
    await #expect(throws: URLError.self) { try await request.value }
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

import Foundation
import MockPager
import MockPagerInProcess
import MockPagerRemote
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Each of these runs over all three products, and uses only what a dependent package can.
struct SandboxTests {
  @Test(arguments: Product.allCases, 1...7) func manyRunAtOnce(product: Product, count: Int) async throws {
    try await product.withSandbox(.init(items: 25, rules: [.insert(count).onPage(1)])) { server in
      let kept = try await Client.appendEveryPage(at: server.url)
      let verdict = try await server.verdict(ids: kept)
      #expect(verdict.findings.first.map { [$0.code, String($0.count)] } == ["duplicate-item", String(count)])
      let failure = #expect(throws: PagerFailure.self) { try verdict.require() }
      #expect(failure?.description.hasPrefix("\(#fileID):\(#line - 1): fail\nduplicate-item: ") == true)
      try await server.verdict(items: Set(kept).sorted().map(Client.Item.init)).require()
    }
  }

  @MainActor @Test func aVerdictTakesRowsThatBelongToTheMainActor() async throws {
    final class Row: Encodable, CustomStringConvertible {
      let id = 1
      var description: String { "1" }
    }
    @MainActor final class Model { let rows = [Row()] }
    let model = Model()
    try await InProcessPager.withServer(.init(items: 1)) { server in
      _ = try await InProcessPager.session.data(from: server.url.appending(path: "items"))
      try await server.verdict(ids: model.rows).require()
      try await server.verdict(items: model.rows).require()
    }
  }

  @Test(arguments: Product.allCases) func aHoldOrdersRepliesWithoutASleep(product: Product) async throws {
    try await product.withSandbox(.init(pageSize: 2, rules: [.hold("stale").onPage(2)])) { server in
      async let stale = Client.page(2, at: server.url)
      #expect(try await server.waitUntilHeld("stale") == 1)
      try await server.apply(.delete(1), to: "items")
      #expect(try await Client.page(1, at: server.url) == [2, 3])
      #expect(try await server.requests.first?.outcome == "pending")
      #expect(try await server.release("stale") == 1)
      #expect(try await stale == [3, 4])
      await #expect(throws: PagerFailure.self) { try await server.waitUntilHeld("stale", timeout: .zero) }
    }
  }

  @Test(arguments: Product.allCases) func aRefreshDisownsWhatWasInFlight(product: Product) async throws {
    try await product.withSandbox(.init(pageSize: 2, rules: [.hold("stale").onNthPage(2)])) { server in
      _ = try await Client.page(1, at: server.url)
      async let late = Client.page(2, at: server.url)
      try await server.waitUntilHeld("stale")
      try await server.expectRefresh()
      let fresh = try await Client.page(1, at: server.url)
      try await server.release("stale")
      let stale = try await late
      #expect(try await server.verdict(ids: fresh, scope: .visited).passed)
      let verdict = try await server.verdict(ids: fresh + stale, lists: .all, scope: .visited)
      #expect(verdict.findings.first?.code == "unknown-item")
    }
  }

  @Test(arguments: Product.allCases) func aCancelledRequestIsAbandoned(product: Product) async throws {
    try await product.withSandbox(.init(rules: [.hold("h")])) { server in
      let request = Task { try await Client.page(1, at: server.url) }
      try await server.waitUntilHeld("h")
      request.cancel()
      await #expect(throws: (any Error).self) { try await request.value }
      while try await server.requests.first?.outcome == "pending" { await Task.yield() }
      #expect(try await server.requests.map(\.outcome) == ["abandoned"])
    }
  }

  @Test(arguments: Product.allCases) func changesRulesAndResetActOnTheRunningServer(product: Product) async throws {
    try await product.withSandbox(.init(items: 2, pageSize: 3)) { server in
      let (name, tags) = ("New \"one\"", ["a", "b"])
      try await server.apply(.insert(items: [["id": UInt64.max, "name": name]]), to: "items")
      try await server.apply(.update(id: 1, set: ["name": nil, "tags": tags]), to: "items")
      try await server.apply(.delete(ids: [2]), to: "items")
      #expect(try await server.ids(in: "items") == ["18446744073709551615", "1"])
      #expect(
        try await String(decoding: Client.fetch("/items", at: server.url).body, as: UTF8.self)
          == #"[{"id":18446744073709551615,"name":"New \"one\""},{"id":1,"name":null,"tags":["a","b"]}]"#)
      try await server.add(.fail(418, body: ["why": "tea"], headers: ["X-Why": "tea"]).times(1))
      let (body, head) = try await Client.fetch("/items", at: server.url)
      #expect(head.statusCode == 418 && head.value(forHTTPHeaderField: "X-Why") == "tea" && body.count == 13)
      #expect(try await server.requests.map(\.actions) == [[], ["fail 418"]])
      try await server.reset()
      #expect(try await server.ids(in: "items") == ["1", "2"])
      #expect(try await server.verdict().result == .inconclusive)
    }
  }

  @Test(arguments: Product.allCases) func aLateOrDrippingReplyComesWholeAndABrokenOneFails(product: Product)
    async throws
  {
    let rules: [PagerRule] = [
      .delay(.milliseconds(2)).onPage(1), .drip(.milliseconds(2)).onPage(2), .fault(.truncate).onPage(3),
      .fault(.reset).onPage(4), .fault(.close).onPage(5),
    ]
    try await product.withSandbox(.init(pageSize: 2, rules: rules)) { server in
      let ids = try await Client.page(1, at: server.url) + Client.page(2, at: server.url)
      #expect(ids == [1, 2, 3, 4])
      for page in 3...5 { await #expect(throws: URLError.self) { try await Client.page(page, at: server.url) } }
    }
  }

  @Test(arguments: Product.allCases) func linksAndImagesLeadBack(product: Product) async throws {
    struct Page: Decodable {
      struct Photo: Decodable { let url: URL }
      let photos: [Photo]
      let nextPage: URL
    }
    try await product.withSandbox { server in
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      let page = try await decoder.decode(Page.self, from: Client.fetch("/v1/curated", at: server.url).body)
      #expect(try await Client.fetch("", at: page.nextPage).head.statusCode == 200)
      let (picture, head) = try await Client.fetch("", at: page.photos[0].url)
      #expect(head.mimeType == "image/png" && picture.starts(with: [0x89, 0x50, 0x4E, 0x47]))
    }
  }

  @Test(arguments: Product.allCases) func everyTypedRuleIsOneThatTheServerTakes(product: Product) async throws {
    let faults: [PagerRule.Fault] = [.reset, .close, .hang, .truncate, .badJSON, .html]
    let quirks: [PagerRule.Quirk] = [
      .shortPage, .emptyPage, .trailingPage, .nullList, .sizeCap, .highTotal, .overlap, .awkwardCursor, .stuckCursor,
      .expiredCursor, .relativeLinks, .extraLinks,
    ]
    let others: [PagerRule] = [
      .delay(.milliseconds(1), upTo: .seconds(1)).every(2), .drip(.microseconds(1500)).onLastPage(),
      .rateLimit(requests: 1, per: .seconds(1)).chance(0.00001), .delete(1, at: .anchor).onRequest(2),
      .change(.move(from: .ahead, to: .row(3))), .insert(1, at: .random), .insert(1, at: .tail),
    ]
    let idle = (faults.map(PagerRule.fault) + quirks.map(PagerRule.quirk) + others).map {
      $0.onParameters(["never": "sent"])
    }
    try await product.withSandbox(.init(items: 0, rules: idle)) { server in
      _ = try await Client.page(1, at: server.url)
      #expect(try await server.verdict().findings.map(\.count) == [idle.count])
    }
  }

  @Test(arguments: Product.allCases) func aPresetOrAConfigTakesThePlaceOfTheBuiltInEndpoints(product: Product)
    async throws
  {
    let config =
      #"{"collections": {"items": {"count": 1}}, "endpoints": {"items": {"path": "/items", "paging": "page"}}}"#
    #expect(try await product.withSandbox(.init(api: .config(config))) { try await Client.page(1, at: $0.url) } == [1])
    let settings = PagerSettings(api: .preset("stripe"), scenarios: ["single-item"])
    #expect(try await product.withSandbox(settings) { try await $0.ids(in: "stripe").count } == 1)
  }

  @Test(
    arguments: Product.allCases,
    [
      (PagerSettings(items: -1), "expected a whole number"), (.init(latency: .seconds(-1)), "not a duration"),
      (.init(rules: [.fail(500).chance(.nan)]), "probability"), (.init(scenarios: ["emty-list"]), "\"empty-list\""),
    ])
  func wrongSettingsThrowWithTheirCause(product: Product, wrong: (settings: PagerSettings, message: String)) async {
    let failure = await #expect(throws: PagerFailure.self) { try await product.withSandbox(wrong.settings) { _ in } }
    #expect(failure?.description.contains(wrong.message) == true)
  }
}

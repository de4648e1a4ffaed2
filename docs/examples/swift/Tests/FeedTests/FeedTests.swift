import Feed
import MockPager
import Testing

@Test func insertionsCauseNoDuplicates() async throws {
  try await MockPager.withServer(.init(rules: [.insert(2).onPage(1)])) { server in
    let feed = Feed(baseURL: server.url)
    while try await feed.loadMore() {}

    let verdict = try await server.verdict(ids: feed.ids)
    #expect(verdict.passed, "\(verdict)")
  }
}

@Test func aPageFromBeforeARefreshMustBeDropped() async throws {
  try await MockPager.withServer(.init(rules: [.hold("stale").onPage(2)])) { server in
    let old = Feed(baseURL: server.url)
    try await old.loadMore()
    async let stale = old.loadMore()
    try await server.waitUntilHeld("stale")

    server.expectRefresh()
    let refreshed = Feed(baseURL: server.url)
    try await refreshed.loadMore()
    server.release("stale")
    _ = try await stale

    try await server.verdict(ids: refreshed.ids, scope: .visited).require()
    #expect(try await !server.verdict(ids: old.ids, scope: .visited).passed)
  }
}

@Test func theFeedSurvivesTheBattery() async throws {
  let report = try await MockPager.check(endpoint: "items") { url in
    try await Feed(baseURL: url).loadAll()
  }
  #expect(report.passed, "\(report)")
}

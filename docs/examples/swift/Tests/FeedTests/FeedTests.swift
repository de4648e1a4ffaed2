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

@Test func theScreenStaysRight() async throws {
  let report = try await MockPager.checkFeed(endpoint: "items") { url in
    let model = FeedModel(baseURL: url)
    return PagerFeed(
      screen: { .init(ids: model.rows.map(\.id), isBusy: model.isLoading, hasFailed: model.error != nil) },
      appear: { await model.loadMore() }, more: { await model.loadMore() }, refresh: { await model.refresh() })
  }
  #expect(report.passed, "\(report)")
}

@Test func theFeedSurvivesTheBattery() async throws {
  let report = try await MockPager.check(endpoint: "items") { url in
    try await Feed(baseURL: url).loadAll()
  }
  #expect(report.passed, "\(report)")
}

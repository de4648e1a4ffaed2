import Feed
import MockPagerInProcess
import Testing

@Test func insertionsCauseNoDuplicates() async throws {
  try await InProcessPager.withServer(.init(items: 45, rules: [.insert(2).onPage(1)])) { server in
    let feed = Feed(baseURL: server.url, session: InProcessPager.session)
    while try await feed.loadMore() {}
    try await server.verdict(ids: feed.ids).require()
  }
}

@Test func theFeedSurvivesTheBattery() async throws {
  try await InProcessPager.check(endpoint: "items") { url in
    try await Feed(baseURL: url, session: InProcessPager.session).loadAll()
  }.require()
}

@Test func theScreenStaysRight() async throws {
  try await InProcessPager.checkFeed(endpoint: "items") { url in
    let model = FeedModel(baseURL: url, session: InProcessPager.session)
    return PagerFeed(
      screen: { .init(ids: model.rows.map(\.id), isBusy: model.isLoading, hasFailed: model.error != nil) },
      appear: { await model.loadMore() }, more: { await model.loadMore() }, refresh: { await model.refresh() })
  }.require()
}

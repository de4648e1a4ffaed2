import Feed
import MockPagerRemote
import Testing

@Test func insertionsCauseNoDuplicatesInTheSimulator() async throws {
  try await RemotePager().withSandbox(rules: [.insert(2).onPage(1)]) { sandbox in
    let ids = try await Feed(baseURL: sandbox.url).loadAll()
    try await sandbox.verdict(ids: ids).require()
  }
}

@Test func aRefreshOvertakesAPageInTheSimulator() async throws {
  let report = try await RemotePager().checkFeed(endpoint: "items", scenarios: ["refresh-over-page"]) { url in
    let model = FeedModel(baseURL: url)
    return PagerFeed(
      screen: { .init(ids: model.rows.map(\.id), isBusy: model.isLoading) },
      appear: model.loadMore, more: model.loadMore, refresh: model.refresh)
  }
  #expect(report.passed, "\(report)")
}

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

let timeline = """
  {"collections": {"posts": {"count": 65, "item": {"id": "p_{{n}}", "text": "{{sentence}}"}}},
   "endpoints": {"posts": {"path": "/v1/timeline", "paging": "cursor", "vary_by": "q",
     "required_headers": "Authorization", "body": {"posts": "{{items}}", "next_cursor": "{{next}}"}}}}
  """

@Test func yourOwnShapeIsServed() async throws {
  try await InProcessPager.withServer(.init(api: .config(timeline))) { server in
    let ids = try await server.ids(in: "posts", parameters: ["q": "cats"])
    #expect(ids.count == 65)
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

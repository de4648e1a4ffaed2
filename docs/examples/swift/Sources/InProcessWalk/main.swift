import Feed
import MockPagerInProcess

// A program of its own shows what this product links, as a package's tests are all linked together.
try await InProcessPager.withServer(.init(items: 45, rules: [.insert(2).onPage(1)])) { server in
  let ids = try await Feed(baseURL: server.url, session: InProcessPager.session).loadAll()
  print(ids.count, "items:", try await server.verdict(ids: ids).result)
}

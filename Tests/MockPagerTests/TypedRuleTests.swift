import Foundation
import MockPager
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Each typed change and condition does what its name says.
struct TypedRuleTests {
  private func fetch(pages: ClosedRange<Int>, from server: MockPager) async throws {
    for page in pages {
      _ = try await URLSession.shared.data(from: #require(URL(string: "\(server.url)/items?page=\(page)")))
    }
  }

  @Test(arguments: [
    (MockPager.Change.insert(2), "6 5 1 2 3 4"), (.insert(1, at: .tail), "1 2 3 4 5"),
    (.insert(1, at: .ahead), "1 2 5 3 4"), (.delete(1), "2 3 4"), (.delete(2, at: .row(1)), "1 4"),
    (.delete(1, at: .anchor), "1 3 4"), (.delete(4, at: .random), ""), (.delete(ids: [1, "3"]), "2 4"),
    (.move(from: .tail, to: .head), "4 1 2 3"), (.move(id: 1, to: .tail), "2 3 4 1"),
  ])
  func aChangeEditsTheListAfterThePage(change: MockPager.Change, ids: String) async throws {
    try await MockPager.withServer(.init(items: 4, pageSize: 2, rules: [.change(change)])) { server in
      try await fetch(pages: 1...1, from: server)
      #expect(try await server.ids(in: "items").joined(separator: " ") == ids)
    }
  }

  @Test func conditionsPickTheRequests() async throws {
    let fail = MockPager.Rule.fail(503)
    let cases: [(rule: MockPager.Rule, pages: [Int])] = [
      (fail, [1, 2, 3, 4]), (fail.onEndpoint("users", "photos"), []), (fail.onPage(1, 3), [1, 3]),
      (fail.onLastPage(), [4]), (fail.onParameters(["page": "2"]), [2]), (fail.onRequest(3), [3]),
      (fail.every(2), [2, 4]), (fail.chance(0), []), (fail.times(2), [1, 2]),
      (.rateLimit(requests: 3, per: .seconds(3600)), [4]),
    ]
    for (rule, pages) in cases {
      try await MockPager.withServer(.init(items: 4, pageSize: 1, rules: [rule])) { server in
        try await fetch(pages: 1...4, from: server)
        #expect(try await server.requests.filter { $0.status != 200 }.map(\.number) == pages)
      }
    }
  }
}

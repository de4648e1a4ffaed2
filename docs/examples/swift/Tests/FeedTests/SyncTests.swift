import Foundation
import MockPager
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

private let orders: MockPager.Settings = .init(
  api: .config(
    """
    collections:
      orders: {count: 50, updated: updated, item: {id: "{{n}}", updated: "{{time 2025-03-01T00:00:00Z 1h}}"}}
    endpoints:
      orders:
        path: /orders
        paging: cursor
        filters: {since: {field: updated, op: ">="}}
        sort: {fields: [updated], default: updated}
        body: {data: "{{items}}", next: "{{next_url}}"}
    """))

/// The connector under test. It keeps its rows in a file, and their newest stamp is its bookmark.
private struct OrderStore {
  struct Order: Codable {
    let id: Int
    let updated: String
  }

  private struct Page: Decodable {
    let data: [Order]
    let next: URL?
  }

  private let file: URL
  private(set) var rows: [Int: Order]

  init(folder: URL) {
    file = folder.appending(path: "orders.json")
    rows = (try? JSONDecoder().decode([Int: Order].self, from: Data(contentsOf: file))) ?? [:]
  }

  var bookmark: String? { rows.values.map(\.updated).max() }

  mutating func pull(from base: URL, since: String) async throws {
    var next: URL? = base.appending(path: "orders").appending(queryItems: [URLQueryItem(name: "since", value: since)])
    while let url = next {
      let page = try await JSONDecoder().decode(Page.self, from: URLSession.shared.data(from: url).0)
      for order in page.data { rows[order.id] = order }
      next = page.next
    }
    try JSONEncoder().encode(rows).write(to: file, options: .atomic)
  }
}

@Test func theStoreKeepsUpWithItsSource() async throws {
  let report = try await MockPager.check(
    orders,
    sync: { run in
      var store = OrderStore(folder: run.stateDirectory)
      try await store.pull(from: run.url, since: store.bookmark ?? run.start)
      return Array(store.rows.values)
    })
  #expect(report.passed, "\(report)")
}

@Test func aStoreThatPullsOnlyOnceFails() async throws {
  let report = try await MockPager.check(
    orders, scenarios: ["changes-between"],
    sync: { run in
      var store = OrderStore(folder: run.stateDirectory)
      if run.number == 1 { try await store.pull(from: run.url, since: run.start) }
      return Array(store.rows.values)
    })
  #expect(report.scenarios.last?.findings.contains { $0.code == "stale-row" } == true, "\(report)")
}

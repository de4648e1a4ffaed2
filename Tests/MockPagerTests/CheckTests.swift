import Foundation
import MockPager
import MockPagerInProcess
import MockPagerRemote
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One client gets one report, whichever product serves it.
struct CheckTests {
  private static let patience: Duration = .seconds(600)

  private func sameReport(
    _ settings: PagerSettings, _ body: (PagerSettings, PagerChecker, PagerFeedChecker) async throws -> PagerReport
  ) async throws -> PagerReport {
    var reports: [PagerReport] = []
    for product in Product.allCases { reports.append(try await product.report(settings, body)) }
    let told = reports.map { $0.scenarios.map { [$0.name, $0.result.rawValue] + $0.findings.map(\.message) } }
    #expect(told.allSatisfy { $0 == told[0] })
    return reports[0]
  }

  @Test func aList() async throws {
    let scenarios = ["insert-few", "bad-json", "connection-reset", "truncated-body", "outage", "empty-list"]
    let report = try await sameReport(.init(pageSize: 2)) { settings, check, _ in
      try await check(settings, endpoint: "items", scenarios: scenarios, timeout: Self.patience, jobs: 1) {
        try await Client.appendEveryPage(at: $0)
      }
    }
    #expect(report.scenarios.map(\.result) == [.pass, .fail, .gaveUp, .pass, .gaveUp, .gaveUp, .pass])
    #expect(throws: PagerFailure.self) { try report.require() }
  }

  @Test func aSync() async throws {
    struct Row: Codable { let id: Int, stamp: String }
    let config = """
      {"collections": {"items": {"count": 9, "updated": "stamp",
         "item": {"id": "{{n}}", "stamp": "{{time_as 2024-01-01T00:00:00.000Z 1h}}"}}},
       "endpoints": {"items": {"path": "/items", "paging": "page", "size": 2}}}
      """
    let report = try await sameReport(.init(api: .config(config))) { settings, check, _ in
      try await check(
        settings, scenarios: ["changes-between"], timeout: Self.patience,
        sync: { run in
          var rows: [Row] = []
          for number in 1... {
            let page = try await JSONDecoder().decode(
              [Row].self, from: Client.fetch("/items?page=\(number)", at: run.url).body)
            if page.isEmpty { break }
            rows += page
          }
          return rows
        })
    }
    #expect(report.scenarios.map(\.result) == [.pass, .pass])
  }

  @Test func aFeed() async throws {
    let report = try await sameReport(.init(pageSize: 2)) { settings, _, checkFeed in
      try await checkFeed(settings, endpoint: "items", scenarios: ["insert-then-more"], timeout: Self.patience) { url in
        let feed = NaiveFeed(url: url)
        return PagerFeed(screen: { .init(ids: feed.ids, isBusy: feed.isBusy) }, appear: feed.more, more: feed.more)
      }
    }
    #expect(report.scenarios.map(\.result) == [.pass, .fail])
  }

  @Test(arguments: Product.allCases) func aClientThatNeverEndsIsEndedAndToldWhy(product: Product) async throws {
    let report = try await product.report { _, check, _ in
      try await check(endpoint: "items", timeout: Self.patience) { url in
        while true { _ = try await Client.fetch("/items?page=2", at: url) }
      }
    }
    #expect(report.scenarios.map { $0.findings.first?.code } == ["loop"])
    #expect(!report.passed && report.description.contains("stop with an error"))
  }

  @Test(arguments: Product.allCases) func aWrongOptionIsThrown(product: Product) async throws {
    let failure = await #expect(throws: PagerFailure.self) {
      try await product.report { _, check, _ in try await check(endpoint: "itmes") { _ in [] } }
    }
    #expect(failure?.description.contains("items") == true)
  }
}

/// It keeps repeats.
@MainActor private final class NaiveFeed {
  private(set) var ids: [Int] = []
  private(set) var isBusy = false
  private var next: Int? = 1
  private let url: URL

  init(url: URL) { self.url = url }

  func more() async {
    guard !isBusy, let number = next else { return }
    isBusy = true
    let page = (try? await Client.page(number, at: url)) ?? []
    (ids, next, isBusy) = (ids + page, page.isEmpty ? nil : number + 1, false)
  }
}

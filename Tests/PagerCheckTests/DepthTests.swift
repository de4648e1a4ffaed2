import PagerCheck
import PagerFormats
import PagerJudge
import TestSupport
import Testing

/// Endpoints with `max_depth`.
struct DepthTests {
  private struct Refused: Error {}

  private static func read(_ path: String, in trial: Trial) throws -> [String] {
    let wire = try Wire(to: trial.url)
    var ids: [String] = []
    for number in 1... {
      let page = try wire.send("GET \(path)?page=\(number)").response()
      guard page.status == 200 else { throw Refused() }
      ids += page.ids
      if page.link("next") == nil { break }
    }
    return ids
  }

  private static func ending(_ ids: [String]?) -> ClientResult.Ending {
    ids.map { .finished(IDList($0.uniqued().map(JSON.string))) } ?? .failed("threw")
  }

  @Test(arguments: [
    ("", Outcome.Result.gaveUp), (", sort: {fields: [id]}", .gaveUp), (", filters: {name: name}", .fail),
  ])
  func runningIntoTheCapFailsOnlyWhereThereIsAWayRound(keys: String, result: Outcome.Result) throws {
    let config = """
      collections: {rows: {count: 10}}
      endpoints: {rows: {path: /rows, paging: page, size: 5, max_depth: 30\(keys)}}
      """
    let outcomes = try check("{scenario: depth-cap}", config: config) { Self.ending(try? Self.read("/rows", in: $0)) }
    #expect(outcomes.map(\.result) == [.pass, result])
  }

  @Test func everyParentAndChildStaysWithinReach() throws {
    let config = """
      collections: {orders: {count: 9}, lines: {parent: orders, count: 40}}
      endpoints:
        orders: {path: /orders, paging: page, size: 2, max_depth: 4}
        lines: {path: "/orders/{o}/lines", parent: o, paging: page, size: 5, max_depth: 30}
      """
    let outcomes = try check("{endpoint: lines, scenario: insert-few}", config: config) { trial in
      Self.ending(try? Self.read("/orders", in: trial).flatMap { try Self.read("/orders/\($0)/lines", in: trial) })
    }
    #expect(outcomes.map(\.result) == [.pass, .pass])
  }
}

import PagerCheck
import PagerFormats
import PagerJudge
import TestSupport
import Testing

/// Clients that read only a part of the collection, or read it in parts.
struct FilteringClientTests {
  private static let config = """
    collections:
      rows: {count: 45, item: {id: "{{n}}", at: "{{epoch 1970-01-01T00:01:41Z 1s}}", kind: "{{pick a b c d}}"}}
    endpoints:
      rows:
        path: /rows
        paging: page
        size: {param: limit, default: 10}
        filters: {kind: kind, since_id: {field: id, op: ">"}, since: {field: at, op: ">="}, until: {field: at, op: "<"}}
        body: {data: "{{items}}", more: "{{has_next}}"}
    """

  /// It keeps repeats, and on a failure it quietly loses the list that it was reading.
  private static func read(_ query: String, in trial: Trial) throws -> [String] {
    let wire = try Wire(to: trial.url)
    var ids: [String] = []
    for number in 1... {
      let page = try wire.send("GET /rows?\(query)&page=\(number)").response()
      guard page.status == 200 else { return [] }
      ids += page.ids
      if page["more"] != true { break }
    }
    return ids
  }

  private func outcomes(_ scenario: String, _ client: @escaping @Sendable (Trial) throws -> [String]) throws
    -> [Outcome]
  {
    try check("{scenario: \(scenario)}", config: Self.config) { .finished(IDList(try client($0).map(JSON.string))) }
  }

  @Test func aFilterThatLeavesFewPagesHidesNoFaultAndTheSwallowedFailureComesFirst() throws {
    let outcomes = try outcomes("outage") { try Self.read("kind=a", in: $0) }
    #expect(outcomes.map(\.result) == [.pass, .fail])
    #expect(outcomes[0].reason?.includes(" items; if it is meant to fetch all, use --param kind=") == true)
    #expect(outcomes[0].reason?.hasPrefix("the client's filters cover 45 of ") == true)
    #expect(outcomes[1].findings.map(\.code) == [.stoppedEarly, .droppedItem])
  }

  @Test func anUnusedRangeOfIDsHidesNoInsertion() throws {
    #expect(try outcomes("insert-few") { try Self.read("limit=10", in: $0) }.map(\.result) == [.pass, .fail])
    #expect(try outcomes("insert-few") { try Self.read("since_id=0", in: $0) }.map(\.result) == [.pass, .inconclusive])
  }

  @Test(arguments: ["head", "anchor"]) func aClientThatSeeksByAFieldMeetsNoTiesInIt(place: String) throws {
    let text = "rules: [{when: {nth_page: 2}, times: 1, insert: {count: 10, at: \(place)}}]"
    let outcomes = try outcomes("{name: crowd.yaml, text: '\(text)'}") { trial in
      let wire = try Wire(to: trial.url)
      var times: [Int] = []
      var ids: [String] = []
      while times.count < 500 {
        let page = try wire.send("GET /rows?since=\(times.last ?? 0)").response()
        times += (page.items ?? []).compactMap { $0["at"]?.int }
        ids += page.ids
        if page["more"] != true { break }
      }
      #expect(Set(times).count == Set(ids).count)
      return ids.uniqued()
    }
    #expect(outcomes.map(\.result) == [.pass, .inconclusive])
  }

  @Test func aResultThatIsTrimmedLooksLikeACap() throws {
    let outcomes = try outcomes("long-list") { Array(try Self.read("limit=10", in: $0).prefix(1000)) }
    #expect(outcomes[1].findings.first?.message.includes("the first 1,000 items, which looks like a cap") == true)
  }

  @Test func aSliderIsToldOfTheLatestList() throws {
    let outcomes = try outcomes("baseline") { trial in
      _ = try Self.read("since=101&until=110", in: trial)
      return try Self.read("since=120&until=130", in: trial)
    }
    #expect(outcomes[0].findings.first?.message.hasSuffix("use --lists latest.") == true)
  }
}

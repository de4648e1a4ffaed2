import PagerCore
import PagerFormats
import PagerSystem
import TestSupport
import Testing

struct RuleTests {
  private func rig(_ rules: String) throws -> Rig { try Rig(strategiesConfig, settings: "rules: [\(rules)]") }

  private func statuses(_ rig: Rig, pages: [Int]) throws -> [Int] {
    try pages.map { try rig.get("/page?page=\($0)").status }
  }

  @Test(arguments: [3, 5, 10, 11]) func twoLinesOfRulesTellTheSameStoryAtAnyPageSize(size: Int) throws {
    let rig = try Rig(
      """
      rules:
        - {when: {page: 1}, insert: 2}
        - {when: {page: 3}, times: 1, fail: 503}
      """)
    let replies = try [1, 2, 3, 3].map { try rig.get("/products/\($0)?per_page=\(size)") }
    #expect(replies.map(\.status) == [200, 200, 503, 200])
    #expect(replies[1].ids.prefix(2) == replies[0].ids.suffix(2))
    #expect(replies[3]["response.product_count"] == 36)
  }

  @Test(arguments: strategyNames) func pagesCountFromTheStartOnEveryStrategy(strategy: String) throws {
    let rig = try rig("{when: {page: 1}, insert: 7}, {when: {page: 3}, delay: 1ms}, {when: {page: last}, drip: 1ms}")
    _ = try rig.follow("/\(strategy)") { $0["next_url"]?.string }
    #expect(rig.journal.map(\.page) == Array(1...rig.journal.count))
    #expect(rig.journal[2].actions == ["delay 1ms"])
    #expect(rig.journal.filter { $0.actions == ["drip 1ms"] }.map(\.number) == [rig.journal.count])
  }

  @Test(arguments: [
    ("page: [2, 4]", [2, 4]), ("request: 3", [3]), ("every: 2", [2, 4]), ("page: [2, 3, 4], request: 2", [3]),
    ("params: {page: 5}", [5]), ("endpoint: [offset, cursor]", []), ("endpoint: page, page: last", [5]),
  ])
  func conditionsChooseRequests(when: String, failing: [Int]) throws {
    let statuses = try statuses(rig("{when: {\(when)}, fail: 500}"), pages: Array(1...5))
    #expect(statuses == (1...5).map { failing.contains($0) ? 500 : 200 })
  }

  @Test func chanceDoesNotDependOnTheOrderOfOtherRequests() throws {
    let (rule, pages) = ("{when: {chance: 0.5}, fail: 500}", Array(1...40))
    let forward = try statuses(rig(rule), pages: pages)
    #expect(try statuses(rig(rule), pages: pages.reversed()) == forward.reversed())
    #expect(Set(forward) == [200, 500])
    #expect(Set(try statuses(rig(rule), pages: Array(repeating: 1, count: 20))) == [200, 500])
  }

  @Test func aChangeFollowsOnlyAWholeNewPageWithItems() throws {
    let rig = try rig("{insert: 1}, {when: {page: 2}, times: 1, fault: truncate}")
    for page in [1, 1, 2, 99] { try rig.get("/page?page=\(page)") }
    rig.finish(try rig.begin("/page?page=3", method: "HEAD"))
    #expect(rig.acted == [1, 1])
    for page in [2, 1] { try rig.get("/page?page=\(page)") }
    #expect(try rig.truth("rows").count == 26)
  }

  @Test(arguments: [
    ("insert: {count: 1, at: ahead}", [1, 2, 3, 9, 4, 5, 6, 7, 8]),
    ("insert: page", [11, 10, 9, 1, 2, 3, 4, 5, 6, 7, 8]),
    ("insert: {at: tail}", [1, 2, 3, 4, 5, 6, 7, 8, 9]), ("insert: {at: 1}", [1, 9, 2, 3, 4, 5, 6, 7, 8]),
    ("delete: {at: anchor}", [1, 2, 4, 5, 6, 7, 8]), ("delete: {count: 2, at: ahead}", [1, 2, 3, 6, 7, 8]),
    ("delete: {count: 99, at: tail}", []), ("delete: {ids: [2, 8, 77]}", [1, 3, 4, 5, 6, 7]),
    ("move: {from: ahead, to: head}", [4, 1, 2, 3, 5, 6, 7, 8]),
    ("move: {id: 1, to: ahead}", [2, 3, 1, 4, 5, 6, 7, 8]),
  ])
  func aChangeActsWhereItSaysAfterThePageIsCut(change: String, expected: [Int]) throws {
    let rig = try Rig(strategiesConfig, settings: "{items: 8, rules: [{\(change)}]}")
    #expect(try rig.get("/cursor?limit=3").ids == ids(1...3))
    #expect(try rig.truth("rows") == ids(expected))
  }

  @Test func delaysAddUpAndOnlyTheFirstFailureCounts() throws {
    let rig = try Rig(settings: "{latency: 100, rules: [{delay: 20ms, fail: 502, times: 1}, {delay: 3ms, fail: 503}]}")
    let first = try rig.begin("/items")
    #expect((first.response.status, first.delivery.delay) == (502, 123 * .millisecond))
    #expect(try rig.get("/items").status == 503)
  }

  @Test func jitterIsSeededAndStaysInItsRange() throws {
    func delays(_ latency: String) throws -> [Int] {
      let rig = try Rig(settings: "{items: 0, latency: \(latency)}")
      return try (0..<1000).map { _ in try rig.begin("/items").delivery.delay / .millisecond }
    }
    let uniform = try delays("100ms..400ms")
    #expect(try uniform == delays("100ms..400ms"))
    #expect(uniform.allSatisfy((100...400).contains) && Set(uniform).count > 200)
    let tailed = try delays("{median: 200ms, p99: 2s}").sorted()
    #expect((180...220).contains(tailed[500]) && (1500...2700).contains(tailed[990]))
  }

  @Test func retryAfterIsWholeSecondsOrADateRoundedUp() throws {
    #expect(try rig("{fail: {status: 429, retry_after: 1.2s}}").get("/page").headers["Retry-After"] == "2")
    let dated = try rig("{fail: {status: 503, retry_after: 1, retry_after_format: date}}").get("/page")
    #expect(dated.headers["Retry-After"] == "Mon, 01 Jan 2024 00:00:02 GMT")
  }

  @Test func aRateLimitIsSentAsTheAPISendsIt() throws {
    let rig = try Rig(preset: "github", settings: "rules: {fail: 429}")
    let reply = try rig.get("/repos/a/b/issues")
    #expect((reply.status, reply.headers["X-RateLimit-Remaining"]) == (403, "0"))
  }

  @Test func aFailureCanBringItsOwnHeadersAndBody() throws {
    let reply = try rig("{fail: {status: 502, headers: {X-A: b}, body: {s: '{{status}}'}}}").get("/page")
    #expect((reply.headers["X-A"], reply.json) == ("b", ["s": 502]))
  }

  @Test func aQuotaRefillsWhenItsWindowEnds() throws {
    let rig = try rig("{rate_limit: {requests: 2, per: 10s}}")
    #expect(try rig.get("/page").headers.map(\.name) == ["Content-Type", "Cache-Control", "Link"])
    rig.clock.advance(by: 2500 * .millisecond)
    #expect(try statuses(rig, pages: [2, 3]) == [200, 429])
    #expect(try rig.get("/page").headers["Retry-After"] == "8")
    rig.clock.advance(by: 7500 * .millisecond)
    #expect(try statuses(rig, pages: [3]) == [200])
  }

  @Test func aQuotaIsToldInAllOfTheAPIsOwnHeaders() throws {
    let headers = #"{RateLimit-Remaining: "0", RateLimit-Period: minute, RateLimit-Reset: "{{retry_after}}"}"#
    let rig = try Rig(
      "{collections: {a: {count: 1}}, endpoints: {a: {path: /a, paging: page, errors: {rate_limit: {headers: \(headers)}}}}}",
      settings: "rules: {rate_limit: {requests: 2, per: 10s}}")
    let told = try rig.get("/a").headers.filter { $0.name.includes("Limit") }.map { "\($0.name): \($0.value)" }
    #expect(told.sorted() == ["RateLimit-Period: minute", "RateLimit-Remaining: 1", "RateLimit-Reset: 10"])
  }

  @Test func aFailureComesBackAtEachPagesFirstAttempt() throws {
    let rig = try rig("{when: {page: [2, 3], attempt: 1}, fail: 503}")
    #expect(try statuses(rig, pages: [1, 2, 2, 3, 3, 2]) == [200, 503, 200, 503, 200, 200])
  }

  @Test func aGraphQLServerFailsInsideA200() throws {
    let rig = try Rig(
      "{collections: {a: {count: 1}}, endpoints: {a: {path: /graphql, paging: cursor}}}", settings: "rules: {fail: 200}"
    )
    let reply = try rig.get("/graphql")
    #expect(reply.status == 200 && reply["data"] == .null && reply["errors"]?.elements?.count == 1)
  }

  @Test func spoiledBodiesAreStillSuccesses() throws {
    let (whole, half, page) = (
      try rig("").get("/page"), try rig("{fault: bad-json}").get("/page"), try rig("{fault: html}").get("/page")
    )
    #expect((half.status, half.body) == (200, Array(whole.body.prefix(whole.body.count / 2))))
    #expect((page.status, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8"))
  }
}

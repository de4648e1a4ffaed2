import PagerCore
import PagerFormats
import PagerSystem
import TestSupport
import Testing

/// Each client has one bug, and must get exactly its code. `/items` has 23 rows here, in pages of 5.
struct FindingTests {
  private func rig(_ rules: String = "", items: Int = 23) throws -> Rig {
    try Rig(settings: "{items: \(items), page_size: 5, rules: [\(rules)]}")
  }

  private func fetch(_ rig: Rig, pages: some Sequence<Int>) throws -> [String] {
    try pages.flatMap { try rig.get("/items?page=\($0)").ids }
  }

  @Test func noDeduplication() throws {
    let rig = try rig("{when: {page: 1}, insert: 2}")
    let verdict = try rig.verdict(fetch(rig, pages: 1...5))
    let expected: JSON = [
      "code": "duplicate-item", "severity": "violation",
      "message": """
      4 and 5 appear twice. Request 2 repeated them because 2 items were inserted at the head after request 1. \
      Drop items whose id you already hold.
      """, "count": 2, "ids": [4, 5], "requests": [1, 2],
    ]
    #expect(verdict.findings[0].json == expected)
    #expect((verdict.result, verdict.violations, verdict.notes) == (.fail, ["duplicate-item"], ["served-twice"]))
  }

  @Test func aStalePageAppendedAfterTheSearchChanged() throws {
    let rig = try rig(items: 10)
    try rig.get("/v1/search?query=cars")
    let stale = try rig.begin("/v1/search?query=cars&page=2")
    var kept = try rig.get("/v1/search?query=cats").ids
    kept += rig.finish(stale).ids
    kept += try rig.get("/v1/search?query=cats&page=2").ids
    #expect(try rig.verdict(kept).violations == ["unknown-item"])
  }

  @Test func losingALastPageOfOneItem() throws {
    let rig = try rig(items: 16)
    let verdict = try rig.verdict(fetch(rig, pages: 1...4).dropLast())
    #expect(
      (verdict.violations, verdict.findings[0].ids, verdict.findings[0].requests) == (["dropped-item"], [16], [4]))
  }

  @Test func movingOnPastAFailedPage() throws {
    let rig = try rig("{when: {page: 3}, fail: 503}")
    let verdict = try rig.verdict(fetch(rig, pages: 1...5))
    #expect((verdict.violations, verdict.findings[0].ids) == (["skipped-item"], [11, 12, 13, 14, 15]))
  }

  @Test func movingAnOffsetByTheSizeAskedFor() throws {
    let rig = try Rig(strategiesConfig, settings: "rules: {quirk: size-cap}")
    let kept = try [0, 10, 20].flatMap { try rig.get("/offset?limit=10&offset=\($0)").ids }
    #expect(try rig.verdict(kept).violations == ["skipped-item"])
  }

  @Test func stoppingWhenAPageBringsNothingNew() throws {
    let rig = try rig("{when: {page: 2}, insert: page}")
    let verdict = try rig.verdict(fetch(rig, pages: 1...3).withoutRepeats)
    #expect((verdict.violations, verdict.findings[0].count) == (["stopped-early"], 13))
  }

  @Test func appendingPagesAsTheyArrive() throws {
    let rig = try rig()
    #expect(try rig.verdict(fetch(rig, pages: [1, 3, 2, 4, 5])).violations == ["wrong-order"])
  }

  @Test func noInFlightGuard() throws {
    let rig = try rig("{delay: 150ms}")
    var kept = try fetch(rig, pages: [1])
    let twins = [try rig.begin("/items?page=2"), try rig.begin("/items?page=2")]
    kept += try twins.flatMap { rig.finish($0).ids } + fetch(rig, pages: 3...5)
    #expect(try rig.verdict(kept.withoutRepeats).violations == ["duplicate-request"])
    #expect(try rig.verdict(kept.withoutRepeats, "ignore: [duplicate-request]").result == .pass)
  }

  @Test func neverStoppingAtTheEnd() throws {
    let rig = try rig()
    let kept = try fetch(rig, pages: 1...37)
    #expect(try (rig.verdict(kept).result, rig.verdict(kept).notes) == (.pass, ["extra-requests"]))
    try rig.get("/items?page=38")
    #expect(try rig.verdict(kept).violations == ["past-the-end"])
  }

  @Test func followingAStuckCursor() throws {
    let rig = try rig()
    let kept = try fetch(rig, pages: [1] + Array(repeating: 2, count: 9)).withoutRepeats
    #expect(try rig.verdict(kept, "scope: visited").result == .pass)
    try rig.get("/items?page=2")
    #expect(try rig.verdict(kept, "scope: visited").violations == ["loop"])
  }

  @Test(arguments: [(949, ["ignored-retry-after"]), (950, [])]) func retryingTooSoon(wait: Int, codes: [String]) throws
  {
    let rig = try rig("{when: {page: 2}, times: 1, fail: {status: 429, retry_after: 1}}")
    let kept = try fetch(rig, pages: 1...2)
    rig.clock.advance(by: wait * .millisecond)
    #expect(try rig.verdict(kept + fetch(rig, pages: 2...5)).violations == codes)
  }

  @Test(arguments: [
    ["/page?min_rank=2", "/page?page=2"], ["/page?limit=5", "/page?limit=3&page=2"], ["/page", "/page?page=1&page=2"],
  ])
  func driftingParameters(targets: [String]) throws {
    let rig = try Rig(strategiesConfig)
    for target in targets { try rig.get(target) }
    #expect(try rig.verdict(nil, "scope: visited").violations == ["parameter-drift"])
  }

  @Test func aListThatMovesUnderTheReaderIsTheClientsFaultOnlyWhenStrict() throws {
    let rig = try rig("{when: {page: 2}, delete: 2}")
    let kept = try fetch(rig, pages: 1...5)
    #expect(try (rig.verdict(kept).result, rig.verdict(kept).notes) == (.pass, ["shifted-past"]))
    let strict = try rig.verdict(kept, "strict: true")
    #expect((strict.violations, strict.findings[0].ids) == (["shifted-past"], [11, 12]))
    #expect(strict.findings[0].message.includes("2 items were deleted from the head after request 2"))
  }

  @Test func aPageFetchedAheadMayBeDiscardedOnceTheListEndsBeforeIt() throws {
    let rig = try rig("{when: {page: 1}, delete: 6}", items: 12)
    let (ahead, kept) = try (fetch(rig, pages: [3]), fetch(rig, pages: 1...2))
    #expect(try ahead == ["11", "12"] && kept == ids([1, 2, 3, 4, 5, 12]) && rig.verdict(kept).result == .pass)
    #expect(try rig.verdict(kept, "strict: true").violations == ["shifted-past"])
    #expect(try rig.verdict(Array(kept.dropLast())).violations == ["dropped-item"])
  }

  @Test func anEmptyPageEndsTheListTooAndWhatLiesBeyondIsKeptOrDiscardedWhole() throws {
    let rig = try rig("{when: {page: 1}, delete: 10}", items: 15)
    let (ahead, kept) = try (fetch(rig, pages: [3]), fetch(rig, pages: [1, 2, 4]))
    #expect(try rig.verdict(kept).result == .pass && rig.verdict(kept + ahead).result == .pass)
    #expect(try rig.verdict(kept + ahead.dropFirst()).violations == ["dropped-item"])
  }

  @Test func anItemThatOnlyAProbeHadIsNotOwed() throws {
    let rules = "[{when: {request: 1}, insert: 10}, {when: {request: 3}, delete: 1}]"
    let rig = try Rig(strategiesConfig, settings: "{items: 1, rules: \(rules)}")
    #expect(try rig.get("/offset?limit=1").ids == ["1"])
    let kept = try rig.follow("/offset") { $0.link("next") }.flatMap(\.ids)
    #expect(try !kept.contains("1") && rig.verdict(kept).result == .pass)
    #expect(try rig.verdict(kept, "strict: true").result == .fail)
  }

  @Test func twoRepliesToOnePageThatShareNothingMayStandInEitherOrder() throws {
    let rig = try rig("{when: {request: 2}, delete: 5}", items: 15)
    let pages = try [1, 2, 2].map { try fetch(rig, pages: [$0]) }
    #expect(try rig.verdict(pages[0] + pages[1] + pages[2]).result == .pass)
    #expect(try rig.verdict(pages[0] + pages[2] + pages[1]).result == .pass)
    #expect(try rig.verdict(pages[0] + pages[1] + pages[2].reversed()).violations == ["wrong-order"])
  }

  @Test func aRepeatIsNotBlamedOnAProbe() throws {
    let rig = try Rig(strategiesConfig, settings: "rules: [{when: {page: 2}, move: {from: head, to: tail}}]")
    try rig.get("/offset?limit=1")
    let kept = try rig.follow("/offset") { $0.link("next") }.flatMap(\.ids)
    #expect(try rig.verdict(kept).findings[0].message.includes("because 1 item was moved to the tail"))
  }

  @Test func aTestThatProvedNothingIsInconclusive() throws {
    let rig = try rig("{when: {page: 9}, fail: 500}")
    #expect(try (rig.verdict([]).result, rig.verdict([]).notes) == (.inconclusive, ["no-requests"]))
    let verdict = try rig.verdict(fetch(rig, pages: 1...5))
    #expect((verdict.result, verdict.notes) == (.inconclusive, ["rule-never-fired"]))
  }

  @Test func aHistoryPastItsCapIsLetGoAndProvesNothing() throws {
    let rig = try Rig(eventsConfig)
    let held = try rig.read("/events?")
    // Each refusal keeps the value that it refused.
    let target = "/events?page=" + String(repeating: "x", count: 1 << 20)
    for _ in 1...63 { try rig.get(target) }
    #expect(try rig.verdict(held, "ignore: retry-storm").result == .pass)
    try rig.get(target)
    #expect(try (rig.verdict(held).result, rig.verdict(held).notes) == (.inconclusive, ["too-much-to-track"]))
    try rig.sandbox.reset()
    #expect(try rig.verdict(rig.read("/events?")).result == .pass)
  }

  @Test(arguments: [
    ([3, 4, 5], "forward", true), ([3, 4], "forward", false), ([3, 2, 1], "backward", true),
    ([3, 2], "backward", false), ([2, 3], "visited", true), ([2, 4], "visited", false), ([3, 4, 5], "all", false),
  ])
  func scopeSaysHowFarTheClientMeantToGo(pages: [Int], scope: String, passes: Bool) throws {
    let rig = try rig()
    let kept = try fetch(rig, pages: pages).compactMap(\.wholeNumber).sorted()
    #expect(try rig.verdict(ids(kept), "scope: \(scope)").result == (passes ? .pass : .fail))
  }

  @Test func theExactReverseIsFineOnlyOnABackwardWalk() throws {
    let (backward, forward) = (try rig(), try rig())
    _ = try fetch(backward, pages: (1...5).reversed()) + fetch(forward, pages: 1...5)
    #expect(try backward.verdict(ids((1...23).reversed())).result == .pass)
    #expect(try forward.verdict(ids((1...23).reversed())).violations == ["wrong-order"])
  }

  @Test func anEarlierWalkCanBeNamed() throws {
    let rig = try rig(items: 5)
    let cars = try rig.get("/v1/search?query=cars").ids
    try rig.get("/v1/search?query=cats")
    #expect(try rig.verdict(cars).result == .fail)
    #expect(try rig.verdict(cars, "{collection: photos, params: {query: cars}}").result == .pass)
  }

  @Test func theVerdictStaysExactOnAWalkLongerThanTheJournal() throws {
    let rig = try Rig(settings: "{items: 10500, page_size: 1, rules: {when: {page: 2}, insert: 1}}")
    for page in 1...10_501 { try rig.get("/elements?page=\(page)") }
    #expect(rig.sandbox.requests().dropped == 501)
    #expect(try rig.verdict(ids(1...10_500)).result == .pass)
    let findings = try rig.verdict(ids([1, 2, 2] + (4...10_500))).findings.filter(\.isViolation)
    #expect(findings.map(\.code) == [.droppedItem, .duplicateItem])
    #expect(findings.map(\.ids) == [[3], [2]])
  }
}

import PagerCore
import PagerFormats
import PagerJudge
import TestSupport
import Testing

/// Correct clients that meet two things at once.
struct CombinedEventTests {
  @Test(arguments: [true, false]) func anItemDeletedAfterItsPageMayBeLeftOutIfAskingShowedIt(asks: Bool) throws {
    let rig = try Rig(
      """
      collections: {rows: {count: 4}}
      endpoints:
        rows: {path: /rows, paging: page, size: 2, body: {data: "{{items}}", more: "{{has_next}}"}, item_path: "/rows/{id}"}
      """)
    let held = try rig.read("/rows?")
    try rig.change("rows", "{delete: {count: 1, at: tail}}")
    if asks { #expect(try rig.get("/rows/4").status == 404 && rig.get("/rows/1").status == 200) }
    #expect(try rig.verdict(held.dropLast()).violations == (asks ? [] : ["dropped-item"]))
    #expect(try rig.verdict(Array(held.dropFirst())).violations == ["dropped-item"])
  }

  @Test func theLastPageMayBeCutBeforeAnItemThatMovedThere() throws {
    let rig = try Rig(eventsConfig)
    let first = try rig.read("/events?limit=6&", pages: 1...1)
    try rig.change("events", "{move: {from: head, to: tail}}")
    let held = try first + rig.read("/events?limit=6&", pages: 2...2).prefix(2)
    #expect(try rig.verdict(held, "{scope: visited}").violations == [])
    #expect(try rig.verdict(held.filter { $0 != "8" }, "{scope: visited}").violations == ["dropped-item"])
  }

  @Test func anEmptyPageThatWouldOverlapLeavesNoGapBetweenItsLinks() throws {
    let rules = ["overlap", "empty-page"].map { "{when: {endpoint: cursor, page: 2}, times: 1, quirk: \($0)}" }
    let rig = try Rig(strategiesConfig, settings: "rules: [\(rules.joined(separator: ", "))]")
    let pages = try rig.follow("/cursor") { $0["next_url"]?.string }
    let back = try rig.follow(try #require(pages[1]["prev_url"]?.string)) { _ in nil }
    #expect((pages[1].ids, back[0].ids.last, pages[2].ids.first) == ([], "5", "6"))
  }

  @Test func aRetryIsKnownAsOneWhenItsPageIsCapped() throws {
    let rules = "rules: [{quirk: size-cap}, {when: {page: 2}, times: 1, fail: {status: 429, retry_after: 5}}]"
    let rig = try Rig(eventsConfig, settings: rules)
    let held = try [1, 2, 2].flatMap { try rig.get("/events?limit=4&page=\($0)").ids }
    let verdict = try rig.verdict(held)
    #expect(verdict.violations == ["stopped-early", "ignored-retry-after"])
    #expect(verdict.findings[0].message.includes("The client stopped after page 2"), "\(verdict.findings)")
  }

  @Test func aBrokenReplyDoesNotMakeAProbeTheListThatIsOwed() throws {
    let rig = try Rig(
      """
      collections: {rows: {count: 4, item: {id: "{{n}}", kind: a}}}
      endpoints:
        rows: {path: /rows, paging: page, size: {param: limit, default: 4}, filters: {kind: kind}, body: {data: "{{items}}", more: "{{has_next}}"}}
      rules: [{times: 1, fault: truncate}, {when: {page: 1}, times: 1, quirk: empty-page}]
      """)
    for query in ["page=1", "page=1", "page=2", "kind=a&limit=1"] { try rig.get("/rows?" + query) }
    #expect(try rig.verdict([], "{lists: all}").violations == [])
  }
}

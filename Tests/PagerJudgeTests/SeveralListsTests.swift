import PagerCore
import PagerFormats
import PagerJudge
import TestSupport
import Testing

struct SeveralListsTests {
  private let rig: Rig
  private let all = "{lists: all}"

  init() throws { rig = try Rig(eventsConfig) }

  private func window(_ range: Range<Int>, pages: ClosedRange<Int> = 1...500) throws -> [String] {
    try rig.read("/events?since=\(100 + range.lowerBound)&until=\(100 + range.upperBound)&", pages: pages)
  }

  @Test(arguments: [[1..<5, 5..<9, 9..<13], [9..<13, 5..<9, 1..<5], [1..<7, 4..<13], [-9..<1, 1..<13, 13..<20]])
  func windowsThatCoverTheListPass(windows: [Range<Int>]) throws {
    let held = try windows.flatMap { try window($0) }.withoutRepeats
    #expect(try rig.verdict(held, all).result == .pass)
  }

  @Test func theLatestListAloneIsTheDefaultAndItsFindingNamesTheWayOut() throws {
    let held = try window(1..<7) + window(7..<13)
    let verdict = try rig.verdict(held)
    #expect(verdict.violations == ["unknown-item"])
    #expect(verdict.findings[0].message.includes("request 1") && verdict.findings[0].message.includes("lists: all"))
  }

  @Test func aWindowThatIsThrownAwayIsDropped() throws {
    _ = try window(1..<7)
    let verdict = try rig.verdict(window(7..<13), all)
    #expect(verdict.violations == ["dropped-item"] && verdict.findings[0].count == 6)
  }

  @Test func aGapBetweenWindowsIsSkipped() throws {
    let verdict = try rig.verdict(window(1..<5) + window(6..<13), all)
    #expect(verdict.violations == ["skipped-item"] && verdict.findings[0].ids == [5])
  }

  @Test func seekingFromTheLastValuePasses() throws {
    let held = try (1...11).flatMap { try rig.read("/events?since=\(100 + $0)&", pages: 1...1) }
    #expect(try rig.verdict(held.withoutRepeats, all).result == .pass)
    #expect(try rig.verdict(held, all).violations == ["duplicate-item"])
  }

  @Test func enteringAWindowAfterItsFirstPageIsDrift() throws {
    let held = try window(1..<7) + window(7..<13, pages: 2...9)
    #expect(try rig.verdict(held, all).violations.contains("parameter-drift"))
  }

  @Test func aProbeOwesNothing() throws {
    let held = try rig.read("/events?")
    try rig.get("/events?kind=a&limit=1")
    #expect(try rig.verdict(held, all).result == .pass)
  }

  @Test func aProbeIsNotOwedWhenItHappensToBeTheWholeList() throws {
    let rig = try Rig(eventsConfig, settings: "items: 1")
    try rig.get("/events?limit=1")
    #expect(try rig.read("/events?since=110&").isEmpty && rig.verdict([], all).result == .pass)
    try rig.get("/events?until=110")
    #expect(try rig.verdict([], all).violations == ["dropped-item"])
  }

  @Test func eachCategoryIsOwedOnceOneOfItsItemsIsHeld() throws {
    let held = try rig.read("/events?kind=a&") + rig.read("/events?kind=b&")
    #expect(try rig.verdict(held, all).result == .pass)
    #expect(try rig.verdict(Array(held.dropFirst()), all).violations == ["dropped-item"])
  }

  @Test func partOfAReplacedSearchIsUnknownAndNothingElse() throws {
    let stale = try rig.read("/search?q=ca&", pages: 1...1)
    let fresh = try rig.read("/search?q=cat&")
    #expect(try rig.verdict(fresh, all).result == .pass)
    let verdict = try rig.verdict(stale + fresh, all)
    #expect(verdict.violations == ["unknown-item"] && verdict.findings[0].message.includes("q=ca"))
  }

  @Test func takingOnlyTheFirstPageOfWhatIsNewLeavesAGap() throws {
    var held = try rig.read("/news?")
    try rig.change("news", "insert: 5")
    held = try rig.read("/news?after=1000&", pages: 1...1) + held
    let verdict = try rig.verdict(held, all)
    #expect(verdict.result == .fail && verdict.findings[0].count == 3)
  }

  @Test func namedListsAreOwedWhateverIsHeld() throws {
    let held = try rig.read("/events?kind=a&")
    #expect(try rig.verdict(held, "{lists: all, params: {kind: a}}").result == .pass)
    #expect(try rig.verdict(held, "{lists: all, params: {kind: [a, b]}}").violations == ["stopped-early"])
    #expect(try rig.verdict(held, "{lists: all, params: {kind: ''}}").violations == ["stopped-early"])
    #expect(refusal { try rig.verdict(held, "{params: {kind: [a, b]}}") }.includes("lists: all"))
  }

  @Test func aVisitedListMayLeaveOffTheEndOfItsLastPageButNotAllOfIt() throws {
    let held = try rig.read("/events?limit=4&", pages: 1...2)
    #expect(try rig.verdict(Array(held.prefix(5)), "{scope: visited}").result == .pass)
    #expect(try rig.verdict(Array(held.prefix(4)), "{scope: visited}").violations == ["dropped-item"])
  }

  @Test func aRowThatWasSentAgainWithANewValueIsStale() throws {
    var rows = try #require(rig.get("/events?limit=12").items)
    try rig.change("events", "update: {id: 3, set: {title: Renamed}}")
    func verdict(strict: Bool) throws -> Verdict {
      try rig.sandbox.judge.verdict(on: Submission(yaml("{strict: \(strict), items: \(JSON.array(rows).text)}")))
    }
    #expect(try verdict(strict: true).result == .pass)
    let fresh = try #require(rig.get("/events?limit=12").items)
    #expect(try verdict(strict: false).notes.contains("stale-copy"))
    #expect(try verdict(strict: true).violations == ["stale-copy"])
    rows = fresh
    #expect(try verdict(strict: true).result == .pass)
  }
}

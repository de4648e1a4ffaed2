import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem
import TestSupport
import Testing

struct RefreshTests {
  private let rig: Rig
  private let visited = "{scope: visited}"

  init() throws { rig = try Rig(eventsConfig) }

  @Test(arguments: [true, false]) func aPageThatLandsAfterARefreshMayBeDropped(isDeclared: Bool) throws {
    try rig.get("/events")
    let late = try rig.begin("/events?page=2")
    if isDeclared { rig.sandbox.expectRefresh() }
    let held = try rig.get("/events").ids
    let stale = rig.finish(late).ids
    #expect(try rig.verdict(held, visited).result == .pass)
    #expect(try rig.verdict(held + stale, visited).violations == (isDeclared ? ["unknown-item"] : []))
  }

  @Test func afterADeclaredRefreshOnlyLaterPagesAreOwed() throws {
    _ = try rig.read("/events?")
    rig.sandbox.expectRefresh()
    #expect(try rig.verdict([], visited).result == .inconclusive)
    let held = try rig.read("/events?", pages: 1...2)
    #expect(try rig.verdict(held, visited).result == .pass)
    #expect(try rig.verdict(Array(held.dropFirst()), visited).violations == ["dropped-item"])
    #expect(try rig.verdict(ids(1...12), visited).findings[0].message.includes("before the refresh"))
  }

  @Test(arguments: ["fail: 503", "fault: reset"]) func aRefreshThatFailsLeavesTheOldItemsOwed(failure: String) throws {
    let held = try rig.read("/events?", pages: 1...2)
    for _ in 1...2 {
      _ = try rig.sandbox.addRules(yaml("{times: 1, \(failure)}"))
      rig.sandbox.expectRefresh()
      try rig.get("/events")
      #expect(try rig.verdict(held, visited).result == .pass)
      #expect(try rig.verdict(Array(held.dropFirst()), visited).violations == ["dropped-item"])
    }
    let next = try rig.get("/events?page=3").ids
    #expect(try rig.verdict(held + next, visited).result == .pass)
    #expect(try rig.verdict(next, visited).violations == ["dropped-item"])
  }

  @Test func aRefreshThatIsRetriedStillReplacesTheItems() throws {
    let held = try rig.read("/events?", pages: 1...2)
    rig.sandbox.expectRefresh()
    rig.abandon(try rig.begin("/events"))
    #expect(try rig.verdict(held, visited).result == .pass)
    let fresh = try rig.get("/events").ids
    #expect(try rig.verdict(fresh, visited).result == .pass)
    #expect(try rig.verdict(held, visited).violations == ["unknown-item"])
  }

  @Test func refetchingLoadedPagesIsNoLoop() throws {
    for _ in 1...12 { _ = try rig.read("/events?", pages: 1...3) }
    #expect(try rig.verdict(ids(1...6), visited).result == .pass)
  }

  @Test func pollingTheLastPageIsNoLoop() throws {
    let held = try rig.read("/events?")
    for _ in 1...12 { try rig.get("/events?page=6") }
    #expect(try rig.verdict(held).result == .pass)
  }

  @Test func startingOverAtEachRefusalIsALoop() throws {
    let rig = try Rig(eventsConfig, settings: "rules: [{when: {page: 3}, fail: 503}]")
    for _ in 1...12 { _ = try rig.read("/events?") }
    #expect(try rig.verdict(nil, visited).violations.contains("loop"))
  }

  @Test(arguments: [(19, 0, false), (20, 10, true), (40, 100, false)])
  func twentyFailuresInASecondAreAStorm(attempts: Int, pause: Int, isStorm: Bool) throws {
    let rig = try Rig(eventsConfig, settings: "rules: [{when: {page: 2}, fail: 503}]")
    try rig.get("/events")
    for _ in 1...attempts {
      try rig.get("/events?page=2")
      rig.clock.advance(by: pause * .millisecond)
    }
    #expect(try rig.verdict(nil, visited).violations.contains("retry-storm") == isStorm)
  }
}

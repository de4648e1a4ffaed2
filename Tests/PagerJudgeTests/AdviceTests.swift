import PagerCore
import PagerFormats
import PagerJudge
import TestSupport
import Testing

/// Causes that only the history shows.
struct AdviceTests {
  private func advice(_ rig: Rig, holding held: [String], _ options: String = "{}") throws -> String {
    try rig.verdict(held, options).findings.filter(\.isViolation).map(\.message).joined(separator: "\n")
  }

  @Test func aPageThatWasCancelled() throws {
    let rig = try Rig(strategiesConfig)
    let held = try rig.get("/page").ids
    rig.abandon(try rig.begin("/page?page=2"))
    #expect(
      try advice(rig, holding: held).includes("cancelled request 2 for page 2, and never asked for that page again"))
  }

  @Test func aReturnToTheFirstPageThatGoesNoFurther() throws {
    let rig = try Rig(strategiesConfig)
    _ = try rig.read("/page?")
    let held = try rig.get("/page").ids
    #expect(try advice(rig, holding: held).includes("An end flag may have outlived a refresh"))
  }

  @Test func aPositionUnderTheWrongName() throws {
    let rig = try Rig(strategiesConfig)
    let held = try (1...5).flatMap { try rig.get("/page?p=\($0)").ids }
    #expect(
      try advice(rig, holding: held.withoutRepeats).includes(
        #"no request carried a position. Send the next position as "page""#))
  }

  @Test func anEmptyTokenSentBack() throws {
    let rig = try Rig(strategiesConfig)
    let held = try rig.follow("/cursor") { $0.link("next") }.flatMap(\.ids) + rig.get("/cursor?cursor=").ids
    #expect(try advice(rig, holding: held).includes("The empty one was the end"))
  }

  @Test(arguments: ["keyset", "one-field"]) func aPositionThatWentThroughADouble(endpoint: String) throws {
    let rig = try Rig(positionsConfig, settings: "{scenarios: [big-ids], items: 23}")
    var held = try rig.get("/\(endpoint)?limit=3").ids
    let rounded = try #require(held.last.flatMap { Double($0) }.map { String(Int($0)) })
    try #require(rounded != held.last)
    held += try rig.follow("/\(endpoint)?after=\(rounded)") { $0.link("next") }.flatMap(\.ids)
    #expect(try advice(rig, holding: held).includes("became \(rounded), as it does in a double"))
  }

  @Test(arguments: [
    ("page=2", "a later page of the list with no filter"),
    ("min_rank=2&page=2&limit=4", "went from 5 in request 2 to 4"),
  ])
  func aRetryThatDiffers(retry: String, how: String) throws {
    let rig = try Rig(strategiesConfig, settings: "rules: [{when: {page: 2}, times: 1, fail: 503}]")
    for query in ["min_rank=2", "min_rank=2&page=2", retry] { try rig.get("/page?\(query)") }
    let message = try #require(rig.verdict(nil).findings.first { $0.code == .parameterDrift }?.message)
    #expect(message.includes("Request 2 for page 2 got a 503, and the retry differs from it") && message.includes(how))
  }

  @Test func windowsWhoseBoundsAreBothExclusive() throws {
    let rig = try Rig(eventsConfig.replacing(#"since: {field: at, op: ">="}"#, with: #"since: {field: at, op: ">"}"#))
    let held = try rig.read("/events?since=100&until=106&") + rig.read("/events?since=106&until=120&")
    let text = try advice(rig, holding: held, "lists: all")
    #expect(text.includes("Both bounds are exclusive") && !text.includes("Start each window"))
  }

  @Test func lostItemsComeBeforeRepeats() throws {
    let rig = try Rig(strategiesConfig, settings: "rules: [{when: {page: 1}, insert: 2}]")
    #expect(try rig.verdict(rig.read("/page?", pages: 1...2)).violations == ["stopped-early", "duplicate-item"])
  }
}

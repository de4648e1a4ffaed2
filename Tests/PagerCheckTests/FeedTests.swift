import PagerCheck
import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem
import TestSupport
import Testing

/// Gives the same answer to every line.
private struct Parrot: Feed {
  var greeting: JSON = ["gestures": ["appear", "more"]]
  var screen: JSON?

  func answer(to line: JSON?, within limit: Nanoseconds) throws -> JSON {
    guard let answer = line == nil ? greeting : screen else { throw Unanswered(within: limit) }
    return answer
  }
}

struct FeedTests {
  typealias Traits = Set<ModelFeed.Trait>

  @Test(
    arguments: [
      [], [.cancels], [.ignoresPullWhileLoading], [.backsOff], [.windowed], [.asksAtTheEnd], [.debouncesUnseen],
    ] as [Traits])
  func aCorrectFeedPassesEveryScript(traits: Traits) throws {
    let scenarios = try Battery.scenarios(for: .feed).filter { $0.script != nil || $0.name == "outage" }.map(\.name)
    let outcomes = try checkFeed(traits, traits.isEmpty ? "" : "scenario: \(scenarios.filter { $0 != "both-ways" })")
      .outcomes
    #expect(outcomes.filter(\.isFailure).flatMap(\.findings).map(\.message) == [])
    let scripts = outcomes.filter { $0.scenario.script != nil }
    #expect(
      scripts.filter { $0.result != .pass || $0.reason != nil }.map(\.scenario.name)
        == (traits.isEmpty ? ["both-ways"] : []))
    #expect(outcomes.first { $0.scenario.name == "outage" }?.result == .gaveUp)
  }

  @Test(
    arguments: [
      (
        [.noGuard], "more-thrice", "skipped-item",
        "scrolled 3 times, page 2 landed 3 times: rows 9 to 16 are missing. A page was asked for while another"
      ),
      (
        [.usesStaleReplies], "refresh-over-page", "skipped-item",
        "scrolled twice, pulled to refresh, page 1 landed, the old page 3 landed: rows 5 to 8 are missing. A reply was used"
      ),
      ([.usesStaleReplies], "refresh-first-load", "lost-refresh", "is not shown. A reply was used"),
      ([.usesStaleReplies], "search-over-page", "unknown-item", "which are not of that search. A reply was used"),
      (
        [.noDeduplication], "insert-then-more", "duplicate-item",
        "rows 3 and 4 are shown twice. Request 2 repeated them"
      ),
      (
        [.keepsEndFlag], "refresh-at-end", "stopped-early",
        "rows 3 to 18 never show. Something outlived the refresh"
      ),
      ([.endFlagBlocksRefresh], "refresh-at-end", "lost-refresh", "The refresh asked for nothing"),
      ([.refreshAppends], "refresh-twice", "wrong-order", "is out of order"),
      ([.failureEndsList], "retry-page", "stopped-early", "got a 503. After a failure"),
      ([.failureEndsList], "outage", "stopped-early", "page 3 failed: it stops short"),
      ([.countsFailedPage], "retry-page", "skipped-item", "rows 5 to 8 are missing"),
      ([.spinsAfterFailure], "retry-first", "stuck-spinner", "page 1 failed: the spinner stays on"),
      (
        [.cancels, .spinsAfterLeaving], "leave-and-return", "stuck-spinner",
        "left, came back: the spinner stays on, with no request on its way. The feed cancelled"
      ),
      ([.cancels, .showsCancellation], "refresh-over-page", "phantom-error", "A cancellation is no error"),
      ([.ignoresSearchWhileLoading], "search-twice", "unknown-item", "No request was for that search"),
      ([.offsetIgnoresDeletion], "delete-then-more", "skipped-item", "row 5 is missing. The list moved up"),
      ([.keepsDeletedRow], "delete-then-more", "unknown-item", "deleted by the client's own request"),
      ([.windowed, .hidesRows], "baseline", "skipped-item", "are missing. They were sent, and never shown"),
      ([.windowed, .windowHasHole], "baseline", "skipped-item", "row 12 is missing. The window has a hole"),
      ([.pullsLate, .usesStaleReplies], "refresh-first-load", "lost-refresh", "A reply was used"),
      ([.pullGoesOn], "refresh-burst", "wrong-order", "request 2 asked for page 2. Reset the position"),
      ([.ignoresPullWhileLoading, .noDeduplication], "refresh-twice", "duplicate-item", "repeated them because"),
      ([.storms], "outage", "retry-storm", "a 500"),
    ] as [(Traits, String, String, String)])
  func aSlipIsCaughtWithItsCause(traits: Traits, scenario: String, code: String, words: String) throws {
    let outcome = try #require(try checkFeed(traits, "scenario: \(scenario)").outcomes.last)
    #expect(outcome.scenario.name == scenario && outcome.result == .fail)
    #expect(outcome.findings.first?.code.rawValue == code)
    #expect(outcome.findings.first?.message.contains(words) == true, "\(outcome.findings.map(\.message))")
  }

  @Test func aWaivedFaultHidesNoOther() throws {
    let options = "scenario: insert-then-more, ignore: duplicate-item"
    #expect(try checkFeed([.noDeduplication], options).outcomes.map(\.result) == [.pass, .pass])
    let both = #"ignore: duplicate-item, scenario: {name: a.yaml, text: "steps: all insert more all fail more"}"#
    let outcome = try checkFeed([.noDeduplication, .failureEndsList], both).outcomes.last
    #expect(outcome?.findings.first?.code == .stoppedEarly)
  }

  @Test(arguments: [true, false]) func newItemsExcuseNoHoleThatAStalePageLeft(isStale: Bool) throws {
    let options = #"scenario: {name: a.yaml, text: "steps: all more insert refresh newest"}"#
    let outcome = try checkFeed(isStale ? [.usesStaleReplies] : [], options).outcomes.last
    #expect(outcome?.findings.map(\.code) == (isStale ? [.skippedItem] : []))
  }

  @Test func aSlowFeedPassesWithLongerWaitsAndIsStillRaced() throws {
    let outcomes = try checkFeed([.dawdlesUnseen, .usesStaleReplies], "scenario: refresh-over-page").outcomes
    #expect(outcomes.map(\.result) == [.pass, .fail])
    #expect(outcomes[0].reason == "on a second try with longer waits; the first had stopped-early")
  }

  @Test func aFeedIsToldWhichScriptsNeedAGestureThatItLacks() throws {
    let report = try checkFeed([.hasNoRetry])
    #expect(
      report.render(.text).contains("the feed has no search: search-over-first, search-over-page, search-twice\n"))
    #expect(report.outcomes.first { $0.scenario.name == "retry-page" }?.result == .gaveUp)
    #expect(try checkFeed([.hasNoRetry], "scenario: refresh-twice").outcomes.map(\.result) == [.pass, .inconclusive])
  }

  @Test(
    arguments: [
      (
        ["gestures": ["appear", "more", "pull"]], nil,
        #"answered {"gestures":["appear","more","pull"]}: unknown gesture "pull""#
      ),
      (["gestures": ["appear"]], nil, "needs the gestures appear and more"),
      (nil, nil, #"was sent {"do":"appear"}, and gave no answer within 4s"#),
      (nil, ["ids": [], "isBusy": true], #"unknown key "isBusy""#),
      (nil, ["ids": [["id": 1]]], "an id, as a number or text"),
    ] as [(JSON?, JSON?, String)])
  func aWrongAnswerIsQuoted(greeting: JSON?, screen: JSON?, words: String) throws {
    let outcomes = try checkFeed { _, _ in Parrot(greeting: greeting ?? Parrot().greeting, screen: screen) }.outcomes
    #expect(outcomes.map { $0.findings.first?.code } == [.clientError])
    #expect(outcomes[0].findings[0].message.contains(words), "\(outcomes[0].findings[0].message)")
  }

  @Test func aFeedThatAsksForNothingIsNotPassed() throws {
    let outcomes = try checkFeed { _, _ in Parrot(screen: ["ids": []]) }.outcomes
    #expect(outcomes.map(\.result) == [.inconclusive])
  }

  @Test func aScriptThatCouldNotHappenIsNotPassed() throws {
    let options = #"scenario: {name: mine.yaml, text: "{pages: 1, steps: all more newest}"}"#
    let outcome = try #require(try checkFeed([], options).outcomes.last)
    #expect(outcome.result == .inconclusive && outcome.reason == "the feed asked for nothing at more")
  }

  @Test(arguments: [[], [.cancels], [.ignoresPullWhileLoading]] as [Traits])
  func exploringBlamesNoCorrectFeed(traits: Traits) throws {
    let report = try checkFeed(traits, "explore: 20")
    #expect(report.outcomes.flatMap(\.findings).map(\.message) == [])
  }

  @Test func exploringShrinksAScript() throws {
    let text = try checkFeed([.spinsAfterFailure], "explore: 10").render(.text)
    #expect(text.contains("    steps: fail\n"), "\(text)")
  }

  @Test(
    arguments: [
      ("steps: all mroe", #"unknown step "mroe"; did you mean "more"?"#), ("steps: []", "a script has 1 to 100 steps"),
      ("{steps: all, runs: [{}]}", "steps or runs, not both"),
    ])
  func aWrongScriptIsRefused(text: String, words: String) {
    #expect(refusal { try Scenario(yaml(text), file: "mine.yaml", endpoints: nil) }.contains(words))
  }
}

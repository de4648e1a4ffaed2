import PagerCheck
import PagerCore
import PagerFormats
import PagerJudge
import TestSupport
import Testing

struct BatteryTests {
  @Sendable private static func appendEveryPage(_ trial: Trial) throws -> ClientResult.Ending {
    let wire = try Wire(to: trial.url)
    var ids = IDList()
    for number in 1... {
      let page = try wire.send("GET /items?page=\(number)").response()
      guard page.status == 200 else { return .failed("threw") }
      if page.ids.isEmpty { break }
      for id in page.ids { ids.append(.string(id)) }
    }
    return .finished(ids)
  }

  @Test func eachScenarioGetsItsResult() throws {
    let outcomes = try check(
      "{endpoint: items, scenario: [insert-few, server-error, overlap]}", client: Self.appendEveryPage)
    #expect(outcomes.map(\.result) == [.pass, .fail, .gaveUp, .inconclusive])
    #expect(outcomes[1].findings[0].code == .duplicateItem)
  }

  @Test func anotherListDoesNotUseUpTheRules() throws {
    let outcomes = try check("{endpoint: items, scenario: insert-few}") { trial in
      let wire = try Wire(to: trial.url)
      for number in 1...2 { _ = try wire.send("GET /products?page=\(number)").response() }
      return try Self.appendEveryPage(trial)
    }
    #expect(outcomes.map(\.result) == [.pass, .fail])
  }

  @Test(arguments: [["page=1"], ["per_page=1", "page=1"]])
  func loadingTheFirstPageTwiceHidesNoInsertion(discarded: [String]) throws {
    let outcomes = try check("{endpoint: items, scenario: [insert-few, append]}") { trial in
      for query in discarded { _ = try Wire(to: trial.url).send("GET /items?\(query)").response() }
      return try Self.appendEveryPage(trial)
    }
    #expect(outcomes.map(\.result) == [.pass, .fail, .pass])
    #expect(outcomes[1].findings[0].code == .duplicateItem)
    #expect(outcomes[1].reason == "the change came after page 2, as the client loads page 1 twice")
  }

  @Test func aChangeIsNotMovedPastTheLastPageThatIsRead() throws {
    let outcomes = try check("{endpoint: items, scope: visited, scenario: insert-few}") { trial in
      let pages = try [1, 1, 2].map { try Wire(to: trial.url).send("GET /items?page=\($0)").response().ids }
      return .finished(IDList((pages[0] + pages[2]).map(JSON.string)))
    }
    #expect(outcomes.map(\.result) == [.pass, .fail])
  }

  @Test(arguments: [true, false]) func aScenarioThatNeverActedIsSkippedUnlessItWasNamed(isNamed: Bool) throws {
    let outcomes = try check("{endpoint: items, scope: visited\(isNamed ? ", scenario: server-error" : "")}") { trial in
      let page = try Wire(to: trial.url).send("GET /items").response()
      return page.status == 200 ? .finished(IDList(page.ids.map(JSON.string))) : .failed("threw")
    }
    #expect(outcomes.first { $0.scenario.name == "server-error" }?.result == (isNamed ? .inconclusive : .skipped))
    #expect(outcomes.contains(where: \.isFailure) == isNamed)
  }

  @Test(arguments: ["unordered-ids", "look-alikes", "big-ids", "zero-id", "awkward-ids", "long-list"])
  func unusualDataBlamesNoCorrectClient(scenario: String) throws {
    let outcomes = try check("{endpoint: items, scenario: \(scenario)}", client: Self.appendEveryPage)
    #expect(
      outcomes.map(\.result) == [.pass, scenario == "awkward-ids" ? .inconclusive : .pass], "these ids are numbers")
  }

  @Test(arguments: [(4, Outcome.Result.gaveUp), (3, .fail)])
  func onlyAPositionThatComesAgainExcusesAnError(deleted: Int, result: Outcome.Result) throws {
    let rules =
      "[{when: {page: 2}, delete: \(deleted)}, {when: {page: 2}, move: {from: head, to: tail}}, {quirk: trailing-page}]"
    let scenario = "{name: back.yaml, text: '{pages: 3, rules: \(rules)}'}"
    let outcomes = try check("{endpoint: keyset, scenario: \(scenario)}", config: strategiesConfig) { trial in
      let wire = try Wire(to: trial.url)
      var ids: [String] = []
      var next: String? = trial.firstPageURL
      while let url = next.flatMap(URLText.splitOrigin) {
        let page = try wire.send("GET \(url.rest)").response()
        if page.ids.contains(where: ids.contains) { return .failed("threw") }
        ids += page.ids
        next = page.link("next")
      }
      return .finished(IDList(ids.map(JSON.string)))
    }
    #expect(outcomes.map(\.result) == [.pass, result])
  }

  @Test func aFailedBaselineEndsTheCheck() throws {
    let outcomes = try check("{endpoint: items}") { _ in .finished(IDList([1])) }
    #expect(outcomes.map(\.result) == [.inconclusive])
  }

  @Test(arguments: [
    ("{}", "say which endpoint"), ("{endpoint: items, skip: baseline}", "always runs"),
    ("{endpoint: items, ignore: timeout}", "cannot be waived"), ("{endpoint: items, timeout: 0}", "longer than 0"),
  ])
  func aBadOptionIsNamed(options: String, message: String) {
    #expect(refusal { try check(options) { _ in .stopped } }.includes(message))
  }
}

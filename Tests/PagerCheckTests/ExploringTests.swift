import PagerCheck
import PagerCore
import PagerFormats
import PagerJudge
import PagerProcess
import PagerSystem
import TestSupport
import Testing

struct ExploringTests {
  /// It follows links, drops repeats and retries. If it `forgets`, a retry empties its set of seen ids.
  private static func walk(_ trial: Trial, forgets: Bool) throws -> ClientResult.Ending {
    var (kept, seen, failures) = ([String](), Set<String>(), 0)
    var target: String? = trial.firstPageURL
    while let current = target {
      let reply = try trial.server.sandboxes["default"].answer(.init(target: current)).awaited
      reply.onEnd?(reply.delivery.fault == nil ? .written : .broken)
      guard reply.response.status == 200, reply.delivery.fault == nil, reply.response.items != nil else {
        failures += 1
        guard failures < 4 else { return .failed("threw") }
        if forgets { seen = [] }
        continue
      }
      kept += reply.response.ids.filter { seen.insert($0).inserted }
      target = reply.response.link("next")
      guard target != current else { return .failed("threw") }
    }
    return .finished(IDList(kept.map(JSON.string)))
  }

  private func explore(_ options: String, config: String = strategiesConfig, forgets: Bool) throws -> JSON {
    let report = try report("{\(options)}", config: config) { try Self.walk($0, forgets: forgets) }
    return try JSON(parsing: Array(report.render(.json).utf8))
  }

  @Test func aBugThatNeedsTwoEventsIsFoundShrunkAndReplayed() throws {
    #expect(try explore("endpoint: page, scenario: [insert-few, server-error]", forgets: true)["result"] == "pass")
    let report = try explore("endpoint: page, explore: 60", forgets: true)
    let entries = report["scenarios"]?.elements ?? []
    let scenario = try #require(entries.last?["scenario"])
    #expect(
      entries.count == 2 && entries[1]["findings"]?.elements?[0]["code"] == "duplicate-item"
        && entries[1]["flaky"] == false)
    #expect(scenario["rules"]?.elements?.count == 2 && scenario["pages"]?.int ?? 9 <= 2, "\(scenario.text)")
    let replayed = try explore(
      "endpoint: page, scenario: {name: found.yaml, text: \(JSON.string(scenario.text).text)}", forgets: true)
    #expect(replayed["scenarios"]?.elements?.last?["findings"] == entries[1]["findings"])
    let again = try explore("endpoint: page, explore: 60, jobs: 1", forgets: true)
    #expect(again["scenarios"]?.elements?.last?["scenario"] == scenario && again["explored"] == report["explored"])
  }

  @Test(arguments: strategyNames) func aCorrectClientIsNeverBlamedOrLeftInDoubt(endpoint: String) throws {
    let rounds = ChildProcess.environment["PROPERTY_ROUNDS"]?.wholeNumber ?? 60
    let report = try explore("endpoint: \(endpoint), explore: \(rounds)", forgets: false)
    #expect(report["result"] == "pass" && report["explored"]?["inconclusive"] == 0, "\(report.text)")
    #expect(report["explored"]?["pass"]?.int ?? 0 > rounds / 2)
  }

  @Test func whatIsSkippedIsNotGenerated() throws {
    let skipped = "[server-error, rate-limit, connection-reset, truncated-body, bad-json, html-error]"
    let report = try explore("endpoint: page, explore: 60, skip: \(skipped)", forgets: true)
    let idle = try #require(report["skipped_because"]?["none of its rules acted"]?.int)
    #expect(idle < 15 && report["explored"]?["pass"]?.int == 60 - idle)
  }

  private static func config(depth: Int) -> String {
    "collections: {rows: {count: 9}}\nendpoints: {rows: {path: /rows, paging: page, size: 5, max_depth: \(depth)}}"
  }

  @Test func listsAreMadeToFitUnderACap() throws {
    let report = try explore("explore: 40", config: Self.config(depth: 20), forgets: false)
    #expect(report["result"] == "pass" && report["explored"]?["skipped"]?.int ?? 40 < 10, "\(report.text)")
  }

  @Test func aSearchThatTestedNothingIsNoPass() throws {
    let report = try withFiles(["rows.csv": Array("id\n1\n2".utf8)]) { folder in
      let config =
        "collections: {rows: {file: \(folder)rows.csv}}\nendpoints: {rows: {path: /rows, paging: page, size: 5}}"
      return try explore("explore: 7", config: config, forgets: true)
    }
    #expect(report["result"] == "inconclusive" && report["skipped_because"] == ["needs 5 rows, and the data has 2": 7])
  }

  @Test func aFailureThatDoesNotComeAgainIsFlaky() throws {
    let runs = Guarded(0)
    let outcomes = try check("{endpoint: page, explore: 1}", config: strategiesConfig) { trial in
      runs.withLock { $0 += 1 }
      let ending = try Self.walk(trial, forgets: false)
      return runs.withLock { $0 } == 2 ? .finished(IDList(["stray"])) : ending
    }
    #expect(outcomes.last?.reason?.hasPrefix("flaky") == true && runs.withLock { $0 } == 3)
  }
}

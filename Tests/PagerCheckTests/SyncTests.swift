import PagerCheck
import PagerCore
import PagerFormats
import PagerHTTP
import PagerJudge
import PagerSystem
import PagerTransport
import TestSupport
import Testing

/// A connector that keeps a bookmark on the stamp, with switches for the usual mistakes.
private struct Connector: Driver {
  enum Slip: String, CaseIterable {
    case appends, keepsOldCopy, strictBound, noLookBack, offsets, unsortedMaximum, savesEarly, savesOnFailure, printsIDs
    case anHourAhead, refreshesInFull, skipsDeleted, dropsByBookmark, frozenBound, trailsTheClock, trailsByADay
    case endsAtTheMinute, endsAtTheQuarter, frozenAtFirst, filters
    case readsTwoPages, readsTwoPagesFromTheStart, wipesFirst, printsOnFailure, stopsAtEmptyPage
  }

  private struct Memory {
    var rows: [JSON] = []
    var bookmark: Int?
  }

  static let config = """
    collections:
      orders:
        count: 90
        updated: at
        version: v
        commit_lag: 5s
        item: {id: "o{{n}}", v: 1, kind: "{{pick a b}}", at: "{{epoch 2023-03-01T00:00:00Z 1h 2}}"}
    endpoints:
      orders: &orders
        path: /orders
        paging: cursor
        size: {param: limit, default: 6}
        filters: {from: {field: at, op: ">="}, after: {field: at, op: ">"}, until: {field: at, op: "<"}, kind: kind}
        sort: {fields: [at]}
        body: {data: "{{items}}", next: "{{next_url:relative}}"}
      numbered: {<<: *orders, path: /numbered, paging: offset, collection: orders}
    """

  let slip: Slip?
  let isCancelled = false
  let clock = ManualClock()
  private let memories = Guarded<[String: Memory]>([:])

  func replay(of scenario: Scenario) -> String { scenario.name }

  func run(_ trial: Trial) throws -> ClientResult {
    var memory = memories.withLock { $0[trial.scenario.name] } ?? Memory()
    defer { memories.withLock { $0[trial.scenario.name] = memory } }
    let lookBack =
      slip == .anHourAhead ? -3600 : slip == .noLookBack || slip == .strictBound || slip == .unsortedMaximum ? 0 : 5
    let bound =
      [.refreshesInFull, .wipesFirst, .readsTwoPagesFromTheStart].contains(slip)
      ? "&api-version=2023-05-01&account=1234567890"
      : memory.bookmark.map { "&\(slip == .strictBound ? "after" : "from")=\($0 - lookBack)" } ?? ""
    let order =
      slip == .unsortedMaximum
      ? "" : [.savesEarly, .savesOnFailure, .stopsAtEmptyPage].contains(slip) ? "sort=-at" : "sort=at"
    let now = clock.source.wall() / .second
    let ends: [Slip?: Int] = [
      .frozenBound: 1_704_000_007, .trailsTheClock: now - 20, .trailsByADay: now - 86_407,
      .endsAtTheMinute: now / 60 * 60, .endsAtTheQuarter: (now - 3) / 15 * 15, .frozenAtFirst: 1_704_067_199,
    ]
    let rest = ends[slip].map { "&until=\($0)" } ?? (slip == .filters ? "&kind=a" : "")
    var target: String? = "/\(slip == .offsets ? "numbered" : "orders")?\(order)\(bound)\(rest)"
    var (newest, pagesLeft) = (memory.bookmark, slip == .readsTwoPages || slip == .readsTwoPagesFromTheStart ? 2 : .max)
    if slip == .wipesFirst { memory.rows = [] }
    while let current = target, pagesLeft > 0 {
      pagesLeft -= 1
      let answer = try trial.server.sandboxes["default"].answer(HTTPRequest(target: current))
      if trial.isKillDue {
        trial.noteKill()
        return ClientResult(.stopped)
      }
      let reply = answer.awaited
      clock.advance(by: reply.delivery.delay)
      reply.onEnd?(.written)
      guard let rows = reply.response.status == 200 ? reply.response.items : nil else {
        if slip == .savesOnFailure { memory.bookmark = newest }
        var result = ClientResult(.failed("exited with status 1"))
        if slip == .wipesFirst || slip == .printsOnFailure { result.held = IDList(memory.rows.compactMap { $0["id"] }) }
        return result
      }
      for row in rows { keep(row, in: &memory) }
      newest = (rows.compactMap { $0["at"]?.int } + [newest].compactMap { $0 }).max()
      if slip == .savesEarly { memory.bookmark = newest }
      target = slip == .stopsAtEmptyPage && rows.isEmpty ? nil : reply.response["next"]?.string
    }
    memory.bookmark = newest
    let printed = JSON.array(slip == .printsIDs ? memory.rows.compactMap { $0["id"] } : memory.rows)
    return ClientResult(.finished(try KeptIDs.parse(printed.bytes, source: "rows", idPath: ["id"])))
  }

  private func keep(_ row: JSON, in memory: inout Memory) {
    if slip == .skipsDeleted, row["gone"] == true { return }
    if slip == .dropsByBookmark, row["at"]?.int ?? 0 < memory.bookmark ?? 0 { return }
    guard let index = memory.rows.firstIndex(where: { $0["id"] == row["id"] }),
      slip != .appends || memory.rows[index] == row
    else {
      return memory.rows.append(row)
    }
    if slip != .keepsOldCopy { memory.rows[index] = row }
  }
}

struct SyncTests {
  private func check(_ slip: Connector.Slip?, _ options: String = "", config text: String = Connector.config) throws
    -> [Outcome]
  {
    let config = try Config(text: text)
    var options = try CheckOptions(
      yaml("{sync: true, endpoint: orders, jobs: 1, \(options)}"), config: config, server: .init(over: Sockets.self))
    let connector = Connector(slip: slip)
    options.server.clock = connector.clock.source
    return try Battery(config: config, options: options).run(with: connector).outcomes
  }

  @Test(arguments: ["", "deleted: gone"]) func aCorrectConnectorPassesEveryScenario(key: String) throws {
    let outcomes = try check(
      nil, config: Connector.config.split(separator: "commit_lag").joined(separator: "\(key)\n    commit_lag"))
    #expect(outcomes.map(\.scenario.name) == Scenario.Kind.sync.names)
    #expect(
      outcomes.filter { $0.result != .pass }.map(\.scenario.name) == ["window-edge"],
      "\(outcomes.map { ($0.reason, $0.findings) })")
    #expect(outcomes.flatMap(\.findings).map(\.code) == (key.isEmpty ? [.unseenDelete, .unseenDelete] : []))
  }

  @Test(arguments: [
    (Connector.Slip.appends, "changes-between", Finding.Code.duplicateItem, "upsert"),
    (.keepsOldCopy, "update-behind", .staleRow, "was sent and thrown away (request 5, in run 1)"),
    (.offsets, "update-behind", .missingRow, "never asked for"),
    (.unsortedMaximum, "behind-then-ahead", .staleRow, "The bookmark had passed the row"),
    (.strictBound, "same-second", .staleRow, "inclusively"), (.savesEarly, "kill-resume", .missingRow, "was killed"),
    (.savesOnFailure, "fail-resume", .missingRow, "failed"),
    (.anHourAhead, "changes-twice", .staleRow, "time zone"),
    (.noLookBack, "late-commit", .staleRow, "5s of commit_lag"),
    (.dropsByBookmark, "late-commit", .staleRow, "by its own bookmark"),
    (.frozenBound, "changes-between", .missingRow, "the same in every run"),
    (.offsets, "delete-behind", .missingRow, "is deleted"),
    (.stopsAtEmptyPage, "empty-page", .missingRow, "an empty page"),
    (.wipesFirst, "fail-after-sync", .missingRow, "before run 2, which failed, and not after it"),
  ])
  fileprivate func eachMistakeIsFoundWithItsCause(
    slip: Connector.Slip, scenario: String, code: Finding.Code, words: String
  ) throws {
    let outcomes = try check(slip, "scenario: \(scenario)")
    let finding = try #require(
      outcomes.last?.findings.first { $0.code == code }, "\(outcomes.map { ($0.reason, $0.findings) })")
    #expect(outcomes.map(\.result) == [.pass, .fail])
    #expect(finding.message.includes(words), "\(finding.message)")
  }

  @Test func aConnectorThatSkipsDeletedRowsIsToldSo() throws {
    let config = Connector.config.replacing("commit_lag", with: "deleted: gone\n    commit_lag")
    let outcomes = try check(.skipsDeleted, "scenario: changes-between", config: config)
    #expect(outcomes[1].findings.first?.message.includes("Do not skip such rows") == true)
  }

  @Test(arguments: [
    (Connector.Slip.trailsTheClock, Outcome.Result.pass), (.endsAtTheMinute, .pass), (.endsAtTheQuarter, .pass),
    (.frozenAtFirst, .fail), (.trailsByADay, .inconclusive),
  ])
  fileprivate func aBoundThatTrailsTheClockIsWaitedForWithinTheTimeout(slip: Connector.Slip, result: Outcome.Result)
    throws
  {
    #expect(try check(slip, "scenario: changes-between").map(\.result) == [.pass, result])
  }

  @Test func theClosingRunIsRepeatedOnlyWhileItGetsOn() throws {
    #expect(try check(.readsTwoPages, "scenario: changes-between").map(\.result) == [.pass, .pass])
    #expect(try check(.readsTwoPagesFromTheStart, "scenario: changes-between").map(\.result) == [.fail])
  }

  @Test func aFailedRunThatShowsNoRowsIsSaidToBeUnjudged() throws {
    #expect(try check(nil, "scenario: fail-after-sync")[1].reason?.hasSuffix("was not judged") == true)
    let shown = try check(.printsOnFailure, "scenario: fail-after-sync")[1]
    #expect(shown.result == .pass && shown.reason == nil)
  }

  @Test func aFilterIsRemarkedOn() throws {
    let baseline = try check(.filters, "scenario: baseline")[0]
    #expect(baseline.result == .pass && baseline.reason?.hasSuffix("use --param kind=") == true)
  }

  @Test func aBookmarkThatTheEndpointIgnoresProvesNothing() throws {
    let unfiltered = Connector.config.pieces(separator: "\n").filter { !$0.includes("filters") }.joined(separator: "\n")
    let outcomes = try check(nil, config: unfiltered)
    #expect(outcomes.map(\.result) == [.inconclusive] && outcomes[0].reason == #"the endpoint ignores "from""#)
    #expect(
      try check(nil, "ignore: not-incremental", config: unfiltered).allSatisfy {
        $0.result == .pass || $0.scenario.name == "window-edge"
      })
    #expect(
      try check(.refreshesInFull, "scenario: changes-between", config: unfiltered).map(\.result) == [.pass, .pass])
    let misspelt = try check(nil, config: Connector.config.replacing("{from:", with: "{since:"))
    #expect(misspelt[0].result == .pass && misspelt[0].reason == #"the endpoint ignores "from""#)
  }

  @Test func idsAloneProveNothing() throws {
    let outcomes = try check(.printsIDs)
    #expect(outcomes.map(\.result) == [.inconclusive] && outcomes[0].findings.map(\.code) == [.noVersion])
  }

  @Test func aScenarioThatIsNeverReachedProvesNothing() throws {
    let outcomes = try check(nil, #"scenario: {name: far.yaml, text: "runs: [{kill_at_page: 9}]"}"#)
    #expect(outcomes.last?.result == .inconclusive)
    #expect(outcomes.last?.findings.first?.message.hasSuffix("run 1 never asked for its page 9.") == true)
  }

  @Test func aSyncNeedsStampsAndRunsNeedASync() {
    #expect(
      refusal { try check(nil, config: eventsConfig.split(separator: "events").joined(separator: "orders")) }.includes(
        "add updated"))
    #expect(refusal { try check(nil, "scenario: insert-few") }.includes("without --sync"))
    let options = #"{endpoint: orders, scenario: {name: a.yaml, text: "runs: [{}]"}}"#
    #expect(
      refusal {
        try CheckOptions(yaml(options), config: Config(text: Connector.config), server: .init(over: Sockets.self))
      }.includes("needs check --sync")
    )
  }
}

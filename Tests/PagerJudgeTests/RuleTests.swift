import PagerCore
import PagerFormats
import PagerJudge
import TestSupport
import Testing

/// The rule of docs/verdict.md, a history at a time. Each excuse stands beside a twin that must still fail.
struct RuleTests {
  /// Pages of two. `/news` is newest first, and its ids rise with time.
  private static func rig(items: Int, rules: String = "") throws -> Rig {
    let text = """
      collections:
        rows: {count: \(items), item: {id: "{{n}}", state: open, read: false, liked: false, rank: "{{n}}", tie: 1}}
        kinds: {count: 18, item: {id: "{{n}}", kind: "{{pick a b c}}"}}
      endpoints:
        rows: &rows
          path: /rows
          item_path: "/rows/{id}"
          writes: [create, update, delete]
          paging: page
          size: {param: limit, default: 2}
          filters: {state: state, from: {field: id, op: ">="}, to: {field: id, op: "<="}}
          sort: {fields: [rank, tie, id]}
          body: {data: "{{items}}", more: "{{has_next}}", next: "{{next_url:relative}}"}
        offset: {<<: *rows, path: /offset, item_path: "/offset/{id}", collection: rows, paging: offset}
        cursor: {<<: *rows, path: /cursor, item_path: "/cursor/{id}", collection: rows, paging: cursor}
        keyset: {<<: *rows, path: /keyset, item_path: "/keyset/{id}", collection: rows, paging: keyset}
        tied: {<<: *rows, path: /tied, item_path: "/tied/{id}", collection: rows, sort: {fields: [tie]}}
        news:
          path: /news
          collection: rows
          paging: keyset
          position: below
          key: -id
          size: 2
          filters: {above: {field: id, op: ">"}}
          body: {data: "{{items}}", next: "{{next_url:relative}}"}
        newest: {path: /newest, collection: rows, paging: page, size: 2, sort: {fields: [id], default: -id}}
        kinds: {path: /kinds, paging: page, size: 2, filters: {kind: kind}, body: {data: "{{items}}", more: "{{has_next}}"}}
      """
    return try Rig(text, settings: "rules: [\(rules)]")
  }

  private func fetch(_ rig: Rig, _ targets: String...) throws -> [String] {
    try targets.flatMap { try rig.get($0).ids }
  }

  private func send(_ rig: Rig, _ method: String, _ id: String, _ body: String = "") throws {
    #expect(try rig.finish(rig.begin("/rows/\(id)", method: method, body: body)).status < 300)
  }

  private func first(_ rig: Rig, _ held: [Int], _ options: String = "{}") throws -> Finding {
    try #require(rig.verdict(ids(held), options).findings.first)
  }

  @Test func reloadingTheFirstPageMustNotLoseWhatSlidOffIt() throws {
    let rig = try Self.rig(items: 4, rules: "{when: {page: 2}, insert: 1}")
    #expect(try fetch(rig, "/rows", "/rows?page=2", "/rows", "/rows?page=3") == ids([1, 2, 3, 4, 5, 1, 4]))
    let finding = try first(rig, [5, 1, 3, 4])
    #expect(finding.code == .droppedItem && finding.ids == [2] && finding.message.includes("took the place of the old"))
    #expect(try rig.verdict(ids([5, 1, 2, 3, 4])).result == .pass)
  }

  @Test(arguments: [("/newest", "/newest?page=2"), ("/news", "/news?below=3")])
  func newerItemsMakeAllDownToTheOlderOnesOwed(first: String, second: String) throws {
    let rig = try Self.rig(items: 4)
    _ = try fetch(rig, first, second)
    try rig.change("rows", "insert: 6")
    #expect(try fetch(rig, first) == ["10", "9"])
    let finding = try self.first(rig, [10, 9, 4, 3, 2, 1])
    #expect(finding.code == .skippedItem && finding.ids == [8, 7, 6, 5])
    #expect(try rig.verdict(ids([4, 3, 2, 1])).result == .pass, "it only looked")
  }

  @Test(arguments: [
    ["/news?below=9", "/news?below=7", "/news?below=5"], ["/news?below=9&above=4", "/news?below=7&above=4"],
  ])
  func theGapMayBeFilledByReadingOnOrWithTwoBoundsButNotAtTheBottom(targets: [String]) throws {
    let rig = try Self.rig(items: 4)
    _ = try fetch(rig, "/news", "/news?below=3")
    try rig.change("rows", "insert: 6")
    for target in ["/news"] + targets { try rig.get(target) }
    for options in ["{}", "lists: all"] {
      #expect(try rig.verdict(ids((1...10).reversed()), options).result == .pass)
      #expect(try rig.verdict(ids([4, 3, 2, 1, 10, 9, 8, 7, 6, 5]), options).violations == ["wrong-order"])
      #expect(try rig.verdict(ids([10, 9, 8, 7, 5, 4, 3, 2, 1]), options).violations == ["dropped-item"])
    }
  }

  @Test func fillingAGapOwesNothingAboveIt() throws {
    let rig = try Self.rig(items: 2)
    try rig.get("/news")
    try rig.change("rows", "insert: 4")
    try rig.get("/news")
    try rig.change("rows", "insert: 1")
    try rig.get("/news?below=5&above=2")
    #expect(try rig.verdict(ids((1...6).reversed()), "lists: all").result == .pass)
    #expect(try rig.verdict(ids([6, 4, 3, 2, 1]), "lists: all").violations == ["dropped-item"])
  }

  @Test(arguments: [(2, []), (3, ["skipped-item"])])
  func newerItemsInAWindowOfTheirOwnMayLeaveNoHole(bound: Int, violations: [String]) throws {
    let rig = try Self.rig(items: 2)
    let older = try fetch(rig, "/news")
    try rig.change("rows", "insert: 2")
    #expect(try rig.verdict(fetch(rig, "/news?above=\(bound)") + older, "lists: all").violations == violations)
  }

  @Test(arguments: ["/cursor", "/keyset"]) func newItemsAlongOneChainOfCursorsHaveTheirOrder(path: String) throws {
    let rig = try Self.rig(items: 4, rules: "{when: {page: 1}, insert: {count: 4, at: tail}}")
    #expect(try rig.verdict(rig.follow(path) { $0["next"]?.string }.flatMap(\.ids)).result == .pass)
    #expect(try rig.verdict(ids([1, 2, 3, 4, 7, 8, 5, 6])).violations == ["wrong-order"])
  }

  @Test func aSecondLookAtTheFirstPageIsKeptOrDiscardedWhole() throws {
    let rig = try Self.rig(items: 6, rules: "{when: {page: 1}, times: 1, delete: 2}")
    #expect(try fetch(rig, "/rows", "/rows?page=2", "/rows") == ids([1, 2, 5, 6, 3, 4]))
    #expect(
      try rig.verdict(ids([1, 2, 5, 6])).notes == ["shifted-past"] && rig.verdict(ids([1, 2, 5, 6])).result == .pass)
    #expect(try rig.verdict(ids([1, 2, 3, 5, 6])).violations == ["dropped-item"])
  }

  @Test(arguments: [(3, []), (4, ["skipped-item"])]) func itMayStepOverItsOwnPost(offset: Int, violations: [String])
    throws
  {
    let rig = try Self.rig(items: 8)
    let top = try fetch(rig, "/offset") + [rig.post("/offset", "{}")["id"]?.text ?? ""]
    try rig.change("rows", "delete: {ids: [1]}")
    let held = try top + rig.follow("/offset?offset=\(offset)") { $0["next"]?.string }.flatMap(\.ids)
    #expect(try rig.verdict(held).violations == violations)
  }

  @Test(arguments: [(1, false), (2, true)]) func anOffsetAfterANewBoundMayStepOnlyOverTies(offset: Int, drifts: Bool)
    throws
  {
    let rig = try Self.rig(items: 3)
    let held = try fetch(rig, "/offset", "/offset?from=2&offset=\(offset)", "/offset?from=3&offset=1")
    let violations = try rig.verdict(held, "lists: all").violations
    #expect(drifts ? violations.contains("parameter-drift") : violations.isEmpty, "\(violations)")
  }

  @Test func aKeysetThatLosesItsBoundStillDrifts() throws {
    let rig = try Self.rig(items: 6)
    let held = try fetch(rig, "/news?above=1", "/news?below=5", "/news?below=3")
    #expect(try rig.verdict(held, "lists: all").violations == ["parameter-drift"])
  }

  @Test(arguments: [true, false]) func aWriteThatLeavesARowInItsPlaceExcusesNothing(isRefreshed: Bool) throws {
    let rig = try Self.rig(items: 6)
    for id in try rig.read("/rows?state=open&") { try send(rig, "PATCH", id, #"{"read": true}"#) }
    if isRefreshed {
      rig.sandbox.expectRefresh()
      _ = try rig.read("/rows?state=open&")
    }
    #expect(try rig.verdict(ids([1, 3, 5])).violations == ["dropped-item"] && rig.verdict(ids(1...6)).result == .pass)
  }

  @Test(arguments: [true, false]) func closingRowsWhilePagingByNumberLosesRows(movesOn: Bool) throws {
    let rig = try Self.rig(items: 9)
    var held: [String] = []
    for number in 1...5 {
      let page = try rig.get("/rows?state=open&page=\(movesOn ? number : 1)")
      held += page.ids
      for id in page.ids { try send(rig, "PATCH", id, #"{"state": "closed"}"#) }
      if page["more"] != true { break }
    }
    let verdict = try rig.verdict(held)
    #expect(held == ids(movesOn ? [1, 2, 5, 6, 9] : Array(1...9)))
    #expect(verdict.violations == (movesOn ? ["skipped-item"] : []))
    #expect(
      !movesOn
        || verdict.findings[0].ids == [3, 4, 7, 8] && verdict.findings[0].message.includes("client's own request"))
  }

  @Test(arguments: [(2, false, ["skipped-item"]), (1, false, []), (1, true, []), (2, true, ["skipped-item"])])
  func itsOwnDeletionMustComeOffTheOffset(offset: Int, serverDeletesToo: Bool, violations: [String]) throws {
    let rig = try Self.rig(items: 6)
    try rig.get("/offset")
    try send(rig, "DELETE", "1")
    if serverDeletesToo { try rig.change("rows", "delete: 1") }
    let held = try ["2"] + rig.follow("/offset?offset=\(offset)") { $0["next"]?.string }.flatMap(\.ids)
    #expect(try rig.verdict(held).violations == violations)
    #expect(try rig.verdict(held).notes.contains("shifted-past") == (serverDeletesToo && violations.isEmpty))
  }

  @Test func aWriteThatMovesNothingDoesNotMakeTheServersDeletionItsOwn() throws {
    let rig = try Self.rig(items: 6)
    try rig.get("/offset?state=open")
    try send(rig, "PATCH", "1", #"{"liked": true}"#)
    try rig.change("rows", "delete: 1")
    let held = try ["1", "2"] + rig.follow("/offset?state=open&offset=2") { $0["next"]?.string }.flatMap(\.ids)
    #expect(try (rig.verdict(held).result, rig.verdict(held).notes) == (.pass, ["shifted-past"]))
  }

  @Test(arguments: [true, false]) func whatItDeletedMustGoIfItHeardSo(isAnswered: Bool) throws {
    let rig = try Self.rig(items: 4)
    let held = try rig.read("/rows?")
    let reply = try rig.begin("/rows/2", method: "DELETE")
    if isAnswered { rig.finish(reply) } else { rig.abandon(reply) }
    #expect(try rig.verdict(held).violations == (isAnswered ? ["unknown-item"] : []))
    #expect(try rig.verdict(ids([1, 3, 4])).result == .pass)
  }

  @Test func noValueFromBeforeItsOwnWriteMayBeHeld() throws {
    let rig = try Self.rig(items: 2)
    var rows = try #require(rig.get("/rows").items)
    try send(rig, "PATCH", "2", #"{"liked": true}"#)
    #expect(try rig.verdict(nil, "items: \(JSON.array(rows).text)").violations == ["stale-copy"])
    rows[1]["liked"] = true
    #expect(try rig.verdict(nil, "items: \(JSON.array(rows).text)").result == .pass)
  }

  @Test func anItemThatComesAgainUnderACursorExcusesNoOther() throws {
    let rig = try Self.rig(items: 8, rules: "{when: {page: 2}, times: 1, update: {id: 2, set: {rank: 5.5}}}")
    let sent = try rig.follow("/cursor?sort=rank") { $0["next"]?.string }.map(\.ids)
    #expect(sent == [[1, 2], [3, 4], [5, 2], [6, 7], [8]].map(ids))
    #expect(try first(rig, [1, 2, 5, 8]).ids == [3, 4, 6, 7] && rig.verdict(ids(1...8)).result == .pass)
  }

  @Test(arguments: [(2, []), (1, ["parameter-drift"])]) func pagesOfTwoSizesMustMeet(large: Int, violations: [String])
    throws
  {
    let rig = try Self.rig(items: 90)
    let held = try fetch(rig, "/rows?page=\(large)&limit=30", "/rows?page=\(large + 1)&limit=10")
    let sorted = Set(held.compactMap(\.wholeNumber)).sorted()
    #expect(try rig.verdict(ids(sorted), "scope: visited").violations == violations)
  }

  @Test func thePageThatMayBeCutIsTheLastByNumber() throws {
    let rig = try Self.rig(items: 8, rules: "{when: {page: 2}, quirk: short-page, insert: {count: 5, at: anchor}}")
    let sent = try fetch(rig, "/rows?limit=4", "/rows?limit=4&page=2", "/rows?limit=4&page=3")
    #expect(sent == ids([1, 2, 3, 4, 5, 6, 12, 13, 6, 7]))
    #expect(try rig.verdict(ids([1, 2, 3, 4, 5, 6, 12]), "scope: visited").violations == [])
    #expect(try rig.verdict(ids([1, 2, 3, 4, 6, 12]), "scope: visited").violations == ["dropped-item"])
  }

  @Test func aWindowThatWasEmptiedAfterwardsStillExplainsWhatIsHeld() throws {
    let rig = try Self.rig(items: 4)
    #expect(try fetch(rig, "/rows?from=1", "/rows?from=2") == ids([1, 2, 2, 3]))
    try rig.change("rows", "delete: {count: 3, at: tail}")
    try rig.get("/rows?from=2&page=2")
    #expect(try rig.verdict(ids([2, 3]), "lists: all").violations == [])
  }

  @Test func aWindowThatWasEmptiedAfterwardsStillOwesWhatStayed() throws {
    let rig = try Self.rig(items: 4)
    #expect(try fetch(rig, "/rows?to=2", "/rows?from=3") == ids([1, 2, 3, 4]))
    try rig.change("rows", "delete: {count: 2, at: tail}")
    try rig.get("/rows?from=3&page=2")
    #expect(try rig.verdict(ids([1, 2, 3, 4]), "lists: all").violations == [])
    #expect(try rig.verdict(ids([1, 3, 4]), "lists: all").violations == ["dropped-item"])
  }

  @Test func aListThatWasPagedThroughAndThrownAwayProvesNothing() throws {
    let rig = try Self.rig(items: 1)
    let lists = try ["a", "b", "c"].map { try rig.read("/kinds?kind=\($0)&") }
    let verdict = try rig.verdict(lists[2], "lists: all")
    #expect((verdict.result, verdict.notes) == (.inconclusive, ["discarded-list"]))
    #expect(verdict.findings[0].message.includes("params") && verdict.findings[0].message.includes("lists: latest"))
    #expect(try rig.verdict(lists[2], "{lists: all, params: {kind: c}}").result == .pass)
    #expect(try rig.verdict(lists[2], "{lists: all, params: {kind: [a, b, c]}}").violations == ["dropped-item"])
    #expect(
      try rig.verdict(lists[2]).result == .pass && rig.verdict(Array(lists.joined()), "lists: all").result == .pass)
  }

  @Test(arguments: [("rows", ["skipped-item"]), ("tied", [])])
  func shuffledTiesAreItsDoingIfItCouldAddTheID(endpoint: String, violations: [String]) throws {
    let rig = try Self.rig(items: 20, rules: "{quirk: unstable-ties}")
    let held = try rig.read("/\(endpoint)?sort=tie&").withoutRepeats
    #expect(try held.count < 20 && rig.verdict(held).violations == violations)
    #expect(try rig.verdict(Array(held.dropFirst())).violations.contains("dropped-item"))
  }

  @Test func aRefreshThatAsksForNothingIsNoPass() throws {
    let rig = try Self.rig(items: 4)
    let held = try rig.read("/rows?")
    rig.sandbox.expectRefresh()
    let verdict = try rig.verdict(held)
    #expect(verdict.result == .inconclusive && verdict.findings[0].message.includes("The refresh asked for nothing"))
  }

  @Test func aVerdictOnRequestsAloneSaysSo() throws {
    let rig = try Self.rig(items: 4)
    let held = try rig.read("/rows?")
    #expect(try rig.verdict(nil).json["requests_only"] == true && rig.verdict(held).json["requests_only"] == nil)
  }

  @Test func aLateReplyThatIsDroppedMustBeFetchedAgain() throws {
    let rig = try Self.rig(items: 6)
    try rig.get("/rows")
    let late = try rig.begin("/rows?page=2")
    try rig.get("/rows")
    rig.finish(late)
    try rig.get("/rows?page=3")
    #expect(try rig.verdict(ids(1...6)).result == .pass && first(rig, [1, 2, 5, 6]).ids == [3, 4])
  }

  @Test func theRetryOfALateReplyIsLateToo() throws {
    let rig = try Self.rig(items: 3, rules: "{when: {page: 2}, times: 1, fail: 503}")
    _ = try fetch(rig, "/rows", "/rows?page=2", "/rows", "/rows?page=2")
    try rig.change("rows", "move: {from: head, to: tail}")
    #expect(try fetch(rig, "/rows?page=2") == ["1"] && rig.verdict(ids([1, 2])).result == .pass)
    #expect(
      try fetch(rig, "/rows?page=1", "/rows?page=2").count == 3
        && rig.verdict(ids([1, 3])).violations == ["dropped-item"])
  }

  @Test func aListOfOnePageThatIsPolledMayGrowAtItsEnd() throws {
    let rig = try Self.rig(items: 1, rules: "{times: 1, insert: 1}")
    #expect(try fetch(rig, "/rows", "/rows") == ids([1, 2, 1]) && rig.verdict(ids([1, 2])).result == .pass)
  }

  @Test(arguments: [(2, [1, 2, 3], []), (3, [1, 2, 3, 4], ["wrong-order"])])
  func onlyAListThatFittedOnePageMayGrowAtItsEnd(items: Int, held: [Int], violations: [String]) throws {
    let rig = try Self.rig(items: items, rules: "{times: 1, insert: 1}")
    _ = try fetch(rig, "/rows", "/rows", "/rows?page=2")
    #expect(try rig.verdict(ids(held)).violations == violations)
  }

  @Test(arguments: [("/rows?to=4", []), ("/rows", ["skipped-item"])])
  func aLaterWindowIsAReturnOnlyWithinTheFirst(first: String, violations: [String]) throws {
    let rig = try Self.rig(items: 2, rules: "{times: 1, insert: {count: 3, at: tail}}")
    #expect(try fetch(rig, first, "/rows?from=4") == ids([1, 2, 4, 5]))
    #expect(try rig.verdict(ids([1, 2, 4, 5]), "lists: all").violations == violations)
  }

  @Test func itsOwnPostDoesNotShowThatItKeptALaterFirstPage() throws {
    let rig = try Self.rig(items: 2, rules: "{times: 1, insert: 3}")
    try rig.get("/rows")
    _ = try rig.post("/rows", "{}")
    #expect(try fetch(rig, "/rows") == ["6", "5"] && rig.verdict(ids([6, 1, 2])).result == .pass)
    #expect(try rig.verdict(ids([6, 5, 1, 2])).violations == ["skipped-item"])
  }

  @Test func aSparePageIsKeptOrDiscardedWhole() throws {
    let rig = try Self.rig(items: 8, rules: "{when: {page: 4}, delete: 4}")
    _ = try fetch(rig, "/rows", "/rows?page=4")
    try rig.change("rows", "delete: 2")
    #expect(try fetch(rig, "/rows?page=2").isEmpty)
    #expect(try rig.verdict(ids([1, 2])).result == .pass && rig.verdict(ids([1, 2, 7, 8])).result == .pass)
    #expect(try rig.verdict(ids([1, 2, 7])).violations == ["dropped-item"])
    #expect(try rig.verdict(ids([1, 2]), "strict: true").violations == ["dropped-item"])
  }

  @Test func theMapIsInTheOrderServedAndCountsEveryWalk() throws {
    let rig = try Self.rig(items: 6)
    _ = try fetch(rig, "/news", "/news?above=4", "/news?below=5")
    let cells = try #require(rig.sandbox.judge.listMap(cellLimit: 10)["cells"]?.elements)
    #expect(cells.map { $0["id"] } == [6, 5, 4, 3, 2, 1])
    #expect(cells.map { $0["twice"] } == [1, 1, 0, 0, 0, 0] && cells.map { $0["never"] } == [0, 0, 0, 0, 1, 1])
  }
}

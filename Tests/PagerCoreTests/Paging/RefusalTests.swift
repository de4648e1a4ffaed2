import PagerCore
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct RefusalTests {
  private static let filters = #"filters: {above: {field: id, op: ">"}}"#

  @Test(arguments: strategyNames, ["error", "end"]) func rowsPastTheDepthAreOwedAllTheSame(paging: String, over: String)
    throws
  {
    let rig = try rows("paging: \(paging), max_depth: {rows: 10, over: \(over)}, \(Self.filters)")
    let pages = try rig.follow("/rows") { $0["url"]?.string }
    #expect(pages.flatMap(\.ids) == ids(1...10))
    #expect(pages.last?["error.code"] == (over == "error" ? "too-deep" : nil))
    let finding = try #require(rig.verdict(ids(1...10)).findings.first)
    #expect(finding.code == .stoppedEarly && finding.count == 13 && finding.message.includes("first 10 rows"))

    for above in [10, 20] { _ = try rig.follow("/rows?above=\(above)") { $0["url"]?.string } }
    #expect(try rig.verdict(ids(1...23), "lists: all").result == .pass)
  }

  @Test func readingOnPastAQuietEndDoesNotExcuseTheRest() throws {
    let rig = try rows(
      "paging: page, max_depth: {rows: 12, over: end}", more: "rules: [{when: {page: 1}, insert: {count: 1, at: tail}}]"
    )
    #expect(try (1...7).flatMap { try rig.get("/rows?page=\($0)").ids } == ids(1...12))
    #expect(try rig.verdict(ids(1...12)).violations == ["stopped-early"])
  }

  @Test func aDeletedAnchorCanBeRefused() throws {
    let rig = try rows("paging: keyset, deleted_anchor: refuse")
    try rig.change("rows", "delete: {ids: [5]}")
    #expect(try rig.get("/rows?after=5")["error.code"] == "invalid-cursor")
    #expect(try rig.get("/rows?after=4").ids == ids(6...10))
  }

  @Test(arguments: [("carried", 200), ("forbidden", 400)]) func aCursorCanRememberItsFilters(mode: String, again: Int)
    throws
  {
    let rig = try rows("paging: cursor, cursor_params: \(mode), required: above, sort: {fields: [id]}, \(Self.filters)")
    let pages = try rig.follow("/rows?above=9&sort=-id&limit=4") { $0["url"]?.string }
    let link = try #require(pages[0]["url"]?.string)
    #expect(pages.flatMap(\.ids) == ids((10...23).reversed()) && link.hasPrefix("/rows?limit=4&cursor="))
    #expect(try rig.verdict(pages.flatMap(\.ids)).result == .pass)
    #expect(try rig.get(link + "&above=9").status == again)
    #expect(try rig.get(link + "&above=8")["error.param"] == "above")
    let forged = link.text(before: ".") + "." + Base64URL.encode(Array("above=1&sort=-id".utf8))
    #expect(try rig.get(forged)["error.code"] == "invalid-cursor")
  }

  @Test func onlyALiveTokenOfThisSandboxLetsIn() throws {
    let rig = try rows(
      "paging: page, auth: token",
      more:
        "  login: {path: /login, body: {token: \"{{token}}\"}}\nrules: [{when: {page: 3}, times: 1, expire_tokens: true}]"
    )
    func login(_ prefix: String = "") throws -> String { try #require(rig.get(prefix + "/login")["token"]?.string) }
    func status(_ token: String, page: Int = 1) throws -> Int {
      try rig.get("/rows?page=\(page)", headers: [HTTPHeader("Authorization", "bearer \(token)")]).status
    }
    #expect(try rig.get("/rows").headers["WWW-Authenticate"] == "Bearer")
    let tokens = try (0..<3).map { _ in try login() }
    #expect(try Set(tokens).count == 3 && tokens.map { try status($0) } == [200, 200, 200])
    #expect(
      try [login("/_sandbox/other"), "tok_1_0", "tok_0_", "tok_99999999999999999999_0"].allSatisfy {
        try status($0) == 401
      })
    #expect(try status(tokens[0], page: 3) == 401 && status(tokens[2]) == 401)
    let fresh = try login()
    #expect(try status(fresh, page: 3) == 200)
    try rig.sandbox.reset()
    #expect(try status(fresh) == 401)
  }

  @Test(arguments: [
    ("errors: {depth: {status: 422}}", "max_depth: 50", ""),
    ("errors: {auth: {status: 403}}", "required_headers: Key", ""),
    ("size: 5", "auth: token", "rules: [{expire_tokens: true}]"),
  ])
  func whatNoRequestCanMeetGetsAWarning(keys: String, cure: String, rules: String) throws {
    func notices(_ keys: String) throws -> [String] {
      let login = #"login: {path: /login, body: "{{token}}"}"#
      return try Config(
        text:
          "collections: {rows: {count: 1}}\nendpoints: {\(login), rows: {path: /rows, paging: page, \(keys)}}\n\(rules)"
      ).notices
    }
    #expect(try notices(keys).map { $0.includes(cure.text(before: ":")) } == [true])
    #expect(try notices("\(keys), \(cure)").isEmpty)
  }

  @Test func aNotModifiedPageHasCurrentHeadersAndCountsAsFetched() throws {
    let rig = try rows(#"paging: page, etag: true, headers: {Link: "{{link?}}"}, body: "{{items}}""#, count: 5)
    let first = try rig.get("/_sandbox/earlier/rows")
    let tag = try #require(first.headers["ETag"])
    try rig.change("rows", "insert: {count: 1, at: tail}")
    let again = try rig.get("/rows", headers: [HTTPHeader("If-None-Match", "\"other\", W/\(tag)")])
    #expect(first.headers["Cache-Control"] == "no-cache" && first.link("next") == nil)
    #expect(again.status == 304 && again.sentBody.isEmpty && again.link("next") != nil)
    #expect(try rig.get("/rows?page=2", headers: [HTTPHeader("If-None-Match", tag)]).status == 200)
    #expect(try rig.verdict(ids(1...6)).result == .pass && rig.verdict(["6"]).violations == ["dropped-item"])
  }

  @Test func tiesThatShuffleHideRowsUntilTheSortIsUnique() throws {
    for (sort, isWhole) in [("rank", false), ("rank,id", true), ("rank,-id", true)] {
      let rig = try rows("paging: offset, sort: {fields: [id, rank]}", more: "rules: [{quirk: unstable-ties}]")
      let pages = try rig.follow("/rows?sort=\(sort)") { $0["url"]?.string }
      let ranks = pages.flatMap { $0.items ?? [] }.compactMap { $0["rank"]?.int }
      let kept = pages.flatMap(\.ids).withoutRepeats
      #expect(ranks.count == 23 && ranks == ranks.sorted() && (kept.count == 23) == isWhole)
      #expect(try rig.verdict(kept).violations == (isWhole ? [] : ["skipped-item"]))
    }
  }

  @Test func tiesAreTheServersDoingUnlessTheClientLeftOutPartOfTheKey() throws {
    let single = try rows("paging: keyset, key: at")
    let kept = try single.follow("/rows") { $0["url"]?.string }.flatMap(\.ids)
    #expect(
      try kept.count < 23 && single.verdict(kept).notes == ["shifted-past"] && single.verdict(kept).result == .pass)

    let double = try rows("paging: keyset, key: [at, id]")
    let partial = try double.follow("/rows") { $0["next"]?.elements.map { "/rows?after=\($0[0].text)" } }.flatMap(\.ids)
    let finding = try #require(double.verdict(partial).findings.first)
    #expect(partial == kept && finding.code == .skippedItem && finding.message.includes("whole key"))
  }
}

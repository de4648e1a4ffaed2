import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct AllowListTests {
  /// A list whose items have these members besides an id.
  private func mock(_ items: String..., around: String = "", at target: String = "kit?page=1", keep: [String] = [])
    throws -> Mock
  {
    let list = items.enumerated().map { #"{"id": \#($0 + 1), \#($1)}"# }.joined(separator: ",")
    return try Mock(#"{\#(around) "total": 60, "data": [\#(list)]}"#, at: target, keep: keep)
  }

  private func served(_ mock: Mock, _ field: String) throws -> Set<JSON> {
    Set((try mock.rig.get("/kit?limit=60").items ?? []).compactMap { $0[path: field.pieces(separator: ".")] })
  }

  @Test func ofAPatientsRecordOnlyTheTypeAndTheStateAreCopied() throws {
    let mock = try mock(
      #""type": "scan", "state": "on_hold", "phrase": "qx_sesame", "card": "src_9Qx1a2b3", "forename": "QXANN", "#
        + #""finding": "qx_gout", "status": "Seen by Qxbea", "end_point": "12 Qxelm Row", "carers": {"Qxann Lee": true}"#,
      #""type": "chat", "state": "over", "phrase": "qx_barley", "card": "src_9Qx1a2b4", "forename": "QXCY", "#
        + #""finding": "qx_mumps", "status": "Qxdi", "end_point": "12 Qxelm Row", "carers": {"+447700900731": true}"#,
      around: #""me": {"born": "1973-05-06", "lng": 73.5731, "pin": 731, "insured": true},"#)
    #expect(["qx", "src_", "73"].filter(mock.draft.yaml.lowercased().includes) == [], "\(mock.draft.yaml)")
    #expect(try served(mock, "type") == ["scan", "chat"] && served(mock, "state") == ["on_hold", "over"])
    #expect(try mock.rig.get("/kit")["me"]?.text == #"{"born":"2024-01-01","lng":10.0,"pin":100,"insured":false}"#)
    #expect(mock.draft.notes[1] == "GET /kit: copied the values of `type` and `state`")
    #expect(mock.guesses("finding") && mock.guesses("status") && mock.guesses("carers"))
  }

  @Test(arguments: [
    #""address": {"state": "qxland"}"#, #""billing_state": "qxland""#, #""city": "Ur", "state": "qxland""#,
    #""state": "Qxland""#, #""state": "QX""#, #""zip": "1", "state": {"name": "qxland"}"#,
    #""home": {"state_code": "QXL"}"#, #""country": "AU", "state": "QXL""#,
  ])
  func aStateThatIsAPlaceIsNotCopied(members: String) throws {
    let mock = try mock(members, members, around: #""me": {\#(members)},"#)
    #expect(!mock.draft.yaml.lowercased().includes("qx") && mock.draft.notes.count == 1, "\(mock.draft.yaml)")
  }

  @Test(arguments: [
    (#""jobStatus": "Queued""#, "jobStatus", "Queued" as JSON), (#""kind": "drive#file""#, "kind", "drive#file"),
    (#""type": 7"#, "type", 7), (#""status": {"code": "onsale"}"#, "status.code", "onsale"),
    (#""state": {"S": "OPEN"}"#, "state.S", "OPEN"), (#""level": "warn""#, "level", "warn"),
  ])
  func aTypeOrAStateIsCopied(members: String, field: String, value: JSON) throws {
    #expect(try served(mock(members, members), field) == [value])
  }

  @Test(arguments: [
    (#""seen": {"qxann": 1}"#, #""seen": {"qxbea": 2}"#, "key"),
    (#""seen": {"qxann": 1, "qx@b.test": 1}"#, #""seen": {"qxann": 2}"#, "key"),
    (#""seen": {"qxann": {"n": 1}, "qxbea": {"n": 2}}"#, #""seen": {"qxann": {"n": 1}, "qxbea": {"n": 3}}"#, "key"),
    (#""seen": {"7373": 1}"#, #""seen": {"7373": 2}"#, "1"),
    (#""seen": {"1973-01-02": 1}"#, #""seen": {}"#, "2024-01-01"),
  ])
  func aMapGetsOneKeyOfTheSameForm(first: String, second: String, key: String) throws {
    let mock = try mock(first, second)
    #expect(try served(mock, "seen").allSatisfy { $0.members?.map(\.key) == [key] }, "\(mock.draft.yaml)")
  }

  @Test func theFieldsOfARecordKeepTheirNames() throws {
    let members = #""Unit Price": 1, "votes": {"+1": 1, "total_count": 1}, "can": {"pull": true, "push": false}"#
    let item = try mock(members, members).rig.get("/kit").items?[0] ?? .null
    #expect(
      FieldPath.leaves(of: item).map { $0.path.joined(separator: ".") } == [
        "id", "Unit Price", "votes.+1", "votes.total_count", "can.pull", "can.push",
      ])
  }

  @Test func facetsAreMapsAndTheSizesOfAPictureAreNot() throws {
    let mock = try mock(
      #""icon": {"small": {"w": 1}, "huge": {"w": 2}}"#, around: #""facets": {"town": {"qxton": 3, "qxby": 1}},"#)
    let page = try mock.rig.get("/kit")
    #expect(page["facets"] == ["town": ["key": 0]])
    #expect(page.items?[0]["icon"]?.members?.map(\.key) == ["small", "huge"])
  }

  @Test func idsThatAreNamesGiveNoPrefix() throws {
    let mock = try Mock(#"[{"id": "qxanna"}, {"id": "qxbea"}]"#, at: "kit?page=1")
    #expect(!mock.draft.yaml.includes("qx") && mock.draft.notes.count == 1)
  }

  @Test func aListUnderAKeyThatIsDataStillPages() throws {
    let mock = try Mock(#"{"mail": {"qx@b.test": {"rows": ITEMS, "next": "dG9rZW4"}}}"#, at: "kit?cursor=YQ&limit=2")
    let pages = try mock.walk("/kit") {
      $0["mail"]?["someone@example.com"]?["next"]?.string.map { "/kit?cursor=\($0)" }
    }
    #expect(pages.count == 48 && !mock.draft.yaml.includes("qx"))
  }

  @Test(arguments: [
    ("v1/cards/4000007300000002/charges", "/v1/cards/{card_id}/charges"),
    ("4000007300000002/charges", "/{id}/charges"), ("user/james/repos", "/user/{user_id}/repos"),
    ("repos/ann/recipes/issues", "/repos/{repo_id}/{id}/issues"), ("followers/james", "/followers/{follower_id}"),
    ("v1/born/1973-05-06/people", "/v1/born/{born_id}/people"), ("acme/7/kites", "/{id}/{id1}/kites"),
    ("v1/xKqPzLmWvB/feed", "/v1/{id}/feed"),
    ("admin/api/2025-01/products.json", "/admin/api/2025-01/products.json"),
    ("v1/users/7/inbox", "/v1/users/{user_id}/inbox"), ("v2.1/me/playlists", "/v2.1/me/playlists"),
    ("acme/kites", "/{id}/kites"), ("james/kites", "/{id}/kites"), ("api/acme/v1/kites", "/api/{api_id}/v1/kites"),
    ("users/mark/kites", "/users/{user_id}/kites"), ("users/ann/7/kites", "/users/{user_id}/{id}/kites"),
    ("repos/ann1984/diary/issues", "/repos/{repo_id}/{id}/issues"),
    ("repos/ann/recipes/commits/7/statuses", "/repos/{repo_id}/{id}/commits/{commit_id}/statuses"),
    ("v1/statuses/7/liked_by", "/v1/statuses/{status_id}/liked_by"), ("kilns/ann/firings", "/kilns/{kiln_id}/firings"),
  ])
  func aValueInAPathBecomesAParameter(saved: String, route: String) throws {
    let mock = try mock(#""a": 1"#, at: saved + "?page=1")
    #expect(mock.draft.notes[0].hasPrefix("GET \(route): ") && !mock.draft.yaml.includes("example:"))
    #expect(try mock.rig.get("/" + saved).items?.count == 1)
  }

  @Test(arguments: ["https://real.test/users/qxann/posts/dG9rZW4x", "/v2/users/qxann/posts?cursor=dG9rZW4x"])
  func aLinkWithAPathOfItsOwnHasTheClientsValues(link: String) throws {
    let mock = try Mock(#"{"rows": ITEMS, "next": "\#(link)"}"#, at: "users/qxann/posts")
    let pages = try mock.walk("/users/bea/posts") { $0["next"]?.string }
    #expect(pages[1]["next"]?.string?.includes("/users/bea/posts") == true && !mock.draft.yaml.includes("qxann"))
  }

  @Test func aReplyStillSaysThatItSucceeded() throws {
    let around = #""ok": true, "code": 200, "errno": 0, "message": "success", "timed_out": false"#
    let reply = try mock(#""a": 1"#, around: around + ",").rig.get("/kit").json
    #expect(JSON.object(reply.members?.dropLast(2) ?? []).text == "{\(around.replacing(" ", with: ""))}")
  }

  @Test func keepCopiesAFieldWhereverItIs() throws {
    let mock = try mock(
      #""plan": {"tier": "it's gold", "seats": 73}, "by": {"Ann Lee": 1}, "vip": true"#,
      #""plan": {"tier": null, "seats": 73}, "by": {"Ann Lee": 1}, "vip": true"#,
      around: #""shop": {"name": "{{Kits}}", "owner": "qx"},"#, at: "teams/73/kit?page=1&q=red+kite&who=qx",
      keep: ["plan", "by", "vip", "shop.name", "path:team_id", "q"])
    let config = mock.rig.sandboxes.config
    #expect(config.exampleTarget(of: config.endpoints[0]) == "/teams/73/kit?q=red%20kite")
    let page = try mock.rig.get("/teams/1/kit?limit=60")
    let items = page.items ?? []
    #expect(Set(items.map { $0["plan"] }) == [["tier": "it's gold", "seats": 73], ["tier": .null, "seats": 73]])
    #expect(items.allSatisfy { $0["by"] == ["Ann Lee": 1] && $0["vip"] == true })
    #expect(page["shop"] == ["name": "{{Kits}}", "owner": "text"] && !mock.draft.yaml.includes("qx"))
  }

  @Test func keepingAWordOfThePathCopiesNoFieldOfItsName() throws {
    let mock = try mock(#""chart_id": "qxann""#, at: "charts/daily?page=1", keep: ["path:chart_id"])
    #expect(mock.draft.yaml.includes("path: /charts/daily\n") && !mock.draft.yaml.includes("qx"))
  }

  @Test func flagsInTextZonesAndNumberedFieldsKeepTheirForms() throws {
    let members = #""locked": "false", "timeZone": "Asia/Baku", "password": "sesame""#
    let mock = try mock(members, members, around: #""fields": {"customfield_10001": null},"#)
    #expect(try served(mock, "locked") == ["true", "false"] && served(mock, "timeZone") == ["UTC"])
    #expect(try mock.rig.get("/kit")["fields"] == ["customfield_10001": .null] && !mock.guesses("password"))
  }

  @Test func ofAKeptIDThePrefixIsCopied() throws {
    let body = #"[{"id": "gid://acme/Kite/7301"}, {"id": "gid://acme/Kite/7302"}]"#
    let ids = try [[], ["id"]].map { try Mock(body, at: "kit?page=1", keep: $0).rig.get("/kit").ids }
    #expect(
      ids == [["gid://xxxx/xxxx/0001", "gid://xxxx/xxxx/0002"], ["gid://acme/Kite/0001", "gid://acme/Kite/0002"]])
  }

  @Test func listsThatDifferInAWordOfTheirPathsCanBothBeMocked() throws {
    func notes(keep: [String]) throws -> [String] {
      let body = #"{"rows": ITEMS}"#
      return try Mock(body, body, at: "charts/daily?page=1", "charts/weekly?page=1", keep: keep).draft.notes
    }
    #expect(try notes(keep: []).last?.hasSuffix("to mock both, add --keep path:chart_id") == true)
    #expect(
      try notes(keep: ["path:chart_id"]).prefix(2).map { $0.text(before: ":") } == [
        "GET /charts/daily", "GET /charts/weekly",
      ])
  }

  @Test func anUnknownFieldIsRefusedWithoutShowingData() {
    let message = refusal { try mock(#""seen": {"qx@b.test": 1}"#, keep: ["flavour"]) }
    #expect(message.includes("--keep") && message.includes(#"unknown field "flavour""#) && !message.includes("qx"))
  }
}

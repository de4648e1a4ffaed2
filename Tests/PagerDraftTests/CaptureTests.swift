import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct CaptureTests {
  private typealias Call = Mock.Call
  private static let pages: [Call] = [
    Call("GET /things?page=1", things(71, 72)), Call("GET /things?page=2", things(73)),
  ]
  private static let query: JSON =
    "query($n: Int, $from: String) { things(first: $n, after: $from) { nodes { id } pageInfo { endCursor } } }"
  private static let connection: JSON = [
    "nodes": things(1, 2), "pageInfo": ["endCursor": "Y3Vyc29yOjI=", "hasNextPage": true],
  ]

  @Test func theOtherCallsGetRepliesOfTheirShapeAndNoneOfTheirValues() throws {
    let mock = try Mock(
      capturing: Self.pages + [
        Call("POST /login", sent: ["user": "qxann"], status: 201, ["token": "qxsecret", "ok": true]),
        Call("GET /me", ["id": 4111, "favourite_id": 72, "nick": .null]), Call("GET /me", ["nick": "qxann"]),
        Call("GET /shops/4111", ["id": 4111, "open": true]), Call("DELETE /things/72", status: 204, .null),
        Call("GET /app/banner", ["headline": "qx", "has_more": true]), Call("GET /app/theme", ["dark": true]),
        Call("GET /qxann", ["login": "qxann"]), Call("GET /colours?limit=50", things(5, 6)),
      ])
    let (rig, login) = (mock.rig, try mock.rig.post("/login", "{}"))
    #expect(try rig.post("/login", "{}\n{}").status == 201)
    #expect(login.status == 201 && login.json == ["token": "text", "ok": true])
    #expect(try rig.get("/me").json == ["id": 1000, "favourite_id": 1, "nick": "text"])
    #expect(try rig.get("/shops/8")["id"] == 8 && rig.finish(rig.begin("/things/8", method: "DELETE")).status == 204)
    #expect(try rig.get("/app/banner").json == ["headline": "text", "has_more": false])
    #expect(try rig.get("/app/theme").json == ["dark": false] && rig.get("/anyone")["login"] == "anyone")
    #expect(try rig.get("/colours").ids == ["1", "2"] && mock.guesses("body"))
    #expect(!(mock.draft.yaml + mock.draft.notes.joined()).includes("qx") && !mock.draft.yaml.includes("4111"))
  }

  @Test(arguments: [true, false]) func aFlagThatIsMadeUpIsAGuess(saved: Bool) throws {
    #expect(try Mock(capturing: [Call("GET /config", ["features": ["feed": .bool(saved)]])]).guesses("body"))
    #expect(try !Mock(capturing: [Call("GET /config", ["ok": true])]).guesses("body"))
  }

  @Test func writesAreNoLists() throws {
    let calls = (2...4).flatMap { number -> [Call] in
      let reply: JSON = ["id": .int(number), "account": ["things_count": .int(number)], "tags": [["name": "red"]]]
      return [Call("POST /things", sent: ["text": "no \(number)"], reply), Call("DELETE /things/\(number)000", reply)]
    }
    let login = Call("POST /login", ["token": "c2VjcmV0", "roles": things(1, 2)])
    let mock = try Mock(capturing: calls + [login])
    #expect(mock.rig.sandboxes.config.datasets.isEmpty && mock.rig.sandboxes.config.endpoints.count == 3)
  }

  @Test func anIDFromTheListLeadsToTheItemAndItsChildren() throws {
    let parts: JSON = [["id": 5, "thing_id": 72], ["id": 6, "thing_id": 72]]
    let mock = try Mock(
      capturing: Self.pages + [
        Call("GET /things/72", ["data": ["id": 72, "name": "Thing", "weight": 12]]),
        Call("GET /things/72/parts?page=1", parts), Call("GET /things/4111/tags?page=1", things(1, 2)),
      ])
    #expect(try mock.rig.get("/things/9")["data.name"] == "Entry 9" && mock.rig.get("/things/9")["data.weight"] != nil)
    #expect(try mock.rig.get("/things/9/parts").items?[0]["thing_id"] == 9)
    #expect(try mock.rig.get("/things/4111/parts").status == 404 && mock.rig.get("/things/4111/tags").status == 200)
  }

  @Test func eachQueryGetsItsOwnReply() throws {
    let mock = try Mock(capturing: [
      Call("POST /graphql", sent: ["query": "{ viewer { name } }"], ["data": ["viewer": ["name": "Pat"]]]),
      Call(
        "POST /graphql", sent: ["query": Self.query, "variables": ["n": 2]],
        ["data": ["things": Self.connection, "rateLimit": ["limit": 4000, "remaining": 3999]]]),
    ])
    func ask(_ body: JSON) throws -> JSON { try mock.rig.post("/graphql", body.text).json }
    let first = try ask(["query": Self.query, "variables": ["n": 90]])
    let cursor = first[path: ["data", "things", "pageInfo", "endCursor"]] ?? .null
    let last = try ask(["query": Self.query, "variables": ["n": 90, "from": cursor]])
    #expect(last[path: ["data", "things", "nodes"]]?.elements?.count == 5)
    #expect(last[path: ["data", "rateLimit"]] == ["limit": 4000, "remaining": 3999])
    #expect(try ask(["query": "{ viewer { name } }"]) == ["data": ["viewer": ["name": "text"]]])
    #expect(try mock.rig.post("/graphql", #"{"query": "{ cart { id } }"}"#).status == 400)
  }

  @Test func namelessQueriesThatStartAlikeKeepTheirOwnReplies() throws {
    let list = "{ viewer { name things(first: 2) { nodes { id } pageInfo { hasNextPage endCursor } } } }"
    let rig = try Mock(capturing: [
      Call("POST /graphql", sent: ["query": "{ viewer { name } }"], ["data": ["viewer": ["name": "Pat"]]]),
      Call(
        "POST /graphql", sent: ["query": .string(list)],
        ["data": ["viewer": ["name": "Pat", "things": Self.connection]]]),
    ]).rig
    func ask(_ query: String) throws -> HTTPResponse {
      try rig.post("/graphql", (["query": .string(query)] as JSON).text)
    }
    #expect(try ask("{ viewer { name } }").json == ["data": ["viewer": ["name": "text"]]])
    #expect(try ask(list)["data.viewer.things.nodes"]?.elements?.count == 2)
    #expect(try ask("query Cart { viewer { name cart { id } } }").status == 400)
    #expect(try ask("{ viewer { email } }").status == 400)
  }

  @Test func aCursorMayBeWrittenIntoAQueryThatComesInABatch() throws {
    func batch(_ after: String) -> JSON { [["query": "query Feed { things(first: 2\(after)) { nodes { id } } }"]] }
    let mock = try Mock(capturing: [Call("POST /graphql", sent: batch(""), [["data": ["things": Self.connection]]])])
    func ask(_ after: String) throws -> JSON? {
      try mock.rig.post("/graphql", batch(after).text, headers: [.json]).json.elements?[0]["data"]?["things"]
    }
    let cursor = try #require(ask("")?["pageInfo"]?["endCursor"])
    #expect(try ask(", after: \(cursor.text)")?["nodes"]?.elements?.map { $0["id"] } == [3, 4])
  }

  @Test(arguments: ["incomplete_results", "is_complete"]) func noBindingContradictsARecordedPage(key: String) throws {
    let calls = (1...2).map { page in
      Call(
        "GET /things?per_page=1&page=\(page)",
        .object([JSON.Member(key, false)]).merging(["total_count": 2, "limit": 4000, "items": things(page)]))
    }
    let last = try Mock(capturing: calls).rig.get("/things?per_page=1&page=2")
    #expect(last[key] == false && last["limit"] != 1 && last["total_count"] == 2)
  }

  @Test func theListBesideTheTotalPages() throws {
    let calls = [0, 2].map { offset -> Call in
      let rows = things(offset + 1, offset + 2)
      let data: JSON = ["attributes": ["total": 9, "things": rows], "relationships": ["things": ["data": rows]]]
      return Call("GET /things?page[size]=2&page[offset]=\(offset)", ["data": data])
    }
    let page = try Mock(capturing: calls).rig.get("/things?page[offset]=8")
    #expect(page["data.attributes.things"]?.elements?.map { $0["id"] } == [9])
  }

  @Test func aRequestForChangesIsAFilterOnTheStamp() throws {
    let rows: JSON = .array(
      (1...2).map { (id: Int) in
        ["id": .int(id), "status": "open", "author": "Ann", "updated_at": .string("2025-03-0\(id)T10:00:00Z")]
      })
    let mock = try Mock(capturing: [
      Call("GET /things?page=1&updated_since=2025-02-01T00:00:00Z&status=open&author=Ann&sort=updated_at", rows)
    ])
    let all = try mock.rig.get("/things?limit=95&updated_since=2025-02-01T00:00:00Z&status=open&author=Ann").items ?? []
    let stamp: String = try #require(all.dropFirst(93).first?["updated_at"]?.string)
    #expect(try mock.rig.get("/things?updated_since=\(stamp)&sort=-updated_at").ids == ["95", "94"])
    #expect(mock.rig.sandboxes.config.datasets[0].tracking?.updated != nil && !mock.draft.yaml.includes("2025"))
  }

  @Test(arguments: [
    ("1600000000", "2021-03-01T10:00:00Z" as JSON, "1704405600", ["95"]),
    ("2020-01-01T00:00:00Z", 1_614_592_800, "2024-01-04T21:00:00.001Z", ["95"]),
    ("1600000000000", 1_614_592_800, "1704402000000", ["94", "95"]),
  ])
  func aBoundMayBeSpelledUnlikeItsField(sent: String, stamp: JSON, bound: String, expected: [String]) throws {
    let rig = try Mock(capturing: [
      Call(
        "GET /things?page=1&updated_since=\(sent)", [["id": 1, "updated_at": stamp], ["id": 2, "updated_at": stamp]])
    ]).rig
    #expect(try rig.get("/things?updated_since=\(bound)").ids == expected)
    #expect(try rig.get("/things?updated_since=soon").status == 400)
  }

  @Test func aFeedsItemsMayHaveTheirRoutesUnderAnotherName() throws {
    let rig = try Mock(capturing: [
      Call("GET /feed?page=1", things(71, 72)), Call("GET /posts/72", ["id": 72, "name": "Thing"]),
      Call("GET /posts/72/comments?page=1", things(5, 6)), Call("GET /shops/71", ["id": 71, "open": true]),
    ]).rig
    #expect(try rig.get("/posts/9")["name"] == "Entry 9" && rig.get("/shops/999").status == 200)
    #expect(try rig.get("/posts/9/comments").ids != rig.get("/posts/8/comments").ids)
  }

  @Test func persistedQueriesAreToldApartByTheirHashes() throws {
    func query(_ hash: JSON) -> JSON { ["extensions": ["persistedQuery": ["sha256Hash": hash]]] }
    let rig = try Mock(capturing: [
      Call("POST /graphql", sent: query("a1"), ["data": ["viewer": ["id": 1]]]),
      Call("POST /graphql", sent: query("b2"), ["data": ["config": ["id": 1]]]),
    ]).rig
    #expect(try rig.post("/graphql", query("b2").text)["data"]?.members?.map(\.key) == ["config"])
    #expect(try rig.post("/graphql", query("c3").text).status == 400)
  }

  @Test func whatAnAppNeedsToStartStaysAndNoMore() throws {
    let mock = try Mock(capturing: [
      Call("GET /session", ["authenticated": true, "page_size": 5, "rateLimit": ["limit": 60, "account_id": 7373]]),
      Call("GET /users/qxann", ["id": 1, "bio": "a"]), Call("GET /users/qxbob", ["id": 2, "site": "b", "age": 3]),
    ])
    let session: JSON = ["authenticated": true, "page_size": 5, "rateLimit": ["limit": 60, "account_id": 1000]]
    #expect(try mock.rig.get("/session").json == session && !mock.draft.yaml.includes("qx"))
  }

  @Test func aParameterThatTheItemsContradictIsNoFilter() throws {
    let mock = try Mock(capturing: [
      Call("GET /things?page=1&status=all", [["id": 1, "status": "open"], ["id": 2, "status": "shut"]])
    ])
    #expect(try mock.rig.get("/things?status=all").ids.count == 2 && mock.guesses("example"))
  }

  @Test func whatThePagesShowIsNotSkipped() throws {
    func skipped(_ calls: [Call]) throws -> [String] {
      try Mock(capturing: calls).rig.sandboxes.config.endpoints[0].paging?.skippedScenarios ?? []
    }
    func page(_ rows: JSON, _ next: JSON) -> JSON { ["data": rows, "next": next] }
    let (first, second) = ("GET /things?limit=2", "GET /things?limit=2&cursor=c2Vjb25k")
    let absolute = Call(first, page(things(1, 2), "https://real.test/things?limit=2&cursor=c2Vjb25k"))
    let relative = Call(first, page(things(1, 2), "/things?limit=2&cursor=c2Vjb25k"))
    #expect(
      try skipped([absolute, Call(second, page(things(3), .null))]) == ["relative-links", "overlap", "move-to-tail"])
    #expect(try skipped([relative, Call(second, page(things(2, 3), .null))]) == ["move-to-tail"])
    #expect(try skipped(Self.pages) == ["short-page", "empty-page", "trailing-page"])
    #expect(try skipped([Call("GET /things?page=1&limit=3", page(things(1, 2), "/things?page=2&limit=3"))]) == [])
    #expect(try Mock(capturing: Self.pages).guesses("skip"))
  }

  @Test func aFullPageShowsTheCapAndAnItemItsOwnCursor() throws {
    let rows = JSON.array((1...10).map { (id: Int) in ["id": .int(id), "cursor": .string("Y3Vyc29y\(id)")] })
    let mock = try Mock(capturing: [
      Call("GET /things?limit=500", ["data": rows, "has_more": true]),
      Call(
        "GET /things?limit=500&after_cursor=Y3Vyc29y10", ["data": [["id": 11, "cursor": "bGFzdA"]], "has_more": false]),
    ])
    let pages = try mock.walk("/things?limit=500") {
      $0.items?.last?["cursor"]?.string.map { "/things?limit=500&after_cursor=\($0)" }
    }
    #expect(pages[0].items?.count == 10)
  }

  @Test func aLoneLastPageGetsAWayToTheNext() throws {
    let link: JSON = ["href": "https://real.test/things?page=1"]
    let mock = try Mock(capturing: [
      Call("GET /things?page=1", ["_links": ["first": link, "last": link], "data": things(1, 2)])
    ])
    _ = try mock.walk("/things") { $0["_links.next.href"]?.string }
    #expect(mock.guesses("next"))
  }

  @Test func theIDOfAPageIsNoPosition() throws {
    let mock = try Mock(capturing: [
      Call("POST /notes", sent: ["parent": ["page_id": "a1"]], ["parts": things(1, 2)]),
      Call("GET /wiki", ["pageid": 7, "claims": things(1, 2)]),
    ])
    #expect(!mock.draft.yaml.includes("paging:"))
  }

  @Test func aReturnToTheTopShowsNoBase() throws {
    let rig = try Mock(capturing: [
      Call("GET /things?page=31", ["items": []]), Call("GET /things?page=1", ["items": things(1, 2)]),
    ]).rig
    #expect(try rig.get("/things?page=1").ids == ["1", "2"])
  }

  @Test func aLastPageNamesItsCursorAllTheSame() throws {
    let mock = try Mock(capturing: [
      Call("GET /things", ["results": things(1, 2), "next_cursor": .null, "has_more": false])
    ])
    _ = try mock.walk("/things") { $0["next_cursor"]?.string.map { "/things?start_cursor=\($0)" } }
  }

  @Test func aKeyMayHaveANamespaceADotOrTheNumberOfAStandard() throws {
    let rows: JSON = [["id": 1, ".tag": "a", "iso_3166_1": "GB", "qx_41117373": 1], ["id": 2, ".tag": "b"]]
    let mock = try Mock(capturing: [Call("GET /things?page=1", ["hydra:member": rows, "hydra:totalItems": 30])])
    try mock.rig.change("things", "{insert: 1}")
    let page = try mock.rig.get("/things").json
    #expect(page["hydra:totalItems"] == 31 && !mock.draft.yaml.includes("qx"))
    #expect(mock.draft.yaml.includes(".tag") && mock.draft.yaml.includes("iso_3166_1"))
  }

  @Test func anEmptyObjectMayBeSavedAsAnArray() throws {
    let rig = try Mock(capturing: [
      Call("GET /things?page=3", ["data": []]), Call("GET /things?page=1", ["data": ["rows": things(1, 2)]]),
    ]).rig
    #expect(try rig.get("/things?page=2")["data.rows"]?.elements?.count == 2)
  }

  @Test func aRecordKeepsItsKeysAndAMapDoesNot() throws {
    let reply: JSON = [
      "created_by_user": ["login": "qx"], "likes_by_user": ["qxann": 1], "logo": ["@2x": "qx", "url": "qx"],
    ]
    let others: JSON = ["grouped_by_user": ["qxann": 1], "members": ["qxann": 1, "qxbob_code": 2]]
    #expect(try !Mock(capturing: [Call("GET /me", others)]).draft.yaml.includes("qx"))
    let shown = try Mock(capturing: [Call("GET /me", reply)]).rig.get("/me").json
    #expect(
      shown == [
        "created_by_user": ["login": "text"], "likes_by_user": ["key": 0], "logo": ["@2x": "text", "url": "text"],
      ])
  }
}

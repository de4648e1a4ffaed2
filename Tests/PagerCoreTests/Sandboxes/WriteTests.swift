import PagerCore
import PagerFormats
import PagerHTTP
import PagerYAML
import TestSupport
import Testing

struct WriteTests {
  private func feed(_ keys: String = "paging: cursor", count: Int = 12, rules: String = "[]") throws -> Rig {
    try rows(
      keys + #", item_path: "/rows/{id}", writes: [create, update, delete]"#, count: count,
      more: """
          like:
            path: "/rows/{id}/like"
            methods: [POST]
            change: {collection: rows, update: {id: "{{param id}}", set: {note: "{{param note?}}", liked: true}}}
        rules: \(rules)
        """)
  }

  private func send(_ rig: Rig, _ method: String, _ target: String, _ body: String = "") throws -> HTTPResponse {
    rig.finish(try rig.begin(target, method: method, body: body))
  }

  @Test(arguments: [12, 1_000_000_000]) func anItemIsCreatedUpdatedReplacedAndDeleted(count: Int) throws {
    let rig = try feed(count: count)
    let created = try send(rig, "POST", "/rows", #"{"text": "<b>\"\r\n{{n}}", "o": {"a": 1}}"#)
    let path = "/rows/\(count + 1)"
    #expect(created.status == 201 && created.headers["Location"] == "http://localhost" + path)
    #expect(created["rank"]?.int != nil && created["text"] == "<b>\"\r\n{{n}}")
    #expect(try rig.get("/rows").items?[0] == created.json)
    #expect(
      try send(rig, "PATCH", path, #"{"o": {"b": 2}, "id": "\#(count + 1)"}"#).json
        == created.json.merging(["o": ["b": 2]]))
    #expect(try send(rig, "PUT", path, #"{"only": 1}"#).json == ["id": .int(count + 1), "only": 1])
    #expect(try send(rig, "PATCH", path, #"{"more": 2}"#).json == ["id": .int(count + 1), "only": 1, "more": 2])
    #expect(try send(rig, "DELETE", path).status == 204 && rig.get(path).status == 404)
    #expect(try rig.get("/_sandbox/other/rows/1").status == 200 && rig.get("/rows").ids[0] == "1")
  }

  @Test(arguments: [
    ("POST", "/rows", "[1]", 400), ("POST", "/rows", "", 400), ("POST", "/rows", "a=1", 400),
    ("POST", "/rows", "{", 400),
    ("POST", "/rows", #"{"id": 3}"#, 409), ("POST", "/rows", #"{"id": {}}"#, 400),
    ("POST", "/rows", #"{"id": ""}"#, 400), ("POST", "/rows", #"{"id": 3.0}"#, 400),
    ("POST", "/rows", #"{"id": 3e0}"#, 400),
    ("POST", "/rows", #"{"at": "soon"}"#, 400), ("PATCH", "/rows/3", #"{"at": {}}"#, 400),
    ("PATCH", "/rows/3", #"{"id": 4}"#, 400),
    ("PUT", "/rows/99", "{}", 404), ("DELETE", "/rows/99", "", 404), ("POST", "/rows/99/like", "", 404),
  ])
  func aBadWriteChangesNothing(method: String, target: String, body: String, status: Int) throws {
    let rig = try feed("paging: keyset, key: [at, id]")
    #expect(try send(rig, method, target, body).status == status)
    #expect(try rig.sandbox.list("rows").version == 0)
  }

  @Test func whatIsWrittenToAnItemIsLimited() throws {
    let rig = try feed()
    func body(_ key: String, bytes: Int) -> String { #"{"\#(key)":"\#(String(repeating: "x", count: bytes - 8))"}"# }
    #expect(try send(rig, "POST", "/rows", body("a", bytes: 65_536)).status == 201)
    #expect(try send(rig, "POST", "/rows", body("a", bytes: 65_537)).status == 413)
    #expect(try send(rig, "PATCH", "/rows/13", body("b", bytes: 2000)).status == 413)
    for (length, status) in [(256, 201), (257, 400)] {
      #expect(try send(rig, "POST", "/rows", #"{"id": "\#(String(repeating: "i", count: length))"}"#).status == status)
    }
    #expect(rig.journal[0].json["body"]?.string?.utf8.count == 4096)
  }

  @Test func aChangeTakesTheSameIDsAsAPost() throws {
    let rig = try rows(
      "paging: page", more: #"  add: {path: /add, change: {collection: rows, insert: {items: [{id: "{{param id}}"}]}}}"#
    )
    let statuses = try [0, 256, 257].map { try rig.get("/add?id=" + String(repeating: "i", count: $0)).status }
    #expect(try statuses == [400, 200, 400] && rig.sandbox.list("rows").version == 1)
  }

  @Test func aNestedIDIsNotReplacedInSilence() throws {
    let rig = try Rig(
      """
      collections: {rows: {count: 2, id: key.oid, item: {key: {oid: "{{n}}"}}}}
      endpoints: {rows: {path: /rows, item_path: "/rows/{id}", paging: page, writes: create}}
      """)
    #expect(try send(rig, "POST", "/rows", #"{"key": "abc"}"#).status == 400)
    #expect(try send(rig, "POST", "/rows", #"{"key": {"oid": "abc"}}"#)["key.oid"] == "abc")
  }

  @Test func theLocationOfAnItemNamesItsList() throws {
    let rig = try feed("paging: page, vary_by: q")
    let created = try send(rig, "POST", "/rows?q=a%26b", "{}")
    let location = try #require(created.headers["Location"].flatMap(URLText.splitOrigin))
    #expect(try rig.get(location.rest).json == created.json)
  }

  @Test func aChildCannotTakeAnIDFromUnderAnotherParent() throws {
    let rig = try Rig(
      """
      collections: {orders: {count: 2}, lines: {parent: orders, count: 2}}
      endpoints: {lines: {path: "/orders/{o}/lines", item_path: "/lines/{id}", parent: o, paging: page, writes: create}}
      """)
    let statuses = try [(1, "2001"), (1, "2003"), (1, "7"), (2, "7"), (2, "2009")].map {
      try send(rig, "POST", "/orders/\($0)/lines", "{\"id\": \($1)}").status
    }
    #expect(statuses == [409, 409, 201, 409, 201])
  }

  @Test func aWriteThatARuleFailsIsNotMade() throws {
    let rig = try feed(rules: "[{times: 1, fail: 503}]")
    #expect(try send(rig, "POST", "/rows", "{}").status == 503 && rig.truth("rows").count == 12)
    #expect(try send(rig, "POST", "/rows", #"{"id": null}"#)["id"] == 13)
  }

  @Test func aFixedEndpointChangesAnItemAndTextStaysText() throws {
    let rig = try feed()
    #expect(try send(rig, "POST", "/rows/3/like", #"{"note": "\", \"id\": {{n}}"}"#).status == 200)
    #expect(try rig.get("/rows/3")["liked"] == true && rig.get("/rows/3")["note"] == "\", \"id\": {{n}}")
  }

  @Test func aClientAnswersForItsListAsItsOwnWritesLeaveIt() throws {
    let rig = try feed("paging: cursor, create_at: tail")
    let kept = try rig.follow("/rows") { $0["url"]?.string }.flatMap(\.ids).filter { $0 != "2" }
    _ = try [
      send(rig, "POST", "/rows", #"{"id": "mine"}"#), send(rig, "DELETE", "/rows/2"), send(rig, "POST", "/rows/3/like"),
    ]
    #expect(try rig.verdict(["mine"] + kept).result == .pass)
    #expect(try rig.verdict(kept.filter { $0 != "3" }).violations == ["dropped-item"])
    #expect(try rig.verdict(["mine", "mine"] + kept).violations == ["duplicate-item"])
  }

  @Test func itsOwnUpdateIsOwedAtOnce() throws {
    let rig = try feed()
    func violations(holding page: HTTPResponse) throws -> [String] {
      try rig.verdict(nil, "{scope: visited, strict: true, items: \(JSON.array(page.items ?? []).text)}").violations
    }
    _ = try send(rig, "PATCH", "/rows/1", #"{"liked": false}"#)
    let before = try rig.get("/rows")
    _ = try send(rig, "POST", "/rows/1/like")
    #expect(try violations(holding: before) == ["stale-copy"])
    let after = try rig.get("/rows")
    #expect(try violations(holding: before) == ["stale-copy"] && violations(holding: after).isEmpty)
    _ = try send(rig, "PATCH", "/rows/1", #"{"liked": false}"#)
    #expect(try violations(holding: before).isEmpty)
  }

  @Test func aRuleForARouteThatChangesTheListMustAct() throws {
    let rig = try feed(rules: "[{when: {endpoint: like}, fail: 500}]")
    let held = try rig.get("/rows").ids
    #expect(try rig.verdict(held, "{scope: visited}").result == .inconclusive)
    _ = try send(rig, "POST", "/rows/1/like")
    #expect(try rig.verdict(held, "{scope: visited}").result == .pass)
  }

  @Test func aUUIDIsOneIDInEitherLetterCase() throws {
    let config = try Config(
      text:
        """
        collections: {rows: {count: 2, item: {id: "{{uuid}}"}}}
        endpoints:
          rows: {path: /rows, paging: page, body: "{{items}}"}
          like: {path: "/rows/{id}/like", methods: [POST], change: {collection: rows, update: {id: "{{param id}}", set: {a: 1}}}}
        """)
    let rig = Rig(config)
    let sent = try rig.get("/rows").ids
    let capitals = sent.map { $0.uppercased() }
    #expect(config.exampleTarget(of: config.endpoints[1]) == "/rows/\(sent[0])/like")
    #expect(try send(rig, "POST", "/rows/\(capitals[1])/like").status < 300)
    #expect(try rig.verdict(capitals).result == .pass)
    #expect(try rig.verdict(sent + [capitals[1]]).violations == ["duplicate-item"])
  }

  @Test(arguments: [
    (#"{"user": "a", "password": "p\"w", "author": "b"}"#, #"{"user": "a", "password": "***", "author": "b"}"#),
    (#"{"auth": {"k": ["}"]}, "n": 1, "pin_code_secret": 12}"#, #"{"auth": "***", "n": 1, "pin_code_secret": "***"}"#),
    (#"{"\u0074oken": "cut of"#, #"{"\u0074oken": "***""#), ("user=a&client%5Fsecret=s", "user=a&client%5Fsecret=***"),
  ])
  func theJournalMasksCredentialsInABody(body: String, shown: String) throws {
    let rig = try feed()
    _ = try send(rig, "POST", "/rows/3/like", body)
    #expect(rig.journal[0].json["body"] == .string(shown))
  }

  @Test func writableGivesWayToTheConfigsOwnRoutes() throws {
    var sources = Config.Sources()
    sources.isWritable = true
    sources.text =
      #"{collections: {c: {count: 3}}, endpoints: {c: {path: /c, item_path: "/c/{id}", paging: page, methods: [GET, POST]}}}"#
    let rig = Rig(try Config(sources))
    #expect(try send(rig, "DELETE", "/c/2").status == 204 && send(rig, "POST", "/c", "{}").ids == ["1", "3"])
  }
}

import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

/// Calls that a path alone does not tell apart, and lists that have two paths.
struct SharedRouteTests {
  private typealias Call = Mock.Call

  @Test func aParameterMayNameTheCall() throws {
    let mock = try Mock(capturing: [
      Call("GET /api.php?action=query&list=things&page=1", ["things": things(1, 2)]),
      Call("GET /api.php?action=query&list=things&page=2", ["things": things(3)]),
      Call("GET /api.php?action=query&list=user&type=qxfull", ["user": ["id": 7]]),
      Call("GET /api.php?action=parse", ["text": "qx"]), Call("POST /api.php?action=edit", ["saved": 1]),
    ])
    let rig = mock.rig
    #expect(try rig.get("/api.php?list=things&action=query&page=2")["things"]?.elements?.first?["id"] == 3)
    #expect(try rig.get("/api.php?action=query&list=user").json == ["user": ["id": 0]])
    #expect(try rig.get("/api.php?action=parse").json == ["text": "text"])
    #expect(try rig.post("/api.php?action=edit", "").json == ["saved": 0])
    #expect(try rig.get("/api.php?action=query&list=site").status == 404)
    #expect(try rig.post("/api.php?action=delete", "").status == 404)
    #expect(!(mock.draft.yaml + mock.draft.notes.joined()).includes("qx"))
  }

  @Test(
    arguments: [
      ("user", ["id": 1, "name": "a"] as JSON, ["site": "b"] as JSON),
      ("list", ["id": 1, "name": "a", "due": 1], ["id": 2, "name": "b", "note": "c"]),
      ("method", ["data": [["card": 1]]], ["data": [["bank": 1]]]), ("type", ["id": 1], ["error": "no such type"]),
    ] as [(String, JSON, JSON)])
  func aValueIsCopiedOnlyIfItsNameAndItsReplyShowACall(name: String, one: JSON, other: JSON) throws {
    let mock = try Mock(capturing: [Call("GET /me?\(name)=qxann", one), Call("GET /me?\(name)=qxbob", other)])
    #expect(try !mock.draft.yaml.includes("qx") && mock.rig.get("/me?\(name)=other").status == 200)
  }

  @Test func whatAnotherNameExplainsShowsNothing() throws {
    let mock = try Mock(capturing: [
      Call("GET /rpc?action=show&list=qxann", ["title": "a"]), Call("GET /rpc?action=drop&list=qxbob", ["gone": 1]),
    ])
    #expect(try !mock.draft.yaml.includes("qx") && mock.rig.get("/rpc?action=drop").json == ["gone": 0])
  }

  @Test func noSlugOrUserPassesForARoute() throws {
    let mock = try Mock(capturing: [
      Call("GET /posts/search-qxann/comments", ["n": 1]), Call("POST /branches/get-qxann", ["n": 1]),
      Call("GET /api/user/qxann", ["id": 1, "name": "a"]), Call("GET /api/user/qxbob", ["private": true]),
      Call("GET /api/shop/qxone", ["id": 1, "stock": 2]), Call("GET /api/shop/qxtwo", ["ok": false]),
    ])
    #expect(
      try !(mock.draft.yaml + mock.draft.notes.joined()).includes("qx") && mock.rig.get("/api/user/x")["id"] != nil)
  }

  @Test func aReplyInJSONRPCHasTheIDOfItsRequest() throws {
    func call(_ method: JSON, _ result: JSON) -> Call {
      Call(
        "POST /rpc", sent: ["jsonrpc": "2.0", "id": 1, "method": method, "params": ["offset": 0, "limit": 2]],
        ["jsonrpc": "2.0", "id": 1, "result": result])
    }
    let rig = try Mock(capturing: [call("things/list", ["items": things(1, 2)]), call("ping", 1)]).rig
    #expect(
      try rig.post("/rpc", #"{"id": 8, "method": "ping"}"#).json == ["jsonrpc": "2.0", "id": 8, "result": 0])
    let page = try rig.post("/rpc", #"{"id": 9, "method": "things/list", "params": {"offset": 4, "limit": 1}}"#)
    #expect(page["id"] == 9 && page["jsonrpc"] == "2.0" && page["result.items"]?.elements?.map { $0["id"] } == [5])
  }

  @Test func aDescriptionNamesTheCallAfterItsPath() throws {
    let target = "parameters: [{name: X-Target, in: header}, {name: page, in: query}, {name: limit, in: query}]"
    let rig = try Mock(
      describing: """
        '/#X-Target=Kites': {post: {\(target), REPLY({properties: {kites: LIST}})REPLY}},
        '/#X-Target=V20120810.Reels': {post: {\(target), REPLY({properties: {reels: LIST}})REPLY}},
        '/?view=info': {get: {REPLY({properties: {age: INT}})REPLY}}
        """
    ).rig
    #expect(
      try rig.post("/", "{}", headers: [HTTPHeader("X-Target", "V20120810.Reels")])["reels"]?.elements?.count == 20)
    #expect(try rig.get("/?view=info")["age"] != nil && rig.get("/?view=other").status == 404)
  }

  @Test func aNameInOnePathIsOneInItsNeighbours() throws {
    let rig = try Mock(capturing: [
      Call("GET /v3/film/5", ["id": 5, "title": "A"]),
      Call("GET /v3/film/upcoming?page=1", ["results": things(1, 2), "total_pages": 9]),
      Call("POST /v3/files/get_size", ["bytes": 1]), Call("POST /v3/files/list_tags", ["tags": []]),
    ]).rig
    #expect(try rig.get("/v3/film/upcoming?page=2")["total_pages"] == 9 && rig.get("/v3/film/8")["id"] == 8)
    #expect(try rig.post("/v3/files/list_tags", "{}").json == ["tags": []])
  }

  @Test func aCursorMayBeTakenToARouteOfItsOwn() throws {
    let cursor: JSON = "QUFGLUdnZXJ0eTk4NzY1"
    let rig = try Mock(capturing: [
      Call("POST /files/list", sent: ["limit": 2], ["entries": things(1, 2), "cursor": cursor, "has_more": true]),
      Call(
        "POST /files/list/continue", sent: ["cursor": cursor],
        ["entries": things(3), "cursor": "QUFGLUxhc3RQYWdlMDAw", "has_more": false]),
    ]).rig
    let sent: JSON = ["cursor": try rig.post("/files/list", #"{"limit": 2}"#)["cursor"] ?? .null]
    #expect(try rig.post("/files/list/continue", sent.text)["entries"]?.elements?.first?["id"] == 3)
  }

  @Test func aThingThatLinksToItsPartsIsNotTheirFirstPage() throws {
    let first: JSON = ["items": things(1, 2), "next": "https://real.test/albums/7/tracks?offset=2"]
    let rig = try Mock(capturing: [
      Call("GET /albums/7", ["id": 7, "tracks": first]),
      Call("GET /albums/7/tracks?offset=2", ["items": things(3, 4), "next": .null]),
    ]).rig
    #expect(try rig.get("/albums/7").json[path: ["tracks", "next"]] == .null)
    #expect(try rig.get("/albums/7/tracks?offset=4").ids == ["5", "6"])
  }

  @Test(arguments: ["?page=1&limit=10", "#variant=two"]) func whatFollowsAPathMayNameNoCall(suffix: String) throws {
    let parameters = "parameters: [{name: page, in: query}, {name: limit, in: query}]"
    let mock = try Mock(describing: "'/things\(suffix)': {get: {\(parameters), REPLY(LIST)REPLY}}")
    #expect(try mock.rig.get("/things?page=2&limit=2").ids == ["3", "4"])
  }

  @Test(arguments: [[], ["meta.next_cursor"]]) func aFixedReplyLeadsNowhereUnlessItIsKept(keep: [String]) throws {
    let reply: JSON = ["id": 1, "rows": things(1), "next": "billing", "meta": ["next_cursor": "c2Vjb25k"]]
    let shown = try Mock(capturing: [Call("GET /box", reply)], keep: keep).rig.get("/box").json
    #expect(shown["next"] == "text" && shown["meta"] == ["next_cursor": keep.isEmpty ? .null : "c2Vjb25k"])
  }
}

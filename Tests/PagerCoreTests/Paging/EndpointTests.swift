import PagerCore
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct EndpointTests {
  private func rig(_ keys: String, others: String = "") throws -> Rig {
    try Rig(
      "collections: {c: {count: 7}}\nendpoints: {c: {path: /c, size: {param: n, default: 3}, \(keys)}, \(others)}")
  }

  @Test(arguments: [
    ("count", "3"), ("total", "7"), ("total_pages", "3"), ("size", "3"), ("page", "2"), ("offset", "3"), ("from", "4"),
    ("to", "6"), ("next", "3"), ("prev", "1"), ("first", "1"), ("last", "3"), ("has_more", "true"),
    ("has_next", "true"), ("has_prev", "true"), ("is_first", "false"), ("is_last", "false"), ("is_empty", "false"),
    ("next:string", "\"3\""), ("param page", "\"2\""), ("param page:int", "2"), ("param x", "null"),
    ("path", "\"/c\""), ("origin", "\"http://localhost\""), ("self_url", "\"http://localhost/c?page=2\""),
    ("first_url", "\"http://localhost/c?page=1\""), ("last_url", "\"http://localhost/c?page=3\""),
  ])
  func aPlaceholderTakesItsType(placeholder: String, expected: String) throws {
    let rig = try rig("paging: page, body: {v: '{{\(placeholder)}}', d: '{{items}}'}")
    #expect(try rig.get("/c?page=2")["v"]?.text == expected)
  }

  @Test func aMissingValueIsNullLeftOutOrEmpty() throws {
    let rig = try rig(
      """
      paging: page, headers: {A: '{{next?}}', B: '{{next:string}}'},
      body: {gone: '{{next?}}', a: '{{next}}', b: '{{next:string}}', d: '{{items}}', list: ['{{next?}}', 1]}
      """)
    let reply = try rig.get("/c?page=4")
    #expect(reply.text == #"{"a":null,"b":"","d":[],"list":[1]}"#)
    #expect((reply.headers["A"], reply.headers["B"]) == (nil, ""))
  }

  @Test func aParameterIsEscapedForWhereItStands() throws {
    let rig = try rig(
      "paging: page, headers: {X: '{{param q}}'}, body: {t: 'is {{param q}}', u: '/s?q={{param q}}', d: '{{items}}'}")
    let reply = try rig.get("/c?q=%22a%26%0D%0A")
    #expect((reply["t"], reply["u"], reply.headers["X"]) == ("is \"a&\r\n", "/s?q=%22a%26%0D%0A", "\"a&%0D%0A"))
  }

  @Test func parametersComeFromQueryFormAndJSONAlike() throws {
    let rig = try rig("paging: offset, methods: [GET, POST], position: v.skip")
    #expect(try rig.get("/c?v.skip=4&n=2").ids == ids(5...6))
    #expect(try rig.post("/c", "v.skip=4&n=2").ids == ids(5...6))
    #expect(try rig.post("/c", #"{"v": {"skip": 4}, "n": 2}"#).ids == ids(5...6))
    #expect(try rig.post("/c", #"{"v": {"skip": null}}"#).ids == ids(1...3))
    #expect(try rig.post("/c", #"{"v": "#)["error.code"] == "invalid-body")
  }

  @Test func pastTheEndIsAsConfigured() throws {
    #expect(try rig("paging: page, past_end: last-page").get("/c?page=9").ids == ["7"])
    let body = "body: {page: '{{page}}', offset: '{{offset}}', prev: '{{prev}}', d: '{{items}}'}"
    let standIn = try rig("paging: offset, past_end: last-page, \(body)").get("/c?offset=99")
    #expect(standIn.text.hasPrefix(#"{"page":3,"offset":6,"prev":3,"#))
    let refusal = try rig("paging: page, past_end: error").get("/c?page=9")
    #expect((refusal.status, refusal["error.code"]) == (404, "past-the-end"))
  }

  @Test func junkNumbersCanTakeTheDefault() throws {
    #expect(try rig("paging: page, invalid: default").get("/c?page=x&n=-1").ids == ids(1...3))
  }

  @Test func errorsTakeTheEndpointsWords() throws {
    let rig = try rig(
      "paging: cursor, errors: {cursor: {status: 200, body: {bad: '{{error_value}}', in: '{{error_param}}'}}}")
    let reply = try rig.get("/c?cursor=x")
    #expect((reply.status, reply.text) == (200, #"{"bad":"x","in":"cursor"}"#))
  }

  @Test func requiredHeadersAreAskedOfEveryRequest() throws {
    let rig = try rig("paging: page, required_headers: X-Key")
    #expect(try rig.get("/c", headers: [HTTPHeader("x-key", "k")]).status == 200)
    #expect(try rig.get("/c").status == 401)
  }

  @Test func headersChooseAmongEndpointsOnOnePath() throws {
    let rig = try rig("paging: page", others: "fixed: {path: /c, match_headers: {X-Op: ping}, status: 201, body: pong}")
    let fixed = try rig.get("/c", headers: [HTTPHeader("X-Op", "ping")])
    #expect((fixed.status, fixed.json) == (201, "pong"))
    #expect(try rig.get("/c").ids == ids(1...3))
  }

  @Test func parametersChooseAmongEndpointsOnOnePath() throws {
    let rig = try rig(
      "paging: page, methods: [GET, POST], match_params: {do: list}, item_path: '/c/{id}', body: {items: '{{items}}', next: '{{next_url}}'}",
      others: "count: {path: /c, match_params: {do: list, only: count}, body: 7}")
    #expect(try rig.get("/c?only=count&do=list").json == 7 && rig.get("/c/2")["id"] == 2)
    let next = try #require(try rig.post("/c", #"{"do": "list"}"#)["next"]?.string)
    #expect(try rig.follow(next) { $0["next"]?.string }.flatMap(\.ids) == ids(4...7))
    let refusal = try rig.get("/c?do=drop")
    #expect(refusal.status == 404 && refusal.json.text.includes("needs do=list"))
    #expect(throws: InputError.self) {
      try self.rig("match_params: {a: 1, b: 2}, paging: page", others: "same: {path: /c, match_params: {b: 2, a: 1}}")
    }
  }

  @Test func aLinkToItselfKeepsWhatTheBodyMatched() throws {
    let rig = try rig(
      "paging: page, methods: [POST], match_params: {do: list}, body: [{self: '{{self_url}}'}, '{{items}}']")
    #expect(try rig.post("/c?n=2", "do=list").json.elements?.first == ["self": "http://localhost/c?n=2&do=list"])
  }

  @Test(arguments: ["do: ''", "page: 1", "n: 3", "id: 2", "'header:X-A': b"])
  func aMatchThatCouldNeverServeAListIsRefused(match: String) throws {
    #expect(throws: InputError.self) { try rig("paging: page, item_path: '/c/{id}', match_params: {\(match)}") }
  }

  @Test func aPresetCanBeOverriddenKeyByKey() throws {
    let rig = try Rig("endpoints: {mine: {preset: github, path: /mine, size: {default: 2}}}")
    let reply = try rig.get("/mine")
    #expect((reply.items?.count, reply.link("next")) == (2, "http://localhost/mine?page=2"))
  }
}

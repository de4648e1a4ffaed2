import PagerFormats
import PagerHTTP
import PagerServer
import PagerSystem
import TestSupport
import Testing

struct ControlAPITests {
  @Test func fiftyClientsAtOnceMeetOnlyTheirOwnRules() throws {
    let server = try Server()
    let walks = Guarded<[Int: [[String]]]>([:])
    let threads = try (1...50).map { client in
      try Thread {
        let (base, failing) = ("/_sandbox/c\(client)", client % 3 + 2)
        let rules: JSON = [
          ["when": ["page": 1], "insert": .int(client)], ["when": ["page": .int(failing)], "times": 1, "fail": 503],
        ]
        let walk = try? {
          let wire = try Wire(to: server)
          _ = try wire.send("POST \(base)/_mockpager/rules", rules.text).response()
          return try ([1, 2, 3, 4, failing]).map { try wire.send("GET \(base)/items?page=\($0)").response().ids }
        }()
        walks.withLock { $0[client] = walk }
      }
    }
    for thread in threads { thread.join() }
    for client in 1...50 {
      let (list, failing) = (ids((96..<96 + client).reversed() + (1...95)), client % 3 + 2)
      func page(_ number: Int) -> [String] { Array(list[(number - 1) * 20..<number * 20]) }
      #expect(
        walks.withLock { $0[client] } == [ids(1...20)] + (2...4).map { $0 == failing ? [] : page($0) } + [page(failing)]
      )
    }
  }

  @Test func aSandboxIsSetReadResetAndForgotten() throws {
    let server = try Server("seed: 5")
    let own = ["Mockpager-Sandbox: a"]
    try server.control("PUT /sandbox", #"{"items": 3, "rules": [{"insert": 1}]}"#, headers: own)
    try server.ask("GET /_sandbox/a/items")
    let expected: JSON = [
      "name": "a", "seed": 5, "items": 3, "page_size": .null, "latency": "0ms", "scenarios": [],
      "rules": [["insert": 1]], "acted": [1],
    ]
    #expect(try server.control("GET /sandbox", headers: own).json == expected)
    #expect(
      try server.control("GET /collections/items?offset=0&limit=2", headers: own).json == ["total": 4, "ids": [4, 1]])
    #expect(
      try server.control("GET /sandboxes")["sandboxes"] == [
        ["name": "a", "requests": 1], ["name": "default", "requests": 0],
      ])
    #expect(try server.control("POST /reset", headers: own)["acted"] == [0])
    #expect(try server.control("GET /collections/items", headers: own)["total"] == 3)
    try server.control("DELETE /sandbox", headers: own)
    #expect(try server.control("GET /collections/items", headers: own)["total"] == 95)
  }

  @Test func latencyChangesWithoutLosingTheWalk() throws {
    let server = try Server("items: 2")
    try server.ask("GET /items")
    #expect(try server.control("PATCH /sandbox", #"{"latency": "1s..2s"}"#)["latency"] == "1s..2s")
    #expect(try server.control("POST /verdict", #"{"ids": [1, "2"]}"#).json == ["result": "pass", "findings": []])
  }

  @Test func aVariedListIsChangedByItsParameters() throws {
    let server = try Server()
    try server.control("POST /collections/photos/changes?query=cars", #"{"delete": 5}"#)
    #expect(try server.ask("GET /v1/search?query=cars")["total_results"] == 195)
    #expect(try server.control("GET /collections/photos?query=cats")["total"] == 200)
  }

  @Test func theJournalIsReadInPiecesAndHoldsOnlyEndpointRequests() throws {
    let server = try Server()
    for line in ["GET /items", "OPTIONS /items", "GET /_images/1x1/000000/1.png", "GET /nowhere"] {
      try server.ask(line)
    }
    let later = try server.control("GET /requests?after=1")
    #expect(later.items?.map { [$0["n"], $0["status"]] } == [[2, 404]])
    #expect(later["dropped"] == 0)
  }

  @Test func theMapShowsWhatWasServed() throws {
    let server = try Server("{items: 6, page_size: 2, rules: {when: {page: 1}, insert: 1, delete: {at: tail}}}")
    for page in 1...2 { try server.ask("GET /items?page=\(page)") }
    let cells = try #require(server.control("GET /map")["cells"]?.elements)
    let marks = cells.map { cell in ["once", "twice", "never", "deleted"].first { cell[$0] == 1 } }
    #expect(marks == ["never", "once", "twice", "once", "never", "never", "deleted"])
    #expect(cells[0]["inserted"] == 1)
  }

  @Test(arguments: [
    ("PUT /sandbox", #"{"items": 1, "sede": 2}"#, 400, #"body:1:14: unknown key "sede""#),
    ("PUT /sandbox", #"{"scenarios": ["./mine.yaml"]}"#, 400, "unknown scenario"),
    ("POST /rules", "{", 400, "the JSON ends too soon"), ("POST /verdict", #"{"ids": [{}]}"#, 400, "an id"),
    ("GET /collections/item", "", 404, #"did you mean "items"?"#), ("GET /requests?afer=1", "", 400, "\"after\""),
    ("GET /holds/h?wait=1h", "", 400, "10 minutes"), ("GET /reset", "", 405, "use POST"),
    ("GET /verdit", "", 404, "/_mockpager/verdict"), ("GET /certificate.pem", "", 404, "--tls"),
  ])
  func aRefusedCallSaysWhyAndChangesNothing(line: String, body: String, status: Int, message: String) throws {
    let server = try Server()
    let before = try server.control("GET /sandbox").json
    let reply = try server.control(line, body)
    #expect(reply.status == status)
    #expect(reply["error.message"]?.string?.includes(message) == true, "\(reply.text)")
    #expect(try server.control("GET /sandbox").json == before)
  }

  @Test func foreignOriginsAndHostsAreForbidden() throws {
    let server = try Server()
    let headers = [
      "Origin: https://evil.example", "Host: evil.example", "Origin: http://localhost:3000", "Host: 10.0.2.2",
    ]
    #expect(try headers.map { try server.control("POST /reset", headers: [$0]).status } == [403, 403, 200, 200])
  }

  @Test(arguments: [("*", "https://any.example"), ("*", "null"), ("null", "null")])
  func anOriginThatAnyPageHasOpensAllButTheControlAPI(allowed: String, origin: String) throws {
    let server = try Server { $0.allowedOrigins = [allowed] }
    func ask(_ line: String) throws -> HTTPResponse { try server.ask(line, headers: ["Origin: \(origin)"]) }
    for line in ["GET /items", "OPTIONS /items", "GET /_mockpager/health"] {
      let reply = try ask(line)
      #expect(reply.status < 300 && reply.headers["Access-Control-Allow-Origin"] == origin, "\(line)")
    }
    for line in [
      "GET /_mockpager/requests", "POST /_mockpager/reset", "OPTIONS /_mockpager/reset", "GET /_mockpager",
      "GET /_sandbox/a/_mockpager/requests",
    ] {
      let reply = try ask(line)
      #expect(reply.status == 403 && reply.headers["Access-Control-Allow-Origin"] == nil, "\(line)")
      let advice = origin == "null" ? "null --control-token TOKEN" : origin
      #expect(reply["error.message"]?.string?.hasSuffix("--allow-origin \(advice)") == true)
    }
    #expect(try server.control("GET /requests").text.includes("/items"))
  }

  @Test func aPageGetsInByItsNameOrWithTheToken() throws {
    let origin = "Origin: https://app.example"
    let named = try Server { $0.allowedOrigins = ["*", "https://app.example"] }
    #expect(try named.control("GET /requests", headers: [origin]).status == 200)
    let locked = try Server {
      $0.allowedOrigins = ["*"]
      $0.controlToken = "sesame"
    }
    #expect(try locked.control("GET /requests", headers: [origin]).status == 401)
    #expect(try locked.control("GET /requests", headers: [origin, "Authorization: Bearer sesame"]).status == 200)
  }

  @Test(arguments: ["Forwarded: for=192.0.2.7", "X-Forwarded-For: 192.0.2.7", "X-Real-IP: 192.0.2.7"])
  func aRequestThatAProxyRelaysNeedsAToken(header: String) throws {
    let server = try Server()
    let statuses = try ["/_mockpager/requests", "/_mockpager/health", "/items"].map {
      try server.ask("GET \($0)", headers: [header]).status
    }
    #expect(statuses == [403, 200, 200])
    let locked = try Server { $0.controlToken = "sesame" }
    #expect(try locked.control("GET /requests", headers: [header, "Authorization: Bearer sesame"]).status == 200)
  }

  @Test func aTokenGuardsAllButHealth() throws {
    let server = try Server { $0.controlToken = "sesame" }
    let headers = ["X: y", "Authorization: Bearer sesam", "Authorization: Bearer sesame"]
    #expect(try headers.map { try server.control("GET /sandbox", headers: [$0]).status } == [401, 401, 200])
    #expect(try server.control("GET /health").json == ["status": "ok", "version": .string(Server.version)])
    #expect(try server.ask("GET /items").status == 200)
  }
}

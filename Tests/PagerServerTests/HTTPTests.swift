import PagerCore
import PagerFormats
import PagerServer
import PagerSystem
import PagerTransport
import TestSupport
import Testing

struct HTTPTests {
  @Test func oneConnectionServesHeadErrorsAndPagesInTurn() throws {
    let server = try Server("rules: {insert: 1}")
    let wire = try Wire(to: server)
    let head = try wire.send("HEAD /items").response(hasBody: false)
    #expect(try wire.send("GET /items?page=%FF\u{E9}").response().status == 400)
    let page = try wire.send("GET /items").response()
    #expect(head.headers["Content-Length"] == String(page.body.count))
    #expect(page.ids == ids(1...20))
  }

  @Test(arguments: ["", "rules: {drip: 1s, when: {request: 2}}"])
  func aNotModifiedReplyHasTheLengthOfThePageAndNoBody(rules: String) throws {
    let text = "collections: {c: {count: 3}}\nendpoints: {c: {path: /c, paging: page, etag: true}}\n" + rules
    let server = try Server(config: Config(text: text), options: Server.Options(over: Sockets.self))
    let wire = try Wire(to: server)
    let page = try wire.send("GET /c").response()
    let known = try wire.send("GET /c", headers: ["If-None-Match: *"]).response(hasBody: false)
    #expect(known.status == 304 && known.headers["Content-Length"] == String(page.body.count))
    #expect(try wire.send("GET /c").response().body == page.body)
    withExtendedLifetime(server) {}
  }

  @Test func aRepeatedPageFollowsEachChangeOfHeadersAndItems() throws {
    let server = try Server()
    for _ in 1...3 { #expect(try server.ask("GET /items").ids == ids(1...20)) }
    let origin = "http://localhost:3000"
    #expect(
      try server.ask("GET /items", headers: ["Origin: \(origin)"]).headers["Access-Control-Allow-Origin"] == origin)
    #expect(try server.ask("GET /items").headers["Access-Control-Allow-Origin"] == nil)
    try server.control("POST /collections/items/changes", #"{"move": {"from": 1, "to": "head"}}"#)
    #expect(try server.ask("GET /items").ids == ids([2, 1] + (3...20)))
  }

  @Test func anItemsImageIsAPNGOfTheSizeItNames() throws {
    let server = try Server("latency: 1m")
    let user = try #require(Rig().get("/api/users").items?.first)
    let image = try server.ask("GET \(#require(user["avatar"]?.string).dropFirst("http://localhost".count))")
    #expect(image.headers["Content-Type"] == "image/png")
    #expect(image.body[1..<4] == Array("PNG".utf8)[...] && image.body[16..<24] == [0, 0, 0, 128, 0, 0, 0, 128])
    #expect(try server.ask("GET /_sandbox/a/_images/4096x4097/000000/1.png")["error.code"] == "over-limit")
  }

  @Test(arguments: ["http://localhost:3000", "https://app.localhost", "capacitor://127.0.0.1", "http://[::1]:5173"])
  func aLocalOriginMayReadEveryHeader(origin: String) throws {
    let server = try Server()
    let reply = try server.ask("GET /items", headers: ["Origin: \(origin)"])
    #expect(reply.headers["Access-Control-Allow-Origin"] == origin)
    #expect(reply.headers["Access-Control-Expose-Headers"]?.includes("X-Total-Count") == true)
    #expect(reply.headers["Access-Control-Expose-Headers"]?.hasSuffix(", Date") == true)
    let preflight = try server.ask(
      "OPTIONS /items", headers: ["Origin: \(origin)", "Access-Control-Request-Headers: x-a"])
    #expect((preflight.status, preflight.headers["Access-Control-Allow-Headers"]) == (204, "x-a"))
  }

  @Test func otherOriginsMustBeNamed() throws {
    let server = try Server { $0.allowedOrigins = ["https://app.example"] }
    func allowed(_ origin: String) throws -> String? {
      try server.ask("GET /items", headers: ["Origin: \(origin)"]).headers["Access-Control-Allow-Origin"]
    }
    #expect(try allowed("https://app.example") == "https://app.example")
    #expect(try allowed("http://localhost.example") == nil)
  }

  @Test func aPublicURLBeatsTheHost() throws {
    let server = try Server { $0.publicURL = "https://mock.example/base" }
    #expect(try server.ask("GET /items").link("next") == "https://mock.example/base/items?page=2")
  }

  @Test func anOversizeRequestIsRefusedByName() throws {
    let server = try Server()
    func padding(_ count: Int) -> String { String(repeating: " ", count: count) }
    #expect(try server.ask("GET /items", padding(1 << 20)).status == 200)
    #expect(try server.ask("GET /items", padding(1 << 20 + 1)).text.includes("limited to 1 MiB"))
    #expect(try server.control("POST /reset", padding(2 << 20)).status == 200)
    #expect(try server.ask("GET /items", headers: ["X: a\(padding(32_000))a"]).status == 200)
    #expect(try server.ask("GET /items", headers: ["X: a\(padding(33_000))a"]).text.includes("limited to 32 KiB"))
  }

  @Test func largeCookiesManyHeadersAndLongQueriesAreServed() throws {
    let server = try Server()
    func cookie(_ size: Int) -> [String] { ["Cookie: a=" + String(repeating: "x", count: size)] }
    #expect(try server.ask("GET /items", headers: cookie(16_000)).status == 200)
    #expect(try server.ask("GET /items", headers: cookie(17_800)).text.includes("limited to 34 KiB"))
    #expect(try server.ask("GET /items", headers: (1...400).map { "X-\($0): 1" }).status == 200)
    #expect(try server.ask("GET /items?page=2&q=" + String(repeating: "x", count: 6000)).status == 200)
  }

  @Test func aReplyWhoseHeadersDoNotFitIsRefusedByName() throws {
    let server = try Server()
    #expect(try server.ask("GET /items?page=2&q=" + String(repeating: "x", count: 30_000)).text.includes("34 KiB"))
    #expect(try server.control("GET /requests").items?.first?["outcome"] == "failed")
  }

  @Test(arguments: ["/items", "/items?per_page=10000", "/_mockpager/sandbox"])
  func aClientThatHalfClosesGetsAReplyThatIsNotDelayed(target: String) throws {
    let server = try Server("items: 20000")
    #expect(try Wire(to: server).send("GET \(target)").halfClose().response().status == 200)
  }

  @Test func aQueryOfThousandsOfParametersIsAnswered() throws {
    let server = try Server()
    #expect(try server.ask("GET /api/users?" + String(repeating: "a&", count: 5000) + "page=2").ids == ids(7...12))
  }

  @Test func aConnectionPastTheLimitIsToldSo() throws {
    let server = try Server { $0.connectionLimit = 2 }
    var open = try (0..<2).map { _ in try Wire(to: server) }
    #expect(try open.map { try $0.send("GET /items").response().status } == [200, 200])
    #expect(try server.ask("GET /items").text.includes("limited to 2 open connections"))
    open.removeLast()
    try eventually { try server.ask("GET /items").status == 200 }
  }

  @Test func aTakenPortIsNamed() throws {
    let first = try Server()
    #expect(refusal { try Server { $0.port = first.port } }.includes("cannot listen on port \(first.port)"))
    first.stop()
  }
}

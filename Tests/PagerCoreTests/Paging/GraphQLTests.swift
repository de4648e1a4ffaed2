import PagerCore
import PagerFormats
import PagerHTTP
import PagerServer
import TestSupport
import Testing

struct GraphQLQueryTests {
  private func arguments(_ document: String) -> [String]? {
    GraphQLQuery(document, operationName: nil)?.arguments.map {
      "\($0.path.joined(separator: "/")) \($0.name) \($0.variable ?? "-") \($0.literal?.text ?? "-")"
    }
  }

  @Test(arguments: [
    "{ posts { id } }", "\u{FEFF}query { __typename, posts }",
    "mutation M($a: [ID!]! = [\"{\"] @x) @y(z: {a: 1}) { posts }",
    "# { user }\n{ ... on Query { ... @skip(if: false) { posts } } user }",
    "fragment F on Query { __typename posts } query Q { ...F user }",
    "\"\"\"{ user } \\\"\"\" \"\"\" query Q { posts }",
  ])
  func findsTheFirstField(document: String) {
    #expect(GraphQLQuery(document, operationName: nil)?.firstField?.name == "posts")
  }

  @Test func theNamePicksAmongOperations() {
    let document = "query A { a } query B { mine: b }"
    let query = GraphQLQuery(document, operationName: "B")
    #expect([query?.name, query?.firstField?.name, query?.firstField?.alias] == ["B", "b", "mine"])
    #expect(GraphQLQuery(document, operationName: nil) == nil)
    #expect(GraphQLQuery(document, operationName: "C") == nil)
    #expect(GraphQLQuery("query A { a }", operationName: "")?.name == "A")
  }

  @Test func argumentsHaveThePathsOfTheReply() {
    let document = #"""
      query($c: String, $n: Int = 5) {
        a: user(id: "x\"\u00e9\u{1F600})") @include(if: $c) { ...Posts }
        b: user { ...Posts }
        search(page: {after: $c, by: {field: NAME}}, in: [1.5, true, $c], text: """
          one
            two \"""
        """, none: null)
      }
      fragment Posts on User { posts(first: $n) { id } }
      """#
    #expect(
      arguments(document) == [
        #"a id - "x\"é😀)""#, "a/posts first n 5", "b/posts first n 5", "search page.after c -",
        #"search page.by.field - "NAME""#, "search in - [1.5,true,null]", #"search text - "one\n  two \"\"\"""#,
        "search none - null",
      ])
  }

  @Test(arguments: [
    "", "red shoes", "{ a", "{ a(b: \"c) }", "{ a(b: \"\"\"c) }", "{ a(b: 1e) }", "{ a(b: \"\\u{110000}\") }",
    "{ a } }",
    "fragment F on T { a }", "{ ...F } fragment F on T { ...F }", #"{"a": 1}"#,
  ])
  func refusesWhatIsNoQuery(document: String) { #expect(arguments(document) == nil) }

  @Test func limitsDepthNamesAndSpreading() {
    func nested(_ depth: Int) -> String { String(repeating: "{a", count: depth) + String(repeating: "}", count: depth) }
    #expect(arguments(nested(128)) == [])
    #expect(arguments(nested(129)) == nil)
    #expect(arguments("{a(b:" + String(repeating: "[", count: 100_000)) == nil)
    #expect(arguments("{\(String(repeating: "a", count: 1025))}") == nil)
    let doubling = (0..<60).map { "fragment F\($0) on T { ...F\($0 + 1) ...F\($0 + 1) }" }
    #expect(arguments("{ ...F0 }" + doubling.joined()) == nil)
  }
}

struct GraphQLEndpointTests {
  private static let config: String = """
    collections: {posts: {count: 25}}
    endpoints:
      other: {path: "/{any}", methods: POST, body: other}
      field: {path: /api, operation: [viewer, me], body: field}
      named: {path: /api, operation: Profile, body: named}
      posts:
        path: /api
        operation: posts
        paging: cursor
        position: argument:after
        size: {param: argument:page.size}
        body: {data: "{{items}}", next: "{{next}}"}
    """

  private func ask(_ rig: Rig, _ body: JSON) throws -> HTTPResponse { try rig.post("/api", body.text) }

  @Test func aNameBeatsAFirstFieldWhichBeatsNoOperation() throws {
    let rig = try Rig(Self.config + "\n  rest: {path: /api, methods: POST, body: rest}")
    let cases: [(JSON, JSON)] = [
      (["query": "query Profile { viewer }"], "named"), (["operationName": "Profile"], "named"),
      (["query": "query Other { viewer }", "operationName": .null], "field"), (["query": "{ me: user }"], "field"),
      (["query": "{ who: viewer }"], "field"), (["query": "{ user viewer }"], "rest"),
      (["query": "query Profile { a } query B { me }", "operationName": "B"], "field"),
    ]
    for (body, reply) in cases { #expect(try ask(rig, body).json == reply, "\(body.text)") }
    #expect(try rig.post("/api", "query=%7Bviewer%7D").json == "field")
    for _ in 0..<3 {
      #expect(try rig.get("/api?operationName=Profile&hash=0123456789abcdef").json == "named")
      #expect(try rig.get("/api?query=%7Bviewer++++++%7D&hash=0123456789abcdef").json == "field")
    }
  }

  @Test func aQueryThatNoneMatchesIsRefused() throws {
    let rig = try Rig(Self.config)
    let known = #"; this route has "viewer", "me", "Profile" and "posts""#
    let cases: [(JSON, String)] = [
      (["query": "query Cart { cart }"], #"no endpoint has the operation "Cart" or "cart""# + known),
      ([:], "the request names no operation" + known),
      (["query": "{ viewer"], "the GraphQL query cannot be read: expected a name at byte 9" + known),
      (
        [["query": "{ viewer }"], ["query": "{ viewer }"]],
        "a batch of several queries is not supported; send each in a request of its own"
      ),
      (
        ["operationName": "posts", "query": "{ posts(after: }"],
        "the GraphQL query cannot be read: expected a value at byte 16"
      ),
    ]
    for (body, message) in cases {
      let reply = try rig.post("/api", body.text, headers: [.json])
      #expect(reply.status == 400)
      #expect(reply.json == ["errors": [["message": .string(message)]]])
    }
  }

  @Test func aCursorInTheTextOrInAnyVariableMakesOneWalk() throws {
    let rig = try Rig(Self.config)
    let first = try ask(rig, ["query": "{ posts(page: {size: 10}) { id } }"])
    let second = try ask(rig, ["query": "{ posts(after: \(first["next"]?.text ?? ""), page: {size: 10}) { id } }"])
    let third = try ask(
      rig,
      [
        "query": "query($c: ID, $p: Page) { posts(after: $c, page: $p) { id } }",
        "variables": ["c": second["next"] ?? .null, "p": ["size": 10]],
      ])
    #expect(first.ids + second.ids + third.ids == ids(1...25))
    #expect(try rig.verdict(ids(1...25)).findings.isEmpty)
    #expect(try rig.verdict(ids(1...20)).violations != [])
  }

  @Test func aDottedNameReadsIntoAValueThatIsJSON() throws {
    let rig = try Rig(
      """
      collections: {posts: {count: 6}}
      endpoints:
        posts: {path: /posts, methods: [GET, POST], paging: keyset, position: input.0.after, size: {param: input.0.n}}
      """)
    let input = "input=" + URLText.encode(#"{"0":{"after":2,"n":2}}"#)
    let page = try rig.get("/posts?" + input)
    #expect(page.ids == ["3", "4"])
    #expect(try rig.post("/posts", input).ids == ["3", "4"])
    #expect(try rig.get(#require(page.link("next"))).ids == ["5", "6"])
    #expect(try rig.get(#require(page.link("first"))).ids == ["1", "2"])
  }

  @Test func anExampleReachesItsOwnEndpoint() throws {
    let rig = try Rig(Self.config)
    let config = rig.sandboxes.config
    for endpoint in config.endpoints {
      _ = try rig.post(config.exampleTarget(of: endpoint), "")
      #expect(rig.journal.last?.endpoint === endpoint)
    }
    #expect(config.exampleTarget(of: config.endpoints[3], namesOperation: false) == "/api")
  }

  @Test func twoEndpointsCannotShareAnOperation() {
    let message = refusal { try Config(text: Self.config + "\n  again: {path: /api, operation: me}") }
    #expect(message.includes(#"POST /api for "me" is already the route of "field""#))
  }

  @Test func openAPIDescribesEveryOperationsReply() throws {
    let document = try OpenAPI(config: Config(text: Self.config)).document(server: "", version: "", findingCodes: [])
    let operation = try #require(document[path: ["paths", "/api", "post"]])
    let schema = ["content", "application/json", "schema"]
    #expect(operation["tags"] == ["field", "named", "posts"])
    #expect(
      operation[path: ["responses", "200"] + schema]?["anyOf"]?.elements?.map { $0["type"] } == ["string", "object"])
    #expect(
      operation[path: ["requestBody"] + schema]?["properties"]?.members?.map(\.key) == ["query", "operationName"])
  }
}

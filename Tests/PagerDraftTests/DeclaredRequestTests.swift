import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

/// Lists that a description declares in unusual places.
struct DeclaredRequestTests {
  @Test func aSearchMayBeAnsweredWithA201() throws {
    let search = "{properties: {start: INT, end: INT, startRow: INT, numberOfResults: INT}}"
    let rig = try Mock(
      describing: """
        /find: {post: {requestBody: {content: {application/json: {schema: {properties: {search: \(search)}}}}},
          responses: {'201': {content: {application/json: {schema: {properties: {data: LIST, total: INT}}}}}}}}
        """
    ).rig
    #expect(try rig.post("/find", #"{"search": {"startRow": 2, "numberOfResults": 2}}"#).ids == ["3", "4"])
  }

  @Test func aCreationIsNoListWhateverItTakes() throws {
    let mock = try Mock(
      describing: """
        /me: {get: {REPLY({properties: {age: INT}})REPLY}},
        /things: {post: {parameters: [{name: offset, in: query}, {name: limit, in: query}],
          responses: {'201': {content: {application/json: {schema: {properties: {id: INT, parts: LIST}}}}}}}}
        """)
    #expect(!mock.draft.yaml.includes("paging:"))
  }

  @Test func aParameterMayHoldJSON() throws {
    let content = "{application/json: {schema: {properties: {offset: INT, limit: INT}}}}"
    let rig = try Mock(
      describing: "/things: {get: {parameters: [{name: q, in: query, content: \(content)}], REPLY(LIST)REPLY}}"
    ).rig
    #expect(try rig.get("/things?q=" + URLText.encode(#"{"offset": 2, "limit": 1}"#)).ids == ["3"])
  }

  @Test func proseMakesNoSizeOfAPage() throws {
    let mock = try Mock(query: ["page": "{type: integer, description: Page number to fetch.}"], reply: "LIST")
    #expect(try mock.rig.get("/things?page=2").ids.first == "21")
  }

  @Test func aReplyShowsItsPagingUnderWrappers() throws {
    let result = "{properties: {things: LIST, page: INT, pages: INT}}"
    let mock = try Mock(query: [:], reply: "{properties: {response: {properties: {result: \(result)}}}}")
    #expect(try mock.rig.get("/things?page=2")["response.result.page"] == 2)
  }

  @Test func whatIsNotDeclaredIsAGuess() throws {
    #expect(try Mock(query: [:], reply: "{type: object}").guesses("body"))
    #expect(try Mock(query: ["page": "INT"], reply: "{properties: {things: LIST}}").guesses("body"))
    let reply = "{properties: {fields: LIST, data: {type: object}, total: INT}}"
    #expect(try Mock(query: ["page": "INT"], reply: reply).guesses("fields"))
  }

  @Test(arguments: [("The default value is 50.", 50, false), ("How many.", 20, true), ("Defaults to 1,000.", 20, true)])
  func aSizeThatNothingGivesIsAGuess(prose: String, size: Int, isGuess: Bool) throws {
    let mock = try Mock(query: ["page": "INT", "limit": "{type: integer, description: '\(prose)'}"], reply: "LIST")
    #expect(try mock.rig.get("/things").ids.count == size && mock.guesses("size") == isGuess)
  }

  @Test func anExampleOfZeroShowsTheBase() throws {
    let mock = try Mock(query: ["page": "{type: integer, example: 0}"], reply: "LIST")
    #expect(try mock.rig.get("/things?page=0").ids.first == "1" && mock.guesses("base"))
  }

  @Test(arguments: [("TEXT", false), ("{type: string, minLength: 37}", true)])
  func aCursorThatItsSchemaMayRefuseIsAGuess(schema: String, isGuess: Bool) throws {
    let mock = try Mock(query: ["cursor": schema], reply: "{properties: {data: LIST, next_cursor: TEXT}}")
    #expect(mock.guesses("paging") == isGuess)
  }
}

import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

/// Descriptions that are vague, or at odds with themselves.
struct LooseDescriptionTests {
  private func text(_ prose: String) -> String { "{type: string, description: '\(prose)'}" }

  @Test func aNumberMayBeDeclaredAsText() throws {
    let mock = try Mock(
      query: ["page": text("Pages start at 1."), "display_size": text("Number of results to show per page.")],
      reply: "{properties: {data: LIST, current_page: TEXT, page_count: TEXT, next_page: TEXT}}")
    let page = try mock.rig.get("/things?page=2&display_size=5")
    #expect(page.ids.first == "6" && page["current_page"] == "2" && page["page_count"] == "19")
  }

  @Test func anOffsetIsACursorWhereItsProseNamesAField() throws {
    let mock = try Mock(
      query: ["offset": text("Send the lastKey of a reply.")], reply: "{properties: {data: LIST, lastKey: TEXT}}")
    _ = try mock.walk("/things") { $0["lastKey"]?.string.map { "/things?offset=\($0)" } }
  }

  @Test func aNextNumberForAfterIsAnID() throws {
    let mock = try Mock(
      query: ["after": "INT", "before": "INT", "limit": "INT"], reply: "{properties: {data: LIST, next: INT}}")
    #expect(try mock.rig.get("/things?after=7&limit=2")["next"] == 9 && mock.draft.yaml.includes("paging: keyset"))
  }

  @Test func proseMakesATotalOfASecondCount() throws {
    let mock = try Mock(
      query: ["criteria[currentPage]": "INT"],
      reply: "{properties: {things: LIST, total: INT, things_count: {type: integer, description: All that match.}}}")
    #expect(try mock.rig.get("/things?criteria[currentPage]=5")["things_count"] == 95)
  }

  @Test(arguments: [
    ("total", "{type: integer, description: The total number of pages.}", 5 as JSON),
    ("page_count", "{type: integer, description: How many this page has.}", 15),
    ("size", "{type: integer, description: The total of the query.}", 95),
    ("count", "{type: integer, description: Items per page.}", 20), ("thing_count", "TEXT", "95"),
    ("last_page", "TEXT", "5"),
  ])
  func aNumberIsWhatItIsSaidToBe(key: String, schema: String, expected: JSON) throws {
    let mock = try Mock(
      query: ["page": "INT"], reply: "{properties: {data: LIST, links: {properties: {last: TEXT}}, \(key): \(schema)}}")
    #expect(try mock.rig.get("/things?page=5")[key] == expected)
  }

  @Test func aPositionThatMayBeOfAnotherKindIsAGuess() throws {
    let offset = "{type: integer, description: The page to fetch.}"
    #expect(try Mock(query: ["offset": offset], reply: "LIST").guesses("paging"))
    let reply = "{properties: {data: LIST, next: {type: string, nullable: true}}}"
    #expect(try Mock(query: ["cursor": "TEXT"], reply: reply).guesses("next"))
  }

  @Test func aCountToSkipIsNoSize() throws {
    let mock = try Mock(query: ["skipCount": "INT", "maxItems": "INT"], reply: "LIST")
    #expect(try mock.rig.get("/things?skipCount=3&maxItems=2").ids == ["4", "5"])
  }

  @Test(arguments: [("page", "1"), ("offset", "0")])
  func anUndeclaredPositionStartsWhereMostDo(name: String, first: String) throws {
    let mock = try Mock(
      query: [:],
      reply: "{properties: {data: LIST, meta: {properties: {paging: {properties: {\(name): INT, object_count: INT}}}}}}"
    )
    let page = try mock.rig.get("/things?\(name)=\(first)")
    #expect(page["data"]?.elements?.first?["id"] == 1 && page["meta.paging.object_count"] == 95)
  }

  @Test func theSchemaOfOneItemMayStandForItsList() throws {
    let mock = try Mock(query: ["page": "INT", "per_page": "INT"], reply: "{properties: {id: INT, parts: LIST}}")
    #expect(try mock.rig.get("/things?page=2&per_page=2").ids == ["3", "4"] && mock.guesses("body"))
  }

  @Test func aPagedReplyFindsItsParameter() throws {
    let numbered = try Mock(query: ["year": "INT", "p": "INT"], reply: "{properties: {data: LIST, page: INT}}")
    #expect(try numbered.rig.get("/things?p=5").ids.count == 15 && numbered.guesses("position"))
    let opaque = try Mock(query: ["q": "TEXT", "token": "TEXT"], reply: "{properties: {data: LIST, next: TEXT}}")
    _ = try opaque.walk("/things") { $0["next"]?.string.map { "/things?token=\($0)" } }
  }

  @Test func aCursorWithNoParameterIsNoLink() throws {
    let links = "{properties: {links: {properties: {next: \(text("The next cursor."))}}}}"
    let mock = try Mock(query: [:], reply: "{properties: {data: LIST, meta: \(links)}}")
    _ = try mock.walk("/things") { $0["meta.links.next"]?.string.map { "/things?cursor=\($0)" } }
  }

  @Test func anExampleOfOneDoesNotMoveAnOffset() throws {
    let mock = try Mock(
      query: ["offset": "INT", "items": text("Number of things.")],
      reply: "{properties: {data: LIST, offset: {type: integer, example: 1}, hasMore: {}}}")
    let page = try mock.rig.get("/things?offset=1&items=2")
    #expect(page.ids == ["2", "3"] && page["hasMore"] == true)
  }

  @Test func aPositionThatIsSaidToBeAnIDTakesOne() throws {
    let mock = try Mock(
      query: ["after": text("The ID of a thing.")], reply: "{properties: {data: LIST, next_cursor: TEXT}}")
    #expect(try mock.rig.get("/things?after=93").ids == ["94", "95"])
    _ = try mock.walk("/things") { $0["next_cursor"]?.string.map { "/things?after=\($0)" } }
  }

  @Test(arguments: [("default: 0", "", true), ("default: 1", "example: 0", true), ("default: 0", "example: 0", false)])
  func aBaseIsAGuessUnlessItsSignsAgree(asked: String, echoed: String, isGuess: Bool) throws {
    let mock = try Mock(
      query: ["page": "{type: integer, \(asked)}"],
      reply: "{properties: {data: LIST, page: {type: integer, \(echoed)}}}")
    #expect(mock.guesses("base") == isGuess)
  }

  @Test func aPageMayBeInThePath() throws {
    let mock = try Mock(
      describing: "'/things/{page}': {get: {parameters: [{name: page, in: path, schema: INT}], REPLY(LIST)REPLY}}")
    #expect(try mock.rig.get("/things/5").ids.count == 15)
  }

  @Test func aBoundInBracketsIsNeitherSizeNorPosition() throws {
    let mock = try Mock(query: ["price[max]": "INT", "made[after]": "TEXT", "page": "INT"], reply: "LIST")
    #expect(try mock.rig.get("/things?price[max]=3&page=2").ids.count == 20 && !mock.guesses("position"))
  }

  @Test(arguments: [
    ("/people", "post", "first_name", "{properties: {first_name: TEXT, parts: LIST}}"),
    ("/people/{id}", "get", "token", "{properties: {anchor: TEXT, parts: LIST}}"),
    ("/people", "get", "q", "{properties: {parts: LIST, links: {items: {properties: {rel: TEXT, href: TEXT}}}}}"),
  ])
  func aFaintSignMakesNoList(path: String, method: String, name: String, reply: String) throws {
    let parameter = "{name: \(name), in: query, description: The \(name)., schema: TEXT}"
    let mock = try Mock(
      describing: """
        '\(path)': {\(method): {parameters: [\(parameter)], REPLY(\(reply))REPLY}}, /me: {get: {REPLY(TEXT)REPLY}}
        """)
    #expect(!mock.draft.yaml.includes("paging:"))
  }

  @Test func aCurrentPageMayBeACursor() throws {
    let mock = try Mock(
      query: ["cursor": "TEXT"],
      reply: "{properties: {data: LIST, next_page: TEXT, current_page: \(text("A cursor."))}}")
    let next = try #require(mock.rig.get("/things")["next_page"]?.string)
    #expect(try mock.rig.get("/things?cursor=\(next)")["current_page"] == .string(next))
  }

  @Test func aKeyComesBackUnderItsOwnName() throws {
    let mock = try Mock(
      query: ["pagination_key": text("Key for paginating.")], reply: "{properties: {data: LIST, pagination_key: TEXT}}")
    _ = try mock.walk("/things") { $0["pagination_key"]?.string.map { "/things?pagination_key=\($0)" } }
  }

  @Test func aParameterThatIsNotUsedLoses() throws {
    let mock = try Mock(
      query: ["cursor": text("Not in use."), "offset": "INT", "size": "INT", "count": "INT"],
      reply: "{properties: {data: LIST}}")
    #expect(try mock.rig.get("/things?offset=3&count=2").ids == ["4", "5"])
  }

  @Test func aHeaderMayHaveItsMakersName() throws {
    let mock = try Mock(query: ["page": "INT"], reply: "LIST", more: "description: See X-Acme-Total-Count.")
    #expect(try mock.rig.get("/things").headers["X-Acme-Total-Count"] == "95" && !mock.guesses("headers"))
  }

  @Test func linksBesidePageNumbersLeadByPage() throws {
    let mock = try Mock(
      query: [:],
      reply: "{properties: {data: LIST, meta: {properties: {next: {properties: {href: TEXT}}, last_page: INT}}}}")
    #expect(try mock.walk("/things") { $0["meta.next.href"]?.string }[0]["meta.last_page"] == 5)
  }

  @Test(arguments: [
    "{'201': {content: {application/json: {schema: {properties: {import_errors: LIST}}}}}, default: {}}",
    "{'200': {schema: {properties: {validation_errors: LIST, box: {properties: {items: LIST}}}}}}",
    "{'200': {schema: {properties: {rows: {type: array}}}}}",
    "{'200': {content: {$ref: '#/paths/x-shared'}}}",
    #"{'200': {examples: {application/json: '{"rows": [{"id": 1}]}'}}}"#,
    "{'200': {schema: {properties: {items: LIST, search_criteria: {properties: {sort_things: LIST}}}}}}",
    "{'200': {schema: {properties: {box: {properties: {items: LIST}}}, example: {items: [{id: 1}]}}}}",
  ])
  func theListIsFound(responses: String) throws {
    let mock = try Mock(
      describing: """
        /things: {get: {parameters: [{name: page, in: query, schema: INT}], responses: \(responses)}},
        x-shared: {application/json: {schema: LIST}}
        """)
    let page = try mock.rig.get("/things?page=5").json
    let lists = [[], ["import_errors"], ["rows"], ["items"], ["box", "items"]].compactMap { page[path: $0]?.elements }
    #expect(lists.map(\.count) == [15])
  }

  @Test(arguments: [
    ("LIST", "headers"), ("LIST", "size"), ("{properties: {data: LIST, hit_tally: INT}}", "hit_tally"),
    ("{oneOf: [LIST, {properties: {data: LIST}}]}", "body"),
    ("{properties: {data: LIST}, additionalProperties: false, example: {rows: []}}", "data"),
    ("{properties: {parts: LIST}, example: {things: [{id: 1}]}}", "things"),
  ])
  func whatIsLeftOpenIsAGuess(reply: String, key: String) throws {
    #expect(try Mock(query: ["page": "INT"], reply: reply).guesses(key))
  }

  @Test func aListWithNoKnownPositionMayStillPage() throws {
    #expect(try Mock(query: ["seite": "INT"], reply: "LIST").guesses("body"))
  }

  @Test func aNumberThatLeadsOnMayBeATime() throws {
    let until = "{type: integer, description: Only those before this timestamp.}"
    let reply = "{oneOf: [{type: object}, {properties: {things: LIST, pagination: {properties: {next: INT}}}}]}"
    let mock = try Mock(query: ["until": until], reply: reply)
    _ = try mock.walk("/things") { $0["pagination.next"]?.int.map { "/things?until=\($0)" } }
    #expect(mock.guesses("position"))
  }

  @Test func whatNoParameterTakesBackIsALink() throws {
    let mock = try Mock(query: [:], reply: "{properties: {things: LIST, next_page: {type: string, nullable: true}}}")
    #expect(try mock.walk("/things?per_page=50") { $0["next_page"]?.string }.count == 2)
  }

  @Test(arguments: [
    ("{type: integer, description: 'The page. Defaults to 0.'}", "INT", false),
    ("{type: integer, default: 1}", "{type: integer, example: 0}", true),
  ])
  func signsThatDisagreeOnTheBaseMakeAGuess(parameter: String, echo: String, isGuess: Bool) throws {
    let mock = try Mock(query: ["page": parameter], reply: "{properties: {data: LIST, pageIndex: \(echo)}}")
    #expect(try mock.rig.get("/things")["pageIndex"] == (isGuess ? 1 : 0) && mock.guesses("base") == isGuess)
  }

  @Test func aBareListWithABoundForItsOffsetHasGuessesOnBoth() throws {
    let mock = try Mock(query: ["offset": "{type: integer, description: Timestamp to go on from.}"], reply: "LIST")
    #expect(mock.guesses("paging") && mock.guesses("body"))
    let plain = try Mock(query: ["offset": "INT"], reply: "{properties: {data: LIST, total: INT}}")
    #expect(!plain.guesses("paging") && !plain.guesses("body"))
  }

  @Test func neitherARangeNorAnOpaqueKeyMakesAList() throws {
    let mock = try Mock(
      query: ["startAt": "INT", "endAt": "INT", "quotaUser": text("An opaque string for a user.")], reply: "LIST")
    #expect(!mock.draft.yaml.includes("paging:") && mock.guesses("body"))
  }
}

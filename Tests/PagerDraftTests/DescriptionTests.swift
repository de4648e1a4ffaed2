import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct DescriptionTests {
  private static let link = "{type: string, format: uri, nullable: true}"

  @Test func aBoundOnTheIDIsAFilterBesideAnOffset() throws {
    let mock = try Mock(
      query: ["id__gt": "{type: array, items: INT}", "limit": "INT", "offset": "INT"],
      reply: "{properties: {next: \(Self.link), results: LIST}}")
    #expect(try mock.walk("/things") { $0["next"]?.string }.count == 5)
    #expect(try mock.rig.get("/things?id__gt=90&offset=3").ids == ["94", "95"])
  }

  @Test func twoPositionsAreAGuess() throws {
    let mock = try Mock(
      query: ["page": "INT", "cursor": "TEXT"], reply: "{properties: {data: LIST, next_cursor: TEXT}}")
    #expect(mock.draft.yaml.includes("position: cursor  # guess: that clients page by this, and not by page"))
  }

  @Test(arguments: [
    ("count", "", 95, true), ("results", "Total things over all pages.", 95, false),
    ("count", "How many are in this reply.", 20, false),
  ])
  func proseSaysWhatACountIs(key: String, prose: String, expected: Int, isGuess: Bool) throws {
    let mock = try Mock(
      query: ["page": "INT"], reply: "{properties: {data: LIST, \(key): {type: integer, description: '\(prose)'}}}")
    #expect(try mock.rig.get("/things?page=2")[key] == .int(expected))
    #expect(mock.draft.yaml.includes("}}\"  # guess: not") == isGuess)
  }

  @Test func aPagedReplyNeedsNoParameter() throws {
    let mock = try Mock(
      query: [:], reply: "{properties: {data: LIST, page: INT, pages: INT, per_page: INT, totalRowCount: INT}}")
    let first: JSON = ["data": 0, "page": 1, "pages": 14, "per_page": 7, "totalRowCount": 95]
    #expect(try mock.rig.get("/things?per_page=7").json.merging(["data": 0]) == first)
    #expect(try mock.rig.get("/things?page=5").ids.count == 15 && mock.guesses("position"))
  }

  @Test func eachStringOfAListIsAnID() throws {
    let mock = try Mock(query: ["page": "INT", "limit": "INT"], reply: "{type: array, items: TEXT}")
    #expect(try mock.rig.get("/things?page=2&limit=2").json == ["3", "4"])
  }

  @Test func beforeATimeIsAKeysetThatIsNewestFirst() throws {
    let mock = try Mock(
      query: ["before": "TIME", "limit": "INT"],
      reply: "{properties: {has_more: {type: boolean}, items: {items: {properties: {id: INT, seen_at: TIME}}}}}")
    let pages = try mock.walk("/things") {
      $0["has_more"] == true ? $0.items?.last?["seen_at"]?.string.map { "/things?before=\($0)" } : nil
    }
    let times = pages.flatMap { $0.items ?? [] }.compactMap { $0["seen_at"]?.string }
    #expect(times == times.sorted(by: >) && mock.guesses("key"))
  }

  @Test func aBareListWithBeforeAndAfterIsReadBackInTime() throws {
    let mock = try Mock(query: ["before": "TEXT", "after": "TEXT", "limit": "INT"], reply: "LIST")
    #expect(try mock.walk("/things") { $0.ids.last.map { "/things?before=\($0)" } }[0].ids.first == "95")
    #expect(try mock.rig.get("/things?after=93").ids == ["95", "94"] && mock.guesses("position"))
  }

  @Test func aKeysetOfNumbersStartsFromAny() throws {
    let mock = try Mock(query: ["after_id": "INT"], reply: "{properties: {data: LIST, has_more: {type: boolean}}}")
    #expect(try mock.rig.get("/things?after_id=0").ids.first == "1")
  }

  @Test func headersFollowTheListWhetherDeclaredOrNamedInProse() throws {
    let mock = try Mock(
      describing: """
        /things: {get: {description: 'See the Link header and `X-Total-Count`.', parameters: [{name: page, in: query, schema: INT}],
          responses: {'200': {headers: {X-HasMore: {schema: {type: boolean}}}, content: {application/json: {schema: LIST}}}}}}
        """)
    let pages = try [4, 5].map { try mock.rig.get("/things?page=\($0)").headers }
    #expect(pages.map { $0["X-HasMore"] } == ["true", "false"] && pages[0]["X-Total-Count"] == "95")
    #expect(pages[0]["Link"]?.includes("page=5") == true)
  }

  @Test(arguments: [
    ("starting_after", "last", "The cursor of the final one."), ("starting_after", "last", ""),
    ("iterator", "iterator", ""), ("spot", "next_spot", ""),
  ])
  func aPositionUnderAnyNameLeadsOn(parameter: String, key: String, prose: String) throws {
    let mock = try Mock(
      query: [parameter: "TEXT", "limit": "INT"],
      reply: "{properties: {data: LIST, more: {type: boolean}, \(key): {type: string, description: '\(prose)'}}}")
    _ = try mock.walk("/things") { $0["more"] == true ? "/things?\(parameter)=\($0[key]?.string ?? "")" : nil }
  }

  @Test func aTokenWithNowhereToComeFromGetsALink() throws {
    let mock = try Mock(query: ["page_token": "TEXT"], reply: "LIST")
    #expect(try mock.rig.get("/things").headers["Link"]?.includes("page_token=") == true && mock.guesses("Link"))
  }

  @Test func proseTellsACursorFromALinkAndFromAnID() throws {
    let next = "{type: string, description: The cursor of the next page.}"
    let listed = try Mock(
      query: ["cursor": "TEXT"], reply: "{properties: {data: LIST, links: {properties: {next: \(next)}}}}")
    _ = try listed.walk("/things") { $0["links.next"]?.string.map { "/things?cursor=\($0)" } }
    let bare = try Mock(query: ["after": "{type: string, description: An opaque cursor.}"], reply: "LIST")
    _ = try bare.walk("/things") { $0.link("next") }
  }

  @Test func proseShowsWhatNoNameDoes() throws {
    func number(_ prose: String) -> String { "{type: integer, description: '\(prose)'}" }
    let mock = try Mock(
      query: ["at": number("The offset, starting at 1."), "amount": number("How many things to return.")],
      reply: """
        {properties: {data: LIST, remainingItemCount: INT, next: {type: string, description: Path to the next page.},
          outcome: {type: string, description: Says whether a page follows.}}}
        """)
    let page = try mock.rig.get("/things?at=3&amount=2")
    #expect(page.ids == ["3", "4"] && page["remainingItemCount"] == 91 && page["next"] == "/things?at=5&amount=2")
    #expect(mock.guesses("position") && mock.guesses("outcome") && !mock.guesses("base"))
    #expect(try Mock(query: ["page": "INT", "gulp": "INT"], reply: "LIST").guesses("size"))
  }

  @Test func whatOneOperationLeavesOutAnotherShows() throws {
    let get = "get: {parameters: [{name: cursor, in: query, schema: TEXT}]"
    let mock = try Mock(
      describing: """
        /things: {\(get), REPLY({properties: {data: LIST}})REPLY}},
        /others: {\(get), REPLY({properties: {data: LIST, meta: {properties: {next_cursor: TEXT}}}})REPLY}}
        """)
    _ = try mock.walk("/things") { $0["meta.next_cursor"]?.string.map { "/things?cursor=\($0)" } }
    #expect(mock.guesses("meta"))
  }

  @Test func anExampleShowsThatLinksAreRelative() throws {
    let mock = try Mock(
      query: ["page": "INT"],
      reply:
        "{properties: {data: LIST, next_uri: \(Self.link)}, example: {first_uri: '/things?page=1', next_uri: null}}")
    #expect(try mock.rig.get("/things")["next_uri"] == "/things?page=2")
  }

  @Test func everyNameOfTheSizeSetsItUpToAnExclusiveMaximum() throws {
    let mock = try Mock(
      query: [
        "per_page": "{type: integer, deprecated: true}", "page": "INT",
        "limit": "{type: integer, exclusiveMaximum: 51}",
      ], reply: "LIST")
    #expect(
      try ["per_page=3", "limit=4", "limit=90"].map { try mock.rig.get("/things?" + $0).ids.count } == [3, 4, 50])
  }

  @Test func valuesFitTheirSchemas() throws {
    let item = """
      {properties: {id: {type: string, pattern: '^TH[0-9a-f]{8}$'}, url: {type: string, format: uri},
        size: {enum: [7, 8], allOf: [{oneOf: [{const: 1}, {const: 7}, {const: 8}]}]}, for: {enum: [men's, 'a "b"', kids]}}}
      """
    let mock = try Mock(
      query: ["page": "INT"],
      reply: """
        {properties: {data: {items: \(item)}, url: {type: string, pattern: ^/things}, kind: TEXT, colour: TEXT},
          x-kinds: [{kind: ThingList}], example: {colour: red}}
        """)
    let page = try mock.rig.get("/things")
    let items = try #require(page.items)
    #expect(
      [page["url"], page["kind"], page["colour"], items[0]["id"]] == ["/things", "ThingList", "red", "TH00000001"])
    #expect(Set(items.map { $0["size"] }) == [7, 8] && Set(items.map { $0["for"] }) == ["men's", #"a "b""#, "kids"])
    #expect(try mock.rig.get(#require(items[3]["url"]?.string)).json == items[3])
  }

  @Test func theExtensionsOfSDKsAreWalkedAsTheirSDKsWalk() throws {
    let azure = try Mock(
      describing:
        "/things: {post: {x-ms-pageable: {nextLinkName: nextLink}, REPLY({properties: {value: LIST, nextLink: TEXT}})REPLY}}"
    )
    #expect(try azure.rig.get(#require(azure.rig.post("/things", "{}")["nextLink"]?.string)).ids.first == "21")

    func speakeasy(_ input: String, _ output: String) -> String {
      "x-speakeasy-pagination: {inputs: [{name: \(input), type: cursor}], outputs: {nextCursor: \"\(output)\"}}"
    }
    let last = try Mock(
      query: ["since": "TEXT"], reply: "{properties: {rows: {items: {properties: {id: INT, made: TIME}}}}}",
      more: speakeasy("since", "$.rows[-1].made"))
    _ = try last.walk("/things") { $0["rows"]?.elements?.last?["made"]?.string.map { "/things?since=\($0)" } }
    let header = try Mock(
      describing: """
        /things: {get: {parameters: [{name: X-Spot, in: header, schema: TEXT}], \(speakeasy("X-Spot", "$['on-ward']")),
          REPLY({properties: {data: LIST, on-ward: TEXT}})REPLY}}
        """)
    let spot = try #require(header.rig.get("/things")["on-ward"]?.string)
    #expect(try header.rig.get("/things", headers: [HTTPHeader("X-Spot", spot)]).ids.first == "21")

    let fern = try Mock(
      query: [:], reply: "{properties: {data: LIST, sequel: TEXT}}",
      more: "x-fern-pagination: {next_path: $response.sequel, results: $response.data}")
    #expect(try fern.walk("/things") { $0["sequel"]?.string }[0]["sequel"]?.string?.hasPrefix("/things?") == true)
  }

  @Test func linksFormsAndJSONAfterOtherContentAreRead() throws {
    let mock = try Mock(
      describing: """
        /things: {post: {operationId: list,
          requestBody: {content: {application/x-www-form-urlencoded: {schema: {properties: {at: TEXT, limit: INT}}}}},
          responses: {'200': {links: {next: {operationId: list, parameters: {at: '$response.body#/meta/then'}}},
            content: {application/x-ndjson: {schema: TEXT},
              application/json: {schema: {properties: {data: LIST, meta: {properties: {then: TEXT}}}}}}}}}}
        """)
    let at = try #require(mock.rig.post("/things?limit=3", "{}")["meta.then"]?.string)
    #expect(try mock.rig.post("/things?limit=2&at=\(at)", "{}").ids == ["4", "5"])
  }

  @Test func aPositionMayStandInsideAnObjectOfTheBody() throws {
    let body = "{properties: {options: {properties: {count: INT, offset: INT, colour: TEXT}}}}"
    let mock = try Mock(
      describing: """
        /things/get: {post: {requestBody: {content: {application/json: {schema: \(body)}}},
          REPLY({properties: {owners: LIST, things: LIST}})REPLY}}
        """)
    let page = try mock.rig.post("/things/get", #"{"options": {"offset": 4, "count": 1}}"#)
    #expect(page["things"]?.elements?.map { $0["id"] } == [5])
  }

  @Test func anOperationInAnotherFileIsNamed() {
    let message = refusal { try Mock(describing: "/things: {get: {$ref: ops/list.yml}}") }
    #expect(message.includes("\"ops/list.yml\"") && message.includes("bundle"))
  }

  @Test func parametersThatNameFieldsFilterSortAndStamp() throws {
    let mock = try Mock(
      query: [
        "page": "INT", "limit": "INT", "state": "{enum: [open, shut]}", "kind": "{enum: [a, all]}",
        "modified_since": "TIME", "created_before": "TIME", "sort": "{enum: [created, fame]}",
        "direction": "{enum: [asc, desc]}",
      ],
      reply: """
        {items: {properties: {id: INT, state: {enum: [open, shut]}, kind: {enum: [a, b]}, created_at: TIME,
          updatedAt: {type: string, format: date-time, nullable: true}}}}
        """)
    func ids(_ query: String) throws -> [String] { try mock.rig.get("/things?limit=95&" + query).ids }
    #expect(try ids("state=open").count + ids("state=shut").count == 95 && ids("state=open").count < 95)
    #expect(try ids("modified_since=2024-01-01T02:00:00Z&created_before=2024-01-01T04:00:00Z") == ["3", "4"])
    #expect(try ids("sort=created&direction=desc").first == "95" && ids("sort=fame&kind=all").count == 95)
    #expect(mock.rig.sandboxes.config.datasets[0].tracking?.updated?.field.path == ["updatedAt"])
    #expect(mock.draft.notes.contains { $0.hasPrefix("GET /things ignores `kind`;") })
  }

  @Test func proseGivesTheUnitOfAnEpoch() throws {
    let mock = try Mock(
      query: ["page": "INT", "updated_since": "{type: integer, description: Unix seconds.}"],
      reply: "{items: {properties: {id: INT, updated: {type: integer, description: Epoch milliseconds.}}}}")
    #expect(try mock.rig.get("/things?updated_since=1704070800").items?[0] == ["id": 2, "updated": 1_704_070_800_000])
  }

  @Test func itemsChildrenAndOtherCallsAreServed() throws {
    let list = "get: {parameters: [{name: page, in: query, schema: INT}], REPLY"
    let paths = """
      /things: {\(list)(LIST)REPLY}},
      '/things/{thing_id}': {get: {REPLY({properties: {data: {properties: {id: INT, note: TEXT}}}})REPLY}},
      '/things/{thing_id}/parts': {\(list)({items: {properties: {id: INT, thing_id: INT}}})REPLY}},
      '/things/{slug}/tags': {\(list)(LIST)REPLY}},
      /me: {get: {REPLY({properties: {role: {const: admin}, seen: {type: [string, 'null'], format: date}}})REPLY}}
      """
    let rig = try Mock(describing: paths).rig
    #expect(
      try rig.get("/things/7")["data"] == rig.get("/things").items?[6] && rig.get("/things/7")["data.note"] != nil)
    #expect(try rig.get("/things/7/parts").items?[0]["thing_id"] == 7 && rig.get("/things/999/parts").status == 404)
    #expect(try rig.get("/things/any/tags").status == 200)
    #expect(try rig.get("/me").json == ["role": "admin", "seen": "2024-01-01"])
    #expect(try Mock(describing: paths, only: ["/things"]).rig.get("/me").status == 404)
  }
}

import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct ResponseTests {
  @Test(arguments: [
    ("more_records", true), ("done", false), ("end_of_stream", false), ("IsTruncated", true), ("hasmore", true),
  ])
  func anEndFlagFollowsTheList(key: String, saysMore: Bool) throws {
    let mock = try Mock(#"{"data": ITEMS, "info": {"page": 1, "\#(key)": \#(saysMore)}}"#, at: "kit?page=1&per_page=2")
    let pages = try mock.walk("/kit") {
      $0["info.\(key)"] == .bool(saysMore) ? "/kit?page=\(($0["info.page"]?.int ?? 0) + 1)" : nil
    }
    #expect(pages.count == 48 && mock.draft.notes[0].includes("page paging by `page`; 95 items in 48 pages"))
  }

  @Test(arguments: ["max_id", "offset", "page", "cursor"]) func theLargestPositionIsNoCrash(parameter: String) throws {
    let mock = try Mock(#"{"data": ITEMS, "next_\#(parameter)": 7}"#, at: "kit?\(parameter)=\(Int.max)")
    #expect(try mock.rig.get("/kit")["data"]?.elements?.isEmpty == false)
  }

  @Test func totalsAndSizesFollowTheList() throws {
    let mock = try Mock(
      #"{"hits": ITEMS, "nbHits": 105, "page": 0, "nbPages": 53, "hitsPerPage": 2}"#, at: "find?page=0&hitsPerPage=2")
    #expect(
      try mock.rig.get("/find?page=2&hitsPerPage=50").json.merging(["hits": 0]) == [
        "hits": 0, "nbHits": 105, "page": 2, "nbPages": 3, "hitsPerPage": 50,
      ])
  }

  @Test(arguments: [
    (#""metadata": {"continue": "dG9rZW4"}"#, "metadata.continue", "continue"),
    (#""meta": {"result_count": 2, "next_token": "dG9rZW4"}"#, "meta.next_token", "pagination_token"),
    (
      #""paging": {"next": {"after": "dG9rZW4", "link": "https://real.test/kit?after=dG9rZW4"}}"#, "paging.next.after",
      "after"
    ),
    (#""offset": "itr/rec""#, "offset", "offset"),
  ])
  func aTokenIsSentBackUnderItsOwnName(envelope: String, path: String, parameter: String) throws {
    let mock = try Mock(#"{"rows": ITEMS, \#(envelope)}"#, at: "kit?limit=2")
    let last = try mock.walk("/kit") { $0[path]?.string.map { "/kit?\(parameter)=\($0)" } }.last
    #expect(last?["paging.next"] == nil && [nil, 1].contains(last?["meta.result_count"]))
  }

  @Test(arguments: [
    (#""after_url": "https://real.test/kit?cursor=dG9rZW4", "after_cursor": "dG9rZW4""#, "after_url", "cursor"),
    (
      #""paging": {"next": "https://real.test/kit?access_token=hush&until=1600000000&__paging_token=dG9rZW4"}"#,
      "paging.next", "__paging_token"
    ),
    (#""page": 0, "next_page_uri": "/kit?PageSize=2&Page=1""#, "next_page_uri", "Page"),
    (#""totalSize": 9, "done": false, "nextRecordsUrl": "/kit/01gQ-2""#, "nextRecordsUrl", "cursor"),
  ])
  func aLinkLeadsToTheMock(envelope: String, path: String, position: String) throws {
    let mock = try Mock(#"{"rows": ITEMS, \#(envelope)}"#, at: "kit?PageSize=2&api_key=hush")
    let pages = try mock.walk("/kit") { $0[path]?.string }
    #expect(pages[0][path]?.string?.hasPrefix(envelope.includes("https") ? "http://localhost/kit" : "/kit") == true)
    #expect(mock.rig.sandboxes.config.endpoints[0].paging?.position == [position] && pages.last?["done"] != false)
    #expect(!mock.draft.yaml.includes("real.test") && !mock.draft.yaml.includes("hush"))
    if path == "next_page_uri" { #expect(pages.last?[path] == .null) }
  }

  @Test func theNextOfAListOfLinksIsAbsentAtTheEnd() throws {
    let links =
      #"[{"relation": "self", "url": "https://real.test/Kit?_count=2"}, {"relation": "next", "url": "https://real.test/Kit?_count=2&page=2"}]"#
    let mock = try Mock(
      #"{"total": 9, "link": \#(links), "entry": [{"resource": {"id": "a"}}, {"resource": {"id": "b"}}]}"#,
      at: "Kit?_count=2")
    let pages = try mock.walk("/Kit") { $0["link"]?.elements?.first { $0["relation"] == "next" }?["url"]?.string }
    #expect(
      pages.last?["link"]?.elements?.count == 1 && mock.rig.sandboxes.config.datasets[0].idPath == ["resource", "id"])
  }

  @Test func aConnectionIsPagedByItsVariables() throws {
    let edges = (1...2).map {
      #"{"cursor": "c\#($0)", "node": {"id": "k\#($0)", "__typename": "Kit"}, "__typename": "KitEdge"}"#
    }
    let mock = try Mock(
      #"{"data": {"kits": {"edges": [\#(edges[0]), \#(edges[1])], "pageInfo": {"endCursor": "c2", "hasNextPage": true}}}}"#,
      at: "graphql")
    let cursor =
      try mock.rig.post("/graphql", #"{"variables": {"first": 90}}"#)["data.kits.pageInfo.endCursor"] ?? .null
    let last = try mock.rig.post("/graphql", #"{"variables": {"first": 90, "after": \#(cursor.text)}}"#)
    #expect(last.items?.count == 5 && last["data.kits.pageInfo.hasNextPage"] == false)
    #expect(last.items?[0]["__typename"] == "KitEdge" && last.items?[0]["node"]?["__typename"] == "Kit")
  }

  @Test func aNestedIDLeavesTheOtherFieldsAlone() throws {
    let posts = try Mock(
      #"{"data": {"after": "t3_b2", "children": [{"kind": "t3", "data": {"id": "a1"}}, {"kind": "t3", "data": {"id": "b2"}}]}}"#,
      at: "top?limit=2")
    #expect(try posts.walk("/top") { $0["data.after"]?.string.map { "/top?after=\($0)" } }[0].items?[0]["kind"] == "t3")
    let saved = (1...2).map { #"{"added_at": "2021-01-0\#($0)T10:00:00Z", "song": {"id": "s\#($0)"}}"# }.joined(
      separator: ",")
    let songs = try Mock(#"{"items": [\#(saved)], "offset": 0, "limit": 2, "total": 9}"#, at: "songs?offset=0&limit=2")
    #expect(try songs.rig.get("/songs").items?[0]["added_at"] == "2024-01-01T00:00:00Z")
    #expect([posts, songs].map { $0.rig.sandboxes.config.datasets[0].idPath } == [["data", "id"], ["song", "id"]])
  }

  @Test func itemsKeepWhatADecoderNeedsAndNothingPrivate() throws {
    let times: JSON = [
      "a": "2021-01-01T10:00:00.123Z", "b": "2021-01-01T10:00:00+0000", "c": "2021-01-01 10:00:00",
      "d": "Fri, 01 Jan 2021 10:00:00 +0000",
    ]
    let first = times.merging([
      "id": "cus_a1b2", "type": "user", "owner": ["type": "team", "login": "zelda"], "closed": .null,
      "big": 26_000_000_000_001, "city": "Quito",
    ])
    let second = first.merging(["id": "cus_c3d4", "type": "bot", "closed": "2021-02-01T00:00:00Z"])
    let mock = try Mock(JSON.array([first, second]).text, at: "kit?page=1")
    let items = try mock.rig.get("/kit?limit=95").items ?? []
    #expect(
      items[0].merging(["closed": 0, "type": 0, "big": 0, "city": 0, "owner": 0]).text.includes(
        #""a":"2024-01-01T00:00:00.000Z","b":"2024-01-01T00:00:00+0000","c":"2024-01-01 00:00:00","d":"Mon, 01 Jan 2024 00:00:00 +0000","id":"cus_0001""#
      ))
    #expect(
      Set(items.map { $0["type"] }) == ["user", "bot"]
        && items.allSatisfy { $0["owner"]?["type"] == "team" && $0["big"]?.text.count == 14 })
    #expect(
      Set(items.map { $0["closed"] == .null }).count == 2 && !mock.draft.yaml.includes("zelda")
        && !mock.draft.yaml.includes("Quito"))
  }

  @Test func whatIsNotUnderstoodIsMarked() throws {
    let mock = try Mock(
      #"{"above": [{"id": 9}], "results": ITEMS, "next_page": null, "count": 2, "left_to_go": 7, "ok": true}"#,
      at: "kit?page=1&per_page=2")
    #expect(mock.guesses("next_page") && mock.guesses("left_to_go") && !mock.guesses("ok"))
    #expect(mock.draft.yaml.includes(#"results: "{{items}}""#))
  }

  @Test(arguments: [
    (#", "onward": "", "go": false"#, "" as JSON?), (#", "go": false"#, nil),
    (#", "onward": null, "go": false"#, .some(.null)),
  ])
  func aLastPageSettlesNamesAndTheEnd(ending: String, expected: JSON?) throws {
    let mock = try Mock(
      #"{"rows": ITEMS, "onward": "dG9rZW4", "go": true}"#, #"{"rows": [{"id": "k_z1", "name": "Pan"}]\#(ending)}"#,
      at: "kit?n=2", "kit?n=2&at=dG9rZW4")
    let last = try mock.walk("/kit") { $0["go"] == true ? "/kit?at=\($0["onward"]?.string ?? "")" : nil }.last
    #expect(last?["onward"] == expected && !mock.guesses("onward") && !mock.guesses("position"))
  }

  @Test func theWordThatStartedTheSavedWalkStartsTheMocks() throws {
    let mock = try Mock(#"{"results": ITEMS, "meta": {"next_cursor": "dG9rZW4", "page": null}}"#, at: "kit?cursor=*")
    #expect(
      try mock.walk("/kit?cursor=*") { $0["meta.next_cursor"]?.string.map { "/kit?cursor=\($0)" } }[0]["meta.page"]
        == .null)
  }

  @Test func offsetsMayCountFromOneAndIDsBeWide() throws {
    let mock = try Mock(
      #"{"totalResults": 5, "startIndex": 1, "Resources": [{"id": 40000001}, {"id": 40000002}]}"#,
      at: "Users?startIndex=1&count=2")
    let page = try mock.rig.get("/Users?startIndex=3")
    #expect(page["startIndex"] == 3 && page.ids == ["10000003", "10000004"])
    #expect(try mock.rig.verdict(["10000003", "10000004"], "scope: visited").result == .pass)
  }

  @Test func aKeyNamedLikeTheSizeParameterIsTheSize() throws {
    let mock = try Mock(
      #"{"content": ITEMS, "size": 2, "pageable": {"pageSize": 2}, "totalElements": 5}"#, at: "k?page=0&size=2")
    #expect(try mock.rig.get("/k?page=2&size=2")["size"] == 2)
  }

  @Test func aListThatIsSoughtByTimeIsWalkedByTime() throws {
    func page(_ days: Int...) -> String {
      let posts = days.map { #"{"id": "p_x\#($0)", "createdAt": "2024-03-0\#($0)T10:00:00Z"}"# }
      return #"{"posts": [\#(posts.joined(separator: ","))], "hasMore": true}"#
    }
    let mock = try Mock(page(9, 8), page(7, 6), at: "posts?limit=2", "posts?limit=2&before=2024-03-08T10:00:00Z")
    #expect(mock.draft.notes[0].includes("items in"), "\(mock.draft.notes)")
  }

  @Test func aLinkWithNoPositionInItIsDrafted() throws {
    let mock = try Mock(#"{"data": ITEMS, "next_orders": "/v2/orders?x=1"}"#, at: "orders")
    #expect(try mock.rig.get("/orders").status == 200)
  }

  @Test(arguments: ["123456789012345678901", "-123456789", "1234567.89"]) func aLargeNumberIsNotCopied(number: String)
    throws
  {
    #expect(try !Mock(#"{"data": ITEMS, "account": \#(number)}"#, at: "k?page=1").draft.yaml.includes("1234567"))
  }
}

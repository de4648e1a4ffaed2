import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

/// Saved positions whose names say little, or mislead.
struct SavedPositionTests {
  private typealias Call = Mock.Call

  @Test(arguments: [(things(71, 72), 2 as JSON), (things(5071, 5072), 5072 as JSON)])
  func anOffsetInAReplyMayBeTheNext(rows: JSON, offset: JSON) throws {
    let mock = try Mock(capturing: [Call("GET /things?limit=2", ["things": rows, "offset": offset, "has_more": true])])
    _ = try mock.walk("/things") { $0["has_more"] == true ? "/things?offset=\($0["offset"]?.text ?? "")" : nil }
    #expect(mock.guesses("position"))
  }

  @Test(arguments: ["page=1&size=2", "start=2&size=2", "from_row=2", "sheet=7"]) func anOffsetThatWasAskedForIsAnEcho(
    query: String
  ) throws {
    let mock = try Mock(capturing: [Call("GET /things?\(query)", ["things": things(3, 4), "offset": 2, "total": 9])])
    #expect(try mock.rig.get("/things")["offset"] == 0)
  }

  @Test func anOffsetOfAnotherKindIsNoPosition() throws {
    let rows: JSON = [["id": 1, "utc_offset": 3600], ["id": 2, "utc_offset": 3600]]
    let mock = try Mock(capturing: [Call("GET /things", ["data": rows, "utc_offset": 3600, "total_pages": 4])])
    #expect(mock.draft.yaml.includes("paging: page"))
  }

  @Test func aReplySpellsOutShortNames() throws {
    let rig = try Mock(capturing: [
      Call("GET /things?v=1&p=1&ps=50", ["paging": ["pageIndex": 1, "pageSize": 50, "total": 1], "things": things(1)])
    ]).rig
    #expect(try rig.get("/things?v=1&p=2&ps=3")["things"]?.elements?.map { $0["id"] } == [4, 5, 6])
  }

  @Test func aFilterThatChangesBesideThePageIsNoPosition() throws {
    let rows: JSON = [["id": 1, "phone": "5550101"], ["id": 2, "phone": "5550102"]]
    let mock = try Mock(capturing: [
      Call("GET /things?page=1", rows), Call("GET /things?page=1&phone=5550102", [["id": 2, "phone": "5550102"]]),
    ])
    #expect(try mock.rig.get("/things?page=2").ids == ["3", "4"])
  }

  @Test func anIDThatWasNotSavedIsStillAnID() throws {
    let rig = try Mock(capturing: [
      Call("GET /things", ["data": [["id": "t_31"], ["id": "t_32"]], "last_id": "t_32", "has_more": true]),
      Call("GET /things?after=t_77", ["data": [["id": "t_78"], ["id": "t_79"]], "last_id": "t_79", "has_more": true]),
    ]).rig
    let first = try rig.get("/things")
    #expect(
      try first["last_id"]?.string == first.ids.last && rig.get("/things?after=\(first.ids[0])").ids[0] == first.ids[1])
  }

  @Test func aHeaderAboutACredentialIsNoCursor() throws {
    let saved = "HTTP/1.1 200 OK\nX-Token-Id: 123456789\n\n" + #"{"values": ITEMS, "page": 1}"#
    let mock = try Mock(saved, at: "things")
    #expect(mock.draft.yaml.includes("paging: page") && !mock.draft.yaml.includes("Token"))
  }

  @Test(arguments: [(10, true), (3, false)]) func aTotalBeyondARoundListShowsPaging(count: Int, isPaged: Bool) throws {
    let rows = JSON.array((1...count).map { (id: Int) in ["id": .int(id)] })
    let mock = try Mock(capturing: [Call("GET /cart", ["items": rows, "total": 500])])
    #expect(mock.draft.yaml.includes("paging: offset") == isPaged && mock.guesses(isPaged ? "position" : "body"))
    #expect(!mock.draft.yaml.includes("500"))
  }

  @Test func anEmptyLastPageTakesNoTotalFromTheOthers() throws {
    let mock = try Mock(capturing: [
      Call("GET /things", ["data": things(1, 2), "meta": ["next_cursor": "c2Vjb25k", "total": 6]]),
      Call("GET /things?cursor=c2Vjb25k", ["data": []]),
    ])
    let pages = try mock.walk("/things") { $0["meta.next_cursor"]?.string.map { "/things?cursor=\($0)" } }
    #expect(pages.last?["meta.total"] == 6)
  }

  @Test func aPageOfAnotherKindTakesNoLinksFromTheFirst() throws {
    let links: JSON = [
      "prev": "https://real.test/things?before=YmVmb3Jl", "next": "https://real.test/things?after=YWZ0ZXI",
    ]
    let mock = try Mock(capturing: [
      Call("GET /things?limit=2", ["things": things(1, 2), "links": links]),
      Call("GET /things", ["things": things(1, 2, 3), "count": 3]),
    ])
    _ = try mock.walk("/things") { $0["links.next"]?.string }
  }

  @Test func aNextOffsetMayCountFromOne() throws {
    let mock = try Mock(capturing: [
      Call("GET /things?limit=2&offset=1", ["things": things(71, 72), "offset": 3, "has_more": true])
    ])
    _ = try mock.walk("/things") { $0["has_more"] == true ? "/things?offset=\($0["offset"]?.text ?? "")" : nil }
  }
}

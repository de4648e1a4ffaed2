import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct ParameterTests {
  /// In rising order. Some are what another becomes when it is encoded or decoded.
  private static let names: [String] = [
    " a", "%", "50%", "50%é", "A", "In%C3%A9s", "Inez", "Inés", "a", "a\nb", "a ", "a%20", "a+b", "a,b", "東京",
  ]

  private func people(_ keys: String) throws -> Rig {
    let items = JSON.array(Self.names.map { ["id": .string($0), "n": 1] })
    return try Rig(
      """
      collections: {rows: {items: \(items.text)}}
      endpoints:
        rows: {path: /rows, paging: keyset, size: 1, body: {data: "{{items}}", next: "{{next:string?}}"}, \(keys)}
      """)
  }

  private func walk(_ rig: Rig, next: (HTTPResponse) throws -> HTTPResponse?) throws -> [String] {
    var pages = [try rig.get("/rows")]
    while pages.count < 50, let page = try next(pages[pages.count - 1]) { pages.append(page) }
    return pages.flatMap(\.ids)
  }

  @Test(arguments: ["", "key: id,", "key: [n, id],", "key: [n, id], key_as: object,"])
  func aPositionComesBackByAnyWayThatItLeft(key: String) throws {
    let sending = #"headers: {X-Next: "{{next?}}", Link: "{{link?}}"}"#
    // HTTP drops the spaces around the value of a header.
    let (fromHeader, fromBody): ((HTTPResponse) -> String?, (HTTPResponse) -> String?) = (
      { $0.headers["X-Next"]?.trimmed }, { $0["next"]?.string }
    )
    for (keys, take) in [(sending, fromHeader), (sending, fromBody), ("methods: GET", fromBody)] {
      let rig = try people(#"\#(key) position: "header:X-After", \#(keys)"#)
      let ids = try walk(rig) {
        try take($0).map { try rig.get("/rows", headers: [HTTPHeader("X-After", $0.trimmed)]) }
      }
      #expect(ids == Self.names)
    }
    let rig = try people(key + sending)
    for take in [fromHeader, fromBody] {
      #expect(try walk(rig) { try take($0).map { try rig.get("/rows?after=" + URLText.encode($0)) } } == Self.names)
    }
    #expect(try walk(rig) { try $0.link("next").map { try rig.get($0) } } == Self.names)
  }

  @Test func aPositionThatIsInNoHeaderIsNotEncoded() throws {
    let rig = try people(#"headers: {Link: "</rows?after={{next?}}>; rel=next"}"#)
    #expect(try rig.get("/rows?after=Inez")["next"] == "Inés")
    #expect(try rig.get("/rows?after=In%25C3%25A9s").ids == ["Inez"])
  }

  @Test(arguments: ["Inés", "50%", "50%é", "50%25", "a%2Fb", "%FF"])
  func anEchoedHeaderIsReadAsItWasMeant(value: String) throws {
    let rig = try Rig(
      #"endpoints: {e: {path: /e, headers: {X-Q: "{{param q}}"}, body: {q: "{{param header:X-Q}}"}}}"#)
    let echo = try #require(rig.get("/e?q=" + URLText.encode(value)).headers["X-Q"])
    #expect(try rig.get("/e", headers: [HTTPHeader("X-Q", echo)])["q"] == .string(value))
  }

  private func post(_ lines: [String], type: String = "boundary=Json") throws -> HTTPResponse {
    let rig = try rows(#"paging: offset, methods: POST, body: {data: "{{items}}", q: "{{param q}}"}"#)
    let header = HTTPHeader("Content-Type", "multipart/form-data; " + type)
    return try rig.post("/rows", lines.joined(separator: "\r\n"), headers: [header])
  }

  @Test(arguments: ["boundary=Json", #"charset=utf-8; Boundary="Json""#])
  func aMultipartBodyIsAForm(type: String) throws {
    let reply = try post(
      [
        "--Json", #"Content-Disposition: form-data; name="offset""#, "", "7",
        "--Json", "Content-Type: text/plain", "content-disposition: form-data; name=limit", "", "2",
        "--Json", #"Content-Disposition: form-data; name="q""#, "", "é+%41", "", "--json",
        "--Json", #"Content-Disposition: form-data; filename="a; name=b"; name="offset""#, "", "1",
        "--Json--", "",
      ], type: type)
    #expect(reply.ids == ["8", "9"] && reply["q"] == "é+%41\r\n\r\n--json")
  }

  @Test(arguments: [
    (["--Json--"], "charset=utf-8", "needs a boundary"), (["offset=7"], "boundary=Json", "does not end"),
    (["--Json", "Content-Disposition: form-data; name=offset", "", "7"], "boundary=Json", "does not end"),
    (["--Json", "", "7", "--Json--"], "boundary=Json", "with a name"),
  ])
  func aBrokenMultipartBodyIsRefused(lines: [String], type: String, message: String) throws {
    let reply = try post(lines, type: type)
    #expect(reply.status == 400 && reply.text.includes(message))
  }
}

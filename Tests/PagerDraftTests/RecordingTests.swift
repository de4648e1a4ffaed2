import PagerCore
import PagerFormats
import PagerYAML
import TestSupport
import Testing

@testable import PagerDraft

struct RecordingTests {
  /// `{"id":7}`, packed.
  private static let gzip: String = "H4sIAAAAAAACA6tWykxRsjKvBQBDXwcSCAAAAA=="
  private static let gzipInHex: String = "1f8b0800000000000203ab56ca4c51b232af0500435f071208000000"

  private func read(_ text: String) throws -> (exchanges: [SavedExchange], reasons: [String]) {
    guard case .capture(let exchanges, let leftOut) = try SourceFile(Array(text.utf8), file: "saved", encoding: .utf8)
    else { throw InputError("no capture") }
    return (exchanges, leftOut.map(\.reason))
  }

  private func one(_ text: String) throws -> SavedExchange {
    let (exchanges, reasons) = try read(text)
    try #require(exchanges.count == 1, "\(reasons)")
    return exchanges[0]
  }

  private func cassette(request: String = "method: GET", _ response: String) -> String {
    "interactions:\n- request: {uri: 'https://real.test/kites?page=2', \(request)}\n  response: {\(response)}\n"
  }

  private func har(
    _ method: String = "GET", post: JSON = [:], status: JSON = 200, coding: String = "", content: JSON,
    creator: JSON = "Firefox"
  ) -> String {
    let entry: JSON = [
      "request": ["method": .string(method), "url": "https://real.test/kites", "postData": post],
      "response": [
        "status": status, "headers": [["name": "content-encoding", "value": .string(coding)]],
        "content": (["mimeType": "application/json"] as JSON).merging(content),
      ],
    ]
    return (["log": ["creator": ["name": creator], "entries": [entry]]] as JSON).text
  }

  private func postman(query: JSON = [], body: JSON = [:]) -> String {
    let request: JSON = ["method": "POST", "url": ["raw": "{{host}}/kites", "query": query], "body": body]
    let item: JSON = ["request": request, "response": [["code": 201, "body": #"{"id":7}"#]]]
    return (["info": ["_postman_id": "1"], "item": [item]] as JSON).text
  }

  // MARK: Cassettes

  @Test func aCassetteGivesItsListAndNotItself() throws {
    let pages = [1, 2].map { page -> JSON in
      let items: JSON = [["id": .int(page * 2 - 1), "name": "Box"], ["id": .int(page * 2), "name": "Delta"]]
      return [
        "request": ["method": "get", "uri": "https://real.test/kites?page=\(page)"],
        "response": ["status": ["code": 200], "headers": [:], "body": ["string": .string(items.text)]],
      ]
    }
    let draft = try Draft([("a.json", (["http_interactions": .array(pages), "recorded_with": "VCR"] as JSON).bytes)])
    #expect(draft.notes[0].hasPrefix("GET /kites: page paging by `page`"), "\(draft.notes)")
    #expect(try Rig(draft.yaml).get("/kites?page=2").ids.count == 2)
  }

  @Test(arguments: [
    // vcrpy
    #"status: {code: 200}, body: {string: '{"id":7}'}"#,
    #"status: {code: 200}, body: {string: !!python/unicode '{"id":7}'}"#,
    "status: {code: 200}, headers: {Content-Encoding: [gzip]}, body: {string: !!binary \(gzip)}",
    #"status: {code: 200}, headers: {Content-Encoding: [gzip]}, body: {string: '{"id":7}'}"#,
    #"status_code: 200, content: '{"id":7}'"#,
    // Ruby
    "status: {code: 200}, body: {encoding: ASCII-8BIT, string: !binary eyJpZCI6N30=}",
    #"status: {code: 200}, body: {encoding: UTF-8, string: ! '{"id":7}'}"#,
    "status: {code: 200}, headers: {!binary Q29udGVudC1FbmNvZGluZw==: [!binary Z3ppcA==]}, body: {string: !binary \(gzip)}",
    // Betamax
    "status: {code: 200}, headers: {Content-Encoding: gzip}, body: {string: '', base64_string: \(gzip)}",
    "status_code: 200, headers: {Content-Encoding: deflate}, body: {base64_string: eJyrVspMUbIyrwUAC1kCew==}",
    "status_code: 200, headers: {Content-Encoding: deflate}, body: {base64_string: q1bKTFGyMq8FAA==}",
    // go-vcr
    #"status: 200 OK, code: 200, duration: 1.5ms, body: '{"id":7}'"#,
    // OkReplay and DVR
    #"status: 200, body: '{"id":7}'"#, "status: 200, body: {id: 7}, body_format: json",
    "status: 200, body: eyJpZCI6N30=, body_format: base64_string",
  ])
  func eachToolsReplyIsRead(response: String) throws {
    let exchange = try one(cassette(response))
    #expect(exchange.body == ["id": 7] && exchange.status == 200 && exchange.target?["page"] == "2")
  }

  @Test(arguments: ["{Link: [a, b]}", "[!!python/tuple [Link, [a, b]]]", "[[Link, a], [Link, b]]"])
  func headersAreReadInEachForm(headers: String) throws {
    #expect(try one(cassette("code: 200, body: '[]', headers: \(headers)")).headers.map(\.value) == ["a", "b"])
  }

  @Test func aNumberThatAFilterHidIsStillANumber() throws {
    let body = #"'{"id": <APP_ID>, "size": 4<PIN>2, "name": "<USER>"}'"#
    let exchange = try one(cassette("code: 200, headers: {Content-Type: application/json}, body: \(body)"))
    #expect(exchange.body == ["id": 1, "size": 412, "name": "<USER>"])
  }

  @Test func aBareListOfCallsIsACassette() throws {
    let text = """
      [{"request": {"method": "post", "url": "<HOST>/kites", "body": "", "request_body": "page=2"},
        "response": {"status_code": 200, "body": "[]"}}]
      """
    let exchange = try one(text)
    #expect(exchange.method == "POST" && exchange.target?.path == "/kites" && exchange.requestBody == "page=2")
  }

  @Test func aCassetteMayBeLargerThanAConfig() throws {
    let text = cassette("code: 200, body: '[]', note: \(String(repeating: "x", count: 9 << 20))")
    #expect(try YAML.libyaml.read(Array(text.utf8), "", true)["interactions"]?.elements?.count == 1)
  }

  @Test func unpackingStopsSoonAfterItsLimit() throws {
    // A deflate block that is stored as it is, 65,535 bytes long and not the last.
    let block: [UInt8] = [0, 255, 255, 0, 0] + repeatElement(65, count: 65_535)
    let packed = Array(repeatElement(block, count: 8).joined()) + [1, 0, 0, 255, 255]
    #expect(Inflation.unpack(packed, limit: 1 << 20)?.count == 8 * 65_535)
    #expect(Inflation.unpack(packed, limit: 100)?.count == 1 << 16)
  }

  // MARK: Replies

  @Test(
    arguments: [
      ("", ["text": "eyJpZCI6N30=", "encoding": "base64", "mimeType": "text/plain"]),
      ("", ["text": ")]}',\n{\"id\":7}"]), ("", ["text": ")]}'\n{\"id\":7}"]), ("", ["text": #"for(;;);{"id":7}"#]),
      ("", ["text": #"while(1);{"id":7}"#]), ("br", ["text": #"{"id":7}"#]),
      ("gzip", ["text": .string(gzip), "encoding": "base64"]),
      ("gzip", ["text": "[\"\(gzipInHex.prefix(10))\",\"\(gzipInHex.dropFirst(10))\"]"]),
      ("gzip", ["text": #"["H4sIAAAAAAACAw==","q1bKTFGyMq8FAENfBxIIAAAA"]"#, "encoding": "base64"]),
      ("", ["text": "7b226964223a377d", "_isBinary": true]),
    ] as [(String, JSON)])
  func aCapturedBodyIsReadHoweverItWasWrapped(coding: String, content: JSON) throws {
    #expect(try one(har(coding: coding, content: content, creator: "Polly.JS")).body == ["id": 7])
  }

  @Test(arguments: [")]}',\n", "HTTP/2 200\n\nfor (;;);"]) func aSavedResponseMayHaveAGuard(start: String) throws {
    let body = #"{"data": ITEMS, "total": 9}"#
    #expect(try Mock(start + body, at: "kites?page=1").draft.yaml == Mock(body, at: "kites?page=1").draft.yaml)
  }

  @Test(arguments: [("200", 200), ("201 Created", 201), (.number("202.0"), 202), (304, 200)] as [(JSON, Int)])
  func aGoodStatusIsKept(status: JSON, expected: Int) throws {
    #expect(try one(har(status: status, content: ["text": "{}"])).status == expected)
  }

  @Test(arguments: [("GET", 204), ("POST", 201), ("PUT", 200), ("PATCH", 202), ("DELETE", 200)])
  func noBodyIsNull(method: String, status: Int) throws {
    let exchange = try one(har(method, status: .int(status), content: ["size": 0]))
    #expect(exchange.body == .null && exchange.status == status && exchange.method == method)
  }

  @Test func aCallThatIsLeftOutHasItsReason() throws {
    for (text, reason) in [
      (har(content: [:]), "without its body"), (har("POST", content: ["size": 90]), "without its body"),
      (har(status: 304, content: [:]), "without its body"), (har(content: ["text": #"{"a": [1, "#]), "cut short"),
      (har(content: ["text": #"{"a": "b"#]), "cut short"), (har(content: ["text": "{a: 1}"]), "not valid JSON"),
      (har(coding: "br", content: ["text": "iwOAe/8=", "encoding": "base64"]), "Brotli"),
      (har(coding: "gzip", content: ["text": .string(String(Self.gzip.prefix(20))), "encoding": "base64"]), "damaged"),
      (har(content: ["text": "Iuki", "encoding": "base64"]), "not UTF-8"),
      (har(content: ["mimeType": "text/plain", "text": "[1,"]), "cut short"),
      (har(status: 401, content: ["text": "{}"]), "status is 401"),
      (har(status: 0, content: [:]), "without a status"),
    ] {
      let (exchanges, reasons) = try read(text)
      #expect(exchanges.isEmpty && reasons.count == 1 && reasons.first?.includes(reason) == true, "\(reasons) \(text)")
    }
  }

  @Test func whatIsNoCallToAnAPIIsPassedOver() throws {
    for text in [
      har("OPTIONS", status: 204, content: [:]), har("HEAD", content: [:]),
      har(content: ["mimeType": "text/html", "text": "<p>"]), har(content: ["mimeType": "text/plain", "text": "12"]),
      har(content: ["mimeType": "image/png", "text": "iVBORw==", "encoding": "base64"]),
      har("POST", content: ["mimeType": "image/gif", "size": 43]),
    ] {
      let (exchanges, reasons) = try read(text)
      #expect(exchanges.isEmpty && reasons.isEmpty, "\(text)")
    }
  }

  // MARK: Requests

  @Test(
    arguments: [
      (["text": "", "params": [["name": "page", "value": "2"], ["name": "f", "fileName": "a.png"]]], "page=2"),
      (
        [
          "mimeType": "multipart/form-data; boundary=b",
          "text": "--b\r\nContent-Disposition: form-data; name=\"after\"\r\n\r\na&b\r\n--b--\r\n",
        ], "after=a%26b"
      ),
      (["mimeType": "application/graphql", "text": "{ kites }"], #"{"query":"{ kites }"}"#),
      (["mimeType": "text/plain", "text": #"{"page": 2}"#], #"{"page":2}"#),
      (["mimeType": "text/xml", "text": #"<a page="2"/>"#], ""),
    ] as [(JSON, String)])
  func aCapturedRequestIsJSONOrAForm(post: JSON, expected: String) throws {
    #expect(try one(har("POST", post: post, content: ["text": "[]"])).requestBody == expected)
  }

  @Test(arguments: [
    #"'{"id":7}'"#, "{id: 7}", "!!binary eyJpZCI6N30=", "{encoding: utf-8, base64_string: eyJpZCI6N30=}",
    "!!python/object/new:_io.BytesIO {state: !!python/tuple [!!binary eyJpZCI6N30=, 0, null]}",
  ])
  func aRecordedRequestsBodyIsRead(body: String) throws {
    #expect(try one(cassette(request: "method: POST, body: \(body)", "code: 204")).requestBody == #"{"id":7}"#)
  }

  @Test(
    arguments: [
      (
        [
          "mode": "formdata", "raw": "{}",
          "formdata": [
            ["key": "q", "value": "a&b"], ["key": "f", "type": "file"],
            ["key": "limit", "value": "5", "disabled": true],
          ],
        ], "q=a%26b&limit="
      ),
      (
        ["mode": "raw", "raw": #"{"after": "{{cursor}}", "page": {"size":{{size}}}, /* all */ "q": "\"//"} // end"#],
        #"{"after":"","page":{"size":""},"q":"\"//"}"#
      ),
      (
        ["mode": "graphql", "graphql": ["query": "{ kites }", "variables": #"{"first": {{n}}}"#]],
        #"{"query":"{ kites }","variables":{"first":""}}"#
      ),
    ] as [(JSON, String)])
  func postmansBodiesAreJSONOrAForm(body: JSON, expected: String) throws {
    #expect(try one(postman(body: body)).requestBody == expected)
  }

  @Test func aDisabledParameterIsKnownByItsName() throws {
    let query: JSON = [
      ["key": "page", "value": "2"], ["key": "page", "value": "3", "disabled": true],
      ["key": "max_results", "value": "10", "disabled": true],
    ]
    #expect(try one(postman(query: query)).target?.query.map(\.raw) == ["page=2", "max_results="])
  }

  // MARK: Refusals

  private func refusals(of text: String, named name: String) throws -> [String] {
    try withFiles([name: Array(text.utf8)]) { folder in
      var (config, data) = (Config.Sources(), Config.Sources())
      config.file = folder + name
      data.dataFiles = [folder + name]
      return [
        refusal { try Config(config) }, refusal { try Config(data) }, refusal { try Draft(files: [folder + name]) },
      ]
    }
  }

  @Test(arguments: [
    ("WireMock", #"{"mappings": [{"request": {"urlPattern": "/a"}, "response": {"status": 200}}]}"#),
    ("WireMock", #"{"request": {"method": "GET"}, "response": {"status": 200, "jsonBody": [{"id": 1}]}}"#),
    ("nock", #"[{"scope": "https://a.test", "method": "GET", "path": "/a", "status": 200, "response": []}]"#),
    ("Mockoon", #"{"routes": [{"endpoint": "a", "responses": []}]}"#),
    ("Hoverfly", #"{"data": {"pairs": [{"request": {}, "response": {}}]}}"#),
    ("mountebank", #"{"imposters": [{"protocol": "http", "stubs": []}]}"#),
    ("MockServer", #"[{"httpRequest": {}, "httpResponse": {}}]"#),
    ("Pact", #"{"interactions": [{"description": "a", "request": {"method": "GET", "path": "/"}, "response": {}}]}"#),
    ("Azure", #"{"Entries": [{"RequestUri": "https://a.test", "StatusCode": 200}]}"#),
    ("responses", #"{"responses": [{"response": {"method": "GET", "url": "https://a.test"}}]}"#),
    ("Charles", #"[{"scheme": "https", "host": "a.test", "protocolVersion": "HTTP/1.1", "request": {}}]"#),
    ("Insomnia", #"{"_type": "export", "resources": [{"_id": "req_1", "_type": "request"}]}"#),
    ("format 1", #"{"requests": [{"collectionId": "1", "url": "a.test", "method": "GET"}]}"#),
    ("mitmproxy", "2104:9:websocket;0:~8:response;"),
    ("recording of HTTP calls", #"{"calls": [{"req": {"url": "/a"}, "res": {}}]}"#),
    ("recording of HTTP calls", #"[{"id": 1, "request": {"method": "GET", "url": "/a"}, "response": {}}]"#),
  ])
  func anotherRecordingIsRefusedByName(name: String, text: String) throws {
    for message in try refusals(of: text, named: "a.json") {
      #expect(message.includes(name) && message.includes("does not read") && message.includes("--from"), "\(message)")
    }
  }

  @Test func aCassetteIsNoConfigAndNoData() throws {
    for message in try refusals(of: cassette("code: 200, body: !!binary \(Self.gzip)"), named: "a.yaml").prefix(2) {
      #expect(message.includes("a VCR cassette") && message.includes("init --from"), "\(message)")
    }
  }

  @Test(arguments: ["deliveries", "interactions"]) func aPointerSaysThatSuchEntriesAreItems(list: String) throws {
    let text = #"{"\#(list)": [{"id": 1, "request": {"method": "GET", "url": "/a"}, "response": {}}], "total": 9}"#
    let draft = try Draft([("a.json", Array(text.utf8))], urls: ["/log?page=1"], pointer: "/" + list)
    #expect(try Rig(draft.yaml).get("/log").json[list]?.elements?.first?["request"] != nil)
  }

  @Test func itemsThatOnlyShareTheWordsAreData() throws {
    try withFiles(["a.json": Array(#"[{"id": 1, "request": {"text": "Hi"}, "response": "Hello"}]"#.utf8)]) { folder in
      var sources = Config.Sources()
      sources.dataFiles = [folder + "a.json"]
      let config = try Config(sources)
      #expect(config.datasets[0].count == 1)
    }
  }
}

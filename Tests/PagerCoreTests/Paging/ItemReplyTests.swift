import PagerCore
import PagerFormats
import PagerHTTP
import PagerServer
import TestSupport
import Testing

/// A list of ids, whose items are fetched one by one.
struct ItemReplyTests {
  private static let config: String = """
    collections:
      kites:
        count: 5
        item: {id: "k/{{n}}", same: "{{id}}", url: "{{origin}}/kites/{{id}}"}
    endpoints:
      kites:
        path: /kites
        item_path: "/kites/{id}"
        item_body: {data: "{{item}}", asked: "{{path}}"}
        writes: [create, update]
        paging: offset
        filters: {same: same}
        body: {ids: "{{ids}}"}
    """

  @Test func aPageOfIDsIsJudgedAsItsItems() throws {
    let rig = try Rig(Self.config)
    #expect(try rig.get("/kites?limit=3").text == #"{"ids":["k/1","k/2","k/3"]}"#)
    #expect(try rig.get("/kites?limit=3&offset=3").text == #"{"ids":["k/4","k/5"]}"#)
    #expect(try rig.verdict((1...5).map { "k/\($0)" }).findings.isEmpty)
    #expect(try rig.verdict((1...4).map { "k/\($0)" }).violations != [])
    #expect(try rig.get("/kites?offset=5").text == #"{"ids":[]}"#)
  }

  @Test func anItemsURLLeadsToItInItsSandbox() throws {
    let rig = try Rig(Self.config)
    let created = try rig.post("/_sandbox/a/kites", #"{"id": "é 1"}"#)
    let url = "http://localhost/_sandbox/a/kites/%C3%A9%201"
    #expect(created.json == ["data": ["id": "é 1", "same": "é 1", "url": .string(url)], "asked": "/kites"])
    #expect(try rig.get(url)["data"] == created["data"])
    #expect(try rig.get("/kites/k%2F2")["data.url"] == "http://localhost/kites/k%2F2")
  }

  @Test(arguments: DataVariant.allCases) func idFollowsAScenariosIDs(variant: DataVariant) throws {
    let source = ItemSource(try Config(text: Self.config).datasets[0], seed: 1, count: 5, variant: variant)
    for item in (0..<5).map({ source.item($0, origin: "") }) {
      #expect(item["same"] == item["id"])
      #expect(item["url"]?.string == item["id"]?.scalarText.map { "/kites/" + URLText.encode($0) })
    }
  }

  @Test func idKeepsItsTypeAndCanBeFilteredBy() throws {
    #expect(try Rig(Self.config).get("/kites?same=k/4")["ids"] == ["k/4"])
    let rig = try Rig(#"collections: {c: {count: 1, item: {id: "{{n}}", a: "{{id}}", b: "{{id:string}}"}}}"#)
    #expect(try rig.get("/c/1").text == #"{"id":1,"a":1,"b":"1"}"#)
  }

  @Test(arguments: ["men's", #"a "b" c's"#, "}}", "{{n}}", "''", "\"", "", " a\n", "b?", "\\", "'\u{301}"])
  func pickCanSpellAnyText(text: String) throws {
    let word = TemplateText.quoted(text)
    let item: JSON = ["id": "{{n}}", "v": "{{pick \(word) \(word)}}"]
    let config: JSON = ["collections": ["c": ["count": 1, "item": item]]]
    #expect(try Rig(config.text).get("/c/1")["v"] == .string(text))
  }

  @Test(arguments: [
    (#"item_path: "/c/{id}", item_body: {a: 1}"#, "item_body has no place for the item"),
    (#"item_body: "{{item}}""#, "item_body needs item_path"),
    (#"item_path: "/c/{id}", item_body: "a {{item}}""#, "{{item}} is an object, and must be the whole value"),
    (#"body: ["{{items}}", "{{item}}"]"#, "{{item}} has a value only in item_body"),
    (#"body: "a {{ids}}""#, "{{ids}} is a list, and must be the whole value"),
  ])
  func mistakesAreNamed(keys: String, message: String) {
    let text = "collections: {c: {count: 1}}\nendpoints: {c: {path: /c, paging: page, \(keys)}}"
    #expect(refusal { try Config(text: text) }.includes(message))
  }

  @Test(arguments: ["id", "origin"]) func anIDCannotHold(generator: String) {
    let text = #"collections: {c: {count: 1, item: {id: "{{\#(generator)}}-{{n}}"}}}"#
    #expect(refusal { try Config(text: text) }.includes("an id cannot be made from {{\(generator)}}"))
  }

  @Test func openAPIDescribesBoth() throws {
    let document = try OpenAPI(config: Config(text: Self.config)).document(server: "", version: "", findingCodes: [])
    let properties = ["get", "responses", "200", "content", "application/json", "schema", "properties"]
    #expect(document[path: ["paths", "/kites"] + properties + ["ids", "items", "type"]] == ["string", "number"])
    #expect(
      document[path: ["paths", "/kites/{id}"] + properties + ["data", "$ref"]] == "#/components/schemas/kites.item")
  }
}

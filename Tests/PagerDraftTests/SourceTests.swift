import PagerCore
import PagerDraft
import PagerFormats
import PagerSystem
import PagerYAML
import TestSupport
import Testing

struct SourceTests {
  private func sample(_ kind: String) throws -> [UInt8] {
    try File.read("\(projectRoot)Tests/Fuzz/corpus/\(kind)/kits", limit: 1 << 20)
  }

  @Test(arguments: ["har", "postman", "openapi"]) func eachFormatIsKnownByItsContentsHoweverItWasSaved(kind: String)
    throws
  {
    let text = String(utf8: try sample(kind))
    let draft = try Draft([("a.yaml", Array(text.utf8))])
    #expect(draft.notes[0].hasPrefix("GET /v1/kits: ") && draft.notes[0].includes("items in"), "\(draft.notes)")
    #expect(!draft.yaml.includes("real.test") && !draft.yaml.includes("hush"))
    let wide = ("\u{FEFF}" + text.replacing("\n", with: "\r\n")).utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    #expect(try Draft([("a.json", wide)]).yaml == draft.yaml)
  }

  @Test(arguments: [
    ("har", "a HAR capture"), ("postman", "a Postman collection"), ("openapi", "an OpenAPI description"),
  ])
  func otherOptionsNameTheFormatAndItsCommand(kind: String, name: String) throws {
    try withFiles(["a.yaml": sample(kind)]) { folder in
      var (config, data) = (Config.Sources(), Config.Sources())
      config.file = folder + "a.yaml"
      data.dataFiles = [folder + "a.yaml"]
      for message in [
        refusal { try Config(config) }, refusal { try Config(data) },
        refusal { try FileKind.of(folder + "a.yaml", yaml: .libyaml) },
      ] {
        #expect(message.includes(name) && message.includes("init --from"), "\(message)")
      }
    }
  }

  @Test(arguments: [
    (#"^[A-Z]{3}-\d{4}$"#, 0, "AAA-1111"), (#"^(?:ab|cd)+\.[^a-z]?[0-9a-f]*$"#, 6, "abab.a"),
    (#"^\+\d{2,}$"#, 5, "+1111"),
  ])
  func textFitsASimplePattern(pattern: String, length: Int, expected: String) throws {
    let code: JSON = ["type": "string", "pattern": .string(pattern), "minLength": .int(length)]
    let text = String(utf8: try sample("openapi")).replacing(
      "secret: {type: string, writeOnly: true}", with: "code: \(code.text)")
    #expect(try Rig(Draft([("api", Array(text.utf8))]).yaml).get("/v1/kits").items?[0]["code"] == .string(expected))
  }

  @Test func whatTheMockOfADescriptionIgnoresIsSaid() throws {
    let text = """
      openapi: 3.0.0
      paths:
        /tickets: &list
          get:
            parameters:
              - {name: page, in: query, schema: {type: integer}}
              - {name: limit, in: query, schema: {type: integer, default: "5", maximum: 10.0}}
              - {name: since, in: query, schema: {type: string}}
            responses:
              "200":
                content:
                  application/json:
                    schema: {type: array, items: {properties: {id: {type: integer}, updated_at: {type: integer}}}}
        /tickets/{id}/notes: *list
      """
    let draft = try Draft([("api", Array(text.utf8))])
    let rig = try Rig(draft.yaml)
    #expect(try rig.get("/tickets").ids.count == 5 && rig.get("/tickets?limit=50").ids.count == 10)
    #expect(try rig.get("/tickets").items?[0]["updated_at"] == 1_704_067_200)
    #expect(draft.notes.contains { $0.hasPrefix("GET /tickets ignores `since`;") }, "\(draft.notes)")
    #expect(try rig.get("/tickets/1/notes").ids != rig.get("/tickets/2/notes").ids)
  }

  @Test func aDescriptionGivesItsSchemasItemsAndSaysWhatWasLeftOut() throws {
    let draft = try Draft([("api", sample("openapi"))])
    let items = try Rig(draft.yaml).get("/v1/kits?limit=95").items ?? []
    #expect(Set(items.map { $0["state"] }) == ["new", "in use"] && Set(items.map { $0["weight"] == .null }).count == 2)
    #expect(items.allSatisfy { $0["parts"] == [] && $0["secret"] == nil } && items[0]["made"] == "2024-01-01")
    #expect(draft.notes.contains { $0.includes("GET /v1/elsewhere") && $0.includes("never fetched") })
    #expect(refusal { try Draft([("api", sample("openapi"))], only: ["/elsewhere"]) }.includes("never fetched"))
  }
}

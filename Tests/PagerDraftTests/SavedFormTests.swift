import PagerDraft
import PagerFormats
import TestSupport
import Testing

/// Sources as other tools and people save them.
struct SavedFormTests {
  private func capture(status: String) -> [UInt8] {
    let text = """
      {"log": {"version": "1.2", "entries": [{"request": {"method": "GET", "url": "https://a.test/kites?page=1"},
        "response": {"status": \(status), "content": {"text": "[{\\"id\\": 1}, {\\"id\\": 2}]"}}}]}}
      """
    return Array(text.utf8)
  }

  @Test(arguments: [#""200""#, "200.0"]) func aStatusIsReadHoweverItIsSpelled(status: String) throws {
    let draft = try Draft([("a.har", capture(status: status))]).yaml
    #expect(try draft.includes("path: /kites") && draft == Draft([("a.har", capture(status: "200"))]).yaml)
  }

  @Test(arguments: ["a.json", "a.HAR"]) func aSlipInAJSONFileIsNotCalledBadYAML(name: String) {
    let message = refusal { try Draft([(name, "// exported\n".utf8 + capture(status: "200"))]) }
    #expect(message.includes("\(name):1:1: expected a JSON value") && message.includes("JSON has no comments"))
  }
}

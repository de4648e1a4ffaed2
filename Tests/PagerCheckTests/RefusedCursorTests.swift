import PagerCheck
import PagerFormats
import TestSupport
import Testing

struct RefusedCursorTests {
  /// It asks for two lists, and goes on in the second with what it makes of the two cursors.
  private func finding(sending choose: @escaping @Sendable ([String]) -> String) throws -> (kind: String, text: String)
  {
    let config = """
      collections: {rows: {count: 50}}
      endpoints: {rows: {path: /rows, paging: cursor, vary_by: q, body: {data: "{{items}}", next: "{{next}}"}}}
      """
    let outcomes = try check("{}", config: config) { trial in
      let wire = try Wire(to: trial.url)
      let cursors = try ["a", "b"].map { try wire.send("GET /rows?q=\($0)").response()["next"]?.string ?? "" }
      _ = try wire.send("GET /rows?q=b&cursor=\(choose(cursors))").response()
      return .failed("threw")
    }
    let found = try #require(outcomes[0].findings.first { $0.code == .clientError })
    return (found.cause.kind, found.message)
  }

  @Test func aCursorOfAnotherSearchIsNotOneThatWasBadlyEncoded() throws {
    let (stale, spoiled) = (try finding { $0[0] }, try finding { $0[1] + "+x" })
    #expect(stale.text.includes("ignore late replies") && spoiled.text.includes("gave, percent-encoded"))
    #expect(stale.kind != spoiled.kind)
  }
}

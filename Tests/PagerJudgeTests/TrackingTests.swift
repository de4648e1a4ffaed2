import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem
import TestSupport
import Testing

struct TrackingTests {
  private func orders(at: String = "{{time 2023-01-01T00:00:00Z 1h}}", version: String = "1", keys: String = "") throws
    -> Rig
  {
    try Rig(
      """
      collections:
        orders: {count: 4, updated: at, version: v, item: {id: "{{n}}", v: \(version), at: "\(at)"}, \(keys)}
      endpoints:
        orders: {path: /orders, item_path: "/orders/{id}", writes: [create, update], paging: page, filters: {since: {field: at, op: ">"}}}
      """)
  }

  private func verdict(_ rig: Rig, _ rows: [JSON]) throws -> Verdict {
    try rig.sandbox.judge.verdict(on: Submission(Node(["sync": true, "items": .array(rows)], at: Place("test"))))
  }

  @Test(arguments: [
    ("{{time 2023-01-01T00:00:00Z 1h}}", "2024-01-01T00:00:00Z" as JSON),
    ("{{epoch 2023-01-01T00:00:00Z 1h}}", 1_704_067_200),
    ("{{time_as 2023-01-01T00:00:00.000000+02:00 1h}}", "2024-01-01T02:00:00.250000+02:00"),
    ("{{time_as 1672531200000 1h}}", 1_704_067_200_250),
  ])
  func everyChangeStampsInTheFieldsOwnSpelling(at: String, stamp: JSON) throws {
    let rig = try orders(at: at)
    try rig.change("orders", "[{touch: {ids: [1]}}, {update: {id: 2, set: {a: 1}}}, {insert: {count: 1, at: tail}}]")
    rig.finish(try rig.begin("/orders/3", method: "PUT", body: #"{"v": 9, "at": "mine"}"#))
    let rows = try rig.get("/orders").items ?? []
    #expect(
      rows.map { $0["at"] == stamp } == [true, true, true, false, true] && rows.map { $0["v"] } == [2, 2, 2, 1, 1])
  }

  @Test(arguments: [("etag", "etag-2" as JSON, "etag-3" as JSON), ("1.5", .number("2.5"), .number("3.5"))])
  func eachWriteHasAnotherVersion(first: String, second: JSON, third: JSON) throws {
    let rig = try orders(version: first)
    for expected in [second, third] {
      try rig.change("orders", "touch: 1")
      #expect(try rig.get("/orders/1")["v"] == expected)
    }
  }

  @Test func aDeletedRowCanStayAndMayBeLeftOut() throws {
    let rig = try orders(keys: "deleted: gone")
    let before = try rig.get("/orders").items ?? []
    try rig.change("orders", "delete: {ids: [1]}")
    #expect(try rig.get("/orders/1").json == ["id": 1, "v": 2, "at": "2024-01-01T00:00:00Z", "gone": true])
    #expect(
      try verdict(rig, Array(before.dropFirst())).result == .pass && verdict(rig, before).violations == ["stale-row"])
  }

  @Test func aVerdictReadsRetypedRowsAndSaysWhetherTheRightOneWasSent() throws {
    let rig = try orders()
    let rows = try rig.get("/orders").items ?? []
    try rig.change("orders", "touch: 1")
    try rig.get("/orders?since=2024-01-01T00:00:00Z")
    #expect(
      try verdict(rig, rows).findings[0].message.includes(
        "never asked for. Its stamp is 2024-01-01T00:00:00Z, and request 2"))
    try rig.get("/orders")
    #expect(try verdict(rig, rows).findings[0].message.includes("sent and thrown away (request 3)"))
    func judged(_ first: JSON) throws -> [String] {
      try verdict(rig, rows.dropFirst() + [first]).findings.map(\.code.rawValue)
    }
    for fresh: JSON in [
      ["v": "2"], ["at": "2024-01-01 01:00:00+01:00"], ["at": 1_704_067_200_000],
      ["v": .null, "at": "2024-01-01T00:00:00"],
    ] {
      #expect(try judged(fresh.merging(["id": "1"])) == [])
    }
    #expect(try judged(["id": 1, "at": "2023-01-01 00:00:00+00:00"]) == ["stale-row"])
    #expect(try judged(["id": 1]) == ["no-version"] && judged(["id": 9, "v": 1]) == ["missing-row", "unknown-item"])
    let fresh = try rig.get("/orders").items ?? []
    #expect(try verdict(rig, [rows[0]] + fresh).violations == ["duplicate-item"])
    #expect(try verdict(rig, fresh.map { $0.merging(["id": .number("\($0["id"]?.text ?? "").0")]) }).result == .pass)
  }

  @Test func mistakesInTheKeysHaveAPlace() {
    #expect(refusal { try orders(at: "{{word}}") }.includes("updated must be a time"))
    #expect(refusal { try orders(keys: "deleted: id") }.includes("a field of its own"))
    #expect(refusal { try Rig().change("items", "touch: 1") }.includes("updated or version"))
  }

  @Test func anEmptyListOfRowsCanBeTracked() throws {
    let rig = try Rig(
      """
      collections: {rows: {items: [], deleted: gone}}
      endpoints: {rows: {path: /rows, paging: page, body: "{{items}}"}}
      """)
    #expect(try rig.get("/rows").items == [])
  }

  @Test func aVersionWithMillionsOfDecimalsCanRise() {
    let zeros = "0." + String(repeating: "0", count: 3_000_000)
    #expect(JSON.number(zeros + "1").advanced(by: 1) == .number(zeros + "2"))
  }
}

import PagerCheck
import PagerFormats
import TestSupport
import Testing

struct TargetTests {
  private func record(_ id: Int, stream: String = "a") -> String {
    #"{"type": "RECORD", "stream": "\#(stream)", "record": {"id": \#(id)}}"#
  }

  private func target(_ dialect: SyncTarget.Dialect, _ lines: [String], hasEndedWell: Bool = true) throws -> SyncTarget
  {
    var target = SyncTarget(dialect, idPath: ["id"])
    try target.read(Array(lines.joined(separator: "\r\n").utf8), hasEndedWell: hasEndedWell)
    return target
  }

  @Test(arguments: [(true, 3), (false, 2)]) func recordsAfterTheLastStateNeedAGoodEnd(hasEndedWell: Bool, count: Int)
    throws
  {
    let lines = [
      record(1), record(2), record(1), #"{"type": "STATE", "value": {"at": 2}}"#, "", record(3),
      hasEndedWell ? "" : #"{"ty"#,
    ]
    let target = try target(.singer, lines, hasEndedWell: hasEndedWell)
    #expect(try target.rows(named: nil, likely: []).count == count && target.state == ["at": 2])
  }

  @Test func airbyteKeepsTheLatestStateOfEachStream() throws {
    func state(_ name: JSON, _ value: JSON) -> JSON {
      ["type": "STREAM", "stream": ["stream_descriptor": ["name": name], "stream_state": value]]
    }
    let messages = [state("a", 1), state("b", 2), state("a", 3)].map { (["type": "STATE", "state": $0] as JSON).text }
    #expect(try target(.airbyte, []).state == [] && target(.singer, []).state == [:])
    #expect(try target(.airbyte, messages).state == [state("a", 3), state("b", 2)])
  }

  @Test(arguments: [
    ("INFO starting", "is not JSON"), ("[1]", "has no type"), (#"{"type": "STATE"}"#, "cannot be saved"),
    (#"{"type": "RECORD", "stream": "a", "record": {"key": 1}}"#, #"no "id""#),
    (#"{"type": "RECORD", "record": {}}"#, "with a stream"),
  ])
  func aBadLineIsQuoted(line: String, cause: String) {
    let message = refusal { try target(.singer, [record(1), line]).rows(named: nil, likely: []) }
    #expect(message.hasPrefix("Line 2 ") && message.includes(cause) && message.includes(line), "\(message)")
  }

  @Test(
    arguments: [
      ("[]", 0), ("[1, 2]", 2), (#"{"id": 1}\#n{"id": 2}\#n"#, 2), ("", nil), ("gave up", nil), ("404", nil),
      (#"{"id": 1}\#n{"id"#, nil), (#"{"id": 1}\#ngave up"#, nil), (#"{"error": 1}"#, nil), ("[ERROR] gave up", nil),
    ] as [(String, Int?)])
  func onlyAnArrayOrWholeItemsShowWhatAFailedRunHolds(output: String, count: Int?) {
    #expect(KeptIDs.rows(in: Array(output.utf8), idPath: ["id"])?.count == count)
  }

  @Test func oneOfSeveralStreamsIsPicked() throws {
    let target = try target(
      .singer, [record(1), record(2), record(1, stream: "b"), #"{"type": "RECORD", "stream": "c", "record": {}}"#])
    #expect(
      try target.rows(named: "b", likely: ["a"]).count == 1 && target.rows(named: nil, likely: ["x", "a"]).count == 2)
    #expect(refusal { try target.rows(named: "d", likely: ["a"]) }.includes("--stream"))
  }
}

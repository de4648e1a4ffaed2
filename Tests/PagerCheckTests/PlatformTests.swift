import PagerCheck
import PagerFormats
import TestSupport
import Testing

@testable import PagerJudge

extension SyncTarget {
  fileprivate mutating func run(_ messages: [JSON], hasEndedWell: Bool = true) throws {
    try read(Array(messages.map { ($0.string ?? $0.text) + "\n" }.joined().utf8), hasEndedWell: hasEndedWell)
  }

  fileprivate func held(_ field: String = "id", in stream: String? = nil) throws -> [JSON] {
    let rows = try rows(named: stream, likely: [])
    return (0..<rows.count).compactMap { rows.item(at: $0)?[field] }
  }

  fileprivate var note: String { explanation(named: nil, likely: []) ?? "" }
}

struct SingerTargetTests {
  private var target: SyncTarget = SyncTarget(.singer, idPath: ["id"])
  private let state: JSON = ["type": "STATE", "value": [:]]

  private func schema(_ keys: JSON) -> JSON {
    ["type": "SCHEMA", "stream": "a", "schema": [:], "key_properties": keys]
  }

  private func record(_ row: JSON, version: JSON = .null) -> JSON {
    ["type": "RECORD", "stream": "a", "record": row, "version": version]
  }

  private func activate(_ version: JSON) -> JSON { ["type": "ACTIVATE_VERSION", "stream": "a", "version": version] }

  @Test(
    arguments: [
      (["id"], [3, 2], ""), (["shop"], [3], "which 1 and 2 share"), (["shop", "id"], [3, 2], ""),
      (["id", "n"], [1, 2, 3], "changed for one id"), ([], [1, 2, 3], "appends"),
    ] as [(JSON, [JSON], String)])
  mutating func rowsAreUpsertedByTheirKeyProperties(keys: JSON, kept: [JSON], note: String) throws {
    let rows: [JSON] = [["id": 1, "shop": 7, "n": 1], ["id": 2, "shop": 7, "n": 2], ["id": 1, "shop": 7, "n": 3]]
    try target.run([schema(keys)] + rows.map { record($0) })
    #expect(try target.held("n") == kept)
    #expect(note.isEmpty ? target.note.isEmpty : target.note.includes(note), "\(target.note)")
  }

  @Test mutating func thePartsOfAKeyDoNotRunTogether() throws {
    try target.run([schema(["a", "b"]), record(["id": 1, "a": 1, "b": 23]), record(["id": 2, "a": 12, "b": 3])])
    #expect(try target.held() == [1, 2])
  }

  @Test mutating func aRecordNeedsItsKey() throws {
    try target.run([schema(["code"]), record(["id": 1])])
    #expect(refusal { try target.held() }.includes(#"no "code", one of its key_properties"#))
    #expect(refusal { try target.run([schema("id")]) }.includes("a list of key_properties"))
  }

  @Test mutating func activatingAVersionRemovesTheOthersAtOnce() throws {
    try target.run([record(["id": 1]), record(["id": 2], version: 1), record(["id": 3], version: 1), state])
    try target.run([record(["id": 3], version: 2), record(["id": 4], version: 2), activate(2)], hasEndedWell: false)
    #expect(try target.held() == [3, 4] && target.note.includes("removed 2 rows"))
    try target.run([activate(2), record(["id": 3], version: 2)])
    #expect(try target.held() == [3, 4])
  }

  @Test mutating func aRowThatIsMarkedAsDeletedGoes() throws {
    try target.run([record(["id": 1, "_sdc_deleted_at": .null]), record(["id": 2]), record(["id": 3])])
    try target.run([2, 3].map { record(["id": $0, "_sdc_deleted_at": "2025-01-01T00:00:00Z"]) } + [record(["id": 3])])
    #expect(try target.held() == [1, 3])
  }

  @Test func theCatalogSelectsOneStreamWithItsFields() throws {
    let fields: JSON = [
      ["breadcrumb": ["properties", "id"], "metadata": ["inclusion": "available"]],
      ["breadcrumb": ["properties", "blob"], "metadata": ["inclusion": "unsupported"]],
    ]
    let streams: [JSON] = [["tap_stream_id": "db-a", "stream": "a", "metadata": fields], ["tap_stream_id": "b"]]
    for name in ["a", "db-a"] {
      let catalog = try Catalog(.singer, streams: streams, named: name, likely: ["b"], idPath: ["id"], stampPath: nil)
      let marks = catalog.json["streams"]?.elements?.map { stream in
        stream["metadata"]?.elements?.map { $0[path: ["metadata", "selected"]] ?? .null }
      }
      #expect(marks == [[true, .null, true], [false]])
      var target = SyncTarget(.singer, idPath: ["id"], catalog: catalog)
      try target.run([record(["id": 1]), ["type": "RECORD", "stream": "b", "record": ["id": 2]]])
      #expect(try target.held() == [1])
    }
  }
}

struct AirbyteTargetTests {
  private var target: SyncTarget = SyncTarget(.airbyte, idPath: ["id"], stampPath: ["at"])
  private let complete: JSON = ["__ab_full_refresh_sync_complete": true]

  private func record(_ row: JSON, stream: JSON = "a", namespace: JSON = .null) -> JSON {
    ["type": "RECORD", "record": ["stream": stream, "namespace": namespace, "data": row]]
  }

  private func entry(_ name: JSON, _ value: JSON) -> JSON {
    ["stream_descriptor": ["name": name], "stream_state": value]
  }

  private func own(_ value: JSON, of name: JSON = "a") -> JSON { ["type": "STREAM", "stream": entry(name, value)] }

  private func global(_ entries: JSON) -> JSON {
    ["type": "GLOBAL", "global": ["shared_state": ["lsn": 1], "stream_states": entries]]
  }

  private func message(_ state: JSON) -> JSON { ["type": "STATE", "state": state] }

  @discardableResult
  private mutating func discover(_ details: JSON) throws -> JSON? {
    let stream = (["name": "a", "supported_sync_modes": ["full_refresh", "incremental"]] as JSON).merging(details)
    let catalog = try Catalog(
      .airbyte, streams: [["name": "b"], stream], named: nil, likely: ["a"], idPath: ["id"], stampPath: ["at"])
    target = SyncTarget(.airbyte, idPath: ["id"], stampPath: ["at"], catalog: catalog)
    return catalog.json["streams"]?.elements?.first
  }

  @Test mutating func theStateOfAFinishedFullRefreshIsDropped() throws {
    let incremental = own(["at": 1, "parent_state": ["p": complete]], of: "c")
    let partitioned = own(["states": [["partition": [:], "cursor": complete]]], of: "b")
    try target.run([own(complete), partitioned, incremental].map(message))
    #expect(target.state == [incremental])
    try target.run([message(own(.null, of: "c"))])
    #expect(target.state == [])
  }

  @Test mutating func aFullRefreshReplacesItsTableOnlyOnceItIsWhole() throws {
    #expect(try discover(["supported_sync_modes": ["full_refresh"]])?["destination_sync_mode"] == "overwrite")
    try target.run([record(["id": 1]), record(["id": 2])])
    try target.run([record(["id": 3]), message(own(["page": 2]))], hasEndedWell: false)
    #expect(try target.held() == [1, 2] && target.state == [])
    try target.run([record(["id": 2])])
    #expect(try target.held() == [2])
  }

  @Test(
    arguments: [
      (10, 9, 1), (9, 10, 2), (9, 9, 2), (9, .null, 1), (.null, .null, 2),
      ("2025-01-01T01:00:00Z", "2025-01-01T02:00:00+02:00", 1),
      ("2025-01-01T01:00:00.000002Z", "2025-01-01T01:00:00.000001Z", 1),
    ] as [(JSON, JSON, JSON)])
  mutating func theLargerCursorWinsAndThenTheLaterRecord(first: JSON, second: JSON, winner: JSON) throws {
    try target.run([record(["id": 1, "at": first, "n": 1]), record(["id": 1, "at": second, "n": 2])])
    #expect(try target.held("n") == [winner])
  }

  @Test mutating func theSourceDefinesItsKeyAndCursor() throws {
    let chosen = try discover([:])
    #expect(chosen?["primary_key"] == [["id"]] && chosen?["cursor_field"] == ["at"])
    try discover(["source_defined_primary_key": [["shop", "id"], ["code"]], "default_cursor_field": ["rev"]])
    try target.run([
      record(["id": 1, "shop": ["id": 1], "code": 1, "rev": 2, "at": 1]), record(["id": 2, "code": 1]),
      record(["id": 3, "shop": ["id": 1], "code": 1, "rev": 1, "at": 2]),
    ])
    #expect(try target.held() == [1, 2] && target.note.includes("which 1 and 3 share"))
    try target.run([record(["id": 4])])
    #expect(refusal { try target.held() }.includes("primary key is null"))
  }

  @Test(
    arguments: [
      ("starting", false), ([1], false), (["type": "STATE"], false), (["type": "RECORD", "record": ["id": 2]], true),
      (["type": "record", "record": ["stream": "a", "data": ["id": 2]]], true), (#"50% {"type": "RECORD"}"#, true),
    ] as [(JSON, Bool)])
  mutating func aLineThatIsNoMessageIsDropped(line: JSON, looksLikeARecord: Bool) throws {
    try target.run([line, record(["id": 1])])
    #expect(try target.held() == [1] && target.note.hasPrefix("Line 1 ") == looksLikeARecord)
  }

  @Test(
    arguments: [
      (["type": "ERROR", "error": ["message": "no more"]], "no more"),
      (
        ["type": "STREAM_STATUS", "stream_status": ["stream_descriptor": ["name": "a"], "status": "INCOMPLETE"]],
        "INCOMPLETE"
      ),
    ] as [(JSON, String)])
  mutating func anErrorFailsNoSyncButIsReported(trace: JSON, words: String) throws {
    try target.run([record(["id": 1]), ["type": "TRACE", "trace": trace]])
    #expect(try target.held() == [1] && target.remark?.includes(words) == true)
    try target.run([])
    #expect(target.remark == nil && target.note.includes(words))
  }

  @Test mutating func eachKindOfStateIsHandedBackInItsOwnForm() throws {
    try target.run([message(["data": ["at": 1]])])
    #expect(target.state == ["at": 1])
    try target.run([message(own(["at": 2]).merging(["data": ["at": 2]]))])
    #expect(target.state == [own(["at": 2])])
    try target.run([message(global([])), message(global([entry("a", ["at": 3]), entry("b", complete)]))])
    #expect(target.state == [global([entry("a", ["at": 3])])])
    #expect(refusal { try target.run([global([]), own([:])].map(message)) }.includes("STREAM state after a GLOBAL"))
    #expect(refusal { try target.run([message(["stream": entry("a", [:])])]) }.includes("LEGACY and has no data"))
  }

  @Test mutating func aStateCommitsOnlyItsOwnStreams() throws {
    try target.run([record(["id": 1]), message(own([:], of: "b"))], hasEndedWell: false)
    try target.run([record(["id": 2]), message(global([])), record(["id": 3])], hasEndedWell: false)
    #expect(try target.held() == [2])
  }

  @Test mutating func aNamespaceMakesAnotherStream() throws {
    try target.run([record(["id": 1], namespace: "eu")])
    #expect(try target.held(in: "a") == [1])
    try target.run([record(["id": 2], namespace: "us")])
    #expect(try target.held(in: "us.a") == [2] && refusal { try target.held(in: "a") }.includes(#""eu.a" and "us.a""#))
    try discover(["namespace": "eu"])
    #expect(refusal { try target.run([record(["id": 1])]) }.includes("not in the catalog"))
  }

  @Test mutating func aDeletionNeedsTheLargerCursorToo() throws {
    try target.run([1, 2].map { record(["id": $0, "at": 5]) })
    try target.run([(1, 4), (2, 6)].map { record(["id": .int($0), "at": .int($1), "_ab_cdc_deleted_at": "now"]) })
    #expect(try target.held() == [1])
  }
}

import PagerCheck
import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import PagerSystem
import TestSupport

/// The readers of outside input. Each may refuse any bytes, but must not trap, and must keep its word on what it takes.
package enum FuzzTarget: String, CaseIterable, Sendable {
  case graphql
  case json, csv, template, cursor, query, duration, config, response, position, write, time, messages, har, postman,
    openapi, cassette

  private static let strategies: Config? = try? Config(text: strategiesConfig)

  private static let positions: Config? = try? Config(text: positionsConfig)

  /// Returns false when a reader has broken its word.
  package func holds(for bytes: [UInt8]) -> Bool {
    do {
      return try check(bytes)
    } catch {
      return error is InputError || error is APIError
    }
  }

  private func check(_ bytes: [UInt8]) throws -> Bool {
    let text = String(utf8: bytes)
    switch self {
    case .json:
      let value = try Node(json: bytes, file: "").json
      return (try? JSON(parsing: value.bytes)) == value
    case .csv:
      var (table, rows) = (bytes, [Range<Int>]())
      var writer = ByteWriter()
      try TextEncoding.convertToUTF8(&table, file: "")
      try table.withUnsafeBufferPointer { try CSVTable($0, file: "").write(to: &writer) { row, _ in rows.append(row) } }
      let written = writer.bytes
      return rows.allSatisfy { (try? JSON(parsing: Array(written[$0]))) != nil }
    case .template:
      let item: JSON = ["collections": ["c": ["count": 3, "item": ["id": "{{n}}", "v": .string(text)]]]]
      let reply: JSON = [
        "collections": ["c": ["count": 3]],
        "endpoints": ["c": ["path": "/c", "paging": "cursor", "body": ["{{items}}", .string(text)]]],
      ]
      return try [item, reply].compactMap { try? Rig($0.text) }.allSatisfy { try $0.get("/c").json != .null }
    case .cursor: return try Self.answers("/cursor?cursor=" + URLText.encode(text))
    case .query:
      let query = bytes.withUnsafeBufferPointer(URLText.visible)
      return try strategyNames.allSatisfy { try Self.answers("/\($0)?\(query)") } && Self.answers("/page", body: text)
    case .graphql:
      let query = GraphQLQuery(text, operationName: nil)
      // Neither a comment nor a fragment that is not used changes what it asks.
      let padded = GraphQLQuery("# {\nfragment Unused__ on T { x(y: 1) }\n" + text, operationName: nil)
      return query?.firstField?.name == padded?.firstField?.name
        && query?.arguments.allSatisfy { !$0.path.isEmpty && ($0.variable != nil || $0.literal != nil) } != false
    case .duration:
      _ = Timestamp.parse(text)
      _ = try? Latency(Node(.string(text), at: Place("")))
      let duration = try DurationText.parse(text)
      return duration > 1 << 50 || (try? DurationText.parse(DurationText.format(duration))) == duration
    case .config:
      // A collection's `file` would read from this machine.
      guard !text.includes("file"), !text.includes("\\") else { return true }
      let rig = try Rig(text)
      for endpoint in rig.sandboxes.config.endpoints where endpoint.paging?.dataset.count ?? 0 < 1000 {
        let first = try rig.get(rig.sandboxes.config.exampleTarget(of: endpoint))
        if let next = first.link("next") { try rig.get(next) }
      }
      _ = try rig.verdict([])
      return true
    case .position:
      guard let rig = Self.positions.map(Rig.init) else { return false }
      let value = URLText.encode(text)
      let replies =
        try ["one-field", "two-fields", "object"].flatMap {
          try [rig.get("/\($0)?after=\(value)"), rig.begin("/\($0)", body: #"{"after": \#(text)}"#).response]
        } + [
          rig.get("/range", headers: [HTTPHeader("Range", text)]), rig.get("/carried?cursor=\(value)"),
          rig.get("/page?sort=\(value)"), rig.get("/between?" + bytes.withUnsafeBufferPointer(URLText.visible)),
        ]
      return replies.allSatisfy { [200, 400].contains($0.status) && $0.json != .null }
        && Base64URL.decode(Base64URL.encode(bytes)) == bytes
    case .write:
      guard let rig = Self.positions.map(Rig.init) else { return false }
      for (method, target) in [("POST", "/written"), ("PATCH", "/written/2"), ("PUT", "/written/3")] {
        let version = try rig.sandbox.list("rows").version
        let status = try rig.begin(target, method: method, body: text).response.status
        guard status < 500, try (status < 400) == (rig.sandbox.list("rows").version > version) else { return false }
      }
      return try rig.journal.allSatisfy { (try? JSON(parsing: $0.json.bytes)) != nil }
        && ["/written?sort=rank,-id", "/two-fields", "/object"].allSatisfy { try rig.get($0).items != nil }
    case .messages:
      return try SyncTarget.Dialect.allCases.allSatisfy { dialect in
        var target = SyncTarget(dialect, idPath: ["id"])
        try target.read(bytes, hasEndedWell: bytes.count % 2 == 0)
        return try target.rows(named: nil, likely: []).count <= bytes.count
          && JSON(parsing: target.state.bytes) == target.state
      }
    case .time:
      guard let spelling = TimeSpelling(of: text), let time = spelling.time(of: text) else { return true }
      _ = JSON.string(text).advanced(by: .max)
      let written = spelling.text(of: time)
      return spelling.time(of: written) == time
    case .response, .har, .postman, .openapi, .cassette:
      let draft = try Draft([("saved", bytes)])
      return try Config(text: draft.yaml).endpoints.count > 0
    }
  }

  private static func answers(_ target: String, body: String = "") throws -> Bool {
    guard let strategies else { return false }
    let response = try Rig(strategies).begin(target, body: body).response
    return [200, 400].contains(response.status) && response.json != .null
  }
}

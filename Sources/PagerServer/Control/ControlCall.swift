import PagerCore
import PagerFormats
import PagerHTTP
import PagerJudge
import PagerSystem

/// One call to the control API, and what each route does.
package struct ControlCall {
  /// The most ids in one reply.
  private static let idLimit: Int = 1_000_000

  let api: ControlAPI
  package let request: HTTPRequest
  let address: Address
  /// The `{name}` of the route.
  package let name: String
  package let parameters: Parameters

  package var sandbox: SandboxHandle { api.sandboxes[address.sandbox] }

  func sandboxes() -> Answer {
    let summaries = api.sandboxes.summaries
    return Answer(["sandboxes": .array(summaries.map { ["name": .string($0.name), "requests": .int($0.requests)] })])
  }

  func restart() throws -> Answer { Answer(try sandbox.restart(with: body())) }

  func setLatency() throws -> Answer {
    let node = try body()
    try node.allowKeys(["latency"])
    let latency = try Latency(node.required("latency"))
    return Answer(try sandbox.set(latency: latency))
  }

  func forget() -> Answer {
    sandbox.delete()
    return Answer(["deleted": .string(sandbox.name)])
  }

  func reset() throws -> Answer {
    try body().allowKeys([])
    return Answer(try sandbox.reset())
  }

  func refresh() throws -> Answer {
    try body().allowKeys([])
    sandbox.expectRefresh()
    return Answer(sandbox.overview.settings)
  }

  func addRules() throws -> Answer { Answer(try sandbox.addRules(body())) }

  func truth() throws -> Answer {
    let offset = try parameters.integer("offset", in: 0...Limits.exactInteger) ?? 0
    let limit = try parameters.integer("limit", in: 0...Self.idLimit) ?? 1000
    let isVaried = api.sandboxes.config.pagings(of: name).contains { $0.varyBy.contains("items") }
    let wantsItems = isVaried ? nil : parameters["items"]
    if let wantsItems, Bool(wantsItems) == nil { throw APIError.invalid("items", wantsItems, allowed: "true or false") }
    let variation = variation.filter { $0.key != "offset" && $0.key != "limit" && ($0.key != "items" || isVaried) }
    let list = try sandbox.list(name, variation: variation)
    var writer = ByteWriter()
    writer.append("{\"total\":\(list.count),\"ids\":")
    JSON.array(list.ids(inRows: offset..<offset + limit)).write(to: &writer)
    if wantsItems == "true" {
      writer.append(",\"items\":[")
      var origin = api.origin.url(host: request.headers["Host"])
      for serial in list.serials(inRows: offset..<offset + limit) {
        writer.appendSeparator()
        origin.withUTF8 { list.write(serial, origin: $0, to: &writer) }
        guard writer.count <= Limits.replyBody else {
          throw APIError(.overLimit, "a reply is limited to \(Limits.replyBody >> 20) MiB; lower limit")
        }
      }
      writer.append("]")
    }
    writer.append("}")
    return Answer(written: writer.bytes)
  }

  func change() throws -> Answer {
    // The inspector names a list as the map showed it.
    var variation = variation
    for (name, value) in variation where value == Masker.mask {
      variation[name] = try sandbox.judge.listMap(cellLimit: 1)["params"]?[name]?.string ?? value
    }
    let done = try sandbox.change(name, variation: variation, by: body())
    return Answer(["total": .int(done.total), "actions": .strings(done.records.map(\.action))])
  }

  func awaitHold() throws -> Answer {
    let wait = try wait()
    let count: @Sendable () -> Answer = { [sandbox, name] in Answer(["held": .int(sandbox.held(name).count)]) }
    guard wait > 0 else { return count() }
    let (latch, end) = sandbox.watch(name, timeout: wait)
    return .polling(count, until: latch, end: end)
  }

  func release() throws -> Answer {
    let node = try body()
    try node.allowKeys(["request"])
    return Answer(["released": .int(sandbox.release(name, request: try node["request"]?.integer(in: 1...Int.max)))])
  }

  func requests() throws -> Answer {
    let after = try parameters.integer("after", in: 0...Int.max) ?? 0
    let last = try parameters.integer("last", in: 0...Int.max) ?? .max
    guard case let wait = try wait(), wait > 0 else { return try Self.journal(of: sandbox, after: after, last: last) }
    let latch = try sandbox.watchRequests(after: after, timeout: wait)
    return .polling(
      { [sandbox, api] in api.workers.answer { try Self.journal(of: sandbox, after: after, last: last) } },
      until: latch,
      end: latch.open)
  }

  private static func journal(of sandbox: SandboxHandle, after: Int, last: Int) throws -> Answer {
    var writer = ByteWriter()
    let journal = sandbox.requests(after: after, last: last)
    writer.append("{\"requests\":[")
    for entry in journal.entries {
      writer.appendSeparator()
      entry.json.write(to: &writer)
      guard writer.count <= Limits.controlBody else {
        throw APIError(
          .overLimit,
          "a reply of the journal is limited to \(Limits.controlBody >> 20) MiB; ask for less with after or last")
      }
    }
    writer.append("],\"dropped\":\(journal.dropped)}")
    return Answer(written: writer.bytes)
  }

  func replyBody() throws -> Answer {
    guard let number = name.wholeNumber, let body = sandbox.replyBody(ofRequest: number),
      let entry = sandbox.requests(after: number - 1).entries.first, entry.number == number
    else {
      throw APIError(.notFound, "the reply to request \(Wording.quoted(name)) is not kept; only the latest are")
    }
    return Answer(["body": .string(entry.shownReply(body.start)), "bytes": .int(body.length)])
  }

  func verdict() throws -> Answer {
    let submission = try Submission(body())
    return Answer(try sandbox.judge.verdict(on: submission).json)
  }

  func overview() throws -> Answer {
    Answer(try Inspector.overview(of: sandbox, config: api.sandboxes.config, blocked: api.blockedOrigins))
  }

  func map() throws -> Answer {
    let cells = try parameters.integer("cells", in: 1...10_000) ?? 500
    var map = try sandbox.judge.listMap(cellLimit: cells)
    for member in map["params"]?.members ?? [] where Secrets.isSecret(member.key) {
      map["params"]?[member.key] = .string(Masker.mask)
    }
    return Answer(map)
  }

  func openAPI() throws -> Answer {
    let server = api.origin.url(host: request.headers["Host"]) + address.prefix
    return Answer(
      try OpenAPI(config: api.sandboxes.config).document(
        server: server, version: Server.version, findingCodes: Finding.Code.allCases.map(\.rawValue)))
  }

  func certificate() throws -> Answer {
    guard let pem = api.certificate else { throw APIError(.notFound, "there is no certificate without --tls") }
    // A user's file may hold the key as well.
    var isInside = false
    let lines = pem.pieces(separator: "\n").map(\.trimmed).filter { line in
      if line == "-----BEGIN CERTIFICATE-----" { isInside = true }
      defer { if line.hasPrefix("-----END") { isInside = false } }
      return isInside
    }
    let type = HTTPHeader("Content-Type", "application/x-x509-ca-cert")
    return Answer(HTTPResponse(status: 200, headers: [type], body: Array((lines.joined(separator: "\n") + "\n").utf8)))
  }

  /// How long the caller is willing to wait for news.
  package func wait() throws -> Nanoseconds {
    guard let text = parameters["wait"] else { return 0 }
    do {
      return try Node(.string(text), at: Place("wait")).duration(upTo: Delivery.longestWait)
    } catch let error as InputError {
      throw APIError(error.isOverLimit ? .overLimit : .invalidParameter, error.description, parameter: "wait")
    }
  }

  private var variation: [String: String] {
    Dictionary(parameters.query.map { ($0.name, $0.value ?? "") }) { _, last in last }
  }

  /// JSON whatever its content type, so that plain `curl -d` works. No body is an empty object.
  package func body() throws -> Node {
    let text = Array(TextEncoding.withoutMark(request.body))
    return text.allSatisfy(\.isSpace) ? Node([:], at: Place("body")) : try Node(json: text, file: "body")
  }
}

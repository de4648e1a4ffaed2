#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The client under test: it gets a base URL, and returns the ids that it ends up with, in order. Throwing is giving up.
public typealias PagerClient = @Sendable (URL) async throws -> [any CustomStringConvertible]

/// Gets the base URL and the event that started a run, and returns what the client holds.
private typealias RunHandler = @Sendable (URL, WireValue) async throws -> WireValue

/// A running battery, in this process or another.
package protocol CheckChannel: Sendable {
  /// It waits for news, but may return none.
  func events(after count: Int) async throws -> [WireValue]
  func send(result: WireValue) async throws
  /// Hands in `{run, line}` from a feed, and waits for the next `{line}`.
  func relay(_ answer: WireValue) async throws -> WireValue
  /// Ends the battery, and any wait for events.
  func close() async
}

extension CheckChannel {
  /// Calls the client for each run that the battery starts.
  package func drive(_ client: @escaping PagerClient) async throws -> PagerReport {
    try await drive { url, _ in .ids(try await client(url)) }
  }

  package func drive(sync connector: @escaping PagerConnector) async throws -> PagerReport {
    let folders = StateFolders()
    defer { folders.remove() }
    return try await drive { url, event in
      .array(try await connector(folders.run(for: event, at: url)).map { try .items($0) })
    }
  }

  package func drive(feed make: @escaping PagerFeedMaker) async throws -> PagerReport {
    try await drive { url, event in
      try await make(url).play { try await relay(["run": event["run"] ?? .null, "line": $0])["line"] }
      return .array([])
    }
  }

  private func drive(_ client: @escaping RunHandler) async throws -> PagerReport {
    do {
      let report = try await follow(client)
      await close()
      return report
    } catch {
      await close()
      try Task.checkCancellation()
      throw error
    }
  }

  /// The tasks are unstructured, because a client that ignores cancellation has to be left behind.
  private func follow(_ client: @escaping RunHandler) async throws -> PagerReport {
    var tasks: [Int: Task<Void, Never>] = [:]
    defer { for task in tasks.values { task.cancel() } }
    var count = 0
    while true {
      try Task.checkCancellation()
      for event in try await events(after: count) {
        count += 1
        let run = event["run"]?.int ?? 0
        switch event["type"]?.text {
        case "start":
          let url = try URL(checking: event["url"]?.text ?? "")
          tasks[run] = Task { await call(client, at: url, event: event, run: run) }
        case "stop": tasks[run]?.cancel()
        case "report": return PagerReport(event: event)
        case "error": throw PagerFailure(description: event["message"]?.text ?? "the check failed")
        default: continue
        }
      }
    }
  }

  private func call(_ client: RunHandler, at url: URL, event: WireValue, run: Int) async {
    let result: WireValue
    do {
      result = ["run": .int(run), "ids": try await client(url, event)]
    } catch {
      result = ["run": .int(run), "error": .string("\(error)")]
    }
    // In a task of its own, since this one may be cancelled. A result that is lost would be blamed on the client.
    await Task { do { try await send(result: result) } catch { await close() } }.value
  }
}

extension WireValue {
  /// The body of `POST /checks`. A scenario with a dot or a slash in it is a file.
  package static func checkRequest(
    endpoint: String?, scenarios: [String], skipping: [String], ignoring: [String], scope: PagerVerdict.Scope,
    lists: PagerVerdict.Lists, parameters: KeyValuePairs<String, String>, strict: Bool, timeout: Duration?, jobs: Int?,
    verbose: Bool, explore: Int? = nil, sync: Bool = false, feed: Bool = false, patience: Duration? = nil
  ) throws -> WireValue {
    let scenarios: [WireValue] = try scenarios.map { name in
      guard name.contains(where: { $0 == "." || $0 == "/" }) else { return .string(name) }
      guard let text = try? String(contentsOfFile: name, encoding: .utf8) else {
        throw PagerFailure(description: "cannot read the scenario file \(name.debugDescription) as UTF-8")
      }
      return ["name": .string(name), "text": .string(text)]
    }
    return WireValue(given: [
      "endpoint": endpoint.map(WireValue.string), "scenario": .array(scenarios), "skip": .strings(skipping),
      "ignore": .strings(ignoring),
      "scope": .string(scope.name), "lists": feed ? nil : .string(lists.name),
      "param": .strings(parameters.map { "\($0.key)=\($0.value)" }),
      "strict": .bool(strict), "timeout": timeout.map { WireValue($0) }, "jobs": jobs.map(WireValue.int),
      "verbose": .bool(verbose), "explore": explore.map(WireValue.int), "sync": sync ? .bool(true) : nil,
      "feed": feed ? .bool(true) : nil, "patience": patience.map { WireValue($0) },
      "replay": .string("\(feed ? "checkFeed" : "check")(scenarios: [{scenario}], …)"),
    ])
  }
}

extension URL {
  package init(checking text: String) throws {
    guard let url = URL(string: text) else { throw PagerFailure(description: "\(text.debugDescription) is not a URL") }
    self = url
  }
}

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A battery that runs in the server, and calls back for each run of the client.
struct Check {
  struct Run: Sendable {
    let url: URL
    /// The one that started it.
    let event: WireValue
    /// Hands in a feed's line, and waits for the next.
    let relay: @Sendable (WireValue) async throws -> WireValue?
  }

  /// It returns what the client holds.
  typealias Client = @Sendable (Run) async throws -> WireValue

  private var settings: PagerSettings
  private let options: KeyValuePairs<String, WireValue?>

  /// With the options of every kind of check. `name` is the function that replays a scenario.
  init(
    _ name: String, _ settings: PagerSettings, _ endpoint: String?, _ scenarios: [String], _ skipping: [String],
    _ ignoring: [String], _ parameters: KeyValuePairs<String, String>, _ timeout: Duration?, _ jobs: Int?,
    _ verbose: Bool
  ) throws {
    options = try [
      "endpoint": endpoint.map(WireValue.string),
      "scenario": .array((settings.scenarios + scenarios).map(Self.scenario)),
      "skip": .strings(skipping), "ignore": .strings(ignoring), "param": .strings(parameters.map { "\($0)=\($1)" }),
      "timeout": timeout.map { WireValue($0) }, "jobs": jobs.map(WireValue.int), "verbose": .bool(verbose),
      "replay": .string("\(name)(scenarios: [{scenario}], …)"),
    ]
    self.settings = settings
    self.settings.scenarios = []
  }

  /// One with a dot or a slash in it is a file.
  private static func scenario(_ name: String) throws -> WireValue {
    guard name.contains(where: { $0 == "." || $0 == "/" }) else { return .string(name) }
    guard let text = try? String(contentsOfFile: name, encoding: .utf8) else {
      throw PagerFailure(description: "cannot read the scenario file \(name.debugDescription) as UTF-8")
    }
    return ["name": .string(name), "text": .string(text)]
  }

  func run(adding own: KeyValuePairs<String, WireValue?>, through lend: ChannelLender, _ client: @escaping Client)
    async throws -> PagerReport
  {
    let request = WireValue.object((Array(options) + Array(own)).compactMap { key, value in value.map { (key, $0) } })
    return try await lend(settings) { channel in
      let name = try await channel.call("POST", ["checks"], body: request)["check"]?.text ?? ""
      let session = Session(channel: channel, path: ["checks", name])
      do {
        let report = try await session.follow(client)
        await session.close()
        return report
      } catch {
        await session.close()
        try Task.checkCancellation()
        throw error
      }
    }
  }
}

private struct Session: Sendable {
  let channel: PagerChannel
  let path: [String]

  /// The tasks are unstructured, because a client that ignores cancellation has to be left behind.
  func follow(_ client: @escaping Check.Client) async throws -> PagerReport {
    var tasks: [Int: Task<Void, Never>] = [:]
    defer { for task in tasks.values { task.cancel() } }
    var count = 0
    while true {
      try Task.checkCancellation()
      let news = try await channel.call("GET", path, query: ["after": String(count)], wait: .seconds(30))
      for event in news["events"]?.elements ?? [] {
        count += 1
        let number = event["run"]?.int ?? 0
        switch event["type"]?.text {
        case "start":
          let run = Check.Run(url: try URL(checking: event["url"]?.text ?? ""), event: event) {
            try await channel.call("POST", path + ["lines"], body: ["run": .int(number), "line": $0])["line"]
          }
          tasks[number] = Task { await call(client, in: run, numbered: number) }
        case "stop": tasks[number]?.cancel()
        case "report": return PagerReport(event: event)
        case "error": throw PagerFailure(description: event["message"]?.text ?? "the check failed")
        default: continue
        }
      }
    }
  }

  /// Ends the battery, and any wait for events.
  func close() async { await channel.delete(path) }

  private func call(_ client: Check.Client, in run: Check.Run, numbered number: Int) async {
    let result: WireValue
    do {
      result = ["run": .int(number), "ids": try await client(run)]
    } catch {
      result = ["run": .int(number), "error": .string("\(error)")]
    }
    // In a task of its own, since this one may be cancelled. A result that is lost would be blamed on the client.
    await Task { do { try await channel.call("POST", path + ["results"], body: result) } catch { await close() } }.value
  }
}

import PagerCore
import PagerFormats
import PagerHTTP
import PagerJudge
import PagerServer
import PagerSystem

/// A battery whose client is a function that someone else calls. They follow its `events`, and `finish` each run that
/// it starts. No call blocks.
final class CheckSession: Driver {
  private struct Run {
    let idPath: [String]
    /// Set for a feed.
    let relay: FeedRelay?
    var result: ClientResult?
  }

  private struct State {
    var events: [JSON] = []
    var watchers: [Latch] = []
    var runs: [Int: Run] = [:]
    var runCount: Int = 0
    var expiry: Nanoseconds = .max
  }

  private static let lookInterval: Nanoseconds = 20 * .millisecond
  /// How long a function has to return once its requests are refused.
  private static let grace: Nanoseconds = 2 * .second
  private static let silence: Nanoseconds = 250 * .millisecond
  private static let errorLineLimit: Int = 20
  /// The ports of the latest functions that were left behind.
  private static let closedPorts: Guarded<[ClosedPort]> = Guarded([])
  private static let closedPortLimit: Int = 32

  private let isFeed: Bool
  private let replayPattern: String
  private let host: String?
  private let masker: Masker
  private let state: Guarded<State> = Guarded(State())

  /// Starts the battery. `node` has the check's options, `verbose`, and `replay`, in which `{scenario}` stands for a
  /// quoted name. `host` is the name by which the client reaches this machine.
  init(_ node: Node, config: Config, server: Server.Options, host: String?) throws {
    try node.allowKeys(CheckOptions.keys + ["verbose", "replay"])
    let entries = (node.entries ?? []).filter { CheckOptions.keys.contains($0.key) }
    let options = try CheckOptions(
      Node(.map(entries), at: node.place), config: config, server: server, readsFiles: false)
    let battery = try Battery(config: config, options: options)
    let isVerbose = try node["verbose"]?.flag() ?? false
    replayPattern = try Wording.printable(node["replay"]?.text() ?? "scenario: {scenario}")
    self.host = host
    isFeed = options.kind == .feed
    masker = Masker(for: config.endpoints)
    try Thread { [self] in post(lastEvent(of: battery, isVerbose: isVerbose)) }.detach()
  }

  func events(after count: Int) -> [JSON] { state.withLock { Array($0.events.dropFirst(count)) } }

  /// It opens when there are more than `count` events, or the session is closed.
  func watch(after count: Int, timeout: Nanoseconds?) -> Latch {
    let latch = Latch(timeout: timeout)
    let isReady = state.withLock { state in
      guard state.events.count <= count, state.expiry > 0 else { return true }
      state.watchers.append(latch)
      return false
    }
    if isReady { latch.open() }
    return latch
  }

  func forget(_ latch: Latch) { state.withLock { $0.watchers.removeAll { $0 === latch } } }

  /// Takes `{run, line}` from a feed. The latch opens when there is a next line, which is null if the run is over.
  func relay(_ node: Node) throws -> (latch: Latch, next: @Sendable () -> JSON) {
    try node.allowKeys(["run", "line"])
    guard isFeed else { throw node.mistake("only a check of a feed has lines") }
    let relay = try run(node)?.relay ?? FeedRelay(isOver: true)
    return (relay.receive(try node.required("line").json), { ["line": relay.line ?? .null] })
  }

  /// Nil if it is over.
  private func run(_ node: Node) throws -> Run? {
    let (runCount, runs) = state.withLock { ($0.runCount, $0.runs) }
    return runs[try node.required("run").integer(in: 1...max(1, runCount))]
  }

  /// Takes `{run, ids}` or `{run, error}`; a feed has no ids. That of a run which is over is passed over.
  func finish(_ node: Node) throws {
    try node.allowKeys(["run", "ids", "error"])
    let run = try run(node)
    guard isFeed || (node["ids"] == nil) != (node["error"] == nil) else {
      throw node.mistake("give either ids or error")
    }
    let error = try node["error"]?.text()
    guard let run, let number = node["run"]?.scalar?.int else { return }
    var result = Self.result(
      node["ids"].map { Self.ending(holding: $0, idPath: run.idPath) } ?? .failed("threw an error"))
    result.output = (error ?? "").pieces(separator: "\n").filter { !$0.isEmpty }.suffix(Self.errorLineLimit).map {
      Wording.excerpt(masker.text($0), limit: 500)
    }
    state.withLock { if $0.runs[number]?.result == nil { $0.runs[number]?.result = result } }
    state.signal()
    run.relay?.end(error == nil ? "ended" : "threw an error")
  }

  /// Without another call by then, the battery ends.
  func renew(for duration: Nanoseconds) {
    let now = TimeSource.system.now()
    state.withLock { if $0.expiry > now { $0.expiry = now + duration } }
  }

  func close() {
    state.withLock { $0.expiry = 0 }
    for run in state.withLock({ $0.runs.values }) { run.relay?.end("was closed") }
    post(Self.closing)
  }

  // MARK: Driver

  var isCancelled: Bool { state.withLock { $0.expiry } < TimeSource.system.now() }

  func replay(of scenario: Scenario) -> String {
    replayPattern.split(separator: "{scenario}", omittingEmptySubsequences: false).joined(
      separator: JSON.string(scenario.reference).text)
  }

  func run(_ trial: Trial) throws -> ClientResult {
    let relay = isFeed ? FeedRelay() : nil
    let number = state.withLock { state in
      state.runCount += 1
      state.runs[state.runCount] = Run(idPath: trial.idPath, relay: relay)
      return state.runCount
    }
    defer { state.withLock { $0.runs[number] = nil } }
    func result(within timeout: Nanoseconds) -> ClientResult? {
      state.wait(timeout: timeout, until: { $0.runs[number]?.result != nil || $0.expiry == 0 })
      return state.withLock { $0.runs[number]?.result }
    }
    let url = host.map { "\(trial.url.text(before: ":"))://\($0):\(trial.server.port)" } ?? trial.url
    post([
      "type": "start", "run": .int(number), "scenario": .string(trial.scenario.name), "url": .string(url),
      "first_page_url": .string(url + trial.firstPageTarget),
      "sync": trial.options.isSync
        ? ["trial": .int(trial.number), "run": .int(trial.runNumber), "start": .string(trial.startDate)] : .null,
    ])
    var stopped = Self.result(.stopped)
    if let relay {
      (stopped.ending, stopped.subject) = (trial.visit(relay), "feed")
      relay.end("was closed")
      // One that is still at work could stray into the next trial that gets its port.
      let closing = result(within: Self.silence)
      stopped.output = closing?.output ?? []
      if closing != nil, !relay.wasBusy { return stopped }
    }
    while relay == nil, !isCancelled, TimeSource.system.now() < trial.deadline, !trial.shouldStop {
      if let result = result(within: Self.lookInterval) { return result }
    }

    if trial.isKillDue {
      // The cancellation comes while no reply is on its way, and the next run must not start beside this one.
      post(["type": "stop", "run": .int(number)])
      _ = result(within: Self.silence)
      trial.noteKill()
      while !isCancelled, TimeSource.system.now() < trial.deadline, !trial.hasRunAway {
        if result(within: Self.lookInterval) != nil { return Self.result(.stopped) }
      }
    }
    // On Linux, URLSession deadlocks if its task is cancelled just as a reply ends. So none comes at that moment.
    let closedPort = try? ClosedPort(replacing: trial.server, options: trial.options.server) {
      guard result(within: Self.silence) == nil else { return }
      post(["type": "stop", "run": .int(number)])
      _ = result(within: Self.silence)
    }
    if isFeed || (result(within: Self.grace) == nil && !isCancelled) {
      if !isFeed { stopped.remark = "the function did not return when its requests were refused, and was left behind" }
      Self.closedPorts.withLock { $0 = $0.suffix(Self.closedPortLimit - 1) + [closedPort].compactMap { $0 } }
    }
    withExtendedLifetime(closedPort) {}
    return stopped
  }

  // MARK: Events

  private static let closing: JSON = ["type": "error", "message": "the check was ended before it had a report"]

  private func lastEvent(of battery: Battery, isVerbose: Bool) -> JSON {
    do {
      let report = try battery.run(with: self)
      guard !isCancelled else { return Self.closing }
      return ["type": "report", "report": report.json, "text": .string(report.render(.text, isVerbose: isVerbose))]
    } catch {
      return ["type": "error", "message": .string("\(error)")]
    }
  }

  private func post(_ event: JSON) {
    let watchers = state.withLock { state in
      defer { state.watchers = [] }
      state.events.append(event)
      return state.watchers
    }
    state.signal()
    for watcher in watchers { watcher.open() }
  }

  private static func result(_ ending: ClientResult.Ending) -> ClientResult {
    var result = ClientResult(ending)
    result.subject = "function"
    result.adviceOnURL = "Build its requests from the URL that it is given"
    result.outputName = "error"
    return result
  }

  private static func ending(holding ids: Node, idPath: [String]) -> ClientResult.Ending {
    do {
      _ = try ids.list(of: "ids or items")
      return .finished(try KeptIDs.parse(ids.json.bytes, source: "ids", idPath: idPath))
    } catch {
      return .unreadable(
        "What the function returned cannot be read: \(error). Return a list of ids, or of whole items.")
    }
  }
}

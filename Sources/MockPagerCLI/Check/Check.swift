import PagerCheck
import PagerCore
import PagerFormats
import PagerProcess
import PagerSystem
import PagerTransport

/// `mockpager check -- COMMAND…`: runs a client once for each scenario, and reports.
enum Check {
  /// In seconds.
  private static let progressInterval: Int = 10

  static func run(_ invocation: Invocation) throws -> Int32 {
    var inputs = invocation.commandFiles + invocation.redirectedFiles
    let config = try invocation.loadConfig(appliesScenarios: false) { inputs.append($0) }
    var options = try CheckOptions(
      invocation.node(CheckOptions.keys), config: config, server: .init(over: Sockets.self))
    // A target upserts, so neither repeats nor order can show in it.
    if try invocation[.dialect]?.text() ?? "rows" != "rows" { options.ignored += [.wrongOrder] }
    try invocation.secure(&options.server)
    let battery = try Battery(config: config, options: options)
    let format: CheckReport.Format = try invocation[.format]?.choice("format") ?? .text
    inputs += try invocation.texts(.scenario).filter { !options.kind.names.contains($0) }
    inputs += try invocation.texts(.connectorConfig)
    let outputFile = try invocation[.output].map { try OutputFile($0, sparing: inputs) }
    // However this run ends, the last one's report must not pass for its own.
    try outputFile?.empty()

    let interruption = Guarded<Int32?>(nil)
    let isRunning = Guarded(true)
    let signals = Signals(blocking: [SIGINT, SIGTERM, SIGHUP, SIGQUIT])
    try Thread {
      while true {
        let signal = signals.next()
        interruption.withLock { $0 = signal }
        // Once there is nothing to clean up, the report's reader must not be able to hold it up.
        if !isRunning.withLock({ $0 }) { _exit(ChildProcess.Ending.signalled(signal).status) }
      }
    }.detach()
    let isQuiet = format != .text && outputFile == nil
    let report = try Directions.to(options.server) { directions in
      let driver = try CommandDriver(
        invocation, directions: directions, masker: Masker(for: config.endpoints), interruption: interruption)
      return try run(battery, with: driver, showsProgress: !isQuiet)
    }
    isRunning.withLock { $0 = false }
    if let signal = interruption.withLock({ $0 }) {
      Console.note("interrupted")
      return ChildProcess.Ending.signalled(signal).status
    }
    if let outputFile {
      try outputFile.write(report.render(format, isVerbose: invocation.isSet(.verbose)))
      Console.note("\(report.summary); the report is in \(Wording.printable(outputFile.path))")
    } else {
      try Console.deliver(report.render(format, isVerbose: invocation.isSet(.verbose), paint: Console.output.paint))
    }
    if format != .text || outputFile != nil, let baseline = report.outcomes.first, baseline.isFailure {
      Console.errors.write(baseline.output.map { $0 + "\n" }.joined())
    }
    return report.outcomes.contains(where: \.isFailure) ? ExitStatus.failure : ExitStatus.success
  }

  private static func run(_ battery: Battery, with driver: CommandDriver, showsProgress: Bool) throws -> CheckReport {
    signal(SIGCHLD, SIG_DFL)
    Platform.adoptOrphans()
    let isOver = Guarded(false)
    let progress: @Sendable (String) -> Void = { if showsProgress { Console.errors.write($0) } }
    let ticker = try Thread {
      var elapsed = 0
      while !isOver.wait(timeout: progressInterval * .second, until: { $0 }) {
        elapsed += progressInterval
        let running = driver.running.withLock { $0 }.map(\.progress)
        let idle = driver.isDiscovering ? "discovering" : "waiting for the clock"
        progress(
          "\n  \(elapsed) s: \(running.isEmpty ? idle : Wording.printable(Wording.list(running))) ")
      }
    }
    defer {
      isOver.withLock { $0 = true }
      isOver.signal()
      ticker.join()
      progress("\n")
      if ChildProcess.killDescendants() > 0 {
        Console.note("the command left processes behind, outside its process group; they were ended")
      }
      driver.cleanUp()
      if let folder = driver.stateFolder { Console.note("each scenario's state is in \(Wording.printable(folder))") }
    }
    progress("Running \(Wording.count(battery.scenarios.count + (battery.options.exploredCount ?? 0), "scenario")) ")
    try driver.discover(for: battery)
    return try battery.run(with: driver) {
      progress($0.isFailure ? Console.errors.paint("F", .red) : $0.result == .skipped ? "s" : ".")
    }
  }
}

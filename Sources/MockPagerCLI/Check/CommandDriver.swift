import PagerCheck
import PagerCore
import PagerFormats
import PagerJudge
import PagerProcess
import PagerSystem

/// Runs the user's command as the client, and reads the ids, rows or messages that it prints.
final class CommandDriver: Driver {
  static let protocolNames: [String] = ["rows"] + SyncTarget.Dialect.allCases.map(\.rawValue)

  let dialect: SyncTarget.Dialect?
  /// Those with a run going on.
  let running: Guarded<[Trial]> = Guarded([])
  /// From `--save`, made absolute, as a client may change its working folder.
  let savedFolder: String?
  private let invocation: Invocation
  private let directions: Directions
  private let masker: Masker
  private let stream: String?
  private let keepsState: Bool
  private let connectorConfig: ConnectorConfig?
  /// Once it has discovered.
  private let connector: Guarded<Connector?> = Guarded(nil)
  /// For files of ids, and for state that is not saved.
  private let scratch: String?
  private let interruption: Guarded<Int32?>
  private let workspaces: Guarded<[ObjectIdentifier: Workspace]> = Guarded([:])

  init(_ invocation: Invocation, directions: Directions, masker: Masker, interruption: Guarded<Int32?>) throws {
    self.invocation = invocation
    self.directions = directions
    self.masker = masker
    self.interruption = interruption
    dialect = try (invocation[.dialect]?.choice("protocol", among: Self.protocolNames)).flatMap(SyncTarget.Dialect.init)
    stream = try invocation[.stream]?.name()
    keepsState = invocation.isSet(.sync) || invocation[.dialect] != nil
    if invocation.isSet(.feed),
      let stray = invocation[.dialect] ?? (invocation.isSet(.idsFile) ? invocation[.idsFile] : nil)
    {
      throw stray.mistake("a feed answers lines of JSON, so this does not go with --feed")
    }
    if let stray = invocation[.connectorConfig] ?? invocation[.stream], dialect == nil {
      throw stray.mistake("this needs --protocol singer or airbyte")
    }
    connectorConfig = try invocation[.connectorConfig].map(ConnectorConfig.init)
    if let save = invocation[.save], !keepsState, invocation[.explore] == nil {
      throw save.mistake("this needs --explore, --sync or --protocol, which have something to keep")
    }
    if let file = invocation[.idsFile], invocation.isSet(.idsFile), dialect != nil {
      throw file.mistake("a tap or source prints its records, so this does not go with --protocol")
    }
    savedFolder = try invocation[.save].map { node in
      let path = try node.name()
      do {
        try File.makeFolder(path)
        // Found out now, so that a whole run is not lost to it.
        guard access(path + "/.", W_OK) == 0 else { throw SystemError.last("cannot write in \(path)") }
        return try File.absolute(path)
      } catch let error as SystemError {
        throw node.mistake(Wording.printable(error.description))
      }
    }
    scratch = keepsState || invocation.isSet(.idsFile) ? try File.absolute(File.makeTemporaryFolder()) : nil
  }

  /// Where state is kept. That of hundreds of generated scenarios would be of no use.
  var stateFolder: String? { invocation[.explore] == nil ? savedFolder : nil }

  func cleanUp() { if let scratch { File.removeFolder(scratch) } }

  var isCancelled: Bool { interruption.withLock { $0 != nil } }

  func replay(of scenario: Scenario) -> String { replay(scenario: scenario.reference) }

  func keep(scenario yaml: String, named name: String) throws -> String {
    guard let savedFolder else { return "add --save DIR, which writes this scenario as a file for --scenario" }
    let path = File.unusedPath("\(savedFolder)/\(name)", suffix: ".yaml")
    try File.replace(path, with: Array(yaml.utf8))
    return replay(scenario: path)
  }

  private func replay(scenario reference: String) -> String {
    let omitted: [Option] =
      [.scenario, .skip, .format, .output, .jobs, .verbose, .explore] + (stateFolder == nil ? [.save] : [])
    let rest = masker.command(
      invocation.arguments(without: omitted) + ["--"] + invocation.operands, isFile: File.exists)
    return Shell.line([invocation.program, "check", Option.scenario.flag, reference] + rest)
  }

  var isDiscovering: Bool { connectorConfig != nil && connector.withLock { $0 == nil } }

  /// With `--connector-config`, this comes before any run.
  func discover(for battery: Battery) throws {
    guard let dialect, let connectorConfig else { return }
    var found = Connector(dialect, config: connectorConfig, command: invocation.operands)
    do {
      try battery.withSpareTrial { trial in
        try found.discover(stream: stream, in: trial, mask: mask) {
          try execute($0, in: trial, environment: environment(for: trial))
        }
      }
    } catch {
      guard isCancelled else { throw error }
    }
    connector.withLock { $0 = found }
  }

  func finish(_ trial: Trial) { workspaces.withLock { $0.removeValue(forKey: ObjectIdentifier(trial)) }?.close() }

  func run(_ trial: Trial) throws -> ClientResult {
    running.withLock { $0.append(trial) }
    defer { running.withLock { $0.removeAll { $0 === trial } } }
    var workspace = try takeWorkspace(for: trial)
    defer { workspaces.withLock { $0[ObjectIdentifier(trial)] = workspace } }
    let idsFile = invocation.isSet(.idsFile) ? scratch.map { "\($0)/ids-\(UInt64.random(in: 0 ... .max))" } : nil
    var environment = environment(for: trial)
    environment["MOCKPAGER_CHECK_URL"] = trial.firstPageURL
    environment["MOCKPAGER_CHECK_SCENARIO"] = trial.scenario.name
    environment["MOCKPAGER_CHECK_IDS_FILE"] = idsFile
    environment["MOCKPAGER_CHECK_STATE_DIR"] = workspace?.folder
    environment["MOCKPAGER_CHECK_STATE_FILE"] = workspace?.stateFile
    environment["MOCKPAGER_CHECK_RUN"] = keepsState ? String(trial.runNumber) : nil
    environment["MOCKPAGER_CHECK_START"] = keepsState ? trial.startDate : nil
    guard !trial.isFeed else { return try visitFeed(in: trial, environment: environment) }
    func start(_ command: [String]) throws -> ClientRun { try execute(command, in: trial, environment: environment) }
    let run =
      try connector.withLock { $0 }?.read(in: trial, workspace: workspace, run: start) ?? start(invocation.operands)
    if trial.isKillDue {
      ChildProcess.killOrphans(with: "MOCKPAGER_CHECK_STATE_DIR", workspace?.folder ?? "")
      trial.noteKill()
    }
    var result = ClientResult(ending(of: run, in: &workspace, for: trial, idsFile: idsFile))
    if invocation.isSet(.sync) {
      result.held =
        dialect == nil
        ? rows(printedBy: run, or: idsFile, idPath: trial.idPath)
        : try? workspace?.target?.rows(named: stream, likely: trial.streamNames)
    }
    result.output = (run.errorLines + (workspace?.target?.errors.suffix(3) ?? [])).map(mask)
    result.adviceOnRows = workspace?.target?.explanation(named: stream, likely: trial.streamNames).map(mask)
    if case .finished = result.ending { result.remark = workspace?.target?.remark.map(mask) }
    result.outputName = idsFile == nil ? "stderr" : "output"
    if idsFile == nil, dialect == nil {
      result.adviceOnUnknownIDs = "If it is other output, print that to stderr, or use --ids-file."
    }
    if run.leftProcessesBehind { result.remark = "the command left processes behind, which were ended" }
    return result
  }

  private func environment(for trial: Trial) -> [String: String] {
    var environment = directions.environment(invocation.environment, for: trial.server)
    environment["MOCKPAGER_URL"] = trial.url
    return environment
  }

  private func execute(_ command: [String], in trial: Trial, environment: [String: String]) throws -> ClientRun {
    var run = try ClientRun(command, environment: environment, keepsOutput: !invocation.isSet(.idsFile))
    run.finish(within: trial.timeout) { isCancelled || trial.shouldStop }
    return run
  }

  private var mask: @Sendable (String) -> String {
    { [masker, connectorConfig] in masker.text(connectorConfig?.mask($0) ?? $0) }
  }

  private func visitFeed(in trial: Trial, environment: [String: String]) throws -> ClientResult {
    let feed = try FeedProcess(invocation.operands, environment: environment, masker: masker) { self.isCancelled }
    var result = ClientResult(trial.visit(feed))
    result.subject = "feed"
    result.output = feed.finish().errorLines.map(masker.text)
    return result
  }

  /// Two scenario files may have one name, so folders are made one at a time.
  private func takeWorkspace(for trial: Trial) throws -> Workspace? {
    guard keepsState, let parent = stateFolder ?? scratch else { return nil }
    let catalog = connector.withLock { $0?.catalog }
    let target = dialect.map {
      SyncTarget($0, idPath: trial.idPath, stampPath: trial.stampPath, catalog: catalog) { [connectorConfig] in
        connectorConfig?.mask($0) ?? $0
      }
    }
    return try workspaces.withLock {
      try $0.removeValue(forKey: ObjectIdentifier(trial))
        ?? Workspace(for: trial, in: parent, isKept: stateFolder != nil, target: target)
    }
  }

  private func ending(of run: ClientRun, in workspace: inout Workspace?, for trial: Trial, idsFile: String?)
    -> ClientResult.Ending
  {
    let hasEndedWell = run.ending == .finished(.exited(0))
    guard dialect != nil, run.ending != .flooded else {
      // Only the rows after the last run are judged.
      return hasEndedWell && !trial.isLastRun
        ? .finished(IDList()) : ending(of: run, idsFile: idsFile, idPath: trial.idPath)
    }
    do {
      try workspace?.read(run.output, hasEndedWell: hasEndedWell)
      let rows = try workspace?.target?.rows(named: stream, likely: trial.streamNames)
      if hasEndedWell { return .finished(rows ?? IDList()) }
    } catch {
      // After a failure, that is the news.
      if hasEndedWell || run.ending == .stopped && trial.wasKilled { return .unreadable("\(error)") }
    }
    return ending(of: run, idsFile: idsFile, idPath: trial.idPath)
  }

  private func ending(of run: ClientRun, idsFile: String?, idPath: [String]) -> ClientResult.Ending {
    switch run.ending {
    case nil, .timedOut, .stopped: .stopped
    case .flooded:
      .unreadable(
        "The command printed more than the limit of \(ClientRun.outputLimit >> 20) MiB, and was ended. Print only ids, "
          + "or use --ids-file.")
    case .finished(.exited(0)): readIDs(from: run.output, or: idsFile, idPath: idPath)
    case .finished(let status): .failed(status.description)
    }
  }

  /// What a command that fails prints may be anything, so bare ids count only in an array.
  private func rows(printedBy run: ClientRun, or file: String?, idPath: [String]) -> IDList? {
    guard case .finished(.exited) = run.ending, let text = try? text(from: run.output, or: file) else { return nil }
    return KeptIDs.rows(in: text, idPath: idPath)
  }

  private func text(from output: [UInt8], or file: String?) throws -> [UInt8] {
    try file.map { try File.read($0, limit: ClientRun.outputLimit, onlyIfRegular: true) } ?? output
  }

  private func readIDs(from output: [UInt8], or file: String?, idPath: [String]) -> ClientResult.Ending {
    if let file, !File.exists(file) {
      return .unreadable("The command did not write the file named in MOCKPAGER_CHECK_IDS_FILE.")
    }
    do {
      let text = try text(from: output, or: file)
      return .finished(try KeptIDs.parse(text, source: file == nil ? "stdout" : "ids file", idPath: idPath))
    } catch {
      let verb = file == nil ? "Print" : "Write to the file named in MOCKPAGER_CHECK_IDS_FILE"
      return .unreadable(
        "The ids cannot be read: \(error). \(verb) an id a line, a JSON item a line, or one JSON array of either.")
    }
  }
}

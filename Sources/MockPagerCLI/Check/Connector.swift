import PagerCheck
import PagerFormats
import PagerSystem

/// Runs a tap or source with the arguments that its platform gives it.
struct Connector: Sendable {
  private let dialect: SyncTarget.Dialect
  private let config: ConnectorConfig
  private let command: [String]
  private(set) var catalog: Catalog?
  /// Many of Singer's own taps accept `--catalog`, and read only this older option. Those of its SDK refuse it.
  private var takesProperties: Bool = false

  init(_ dialect: SyncTarget.Dialect, config: ConnectorConfig, command: [String]) {
    self.dialect = dialect
    self.config = config
    self.command = command
  }

  /// `run` runs a command against the trial's server.
  mutating func discover(
    stream: String?, in trial: Trial, mask: @escaping @Sendable (String) -> String, run: ([String]) throws -> ClientRun
  ) throws {
    let discovery = try withFiles(for: trial) { config, _ in
      try run(command + (dialect == .singer ? ["--config", config, "--discover"] : ["discover", "--config", config]))
    }
    guard discovery.ending == .finished(.exited(0)), let streams = Catalog.streams(in: discovery.output, of: dialect)
    else { throw failure(of: discovery, in: trial, mask: mask) }
    catalog = try Catalog(
      dialect, streams: streams, named: stream, likely: trial.streamNames, idPath: trial.idPath,
      stampPath: trial.stampPath)
    if dialect == .singer {
      takesProperties = String(utf8: try run(command + ["--help"]).output).includes("--properties")
    }
  }

  func read(in trial: Trial, workspace: Workspace?, run: ([String]) throws -> ClientRun) throws -> ClientRun {
    // Airbyte names no state until it has one, since it cannot know which kind the source reads.
    let state = workspace?.target?.state == [] ? [] : workspace?.stateFile.map { ["--state", $0] } ?? []
    return try withFiles(for: trial) { config, catalog in
      let files = ["--config", config, "--catalog", catalog] + (takesProperties ? ["--properties", catalog] : [])
      return try run(command + (dialect == .airbyte ? ["read"] : []) + files + state)
    }
  }

  /// They are in a folder of their own, which `--save` does not keep.
  private func withFiles(for trial: Trial, _ body: (String, String) throws -> ClientRun) throws -> ClientRun {
    let folder = try File.absolute(File.makeTemporaryFolder())
    defer { File.removeFolder(folder) }
    let (configFile, catalogFile) = (folder + "/config.json", folder + "/catalog.json")
    try File.replace(configFile, with: config.filled(url: trial.url, start: trial.startDate).bytes, mode: 0o600)
    if let catalog { try File.replace(catalogFile, with: catalog.json.bytes) }
    return try body(configFile, catalogFile)
  }

  private func failure(of discovery: ClientRun, in trial: Trial, mask: @escaping @Sendable (String) -> String)
    -> InputError
  {
    let how =
      switch discovery.ending {
      case .finished(.exited(0)): "printed no \(dialect.rawValue) catalog"
      case .finished(let status): status.description
      case .flooded: "printed more than the limit of \(ClientRun.outputLimit >> 20) MiB"
      default: "was still running after \(DurationText.format(trial.timeout)); --timeout gives it longer"
      }
    var target = SyncTarget(.airbyte, idPath: [], mask: mask)
    try? target.read(discovery.output + [UInt8(ascii: "\n")], hasEndedWell: false)
    let sections = [
      ("Its last words:", discovery.errorLines.map(mask) + target.errors.suffix(3)),
      ("Requests that were refused:", trial.refusals.suffix(5).map(mask)),
    ]
    let details = sections.flatMap { title, lines in lines.isEmpty ? [] : [title] + lines.map { "  " + $0 } }
    return InputError((["discovery failed: the command \(how)"] + details).joined(separator: "\n"))
  }
}

import PagerCore
import PagerFormats
import PagerYAML

/// `mockpager validate FILE`
enum Validate {
  static func run(_ invocation: Invocation) throws -> Int32 {
    let path = invocation.operands[0]
    var sources = Config.Sources()
    sources.encoding = try invocation.encoding()
    let kind = try FileKind.of(path, encoding: sources.encoding, yaml: .libyaml)
    if let stray = invocation[.encoding], kind != .data {
      throw stray.mistake("this is for a data file; save a config or scenario file as UTF-8")
    }
    switch kind {
    case .config: sources.file = path
    case .data: sources.dataFiles = [path]
    case .scenario:
      let scenario = try Scenario(file: path, endpoints: nil, yaml: .libyaml)
      let content =
        scenario.hasRuns
        ? "a sync scenario with \(Wording.count(scenario.runs.count - 1, "run")) before the closing one"
        : scenario.script.map { "a feed scenario with \(Wording.count($0.steps.count, "step"))" }
          ?? "a \(scenario.class.rawValue) scenario with \(Wording.count(scenario.rules.count, "rule"))"
      try Console.deliver("ok: \(content)\n")
      return ExitStatus.success
    }
    let config = try Config(sources)
    for notice in config.notices { Console.note(notice) }
    let counts = [
      Wording.count(config.datasets.count, "collection") + " of "
        + Wording.count(config.datasets.reduce(0) { $0 + $1.count }, "item"),
      Wording.count(config.endpoints.count, "endpoint"), Wording.count(config.settings.rules.count, "rule"),
    ]
    try Console.deliver("ok: \(counts.joined(separator: ", "))\n")
    return ExitStatus.success
  }
}

struct Command: Sendable {
  enum Operands: Sendable {
    case none
    case one(String, suggest: Option.Suggestion, isOptional: Bool)
    /// Another program and its arguments.
    case program
  }

  /// The headings of `--help`.
  enum Purpose: String, CaseIterable, Sendable {
    case testing = "Test a client"
    case describing = "Describe your API"
    case other = "Also"
  }

  let name: String
  let purpose: Purpose
  let summary: String
  let example: String
  let operands: Operands
  let groups: [OptionGroup]
  let run: @Sendable (Invocation) throws -> Int32

  static let all: [Command] = [
    Command(
      name: "serve", purpose: .testing, summary: "Serve until SIGINT or SIGTERM",
      example: "--port 8080 --latency 300ms --insert 2 --after-page 1",
      operands: .none, groups: [.sources, .behaviour, .serving], run: Serve.run),
    Command(
      name: "run", purpose: .testing, summary: "Serve on a free port while a command runs with MOCKPAGER_URL set",
      example: "--preset github -- pytest",
      operands: .program, groups: [.sources, .behaviour, .serving].map(\OptionGroup.borrowed), run: Run.run),
    Command(
      name: "check", purpose: .testing,
      summary: "Run a client against every scenario, and say what it lost or repeated",
      example: "--endpoint products -- python3 fetch_all.py", operands: .program,
      groups: OptionGroup.checking + [.sources, .behaviour, .reaching].map(\OptionGroup.borrowed), run: Check.run),
    Command(
      name: "init", purpose: .describing,
      summary: "Print a starter config, or one made from responses, a capture or OpenAPI",
      example: "--from page2.json --url 'https://api.example.com/orders?page=2' > orders.yaml", operands: .none,
      groups: [OptionGroup("Options", [.from, .url, .only, .keep, .encoding, .pointer])], run: Init.run),
    Command(
      name: "validate", purpose: .describing,
      summary: "Check a config with its data files, or a data or scenario file alone",
      example: "orders.yaml",
      operands: .one("FILE", suggest: .file, isOptional: false), groups: [OptionGroup("Options", [.encoding])],
      run: Validate.run),
    Command(
      name: "convert", purpose: .describing, summary: "Print a config or scenario file as JSON, for MockPagerInProcess",
      example: "orders.yaml > orders.json", operands: .one("FILE", suggest: .file, isOptional: false), groups: [],
      run: Convert.run),
    Command(
      name: "dump", purpose: .describing, summary: "Print a collection as JSON Lines",
      example: "users --items 100 --seed 7",
      operands: .one("COLLECTION", suggest: .nothing, isOptional: false),
      groups: [
        OptionGroup("Options", [.seed, .items, .pageSize, .scenario, .serverPort, .publicURL]), .sources.borrowed,
      ], run: Dump.run),
    Command(
      name: "list", purpose: .describing, summary: "Name and describe the endpoints, presets or scenarios",
      example: "presets",
      operands: .one(List.topics.joined(separator: "|"), suggest: .words(List.topics), isOptional: true),
      groups: [OptionGroup("Options", [.pageBase, .feedTopic, .syncTopic]), .sources.borrowed], run: List.run),
    Command(
      name: "health", purpose: .other, summary: "Exit 0 once a local server answers", example: "--port 8080 --wait 5s",
      operands: .none,
      groups: [OptionGroup("Options", [.serverPort, .host, .wait])], run: Health.run),
    Command(
      name: "completion", purpose: .other, summary: "Print the completion script for a shell",
      example: "bash > ~/.local/share/bash-completion/completions/mockpager",
      operands: .one("bash|zsh", suggest: .words(["bash", "zsh"]), isOptional: false), groups: [], run: Completion.run),
  ]

  var options: [Option] { groups.flatMap(\.options) }

  var operandName: String { if case .one(let name, _, _) = operands { name } else { "COMMAND" } }

  var usage: String {
    let start = "mockpager \(name)"
    let options = options.isEmpty ? "" : " [options]"
    switch operands {
    case .none: return start + options
    case .one(let name, _, let isOptional): return "\(start) \(isOptional ? "[\(name)]" : name)\(options)"
    case .program: return "\(start)\(options) -- COMMAND…"
    }
  }
}

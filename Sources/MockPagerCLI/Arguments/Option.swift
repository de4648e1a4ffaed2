import PagerCheck
import PagerCore
import PagerJudge

/// A command-line option. Parsing, the environment, `--help` and shell completion all come from this table.
struct Option: Sendable {
  /// What a shell should offer for the value.
  enum Suggestion: Sendable {
    case nothing, file, folder
    case words([String])
    case wordsOrFile([String])
  }

  let name: String
  /// The value's name in help; nil for a switch.
  let value: String?
  let help: String
  var repeats: Bool = false
  var suggestion: Suggestion = .nothing

  init(_ name: String, _ value: String?, _ help: String, repeats: Bool = false, suggest: Suggestion = .nothing) {
    self.name = name
    self.value = value
    self.help = help
    self.repeats = repeats
    suggestion = suggest
  }

  var flag: String { "--\(name)" }
  var variable: String { "MOCKPAGER_" + String(name.uppercased().map { $0 == "-" ? "_" : $0 }) }

  static let config: Option = Option(
    "config", "FILE", "Serve this YAML or JSON config instead of the built-in endpoints", suggest: .file)
  static let data: Option = Option(
    "data", "FILE", "Serve this JSON, JSON Lines, YAML, CSV or TSV file", repeats: true, suggest: .file)
  static let encoding: Option = Option(
    "encoding", "NAME", "How the files of --data and --from were saved, as windows-1252 (default UTF-8)")
  static let pointer: Option = Option(
    "pointer", "PATH", "Where the list is in a file that has several, as /result/rows")
  static let preset: Option = Option(
    "preset", "NAME", "Page as this well-known API does", repeats: true, suggest: .words(Config.presetNames))
  static let writable: Option = Option(
    "writable", nil, "Take POST, PATCH, PUT and DELETE wherever there is an item route")
  static let seed: Option = Option("seed", "N", "Fixes data, cursors, jitter and chance (default 1)")
  static let items: Option = Option("items", "N", "Size of every generated collection; at most N rows of a file")
  static let pageSize: Option = Option("page-size", "N", "Default page size of every endpoint")
  static let pageBase: Option = Option(
    "page-base", "0|1", "Number of the first page on every numbered endpoint", suggest: .words(["0", "1"]))
  static let latency: Option = Option("latency", "D", "Delay each endpoint's replies: 250ms, 1.5s or 100ms..400ms")
  static let insert: Option = Option("insert", "N", "N new items arrive at the head after each page")
  static let delete: Option = Option("delete", "N", "N items leave from the head after each page")
  static let afterPage: Option = Option("after-page", "P", "--insert and --delete act after page P and no other")
  static let scenario: Option = Option(
    "scenario", "NAME", "A built-in scenario, or a scenario file of your own", repeats: true,
    suggest: .wordsOrFile(Scenario.builtInNames))

  static let port: Option = Option("port", "N", "The port (default 8080, and a free one for run); 0 picks a free one")
  static let serverPort: Option = Option(port.name, "N", "The port that the server is on (default 8080)")
  static let host: Option = Option("host", "ADDR", "The server's address (default 127.0.0.1 and ::1)")
  static let portFile: Option = Option(
    "port-file", "FILE", "Write the port here once requests are accepted", suggest: .file)
  static let publicURL: Option = Option("public-url", "URL", "The start of generated links, for use behind a proxy")
  static let allowOrigin: Option = Option(
    "allow-origin", "ORIGIN", "Another CORS origin besides local ones, or *", repeats: true)
  static let controlToken: Option = Option(
    "control-token", "TOKEN", "Open the control API to any machine with this token, and no other")
  static let watch: Option = Option("watch", nil, "Reload the config and data when they change")
  static let tls: Option = Option("tls", nil, "Serve HTTPS with a certificate from a throwaway authority")
  static let tlsFolder: Option = Option(
    "tls-dir", "DIR", "Serve HTTPS, and keep the certificate here between starts", suggest: .folder)
  static let tlsCertificate: Option = Option(
    "tls-cert", "FILE", "Serve HTTPS with your own certificate, in PEM", suggest: .file)
  static let tlsKey: Option = Option("tls-key", "FILE", "The private key of --tls-cert", suggest: .file)
  static let asHost: Option = Option(
    "as-host", "NAME", "Also be a proxy that answers for this host itself, and forwards nothing", repeats: true)
  static let log: Option = Option(
    "log", "FORMAT", "A line for each request: text (default), json or off",
    suggest: .words(RequestLog.Format.allCases.map(\.rawValue)))
  static let quiet: Option = Option("quiet", nil, "The same as --log off")

  static let endpoint: Option = Option("endpoint", "NAME", "The endpoint that the client walks, if several are served")
  static let skip: Option = Option(
    "skip", "NAME", "Leave out this scenario", repeats: true, suggest: .words(Scenario.builtInNames))
  static let ignore: Option = Option(
    "ignore", "CODE", "Waive this finding", repeats: true, suggest: .words(Finding.Code.allCases.map(\.rawValue)))
  static let scope: Option = Option(
    "scope", "SCOPE", "How far the client means to go: all (default), forward, backward or visited",
    suggest: .words(Submission.Scope.allCases.map(\.rawValue)))
  static let lists: Option = Option(
    "lists", "WHICH", "Judge all of the client's lists together (default), or only the latest",
    suggest: .words(Submission.Lists.allCases.map(\.rawValue)))
  static let parameter: Option = Option(
    "param", "NAME=VALUE", "The list that the client means to fetch; NAME= for no such filter", repeats: true)
  static let verbose: Option = Option("verbose", nil, "List every scenario, and explain every failure")
  static let strict: Option = Option(
    "strict", nil, "Also fail on shifted-past and stale-copy, and on giving up at a transient fault")
  static let timeout: Option = Option(
    "timeout", "D", "Time for each run (default 20s, 60s with --sync, or ten times the baseline)")
  static let jobs: Option = Option("jobs", "N", "Scenarios to run at once (default 4)")
  static let explore: Option = Option(
    "explore", "N", "Run N scenarios made from --seed instead, and shrink each failure")
  static let sync: Option = Option(
    "sync", nil, "Run a connector several times in each scenario, and judge its destination")
  static let syncTopic: Option = Option(sync.name, nil, "List the scenarios of check --sync")
  static let feed: Option = Option(
    "feed", nil, "Scroll, pull and search a feed as a person would, and judge its screen")
  static let feedTopic: Option = Option(feed.name, nil, "List the scripts and scenarios of check --feed")
  static let patience: Option = Option(
    "patience", "D", "How long a feed may be busy with no request on its way (default 2s)")
  static let dialect: Option = Option(
    "protocol", "NAME", "What the command prints: rows (default), or the messages of singer or airbyte",
    suggest: .words(CommandDriver.protocolNames))
  static let stream: Option = Option("stream", "NAME", "The stream to judge, if a tap or source has several")
  static let connectorConfig: Option = Option(
    "connector-config", "FILE", "Run a tap or source as its platform does, with this JSON as its config", suggest: .file
  )
  static let save: Option = Option(
    "save", "DIR", "Keep a sync's state here, or the scenarios that --explore has shrunk", suggest: .folder)
  static let idsFile: Option = Option(
    "ids-file", nil, "Read the ids from the file in MOCKPAGER_CHECK_IDS_FILE, not stdout")
  static let format: Option = Option(
    "format", "FORMAT", "The report: text (default), json or junit",
    suggest: .words(CheckReport.Format.allCases.map(\.rawValue)))
  static let output: Option = Option("output", "FILE", "Write the report here instead of stdout", suggest: .file)

  static let from: Option = Option(
    "from", "FILE", "Mock the API in this response, HAR, VCR, Postman or OpenAPI file", repeats: true, suggest: .file)
  static let url: Option = Option(
    "url", "URL", "The URL that a saved response came from; it is never contacted", repeats: true)
  static let only: Option = Option("only", "PATH", "Mock only what --from has at or under this path", repeats: true)
  static let keep: Option = Option(
    "keep", "FIELD", "Copy this field's saved values into the mock of --from, as plan.tier", repeats: true)
  static let wait: Option = Option("wait", "D", "Keep trying for this long (default: try once)")
}

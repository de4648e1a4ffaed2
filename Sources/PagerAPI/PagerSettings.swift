/// What a server serves, and how it behaves. These match the options of `mockpager serve`.
public struct PagerSettings: Sendable {
  /// The endpoints to serve. `InProcessPager` reads JSON only.
  public struct API: Equatable, Sendable {
    package var presets: [String] = []
    package var file: String?
    package var text: String?
    package var dataFiles: [String] = []

    /// Products, users, items, photos and elements.
    public static let builtIn: API = API()

    /// A well-known API's paging, such as `"github"`.
    public static func preset(_ name: String) -> API { API(presets: [name]) }

    /// A config in YAML or JSON, at a path.
    public static func configFile(_ path: String) -> API { API(file: path) }

    /// The text of a config in YAML or JSON.
    public static func config(_ text: String) -> API { API(text: text) }

    /// A JSON, JSON Lines, CSV or TSV file, served at `/NAME` or through a preset.
    public static func dataFile(_ path: String, preset: String? = nil) -> API {
      API(presets: preset.map { [$0] } ?? [], dataFiles: [path])
    }
  }

  public var api: API
  /// Fixes data, cursors, jitter and chance. Nil keeps the config's, or 1.
  public var seed: Int?
  /// The size of every generated collection.
  public var items: Int?
  /// The default page size of every endpoint.
  public var pageSize: Int?
  /// The number of the first page on every numbered endpoint: 0 or 1.
  public var pageBase: Int?
  /// The delay of every reply. For jitter, use the rule `.delay(_:upTo:)`.
  public var latency: Duration?
  /// Names of built-in scenarios, such as `"insert-few"`.
  public var scenarios: [String]
  /// These follow the config's own rules.
  public var rules: [PagerRule]
  /// Whether every endpoint that has an item route takes `POST`, `PATCH`, `PUT` and `DELETE`.
  public var writable: Bool

  public init(
    api: API = .builtIn, seed: Int? = nil, items: Int? = nil, pageSize: Int? = nil, pageBase: Int? = nil,
    latency: Duration? = nil, scenarios: [String] = [], rules: [PagerRule] = [], writable: Bool = false
  ) {
    self.api = api
    self.seed = seed
    self.items = items
    self.pageSize = pageSize
    self.pageBase = pageBase
    self.latency = latency
    self.scenarios = scenarios
    self.rules = rules
    self.writable = writable
  }

  /// Those that a sandbox can have, but for the rules.
  package var overrides: WireValue {
    WireValue(given: [
      "seed": seed.map(WireValue.int), "items": items.map(WireValue.int), "page_size": pageSize.map(WireValue.int),
      "latency": latency.map { WireValue($0) }, "scenarios": scenarios.isEmpty ? nil : .strings(scenarios),
    ])
  }
}

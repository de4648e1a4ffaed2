import PagerAPI
import PagerCore
import PagerFormats

extension MockPager {
  /// What a server serves, and how it behaves. These match the options of `mockpager serve`.
  public struct Settings: Sendable {
    /// The endpoints to serve.
    public struct API: Sendable {
      fileprivate var sources: Config.Sources = Config.Sources()

      /// Products, users, items, photos and elements.
      public static let builtIn: API = API()

      /// A well-known API's paging, such as `"github"`.
      public static func preset(_ name: String) -> API { API { $0.presets = [name] } }

      /// A config in YAML or JSON, at a path.
      public static func configFile(_ path: String) -> API { API { $0.file = path } }

      /// The text of a config in YAML or JSON.
      public static func config(_ text: String) -> API { API { $0.text = text } }

      /// A JSON, JSON Lines, CSV or TSV file, served at `/NAME` or through a preset.
      public static func dataFile(_ path: String, preset: String? = nil) -> API {
        API { ($0.dataFiles, $0.presets) = ([path], preset.map { [$0] } ?? []) }
      }

      private init(_ configure: (inout Config.Sources) -> Void = { _ in }) { configure(&sources) }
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
    public var rules: [Rule]
    /// Whether every endpoint that has an item route takes `POST`, `PATCH`, `PUT` and `DELETE`.
    public var writable: Bool

    public init(
      api: API = .builtIn, seed: Int? = nil, items: Int? = nil, pageSize: Int? = nil, pageBase: Int? = nil,
      latency: Duration? = nil, scenarios: [String] = [], rules: [Rule] = [], writable: Bool = false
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

    func config() throws -> Config {
      var sources = api.sources
      sources.pageBase = try pageBase.map { try Node(.int($0), at: Place("pageBase")).integer(in: 0...1) }
      sources.isWritable = writable
      var config = try Config(sources)
      let values: KeyValuePairs<String, JSON?> = try [
        "seed": seed.map(JSON.int), "items": items.map(JSON.int), "page_size": pageSize.map(JSON.int),
        "latency": latency.map { try WireValue($0).json() }, "scenarios": .strings(scenarios),
        "rules": .array(config.settings.rules.map(\.source) + rules.map { try $0.json.json() }),
      ]
      let entries = values.compactMap { key, value in
        value.map { Node.Entry(key: key, place: Place(key), value: Node($0, at: Place(key))) }
      }
      config.settings = try config.settings.overridden(
        by: Node(.map(entries), at: Place("settings")), endpoints: config.endpoints)
      return config
    }
  }
}

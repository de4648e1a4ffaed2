import PagerCore
import PagerDraft
import PagerFormats
import PagerYAML

extension Invocation {
  /// The config that the options name, with the settings that they override.
  func loadConfig(appliesScenarios: Bool = true, onRead: @escaping (String) -> Void = { _ in }) throws -> Config {
    var sources = Config.Sources()
    sources.file = try self[.config]?.name()
    let draft = try draft(onRead: onRead)
    if let file = self[.config], draft != nil { throw file.mistake("give --config or --from, not both") }
    sources.text = draft?.yaml
    sources.dataFiles = try texts(.data)
    sources.encoding = try encoding()
    sources.pointer = try self[.pointer]?.text()
    sources.presets = try all(.preset).map { try $0.choice("preset", among: Config.presetNames) }
    for (index, name) in sources.presets.enumerated() where sources.presets[..<index].contains(name) {
      throw all(.preset)[index].mistake("\(name) is given twice; keep one")
    }
    sources.pageBase = try self[.pageBase]?.integer(in: 0...1)
    sources.isWritable = isSet(.writable)
    for option in [Option.encoding, .pointer] where sources.dataFiles.isEmpty && draft == nil {
      guard let stray = self[option] else { continue }
      throw stray.mistake("this needs --data or --from; in a config, use the \(option.name) key")
    }

    var config = try Config(sources, onRead: onRead)
    config.notices += draft?.notes ?? []
    let overrides = [("seed", Option.seed), ("items", .items), ("page_size", .pageSize), ("latency", .latency)]
      .compactMap { key, option in
        self[option].map { Node.Entry(key: key, place: $0.place, value: $0) }
      }
    config.settings = try config.settings.overridden(
      by: Node(.map(overrides), at: Place("options")), endpoints: config.endpoints)
    config.settings.rules += try changeRule(endpoints: config.endpoints)
    guard appliesScenarios else { return config }
    config.settings.scenarios = try texts(.scenario).map { reference in
      if !Scenario.builtInNames.contains(reference) { onRead(reference) }
      return try Scenario(nameOrFile: reference, endpoints: config.endpoints, yaml: config.yaml)
    }
    return config
  }

  /// What `--from` stands for, if it is given.
  func draft(onRead: (String) -> Void = { _ in }) throws -> Draft? {
    let files = try all(.from).map { try $0.name() }
    guard !files.isEmpty else {
      if let stray = self[.url] ?? self[.only] ?? self[.keep] {
        throw stray.mistake("this needs --from, with what the mock is to be made of")
      }
      return nil
    }
    let urls = try all(.url).map { node in
      let text = try node.text()
      guard URLText.splitOrigin(text) != nil || text.hasPrefix("/") else {
        throw node.expected("a URL such as https://api.example.com/orders?page=2")
      }
      return text
    }
    for file in files where file != "-" { onRead(file) }
    return try Draft(
      files: files, urls: urls, pointer: self[.pointer]?.text(), only: texts(.only), keep: texts(.keep),
      encoding: encoding())
  }

  func encoding() throws -> TextEncoding { try TextEncoding(self[.encoding], setting: Option.encoding.flag) }

  func port(default usual: Int) throws -> Int { try self[.port]?.integer(in: 0...65_535) ?? usual }

  /// `--public-url`, without a slash at its end.
  func publicURL() throws -> String? {
    guard let node = self[.publicURL] else { return nil }
    guard let (scheme, host, path) = URLText.splitOrigin(try node.text()), ["http", "https"].contains(scheme),
      URLText.isPlainHost(host), URLText.encode(path, keeping: "/%") == path
    else { throw node.expected("a URL such as https://mock.example.com, with no query") }
    return "\(scheme)://\(host)\(path.pieces(separator: "/").map { "/" + $0 }.joined())"
  }

  /// `--insert` and `--delete` are shorthand for a rule. Old items leave before new ones arrive.
  private func changeRule(endpoints: [Endpoint]) throws -> [Rule] {
    var rule: JSON = [:]
    if let page = self[.afterPage] {
      rule["when"] = ["page": .int(try page.integer(in: 1...Int.max))]
      guard self[.insert] ?? self[.delete] != nil else { throw page.mistake("this needs --insert or --delete") }
    }
    for option in [Option.delete, .insert] {
      if let count = try self[option]?.integer(in: 0...Limits.items), count > 0 { rule[option.name] = .int(count) }
    }
    guard rule["insert"] ?? rule["delete"] != nil else { return [] }
    return [try Rule(Node(rule, at: Place("options")), endpoints: endpoints)]
  }
}

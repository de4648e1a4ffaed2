/// Options that `--help` shows under one heading.
struct OptionGroup: Sendable {
  let title: String
  let options: [Option]
  /// Only their flags are shown, because `serve --help` explains them.
  private(set) var isBorrowed: Bool = false

  init(_ title: String, _ options: [Option]) {
    self.title = title
    self.options = options
  }

  var borrowed: OptionGroup {
    var group = self
    group.isBorrowed = true
    return group
  }

  static let sources: OptionGroup = OptionGroup(
    "What to serve", [.config, .data, .encoding, .pointer, .preset, .from, .url, .only, .keep])
  static let behaviour: OptionGroup = OptionGroup(
    "How it behaves",
    [.seed, .items, .pageSize, .pageBase, .latency, .insert, .delete, .afterPage, .scenario, .writable])
  static let serving: OptionGroup = OptionGroup(
    "The server",
    [
      .port, .host, .portFile, .publicURL, .allowOrigin, .controlToken, .watch, .tls, .tlsFolder, .tlsCertificate,
      .tlsKey, .asHost, .log, .quiet,
    ])
  static let reaching: OptionGroup = OptionGroup("HTTPS and fixed hosts", [.tls, .asHost])
  static let checking: [OptionGroup] = [
    OptionGroup("What the client owes", [.endpoint, .scope, .lists, .parameter, .ignore, .strict]),
    OptionGroup("What is run", [.feed, .sync, .skip, .explore, .timeout, .patience, .jobs]),
    OptionGroup("What the client prints", [.idsFile, .dialect, .stream, .connectorConfig]),
    OptionGroup("The report", [.format, .verbose, .output, .save]),
  ]
}

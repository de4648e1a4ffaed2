import PagerCheck
import PagerCore
import PagerFormats
import PagerYAML

/// `mockpager list [endpoints|presets|scenarios]`
enum List {
  static let topics: [String] = ["endpoints", "presets", "scenarios"]

  static func run(_ invocation: Invocation) throws -> Int32 {
    let topic = try Node(.string(invocation.operands.first ?? topics[0]), at: Place("list")).choice(
      "topic", among: topics)
    for option in invocation.command.options {
      let suited = [Option.sync.name, Option.feed.name].contains(option.name) ? "scenarios" : "endpoints"
      guard let stray = invocation[option], stray.place.file.hasPrefix("--"), topic != suited else { continue }
      throw stray.mistake("this applies only to list \(suited)")
    }
    let kind: Scenario.Kind = invocation.isSet(.sync) ? .sync : invocation.isSet(.feed) ? .feed : .list
    let rows: [[String]] =
      switch topic {
      case "presets":
        try Config.presetNames.flatMap { name in
          var sources = Config.Sources()
          sources.presets = [name]
          return try Config(sources).endpoints.filter { $0.name == name }.map(row)
        }
      case "scenarios":
        try Battery.scenarios(for: kind).map { [$0.name, $0.class.rawValue, $0.summary] }
      default: try invocation.loadConfig().endpoints.map(row)
      }
    try Console.deliver(Wording.table(rows))
    return ExitStatus.success
  }

  private static func row(_ endpoint: Endpoint) -> [String] {
    let route = endpoint.routes[0]
    let matches = endpoint.matchParameters(of: route).map { "\($0.name)=\($0.value)" }.joined(separator: "&")
    let target = route.text + (matches.isEmpty ? "" : "?" + matches)
    let request = [endpoint.methods(of: route), [target], endpoint.operations].map { $0.joined(separator: "|") }
    return [endpoint.name, request.joined(separator: " ").trimmed, endpoint.summary].map(Wording.printable)
  }
}

import PagerFormats

enum Help {
  static var overview: String {
    let sections = Command.Purpose.allCases.map { purpose in
      (purpose.rawValue, Command.all.filter { $0.purpose == purpose }.map { [$0.name, $0.summary] })
    }
    return """
      mockpager: a local mock pagination server that knows which items your client lost or repeated

      Usage: mockpager COMMAND [options]

      \(table(sections))Example: mockpager serve \(Command.all[0].example)

      "mockpager COMMAND --help" lists a command's options, and "mockpager --version" prints the version.

      """
  }

  static func text(for command: Command) -> String {
    let own = command.groups.filter { !$0.isBorrowed }.map { group in
      (
        group.title,
        group.options.map { [$0.flag + ($0.value.map { " \($0)" } ?? ""), $0.help + ($0.repeats ? "; repeats" : "")] }
      )
    }
    let flags = command.groups.filter(\.isBorrowed).flatMap(\.options).map(\.flag)
    let lines = stride(from: 0, to: flags.count, by: 8).map { "  \(flags[$0...].prefix(8).joined(separator: " "))\n" }
    let borrowed = flags.isEmpty ? "" : "As in \"mockpager serve --help\":\n\(lines.joined())\n"
    let exception = command.options.contains { $0.name == Option.url.name } ? " but --url" : ""
    let variable = command.options.first.map {
      "Each option\(exception) can be set in the environment, as \($0.variable) sets \($0.flag). Flags win.\n"
    }
    return """
      Usage: \(command.usage)
      \(command.summary).
      \((table(own) + borrowed).dropLast())Example: mockpager \(command.name) \(command.example)
      \(variable ?? "")
      """
  }

  /// The columns line up across all sections.
  private static func table(_ sections: [(title: String, rows: [[String]])]) -> String {
    var lines = Wording.table(sections.flatMap(\.rows), indent: "  ").pieces(separator: "\n")[...]
    return sections.map { title, rows in
      defer { lines.removeFirst(rows.count) }
      return (["\(title):"] + lines.prefix(rows.count)).joined(separator: "\n") + "\n\n"
    }.joined()
  }
}

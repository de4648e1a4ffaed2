import PagerCore

/// `mockpager init [--from FILE]…`
enum Init {
  static func run(_ invocation: Invocation) throws -> Int32 {
    if let stray = invocation[.pointer] ?? invocation[.encoding], invocation[.from] == nil {
      throw stray.mistake("this needs --from, with the saved response")
    }
    let draft = try invocation.draft()
    try Console.deliver(draft?.yaml ?? Assets.text("starter.yaml"))
    for note in draft?.notes ?? [] { Console.note(note) }
    return ExitStatus.success
  }
}

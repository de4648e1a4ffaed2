import PagerProcess
import PagerSystem

/// `mockpager serve`
enum Serve {
  static func run(_ invocation: Invocation) throws -> Int32 {
    let launch = try Launch(invocation, defaultPort: 8080)
    let signals = Signals(blocking: [SIGINT, SIGTERM])
    let running = try launch.start(writingTo: .output, listsEndpoints: true)
    _ = signals.next()
    running.stop()
    return ExitStatus.success
  }
}

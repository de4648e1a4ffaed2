import PagerFormats
import PagerProcess
import PagerServer
import PagerSystem

/// `mockpager run -- COMMAND…`
enum Run {
  static func run(_ invocation: Invocation) throws -> Int32 {
    let launch = try Launch(invocation, defaultPort: 0)
    let signals = Signals(blocking: [SIGINT, SIGTERM, SIGHUP, SIGCHLD])
    return try Directions.to(launch.options) { directions in
      let running = try launch.start(writingTo: .errors, listsEndpoints: false)
      defer { running.stop() }
      return try run(invocation, against: running.server, by: directions, signals: signals)
    }
  }

  private static func run(_ invocation: Invocation, against server: Server, by directions: Directions, signals: Signals)
    throws -> Int32
  {
    var environment = directions.environment(invocation.environment, for: server)
    // xcodebuild hands a test only the variables with that prefix, which it strips.
    // App Transport Security is kinder to a name than to an address.
    let named = server.url.split(separator: "//127.0.0.1:").joined(separator: "//localhost:")
    for (prefix, url) in [("", server.url), ("TEST_RUNNER_", named)] {
      environment[prefix + "MOCKPAGER_URL"] = url
      if let token = try invocation[.controlToken]?.name() {
        environment[prefix + Option.controlToken.variable] = token
      }
    }
    let child: ChildProcess
    do {
      child = try ChildProcess.start(invocation.operands, environment: environment)
    } catch {
      throw InputError(Wording.printable("\(error)"))
    }
    while true {
      let signal = signals.next()
      if let ending = child.poll() { return ending.status }
      // Ctrl-C has reached the child already, and a second one would cut its clean-up short.
      let isFromKeyboard = signal == SIGINT && tcgetpgrp(STDIN_FILENO) == getpgrp()
      if signal != SIGCHLD, !isFromKeyboard { child.signalTree(signal) }
    }
  }
}

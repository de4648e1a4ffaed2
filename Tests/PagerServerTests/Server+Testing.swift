import PagerCore
import PagerFormats
import PagerHTTP
import PagerServer
import PagerSystem
import PagerTransport
import TestSupport
import Testing

extension Server {
  /// The built-in endpoints on a free port, until the value is released.
  convenience init(
    _ settings: String = "{}", clock: ManualClock? = nil, _ configure: (inout Options) -> Void = { _ in }
  )
    throws
  {
    var options = Options(over: Sockets.self)
    options.clock = (clock ?? ManualClock()).source
    configure(&options)
    try self.init(config: Config(settings: settings), options: options)
  }

  @discardableResult
  func ask(_ line: String, _ body: String = "", headers: [String] = []) throws -> HTTPResponse {
    try Wire(to: self).send(line, body, headers: headers).response()
  }

  /// Calls the control API: `control("POST /reset")`.
  @discardableResult
  func control(_ line: String, _ body: String = "", headers: [String] = []) throws -> HTTPResponse {
    try ask(line.replacing(" /", with: " /_mockpager/"), body, headers: headers)
  }
}

/// Returns once another thread has made the condition true.
func eventually(_ condition: () throws -> Bool, sourceLocation: SourceLocation = #_sourceLocation) throws {
  let deadline = TimeSource.system.now() + 60 * .second
  while try !condition() {
    try #require(TimeSource.system.now() < deadline, sourceLocation: sourceLocation)
    sched_yield()
  }
}

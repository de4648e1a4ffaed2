import PagerCore
import PagerHTTP

/// Takes part in a sandbox's requests from outside: it may change lists before and after each, and delay its reply.
package protocol Director: Sendable {
  /// Called in the sandbox's turn, in place of `Sandbox.reply`.
  func reply(to request: HTTPRequest, in sandbox: Sandbox, isHurried: Bool) -> Reply?
}

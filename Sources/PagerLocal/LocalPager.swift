@_exported import PagerAPI
import PagerServer

/// A server that runs in the test's own process. Any number can run at once, and none installs a signal handler.
public protocol LocalPager: PagerSandbox {
  static var backend: LocalServer.Backend { get }
  var server: LocalServer { get }
  init(server: LocalServer)
}

extension LocalPager {
  public var channel: PagerChannel { server.channel }

  /// Starts a server, runs `body`, and stops the server however `body` ends.
  /// - Throws: `Failure` when the settings are wrong or the server cannot start, and whatever `body` throws.
  public static func withServer<Result>(
    _ settings: PagerSettings = PagerSettings(), isolation: isolated (any Actor)? = #isolation,
    _ body: (Self) async throws -> Result
  ) async throws -> Result {
    let server = try start(settings)
    defer { server.stop() }
    return try await body(server)
  }

  /// Starts a server that runs until `stop`. It suits `setUp` and `tearDown`, and a preview.
  public static func start(_ settings: PagerSettings = PagerSettings()) throws -> Self {
    Self(server: try PagerFailure.wrapping { try LocalServer(settings, backend: backend) })
  }

  /// Ends every exchange. The journal and the verdict can still be read.
  public func stop() { server.stop() }

  /// Says that the client is about to replace what it shows, as in a pull to refresh. From now on it owes only what it
  /// fetches next, and must not keep what came before.
  public func expectRefresh() { server.sandbox.expectRefresh() }

  /// Lets go of the replies held under `name` now, and returns how many there were.
  @discardableResult
  public func release(_ name: String) -> Int { server.sandbox.release(name) }

  /// Runs a client against every scenario; with `sync:`, a connector.
  public static var check: PagerChecker { PagerChecker(lend) }

  /// Puts a feed through scrolling, refreshing and searching.
  public static var checkFeed: PagerFeedChecker { PagerFeedChecker(lend) }

  private static var lend: ChannelLender {
    { settings, body in try await withServer(settings) { try await body($0.channel) } }
  }
}

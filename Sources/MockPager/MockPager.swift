@_exported import PagerAPI
import PagerCheck
import PagerCore
import PagerFormats
import PagerHTTP
import PagerJudge
import PagerServer
import PagerSystem

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A mock pagination server that lives for one test.
///
///     try await MockPager.withServer(.init(rules: [.insert(2).onPage(1)])) { server in
///       let products = try await Catalog(baseURL: server.url).loadAll()
///       let verdict = try server.verdict(ids: products.map(\.sku))
///       #expect(verdict.passed, "\(verdict)")
///     }
///
/// Each server has a free port of its own, so tests can run in parallel. It installs no signal handler.
public struct MockPager: Sendable {
  public typealias Rule = PagerRule
  public typealias Change = PagerChange
  public typealias Request = PagerRequest
  public typealias Verdict = PagerVerdict
  public typealias Report = PagerReport
  public typealias Failure = PagerFailure

  /// The base URL, such as `http://127.0.0.1:49152`.
  public let url: URL
  private let server: Server

  private var sandbox: SandboxHandle { server.sandboxes[Address.defaultSandbox] }

  /// Starts a server, runs `body`, and stops the server however `body` ends.
  /// - Throws: `Failure` when the settings are wrong or the server cannot start, and whatever `body` throws.
  public static func withServer<Result>(
    _ settings: Settings = Settings(), isolation: isolated (any Actor)? = #isolation,
    _ body: (MockPager) async throws -> Result
  ) async throws -> Result {
    let server = try start(settings)
    defer { server.stop() }
    return try await body(server)
  }

  /// Starts a server that runs until `stop`, or until nothing refers to it. It suits `setUp` and `tearDown`.
  public static func start(_ settings: Settings = Settings()) throws -> MockPager {
    var options = Server.Options()
    options.extraRoutes = CheckRoutes(server: options).routes
    let server = try Failure.wrapping { try Server(config: settings.config(), options: options) }
    return MockPager(url: try URL(checking: server.url), server: server)
  }

  /// Closes every connection. The journal and the verdict can still be read.
  public func stop() { server.stop() }

  /// Adds rules, for the requests that come from now on. If one is wrong, none is added.
  public func add(_ rules: Rule...) throws {
    try Failure.wrapping { _ = try sandbox.addRules(WireValue.array(rules.map(\.json)).node("rules")) }
  }

  /// Changes a collection now. `parameters` picks one of its `vary_by` lists.
  public func apply(_ change: Change, to collection: String, parameters: [String: String] = [:]) throws {
    try Failure.wrapping {
      _ = try sandbox.change(collection, variation: parameters, by: change.json.node("change"))
    }
  }

  /// The ids that a collection holds now, in order, up to `limit`.
  public func ids(in collection: String, parameters: [String: String] = [:], limit: Int = 1000) throws -> [String] {
    try Failure.wrapping { try sandbox.list(collection, variation: parameters) }.ids(inRows: 0..<max(0, limit))
      .compactMap(\.scalarText)
  }

  /// Undoes changes, clears the journal and the rules' counters, and releases holds. Settings and rules stay.
  public func reset() throws {
    try Failure.wrapping { _ = try sandbox.reset() }
  }

  /// Returns as soon as a reply is held under `name`, with how many are.
  /// - Throws: `Failure` if none is within `timeout`.
  @discardableResult
  public func waitUntilHeld(_ name: String, timeout: Duration = .seconds(10)) async throws -> Int {
    let watch = sandbox.watch(name, timeout: Delivery.longestWait)
    let timer = Task {
      try await Task.sleep(for: timeout)
      watch.latch.open()
    }
    await watch.latch.opening()
    timer.cancel()
    watch.end()
    try Task.checkCancellation()
    let count = sandbox.held(name).count
    guard count > 0 else {
      throw Failure(description: "no reply was held under \(Wording.quoted(name)) within \(timeout)")
    }
    return count
  }

  /// Lets go of the replies held under `name` now, and returns how many there were.
  @discardableResult
  public func release(_ name: String) -> Int {
    server.settle()
    return sandbox.release(name)
  }

  /// The journal: the newest 10,000 requests, oldest first.
  public var requests: [Request] {
    server.settle()
    return sandbox.requests().entries.map { Request(WireValue($0.json)) }
  }

  /// Judges the client by the ids that it ended up with, in its order. Asking changes nothing.
  /// - Parameters:
  ///   - ids: Compared as text, so `7` and `"7"` are the same. Nil judges the requests alone.
  ///   - lists: `.all` judges a client that reads several windows, searches or categories.
  ///   - scope: How far the client meant to go.
  ///   - strict: Whether an item that the list moved past the reader is the client's fault.
  ///   - ignoring: Codes of findings to waive, such as `"duplicate-request"`.
  ///   - collection: With `parameters`, the list to judge. By default it is that of the latest page request.
  public func verdict(
    ids: [any CustomStringConvertible]? = nil, lists: Verdict.Lists = .latest, scope: Verdict.Scope = .all,
    strict: Bool = false, ignoring: [String] = [], collection: String? = nil, parameters: [String: String]? = nil
  ) throws -> Verdict {
    try verdict(
      Verdict.request(on: ("ids", ids.map(WireValue.ids)), lists, scope, strict, ignoring, collection, parameters))
  }

  /// Judges whole items, which also shows an old copy that was kept. They must encode their id under the API's own key.
  public func verdict(
    items: [some Encodable], lists: Verdict.Lists = .latest, scope: Verdict.Scope = .all, strict: Bool = false,
    ignoring: [String] = [], collection: String? = nil, parameters: [String: String]? = nil
  ) throws -> Verdict {
    try verdict(Verdict.request(on: ("items", .items(items)), lists, scope, strict, ignoring, collection, parameters))
  }

  /// Says that the client is about to replace what it shows, as in a pull to refresh. From now on it owes only what it
  /// fetches next, and must not keep what came before. Lists, rules, holds and the journal stay.
  public func expectRefresh() {
    server.settle()
    sandbox.expectRefresh()
  }

  private func verdict(_ request: WireValue) throws -> Verdict {
    server.settle()
    return try Failure.wrapping {
      Verdict(WireValue(try sandbox.judge.verdict(on: Submission(request.node("verdict"))).json))
    }
  }
}

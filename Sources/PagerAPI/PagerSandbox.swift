#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The short names that every product has for the library's types.
public protocol PagerNames {}

extension PagerNames {
  public typealias Settings = PagerSettings
  public typealias Rule = PagerRule
  public typealias Change = PagerChange
  public typealias Request = PagerRequest
  public typealias Verdict = PagerVerdict
  public typealias Report = PagerReport
  public typealias Failure = PagerFailure
}

/// One test's own lists, rules and journal: a `MockPager`, an `InProcessPager` or a sandbox of a `RemotePager`.
public protocol PagerSandbox: PagerNames, Sendable {
  var channel: PagerChannel { get }
}

extension PagerSandbox {
  /// The base URL for the client. It may have a path, so add to it.
  public var url: URL { channel.url }

  /// Adds rules, for the requests that come from now on. If one is wrong, none is added.
  public func add(_ rules: PagerRule...) async throws {
    try await channel.call("POST", ["rules"], body: .array(rules.map(\.json)))
  }

  /// Changes a collection now. `parameters` picks one of its `vary_by` lists.
  public func apply(_ change: PagerChange, to collection: String, parameters: [String: String] = [:]) async throws {
    try await channel.call("POST", ["collections", collection, "changes"], query: parameters, body: change.json)
  }

  /// The ids that a collection holds now, in order, up to `limit`.
  public func ids(in collection: String, parameters: [String: String] = [:], limit: Int = 1000) async throws -> [String]
  {
    let query = parameters.merging(["limit": String(max(0, limit))]) { $1 }
    return try await channel.call("GET", ["collections", collection], query: query)["ids"]?.texts ?? []
  }

  /// Undoes changes, clears the journal and the rules' counters, and releases holds. Settings and rules stay.
  public func reset() async throws { try await channel.call("POST", ["reset"]) }

  /// Returns as soon as a reply is held under `name`, with how many are.
  /// - Throws: `Failure` if none is within `timeout`.
  @discardableResult
  public func waitUntilHeld(_ name: String, timeout: Duration = .seconds(10)) async throws -> Int {
    guard let count = try await channel.call("GET", ["holds", name], wait: timeout)["held"]?.int, count > 0 else {
      throw PagerFailure(description: "no reply was held under \(name.debugDescription) within \(timeout)")
    }
    return count
  }

  /// The journal: the newest 10,000 requests, oldest first.
  public var requests: [PagerRequest] {
    get async throws { try await channel.call("GET", ["requests"])["requests"]?.elements.map(PagerRequest.init) ?? [] }
  }

  /// Judges the client by the ids that it ended up with, in its order. Asking changes nothing.
  /// - Parameters:
  ///   - ids: Compared as text, so `7` and `"7"` are the same. Nil judges the requests alone.
  ///   - lists: `.all` judges a client that reads several windows, searches or categories.
  ///   - scope: How far the client meant to go.
  ///   - strict: Whether an item that the list moved past the reader is the client's fault.
  ///   - ignoring: Codes of findings to waive, such as `"duplicate-request"`.
  ///   - collection: With `parameters`, the list to judge. By default it is that of the latest page request.
  public nonisolated(nonsending) func verdict(
    ids: [any CustomStringConvertible]? = nil, lists: PagerVerdict.Lists = .latest, scope: PagerVerdict.Scope = .all,
    strict: Bool = false, ignoring: [String] = [], collection: String? = nil, parameters: [String: String]? = nil
  ) async throws -> PagerVerdict {
    try await verdict(on: ("ids", ids.map(WireValue.ids)), lists, scope, strict, ignoring, collection, parameters)
  }

  /// Judges whole items, which also shows an old copy that was kept. They must encode their id under the API's own key.
  public nonisolated(nonsending) func verdict(
    items: [some Encodable], lists: PagerVerdict.Lists = .latest, scope: PagerVerdict.Scope = .all,
    strict: Bool = false,
    ignoring: [String] = [], collection: String? = nil, parameters: [String: String]? = nil
  ) async throws -> PagerVerdict {
    try await verdict(on: ("items", .items(items)), lists, scope, strict, ignoring, collection, parameters)
  }

  private func verdict(
    on held: (key: String, value: WireValue?), _ lists: PagerVerdict.Lists, _ scope: PagerVerdict.Scope, _ strict: Bool,
    _ ignoring: [String], _ collection: String?, _ parameters: [String: String]?
  ) async throws -> PagerVerdict {
    let request = WireValue(given: [
      held.key: held.value, "scope": .string(scope.name), "lists": .string(lists.name), "strict": .bool(strict),
      "ignore": .strings(ignoring), "collection": collection.map(WireValue.string),
      "params": parameters.map(WireValue.init(sorting:)),
    ])
    return PagerVerdict(try await channel.call("POST", ["verdict"], body: request))
  }
}

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The way to one sandbox's part of the control API. All of the library is written over it, so a product only has to
/// say how a call gets there.
public struct PagerChannel: Sendable {
  package struct Call: Sendable {
    package let method: String
    /// The path and the query.
    package let target: String
    package let body: String
    /// How long the server may keep the call until it has news.
    package let wait: Duration
  }

  /// The body is nil if it is not JSON.
  package typealias Send = @Sendable (Call) async throws -> (status: Int, body: WireValue?)

  let url: URL
  private let prefix: String
  private let send: Send

  /// `server` is its URL with no path, or with a proxy's.
  package init(server: String, sandbox: String? = nil, send: @escaping Send)
    throws
  {
    prefix = sandbox.map { "/_sandbox/" + $0 } ?? ""
    url = try URL(checking: server + prefix)
    self.send = send
  }

  @discardableResult
  package func call(
    _ method: String, _ path: [String], query: [String: String] = [:], body: WireValue? = nil, wait: Duration? = nil
  ) async throws -> WireValue {
    var query = query
    query["wait"] = wait.flatMap { WireValue($0).text }
    let pairs = query.sorted { $0.key < $1.key }.map { "\(Self.escaped($0.key))=\(Self.escaped($0.value))" }
    let target =
      "\(prefix)/_mockpager/" + path.map(Self.escaped).joined(separator: "/")
      + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&"))
    let reply = try await send(Call(method: method, target: target, body: body?.jsonText ?? "", wait: wait ?? .zero))
    if reply.status == 200, let body = reply.body { return body }
    throw PagerFailure(
      description: reply.body?["error"]?["message"]?.text
        ?? "\(url) answered with a \(reply.status), and does not seem to be mockpager")
  }

  /// Cleans up even in a task that is cancelled. If the server has gone, there is nothing left to clean.
  package func delete(_ path: [String]) async { _ = await Task { try await call("DELETE", path) }.result }

  private static func escaped(_ text: String) -> String {
    text.utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      let isPlain = character.isASCII && (character.isLetter || character.isNumber || "-._~".contains(character))
      return isPlain ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }.joined()
  }
}

extension URL {
  package init(checking text: String) throws {
    guard let url = URL(string: text) else { throw PagerFailure(description: "\(text.debugDescription) is not a URL") }
    self = url
  }
}

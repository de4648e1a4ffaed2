import PagerFormats
import PagerHTTP

/// A request's target, split into the sandbox, the path below it and the query.
package final class Address: Sendable {
  package static let defaultSandbox: String = "default"
  package static let sandboxHeader: String = "Mockpager-Sandbox"
  package static let sandboxPrefix: String = "/_sandbox/"
  package static let controlPrefix: String = "/_mockpager"

  package let sandbox: String
  /// `/_sandbox/NAME` when the target had it, else empty.
  package let prefix: String
  package let path: String
  private let target: String

  package convenience init(_ request: HTTPRequest) throws {
    try self.init(target: request.target, sandbox: request.headers[Self.sandboxHeader])
  }

  /// A prefix in the target beats `sandbox`.
  package init(target: String, sandbox: String? = nil) throws {
    let isAbsolute = target.utf8.first != UInt8(ascii: "/")
    self.target = (isAbsolute ? URLText.splitOrigin(target)?.rest : nil) ?? target
    let whole = self.target.text(before: "?")
    guard Self.isReserved(whole), whole.hasPrefix(Self.sandboxPrefix) else {
      self.sandbox = try sandbox.map(Self.checked) ?? Self.defaultSandbox
      prefix = ""
      path = whole
      return
    }
    let (name, rest) = String(utf8: whole.utf8.dropFirst(Self.sandboxPrefix.utf8.count)).cut(at: "/")
    self.sandbox = try Self.checked(name)
    prefix = Self.sandboxPrefix + name
    path = "/" + (rest ?? "")
  }

  /// The sandbox of a request whose path is none of mockpager's own. It spares most requests an `Address`.
  package static func sandbox(ofPlain request: HTTPRequest) throws -> String? {
    guard request.target.utf8.first == UInt8(ascii: "/"), !isReserved(request.target) else { return nil }
    return try request.headers[sandboxHeader].map(checked) ?? defaultSandbox
  }

  package var query: String { target.cut(at: "?").after ?? "" }
  package var isControl: Bool {
    Self.isReserved(path) && (path.hasPrefix("/_mockpager/") || path == Self.controlPrefix)
  }
  package var isImage: Bool { Self.isReserved(path) && path.hasPrefix(ImagePath.prefix) }

  package static func checked(_ name: String) throws -> String {
    guard (1...128).contains(name.utf8.count),
      name.utf8.allSatisfy({ $0.isLetter || $0.isDigit || $0.isOne(of: "._-") })
    else { throw APIError.invalid("sandbox", name, allowed: "1 to 128 of letters, digits, \".\", \"_\" and \"-\"") }
    return name
  }

  /// A quick test that spares most requests the comparisons with mockpager's own paths.
  private static func isReserved(_ path: String) -> Bool {
    var path = path
    return path.withUTF8 { $0.count > 1 && $0[1] == "_" }
  }
}

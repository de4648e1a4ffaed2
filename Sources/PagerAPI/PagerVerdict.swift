/// Which items a client lost or repeated, and why. Its description is fit for a failed expectation's message.
public struct PagerVerdict: Sendable, CustomStringConvertible {
  /// How far the client meant to go.
  public struct Scope: Sendable {
    let name: String

    public static let all: Scope = Scope(name: "all")
    /// From where it started to the end.
    public static let forward: Scope = Scope(name: "forward")
    /// From where it started to the head.
    public static let backward: Scope = Scope(name: "backward")
    /// A person stopped scrolling: only between the outermost pages fetched.
    public static let visited: Scope = Scope(name: "visited")
  }

  /// Which of a collection's walks are judged.
  public struct Lists: Sendable {
    let name: String

    /// Only the list that was last asked for.
    public static let latest: Lists = Lists(name: "latest")
    /// Every window, search and category, read together.
    public static let all: Lists = Lists(name: "all")
  }

  public enum Result: String, Sendable {
    case pass, fail
    /// The test proved nothing: there was no request, or a rule never acted.
    case inconclusive
  }

  public struct Finding: Sendable {
    /// Such as "duplicate-item". docs/verdict.md lists them.
    public let code: String
    /// False for a note.
    public let isViolation: Bool
    /// What happened, what caused it, and the usual remedy.
    public let message: String
    public let count: Int
    /// At most 20 examples.
    public let ids: [String]
    public let requests: [Int]

    init(_ json: WireValue) {
      code = json["code"]?.text ?? ""
      isViolation = json["severity"]?.text == "violation"
      message = json["message"]?.text ?? ""
      count = json["count"]?.int ?? 0
      ids = json["ids"]?.texts ?? []
      requests = json["requests"]?.elements.compactMap(\.int) ?? []
    }
  }

  public let result: Result
  /// Violations first.
  public let findings: [Finding]
  private let isOnRequestsOnly: Bool

  public var passed: Bool { result == .pass }

  public var description: String {
    let scope = isOnRequestsOnly ? " (on the requests alone: no ids were given)" : ""
    return ([result.rawValue + scope] + findings.map { "\($0.code): \($0.message)" }).joined(separator: "\n")
  }

  package init(_ json: WireValue) {
    result = json["result"]?.text.flatMap(Result.init) ?? .inconclusive
    findings = json["findings"]?.elements.map(Finding.init) ?? []
    isOnRequestsOnly = json["requests_only"] != nil
  }

  /// Ends the test with the findings, unless it has passed.
  public func require(file: StaticString = #fileID, line: UInt = #line) throws {
    if !passed { throw PagerFailure(description: "\(file):\(line): \(self)") }
  }
}

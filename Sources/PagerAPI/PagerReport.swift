/// How a client did in each scenario. Its description is the text report of `mockpager check`.
public struct PagerReport: Sendable, CustomStringConvertible {
  public enum Result: String, Sendable {
    case pass, fail, inconclusive, skipped
    /// It threw an error where the scenario allows that.
    case gaveUp = "gave-up"
  }

  public struct Scenario: Sendable {
    public let name: String
    public let result: Result
    /// The cause first.
    public let findings: [PagerVerdict.Finding]
    /// Why it was skipped, or something else worth saying.
    public let reason: String?
  }

  /// Whether no scenario failed or was inconclusive.
  public let passed: Bool
  public let scenarios: [Scenario]
  public let description: String

  /// Ends the test with the report, unless it has passed.
  public func require(file: StaticString = #fileID, line: UInt = #line) throws {
    if !passed { throw PagerFailure(description: "\(file):\(line): the check did not pass\n\(self)") }
  }

  init(event: WireValue) {
    passed = event["report"]?["result"]?.text == "pass"
    description = event["text"]?.text ?? ""
    scenarios = (event["report"]?["scenarios"]?.elements ?? []).map { json in
      Scenario(
        name: json["name"]?.text ?? "", result: json["result"]?.text.flatMap(Result.init) ?? .inconclusive,
        findings: json["findings"]?.elements.map(PagerVerdict.Finding.init) ?? [], reason: json["reason"]?.text)
    }
  }
}

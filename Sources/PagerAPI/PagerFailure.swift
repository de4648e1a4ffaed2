/// A setting, rule or call that mockpager refused, or a pass that was required, with the place and the cause.
public struct PagerFailure: Error, CustomStringConvertible {
  public let description: String

  package init(description: String) { self.description = description }

  package static func wrapping<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch {
      throw PagerFailure(description: "\(error)")
    }
  }
}

/// Cursors that hold `+`, `/` and `=`, and so must be percent-encoded.
struct AwkwardCursor: Respelling {
  static let part: ReplyPart = .cursor
  private static let start: String = "a+b/"
  private static let end: String = "=="

  let name: String = "awkward-cursor"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? { paging.unmetNeedForCursors }

  func respell(_ text: String, for call: Call) -> String { Self.start + text + Self.end }

  /// The cursor inside one that this quirk wrote. Any other comes back as it is.
  static func unwrapped(_ token: String) -> Substring.UTF8View {
    let isAwkward = token.hasPrefix(start) && token.hasSuffix(end)
    return token.utf8.dropFirst(isAwkward ? start.count : 0).dropLast(isAwkward ? end.count : 0)
  }
}

import PagerFormats

/// An endpoint's own replies for the ways in which a request can be refused.
package struct ErrorReplies: Sendable {
  private static let keys: [String] = ["invalid", "cursor", "past_end", "depth", "auth", "rate_limit", "server"]

  package private(set) var templates: [String: ReplyTemplate] = [:]

  init(_ node: Node?) throws {
    try node?.allowKeys(Self.keys)
    for entry in node?.entries ?? [] {
      try entry.value.allowKeys(["status", "headers", "body"])
      templates[entry.key] = try ReplyTemplate(entry.value, scope: .error)
    }
  }

  func template(for code: APIError.Code) -> ReplyTemplate? {
    switch code {
    case .invalidParameter, .missingParameter, .invalidBody: templates["invalid"]
    case .invalidCursor: templates["cursor"] ?? templates["invalid"]
    case .tooDeep: templates["depth"] ?? templates["invalid"]
    case .unauthorized: templates["auth"]
    case .pastTheEnd: templates["past_end"]
    case .rateLimited: templates["rate_limit"]
    case .serverError: templates["server"]
    default: nil
    }
  }
}

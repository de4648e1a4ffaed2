import PagerFormats

/// An endpoint's own replies for the ways in which a request can be refused.
package struct ErrorReplies: Sendable {
  private static let keys: [String] = ["invalid", "cursor", "past_end", "depth", "auth", "rate_limit", "server"]

  package private(set) var templates: [String: ReplyTemplate] = [:]

  /// What a GraphQL server says in a 200, where the config has no words of its own.
  private var graphQL: ReplyTemplate?

  init(_ node: Node?, isGraphQL: Bool) throws {
    let body: JSON = ["body": ["data": .null, "errors": [["message": "{{message}}"]]]]
    graphQL = isGraphQL ? try ReplyTemplate(Node(body, at: Place("errors")), scope: .error) : nil
    try node?.allowKeys(Self.keys)
    for entry in node?.entries ?? [] {
      try entry.value.allowKeys(["status", "headers", "body"])
      templates[entry.key] = try ReplyTemplate(entry.value, scope: .error)
    }
  }

  var travelInA200: Bool {
    graphQL != nil || (templates["server"] != nil && templates.values.contains { $0.status == 200 })
  }

  func template(for error: APIError) -> ReplyTemplate? {
    switch error.code {
    case .serverError where error.status == 200: templates["server"] ?? graphQL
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

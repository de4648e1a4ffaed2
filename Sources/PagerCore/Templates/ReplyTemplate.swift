import PagerFormats
import PagerHTTP

/// The `status`, `headers` and `body` of an endpoint, of one of its errors, or of a `fail` rule.
package struct ReplyTemplate: Sendable {
  package struct Header: Sendable {
    package let name: String
    /// Joined with commas.
    package let parts: [TextTemplate]
    /// A `Link` that is written out relation by relation.
    let isListOfLinks: Bool
  }

  package var status: Int?
  package var headers: [Header] = []
  package var body: BodyTemplate?

  init(_ node: Node, scope: Placeholder.Scope) throws {
    status = try node["status"]?.integer(in: 200...599)
    body = try node["body"].map { try BodyTemplate($0, scope: scope) }
    for entry in try node["headers"]?.map(of: "header names to values") ?? [] {
      guard entry.key.isToken else {
        throw InputError(
          "\(Wording.quoted(entry.key)) cannot be a header's name; use letters, digits and -", at: entry.place)
      }
      guard !["content-length", "transfer-encoding"].contains(entry.key.lowercased()) else {
        throw InputError("the server sets \(entry.key) itself; remove it", at: entry.place)
      }
      let parts = try entry.value.oneOrMany.map { part in
        guard try !part.text().utf8.contains(where: { $0 < 0x20 && $0 != "\t" }) else {
          throw part.mistake("a header's value cannot hold a line break or other control character")
        }
        let value = try TextTemplate(part, scope: scope)
        guard value.sole?.isList != true else { throw part.mistake("a header cannot hold the list") }
        return value
      }
      let isListOfLinks =
        entry.value.elements != nil && entry.key.equalsIgnoringCase("Link")
        && !parts.flatMap(\.placeholders).contains { $0.name == .link }
      headers.append(Header(name: entry.key, parts: parts, isListOfLinks: isListOfLinks))
    }
  }

  package var placeholders: [Placeholder] {
    headers.flatMap(\.parts).flatMap(\.placeholders) + (body?.shape.placeholders ?? [])
  }

  /// Whether a header holds a position, other than in a link's query.
  var hasPositionInHeader: Bool {
    headers.flatMap(\.parts).flatMap(\.parts).contains {
      if case .value(let placeholder, isInQuery: false) = $0 { placeholder.name.isPosition } else { false }
    }
  }

  /// Lays this template over a response: its headers replace those of the same name, and its body the body.
  func fill(_ response: inout HTTPResponse, with values: ReplyValues) throws {
    for header in headers {
      var text: String?
      for part in header.parts {
        if let value = part.value(in: values)?.text { text = text.map { "\($0), \(value)" } ?? value }
      }
      if header.isListOfLinks, let page = values.page { text = page.spell(linkHeader: text ?? "") }
      if let text { response.headers[header.name] = URLText.escapeForHeader(text) }
    }
    guard let body else { return }
    let isJSON = headers.isEmpty || response.headers["Content-Type"]?.lowercased().includes("json") != false
    response.body = try body.render(values, isJSON: isJSON)
  }
}

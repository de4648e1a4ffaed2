import PagerFormats
import PagerHTTP

/// Spellings that RFC 8288 allows: a line for each link, as Okta sends; `rel` unquoted, as Meraki does; and another
/// parameter after it, as Sentry does.
struct OddLinks: Respelling {
  static let part: ReplyPart = .linkHeader

  let name: String = "odd-links"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    endpoint.signals.hasLinkHeader && endpoint.reply.headers.contains { $0.name.equalsIgnoringCase("Link") }
      ? nil : "a Link header"
  }

  func respell(_ text: String, for call: Call) -> String {
    ["next", "prev", "first", "last"].reduce(text) { text, relation in
      text.split(separator: "rel=\"\(relation)\"", omittingEmptySubsequences: false)
        .joined(separator: "rel=\(relation); type=\"application/json\"")
    }
  }

  static func split(_ headers: inout [HTTPHeader]) {
    headers = headers.flatMap { header in
      guard header.name.equalsIgnoringCase("Link") else { return [header] }
      return header.value.split(separator: ", <").enumerated().map {
        HTTPHeader(header.name, ($0 == 0 ? "" : "<") + $1)
      }
    }
  }
}

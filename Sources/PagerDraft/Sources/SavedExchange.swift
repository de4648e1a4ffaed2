import PagerCore
import PagerFormats
import PagerHTTP

/// A response, with as much of its request as is known.
struct SavedExchange {
  /// Nil when only the response was saved.
  var method: String?
  var target: Target?
  var requestHeaders: [HTTPHeader] = []
  /// JSON or a URL-encoded form, whatever it was sent as.
  var requestBody: String = ""
  var status: Int = 200
  var headers: [HTTPHeader] = []
  /// Null for a reply that has none.
  var body: JSON
  var matches: [CallNaming.Match] = []

  /// Whether it is an error that came with a 200, or has no body.
  var isRefusal: Bool {
    body == .null || body["ok"] == false || body["success"] == false
      || ![.null, [], "", false, 0].contains(body["error"] ?? body["errors"] ?? .null)
  }

  /// A body such as `[meta, [items]]` is read as an object whose keys are `#0` and `#1`.
  static func opening(_ body: JSON) -> JSON {
    guard let parts = body.elements, parts.count <= 4, parts.contains(where: { $0.elements != nil }) else {
      return body
    }
    return .object(parts.enumerated().map { JSON.Member("#\($0)", $1) })
  }

  /// The URLs of the Link header, by relation.
  var linkRelations: [(name: String, url: String)] {
    headers.filter { $0.name.equalsIgnoringCase("Link") }.flatMap { $0.value.pieces(separator: "<") }.compactMap {
      entry in
      let (url, rest) = entry.cut(at: ">")
      let relation = rest?.pieces(separator: ";").map(\.trimmed).first { $0.lowercased().hasPrefix("rel") }
      return relation?.cut(at: "=").after.flatMap { Words($0).all.first }.map { ($0, url) }
    }
  }
}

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

  /// A body such as `[meta, [items]]` is read as an object whose keys are `#0` and `#1`.
  static func opening(_ body: JSON) -> JSON {
    guard let parts = body.elements, parts.count <= 4, parts.contains(where: { $0.elements != nil }) else {
      return body
    }
    return .object(parts.enumerated().map { JSON.Member("#\($0)", $1) })
  }

  /// By the names that a config has for them. One whose name is data is left out.
  var parameters: [Parameter] {
    let json = try? JSON(parsing: Array(requestBody.utf8))
    let pairs = (target?.query ?? []) + (json == nil ? URLText.pairs(in: requestBody) : [])
    let inURL = pairs.map { Parameter(name: $0.name, value: $0.value.flatMap { $0.isEmpty ? nil : .string($0) }) }
    let inHeaders = requestHeaders.filter { $0.name.equalsIgnoringCase("Range") || Words($0.name).isAboutPaging() }.map
    {
      Parameter(name: "header:" + $0.name, value: .string($0.value))
    }
    return (inURL + (json.map { Self.parameters(in: $0, named: []) } ?? []) + inHeaders).filter {
      Names.isParameter($0.name)
    }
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

  private static func parameters(in value: JSON, named path: [String]) -> [Parameter] {
    let isKey = path.last.map { Words($0).has("key") } == true
    guard let members = value.members, path.count < 4, !isKey else {
      return value == .null ? [] : [Parameter(name: path.joined(separator: "."), value: value)]
    }
    return members.flatMap { parameters(in: $0.value, named: path + [$0.key]) }
  }
}

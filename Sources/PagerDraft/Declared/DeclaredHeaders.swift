import PagerFormats
import PagerHTTP

/// The headers of a declared reply, each with a value of its type.
enum DeclaredHeaders {
  /// Some are only named in the `description` of the API, an operation or a parameter.
  static func named(in parts: [JSON]) -> [String] {
    let texts: [String] = parts.compactMap { $0["description"]?.string }
    let terms: [String] = texts.flatMap {
      $0.utf8.split { !$0.isLetter && !$0.isOne(of: "-") }.map { String(utf8: $0) }
    }
    let link = zip(terms, terms.dropFirst()).contains { $0 == "Link" && $1.hasPrefix("header") } ? ["Link"] : []
    return link + terms.filter { $0.lowercased().hasPrefix("x-") && Words(header: $0).isAboutPaging() }.uniqued()
  }

  static func all(of response: JSON, and named: [String], schemas: Schemas) -> [HTTPHeader] {
    let members = (response["headers"]?.members ?? []) + named.map { JSON.Member($0, [:]) }
    return members.uniqued { $0.key.lowercased() }.map { header in
      let declared = schemas.resolved(header.value) ?? [:]
      let type = schemas.plain(declared["schema"] ?? declared).type
      return HTTPHeader(header.key, value(named: Words(header.key), type: type, remark: Words(remark: declared)))
    }
  }

  private static func value(named words: Words, type: String, remark: Words) -> String {
    if words.all == ["link"] { return #"<https://example.com/>; rel="next""# }
    if type == "boolean" || words.has("has") { return "false" }
    if type == "integer" { return "1" }
    if words.meets(Lexicon.links) || remark.has("url", "uri") { return "https://example.com/" }
    return words.meets(Lexicon.tokens) || remark.meets(Lexicon.tokens) ? "text" : "1"
  }
}

/// The Link header starts with relations that have nothing to do with paging.
struct ExtraLinks: Respelling {
  static let part: ReplyPart = .linkHeader

  let name: String = "extra-links"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    endpoint.signals.hasLinkHeader ? nil : "link in the reply"
  }

  func respell(_ text: String, for call: Call) -> String {
    let docs = call.start(isRelative: false) + "/docs"
    return "<\(docs)/deprecation>; rel=\"deprecation\", <\(docs)/paging>; rel=\"help\""
      + (text.isEmpty ? "" : ", " + text)
  }
}

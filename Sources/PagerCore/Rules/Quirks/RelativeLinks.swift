/// Links without scheme and host.
struct RelativeLinks: Respelling {
  static let part: ReplyPart = .linkStart

  let name: String = "relative-links"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    endpoint.signals.hasNextURL || endpoint.signals.hasLinkHeader ? nil : "next_url or link in the reply"
  }

  func respell(_ text: String, for call: Call) -> String { call.start(isRelative: true) }
}

/// What a reply tells a client about the rest of the list.
struct ReplySignals: Sendable {
  let hasNextPosition: Bool
  let hasNextURL: Bool
  let hasLinkHeader: Bool
  let hasEndCursor: Bool
  let hasFlag: Bool
  let hasTotal: Bool
  let hasSize: Bool
  /// Every page that has items links on from its last, so only an empty page is the end.
  let linksUntilEmpty: Bool

  init(_ reply: ReplyTemplate, hasLinks: Bool) {
    let names = Set(reply.placeholders.map(\.name).filter { hasLinks || !$0.isPageURL })
    hasNextPosition = names.contains(.next)
    hasNextURL = names.contains(.nextURL)
    hasLinkHeader = names.contains(.link) || (hasNextURL && reply.headers.contains(where: \.isListOfLinks))
    hasEndCursor = names.contains(.endCursor)
    hasFlag = !names.isDisjoint(with: [.hasMore, .hasNext, .isLast])
    hasTotal = !names.isDisjoint(with: [.total, .totalPages])
    hasSize = !names.isDisjoint(with: [.size, .totalPages, .range])
    linksUntilEmpty = reply.headers.filter(\.isListOfLinks).flatMap(\.parts).flatMap(\.placeholders).contains {
      $0.name == .endCursor
    }
  }

  var pointsToNext: Bool { hasNextPosition || hasNextURL || hasLinkHeader }
  var saysMore: Bool { pointsToNext || hasFlag }
}

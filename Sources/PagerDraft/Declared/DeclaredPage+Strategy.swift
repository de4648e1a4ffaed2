import PagerCore
import PagerFormats

extension DeclaredPage {
  func strategy(of position: Position, item: ItemDraft) -> StrategyGuess {
    let (parameter, words) = (position.parameter, position.parameter.words)
    let givesText = reply.token != nil && reply.token?.number == nil
    // Descriptions often call a number in a query a string, so only a token in the reply shows that it is none.
    let isNumber = parameter.isNumber || parameter.isRange || !givesText && words.has("page", "offset", "skip")
    // A client may send an item's id for it, and a keyset takes both that and its own token.
    let takesID = words.has("id", "starting", "since") || parameter.remark.has("id") && !parameter.remark.has("opaque")
    let ballot = Ballot([Strategy.cursor, .keyset, .offset, .page]) { strategy in
      if strategy == sample.hints.strategy { Sign.proof }
      if strategy == parameter.counts, isNumber { [Sign.word, .habit] }
      switch strategy {
      case .cursor: Sign.habit
      case .keyset:
        if parameter.namesItem, takesID || !givesText { Sign.word }
        if parameter.isDate { Sign.word.twice }
        if parameter.counts == .offset, parameter.isSaidToBeBound { Sign.word }
      case .offset: if reply.token?.number != nil, parameter.counts != .page { Sign.hint }
      case .page: if parameter.counts == .offset, isNumber, parameter.isSaidToCountPages { Sign.word }
      }
    }
    let strategy = ballot.winner ?? .cursor
    let doubt = ballot.rival.flatMap { $0 == .cursor ? nil : "that it is not \($0.rawValue), as its prose suggests" }
    if strategy == .cursor, !parameter.takesAnyText || reply.token?.value.members != nil {
      return StrategyGuess(
        strategy: .cursor, doubt: "that a client takes any text for a cursor, whatever its schema says")
    }
    guard strategy == .keyset else { return StrategyGuess(strategy: strategy, doubt: doubt) }
    return StrategyGuess(
      strategy: .keyset, doubt: doubt ?? self.doubt(seeking: item, by: words), key: key(parameter, item))
  }

  private func doubt(seeking item: ItemDraft, by words: Words) -> String? {
    if sample.hints.strategy == nil, !words.has("before"), reply.token == nil, reply.saysMore == nil {
      return "that a client sends the id of a page's last item"
    }
    return item.doubt.map { _ in "that the position is the field that the collection has for its id" }
  }

  /// The field that the position holds, where that is not simply the id of an item.
  private func key(_ parameter: Parameter, _ item: ItemDraft) -> StrategyGuess.Key? {
    let descends = parameter.words.has("before")
    let isTime = sample.hints.key == nil && parameter.isTime
    let times = item.outline.leaves.filter { isTime && $0.path.count == 1 && ValueGuess.isTime($0.value) }.map(\.path)
    let path = sample.hints.key ?? times.first { Words($0[0]).has("created") } ?? times.first ?? item.idPath
    // A client may start from a number that is no item's, such as 0.
    let isCounted = ["{{n}}", "{{n:string}}"].contains(item.idTemplate)
    let isSought = path != item.idPath || isCounted && (descends || parameter.schema?["type"] == "integer")
    guard isSought, item.outline[path: path[...]] != nil else { return nil }
    return StrategyGuess.Key(
      fields: [(path, descends)], doubt: isTime ? "that the list is in the order of this field" : nil)
  }
}

import PagerCore
import PagerFormats

/// The kind of a position shows in how its value relates to the page before it.
extension SavedPages {
  func strategy(of position: Position, item: ItemDraft) -> StrategyGuess {
    let (parameter, words) = (position.parameter, position.parameter.words)
    let items = sample.pages[position.page].items
    let (last, value) = (items.last ?? [:], position.next ?? position.current)
    let (id, number) = (last[path: item.idPath] ?? .null, value?.scalarText?.wholeNumber)
    let current = position.current?.scalarText?.wholeNumber
    func seek(_ values: [JSON], as form: SeekKey.Form = .value) -> StrategyGuess {
      StrategyGuess(
        strategy: .keyset, key: key(holding: values, in: items, as: form, idPath: item.idPath, words: words))
    }

    if words.all == ["search", "after"] { return seek(last["sort"]?.elements ?? [], as: .array) }
    // An `offset` that the reply gives may be the id of the last item.
    let isBeyondCount = (number ?? 0) - items.count - 1 > (current ?? 0)
    let isID =
      onward[position.page].token?.words.last == "offset" && isBeyondCount
      && value.flatMap { Self.field(holding: $0, in: last) } != nil
    let isCount = value == nil || parameter.isRange || ((number ?? .max) < Parameter.rowLimit && !isID)
    if isCount, let counts = parameter.counts { return StrategyGuess(strategy: counts) }
    // A bound on numbered ids need not be the id of an item.
    let isBound = words.has("since", "max", "gt", "lt") && id.scalarText?.wholeNumber != nil
    // An id that no reply gave as a token is that of an item which was not saved.
    let isLikeID = parameter.namesItem && onward[position.page].token == nil && value?.string?.count == id.string?.count
    guard let next = position.next, !isLikeID || next.string == nil || next == id else {
      let hasToken = onward.contains { $0.token?.words.has("id") == false }
      guard !hasToken, parameter.namesItem else { return StrategyGuess(strategy: .cursor) }
      return isBound || words.has("before") && id.scalarText?.wholeNumber != nil
        ? seek([id]) : StrategyGuess(strategy: .keyset)
    }
    let isJustBelow = isBound && words.has("max") && id.scalarText?.wholeNumber.map { $0 - 1 } == number
    if isJustBelow || next.scalarText != nil && next.scalarText == id.scalarText {
      return isBound ? seek([id]) : StrategyGuess(strategy: .keyset)
    }
    if let members = next.members { return seek(members.map(\.value), as: .object) }
    if let elements = next.elements { return seek(elements, as: .array) }
    if let number, number - items.count == current ?? 0 { return StrategyGuess(strategy: .offset) }
    let isOrdered = number != nil || next.string.flatMap(Timestamp.parse) != nil
    if isOrdered, Self.field(holding: next, in: last) != nil { return seek([next]) }
    guard let number, next.int != nil || !words.meets(Lexicon.tokens) else { return StrategyGuess(strategy: .cursor) }
    return StrategyGuess(
      strategy: number - 1 == current ?? 1 ? .page : .offset,
      doubt: "the position is a number that fits nothing on the page")
  }

  /// The fields that have these values in the last of some items.
  private func key(holding values: [JSON], in items: [JSON], as form: SeekKey.Form, idPath: [String], words: Words)
    -> StrategyGuess.Key
  {
    let found = values.compactMap { Self.field(holding: $0, in: items.last ?? [:], preferring: idPath) }.uniqued()
    let isComplete = !found.isEmpty && found.count == values.count
    let fields = (isComplete ? found : [idPath]).map { path in
      let ends = [items.first, items.last].map { $0?[path: path] ?? .null }.map {
        FieldValue($0.scalarText?.wholeNumber.map(JSON.int) ?? $0)
      }
      let descends = items.count > 1 ? ends[1] < ends[0] : words.has("max", "before", "lt", "until")
      return (path: path, descends: descends && form != .object)
    }
    let doubt = isComplete ? nil : "the fields of the position were not all found in the items"
    return StrategyGuess.Key(
      fields: fields, form: form, doubt: words.has("max") ? "that the item with this very id is left out" : doubt)
  }

  private static func field(holding value: JSON, in item: JSON, preferring path: [String] = []) -> [String]? {
    let paths = [path] + (item.members ?? []).map { [$0.key] } + FieldPath.leaves(of: item).map(\.path)
    return paths.first { $0 != ["sort"] && item[path: $0]?.plainText == value.plainText }
  }
}

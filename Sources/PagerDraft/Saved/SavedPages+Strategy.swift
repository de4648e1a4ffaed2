import PagerCore
import PagerFormats

/// The kind of a position shows in how its value relates to the page before it.
extension SavedPages {
  func strategy(of position: Position, item: ItemDraft) -> StrategyGuess {
    let step = Step(position, items: sample.pages[position.page].items, idPath: item.idPath)
    let (parameter, token) = (position.parameter, onward[position.page].token)
    if parameter.words.all == ["search", "after"] { return step.seek(step.last["sort"]?.elements ?? [], as: .array) }
    // An `offset` that the reply gives may be the id of the last item.
    if let counts = parameter.counts, step.mayCount, !(token?.words.last == "offset" && step.leapsToField) {
      return StrategyGuess(strategy: counts)
    }
    // An id that no reply gave as a token is that of some item, saved or not.
    let isLikeID = parameter.namesItem && token == nil && (position.next?.string?.count ?? -1) == step.id.string?.count
    if let next = position.next, !isLikeID || next == step.id { return step.strategy(leadingTo: next) }
    let hasToken = onward.contains { $0.token?.words.has("id") == false }
    return parameter.namesItem && !hasToken ? step.byID(or: "before") : StrategyGuess(strategy: .cursor)
  }
}

/// One page, and the positions before and after it.
private struct Step {
  let last: JSON
  let id: JSON
  private let position: Position
  private let items: [JSON]
  private let idPath: [String]
  private let current: Int?
  private let number: Int?

  private var words: Words { position.parameter.words }

  init(_ position: Position, items: [JSON], idPath: [String]) {
    (self.position, self.items, self.idPath) = (position, items, idPath)
    (last, id) = (items.last ?? [:], items.last?[path: idPath] ?? .null)
    current = position.current?.scalarText?.wholeNumber
    number = (position.next ?? position.current)?.scalarText?.wholeNumber
  }

  var mayCount: Bool {
    (position.next ?? position.current) == nil || position.parameter.isRange || (number ?? .max) < Parameter.rowLimit
  }

  var leapsToField: Bool {
    (number ?? 0) - items.count - 1 > (current ?? 0)
      && position.next.flatMap { Self.field(holding: $0, in: last) } != nil
  }

  /// A bound on numbered ids need not be the id of an item, so it is sought. `other` is one more word for a bound.
  func byID(or other: String = "") -> StrategyGuess {
    words.has("since", "max", "gt", "lt", other) && id.scalarText?.wholeNumber != nil
      ? seek([id]) : StrategyGuess(strategy: .keyset)
  }

  func strategy(leadingTo next: JSON) -> StrategyGuess {
    if let members = next.members { return seek(members.map(\.value), as: .object) }
    if let elements = next.elements { return seek(elements, as: .array) }
    let isJustBelow = words.has("max") && number != nil && id.scalarText?.wholeNumber.map { $0 - 1 } == number
    if next.plainText == id.scalarText || isJustBelow { return byID() }
    if let number, number - items.count == (current ?? 0) { return StrategyGuess(strategy: .offset) }
    let isOrdered = number != nil || next.string.flatMap(Timestamp.parse) != nil
    if isOrdered, Self.field(holding: next, in: last) != nil { return seek([next]) }
    guard let number, next.int != nil || !words.meets(Lexicon.tokens) else { return StrategyGuess(strategy: .cursor) }
    return StrategyGuess(
      strategy: number - 1 == (current ?? 1) ? .page : .offset,
      doubt: "the position is a number that fits nothing on the page")
  }

  /// A keyset on the fields that have these values in the last item.
  func seek(_ values: [JSON], as form: SeekKey.Form = .value) -> StrategyGuess {
    let found = values.compactMap { Self.field(holding: $0, in: last, preferring: idPath) }.uniqued()
    let isComplete = !found.isEmpty && found.count == values.count
    let fields = (isComplete ? found : [idPath]).map { path in
      let ends = [items.first, items.last].map { $0?[path: path] ?? .null }.map {
        FieldValue($0.scalarText?.wholeNumber.map(JSON.int) ?? $0)
      }
      let descends = items.count > 1 ? ends[1] < ends[0] : words.has("max", "before", "lt", "until")
      return (path: path, descends: descends && form != .object)
    }
    let doubt = isComplete ? nil : "the fields of the position were not all found in the items"
    let key = StrategyGuess.Key(
      fields: fields, form: form, doubt: words.has("max") ? "that the item with this very id is left out" : doubt)
    return StrategyGuess(strategy: .keyset, key: key)
  }

  private static func field(holding value: JSON, in item: JSON, preferring path: [String] = []) -> [String]? {
    let paths = [path] + (item.members ?? []).map { [$0.key] } + FieldPath.leaves(of: item).map(\.path)
    return paths.first { $0 != ["sort"] && item[path: $0]?.plainText == value.plainText }
  }
}

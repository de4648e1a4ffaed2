import PagerCore
import PagerFormats

/// What kind of position a list has.
struct StrategyGuess {
  /// The fields whose values are the position.
  struct Key {
    var fields: [(path: [String], descends: Bool)]
    var form: SeekKey.Form = .value
    var doubt: String?
  }

  var strategy: Strategy
  var doubt: String?
  /// Nil for a keyset that is sought by the id of any item.
  var key: Key?
}

/// How a list is paged, from a witness's answers.
struct PagingGuess {
  private static let startWords: [String] = ["*", "0", "-1", "start", "initial"]

  let isPaged: Bool
  let position: Position
  let size: PageSize
  let base: Int
  /// The key under which each item has the position that follows it.
  let itemKey: String?
  /// The parameter that leads back.
  let before: String?
  private let kind: StrategyGuess
  private let baseDoubt: String?
  /// What the source sends as the position, or has for its default.
  private let sent: [String]

  init(_ witness: any Witness, item: ItemDraft) {
    let (sample, found) = (witness.sample, witness.position())
    let position = found ?? Position(parameter: Parameter(name: "page"), doubt: Position.unnamed, isDerived: true)
    let size = witness.size(beside: position)
    let kind =
      found.map { witness.strategy(of: $0, item: item) }
      ?? StrategyGuess(strategy: .page, doubt: "nothing shows how this list is paged")
    let base =
      kind.strategy.isNumbered ? witness.base(of: position, strategy: kind.strategy, size: size.usual) : Guess(0)
    (isPaged, self.position, self.size, self.kind) = (found != nil, position, size, kind)
    (self.base, baseDoubt) = (base.value, base.doubt)

    let itemKeys =
      kind.key?.form == .array
      ? ["sort"] : kind.strategy == .cursor && sample.edge == nil ? ["cursor", "paging_token"] : []
    itemKey = itemKeys.first { item.outline[path: [$0]] != nil && [$0] != item.idPath }
    let back = position.parameter.words.has("before") ? "after" : "before"
    before =
      witness.knownParameters.first {
        !kind.strategy.isNumbered && $0.words.isAboutPaging() && $0.words.has(back)
          && !(position.names + size.names).contains($0.name)
      }?.name
    sent =
      sample.pages.flatMap(\.parameters).filter { position.names.contains($0.name) }.compactMap(\.text)
      + [position.parameter.schema?["default"]?.scalarText].compactMap { $0 }
  }

  var strategy: Strategy { kind.strategy }
  var key: StrategyGuess.Key? { kind.key }

  /// As the config has them.
  var keys: [(String, Outline?)] {
    let fields = key?.fields.map { ($0.descends ? "-" : "") + $0.path.joined(separator: ".") } ?? []
    let start = sent.first(where: Self.startWords.contains)
    let isUsualBase = base == (strategy == .page ? 1 : 0) && baseDoubt == nil
    return [
      ("paging", Outline(.string(strategy.rawValue), doubt: kind.doubt)),
      ("position", Outline(.oneOrMany(position.names), doubt: position.doubt)),
      ("first_page", strategy == .cursor ? start.map { Outline(.string($0)) } : nil),
      ("invalid", strategy.isNumbered && sent.contains("-1") ? Outline("default") : nil),
      ("before", before.map { Outline(.string($0)) }),
      ("key", key.map { Outline(.oneOrMany(fields), doubt: $0.doubt) }),
      (
        "key_as",
        key.flatMap { $0.form == (fields.count == 1 ? .value : .array) ? nil : Outline(.string($0.form.rawValue)) }
      ),
      ("base", isUsualBase ? nil : Outline(.int(base), doubt: baseDoubt)),
      ("size", size.outline),
    ]
  }
}

extension Witness {
  /// Those of its requests or its description, and of its links.
  var knownParameters: [Parameter] {
    sample.parameters + onward.flatMap(\.leaves).filter { $0.direction != nil }.flatMap { $0.link?.parameters ?? [] }
  }
}

import PagerCore
import PagerFormats

/// How long a list's pages are, and what a client sends to change that.
struct PageSize {
  let names: [String]
  let usual: Int
  let maximum: Int?
  let doubt: String?

  init(names: [String], usual: Int, maximum: Int? = nil, doubt: String? = nil) {
    self.names = names.uniqued()
    self.maximum = maximum.map { min(max($0, 1), Limits.pageSize) }
    self.usual = min(max(usual, 1), self.maximum ?? Limits.pageSize)
    self.doubt = doubt
  }

  /// Where no request shows its name, it may be the one under which the reply reports it.
  init(reportedAs leaf: Leaf?, usual: Int, beside position: Position) {
    let names = (leaf.flatMap { $0.isHeader ? nil : [$0.key] } ?? []) + ["limit", "per_page", "page_size"]
    self.init(
      names: position.name.hasPrefix("variables.")
        ? ["variables.first"] : names.filter { !position.names.contains($0) },
      usual: usual, doubt: "the parameter's name, which no request shows")
  }

  /// The likeliest of some parameters to set it. `length` is that of the longest saved page.
  static func parameter(among parameters: [Parameter], length: Int? = nil) -> Parameter? {
    Ballot(parameters.filter { !$0.isCredential }) { parameter in
      let words = parameter.words
      if parameter.isSize {
        Sign.word
        if words.meets(Lexicon.sizes) { Sign.hint }
        if parameter.value != nil { Sign.habit }
        if parameter.isDeprecated { Sign.against(.hint.twice) }
      } else if words.all == ["first"], parameter.isNumber {
        Sign.habit
      } else if let length, length > 1, parameter.text == String(length), !words.has("id", "version", "v") {
        Sign.habit
      }
    }.winner
  }

  var outline: Outline {
    var size: JSON = ["param": .oneOrMany(names), "default": .int(usual)]
    if let maximum { size["max"] = .int(maximum) }
    return Outline(names.isEmpty ? .int(usual) : size, doubt: doubt)
  }
}

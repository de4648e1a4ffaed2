import PagerCore
import PagerFormats
import PagerHTTP

/// One that a request had, or that a description declares.
struct Parameter {
  /// What a position holds. A later kind is less likely to be anything else.
  enum Kind: Comparable {
    case offset, page, item, cursor
  }

  /// A larger number is a time or an id.
  static let rowLimit: Int = 100_000_000

  let name: String
  /// Nil when it is only declared, or empty.
  var value: JSON?
  /// A name that says more than its own: the GraphQL argument that it is passed as, or what its prose describes.
  var meaning: String?
  /// Its schema, with any reference followed, and with the parameter's own `description`, `example` and `deprecated`.
  var schema: JSON?
  var isRequired: Bool = false

  var words: Words {
    let own = meaning ?? Parameters.header(named: name) ?? name
    // `criteria[pageSize]` is a size, but `price[max]` is none.
    let isGrouped = Words(own.cut(at: "[").after ?? "").has("page", "offset", "cursor")
    let steps = own.split { $0 == "." || isGrouped && "[]".contains($0) }.map(String.init)
    // What leads to a parameter, as `variables` does, says nothing of it unless it is about paging too.
    return Words(steps.count > 1 && !Words(own).isAboutPaging() ? steps[steps.count - 1] : own)
  }

  var text: String? { value?.plainText }

  /// Whether it is, or may be, a whole number.
  var isNumber: Bool {
    text.map { $0.wholeNumber != nil }
      ?? (["integer", "number", nil].contains(schema?["type"]?.string) || isSaidToBeNumber)
  }

  var isDate: Bool { schema?["format"]?.string?.hasPrefix("date") == true }

  var isTime: Bool { text.map { Timestamp.parse($0) != nil } ?? (isDate || isSaidToBeTime) }

  var isList: Bool { schema?["type"] == "array" }

  var takesAnyText: Bool {
    schema?["type"] != "object" && schema?["format"] != "uuid" && (schema?["minLength"]?.int ?? 0) <= 8
  }

  var isRange: Bool { name.equalsIgnoringCase(RowRange.parameter) }

  var isCredential: Bool {
    let words = words
    let isPosition = words.has("page", "paging", "pagination", "next", "continuation", "skip", "start", "resume")
    return !isPosition && !remark.has("page", "paging", "pagination")
      && (Secrets.isSecret(name) || words.has("sig", "appid", "hmac", "code", "sid", "client", "access"))
  }

  var isSize: Bool {
    let words = words
    guard isNumber || value == nil && (words.meets(Lexicon.sizes) || words.has("count")) && schema?["type"] == "string",
      words.isAboutPaging(), !words.has("total", "id", "skip", "offset", "start")
    else { return false }
    return words.meets(Lexicon.sizes) || words.has("max", "maximum", "count", "rows", "length")
      || (words.has("num") && !words.has("page")) || (words.has("number") && words.meets(Lexicon.things))
      || (words.all == ["first"] && (meaning != nil || name.includes(".")))
  }

  /// Nil unless it is named like a position.
  var kind: Kind? {
    if isRange { return .offset }
    let words = words
    guard !words.meets(Lexicon.previous), !words.has("min", "total"), !isSize, !isCredential,
      !isList || words.has("after"), schema?["type"] != "boolean"
    else { return nil }
    guard words.isAboutPaging() else { return words.has("after") && words.last == "id" ? .item : nil }
    if words.meets(Lexicon.tokens) || words.has("page", "paging", "pagination") && words.has("info", "key") {
      return .cursor
    }
    if isDate { return nil }
    let isBound = words.has("id", "key") && words.has("since", "max", "last", "start", "from", "gt", "lt")
    if words.has("after", "next") || isBound { return .item }
    if words.has("page") { return words.has("id") ? nil : .page }
    let isRow = isNumber && text?.wholeNumber ?? 0 < Self.rowLimit
    return words.has("offset", "skip") || words.has("start", "from", "index", "first") && isRow ? .offset : nil
  }

  /// What its name says that it counts, if it is a position and a number.
  var counts: Strategy? {
    if isRange { return .offset }
    let words = words
    guard !words.meets(Lexicon.tokens), !words.has("id", "key", "after", "before") else { return nil }
    if words.has("page") { return words.has("offset") || Lexicon.offsets.contains(words.last) ? .offset : .page }
    return words.meets(Lexicon.offsets) || words.has("index", "first") ? .offset : nil
  }

  /// Whether its name says that it holds an item's id, if it is a position.
  var namesItem: Bool { words.has("id", "after", "before") && !words.meets(Lexicon.tokens) }

  /// A bound on ids or times may narrow a list that something else pages.
  var mayBeFilter: Bool { words.has("gt", "lt", "since", "max") || isTime && !words.has("page", "offset", "cursor") }
}

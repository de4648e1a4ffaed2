import PagerCore
import PagerFormats
import PagerHTTP

/// One that a request had, or that a description declares.
struct Parameter {
  let name: String
  /// Nil when it is only declared, or empty.
  var value: JSON?
  /// A name that says more than its own: the GraphQL argument that it is passed as, or what its prose describes.
  var meaning: String?
  /// Its schema, with any reference followed, and with the parameter's own `description` and `deprecated`.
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

  /// What a description says of it in prose.
  var remark: Words { Words(remark: schema) }

  var text: String? { value.map { $0.scalarText ?? $0.text } }

  /// Whether it is, or may be, a whole number.
  var isNumber: Bool {
    text.map { $0.wholeNumber != nil }
      ?? (["integer", "number", nil].contains(schema?["type"]?.string) || isSaidToBeNumber)
  }

  /// Descriptions often call a number in a query a string.
  private var isSaidToBeNumber: Bool {
    guard schema?["type"] == "string", !words.meets(Lexicon.tokens), !remark.meets(Lexicon.tokens) else { return false }
    let start = remark.all.drop { ["the", "a", "maximum", "max"].contains($0) }.prefix(2)
    return schema?["default"]?.looseInt != nil || saidBase != nil || remark.has("integer")
      || [["number", "of"], ["page", "number"], ["how", "many"]].contains(Array(start))
  }

  var isTime: Bool {
    text.map { Timestamp.parse($0) != nil }
      ?? (schema?["format"]?.string?.hasPrefix("date") == true
        || remark.has("timestamp", "date", "datetime", "time") && !remark.meets(Lexicon.tokens) && !remark.has("id"))
  }

  var isSaidToBeCursor: Bool {
    schema?["type"] == "string" && !isNumber
      && remark.all.prefix(8).contains { ["cursor", "pagination", "opaque"].contains($0) }
  }

  var isSaidToCountPages: Bool {
    remark.all.prefix(5).contains { ["page", "pages"].contains($0) } && !remark.meets(Lexicon.things)
  }

  /// As in "zero-based" and "starting at 1".
  var saidBase: Int? {
    let words = remark.all
    let said = words.indices.first { index in
      ["0", "zero", "1", "one"].contains(words[index])
        && (["at", "from", "is", "with"].contains(words[..<index].last)
          || ["based", "indexed"].contains(words.dropFirst(index + 1).first))
    }
    return said.map { ["0", "zero"].contains(words[$0]) ? 0 : 1 }
  }

  var isList: Bool { schema?["type"] == "array" }

  var isDeprecated: Bool {
    schema?["deprecated"] == true || remark.all.first == "deprecated"
      || remark.has("not") && ["use", "used"].contains(remark.last)
  }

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
      || (words.has("num") && !words.has("page")) || (words.all == ["first"] && (meaning != nil || name.includes(".")))
  }
}

import PagerCore
import PagerFormats
import PagerHTTP

/// One that a request had, or that a description declares.
struct Parameter {
  let name: String
  /// Nil when it is only declared, or empty.
  var value: JSON?
  /// Its schema, with any reference followed.
  var schema: JSON?
  var isRequired: Bool = false

  var words: Words {
    let own = Parameters.header(named: name) ?? name
    let steps = own.pieces(separator: ".")
    // What leads to a parameter in a body, as `variables` does, says nothing of it unless it is about paging too.
    return Words(steps.count > 1 && !Words(own).isAboutPaging() ? steps[steps.count - 1] : own)
  }

  var text: String? { value.map { $0.scalarText ?? $0.text } }

  /// Whether it is, or may be, a whole number.
  var isNumber: Bool {
    text.map { $0.wholeNumber != nil } ?? ["integer", "number", nil].contains(schema?["type"]?.string)
  }

  var isCredential: Bool {
    let words = words
    let isPosition = words.has("page", "paging", "pagination", "next", "continuation", "skip", "start", "resume")
    return !isPosition
      && (Secrets.isSecret(name) || words.has("sig", "appid", "hmac", "code", "sid", "client", "access"))
  }

  var isSize: Bool {
    let words = words
    guard isNumber, words.isAboutPaging(), !words.has("total", "id") else { return false }
    return words.meets(Lexicon.sizes) || (words.has("max", "maximum", "num") && !words.has("page"))
      || words.has("count", "rows", "length")
      || (words.has("max") && words.has("page")) || (words.all == ["first"] && name.includes("."))
  }
}

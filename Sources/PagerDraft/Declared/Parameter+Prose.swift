import PagerFormats

/// What a description says of a parameter in prose.
extension Parameter {
  var remark: Words { Words(remark: schema) }

  /// Descriptions often call a number in a query a string.
  var isSaidToBeNumber: Bool {
    guard schema?["type"] == "string", !words.meets(Lexicon.tokens), !remark.meets(Lexicon.tokens) else { return false }
    let start = remark.all.drop { ["the", "a", "maximum", "max"].contains($0) }.prefix(2)
    return schema?["default"]?.looseInt != nil || saidBase != nil || remark.has("integer")
      || [["number", "of"], ["page", "number"], ["how", "many"]].contains(Array(start))
  }

  var isSaidToBeTime: Bool {
    remark.has("timestamp", "date", "datetime", "time") && !remark.meets(Lexicon.tokens) && !remark.has("id")
  }

  var isSaidToBeCursor: Bool {
    schema?["type"] == "string" && !isNumber
      && (remark.start(8).has("cursor", "pagination")
        || remark.start(8).has("opaque") && remark.has("page", "next", "results"))
  }

  var isSaidToCountPages: Bool { remark.start(5).has("page", "pages") && !remark.meets(Lexicon.things) }

  var isSaidToBeBound: Bool {
    remark.start(3).has("timestamp", "id") || remark.says("greater than the", "higher than the")
  }

  var isDeprecated: Bool {
    schema?["deprecated"] == true || remark.all.first == "deprecated"
      || remark.has("not") && ["use", "used"].contains(remark.last)
  }

  /// As in "zero-based" and "starting at 1".
  var saidBase: Int? {
    let words = remark.all
    let said = words.indices.first { index in
      ["0", "zero", "1", "one"].contains(words[index])
        && (["at", "from", "is", "with"].contains(words[..<index].last)
          || ["based", "indexed"].contains(words.dropFirst(index + 1).first))
    }
    return said.map { ["0", "zero"].contains(words[$0]) ? 0 : 1 } ?? saidDefault.flatMap { $0 <= 1 ? $0 : nil }
  }

  /// As in "defaults to 50" and "the default value is 50".
  var saidDefault: Int? {
    let after = remark.all.drop { !$0.hasPrefix("default") }.dropFirst().drop {
      ["to", "is", "value", "of"].contains($0)
    }
    // The words of "1,000" are two.
    return after.dropFirst().first == "000" ? nil : after.first?.wholeNumber
  }

  /// The usual name of what it is described as: `amount` is "how many items to return", and so a `limit`.
  var saidMeaning: String? {
    if isSaidToBeCursor { return schema?["enum"] == nil && !words.meets(Lexicon.previous) ? "cursor" : nil }
    if words.all == ["since"], remark.has("id") { return "since_id" }
    if words.all == ["current"], isNumber { return "page" }
    if words.all.count == 1, words.meets(Lexicon.things), isNumber, remark.has("number") { return "limit" }
    guard isNumber, schema?["type"] != nil else { return nil }
    let start = remark.start(10)
    if start.says("offset", "to skip") { return "offset" }
    if start.says("per page", "page size", "to return", "to fetch", "to retrieve") {
      let isCount = remark.has("number", "many", "size", "maximum", "max", "limit", "per") && !remark.has("days", "id")
      return isCount ? "limit" : nil
    }
    return start.says("page number", "page index", "which page", "current page", "the page") ? "page" : nil
  }
}

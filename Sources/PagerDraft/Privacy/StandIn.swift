import PagerCore
import PagerFormats

/// Made-up constants of the same form as saved values, for a reply's template, which has no generators.
enum StandIn {
  /// 2024-01-01T00:00:00Z.
  static let time: Int = 1_704_067_200_000
  /// The letters that times, lengths of time and versions are spelled with.
  private static let units: Set<String> = Lexicon.set("t z p pt y w d h m s ms am pm utc gmt date v")
  private static let months: Set<String> = Lexicon.set("jan feb mar apr may jun jul aug sep oct nov dec")

  /// With only what the list admits of the saved one. `counterparts` has what stands for some ids.
  static func value(like value: JSON, of field: SavedField, allowList: AllowList, counterparts: [JSON: JSON] = [:])
    -> JSON
  {
    func inner(_ value: JSON, _ field: SavedField) -> JSON {
      Self.value(like: value, of: field, allowList: allowList, counterparts: counterparts)
    }
    switch value {
    case _ where allowList.keeps(field.path): return literal(value)
    case .null, .string(""): return value
    case .array(let elements) where elements.count > 1 && elements.allSatisfy({ $0.members != nil }):
      // Rows that differ, as a screen needs.
      let guess = ValueGuess(allowList: allowList)
      var row = guess.outline(of: Array(elements.prefix(500)), in: field)
      let ids = elements.prefix(500).compactMap { $0["id"] }.filter { $0.string != nil || $0.int != nil }
      if !ids.isEmpty { row[path: ["id"]] = Outline(.string(guess.ids(like: ids, in: field.members(["id"])[0]))) }
      return .array(row.constants(min(elements.count, 3)))
    case .array(let elements): return .array(elements.prefix(3).map { inner($0, field) })
    case .object(let members):
      return .object(zip(members, field.members(members.map(\.key))).map { JSON.Member($0.key, inner($0.value, $1)) })
    case _ where counterparts[value] != nil && (value.string != nil || field.words.has("id")):
      return counterparts[value] ?? .null
    case _ where allowList.admits(constant: value, of: field): return literal(value)
    case .bool: return false
    case .number(let text): return .number(number(like: text))
    case .string(let text):
      if text.includes("://") { return "{{origin}}/elsewhere" }
      if Bool(text.lowercased()) != nil { return "false" }
      if JSON.isNumber(text) { return .string(number(like: text)) }
      return .string(
        formatted(like: text) ?? code(like: text, named: field.words) ?? (text.hasPrefix("/") ? "/elsewhere" : "text"))
    }
  }

  static func epoch(describedAs words: Words) -> String {
    String(words.has("milliseconds", "millisecond", "millis", "ms") ? time : time / 1000)
  }

  /// As a template that gives it back unchanged.
  static func literal(_ value: JSON) -> JSON { value.mappingText(TemplateText.literal) }

  /// Nil for text in no format that a decoder may check.
  static func formatted(like text: String) -> String? {
    if SeededUUID.isUUID(text.utf8) { return "00000000-0000-4000-8000-000000000000" }
    // A JSON Web Token that expires in 2100.
    if text.hasPrefix("eyJ"), text.pieces(separator: ".").count == 3 {
      let parts = [#"{"alg":"HS256","typ":"JWT"}"#, #"{"sub":"1","exp":4102444800}"#, "unsigned"]
      return parts.map { Base64URL.encode(Array($0.utf8)) }.joined(separator: ".")
    }
    if Timestamp.parse(text) != nil, let spelling = TimeSpelling(of: text) { return spelling.text(of: time) }
    return text.includes("@") && !text.includes(" ") ? "someone@example.com" : digits(like: text)
  }

  /// A currency, a country, a language or a time zone that exists.
  static func code(like text: String, named words: Words) -> String? {
    if words.has("timezone", "tz") || words.has("time") && words.has("zone") { return "UTC" }
    let isLanguage = words.has("language", "lang", "locale")
    let usual = words.has("currency") ? "USD" : words.has("country") ? "US" : isLanguage ? "en" : ""
    if isLanguage, text.utf8.count == 5, let mark = text.first(where: "-_".contains) {
      return "en\(mark)" + (text == text.lowercased() ? "us" : "US")
    }
    guard text.utf8.count == usual.utf8.count else { return nil }
    return text == text.lowercased() ? usual.lowercased() : usual.uppercased()
  }

  /// Other digits between the same punctuation, such that a time or a date stays one: `19:30` gives `10:10`.
  /// Nil for text with words in it.
  static func digits(like text: String) -> String? {
    guard text.utf8.count <= 40, text.utf8.contains(where: \.isDigit) else { return nil }
    var (rest, result) = (Array(text.utf8)[...], "")
    while let first = rest.first {
      let run = rest.prefix { $0.isDigit == first.isDigit && $0.isLetter == first.isLetter }
      let own = String(utf8: run)
      rest = rest.dropFirst(run.count)
      if first.isDigit {
        let isYear = run.count == 4 && !result.hasSuffix("+")
        result += isYear ? "2024" : (first == "0" && run.count > 2 ? "0" : "1") + zeros(run.count - 1)
      } else if months.contains(own.lowercased()) {
        result += "Jan"
      } else if units.contains(own.lowercased()) || run.allSatisfy({ $0.isOne(of: " +-.,:/()") }) {
        result += own
      } else {
        return nil
      }
    }
    return result
  }

  /// As wide, and no higher, so that it fits the same type. A single digit may count errors, so it becomes 0.
  private static func number(like text: String) -> String {
    let width = text.utf8.drop { $0 == "-" }.prefix(while: \.isDigit).count
    return (width > 1 ? "1" + zeros(min(width, 40) - 1) : "0") + (text.includes(".") ? ".0" : "")
  }

  private static func zeros(_ count: Int) -> String { String(repeating: "0", count: count) }
}

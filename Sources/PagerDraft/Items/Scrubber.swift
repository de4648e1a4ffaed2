import PagerCore
import PagerFormats

/// Makes constants of a reply fit to commit: the same types and enums, but no link to the real host and nothing private.
enum Scrubber {
  /// An object whose keys are data may have an address for one.
  static func isPrivate(key: String) -> Bool {
    key.includes("://") || (key.dropFirst().contains("@") && !key.includes("@odata"))
  }

  static func scrub(_ value: JSON, at path: [String]) -> JSON {
    switch value {
    case .array(let elements): return .array(elements.prefix(3).map { scrub($0, at: path) })
    case .object(let members):
      return .object(
        members.filter { !isPrivate(key: $0.key) }.map { JSON.Member($0.key, scrub($0.value, at: path + [$0.key])) })
    case .number(let text):
      let digits = text.utf8.drop { $0 == "-" }.prefix(while: \.isDigit).count
      guard digits > 6 else { return value }
      let whole = (text.hasPrefix("-") ? "-1" : "1") + String(repeating: "0", count: digits - 1)
      return .number(text.includes(".") ? whole + ".0" : whole)
    case .string(let text) where !text.isEmpty:
      if text.includes("://") { return "{{origin}}/elsewhere" }
      if text.hasPrefix("/") { return "/elsewhere" }
      if Secrets.isSecret(path.last ?? "") { return "secret" }
      if text.includes("@") { return "someone@example.com" }
      if SeededUUID.isUUID(text.utf8) { return "00000000-0000-4000-8000-000000000000" }
      let isMessage =
        Words(path.last ?? "").meets(Lexicon.plain) && text.utf8.count <= 16
        && text.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: " .") }
      let isLabel = path.last == "label" && Leaf.Direction(Words(text)) != nil
      let isKept =
        isMessage || isLabel || ValueGuess.isEnum(text, at: path) || Timestamp.parse(text) != nil
        || (JSON.isNumber(text) && text.utf8.count < 7)
      return isKept ? literal(value) : JSON.isNumber(text) ? "1" : "text"
    default: return value
    }
  }

  /// As a template that gives it back unchanged.
  static func literal(_ value: JSON) -> JSON {
    switch value {
    case .string(let text): .string(TemplateText.literal(text))
    case .array(let elements): .array(elements.map(literal))
    case .object(let members): .object(members.map { JSON.Member($0.key, literal($0.value)) })
    default: value
    }
  }
}

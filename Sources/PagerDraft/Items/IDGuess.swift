import PagerCore
import PagerFormats

/// Makes ids of the same type, prefix and width as some examples.
enum IDGuess {
  /// `shown` gives what may stand for their prefix, at the same length.
  static func template(like values: [JSON], shown: (String) -> String) -> String {
    guard let first = values.first(where: { $0 != .null && $0 != "" }) else {
      return values.contains("") ? "{{n:string}}" : "{{n}}"
    }
    guard let text = first.string else { return counter(width: first.text.utf8.count, mark: "") }
    if SeededUUID.isUUID(text.utf8) { return "{{uuid}}" }
    if text.includes("@") { return "{{email}}" }
    if text.hasPrefix("http"), text.includes("://") { return "https://example.com/items/{{n}}" }
    if text.wholeNumber != nil, !text.hasPrefix("0") { return counter(width: text.utf8.count, mark: ":string") }
    if JSON.isNumber(text), let fraction = text.cut(at: ".").after {
      return "1700000000.{{n \(min(max(fraction.utf8.count, 2), 40))}}"
    }
    let prefix = shown(prefix(of: values.compactMap(\.string).filter { !$0.isEmpty }))
    let rest = text.utf8.dropFirst(prefix.utf8.count)
    if SeededUUID.isUUID(rest) { return prefix + "{{uuid}}" }
    let isCounter = rest.allSatisfy(\.isDigit) && rest.first != UInt8(ascii: "0") && rest.count < 4
    if isCounter, rest.count == 3, prefix.utf8.last?.isDigit == false { return prefix + "{{n_from 101}}" }
    guard rest.count > 1, !isCounter else { return prefix + (prefix.isEmpty ? "{{n:string}}" : "{{n}}") }
    // A letter keeps an id that was no number from looking like one.
    let letter = prefix.isEmpty && rest.count > 3 && !rest.allSatisfy(\.isDigit) ? "a" : ""
    let width = min(rest.count, 200) - letter.count
    return prefix + letter + String(repeating: "0", count: max(0, width - 40)) + "{{n \(min(width, 40))}}"
  }

  private static func counter(width: Int, mark: String) -> String {
    width < 4 ? "{{n\(mark)}}" : "{{n_from 1\(String(repeating: "0", count: min(width, 19) - 2))1\(mark)}}"
  }

  /// What says which kind of thing it is: `cus_`, `PROJ-`, `SM`, `gid://shop/Product/`.
  private static func prefix(of texts: [String]) -> String {
    let shared = texts.dropFirst().reduce(Array(texts[0].utf8)) { Array(zip($0, $1.utf8).prefix { $0 == $1 }.map(\.0)) }
      .prefix(48).prefix { $0.isLetter || $0.isDigit || $0.isOne(of: "_-:/#") }
    if let end = shared.lastIndex(where: { $0.isOne(of: "_-:/#") }) {
      let parts = shared[...end].split { $0.isOne(of: "_-:/#") }
      // A part with several digits belongs to the id itself.
      let kept = parts.prefix { $0.count <= 16 && $0.count(where: \.isDigit) <= 1 }
      if let last = kept.last, last.endIndex + 1 < texts[0].utf8.count { return String(utf8: shared[...last.endIndex]) }
    }
    let letters = shared.prefix(while: \.isLetter)
    let capitals = letters.prefix { $0 != $0.lowercased }
    return String(
      utf8: texts.count > 1 && letters.count <= 4 && letters.count < texts[0].utf8.count
        ? letters : capitals.prefix(min(2, texts[0].utf8.count - 1)))
  }
}

import PagerCore
import PagerFormats

/// Picks a generator for a field from examples of it, so that a typed decoder takes the result.
enum ValueGuess {
  /// 2024-01-01T00:00:00Z.
  private static let start: Int = 1_704_067_200_000
  private static let enumWords: Set<String> = Lexicon.set(
    "type types kind status state object typename role roles currency level visibility category mode priority locale "
      + "lang language country format method unit version severity tier plan reason source channel scope scopes action "
      + "event class phase stage interval direction privacy permission permissions access condition provider platform "
      + "timezone tz zone region rel relation result outcome environment availability association policy brand index")
  private static let personalWords: Set<String> = Lexicon.set(
    "name names login user username author owner email mail address street line city town company org organization title "
      + "slug handle nick nickname alias description text body content note notes comment subject message summary bio "
      + "host hostname domain path file filename by assignee creator sender recipient contact customer account team "
      + "person member actor from to location label labels tag tags query q search ref branch repo namespace surname "
      + "phone mobile fax zip postal postcode ip caption headline firstname lastname fullname project workspace")

  static func outline(of values: [JSON], at path: [String]) -> Outline {
    let filled = values.filter { $0 != .null }
    switch filled.first ?? .null {
    case .null: return Outline(.null)
    case .object:
      let keys = filled.flatMap { $0.members ?? [] }.map(\.key).uniqued().prefix(1000)

      let fields = keys.filter { !Scrubber.isPrivate(key: $0) }
      return Outline(members: fields.map { key in (key, outline(of: filled.compactMap { $0[key] }, at: path + [key])) })
    case .array(let first):
      let lists = filled.compactMap(\.elements)
      // Coordinates and the like have a meaning for each place.
      if (2...4).contains(first.count), lists.allSatisfy({ $0.count == first.count }),
        first.contains(where: { if case .number = $0 { true } else { false } })
      {
        return Outline(elements: first.indices.map { index in outline(of: lists.map { $0[index] }, at: path) })
      }
      return Outline(elements: lists.allSatisfy(\.isEmpty) ? [] : [outline(of: lists.flatMap { $0 }, at: path)])
    case .bool: return Outline(.string(nullable("{{bool}}", among: values)))
    case .number:
      return Outline(
        .string(
          nullable(
            generator(forNumbers: filled.compactMap { $0.string == nil ? $0.scalarText : nil }, at: path), among: values
          )))
    case .string:
      let (template, doubt) = generator(forTexts: filled.compactMap(\.string), at: path)
      return Outline(.string(nullable(template, among: values)), doubt: doubt)
    }
  }

  static func nullable(_ template: String, share: String) -> String {
    guard let start = Array(template.utf8).firstIndex(ofRun: Array("{{".utf8)), !template.includes("{{{{") else {
      return template.includes("'") || template.includes("{") || template.includes("}")
        ? template : "{{nullable \(share) pick '\(template)'}}"
    }
    return String(utf8: template.utf8.prefix(start + 2)) + "nullable \(share) "
      + String(utf8: template.utf8.dropFirst(start + 2))
  }

  /// One of these values, with its type.
  static func pick(_ values: [JSON]) -> JSON {
    let choices = values.uniqued()
    let words = choices.compactMap { value -> String? in
      guard let text = value.string else { return value.members == nil && value.elements == nil ? value.text : nil }
      let isBare =
        text.utf8.first?.isLetter == true && text.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "_-.") }
      if isBare, !["true", "false", "null"].contains(text) { return text }
      return text.utf8.contains { $0.isOne(of: "'{}") } ? nil : "'\(text)'"
    }
    return words.count > 1
      ? .string("{{pick \(words.prefix(40).joined(separator: " "))}}") : Scrubber.literal(choices.first ?? .null)
  }

  /// Without a last step that only names a type, as DynamoDB's `S` and MongoDB's `$oid` do.
  static func withoutWrapper(_ path: [String]) -> [String] {
    path.count > 1 && (["S", "N", "value"].contains(path.last) || path.last?.hasPrefix("$") == true)
      ? path.dropLast() : path
  }

  static func isPersonal(_ words: Words) -> Bool { personalWords.contains(words.last) }

  static func isEnum(_ text: String, at path: [String]) -> Bool {
    let named = withoutWrapper(path)
    let words = Words(named.last ?? "")
    // A URN with no long number in it names a schema or the like.
    if text.hasPrefix("urn:"), !words.has("id", "urn"), text.utf8.count(where: \.isDigit) <= 3, text.utf8.count <= 100 {
      return true
    }
    guard text.utf8.count <= 64, !text.includes("://"),
      text.utf8.first?.isLetter == true || enumWords.contains(words.last),
      text.utf8.allSatisfy({ $0.isLetter || $0.isDigit || $0.isOne(of: "_-./:#+ ") }), !isSecret(words)
    else { return false }
    // Several words with capitals may be a name, unless the field can hold nothing but an enum.
    if isNamedEnum(named) {
      return text.pieces(separator: " ").count
        <= (text == text.lowercased() || words.has("status", "state", "type") ? 3 : 1)
    }
    let isAgent = ["er", "or", "ee"].contains(where: words.last.hasSuffix)
    guard !isPersonal(words), !isAgent, !words.has("id", "ids", "key"), text.utf8.count <= 32 else { return false }
    let isOneCase = text == text.lowercased() || (text == text.uppercased() && text.utf8.count > 1)
    return isOneCase && text.utf8.allSatisfy { $0.isLetter || $0 == "_" }
  }

  /// For text of which nothing is known but its field's name.
  static func generator(named path: [String], hasSpaces: Bool) -> String {
    let named = withoutWrapper(path)
    let words = Words(named.last ?? "")
    if words.has("email", "mail") { return "{{email}}" }
    if words.has("phone", "mobile", "fax") { return "+1555555{{int 1000 9999}}" }
    if words.has("firstname") || words.has("first", "given") && words.has("name") { return "{{first_name}}" }
    if words.has("lastname", "surname") || words.has("last", "family") && words.has("name") { return "{{last_name}}" }
    if words.has("company", "organization") { return "{{company}}" }
    let isOfPerson =
      words.has("full", "display", "real", "author", "customer")
      || named.dropLast().last.map { isPersonal(Words($0)) } == true
    guard hasSpaces else { return "{{word}}" }
    return words.has("name", "author") && isOfPerson ? "{{name}}" : words.has("name") ? "Entry {{n}}" : "{{sentence}}"
  }

  private static func isSecret(_ words: Words) -> Bool {
    words.has("token", "secret", "password", "passwd", "signature", "auth") && !enumWords.contains(words.last)
  }

  private static func isNamedEnum(_ path: [String]) -> Bool {
    let words = Words(path.last ?? "")
    let isLabel = ["name", "code", "key"].contains(words.last)
    let owner = words.all.count > 1 ? words.all[words.all.count - 2] : Words(path.dropLast().last ?? "").last
    return enumWords.contains(words.last)
      || enumWords.contains(String(words.last.dropLast(words.last.hasSuffix("s") ? 1 : 0)))
      || (isLabel && enumWords.contains(owner) && !["channel", "source", "event", "plan"].contains(owner))
  }

  private static func nullable(_ template: String, among values: [JSON]) -> String {
    let nulls = values.count { $0 == .null }
    return nulls == 0 ? template : nullable(template, share: "0.\(min(max(nulls * 10 / values.count, 1), 8))")
  }

  /// It moves in the direction that the examples do.
  private static func time(like texts: [String], isText: Bool) -> String? {
    guard let spelling = TimeSpelling(of: texts.max { $0.utf8.count < $1.utf8.count } ?? "") else { return nil }
    let times = texts.compactMap(spelling.time(of:))
    let step = (times.last ?? 0 < times.first ?? 0 ? "-" : "") + (spelling.tick > 60_000 ? "24h" : "1h")
    let first = spelling.text(of: start)
    if first == "2024-01-01T00:00:00Z" { return "{{time \(first) \(step)}}" }
    return "{{time_as \(isText && (spelling.isEpoch || first.includes(" ")) ? "'\(first)'" : first) \(step)}}"
  }

  private static func isEpoch(_ text: String, words: Words) -> Bool {
    let digits = text.utf8.prefix(while: \.isDigit)
    let isNamed = words.has(
      "at", "time", "timestamp", "ts", "date", "created", "updated", "modified", "utc", "on", "expires")
    return [10, 13, 16].contains(digits.count) && text.hasPrefix("1")
      && !words.has("id", "ids", "size", "bytes", "amount", "phone") && (isNamed || digits.count == 10)
  }

  private static func generator(forNumbers texts: [String], at path: [String], mark: String = "") -> String {
    let words = Words(withoutWrapper(path).last ?? "")
    if isEpoch(texts[0], words: words), let time = time(like: texts, isText: !mark.isEmpty) { return time }
    let places =
      texts.map {
        $0.cut(at: ".").after?.utf8.prefix(while: \.isDigit).count ?? ($0.wholeNumber == nil && Int($0) == nil ? 2 : 0)
      }.max() ?? 0
    let width = texts.map { $0.utf8.drop { $0 == "-" }.prefix(while: \.isDigit).count }.max() ?? 1
    guard places == 0 else { return "{{number 0 \(width > 2 ? 999 : width > 1 ? 80 : 1) \(min(places, 6))\(mark)}}" }
    if isNamedEnum(path), !words.has("index", "source", "channel"), width <= 3 {
      return "{{pick \(Set(texts).sorted().joined(separator: " "))\(mark)}}"
    }
    // The first digit is no higher than the examples', so that what fitted 32 or 64 bits still does.
    let zeros = String(repeating: "0", count: min(width, 19) - 1)
    return width < 4
      ? "{{int \(words.has("id") ? 1 : 0) \(String(repeating: "9", count: width))\(mark)}}"
      : "{{int 1\(zeros) 2\(zeros)\(mark)}}"
  }

  private static func generator(forTexts all: [String], at path: [String]) -> (template: String, doubt: String?) {
    let texts = all.filter { !$0.isEmpty }
    let named = withoutWrapper(path)
    let words = Words(named.last ?? "")
    guard let text = texts.first else { return ("", nil) }
    if isSecret(words) { return ("secret-{{n}}", nil) }
    if SeededUUID.isUUID(text.utf8) { return ("{{uuid}}", nil) }
    if Timestamp.parse(text) != nil, let time = time(like: texts, isText: true) { return (time, nil) }
    if text.includes("://"), !text.includes(" "), text.hasPrefix("http") || !words.has("id") {
      let isPicture = ["image", "avatar", "photo", "thumb", ".png", ".jp", ".webp"].contains {
        (words.all.joined() + text.lowercased()).includes($0)
      }
      return (isPicture ? "{{image 400 400}}" : "https://example.com/items/{{n}}", nil)
    }
    if text.includes("@"), !text.includes(" ") { return ("{{email}}", nil) }
    if text.hasPrefix("#"), text.utf8.count == 7 { return ("{{color}}", nil) }
    if words.has("phone", "mobile", "fax") || (text.hasPrefix("+") && text.dropFirst().allSatisfy(\.isNumber)) {
      return (generator(named: ["phone"], hasSpaces: false), nil)
    }
    if texts.allSatisfy({ isEnum($0, at: path) }) {
      let isSure = isNamedEnum(named) || text.hasPrefix("urn:") || text == text.uppercased() || text.includes("_")
      return (pick(texts.map(JSON.string)).string ?? "", isSure ? nil : "taken for an enum, so its values were copied")
    }
    if texts.allSatisfy(JSON.isNumber) { return (generator(forNumbers: texts, at: path, mark: ":string"), nil) }
    if text.hasPrefix("/") && !text.hasPrefix("/Date(") { return ("/items/{{n}}", nil) }
    if text.pieces(separator: ".").count == 4, text.utf8.allSatisfy({ $0.isDigit || $0 == "." }) {
      return ("192.0.2.{{int 1 254}}", nil)
    }
    let hasDigits = text.utf8.contains(where: \.isDigit)
    let isOfTime =
      words.has("at", "time", "date", "duration", "created", "updated", "modified", "start", "end")
      && !words.has("birth")
    if hasDigits, isOfTime, text.utf8.count <= 40, !isPersonal(words) {
      return (
        pick(texts.prefix(5).map(JSON.string)).string ?? "",
        "a time in a spelling that has no generator, so its values were copied"
      )
    }
    if texts.count > 1, Set(texts).count == 1, text.utf8.count <= 5, hasDigits, !isPersonal(words), !words.has("id") {
      return (TemplateText.literal(text), nil)
    }
    let isID =
      ["id", "ids", "sid", "key", "arn", "sha", "hash", "etag"].contains(words.last)
      || (hasDigits && !isPersonal(words))
    guard !isID || text.includes(" ") else { return (IDGuess.template(like: texts.map(JSON.string)), nil) }
    let repeats = Set(texts).count * 2 <= texts.count && !isPersonal(words)
    return (
      generator(named: path, hasSpaces: texts.contains { $0.includes(" ") }),
      repeats ? "its values repeat, so a client may need certain ones; use {{pick A B}}" : nil
    )
  }
}

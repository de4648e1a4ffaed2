import PagerCore
import PagerFormats

/// Picks a generator for a field from examples of it, so that a typed decoder takes the result.
struct ValueGuess {
  let allowList: AllowList

  /// For the example in a description.
  static func outline(like example: JSON, at path: [String]) -> Outline {
    ValueGuess(allowList: AllowList(isPublic: true)).outline(of: [example], in: SavedField(path))
  }

  func outline(of values: [JSON], in field: SavedField) -> Outline {
    let filled = values.filter { $0 != .null }
    let isKept = allowList.keeps(field.path)
    switch filled.first ?? .null {
    case .null: return Outline(.null)
    case .object:
      let keys = Array(filled.flatMap { $0.members ?? [] }.map(\.key).uniqued().prefix(1000))
      return Outline(
        members: zip(keys, field.members(keys)).map { key, member in
          (key, outline(of: filled.compactMap { $0[key] }, in: member))
        }, doubt: allowList.doubt(aboutKeysOf: field))
    case .array(let first):
      let lists = filled.compactMap(\.elements)
      // Coordinates and the like have a meaning for each place.
      if (2...4).contains(first.count), lists.allSatisfy({ $0.count == first.count }),
        first.contains(where: { if case .number = $0 { true } else { false } })
      {
        return Outline(elements: first.indices.map { index in outline(of: lists.map { $0[index] }, in: field) })
      }
      return Outline(elements: lists.allSatisfy(\.isEmpty) ? [] : [outline(of: lists.flatMap { $0 }, in: field)])
    case .bool where !isKept: return Outline(.string(Self.nullable("{{bool}}", among: values)))
    case _ where allowList.admits(filled, of: field):
      return Outline(Self.pick(values.filter { $0 == .null || $0.scalarText != nil }))
    case .number, .bool:
      let numbers = filled.compactMap { $0.string == nil ? $0.scalarText : nil }
      return Outline(.string(Self.nullable(Self.generator(forNumbers: numbers, named: field.words), among: values)))
    case .string:
      let (template, doubt) = generator(forTexts: filled.compactMap(\.string), in: field)
      return Outline(.string(Self.nullable(template, among: values)), doubt: doubt)
    }
  }

  func ids(like values: [JSON], in field: SavedField) -> String {
    IDGuess.template(like: values) { allowList.prefix($0, of: values, in: field) }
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
      return isBare && !["true", "false", "null"].contains(text) ? text : TemplateText.quoted(text)
    }
    return words.count > 1
      ? .string("{{pick \(words.prefix(40).joined(separator: " "))}}") : StandIn.literal(choices.first ?? .null)
  }

  /// For text of which nothing is known but its field's name.
  static func generator(named path: [String], hasSpaces: Bool) -> String {
    let named = SavedField(path).unwrapped
    let words = Words(named.last ?? "")
    if words.has("email", "mail") { return "{{email}}" }
    if words.has("phone", "mobile", "fax") { return "+1555555{{int 1000 9999}}" }
    if words.has("firstname") || words.has("first", "given") && words.has("name") { return "{{first_name}}" }
    if words.has("lastname", "surname") || words.has("last", "family") && words.has("name") { return "{{last_name}}" }
    if words.has("company", "organization") { return "{{company}}" }
    let isOfPerson =
      words.has("full", "display", "real", "author", "customer")
      || Lexicon.owners.contains(Words(named.dropLast().last ?? "").last)
    guard hasSpaces else { return "{{word}}" }
    return words.has("name", "author") && isOfPerson ? "{{name}}" : words.has("name") ? "Entry {{n}}" : "{{sentence}}"
  }

  private static func nullable(_ template: String, among values: [JSON]) -> String {
    let nulls = values.count { $0 == .null }
    return nulls == 0 ? template : nullable(template, share: "0.\(min(max(nulls * 10 / values.count, 1), 8))")
  }

  /// It moves in the direction that the examples do. Recent times end just before now.
  static func time(like values: [JSON], isRecent: Bool = false) -> String? {
    let texts = values.compactMap(\.scalarText)
    guard let spelling = TimeSpelling(of: texts.max { $0.utf8.count < $1.utf8.count } ?? "") else { return nil }
    let times = texts.compactMap(spelling.time(of:))
    let (falls, isDate) = (times.last ?? 0 < times.first ?? 0, spelling.tick > 60_000)
    var course = (falls ? "-" : "") + (isDate ? "24h" : "1h")
    if isRecent { course = falls ? "now-1m " + course : isDate ? "now-100d 24h" : "now-1d 10s" }
    let first = spelling.text(of: StandIn.time)
    if first == "2024-01-01T00:00:00Z" { return "{{time \(isRecent ? "" : first + " ")\(course)}}" }
    let isQuoted = values.contains { $0.string != nil } && (spelling.isEpoch || first.includes(" "))
    return "{{time_as \(isQuoted ? "'\(first)'" : first) \(course)}}"
  }

  static func isTime(_ template: JSON) -> Bool {
    var own = Outline(template)
    own.dropNulls()
    return ["{{time", "{{epoch"].contains { own.json.string?.hasPrefix($0) == true }
  }

  private static func isEpoch(_ text: String, words: Words) -> Bool {
    let digits = text.utf8.prefix(while: \.isDigit)
    let isNamed = words.has(
      "at", "time", "timestamp", "ts", "date", "created", "updated", "modified", "utc", "on", "expires")
    return [10, 13, 16].contains(digits.count) && text.hasPrefix("1")
      && !words.has("id", "ids", "size", "bytes", "amount", "phone") && (isNamed || digits.count == 10)
  }

  private static func generator(forNumbers texts: [String], named words: Words, mark: String = "") -> String {
    if isEpoch(texts[0], words: words), let time = time(like: texts.map(mark.isEmpty ? JSON.number : JSON.string)) {
      return time
    }
    let places =
      texts.map {
        $0.cut(at: ".").after?.utf8.prefix(while: \.isDigit).count ?? ($0.wholeNumber == nil && Int($0) == nil ? 2 : 0)
      }.max() ?? 0
    let width = texts.map { $0.utf8.drop { $0 == "-" }.prefix(while: \.isDigit).count }.max() ?? 1
    guard places == 0 else { return "{{number 0 \(width > 2 ? 999 : width > 1 ? 80 : 1) \(min(places, 6))\(mark)}}" }
    // The first digit is no higher than the examples', so that what fitted 32 or 64 bits still does.
    let zeros = String(repeating: "0", count: min(width, 19) - 1)
    return width < 4
      ? "{{int \(words.has("id") ? 1 : 0) \(String(repeating: "9", count: width))\(mark)}}"
      : "{{int 1\(zeros) 2\(zeros)\(mark)}}"
  }

  private func generator(forTexts all: [String], in field: SavedField) -> (template: String, doubt: String?) {
    let texts = all.filter { !$0.isEmpty }
    let words = field.words
    guard let text = texts.first else { return ("", nil) }
    if SeededUUID.isUUID(text.utf8) { return ("{{uuid}}", nil) }
    if texts.allSatisfy({ Bool($0) != nil }) { return ("{{bool:string}}", nil) }
    if Timestamp.parse(text) != nil, let time = Self.time(like: texts.map(JSON.string)) { return (time, nil) }
    if text.includes("://"), !text.includes(" "), text.hasPrefix("http") || !words.has("id") {
      let isPicture = ["image", "avatar", "photo", "thumb", ".png", ".jp", ".webp"].contains {
        (words.all.joined() + text.lowercased()).includes($0)
      }
      return (isPicture ? "{{image 400 400}}" : "https://example.com/items/{{n}}", nil)
    }
    if text.includes("@"), !text.includes(" ") { return ("{{email}}", nil) }
    if text.hasPrefix("#"), text.utf8.count == 7 { return ("{{color}}", nil) }
    if words.has("phone", "mobile", "fax") || (text.hasPrefix("+") && text.dropFirst().allSatisfy(\.isNumber)) {
      return (Self.generator(named: ["phone"], hasSpaces: false), nil)
    }
    if texts.allSatisfy(JSON.isNumber) {
      return (Self.generator(forNumbers: texts, named: words, mark: ":string"), nil)
    }
    if text.hasPrefix("/") && !text.hasPrefix("/Date(") { return ("/items/{{n}}", nil) }
    if text.pieces(separator: ".").count == 4, text.utf8.allSatisfy({ $0.isDigit || $0 == "." }) {
      return ("192.0.2.{{int 1 254}}", nil)
    }
    let isNamedID = ["id", "ids", "sid", "key", "arn", "sha", "hash", "etag"].contains(words.last)
    if !isNamedID, let digits = StandIn.digits(like: text) { return (digits, nil) }
    let doubt = allowList.doubt(about: texts, of: field)
    if let code = StandIn.code(like: text, named: words) { return (code, doubt) }
    if isNamedID || text.utf8.contains(where: \.isDigit), !text.includes(" ") {
      return (ids(like: texts.map(JSON.string), in: field), isNamedID ? nil : doubt)
    }
    return (Self.generator(named: field.path, hasSpaces: texts.contains { $0.includes(" ") }), doubt)
  }
}

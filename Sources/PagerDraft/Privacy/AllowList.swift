import PagerCore
import PagerFormats

/// Decides which saved values a draft may copy, and remembers which it did. Whatever it does not admit is made up.
final class AllowList {
  /// The last word of a key that names a type or a state.
  private static let typeWords: Set<String> = Lexicon.set("type types subtype typename kind status substatus state")
  /// These name one only as the whole key: `level` does, and `glucose_level` does not.
  private static let typeKeys: Set<String> = Lexicon.set(
    "object schemas rel mode phase level severity priority visibility")

  private static let successWords: Set<String> = Lexicon.set(
    "ok success successful succeeded valid authenticated authorized logged")

  /// The fields that were asked about, and those whose values or prefixes were copied.
  private(set) var fields: [String] = []
  private(set) var copied: [String] = []
  private(set) var prefixed: [String] = []
  /// The objects whose keys were replaced.
  var maps: Set<[String]> = []

  /// From `RouteNames`.
  let routeNames: Set<[String]>
  private let kept: [String]
  private let isPublic: Bool

  /// `kept` are the names of `--keep`. The examples of a description are public.
  init(keeping kept: [String] = [], routeNames: Set<[String]> = [], isPublic: Bool = false) {
    self.routeNames = routeNames
    self.kept = kept
    self.isPublic = isPublic
  }

  /// Whether `--keep` names this field, or an object that it is in.
  func keeps(_ path: [String]) -> Bool {
    guard !kept.isEmpty else { return false }
    fields.append(path.joined(separator: "."))
    return keeps(key: path)
  }

  /// The same for a key that may be data, which must not be offered as a field.
  func keeps(key path: [String]) -> Bool {
    let name = path.joined(separator: ".")
    let naming = kept.filter { name == $0 || name.hasPrefix($0 + ".") }
    copied += naming
    return !naming.isEmpty
  }

  /// Whether all of a field's values may be copied. One that is free text shows that the field is no enum.
  func admits(_ values: [JSON], of field: SavedField) -> Bool {
    if keeps(field.path) { return true }
    let texts = values.compactMap(\.scalarText).filter { !$0.isEmpty }
    let isEnum =
      isPublic && Self.mayBeEnum(texts, of: field) && texts.allSatisfy(Names.isName)
      || Self.namesType(field) && texts.allSatisfy { Self.isToken($0, of: field) }
    guard isEnum, !texts.isEmpty else { return false }
    copied.append(field.name)
    return true
  }

  /// The same around the items, where a client also looks for the words of paging and of success.
  func admits(constant value: JSON, of field: SavedField) -> Bool {
    if admits([value], of: field) { return true }
    guard let text = value.scalarText else { return false }
    let key = Words(field.path.last.map { Parameters.header(named: $0) ?? $0 } ?? "")
    let isSuccess =
      ["ok", "success"].contains(text.lowercased()) || key.last == "code" && text == "200"
      || text == "true" && key.meets(Self.successWords)
    if isSuccess { copied.append(field.name) }
    // A constant that promises more would never let a client stop.
    let isPagingFlag =
      Bool(text) != nil && !key.meets(Lexicon.more)
      && (key.isAboutPaging() || key.has("paged", "unpaged", "sorted", "unsorted"))
    let isQuota =
      value.int != nil && key.has("limit", "remaining", "used", "cost", "available", "reset", "rate")
      && field.path.contains {
        Words($0).has("ratelimit", "throttle") || Words($0).all.starts(with: ["rate", "limit"])
      }
    let isSize =
      key.isAboutPaging() && key.has("page") && key.meets(Lexicon.sizes) && (1...1000).contains(value.int ?? 0)
    if isQuota { copied.append(field.name) }
    return isSuccess || isPagingFlag || isQuota || isSize
      || Leaf.relationKeys.contains(field.path.last ?? "") && Self.isDirection(text)
  }

  /// The prefix of some ids as a draft may have it. A few letters that different ids share name their type, as `cus_`
  /// does; of the rest only the punctuation stays.
  func prefix(_ prefix: String, of ids: [JSON], in field: SavedField) -> String {
    if isPublic { return prefix }
    if keeps(field.path) {
      prefixed.append(field.name)
      return prefix
    }
    let letters = prefix.utf8.prefix(while: \.isLetter).count
    let isNamedID = ["id", "ids", "gid", "sid", "arn"].contains(field.words.last) || field.words.all == ["key"]
    let isCode = letters <= 2 && ids.allSatisfy { $0.string?.utf8.dropFirst(letters).first?.isDigit != false }
    // What `anna` and `annie` share is no type.
    let areNumbered = Set(ids).count { $0.string?.utf8.contains(where: \.isDigit) == true } > 1
    let shown = areNumbered && (isNamedID && letters <= 5 || isCode) ? letters : 0
    if shown > 0 { prefixed.append(field.name) }
    let rest = prefix.utf8.dropFirst(shown).map { $0.isLetter || $0.isDigit ? UInt8(ascii: "x") : $0 }
    return String(utf8: prefix.utf8.prefix(shown)) + String(utf8: rest)
  }

  /// A guess for a field that was not copied although a client may decode it as an enum.
  func doubt(about texts: [String], of field: SavedField) -> String? {
    let repeats = Set(texts).count * 2 <= texts.count && texts.allSatisfy(Names.isName)
    // Nobody is invited to copy a password.
    let isPrivate = Secrets.isSecret(field.path.last ?? "") || field.words.has("username", "login")
    guard !isPublic, Self.namesType(field) || !isPrivate && (repeats || Self.mayBeEnum(texts, of: field)) else {
      return nil
    }
    return "that any value will do; if it is an enum, add --keep \(field.name)"
  }

  func doubt(aboutKeysOf field: SavedField) -> String? {
    maps.contains(field.path) && !field.path.isEmpty
      ? "that it has data for keys, so one is made up; --keep \(field.name) copies it whole" : nil
  }

  static func mayBeEnum(_ texts: [String], of field: SavedField) -> Bool {
    namesType(field) || texts.allSatisfy(isConstantCase) && !field.words.has("name", "username", "login", "slug")
  }

  /// The words of the key, or of `status` in `status.code` and `status_code`.
  private static func subject(of field: SavedField) -> [String] {
    let words = field.words.all
    guard ["name", "code"].contains(words.last) else { return words }
    return words.count > 1 ? words.dropLast() : Words(field.unwrapped.dropLast().last ?? "").all
  }

  private static func namesType(_ field: SavedField) -> Bool {
    let words = subject(of: field)
    guard let last = words.last, last != "state" || !field.isOfPlace else { return false }
    return typeWords.contains(last) || words.count == 1 && typeKeys.contains(last)
  }

  private static func isToken(_ text: String, of field: SavedField) -> Bool {
    // `TX` and `Texas` are states too.
    if subject(of: field) == ["state"], text != text.lowercased(), text != text.uppercased() || text.count < 3 {
      return false
    }
    return Names.isName(text) || text.utf8.count <= 3 && text.wholeNumber != nil
  }

  /// As `in_stock` and `EUR` are spelled.
  private static func isConstantCase(_ text: String) -> Bool {
    text.utf8.allSatisfy { $0.isLetter || $0 == "_" } && (text == text.lowercased() || text == text.uppercased())
  }

  /// Such as `next` and `&laquo; Previous`.
  private static func isDirection(_ text: String) -> Bool {
    let words = Words(text)
    return Leaf.Direction(words) != nil
      && words.all.allSatisfy { Lexicon.paging.contains($0) || ["laquo", "raquo"].contains($0) }
      && text.allSatisfy { $0.isASCII ? !$0.isNumber : "«»‹›".contains($0) }
  }
}

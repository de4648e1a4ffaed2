import PagerFormats
import PagerSystem

/// The words that a name is made of: `nextPageToken`, `next_page_token` and `nextpagetoken` have the same three.
struct Words {
  /// A description has the same few names thousands of times.
  private static let known: Guarded<[String: [String]]> = Guarded([:])
  private static let knownLimit: Int = 50_000

  let all: [String]

  init(_ name: String) {
    all = Self.known.withLock { known in
      if let words = known[name] { return words }
      let words = Self.words(in: name)
      if known.count < Self.knownLimit, name.utf8.count <= 64 { known[name] = words }
      return words
    }
  }

  /// Without the maker's name that `X-Acme-Total-Count` has.
  init(header name: String) {
    let rest = Words(name.pieces(separator: "-").dropFirst(2).joined(separator: "-"))
    let isBranded =
      name.lowercased().hasPrefix("x-") && !Words(name).isAboutPaging() && rest.isAboutPaging() && rest.all.count > 1
    self = isBranded && rest.has("total", "page", "pages", "pagination", "next", "cursor") ? rest : Words(name)
  }

  /// Of the start of what a schema says in prose.
  init(remark schema: JSON?) {
    let text = schema?["description"]?.string?.utf8.prefix(240) ?? "".utf8[...]
    all = text.split { !$0.isLetter && !$0.isDigit }.map { String(utf8: $0.map(\.lowercased)) }
  }

  private init(all: [String]) { self.all = all }

  private static func words(in name: String) -> [String] {
    var words: [[UInt8]] = [[]]
    let bytes = Array(name.utf8)
    for (index, byte) in bytes.enumerated() {
      let isUpper = byte != byte.lowercased
      let followsLower = index > 0 && bytes[index - 1] == bytes[index - 1].lowercased
      // The last capital of URLPath starts a word, but not that of IDs.
      let startsWord =
        index + 2 < bytes.count && bytes[index + 1...index + 2].allSatisfy { $0.isLetter && $0 == $0.lowercased }
      if !byte.isLetter || (isUpper && (followsLower || startsWord)) { words.append([]) }
      if byte.isLetter { words[words.count - 1].append(byte.lowercased) }
    }
    return words.filter { !$0.isEmpty }.map { String(utf8: $0) }.flatMap { Self.split($0[...]) ?? [$0] }
  }

  var last: String { all.last ?? "" }

  /// Each in the singular.
  var stems: [String] { all.map(Self.singular) }

  func has(_ words: String...) -> Bool { words.contains(where: all.contains) }

  func meets(_ words: Set<String>) -> Bool { all.contains(where: words.contains) }

  /// Whether one of these runs of words is in it.
  func says(_ phrases: String...) -> Bool {
    let text = " " + all.joined(separator: " ") + " "
    return phrases.contains { text.includes(" \($0) ") }
  }

  /// Prose says at its start what a thing is.
  func start(_ count: Int) -> Words { Words(all: Array(all.prefix(count))) }

  /// Whether it has no word that is foreign to paging. `created_after` has one, and `starting_after` none.
  func isAboutPaging(or others: Words? = nil) -> Bool {
    !all.isEmpty
      && all.allSatisfy { word in
        Lexicon.paging.contains(word)
          || others?.stems.contains(Self.singular(word)) == true
      }
  }

  static func singular(_ word: String) -> String {
    if word.hasSuffix("ies") { return word.dropLast(3) + "y" }
    if ["sses", "tuses", "ches", "shes", "xes"].contains(where: word.hasSuffix) { return String(word.dropLast(2)) }
    return word.hasSuffix("s") && !word.hasSuffix("ss") && !word.hasSuffix("us") ? String(word.dropLast()) : word
  }

  private static func split(_ word: Substring) -> [String]? {
    guard (4...24).contains(word.utf8.count), !Lexicon.paging.contains(String(word)) else {
      return Lexicon.paging.contains(String(word)) ? [String(word)] : nil
    }
    for length in (2..<word.count - 1).reversed() where Lexicon.paging.contains(String(word.prefix(length))) {
      // Short words would find paging in "today" and "incomplete".
      if let rest = split(word.dropFirst(length)), length > 2 || rest[0].count > 3 && !word.hasPrefix("in") {
        return [String(word.prefix(length))] + rest
      }
    }
    return nil
  }
}

import PagerFormats

/// Makes a short text that a simple regular expression matches: literals, classes, groups, alternatives and repeats.
struct PatternSample {
  private static let lengthLimit: Int = 1000
  private static let depthLimit: Int = 16

  private var rest: ArraySlice<UInt8>
  /// How many more characters the text needs, which open-ended repeats supply.
  private var shortfall: Int
  /// What a class of characters gives if it can, the best first.
  private let preferred: String

  /// Nil for a pattern that has more than that.
  static func text(matching pattern: String, atLeast length: Int, preferring preferred: String = "aA1") -> String? {
    // Some are written as in JavaScript, between slashes.
    let pattern = pattern.hasPrefix("/^") ? String(pattern.dropFirst()).text(before: "$") : pattern
    var sample = PatternSample(rest: Array(pattern.utf8)[...], shortfall: 0, preferred: preferred)
    guard let shortest = sample.alternatives(depth: 0), sample.rest.isEmpty else { return nil }
    sample = PatternSample(rest: Array(pattern.utf8)[...], shortfall: length - shortest.count, preferred: preferred)
    return sample.alternatives(depth: 0).map { String(utf8: $0) }
  }

  private mutating func alternatives(depth: Int) -> [UInt8]? {
    guard depth < Self.depthLimit, let first = sequence(depth: depth) else { return nil }
    while skip("|") { guard sequence(depth: depth) != nil else { return nil } }
    return first
  }

  private mutating func sequence(depth: Int) -> [UInt8]? {
    var text: [UInt8] = []
    while rest.first?.isOne(of: "|)") == false {
      guard let atom = atom(depth: depth), let (least, most) = repeats() else { return nil }
      let usual = max(least, min(most, 1))
      let extra = atom.isEmpty ? 0 : min(most - usual, (max(shortfall, 0) + atom.count - 1) / atom.count)
      guard text.count + atom.count * (usual + extra) <= Self.lengthLimit else { return nil }
      shortfall -= extra * atom.count
      text += Array(repeating: atom, count: usual + extra).joined()
    }
    return text
  }

  private mutating func atom(depth: Int) -> [UInt8]? {
    switch rest.removeFirst() {
    case "^", "$": return []
    case ".": return [UInt8(ascii: "a")]
    case "\\": return escaped().flatMap { own in (preferred.utf8.first(where: own.contains) ?? own.first).map { [$0] } }
    case "[": return member()
    case "(":
      guard !skip("?") || skip(":"), let inner = alternatives(depth: depth + 1), skip(")") else { return nil }
      return inner
    case let byte: return byte < 0x80 && !byte.isOne(of: "*+?{") ? [byte] : nil
    }
  }

  /// The characters that an escape stands for, the most fitting first.
  private mutating func escaped() -> [UInt8]? {
    switch rest.popFirst() ?? 0 {
    case "d": Array("1234567890".utf8)
    case "w", "S": Array("abcA1_".utf8)
    case "s": [32]
    case let byte: byte.isLetter || byte.isDigit || byte < 0x20 || byte > 0x7E ? nil : [byte]
    }
  }

  private mutating func member() -> [UInt8]? {
    let isNegated = skip("^")
    var members: [UInt8] = []
    while !skip("]") {
      guard let byte = rest.popFirst(), let own = byte == "\\" ? escaped() : [byte] else { return nil }
      let range = Array(rest.prefix(2))
      members += own
      guard range.count == 2, range[0] == "-", range[1] != "]", own.count == 1, own[0] <= range[1] else { continue }
      members += own[0]...range[1]
      rest = rest.dropFirst(2)
    }
    let found =
      preferred.utf8.first { members.contains($0) != isNegated }
      ?? (isNegated ? nil : members.first { (0x20..<0x7F).contains($0) })
    return found.map { [$0] }
  }

  private mutating func repeats() -> (least: Int, most: Int)? {
    var counts = (least: 1, most: 1)
    if skip("?") { return (0, 0) }
    if rest.first?.isOne(of: "*+") == true {
      counts = (rest.removeFirst() == "*" ? 0 : 1, Self.lengthLimit)
    } else if skip("{") {
      let inside = rest.prefix { $0 != "}" }
      rest = rest.dropFirst(inside.count + 1)
      let (low, high) = String(utf8: inside).cut(at: ",")
      guard let least = low.wholeNumber, least <= Self.lengthLimit else { return nil }
      counts = (least, max(least, min(high.map { $0.wholeNumber ?? .max } ?? least, Self.lengthLimit)))
    }
    _ = skip("?")
    return counts
  }

  private mutating func skip(_ character: Unicode.Scalar) -> Bool {
    guard let first = rest.first, first == character else { return false }
    rest.removeFirst()
    return true
  }
}

import PagerCore
import PagerFormats

/// A saved path with a parameter for each segment that is not known to be a name of the API's own. A parameter takes
/// any value, so the client's path still matches.
struct RoutePath {
  struct Segment {
    let saved: String
    /// Nil if the segment is copied.
    let parameter: String?

    /// What a parameter leaves to the route.
    var suffix: String { saved.hasSuffix(".json") ? ".json" : "" }

    var text: String {
      parameter.map { "{\($0)}" + suffix }
        ?? URLText.encode(URLText.decode(saved, plusIsSpace: false) ?? saved, keeping: ":@!$&'()*+,;=")
    }
  }

  /// In the singular. None of them is a person's name.
  private static let routeWords: Set<String> = Lexicon.set(
    "api rest graphql json wp admin public internal me my select sync find search query list all page next view table "
      + "feed timeline activity history recent latest popular open closed active archived home directory catalog "
      + "user account customer member team group org organization project workspace repo repository channel "
      + "item object record children people media content status order product post message event file folder "
      + "follower issue comment tag property role permission login logout signin signup register auth oauth token "
      + "refresh session profile config configuration setting preference feature flag version health info detail "
      + "summary count stat notification unread device app client service data get create update delete add remove "
      + "check verify validate log track analytic metric current default init bootstrap meta gql trpc continue scroll v "
      + "index ajax rpc php aspx cgi"
  )

  private(set) var segments: [Segment] = []
  /// The values of the parameters that `--keep` names.
  private(set) var example: [(name: String, value: String)] = []

  /// `reply` is a saved one. The words of its keys are in the draft anyway, and what it calls itself is a value. A list's
  /// path ends in the list's name, but any other may end in a value.
  init(_ saved: [String], reply: JSON = .null, isOfList: Bool = false, allowList: AllowList = AllowList()) {
    let leaves = FieldPath.leaves(of: reply)
    let fieldWords = Set(leaves.flatMap(\.path).uniqued().flatMap { Words($0).all })
    let own = leaves.filter { $0.path.count <= 2 && Words($0.path.last ?? "").has("name", "login", "slug", "username") }
    let values = Set(own.compactMap { $0.value.string?.lowercased() })
    func isKnown(at index: Int) -> Bool {
      let segment = saved[index]
      if Words(segment).all.count > 1, values.contains(segment.lowercased()) { return false }
      return allowList.routeNames.contains(RouteNames.place(index, in: saved))
        || Words(segment).all.allSatisfy { word in
          [word, Words.singular(word)].contains { Self.routeWords.contains($0) || fieldWords.contains($0) }
        }
    }
    var names: Set<String> = []
    for (index, segment) in saved.enumerated() {
      let isName =
        Self.isWord(segment)
        && (isKnown(at: index)
          || !values.contains(segment.lowercased()) && standsAsName(at: index, of: saved, isOfList))
      guard !Self.isVersion(at: index, of: saved), !isName else {
        segments.append(Segment(saved: segment, parameter: nil))
        continue
      }
      let isDeclared = segment.hasPrefix("{") && segment.hasSuffix("}")
      let before = segments.last.flatMap { $0.parameter == nil && !Self.isVersion(at: index - 1, of: saved) ? $0 : nil }
      let owner = Words(before?.saved ?? "")
      let words = isDeclared ? Words(segment).all : owner.all.suffix(1).map(Words.singular) + ["id"]
      var name = words.isEmpty ? "id" : words.joined(separator: "_")
      if !names.insert(name).inserted { name += String(index) }
      let isKept = !isDeclared && allowList.keeps([Self.field(name)])
      segments.append(Segment(saved: segment, parameter: isKept && Self.isWord(segment) ? nil : name))
      if isKept, !Self.isWord(segment) {
        example.append((name, URLText.decode(segment, plusIsSpace: false) ?? segment))
      }
    }
  }

  var text: String { "/" + segments.map(\.text).joined(separator: "/") }

  /// The parameters that stand for words, which may be names after all.
  var guesses: [String] { segments.filter { Self.isWord($0.saved) }.compactMap(\.parameter) }

  /// A parameter as `--keep` spells it, so that no field of the same name is copied with it.
  static func field(_ parameter: String) -> String { "path:" + parameter }

  /// The same for two paths that differ only in what are surely ids.
  static func pattern(of saved: [String]) -> [String] {
    saved.indices.map { isWord(saved[$0]) || isVersion(at: $0, of: saved) ? saved[$0] : "{}" }
  }

  /// A link's path. What it shares with this one is treated alike, and any other value in it is made up.
  func following(_ link: [String]) -> [Segment] {
    var unused = Dictionary(grouping: segments, by: \.saved).mapValues { $0[...] }
    return RoutePath(link, isOfList: true).segments.map { own in
      unused[own.saved]?.popFirst() ?? (own.parameter == nil ? own : Segment(saved: "1", parameter: nil))
    }
  }

  /// Routes go `/things/ID/parts/ID`, so an unknown word is a name only where no value is likely to stand.
  private func standsAsName(at index: Int, of saved: [String], _ isOfList: Bool) -> Bool {
    let isLast = index == saved.count - 1
    let isPlural = Self.isPlural(saved[index])
    let hasID = !isLast && !Self.isWord(saved[index + 1]) && !Self.isVersion(at: index + 1, of: saved)
    guard let before = segments.last, !Self.isBase(before.saved), !Self.isVersion(at: index - 1, of: saved) else {
      // A tenant may come first, as in /acme/orders.
      let isBeforeList = index == saved.count - 2 && Self.isPlural(saved[index + 1])
      return isLast || hasID && index > 0 || isPlural && !isBeforeList
    }
    guard before.parameter != nil else { return isPlural && (isLast || hasID) && !Self.isPlural(before.saved) }
    // Two values may stand together, as in /repos/OWNER/NAME/issues.
    return isLast ? isOfList && (isPlural || !Self.isWord(before.saved)) : isPlural && hasID
  }

  /// Random letters make many short words.
  static func isWord(_ segment: String) -> Bool {
    let words = Words(segment).all
    return Names.isName(segment) && segment.allSatisfy(\.isASCII) && !segment.hasPrefix("@")
      && segment.utf8.count(where: \.isDigit) <= 1 && words.count { $0.count < 3 } <= 2
      && words.allSatisfy { $0.count <= 20 }
  }

  /// Such as `v1beta2`; and `2.0` or `2025-01` at the start.
  private static func isVersion(at index: Int, of saved: [String]) -> Bool {
    let segment = saved[index]
    let numbers = segment.utf8.split { !$0.isDigit }.map(\.count)
    guard (1...3).contains(numbers.count), segment.utf8.allSatisfy({ $0.isLetter || $0.isDigit || $0.isOne(of: ".-") })
    else { return false }
    let (words, isShort) = (Words(segment).all, numbers.allSatisfy { $0 <= 2 })
    guard words.isEmpty else { return isShort && words[0] == "v" && Set(words).isSubset(of: ["v", "alpha", "beta"]) }
    let isDate = segment.hasPrefix("20") && [[4, 2], [4, 2, 2]].contains(numbers)
    return (isShort || isDate) && (index == 0 || isBase(saved[index - 1]))
  }

  static func isBase(_ segment: String) -> Bool { ["api", "rest"].contains(segment) }

  static func isPlural(_ segment: String) -> Bool {
    let word = Words(segment.text(before: ".").text(before: ":")).last
    return Words.singular(word) != word
  }
}

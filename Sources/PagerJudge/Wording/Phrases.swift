import PagerCore
import PagerFormats

extension Finding {
  /// The cause and the remedy, in words.
  package var message: String {
    let alike = others.count { $0.kind == kind }
    let rest = others.filter { $0.kind != kind }.uniqued(by: \.kind).map { other in
      var other = other
      other.asker = asker
      return " " + other.cause.explain(other)
    }
    let lists = betterLists.map { asker.option("lists", $0.rawValue) }.map {
      betterLists == .all
        ? " The client passes with \($0), which judges its lists together."
        : " If each list replaces the one before, as with a slider, use \($0)."
    }
    return cause.explain(self) + (alike > 0 ? " The same goes for \(Wording.count(alike, "other list"))." : "")
      + rest.joined() + (lists ?? "")
  }

  /// An option that would make the client's way right. Once the baseline has passed without it, it could only waive a bug.
  func waiver(if design: String, _ key: String, _ value: String) -> String {
    asker == .scenario ? "" : " If \(design), use \(asker.option(key, value))."
  }
}

extension Submission.Asker {
  /// How to set an option, as the asker would write it.
  func option(_ key: String, _ value: String) -> String {
    self != .test ? "--\(key) \(value)" : key == "ignore" ? "ignore: [\(value)]" : "\(key): \(value)"
  }

  var parameters: String { self != .test ? "--param NAME=VALUE" : "params" }
}

extension Examples {
  /// "9 and 10", or "1, 2, 3, 4, 5 and 20 more".
  var names: String {
    let shown = ids.prefix(count <= 6 ? 6 : 5).map { id in
      let text = id.scalarText ?? id.text
      return text.count > 80 || text.isEmpty || text.utf8.contains { $0 <= 0x20 || $0 >= 0x7F }
        ? Wording.quoted(text) : text
    }
    return Wording.list(shown + (count > shown.count ? ["\(Wording.grouped(count - shown.count)) more"] : []))
  }

  var them: String { count == 1 ? "it" : "them" }

  /// The names with a verb that agrees.
  func subject(_ singular: String, _ plural: String) -> String { "\(names) \(count == 1 ? singular : plural)" }

  /// The first of them, for a sentence of its own.
  var first: String { count == 1 ? "It" : firstName }
  var firstName: String { Examples(ids: Array(ids.prefix(1)), count: 1).names }
}

package enum Phrases {
  package static let adviceOnDepth: String =
    "At the cap, start a new list with a filter on a unique field that leaves out what you have."

  /// "request 3", or "requests 3 and 4".
  static func requests(_ numbers: [Int]) -> String {
    let sorted = Set(numbers).sorted()
    let shown = sorted.prefix(4).map(String.init) + (sorted.count > 4 ? ["others"] : [])
    return "request\(sorted.count == 1 ? "" : "s") \(Wording.list(shown))"
  }

  static func changes(_ events: [ChangeRecord]) -> String {
    Wording.list(events.prefix(2).map(\.clause) + (events.count > 2 ? ["more changes followed"] : []))
  }

  static func value(_ value: JSON) -> String {
    value.string.map(Wording.quoted) ?? Wording.excerpt(value.text, limit: 80)
  }

  /// "query=cars", or "no filter".
  static func list(_ key: WalkKey, showsSort: Bool = true) -> String {
    let parent = key.list.parentID.map { "the parent \(Wording.quoted($0))" }
    let masker = Masker(for: [])
    var pairs =
      (parent == nil ? key.list.variation.map { "\($0.name)=\(masker.value($0.value, of: $0.name))" } : [])
      + key.query.filters.map { "\($0.parameter)=\(masker.value($0.operand, of: $0.parameter))" }
    if key.query.sort != nil || key.query.isDescending, showsSort, !key.query.isInOrderOfKey {
      pairs.append("sort=\(key.query.isDescending ? "-" : "")\(key.query.sort?.name ?? "")")
    }
    guard !pairs.isEmpty else { return parent ?? "no filter" }
    return (parent.map { "\($0) and " } ?? "") + Wording.quoted(pairs.joined(separator: "&"))
  }
}

extension String {
  var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }
}

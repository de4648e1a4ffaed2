import PagerCore
import PagerFormats

/// The parts that findings' messages share.
struct Examples {
  let ids: [JSON]
  let count: Int

  /// A request that a client logs to stdout is taken for an id.
  private var shownIDs: [JSON] {
    ids.map { id in
      guard let text = id.string, text.utf8.contains(where: { $0.isOne(of: " ?") }) else { return id }
      return .string(Masker(for: []).text(text))
    }
  }

  /// "9 and 10", or "1, 2, 3, 4, 5 and 20 more".
  var names: String {
    let shown = shownIDs.prefix(count <= 6 ? 6 : 5).map { id in
      let text = id.scalarText ?? id.text
      return text.count > 80 || text.isEmpty || text.utf8.contains { $0 <= 0x20 || $0 >= 0x7F }
        ? Wording.quoted(text) : text
    }
    return Wording.list(shown + (count > shown.count ? ["\(Wording.grouped(count - shown.count)) more"] : []))
  }

  var them: String { count == 1 ? "it" : "them" }

  /// The names with a verb that agrees.
  func subject(_ singular: String, _ plural: String) -> String { "\(names) \(count == 1 ? singular : plural)" }

  func finding(_ code: Finding.Code, _ message: String, requests: [Int] = []) -> Finding {
    Finding(code, message, count: count, ids: shownIDs, requests: requests)
  }
}

extension Examples {
  init(_ serials: IntervalSet, in list: LiveList) {
    self.init(ids: serials.members.prefix(Finding.exampleLimit).map(list.id), count: serials.count)
  }
}

enum Phrases {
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

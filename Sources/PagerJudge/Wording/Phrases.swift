import PagerCore
import PagerFormats

extension Finding {
  /// The cause and the remedy, in words.
  package var message: String {
    let others = others.filter { !$0.ids.isEmpty }
    let alike = others.count { $0.cause.kind == cause.kind }
    let lists = betterLists.map { asker.option("lists", $0.rawValue) }.map {
      betterLists == .all
        ? "The client passes with \($0), which judges its lists together."
        : "If each list replaces the one before, as with a slider, use \($0)."
    }
    let causes = ([self] + others).uniqued(by: \.cause.kind).flatMap { finding in
      var finding = finding
      finding.asker = asker
      return [finding.fact, finding.cause.explain(finding)]
    }
    let more = alike > 0 ? "The same goes for \(Wording.count(alike, "other list"))." : nil
    return (causes + [more, lists]).compactMap { $0 }.joined(separator: " ")
  }

  private var fact: String? {
    let (were, are) = (items.subject("was", "were"), items.subject("is", "are"))
    return switch code {
    case _ where items.ids.isEmpty || cause is ScreenFault: nil
    case .droppedItem: "\(were) sent in the reply to \(Phrases.requests(ownRequests)) but not kept."
    case .skippedItem, .stoppedEarly: "\(were) never fetched."
    case .shiftedPast: "\(were) never sent, although the client left no gap."
    case .duplicateItem: "\(items.subject("appears", "appear")) \(items.hasTriples ? "more than once" : "twice")."
    case .servedTwice: "The server repeated \(items.names)."
    case .missingRow: "\(are) not in the destination."
    case .staleRow, .staleCopy: "\(are) out of date."
    default: nil
    }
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

  static func adviceOnWindows(_ isOnBothBounds: Bool) -> String {
    isOnBothBounds
      ? "Both bounds are exclusive, so a row that lies on one is in neither window. Let them overlap, or use an inclusive bound."
      : "Start each window exactly where the one before it ended."
  }

  static func asking(_ asking: SyncLoss.Asking) -> String {
    let request = "request \(asking.page.request)"
    return
      "\(asking.run > 0 ? "run \(asking.run) (\(request))" : request) asked for the list with \(list(asking.page.walk, showsSort: false))"
  }

  /// "request 3", or "requests 3 and 4".
  static func requests(_ numbers: [Int]) -> String {
    let sorted = Set(numbers).sorted()
    let shown = sorted.prefix(4).map(String.init) + (sorted.count > 4 ? ["others"] : [])
    return "request\(sorted.count == 1 ? "" : "s") \(Wording.list(shown))"
  }

  static func changes(_ events: [ChangeRecord]) -> String {
    guard !events.isEmpty else { return "it overlaps a page that was already fetched" }
    return Wording.list(events.prefix(2).map(\.clause) + (events.count > 2 ? ["more changes followed"] : []))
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

extension PageFetch {
  var positionName: String { Wording.quoted(endpoint.paging?.position.first ?? "") }
  var trouble: String? { failure.map { "Request \(request) for page \(number) got \($0.name)" } }

  var place: String {
    "page \(number)\(walk.query.filters.isEmpty && walk.list.variation.isEmpty ? "" : " of the list with \(Phrases.list(walk))") (request \(request))"
  }

  /// What makes it repeat items, if no change does.
  var quirk: String? {
    if endpoint.paging?.isPostFiltered == true, window.lowerBound % size != 0 {
      return
        "this server filters a page after cutting it, so the offset must move by the page size, not by the items received"
    }
    if overlaps { return "this server's pages start with the last item of the page before" }
    return hasUnstableTies ? "this server orders ties afresh for each request, unless the sort has a unique field" : nil
  }
}

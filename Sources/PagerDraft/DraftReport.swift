import PagerCore
import PagerFormats

/// What a user is told about a draft, a line for each matter.
struct DraftReport {
  /// The lists of a larger draft are walked in small copies.
  private static let walkedItems: Int = 2000
  private static let walkedBytes: Int = 32 << 10

  private let text: DraftText
  private let leftOut: [Omission]

  init(_ text: DraftText, leftOut: [Omission]) { (self.text, self.leftOut) = (text, leftOut) }

  func lines(serving config: Config) throws -> [String] {
    let fixed = text.calls.isEmpty ? [] : ["a fixed reply for \(Self.some(text.calls.map(\.route.label), upTo: 8))"]
    let lists = text.lists.isEmpty ? ["no list is paged, so check has nothing to test"] : try walks(config)
    return (lists + fixed + copies + ignoredParts).map(Wording.printable) + omissions
  }

  /// A line for each reason.
  var omissions: [String] {
    // One request of a call may have failed, or been saved without its body, and others not.
    let mocked = Set(text.lists.map(\.route.label) + text.calls.map(\.route.label))
    let leftOut = leftOut.filter { $0.reason.includes("same route") || !mocked.contains("\($0.method) \($0.path)") }
    return leftOut.grouped(by: \.reason).map { reason, same in
      // Reasons that a user may want to mend name more.
      let most = reason == Omission.write ? 8 : 50
      return Wording.printable("left out \(Self.some(same.map { "\($0.method) \($0.path)" }, upTo: most)): \(reason)")
    }
  }

  private static func some(_ names: [String], upTo most: Int) -> String {
    let all = names.uniqued()
    return Wording.list(all.prefix(most) + (all.count > most ? ["\(all.count - most) more"] : []))
  }

  private func walks(_ config: Config) throws -> [String] {
    let engine = Engine(config: config, clock: .system)
    let isSmall =
      config.datasets.reduce(0) { $0 + min($1.count, Self.walkedItems + 1) } > Self.walkedItems
      || text.yaml.utf8.count > Self.walkedBytes
    return try zip(text.lists, config.datasets).map { draft, dataset in
      // The length of a parent's list is its own.
      let small: JSON = dataset.parent == nil ? ["items": 5, "page_size": 2] : ["items": 5]
      let overrides = isSmall ? try Overrides(Node(small, at: Place("draft")), endpoints: []) : Overrides()
      let walk = try DraftWalk(draft, of: dataset, engine: engine, overrides: overrides)
      let pages = (dataset.count + draft.paging.size.usual - 1) / draft.paging.size.usual
      let guesses = draft.collection.doubtCount + draft.endpoint.doubtCount
      let result = walk.fault ?? "\(Wording.count(dataset.count, "item")) in \(Wording.count(pages, "page"))"
      return
        "\(draft.route.label): \(draft.paging.strategy.rawValue) paging by `\(draft.paging.position.name)`; \(result); "
        + "\(guesses == 0 ? "no" : String(guesses)) guess\(guesses == 1 ? "" : "es")"
    }
  }

  /// The saved values that are in the draft, apart from those of paging.
  private var copies: [String] {
    let all = text.lists.map { ($0.route, $0.allowList) } + text.calls.map { ($0.route, $0.allowList) }
    return all.compactMap { route, allowList in
      let prefixed = Set(allowList.prefixed)
      let parts = [("values", allowList.copied.filter { !prefixed.contains($0) }), ("prefix", allowList.prefixed)]
        .filter { !$1.isEmpty }
        .map { "the \($0) of \(Wording.list($1.uniqued().map { "`\($0)`" }))" }
      return parts.isEmpty ? nil : "\(route.label): copied \(parts.joined(separator: "; "))"
    }
  }

  /// What a user must add for a client's use of it to be tested.
  private var ignoredParts: [String] {
    text.lists.filter { !$0.ignored.isEmpty }.map { list in
      "\(list.route.label) ignores \(Self.some(list.ignored.map { "`\($0)`" }, upTo: 8)); add filters or sort for those that matter"
    }
  }
}

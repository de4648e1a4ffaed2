import PagerFormats

package enum Strategy: String, CaseIterable, Sendable {
  case page, offset, cursor, keyset

  /// Whether positions count rows, and so shift when the list changes.
  package var isNumbered: Bool { self == .page || self == .offset }
}

/// How an endpoint pages through its collection. Each list of names holds the aliases of one parameter.
package final class Paging: Sendable {
  package struct Size: Sendable {
    package var parameters: [String] = []
    package var backwardParameters: [String] = []
    package var usual: Int = 20
    package var maximum: Int = Limits.pageSize
    package var minimum: Int = 1
    package var refusesOversize: Bool = false
    var junk: Junk = .error
  }

  /// What becomes of a number that cannot be used.
  enum Junk: String, CaseIterable, Sendable {
    case error
    case ignored = "default"
    /// Ignored, unless it is a number out of range.
    case lenient
  }

  package enum PastEnd: String, CaseIterable, Sendable {
    case empty, error
    case lastPage = "last-page"
  }

  /// How far into a list a client can get.
  package struct DepthLimit: Sendable {
    package let rows: Int
    let isRefused: Bool
  }

  /// What becomes of filters and a sort that are sent beside a cursor which remembers them.
  enum CursorParameters: String, CaseIterable, Sendable {
    case carried, forbidden
  }

  struct Links: Sendable {
    enum Previous: String, CaseIterable, Sendable {
      case last, before, none
    }

    var omitsFirstPosition: Bool = false
    var previousPastEnd: Previous = .last
  }

  struct Sorting: Sendable {
    var parameters: [String] = []
    var orderParameters: [String] = []
    var fields: [(name: String, field: Field)] = []
    var usual: String?
    /// Whether a field with no direction descends. The list's own order then counts as descending too.
    var descends: Bool = false
    var ignoresJunk: Bool = false
  }

  static let keys: [String] = [
    "collection", "position", "before", "base", "start", "focus", "size", "past_end", "invalid", "filters", "sort",
    "vary_by", "item_path", "skip", "also", "key", "key_as", "between", "first_page", "last_page", "links", "max_depth",
    "deleted_anchor", "cursor_params", "parent", "each", "writes", "create_at", "post_filter", "item_body",
  ]
  private static let suitedStrategies: KeyValuePairs<String, [Strategy]> = [
    "before": [.cursor, .keyset], "between": [.cursor, .keyset], "base": [.page, .offset], "last_page": [.page],
    "past_end": [.page, .offset], "links": [.page, .offset], "cursor_params": [.cursor],
    "first_page": [.cursor, .keyset], "key": [.keyset],
    "key_as": [.keyset], "deleted_anchor": [.keyset], "post_filter": [.offset],
  ]

  package let strategy: Strategy
  package let dataset: Dataset
  package let position: [String]
  package let before: [String]
  package let focus: [String]
  /// If set, a keyset's position is the values of these fields, not an id.
  package let key: SeekKey?
  /// Whether a position and `before` may bound one page together.
  let takesBothBounds: Bool
  /// A position that asks for the first page, such as `*`.
  let firstPageWord: String?
  package let lastPageWord: String?
  let links: Links
  package let depthLimit: DepthLimit?
  package let refusesDeletedAnchor: Bool
  /// A page is filtered after it is cut.
  package let isPostFiltered: Bool
  let cursorParameters: CursorParameters?
  /// The parameter with the id whose children are listed.
  package let parent: String?
  package let base: Int
  let start: Int
  package let size: Size
  package let pastEnd: PastEnd
  let ignoresJunkNumbers: Bool
  package let filters: [ListQuery.Filter]
  let sorting: Sorting
  package let varyBy: [String]
  package let skippedScenarios: [String]
  /// Those that a full run would otherwise leave out.
  package let addedScenarios: [String]
  let positionParameters: [String]
  package let declaredParameters: [String]

  /// `pageBase` is the user's `--page-base`, which beats the config.
  init(_ node: Node, dataset: Dataset, pageBase: Int?) throws {
    let strategy: Strategy = try node.required("paging").choice("paging")
    for (key, suited) in Self.suitedStrategies {
      if let value = node[key], !suited.contains(strategy) {
        throw value.mistake("\(key) does not apply to \(strategy.rawValue) paging; remove it")
      }
    }
    self.strategy = strategy
    self.dataset = dataset
    position = try node["position"]?.names() ?? [strategy == .keyset ? "after" : strategy.rawValue]
    if position.isEmpty { throw try node.required("position").mistake("position needs a parameter's name") }
    before = try node["before"]?.names() ?? []
    focus = try node["focus"]?.names() ?? []
    let ownBase = try node["base"]?.integer(in: 0...1)
    base = strategy == .offset ? ownBase ?? 0 : pageBase ?? ownBase ?? 1
    start = try node["start"]?.integer(in: 1...Limits.items) ?? 1
    pastEnd = try node["past_end"]?.choice("past_end") ?? .empty
    ignoresJunkNumbers = try node["invalid"]?.choice("invalid", among: ["error", "default"]) == "default"
    size = try Self.readSize(node["size"], strategy: strategy, ignoresJunk: ignoresJunkNumbers)
    let key = try Self.readKey(node, dataset: dataset)
    self.key = key
    takesBothBounds = try node["between"]?.flag() ?? false
    if takesBothBounds, before.isEmpty { throw try node.required("between").mistake("between needs before") }
    firstPageWord = try node["first_page"]?.name()
    lastPageWord = try node["last_page"]?.name()
    links = try node["links"].map(Self.readLinks) ?? Links()
    depthLimit = try node["max_depth"].map(Self.readDepthLimit)
    refusesDeletedAnchor = try node["deleted_anchor"]?.choice("deleted_anchor", among: ["allow", "refuse"]) == "refuse"
    isPostFiltered = try node["post_filter"]?.flag() ?? false
    cursorParameters = try node["cursor_params"]?.choice("cursor_params")
    parent = try Self.readParent(node, dataset: dataset)
    filters = try (node["filters"]?.map(of: "parameters to fields") ?? []).flatMap { entry in
      try (entry.value.oneOrMany.isEmpty ? [entry.value] : entry.value.oneOrMany)
        .map { try Self.readFilter($0, of: entry, dataset: dataset, key: key) }
    }
    sorting = try node["sort"].map { try Self.readSorting($0, dataset: dataset) } ?? Sorting()
    varyBy = try node["vary_by"]?.names() ?? []
    if let vary = node["vary_by"], !varyBy.isEmpty, !dataset.isGenerated {
      throw vary.mistake("vary_by needs a generated collection; to divide a file's items, use filters")
    }
    skippedScenarios =
      try node["skip"]?.oneOrMany.map {
        try $0.choice("scenario", among: Scenario.Kind.allCases.flatMap(\.names).uniqued())
      } ?? []
    addedScenarios = try node["also"]?.oneOrMany.map { try $0.choice("scenario", among: Scenario.builtInNames) } ?? []
    positionParameters = position + before + focus

    let own =
      positionParameters + size.parameters + size.backwardParameters + sorting.parameters + sorting.orderParameters
    let filtering = filters.map(\.parameter).uniqued()
    var seen: Set<String> = []
    let parents = parent.map { [$0] } ?? []
    if let twice = (own + filtering + parents).first(where: { !seen.insert($0).inserted }) {
      throw node.mistake("the parameter \(Wording.quoted(twice)) has two jobs in this endpoint; rename one")
    }
    declaredParameters = own + filtering + varyBy.filter { !seen.contains($0) } + parents
  }

  /// Whether a URL can hold a position.
  var hasLinks: Bool { !position.allSatisfy(Parameters.isHeader) }

  /// The fields that it can be asked for a range of.
  /// Whether a client can add the id to a sort, so that no two items tie.
  package var sortsByID: Bool { sorting.fields.contains { $0.field.path == dataset.idPath } }

  package var rangeFields: [Field] { filters.filter(\.isRange).map(\.field) }

  /// The page size when the client sends none, given the user's `--page-size`.
  package func defaultSize(preferred: Int?) -> Int { min(preferred ?? size.usual, size.maximum) }

}

import PagerFormats

/// A rule's `when`.
struct Conditions: Sendable {
  static let keys: [String] = ["endpoint", "page", "nth_page", "params", "request", "every", "chance"]

  private(set) var endpoints: [String]?
  private var pages: Set<Int>?
  private(set) var nthPages: Set<Int>?
  private var wantsLastPage: Bool = false
  private var parameters: [(name: String, value: String)] = []
  private var requests: Set<Int>?
  private var every: Int?
  private(set) var chance: Double?

  init() {}

  init(_ node: Node, endpoints known: [Endpoint]?) throws {
    try node.allowKeys(Self.keys)
    for key in ["endpoint", "page", "nth_page", "request"] {
      if let list = node[key], list.elements?.isEmpty == true {
        throw list.mistake("an empty list matches nothing; remove \(key)")
      }
    }
    endpoints = try node["endpoint"]?.oneOrMany.map { name in
      try known.map { try name.choice("endpoint", among: $0.map(\.name)) } ?? name.name()
    }
    if let page = node["page"] {
      if let fixed = known?.first(where: { $0.paging == nil && endpoints?.contains($0.name) == true }) {
        throw page.mistake("the endpoint \(Wording.quoted(fixed.name)) has no pages; count its requests with request")
      }
      wantsLastPage = page.oneOrMany.contains { $0.scalar == "last" }
      pages = Set(
        try page.oneOrMany.filter { $0.scalar != "last" }.map { number in
          guard let value = number.scalar?.int, value >= 1 else {
            throw number.expected("a page number from 1, or last")
          }
          return value
        })
    }
    nthPages = try node["nth_page"].map { Set(try $0.oneOrMany.map { try $0.integer(in: 1...PageOrdinals.capacity) }) }
    parameters = try node["params"]?.map(of: "parameters to values").map { ($0.key, try $0.value.text()) } ?? []
    requests = try node["request"].map { Set(try $0.oneOrMany.map { try $0.integer(in: 1...Int.max) }) }
    every = try node["every"]?.integer(in: 1...Int.max)
    if let node = node["chance"] {
      guard case .number(let text) = node.scalar, let value = Double(text), (0...1).contains(value) else {
        throw node.expected("a probability from 0 to 1")
      }
      chance = value
    }
  }

  /// These conditions, but counting pages across windows if no walk gets as far as they ask.
  func adapted(toPagesReached reached: Set<Int>) -> Conditions {
    guard let pages, !wantsLastPage, pages.isDisjoint(with: reached) else { return self }
    var adapted = self
    adapted.nthPages = pages
    adapted.pages = nil
    return adapted
  }

  var isForFirstPage: Bool { pages == [1] }

  var onSecondPage: Conditions {
    var moved = self
    moved.pages = [2]
    return moved
  }

  /// These conditions, with pages counted across a run's lists.
  var countingPagesOfRun: Conditions { adapted(toPagesReached: []) }

  /// `matches` counts the requests that have met all but `request` and `every`.
  func hold(for call: Call, page decided: PageDecision?, draw: Seeded, matches: inout Int) -> Bool {
    if let endpoints, !endpoints.contains(call.endpoint.name) { return false }
    if let pages {
      guard let page = decided?.page, pages.contains(page.number) || (wantsLastPage && !page.hasMore && !page.isPastEnd)
      else {
        return false
      }
    }
    if let nthPages, decided?.nthPage.map({ nthPages.contains($0.ordinal) }) != true { return false }
    guard parameters.allSatisfy({ $0.value.equalsExactly(call.parameters[$0.name]) }), draw.fraction < chance ?? 1
    else {
      return false
    }
    matches += 1
    return requests?.contains(matches) != false && matches % (every ?? 1) == 0
  }
}

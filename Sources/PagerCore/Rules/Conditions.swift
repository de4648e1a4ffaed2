import PagerFormats

/// A rule's `when`.
package struct Conditions: Sendable {
  /// A condition that a program adds. It is given the page, if the request is for one, and may be asked twice.
  package typealias Test = @Sendable ((page: Page, walk: WalkKey)?) -> Bool

  static let keys: [String] = ["endpoint", "page", "nth_page", "attempt", "params", "request", "every", "chance"]

  private(set) var endpoints: [String]?
  package var pages: Set<Int>?
  package var nthPages: Set<Int>?
  package private(set) var wantsLastPage: Bool = false
  package var test: Test?
  private(set) var attempt: Int?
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
    attempt = try node["attempt"]?.integer(in: 1...Int.max)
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

  /// `matches` counts the requests that have met all but `request` and `every`.
  func hold(for call: Call, page decided: PageDecision?, draw: Seeded, matches: inout Int) -> Bool {
    if let endpoints, !endpoints.contains(call.endpoint.name) { return false }
    if let test, !test(decided.map { ($0.page, $0.walk.key) }) { return false }
    if let pages {
      guard let page = decided?.page, pages.contains(page.number) || (wantsLastPage && !page.hasMore && !page.isPastEnd)
      else {
        return false
      }
    }
    if let nthPages, decided?.nthPage.map({ nthPages.contains($0.ordinal) }) != true { return false }
    if let attempt, decided?.attempt != attempt { return false }
    guard parameters.allSatisfy({ $0.value.equalsExactly(call.parameters[$0.name]) }), draw.fraction < chance ?? 1
    else {
      return false
    }
    matches += 1
    return requests?.contains(matches) != false && matches % (every ?? 1) == 0
  }
}

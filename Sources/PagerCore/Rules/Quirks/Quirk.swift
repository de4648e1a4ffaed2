/// An odd but real way in which some server pages.
protocol Quirk: Action {
  var name: String { get }
  /// What the endpoint lacks for this quirk to show, if anything. It completes the sentence "it needs …".
  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String?
  /// Bends the page, and says whether that made a difference.
  func apply(to page: inout Page, view: ListView, memory: inout QuirkMemory) -> Bool
}

extension Quirk {
  func unmetNeed(in endpoint: Endpoint) -> String? {
    guard let paging = endpoint.paging else { return "paging" }
    return unmetNeed(in: endpoint, paging: paging)
  }
}

/// What quirks remember from one page of a walk to the next.
struct QuirkMemory {
  /// Where an empty page must follow, because a quirk said that there was more.
  private(set) var promisedEdge: Int?
  var hasServedTrailingPage: Bool = false
  /// The size that `size-cap` served last.
  var cappedSize: Int?
  var shuffles: Int = 0
  /// Whether this page is also the last that the walk got.
  var isAskedAgain: Bool = false

  mutating func promiseMore(after page: Page) {
    if page.isBackward ? page.rows.lowerBound == 0 : page.window.upperBound >= page.total {
      promisedEdge = page.isBackward ? 0 : page.window.upperBound
    }
  }
}

extension ClientTraits {
  var misfitForHalving: String? { pageSize == 1 ? "a page of 1 item cannot be halved" : nil }
}

extension Endpoint {
  /// The need that the quirks which say "there is more" share.
  var unmetNeedToSayMore: String? { signals.saysMore ? nil : "next, next_url, link or a has-more flag in the reply" }
}

extension Paging {
  var unmetNeedForCursors: String? { strategy == .cursor ? nil : "cursor paging" }
}

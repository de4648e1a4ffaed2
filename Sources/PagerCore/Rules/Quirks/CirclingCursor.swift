/// The next position or link is that of the page before.
struct CirclingCursor: Quirk {
  let name: String = "circling-cursor"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    paging.strategy == .cursor && endpoint.signals.hasEndCursor
      ? nil : StuckCursor().unmetNeed(in: endpoint, paging: paging)
  }

  func apply(to page: inout Page, view: ListView, memory: inout QuirkMemory) -> Bool {
    guard page.hasNext, !page.isBackward, page.window.lowerBound > page.size else { return false }
    (page.isStuck, page.leadsBack) = (true, true)
    return true
  }
}

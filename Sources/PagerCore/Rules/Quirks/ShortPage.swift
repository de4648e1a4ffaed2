/// Half a page, which says that there is more.
struct ShortPage: Quirk {
  let name: String = "short-page"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    endpoint.signals.linksUntilEmpty || (paging.strategy == .offset && endpoint.signals.hasTotal)
      ? nil : endpoint.unmetNeedToSayMore
  }

  func misfit(for client: ClientTraits) -> String? { client.misfitForHalving }

  func apply(to page: inout Page, view: ListView, memory: inout QuirkMemory) -> Bool {
    // An overlapping page must still bring something new.
    let half = max(page.overlaps ? 2 : 1, page.size / 2)
    guard page.rows.count > half else { return false }
    page.shorten(to: half)
    memory.promiseMore(after: page)
    return true
  }
}

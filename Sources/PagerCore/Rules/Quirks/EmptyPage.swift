/// No items, yet it says that there is more.
struct EmptyPage: Quirk {
  let name: String = "empty-page"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    if paging.isPostFiltered { return endpoint.signals.hasTotal ? nil : endpoint.unmetNeedToSayMore }
    return paging.strategy == .page || paging.strategy == .cursor
      ? endpoint.unmetNeedToSayMore : "page or cursor paging, or post_filter"
  }

  func apply(to page: inout Page, view: ListView, memory: inout QuirkMemory) -> Bool {
    guard !page.rows.isEmpty else { return false }
    // The page stays where its cursor points, or the item that it would have repeated lies between its two cursors.
    if page.overlaps {
      let rows = page.isBackward ? page.rows.dropLast() : page.rows.dropFirst()
      page.rows = rows
      page.window = rows
    }
    page.shorten(to: 0)
    if page.strategy == .cursor {
      page.renewedCursor = page.cursor
      page.renewedCursor?.renewal += 1
    }
    memory.promiseMore(after: page)
    return true
  }
}

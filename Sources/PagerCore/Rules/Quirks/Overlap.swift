/// Starts with the last item of the page before, as inclusive cursors do.
struct Overlap: Quirk {
  let name: String = "overlap"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    paging.strategy.isNumbered ? "cursor or keyset paging" : nil
  }

  func apply(to page: inout Page, view: ListView, memory: inout QuirkMemory) -> Bool {
    guard !page.rows.isEmpty, let slot = page.cursor.slot,
      let anchor = view.rows(of: slot, revision: page.cursor.revision)?.first
    else { return false }
    let rows = page.isBackward ? page.rows.lowerBound..<anchor + 1 : anchor..<page.rows.upperBound
    page.rows = rows
    page.window = rows
    page.overlaps = true
    // The repeat takes a place on the page, unless that would leave no room for anything new.
    if rows.count > max(page.size, 2) { page.shorten(to: page.size) }
    return true
  }
}

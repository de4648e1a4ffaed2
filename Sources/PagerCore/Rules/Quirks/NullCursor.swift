/// An empty page that says there is more, and has no cursor to go on from, as a Relay connection with no edges does.
/// Asking for it again at once gets its items.
struct NullCursor: Quirk {
  let name: String = "null-cursor"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    paging.unmetNeedForCursors
      ?? (endpoint.signals.hasEndCursor && endpoint.signals.hasFlag && !endpoint.signals.pointsToNext
        ? nil : "end_cursor and a has-more flag as the only way on")
  }

  func apply(to page: inout Page, view: ListView, memory: inout QuirkMemory) -> Bool {
    guard !memory.isAskedAgain, EmptyPage().apply(to: &page, view: view, memory: &memory) else { return false }
    (page.renewedCursor, page.hasNullCursor) = (nil, true)
    return true
  }
}

import PagerCore
import PagerFormats

/// The scenarios that a source speaks against. A client that would fail them is right for its API.
enum SkipGuess {
  static func outline(for sample: ListSample, onward: [Onward], paging: PagingGuess, route: RouteDraft) -> Outline? {
    var skips: [(names: [String], reason: String)] = []
    let links = onward.compactMap(\.link)
    if !links.isEmpty, links.allSatisfy(\.isAbsolute) { skips.append((["relative-links"], "its links are absolute")) }
    if paging.strategy.isNumbered {
      let isShort = zip(sample.pages, onward).contains { $0.items.count < paging.size.usual && $1.hasMore }
      if sample.isDeclared || !isShort {
        skips.append((["short-page", "empty-page", "trailing-page"], "only its last page is short"))
      }
    } else {
      let pages = sample.pages.map(\.items).uniqued()
      let overlaps = zip(pages, pages.dropFirst()).contains { $0.last != nil && $0.last == $1.first }
      skips.append((overlaps ? ["move-to-tail"] : ["overlap", "move-to-tail"], "a walk gets no item twice"))
    }
    if route.onwardPath != nil, paging.position.segment != nil, paging.strategy == .cursor {
      skips.append((["awkward-cursor"], "its cursors fit in a path"))
    }
    return skips.isEmpty
      ? nil : Outline(.strings(skips.flatMap(\.names)), doubt: "that " + Wording.list(skips.map(\.reason)))
  }
}

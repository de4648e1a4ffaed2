import PagerCore
import PagerFormats

/// Finds the parents whose children a client never asked for.
struct Parents {
  let children: Dataset
  let catalog: ListCatalog
  /// The client's walks of the parents.
  let listings: [Walk]
  let opened: Set<ListKey>

  func unopened(as code: Finding.Code) -> [Finding] {
    guard let dataset = children.parent else { return [] }
    let listings = Dictionary(grouping: listings, by: \.key.list)
    var (parents, ids, count) = ([JSON](), [JSON](), 0)
    var room = Limits.variedLists
    for (key, list) in catalog.lists(of: dataset) {
      // Lists that vary are only owed by a client that has asked for them.
      guard listings[key] != nil || dataset.parent != nil || (listings.isEmpty && key.variation.isEmpty) else {
        continue
      }
      let isOwed = Self.owing(in: list, listedBy: listings[key] ?? [])
      for serial in list.serials(inRows: 0..<room) where isOwed(serial) {
        let (key, own) = catalog.children(children, of: serial, in: list)
        guard own.count > 0, own.source.count > 0, !opened.contains(key) else { continue }
        parents.append(list.id(serial))
        ids += own.ids(inRows: 0..<Finding.exampleLimit - ids.count)
        count += own.count
      }
      room -= min(room, list.count)
    }
    let failed = self.listings.compactMap(\.unrecovered).last { $0.failure != nil }
    let cause = Loss.unopenedParents(
      Examples(ids: parents, count: parents.count), collection: dataset.name, after: failed?.fetch)
    return parents.isEmpty ? [] : [Finding(code, cause, Examples(ids: ids, count: count))]
  }

  /// A parent is not owed if the client's filters leave it out, or the server may have kept it from being sent.
  private static func owing(in list: LiveList, listedBy walks: [Walk]) -> (Int) -> Bool {
    guard !walks.isEmpty else { return { $0 < list.source.count } }
    let hidesNone = walks.map { walk in
      list.version == 0
        && walk.pages.allSatisfy { page in
          let tied = page.anchor?.ties?.rows.count ?? 0
          return !page.hasUnstableTies && tied < 2
            && page.serials.memberCount >= page.window.clamped(to: 0..<page.total).count
        }
    }
    return { serial in
      zip(walks, hidesNone).contains { walk, hidesNone in
        walk.key.query.accepts(serial, in: list)
          && (hidesNone || walk.delivered.contains(serial) || (serial < list.source.count && !walk.isFinished))
      }
    }
  }
}

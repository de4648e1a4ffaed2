import PagerCore
import PagerFormats

/// What is wrong with the items that a client does hold.
extension ListAudit {
  var duplicates: [Finding] {
    holding.finding(.duplicateItem, on: holding.doubled) { serial in
      // A probe that the client threw away may have had it too, but earlier.
      let copies = walks.flatMap(\.pages).holding(IntervalSet(members: [serial])).sorted { $0.request < $1.request }
      let requests = copies.suffix(2).map(\.request)
      guard let one = copies.dropLast().last, let other = copies.last else { return (Excess.addedTwice, requests) }
      guard one.walk == other.walk, let walk = walks.first(where: { $0.key == one.walk }) else {
        return (Excess.overlappingLists, requests)
      }
      if one.key == other.key, let parent = one.walk.list.parentID, walk.returns.count == 1,
        walk.requests.allSatisfy(\.isDelivered)
      {
        return (Excess.parentTwice(parent), requests)
      }
      let pages = walk.pages.filter { $0.request >= one.request }.holding(IntervalSet(members: holding.doubled))
      guard one.key != other.key,
        let again = Excess(repeating: IntervalSet(members: holding.doubled), in: pages, of: list)
      else {
        return (Circling(positionsOf: walk.requests) ?? Excess.refetched, requests)
      }
      return (again, pages.map(\.request))
    }
  }

  /// It may hold what was sent to it for a list that it still shows, and what it made; but not what it deleted.
  var unknown: [Finding] {
    let shown = walks.filter { named != nil || !audit.intent.replaced.contains($0.key) }
    var known = IntervalSet(joining: shown.map(\.sent) + [traffic.created(in: list)])
    if let named, let start = walks.first?.first.moment {
      let revisions = [start.revision, .max]
      known = known.filter { serial in
        named.contains { key in revisions.contains { key.query.accepts(serial, in: list, revision: $0) } }
      }
    }
    let strangers = holding.finding(.unknownItem, on: holding.items.subtracting(known).members) { serial in
      let origin = traffic.exchanges.lastIndex { $0.source === list.source && $0.serials.set.contains(serial) }
      guard let origin else { return (Excess.neverSent(list.source.dataset), []) }
      let page = traffic.exchanges[origin]
      return (
        origin < traffic.start ? Excess.beforeRefresh : .otherList(page.walk, audit.submission.lists), [page.request]
      )
    }
    let writes = traffic.confirmedWrites(to: list)
    let deleted = IntervalSet(writes.flatMap(\.touched.displaced)).intersection(holding.items).filter { !list.has($0) }
    return strangers
      + holding.finding(.unknownItem, on: deleted.members) { _ in
        (Excess.ownDeletion, writes.filter { $0.touched.displaced.contains(where: deleted.overlaps) }.map(\.request))
      }
  }

  /// Rows as they were before the client's own write, or else before a version that it was sent.
  var outdated: [Finding] {
    guard list.revision > 0 else { return [] }
    var own = stale(
      by: traffic.confirmedWrites(to: list).map { ($0.touched.updated, $0.moment, $0.request) }, isOwn: true)
    for index in own.indices { own[index].isViolation = true }
    let pages = wanted.joined().flatMap(\.pages)
    return own.isEmpty ? stale(by: pages.map { ($0.serials.map(\.range), $0.moment, $0.request) }, isOwn: false) : own
  }

  /// Each piece of `news` told the client how some items stood. Only fields that changed are compared, and loosely,
  /// since clients rename and retype.
  private func stale(by news: [(items: [Range<Int>], moment: LiveList.Moment, request: Int)], isOwn: Bool) -> [Finding]
  {
    let (updated, tracking) = (list.updatedItems(), list.source.dataset.tracking)
    var latest: [Int: (revision: Int, request: Int)] = [:]
    for (items, moment, request) in news.sorted(by: { $0.request < $1.request }) {
      for serial in items.flatMap(updated.parts).joined() { latest[serial] = (moment.revision, request) }
    }
    // A client that applies its own write cannot know the stamp that the server gave it.
    let unknowable = isOwn ? [tracking?.updated?.field.path, tracking?.version?.path] : []
    var causes: [(serial: Int, cause: Excess, request: Int)] = []
    for (serial, index) in holding.entries {
      guard let (revision, request) = latest[serial], let row = holding.row(at: index) else { continue }
      let versions = list.revisions(of: serial).map { (revision: $0, item: list.item(serial, revision: $0)) }
      guard let told = versions.dropLast().firstIndex(where: { $0.revision <= revision }) else { continue }
      let field = FieldPath.leaves(of: versions[told].item).first { path, new in
        guard let held = row[path: path], !unknowable.contains(path),
          !isOwn || versions[told + 1].item[path: path] != new
        else { return false }
        let heldVersion = versions.firstIndex { $0.item[path: path].map { Freshness.isSame(held, $0) } == true } ?? 0
        return heldVersion > told
      }
      if let (path, new) = field {
        causes.append((serial, .stale(path, held: row[path: path] ?? .null, new: new, isOwnWrite: isOwn), request))
      }
    }
    return holding.finding(.staleCopy, on: causes.map(\.serial)) { _ in (causes[0].cause, causes.map(\.request)) }
  }
}

import PagerCore
import PagerFormats

/// What is wrong with what a client does hold.
extension Audit {
  var duplicates: Finding? {
    let doubled = holding.doubled
    guard let first = doubled.first else { return nil }
    let list = holding.lists[Int(first.list)]
    let items = IntervalSet(members: doubled.filter { $0.list == first.list }.compactMap(\.serial))
    // A probe that the client threw away may have had them too, but earlier.
    let copies = walks.filter { $0.list === list }.flatMap(\.pages).holding(IntervalSet(members: [first.serial ?? -1]))
      .sorted { $0.request < $1.request }.suffix(2)
    var (cause, requests) = (Excess.Doubling.addedTwice, copies.map(\.request))
    if let (one, other) = zip(copies, copies.dropFirst()).first(where: { _ in true }),
      let walk = walks.first(where: { $0.key == other.walk })
    {
      let pages = walk.pages.filter { $0.request >= one.request }
      if one.walk != other.walk {
        cause = .overlappingLists
      } else if one.key == other.key {
        cause = Circling.fault(inPositionsOf: walk.requests).map { .circled($0.0) } ?? .refetched
      } else if let again = Repeat(of: items, in: pages, list: list) {
        (cause, requests) = (.repeated(again), pages.holding(items).map(\.request))
      }
    }
    return Finding(
      .duplicateItem, Excess.doubled(cause, isTripled: doubled.contains(where: \.isTripled)), holding.examples(doubled),
      requests: requests)
  }

  /// `start` is how many exchanges came before the latest refresh.
  func unknown(refreshedAt start: Int) -> Finding? {
    let strangers = holding.strangers(to: mayHold())
    guard let id = strangers.first.map(holding.id)?.scalarText else { return nil }
    let serials = traffic.lists.compactMapValues { $0.serial(ofID: id) }
    let origin = traffic.exchanges.lastIndex { exchange in
      serials[ObjectIdentifier(exchange.source)].map { serial in exchange.serials.contains { $0.range.contains(serial) }
      }
        == true
    }
    let cause: Excess =
      origin.map {
        $0 < start ? .beforeRefresh : .otherList(traffic.exchanges[$0].walk, isAmongAll: submission.lists == .all)
      }
      ?? .neverSent(idPath: holding.lists[0].source.dataset.idPath)
    return Finding(
      .unknownItem, cause, holding.examples(strangers), requests: origin.map { [traffic.exchanges[$0].request] } ?? [])
  }

  /// Items that the client deleted, or holds as they were before its own write; and those of which it was sent a newer
  /// version than it holds.
  var outdated: [Finding] {
    let sent = Dictionary(grouping: intent.wanted.joined(), by: \.source)
    return holding.lists.indices.flatMap { index -> [Finding] in
      let list = holding.lists[index]
      let (writes, held) = (traffic.confirmedWrites(to: list), holding.serials(in: list))
      let deleted = IntervalSet(writes.flatMap(\.touched.displaced)).intersection(held).filter { !list.has($0) }
      let deletions = writes.filter { $0.touched.displaced.contains(where: deleted.overlaps) }
      var findings =
        deleted.isEmpty
        ? []
        : [Finding(.unknownItem, Excess.ownDeletion, Examples(deleted, in: list), requests: deletions.map(\.request))]
      guard list.revision > 0, holding.hasItems else { return findings }
      let pages = sent[ObjectIdentifier(list.source), default: []].flatMap(\.pages)
      var own = stale(
        in: index, since: writes.map { ($0.touched.updated, $0.moment.revision, $0.request) }, isOwn: true)
      own?.isViolation = true
      findings += [
        own
          ?? stale(
            in: index, since: pages.map { ($0.serials.map(\.range), $0.moment.revision, $0.request) }, isOwn: false)
      ]
      .compactMap { $0 }
      return findings
    }
  }

  /// Each piece of `news` told the client how some items stood at a revision. Only fields that changed are compared, and
  /// loosely, since clients rename and retype.
  private func stale(in index: Int, since news: [(items: [Range<Int>], revision: Int, request: Int)], isOwn: Bool)
    -> Finding?
  {
    let list = holding.lists[index]
    let updated = list.updatedItems()
    var latest: [Int: (revision: Int, request: Int)] = [:]
    for (items, revision, request) in news {
      for serial in items.flatMap(updated.parts).joined() where revision >= latest[serial]?.revision ?? 0 {
        latest[serial] = (revision, request)
      }
    }
    let tracking = list.source.dataset.tracking
    // A client that applies its own write cannot know the stamp that the server gave it.
    let unknowable = isOwn ? [tracking?.updated?.field.path, tracking?.version?.path] : []
    let stale = holding.distinct.filter { $0.list == index }.compactMap {
      entry -> (entry: Holding.Entry, cause: Excess, request: Int)? in
      guard let serial = entry.serial, let (revision, request) = latest[serial], let row = holding.item(of: entry)
      else {
        return nil
      }
      let versions = list.revisions(of: serial).map { (revision: $0, item: list.item(serial, revision: $0)) }
      guard let told = versions.firstIndex(where: { $0.revision <= revision }), told + 1 < versions.count else {
        return nil
      }
      for (path, new) in FieldPath.leaves(of: versions[told].item) where !unknowable.contains(path) {
        guard let held = row[path: path], !isOwn || versions[told + 1].item[path: path] != new,
          let match = versions.firstIndex(where: { $0.item[path: path].map { Freshness.isSame(held, $0) } == true }),
          match > told
        else { continue }
        return (entry, .stale(field: path, held: held, new: new, isOwnWrite: isOwn), request)
      }
      return nil
    }
    return stale.first.map {
      Finding(.staleCopy, $0.cause, holding.examples(stale.map(\.entry)), requests: stale.map(\.request))
    }
  }
}

extension LiveList {
  /// The versions that an item has had, the latest first.
  func revisions(of serial: Int) -> some Sequence<Int> {
    sequence(first: revision(of: serial)) { $0 > 0 ? self.revision(of: serial, upTo: $0 - 1) : nil }
  }
}

import PagerCore

/// What judging showed of how a client reads a collection. `check` aims its scenarios by the baseline's.
package struct Survey: Sendable {
  /// The lists that it wanted, and the ranges that their windows span.
  package internal(set) var owed: [WalkKey]
  package let probes: [WalkKey]
  /// The numbers of the pages that it got items from, and the most that it had of one list.
  package let pagesReached: Set<Int>
  package let pageCount: Int
  /// Whether it loaded a first page again before it went on, and read a third, where a change after the second would show.
  package let reloadsFirstPage: Bool
  /// Set if its filters leave out a part of the list, or of the parents.
  package let part: (list: WalkKey, covered: Int, listed: Int)?

  init(_ families: [[Walk]], among all: [Walk], parents: Parents?) {
    let (wanted, pages) = (Array(families.joined()), families.map { $0.flatMap(\.distinctPages) })
    owed = wanted.map(\.key) + families.flatMap { WalkKey.hulls(of: $0.map(\.key)) }
    probes = Array(Set(all.map(\.key)).subtracting(wanted.map(\.key)))
    (pagesReached, pageCount) = (Set(pages.joined().map(\.number)), pages.map(\.count).max() ?? 0)
    let reloads = wanted.contains { $0.requests.prefix(while: \.isOpening).count { $0.askedSize > 1 } > 1 }
    reloadsFirstPage = reloads && pagesReached.contains(3)
    part =
      [wanted, parents?.listings ?? []].lazy.compactMap { walks in
        let lists = walks.grouped(by: \.source).map(\.members)
        let covered = lists.reduce(0) { $0 + IntervalSet(joining: $1.map(\.sent)).count }
        let listed = lists.reduce(0) { $0 + $1[0].list.count }
        return walks.first { !$0.key.query.filters.isEmpty && covered < listed }.map { ($0.key, covered, listed) }
      }.first
  }
}

/// What `check` needs to know of a client that has no verdict: one that is still running, or that gave up.
extension Traffic {
  package var pages: [PageFetch] { exchanges.map(\.fetch) }

  /// The latest page that brought an item which the client had not had.
  package var latestNewPage: PageFetch? {
    var seen: Set<Int> = []
    return exchanges.filter { $0.isDelivered && $0.serials.members.count { seen.insert($0).inserted } > 0 }.last?.fetch
  }

  /// The latest request that failed or was cancelled, and whose page never came afterwards.
  package var unrecovered: PageFetch? { walks().compactMap(\.unrecovered).max { $0.request < $1.request }?.fetch }

  /// A failure that was retried in its place, and a later, equal one that never was. No page failed twice.
  package var lapse: (retried: PageFetch, last: PageFetch)? {
    let failures = exchanges.filter { $0.failure != nil }
    guard let last = unrecovered, last.failure?.isRefusal == true,
      failures.grouped(by: \.walk).allSatisfy({ Set($0.members.map(\.askedKey)).count == $0.members.count })
    else { return nil }
    let retried = failures.first { failure in
      let next = exchanges.first {
        $0.request > failure.request && $0.walk == failure.walk && ($0.isOpening || $0.askedKey == failure.askedKey)
      }
      return failure.failure?.name == last.failure?.name && next?.askedKey == failure.askedKey
        && next?.isDelivered == true
        && next?.request ?? .max < last.request
    }
    return retried.map { ($0.fetch, last) }
  }

  /// Whether one of these requests brought a version of a row that none before it had.
  package func hasNews(in requests: Range<Int>) -> Bool {
    var seen: Set<[Int]> = []
    let news = exchanges.filter(\.isDelivered).filter { page in
      page.serials.members.count { serial in
        let revision = list(of: page)?.revision(of: serial, upTo: page.moment.revision) ?? 0
        return seen.insert([page.source.identity.hashValue, serial, revision]).inserted
      } > 0
    }
    return news.contains { requests.contains($0.request) }
  }

  /// Whether the last page ends on an id that the client has gone on from before, as that item has moved since.
  package var leadsBack: Bool {
    guard let last = exchanges.last, last.isDelivered, last.hasMore, let serial = last.serials.last?.last,
      let walk = walks().first(where: { $0.key == last.walk })
    else { return false }
    return walk.requests.contains { walk.anchor(of: $0) == serial && $0.anchor?.slot != walk.list.slot(of: serial) }
  }
}

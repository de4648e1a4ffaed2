import PagerCore
import PagerSystem

/// What `check` needs to know of a client besides its verdict, often while it still runs.
package struct Progress {
  private let traffic: Traffic
  private let judge: Judge

  fileprivate init(_ history: History, of judge: Judge, collection: String) {
    traffic = Traffic(history, collection: collection)
    self.judge = judge
  }

  package var conduct: [Finding.Code] { judge.conduct(in: traffic).map(\.code) }
  package var circling: Circling { Circling(traffic) }
  package var roundedPosition: Rounding? { traffic.roundedPosition?.0 }
  package var listCount: Int { Set(traffic.exchanges.map(\.walk)).count }
  package var pages: [PageFetch] { traffic.exchanges.map(\.fetch) }

  /// The latest page that the client had not had. One that removes what it has read gets new items from the same page.
  package var latestNewPage: PageFetch? {
    var seen = IntervalSet()
    return traffic.exchanges.filter { page in
      defer { for stretch in page.serials where page.isDelivered { seen.insert(stretch.range) } }
      return page.isDelivered && !page.serials.set.subtracting(seen).isEmpty
    }.last?.fetch
  }

  /// The latest request that failed or was cancelled, and whose page never came afterwards.
  package var unrecovered: PageFetch? {
    traffic.walks().compactMap(\.unrecovered).max { $0.request < $1.request }?.fetch
  }

  /// Whether the last page ends on an id that the client has gone on from before, as that item has moved since.
  package var leadsBack: Bool {
    guard let walk = traffic.walks().max(by: { $0.last.request < $1.last.request }), walk.last.isDelivered,
      walk.last.hasMore, let serial = walk.last.serials.last?.last
    else { return false }
    return walk.requests.contains { page in
      page.anchor?.ties == nil
        && page.anchor?.slot.map { walk.list.serial(inSlot: $0) == serial && $0 != walk.list.slot(of: serial) } == true
    }
  }

  /// The highest bound on the stamp in these requests, if each had one and it could let a row through.
  package func upperBound(in requests: Range<Int>) -> Int? {
    let own = traffic.exchanges.filter { requests.contains($0.request) }
    guard let tracking = own.first?.source.dataset.tracking, !own.allSatisfy({ tracking.isEmpty(range: $0.walk) })
    else {
      return nil
    }
    return tracking.upperBound(of: own)
  }
}

extension Judge {
  /// `isRecent` looks only at the latest requests, which takes no longer as they grow.
  package func progress(in collection: String, isRecent: Bool = false) -> Progress {
    Progress(isRecent ? history.recent : history, of: self, collection: collection)
  }

  /// The highest time that a change has stamped a row with, in milliseconds since 1970.
  package var latestStamp: Int? { current.values.compactMap(\.latestStamp).max() }
}

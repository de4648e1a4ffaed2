import PagerCore
import PagerHTTP
import PagerSystem

/// A request for a page, with how it ended.
@dynamicMemberLookup
struct PageExchange {
  let fetch: PageFetch
  fileprivate(set) var ending: Delivery.Ending?
  fileprivate(set) var endTime: Nanoseconds = .max
  /// The latest request that had come by then.
  fileprivate(set) var endedAfter: Int = .max

  subscript<Value>(dynamicMember path: KeyPath<PageFetch, Value>) -> Value { fetch[keyPath: path] }

  /// Whether the client got the page.
  var isDelivered: Bool { ending == .written && fetch.failure == nil }
  /// First pages with the same side begin at the same place, whatever their size.
  var side: Int { fetch.key.isBackward ? -2 : fetch.key.position }
}

/// What a history says about one collection.
package struct Traffic {
  private(set) var exchanges: [PageExchange] = []
  private(set) var refusals: [History.Refusal] = []
  /// The ids that the client was told are not there.
  private(set) var notFound: [String] = []
  /// The first exchange since the client last replaced what it shows.
  private(set) var start: Int = 0
  /// By the source of their list.
  private var writes: [ObjectIdentifier: [History.Write]] = [:]
  /// The other requests whose replies arrived.
  private var answered: Set<Int> = []
  private let history: History

  /// A refresh whose first page failed replaced nothing, unless the client emptied its list for it.
  init(_ history: History, collection: String, holdsAny: Bool = true) {
    self.history = history
    var refreshes: [Int] = []
    for record in history.records {
      switch record {
      case .fetch(let fetch) where fetch.walk.list.collection == collection:
        exchanges.append(PageExchange(fetch: fetch))
      case .refusal(let refusal) where refusal.endpoint.collection == collection: refusals.append(refusal)
      case .write(let write): writes[write.source.identity, default: []].append(write)
      case .notFound(let id, collection): notFound.append(id)
      case .refresh where refreshes.last != exchanges.count: refreshes.append(exchanges.count)
      case .ending(let request, let ending, let time):
        let index = exchanges.indices.partitionPoint { exchanges[$0].request >= request }
        if index < exchanges.count, exchanges[index].request == request, let latest = exchanges.last?.request {
          (exchanges[index].ending, exchanges[index].endTime, exchanges[index].endedAfter) = (ending, time, latest)
        } else if ending == .written, !writes.isEmpty {
          answered.insert(request)
        }
      default: continue
      }
    }
    let openings = zip(refreshes, refreshes.dropFirst() + [exchanges.count]).map {
      exchanges[$0..<$1].filter(\.isOpening)
    }
    start =
      openings.lastIndex { !holdsAny || $0.isEmpty || $0.contains(where: \.isDelivered) }.map { refreshes[$0] } ?? 0
  }

  /// Those that were read, each as it was at the client's last request for it.
  var lists: [LiveList] { exchanges.uniqued(by: \.source.identity).compactMap(list) }

  func list(of exchange: PageExchange) -> LiveList? { history.lists[exchange.source.identity] }

  /// In the order that they began, from some exchange on.
  func walks(from start: Int = 0) -> [Walk] {
    exchanges[start...].grouped(by: \.walk).compactMap { _, requests in
      list(of: requests[0]).map { Walk(requests, list: $0) }
    }
  }

  func writes(to list: LiveList) -> [History.Write] { writes[list.source.identity] ?? [] }

  /// Those that the client knows to have been made.
  func confirmedWrites(to list: LiveList) -> [History.Write] {
    writes(to: list).filter { answered.contains($0.request) }
  }

  func created(in list: LiveList) -> IntervalSet { IntervalSet(writes(to: list).flatMap(\.touched.inserted)) }
}

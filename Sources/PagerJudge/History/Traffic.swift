import PagerCore
import PagerHTTP
import PagerSystem

/// A request for a page, with how it ended.
@dynamicMemberLookup
struct Exchange {
  let fetch: PageFetch
  fileprivate(set) var ending: Delivery.Ending?
  fileprivate(set) var endTime: Nanoseconds = .max
  /// The latest request that had come by then.
  fileprivate(set) var endedAfter: Int = .max

  subscript<Value>(dynamicMember path: KeyPath<PageFetch, Value>) -> Value { fetch[keyPath: path] }

  /// Whether the client got the page.
  var isDelivered: Bool { ending == .written && fetch.failure == nil }
}

/// What a history says about one collection.
struct Traffic {
  private(set) var exchanges: [Exchange] = []
  private(set) var refusals: [History.Refusal] = []
  /// By the source of their list. One whose reply did not arrive is a change that the client cannot count on.
  private(set) var writes: [ObjectIdentifier: [(write: History.Write, isConfirmed: Bool)]] = [:]
  /// The ids that the client was told are not there.
  private(set) var notFound: [String] = []
  /// How many exchanges came before each announced refresh.
  private(set) var refreshes: [Int] = []
  let lists: [ObjectIdentifier: LiveList]

  init(_ history: History, collection: String) {
    lists = history.lists
    var latest = 0
    var pendingWrites: [Int: (source: ObjectIdentifier, index: Int)] = [:]
    for record in history.records {
      switch record {
      case .fetch(let fetch) where fetch.walk.list.collection == collection:
        exchanges.append(Exchange(fetch: fetch))
        latest = fetch.request
      case .refusal(let refusal) where refusal.endpoint.collection == collection: refusals.append(refusal)
      case .write(let write) where write.source.dataset.name == collection:
        let source = ObjectIdentifier(write.source)
        pendingWrites[write.request] = (source, writes[source]?.count ?? 0)
        writes[source, default: []].append((write, false))
      case .notFound(let id, collection): notFound.append(id)
      case .ending(let request, let ending, let time):
        if let (source, index) = pendingWrites.removeValue(forKey: request) {
          writes[source]?[index].isConfirmed = ending == .written
        }
        let index = exchanges.indices.partitionPoint { exchanges[$0].request >= request }
        guard index < exchanges.count, exchanges[index].request == request else { continue }
        (exchanges[index].ending, exchanges[index].endTime, exchanges[index].endedAfter) = (ending, time, latest)
      case .refresh: refreshes.append(exchanges.count)
      default: continue
      }
    }
  }

  /// Where the exchanges begin that what the client shows must come from. A refresh whose first page failed replaced
  /// nothing, unless the client emptied its list for it.
  func startOfLatestRefresh(holdsAny: Bool) -> Int {
    var end = exchanges.count
    for start in refreshes.uniqued().reversed() {
      let openings = exchanges[start..<end].filter(\.isOpening)
      guard holdsAny, !openings.isEmpty, !openings.contains(where: \.isDelivered) else { return start }
      end = start
    }
    return 0
  }

  /// In the order that they began.
  func walks(in range: some RangeExpression<Int> = 0...) -> [Walk] {
    exchanges[range].grouped(by: \.walk).compactMap { _, requests in
      lists[ObjectIdentifier(requests[0].source)].map { Walk(requests, list: $0) }
    }
  }

  func writes(to list: LiveList) -> [History.Write] { writes[ObjectIdentifier(list.source)]?.map(\.write) ?? [] }

  func created(in list: LiveList) -> IntervalSet { IntervalSet(writes(to: list).flatMap(\.touched.inserted)) }

  /// The writes that the client knows to have been made.
  func confirmedWrites(to list: LiveList) -> [History.Write] {
    writes[ObjectIdentifier(list.source)]?.filter(\.isConfirmed).map(\.write) ?? []
  }
}

extension History {
  /// The collection whose pages were last asked for, of those that are wanted.
  func latestCollection(where isWanted: (Dataset) -> Bool = { _ in true }) -> String? {
    records.reduce(nil) { latest, record in
      guard case .fetch(let fetch) = record, isWanted(fetch.source.dataset) else { return latest }
      return fetch.source.dataset.name
    }
  }
}

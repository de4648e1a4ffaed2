import PagerCore
import PagerSystem

/// A request whose parameters do not follow from the one before.
struct Drift {
  let cause: Misconduct
  let requests: [Int]
  /// The lists that it is a fault in.
  let walks: [WalkKey]

  /// `walks` are all those of the traffic.
  static func all(in traffic: Traffic, walks: [Walk]) -> [Drift] {
    let own = walks.flatMap { resizings(in: $0) + repeatedParameters(in: $0) }
    return (own + changesOfList(in: traffic, walks: walks)).sorted { $0.requests.last ?? 0 < $1.requests.last ?? 0 }
  }

  /// A later page of a list whose first page was not asked for, or a cursor that such a list refused.
  private static func changesOfList(in traffic: Traffic, walks: [Walk]) -> [Drift] {
    let byEndpoint = Dictionary(grouping: traffic.exchanges, by: \.endpoint.name)
    func previous(at endpoint: Endpoint, before request: Int) -> Exchange? {
      let all = byEndpoint[endpoint.name] ?? []
      return all[..<all.indices.partitionPoint { all[$0].request >= request }].last
    }
    let families = Dictionary(grouping: walks, by: \.key.withoutRanges)
    let entered = walks.compactMap { walk -> Drift? in
      let first = walk.first
      guard !first.isOpening, let before = previous(at: first.endpoint, before: first.request),
        // Pages that are sent together can arrive in any order.
        !walk.requests.contains(where: { $0.isOpening && $0.arrival - first.arrival < .second }),
        // An id or a key means the same in a narrower window, as when a client fills a gap.
        first.strategy != .keyset
          || families[walk.key.withoutRanges]?.prefix(while: { $0 !== walk }).contains(where: {
            $0.key.contains(walk.key)
          }) != true
      else { return nil }
      return Drift(
        cause: .otherList(after: before.fetch, walk.key), requests: [before.request, first.request],
        walks: [before.walk, walk.key])
    }
    let starts = Dictionary(uniqueKeysWithValues: walks.map { ($0.key, $0.first.request) })
    return entered
      + traffic.refusals.compactMap { refusal in
        guard refusal.error.code == .invalidCursor, let key = refusal.walk, starts[key] ?? .max > refusal.request,
          let before = previous(at: refusal.endpoint, before: refusal.request)
        else { return nil }
        return Drift(
          cause: .otherList(after: before.fetch, key), requests: [before.request, refusal.request], walks: [before.walk]
        )
      }
  }

  /// The next numbered page, or a retry, at another size, so that it does not meet any page that the client has.
  private static func resizings(in walk: Walk) -> [Drift] {
    guard walk.first.strategy == .page, walk.requests.contains(where: { $0.askedSize != walk.first.askedSize }) else {
      return []
    }
    var (starts, ends) = (Set<Int>(), Set<Int>())
    return zip(walk.requests, walk.requests.dropFirst()).compactMap { before, page in
      if before.failure == nil {
        starts.insert(before.window.lowerBound)
        ends.insert(before.window.upperBound)
      }
      guard page.number == before.number + (before.failure == nil ? 1 : 0), page.number > 1, page.size != before.size,
        ![before.size, before.askedSize].contains(page.askedSize), !ends.contains(page.window.lowerBound),
        !starts.contains(page.window.upperBound) || starts.contains(0)
      else { return nil }
      return Drift(
        cause: .resized(after: before.fetch, to: page.size), requests: [before.request, page.request], walks: [walk.key]
      )
    }
  }

  private static func repeatedParameters(in walk: Walk) -> [Drift] {
    walk.requests.compactMap { request in
      request.repeatedParameter.map { Drift(cause: .repeated($0), requests: [request.request], walks: [walk.key]) }
    }
  }
}

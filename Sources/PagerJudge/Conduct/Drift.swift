import PagerCore
import PagerSystem

/// Finds requests whose parameters do not follow from the one before.
struct Drift {
  let traffic: Traffic
  let walks: [Walk]
  let isJudged: (WalkKey) -> Bool

  var findings: [Finding] {
    let own = walks.filter { isJudged($0.key) }.flatMap { walk in
      resizings(in: walk)
        + walk.requests.compactMap { page in page.repeatedParameter.map { (.repeated($0), [page.request]) } }
    }
    return (changesOfList + own).map { Finding(.parameterDrift, $0, requests: $1) }
  }

  /// A later page of a list whose first page was not asked for, or a cursor that such a list refused.
  private var changesOfList: [(Misconduct, [Int])] {
    let families = Dictionary(grouping: walks, by: \.key.withoutRanges)
    let entered = walks.filter { walk in
      // Pages that are sent together can arrive in any order.
      guard !walk.requests.contains(where: { $0.isOpening && $0.arrival - walk.first.arrival < .second }) else {
        return false
      }
      // An id or a key means the same in a narrower window, as when a client fills a gap.
      let earlier = families[walk.key.withoutRanges, default: []].prefix { $0 !== walk }
      // After a new bound, an offset may step over the ties that the last page ended with.
      if walk.first.strategy == .offset, let before = earlier.last,
        walk.first.window.lowerBound <= min(before.last.serials.memberCount, before.last.size - 1)
      {
        return false
      }
      return walk.first.strategy != .keyset || !earlier.contains { $0.key.contains(walk.key) }
    }
    let starts = Dictionary(uniqueKeysWithValues: walks.map { ($0.key, $0.first.request) })
    let refused = traffic.refusals.filter { $0.error.code == .invalidCursor }.compactMap { refusal in
      refusal.walk.flatMap { starts[$0] ?? .max > refusal.request ? ($0, refusal.endpoint, refusal.request) : nil }
    }
    let byEndpoint = Dictionary(grouping: traffic.exchanges, by: \.endpoint.name)
    return (entered.map { ($0.key, $0.first.endpoint, $0.first.request) } + refused).compactMap {
      key, endpoint, request in
      let all = byEndpoint[endpoint.name] ?? []
      let before = all[..<all.indices.partitionPoint { all[$0].request >= request }].last
      guard let before, isJudged(before.walk) || isJudged(key) else { return nil }
      return (.otherList(after: before.fetch, key), [before.request, request])
    }
  }

  /// The next numbered page, or a retry, at another size, so that it does not meet any page that the client has.
  private func resizings(in walk: Walk) -> [(Misconduct, [Int])] {
    guard walk.first.strategy == .page else { return [] }
    var (starts, ends) = (Set<Int>(), Set<Int>())
    return zip(walk.requests, walk.requests.dropFirst()).compactMap { before, page in
      if before.failure == nil {
        starts.insert(before.window.lowerBound)
        ends.insert(before.window.upperBound)
      }
      guard page.size != before.size, page.number == before.number + (before.failure == nil ? 1 : 0), page.number > 1,
        ![before.size, before.askedSize].contains(page.askedSize), !ends.contains(page.window.lowerBound),
        !starts.contains(page.window.upperBound) || starts.contains(0)
      else { return nil }
      return (.resized(after: before.fetch, to: page.size), [before.request, page.request])
    }
  }
}

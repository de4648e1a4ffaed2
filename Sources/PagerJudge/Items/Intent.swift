import PagerCore
import PagerFormats

/// Which of the lists that a client asked for it wanted, as far as the items that it kept can tell.
struct Intent {
  /// Each is the windows on one list, in the order that they began.
  private(set) var wanted: [[Walk]] = []
  /// Searches that a later one replaced, of which the client should hold nothing.
  private(set) var replaced: Set<WalkKey> = []
  /// Lists that were paged through and thrown away whole.
  private(set) var discarded: [Walk] = []
  private let holdings: [ObjectIdentifier: IntervalSet]
  private let isCertain: (WalkKey) -> Bool

  /// `isCertain` picks out lists that were wanted whatever the client holds.
  init(_ walks: [Walk], held: [ObjectIdentifier: IntervalSet], isCertain: @escaping (WalkKey) -> Bool) {
    (holdings, self.isCertain) = (held, isCertain)
    // Every parent's children are wanted, so their lists are no rivals.
    for (_, rivals) in walks.grouped(by: \.key.list.parentID) { choose(among: rivals) }
  }

  private mutating func choose(among rivals: [Walk]) {
    let families = rivals.grouped(by: \.key.withoutRanges).map(\.members)
    let own = itemsOnlyIn(families)
    var chosen = families.indices.filter { index in
      own[index].meets(held(families[index][0].list)) || families[index].contains { isCertain($0.key) }
    }
    if chosen.isEmpty { chosen = [closest(of: families)] }
    let windows = chosen.map { wantedWindows(among: families[$0]) }
    let latestWhole = windows.lastIndex { $0.allSatisfy { $0.isFinished && unheld(of: $0).isEmpty } } ?? 0
    for (place, index) in chosen.enumerated() {
      if place < latestWhole, Self.wasLeft(windows[place]), !families[index].contains(where: { isCertain($0.key) }) {
        replaced.formUnion(families[index].map(\.key))
      } else {
        wanted.append(windows[place])
      }
    }
    for index in Set(families.indices).subtracting(chosen).sorted() {
      let (family, list) = (families[index], families[index][0].list)
      let lost = own[index].within(0..<family[0].first.moment.serialBound)
      if family.flatMap(\.distinctPages).count > 1, !Self.wasLeft(family), lost.members.contains(where: list.has) {
        discarded.append(family[0])
      }
    }
  }

  /// One page that added nothing is a probe, if it is not all of its window or if that spans the next.
  private func wantedWindows(among windows: [Walk]) -> [Walk] {
    guard windows.count > 1 else { return windows }
    let own = itemsOnlyIn(windows.map { [$0] })
    func spansNeighbour(_ index: Int) -> Bool {
      [index - 1, index + 1].filter(windows.indices.contains).contains { windows[index].key.contains(windows[$0].key) }
    }
    var isWanted = windows.enumerated().map { index, window in
      isCertain(window.key) || own[index].meets(held(window.list)) || window.distinctPages.count > 1
        || (window.isFinished && !spansNeighbour(index))
    }
    // Empty windows alone say nothing of where the client's items came from. A page of one item asks for a count.
    let isAnyWanted = isWanted.contains(true)
    let filled = windows.indices.filter { windows[$0].requests.contains { $0.total > 0 } }
    let candidates = isAnyWanted ? filled.filter { windows[$0].first.askedSize > 1 } : Array(windows.indices)
    if !candidates.isEmpty, !filled.contains(where: { isWanted[$0] }) {
      isWanted[candidates[closest(of: candidates.map { [windows[$0]] })]] = true
    }
    return windows.indices.filter { isWanted[$0] }.map { windows[$0] }
  }

  /// A failure is a better explanation for a list that is only half there than a search that was given up.
  private static func wasLeft(_ windows: [Walk]) -> Bool {
    !windows.contains { $0.isFinished || $0.unrecovered?.failure != nil }
  }

  /// For each group of walks of one list, the items that no other group sent.
  private func itemsOnlyIn(_ groups: [[Walk]]) -> [IntervalSet] {
    let sent = groups.map { $0.count == 1 ? $0[0].sent : IntervalSet(joining: $0.map(\.sent)) }
    let shared = Dictionary(grouping: groups.indices) { groups[$0][0].source }.mapValues { indices in
      indices.count == 1 ? IntervalSet() : IntervalSet.overlap(of: indices.map { sent[$0] })
    }
    return groups.indices.map { sent[$0].subtracting(shared[groups[$0][0].source] ?? IntervalSet()) }
  }

  /// The group whose items differ least from the client's. Of equals, one that was finished, and then the latest.
  private func closest(of groups: [[Walk]]) -> Int {
    let ranks = groups.map { walks in
      let kept = IntervalSet(joining: walks.map(\.sent)).intersection(held(walks[0].list)).count
      let difference = IntervalSet(joining: walks.map(unheld)).count - kept
      return (difference, walks.contains(where: \.isFinished) ? 0 : 1, -(walks.map(\.last.request).max() ?? 0))
    }
    return ranks.indices.min { ranks[$0] < ranks[$1] } ?? 0
  }

  private func held(_ list: LiveList) -> IntervalSet { holdings[list.source.identity] ?? IntervalSet() }

  private func unheld(of walk: Walk) -> IntervalSet { walk.delivered.subtracting(held(walk.list)) }
}

import PagerCore

/// What a client owes, read from all of its walks of a collection and from what it holds.
struct Debt {
  /// A list that is owed even where no walk covers it.
  struct Span {
    enum Reason {
      case betweenWindows, baseline, named
    }

    let key: WalkKey
    let reason: Reason
    /// The walks that it began and ended with. Empty if its list was never asked for.
    let walks: [Reading]
  }

  /// In the order that they began.
  private(set) var owed: [Reading] = []
  private(set) var spans: [Span] = []
  /// Searches that a later one replaced, of which the client should hold nothing.
  private(set) var replaced: [Reading] = []
  /// If lists are named, nothing outside them is owed.
  let named: [WalkKey]?
  private let held: [IntervalSet]
  private let knownProbes: Set<WalkKey>

  /// `held` has the client's items for each list.
  init(_ walks: [Reading], held: [IntervalSet], named: [WalkKey]?, alsoOwed: [WalkKey], knownProbes: Set<WalkKey>) {
    self.knownProbes = knownProbes
    self.held = held
    self.named = named
    guard let named else {
      let families = Set(walks.map(\.family))
      let alsoOwed = alsoOwed.filter { families.contains($0.withoutRanges) }
      infer(from: walks, certain: Set(alsoOwed))
      spans += alsoOwed.map { key in
        Span(key: key, reason: .baseline, walks: walks.filter { $0.family == key.withoutRanges })
      }
      return
    }
    let relevant = walks.filter { walk in named.contains { $0.list == walk.key.list } }
    let certain = relevant.map(\.key).filter { key in
      named.contains { $0.list == key.list && $0.query.filters == key.query.filters }
    }
    infer(from: relevant, certain: Set(certain))
    replaced = []
    spans = named.map { key in Span(key: key, reason: .named, walks: walks.filter { $0.key.list == key.list }) }
  }

  /// `certain` are owed whatever the client holds.
  private mutating func infer(from walks: [Reading], certain: Set<WalkKey>) {
    guard walks.first?.ledger.first.source.dataset.parent != nil else {
      return infer(amongRivals: walks, certain: certain)
    }
    // Every parent's children are owed, so their lists do not replace one another.
    for (_, siblings) in walks.grouped(by: \.list) { infer(amongRivals: siblings, certain: certain) }
  }

  private mutating func infer(amongRivals walks: [Reading], certain: Set<WalkKey>) {
    let families = walks.grouped(by: \.family).map(\.members)
    var owedFamilies = Self.families(families, withOwnItemIn: held).map { index, hasOwnItem in
      (walks: families[index], hasOwnItem: hasOwnItem, isCertain: families[index].contains { certain.contains($0.key) })
    }
    .filter { $0.hasOwnItem || $0.isCertain }
    if owedFamilies.isEmpty, let best = bestFit(among: families) { owedFamilies = [(best, false, false)] }

    let windows = owedFamilies.map { owedWindows(among: $0.walks, certain: certain) }
    let latestWhole = windows.lastIndex { $0.allSatisfy { $0.isFinished && misses(of: $0) == 0 } } ?? 0
    for (index, family) in owedFamilies.enumerated() {
      // A failure is a better explanation for a list that is only half there than a search that was given up.
      let wasLeft = !windows[index].contains { $0.isFinished || $0.record.conduct.unrecovered != nil }
      if index < latestWhole, wasLeft, !family.isCertain {
        replaced += family.walks
        continue
      }
      owed += windows[index]
      spans += WalkKey.hulls(of: windows[index].map(\.key)).map { hull, members in
        Span(key: hull, reason: .betweenWindows, walks: members.map { windows[index][$0] })
      }
    }
    owed.sort { $0.record.firstRequest < $1.record.firstRequest }
  }

  /// Whether the client holds an item that only that family sent.
  private static func families(_ families: [[Reading]], withOwnItemIn held: [IntervalSet]) -> [(
    index: Int, hasOwnItem: Bool
  )] {
    let sent = families.map { IntervalSet(joining: $0.map(\.sent)) }
    let shared = Dictionary(grouping: families.indices) { families[$0][0].list }.mapValues {
      IntervalSet.overlap(of: $0.map { sent[$0] })
    }
    return families.indices.map { index in
      let list = families[index][0].list
      return (index, sent[index].subtracting(shared[list] ?? IntervalSet()).meets(held[list]))
    }
  }

  private func owedWindows(among windows: [Reading], certain: Set<WalkKey>) -> [Reading] {
    guard windows.count > 1 else { return windows }
    let shared = IntervalSet.overlap(of: windows.map(\.sent))
    let owed = windows.filter { window in
      certain.contains(window.key) || window.sent.subtracting(shared).meets(held[window.list])
        || (window.isFinished && !windows.contains { $0 !== window && window.key.contains($0.key) })
    }
    // Empty windows alone say nothing of where the client's items came from.
    let explains = owed.contains { $0.sent.meets(held[$0.list]) }
    guard !explains else { return owed }
    let best =
      bestFit(
        among: windows.filter { !$0.sent.isEmpty && (owed.isEmpty || !knownProbes.contains($0.key)) }.map { [$0] })?
      .first ?? windows[windows.count - 1]
    return windows.filter { window in window === best || owed.contains { $0 === window } }
  }

  /// The one whose items differ least from the client's. Of equals, one that was finished, and then the latest.
  private func bestFit(among candidates: [[Reading]]) -> [Reading]? {
    let heldCount = held.reduce(0) { $0 + $1.count }
    func rank(_ walks: [Reading]) -> (Int, Int, Int) {
      let sent = IntervalSet(joining: walks.map(\.sent))
      let own = held[walks[0].list]
      // What came only in a broken reply may be held, but is not missed.
      let missed = IntervalSet(joining: walks.map(\.ledger.fetched.all)).subtracting(own)
      let difference = missed.count + heldCount - sent.intersection(own).count
      return (difference, walks.contains(where: \.isFinished) ? 0 : 1, -(walks.map(\.record.latestRequest).max() ?? 0))
    }
    return candidates.map { (walks: $0, rank: rank($0)) }.min { $0.rank < $1.rank }?.walks
  }

  private func misses(of walk: Reading) -> Int { walk.ledger.fetched.all.subtracting(held[walk.list]).count }
}

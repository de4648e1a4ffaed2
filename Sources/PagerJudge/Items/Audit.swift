import PagerCore
import PagerFormats

/// Holds what a client has against what its walks of one collection make it owe.
struct Audit {
  let judge: Judge
  let traffic: Traffic
  let submission: Submission
  let walks: [Walk]
  let intent: Intent
  /// If lists are named, nothing outside them is owed.
  private let named: [ListKey: [WalkKey]]?
  private let holdings: [Holding]
  private let unknown: [Finding]

  init(_ walks: [Walk], in traffic: Traffic, named: [WalkKey]?, submission: Submission, judge: Judge) {
    (self.judge, self.traffic, self.submission, self.walks) = (judge, traffic, submission, walks)
    let walksOf = Dictionary(grouping: walks, by: \.source)
    var (holdings, unknown) = Holding.all(of: submission.ids ?? IDList(), in: traffic.lists)
    // With no ids to go by, the client is taken to hold what it fetched.
    for index in holdings.indices where submission.ids == nil {
      holdings[index].items = IntervalSet(
        joining: walksOf[holdings[index].list.source.identity]?.map(\.delivered) ?? [])
    }
    let held = Dictionary(uniqueKeysWithValues: holdings.map { ($0.list.source.identity, $0.items) })
    // A client cannot finish a list that is gone, and may throw away what it had of one.
    let refused = Set(traffic.refusals.filter { $0.error.code == .notFound }.compactMap(\.walk?.list))
    let orphans = walks.filter { judge.orphans.contains($0.source) }
    let gone = Set(orphans.filter { refused.contains($0.key.list) || held[$0.source]?.isEmpty == true }.map(\.key.list))
    let named = named.map { Dictionary(grouping: $0.filter { !gone.contains($0.list) }, by: \.list) }
    let alsoOwed = Set(submission.alsoOwed)
    intent = Intent(
      walks.filter { !gone.contains($0.key.list) && (named == nil || named?[$0.key.list] != nil) }, held: held
    ) {
      key in named?[key.list]?.contains { $0.query.filters == key.query.filters } ?? alsoOwed.contains(key)
    }
    (self.holdings, self.unknown, self.named) = (holdings, unknown, named)
  }

  func holding(of list: LiveList) -> Holding? { holdings.first { $0.list.source === list.source } }

  func findings() throws -> [Finding] {
    let walksOf = Dictionary(grouping: walks, by: \.source)
    let wanted = Dictionary(grouping: intent.wanted, by: \.[0].source)
    var findings = try holdings.flatMap { holding in
      let (source, walks) = (holding.list.source.identity, walksOf[holding.list.source.identity] ?? [])
      let named = named.map { named in walks.first.flatMap { named[$0.key.list] } ?? [] }
      let fetched = holding.items.subtracting(traffic.created(in: holding.list))
      return try ListAudit(
        audit: self, holding: holding, walks: walks, wanted: wanted[source] ?? [], named: named, fetched: fetched
      ).findings()
    }
    let asked = Set(walks.map(\.key.list))
    let unasked = (named ?? [:]).filter { !asked.contains($0.key) }.flatMap(\.value).sorted {
      Phrases.list($0) < Phrases.list($1)
    }
    findings += unasked.map { Finding(.stoppedEarly, Loss.neverAsked($0), count: 0) }
    for walk in intent.discarded where named == nil {
      findings.append(Finding(.discardedList, Doubt.discarded(walk.key), requests: [walk.first.request]))
    }
    return findings + unknown
  }
}

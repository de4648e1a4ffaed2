import PagerCore
import PagerFormats

extension Judge {
  /// The highest time that a change has stamped a row with, in milliseconds since 1970.
  package var latestStamp: Int? { syncs.compactMap(\.list.latestStamp).max() }

  /// The highest bound on the stamp that the latest run sent, if each of its requests had one.
  package func upperBound(on collection: String) -> Int? {
    let bounds = syncs.filter { $0.ledger.key.collection == collection }.compactMap(\.ledger.upperBound)
    return bounds.contains { $0 == nil } ? nil : bounds.compactMap { $0?.time }.max()
  }

  package func hasDeliveredPage(of collection: String) -> Bool {
    syncs.contains { $0.ledger.key.collection == collection && $0.ledger.hasDeliveredAny }
  }

  func syncVerdict(on submission: Submission) throws -> Verdict {
    let tracked = engine.config.datasets.filter { $0.hasStamps }
    let latest = walks.last { walk in tracked.contains { $0.name == walk.key.list.collection } }?.key.list.collection
    let dataset = try (submission.collection ?? latest).map(engine.config.dataset(named:)) ?? tracked.first
    guard let dataset, let tracking = dataset.tracking, tracking.updated != nil else {
      throw APIError(
        .invalidBody, "sync needs a collection with the key updated, which names the time of a row's last change")
    }
    var submission = submission
    try submission.readItems(idPath: dataset.idPath)
    let named = try submission.namedLists(among: engine.config.pagings(of: dataset.name))
    guard hasDeliveredPage(of: dataset.name) else { return Verdict([nothingToJudge(submission)]) }
    let lists = syncs.filter { $0.ledger.key.collection == dataset.name }.sorted {
      $0.ledger.questions.first?.request ?? 0 < $1.ledger.questions.first?.request ?? 0
    }
    let judge = try SyncJudge(
      lists, tracking: tracking, writes: writes, named: named, submission: submission, views: engine.views)
    var findings = judge.findings
    if let catalog, named == nil,
      let unopened = Parents(children: dataset, catalog: catalog, walks: walks, opened: Set(lists.map(\.ledger.key)))
        .unopened(submission: submission)
    {
      findings.insert(Finding(.missingRow, unopened.message, count: unopened.count, ids: unopened.ids), at: 0)
    }
    if judge.owesNothing {
      findings.append(
        Finding(.nothingToFetch, "The lists that the client asked for are empty, so nothing was tested.", count: 0))
    }
    var survey = Survey()
    survey.isEveryChangeHidden = judge.isEveryChangeHidden
    return Verdict(findings.filter { !submission.ignored.contains($0.code) }, survey: survey)
  }
}

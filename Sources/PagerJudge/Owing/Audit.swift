import PagerCore
import PagerFormats

/// Holds a client's items against its debt, walk by walk.
struct Audit {
  let submission: Submission
  let holding: Holding
  let walks: [Reading]
  let debt: Debt
  /// For each list. With no ids to go by, the client is taken to hold what it fetched.
  private let held: [IntervalSet]
  private let views: ViewCache
  /// The lists as they are now, by their source, if a client can ask for their items one by one.
  private let askable: [ObjectIdentifier: LiveList]

  /// `orphans` are lists whose parent has been deleted, each with whether the client was refused a page of it.
  init(
    _ records: [WalkRecord], named: [WalkKey]?, writes: [ObjectIdentifier: OwnWrites], orphans: [ListKey: Bool],
    askable: [ObjectIdentifier: LiveList],
    submission: Submission, views: ViewCache
  ) {
    let (walks, lists) = Reading.all(records, writes: writes)
    self.walks = walks
    self.submission = submission
    self.views = views
    self.askable = askable
    holding = Holding(submission.ids ?? IDList(), lists: lists)
    held =
      submission.ids != nil
      ? holding.serials
      : lists.indices.map { list in
        IntervalSet(joining: walks.filter { $0.list == list }.map(\.ledger.fetched.all))
      }
    // A client cannot finish a list that is gone, and may throw away what it had of one.
    let gone = Set(
      walks.filter { [held] walk in orphans[walk.key.list].map { $0 || held[walk.list].isEmpty } == true }.map(
        \.key.list))
    debt = Debt(
      walks.filter { !gone.contains($0.key.list) }, held: held, named: named?.filter { !gone.contains($0.list) },
      alsoOwed: submission.scope == .all ? submission.trial?.alsoOwed ?? [] : [],
      knownProbes: submission.trial?.probes ?? [])
  }

  var survey: Survey {
    var survey = Survey()
    survey.owed = debt.owed.map(\.key) + debt.spans.filter { $0.reason == .betweenWindows }.map(\.key)
    survey.probes = walks.filter { walk in !debt.owed.contains { $0 === walk } }.map(\.key)
    survey.pagesReached = Set(debt.owed.flatMap(\.ledger.coverage.earlyPageNumbers))
    survey.reloadsFirstPage = survey.pagesReached.contains(3) && debt.owed.contains { $0.ledger.firstPageLoads > 1 }
    survey.itemsSent = debt.owed.grouped(by: \.list).reduce(0) {
      $0 + IntervalSet(joining: $1.members.map(\.sent)).count
    }
    survey.hasDeepList = walks.contains(where: \.ledger.coverage.isDeep)
    return survey
  }

  /// What was sent and not kept, kept out of order, or never fetched. `refusal` is the latest wrong request.
  func findings(refusal: (request: Int, error: APIError)?) throws -> [Finding] {
    var findings: [Finding] = []
    var isAnythingOwed = false
    for list in holding.lists.indices {
      let owed = debt.owed.filter { $0.list == list }
      let sent = IntervalSet(joining: walks.filter { $0.list == list }.map(\.sent))
      // A client that holds an item has it, whichever walk brought it.
      var settled = IntervalSet(
        joining: owed.flatMap { [$0.ledger.fetched.all, $0.ledger.withheld.all] } + [
          sent.union(created(in: list)).intersection(holding.serials[list])
        ])
      let judges = try judges(of: owed, in: list, refusal: refusal)
      findings += Self.findings(of: judges, settled: &settled)
      isAnythingOwed =
        isAnythingOwed || judges.contains { $0.firstView.count > 0 } || holding.lists[list].count == 0 && !owed.isEmpty
      for span in debt.spans where span.walks.first?.list == list {
        let missing = try required(in: span).subtracting(settled)
        settled = settled.union(missing)
        if !missing.isEmpty { findings.append(finding(for: missing, in: span)) }
      }
    }
    for span in debt.spans where span.walks.isEmpty {
      findings.append(
        Finding(.stoppedEarly, "The list with \(Phrases.list(span.key)) was never asked for.", count: 0).caused(
          by: "never asked"))
    }
    if submission.trial != nil, !isAnythingOwed, let key = debt.owed.first?.key {
      let message =
        "The list with \(Phrases.list(key)) is empty, although the collection is not, so nothing was tested. Have the client ask for values that the data has."
      findings.append(Finding(.nothingToFetch, message, count: 0))
    }
    return findings
  }

  /// What the client made itself counts as sent to it.
  func created(in list: Int) -> IntervalSet { writes(in: list)?.created.all ?? IntervalSet() }

  func writes(in list: Int) -> OwnWrites? { walks.first { $0.list == list }?.writes }

  /// Whether an item is in one of the lists that were named.
  func isNamed(_ serial: Int, in list: Int) -> Bool {
    debt.named == nil
      || debt.spans.contains { span in
        guard let first = span.walks.first, first.list == list else { return false }
        return [first.ledger.first, holding.lists[list]].contains { span.key.query.accepts(serial, in: $0) }
      }
  }

  private func judges(of owed: [Reading], in list: Int, refusal: (request: Int, error: APIError)?) throws -> [ItemJudge]
  {
    let spans = debt.spans.filter { $0.reason == .named && $0.walks.first?.list == list }
    let limit = debt.named == nil ? nil : IntervalSet(joining: try spans.map(required(in:)))
    return try owed.grouped(by: \.family).flatMap { _, windows in
      // An item has stayed only if it is still there when the last window has been read.
      let last = Self.latestList(of: windows)
      let pages = windows.reduce(0) { $0 + $1.ledger.coverage.newPages.count }
      return try windows.indices.map { index in
        let context = ItemJudge.Context(
          last: last, lastKnowable: askable[ObjectIdentifier(last.source)] ?? last, limit: limit,
          nextWindow: windows.dropFirst(index + 1).first?.record, hasRivals: walks.count > 1,
          pagesOfOtherWindows: pages - windows[index].ledger.coverage.newPages.count,
          refusal: refusal.flatMap { refusal in
            // A client that opens another window after a refusal has not taken it for the end.
            windows[index...].allSatisfy { $0.record.latestRequest < refusal.request } ? refusal : nil
          })
        return try ItemJudge(windows[index], in: context, holding: holding, submission: submission, views: views)
      }
    }
  }

  /// Each item is reported once, by the latest window that owed it, and not at all if any finds an innocent reading.
  private static func findings(of judges: [ItemJudge], settled: inout IntervalSet) -> [Finding] {
    var dropped = IntervalSet()
    let gaps = judges.map { [settled] in $0.gaps(apartFrom: settled) }
    var explained = IntervalSet(joining: zip(judges, gaps).map { $0.serials(atRows: $1.shifted) })
    // A list that was read in two orders can be kept in either.
    let hasOneOrder = judges.allSatisfy {
      WalkKey($0.walk.key, filters: []) == WalkKey(judges[0].walk.key, filters: [])
    }
    var findings = judges.flatMap {
      [$0.dropped(apartFrom: &dropped), hasOneOrder ? $0.wrongOrder : nil, $0.servedTwice]
    }
    for (judge, gaps) in zip(judges, gaps).reversed() {
      let told = judges.count > 1 ? judge.rowMap.rows(of: explained) : IntervalSet()
      let (skipped, beyond) = (gaps.skipped.subtracting(told), gaps.beyond.subtracting(told))
      findings += [
        judge.skippedItems(skipped), judge.stoppedEarly(beyond, reached: gaps.reached), judge.shiftedPast(gaps.shifted),
      ]
      if judges.count > 1 { explained = explained.union(judge.serials(atRows: skipped.union(beyond))) }
    }
    settled = IntervalSet(joining: [settled] + judges.map(\.required))
    return findings.compactMap { $0 }
  }

  private func required(in span: Debt.Span) throws -> IntervalSet {
    guard let first = span.walks.first?.ledger.first else { return IntervalSet() }
    let query = span.key.query
    return ItemJudge.stayed(
      from: try views.view(of: first, query), to: try views.view(of: Self.latestList(of: span.walks), query),
      isPlain: query.isPlain && span.walks.allSatisfy(\.key.query.isPlain)
    ).subtracting(span.walks[0].writes?.excused(in: query) ?? IntervalSet())
  }

  private static func latestList(of walks: [Reading]) -> LiveList {
    walks.map(\.ledger.last).reduce(walks[0].ledger.last) { $1.version > $0.version ? $1 : $0 }
  }

  private func finding(for missing: IntervalSet, in span: Debt.Span) -> Finding {
    let examples = Examples(missing, in: span.walks[0].ledger.first)
    let opening = "\(examples.subject("was", "were")) never fetched:"
    let requests = span.walks.map(\.record.firstRequest)
    switch span.reason {
    case .betweenWindows:
      let message =
        "\(opening) no window that the client read holds \(examples.them), although there are windows on both sides. Start each "
        + "window where the one before it ended. If the gap is meant, name the list with \(submission.spellingOfParameters)."
      return examples.finding(.skippedItem, message, requests: requests).caused(by: "between windows")
    case .baseline, .named:
      let failed = span.walks.compactMap(\.record.conduct.unrecovered).last
      let source = span.reason == .named ? "the named list holds" : "in the baseline, the client's windows covered"
      let cause = failed.map {
        " Request \($0.request) got \($0.failure), and was not tried again. Retry it, or stop with an error."
      }
      let message =
        "\(opening) \(source) \(examples.them), but in this run no request did."
        + (cause ?? " Read on to the end of the range, past windows that are empty or short.")
      return examples.finding(.stoppedEarly, message, requests: requests).caused(
        by: failed == nil ? "range" : Finding.Cause.failure)
    }
  }
}

import PagerCore
import PagerFormats

/// Required items that were never fetched, sorted by whose doing that was.
extension ItemJudge {
  /// Rows of the first view.
  struct Gaps {
    var skipped: IntervalSet = IntervalSet()
    var beyond: IntervalSet = IntervalSet()
    var shifted: IntervalSet = IntervalSet()
    /// From the first item fetched to the last.
    var reached: Range<Int> = 0..<0
  }

  /// `settled` are the items that the client has had, or could not have.
  func gaps(apartFrom settled: IntervalSet) -> Gaps {
    let coverage = ledger.coverage
    let missing = rowMap.rows(of: required.subtracting(settled)).within(scopeRows)
    guard !missing.isEmpty else { return Gaps() }
    let hidden = missing.intersection(rowMap.rows(of: ledger.hidden.all))
    let rows = missing.subtracting(hidden)
    let start = ledger.startWindow.lowerBound
    // Where ties are shuffled, the items that came do not show how far the client went.
    let fetched =
      ledger.hasUnstableTies ? coverage.coveredRows.all : rowMap.rows(of: ledger.fetched.intersection(required))
    let reached = fetched.bounds ?? start..<start
    let between = rows.within(
      (coverage.hasReachedStart ? 0 : reached.lowerBound)..<(coverage.endRow == nil ? reached.upperBound : .max))
    let skipped = IntervalSet(between.ranges.filter(isClientsGap(coverage.gaps)))
    let beyond = submission.scope == .visited ? IntervalSet() : rows.subtracting(between)
    return Gaps(skipped: skipped, beyond: beyond, shifted: between.subtracting(skipped).union(hidden), reached: reached)
  }

  private var scopeRows: Range<Int> {
    switch submission.scope {
    case .all, .visited: 0..<Int.max
    case .forward: ledger.startWindow.lowerBound..<Int.max
    case .backward: 0..<ledger.startWindow.upperBound
    }
  }

  /// Tells whether the client left a run of rows out, as opposed to the list moving them past it.
  private func isClientsGap(_ gaps: IntervalSet) -> (Range<Int>) -> Bool {
    if ledger.coverage.hasServerMovedPositions { return { _ in false } }
    if ledger.hasUnstableTies { return { _ in !gaps.isEmpty } }
    guard ledger.hasListChanged, ledger.strategy.isNumbered else { return { _ in true } }
    return { rows in
      // The gap may have been left at any time, so it is looked for wherever the run has been.
      let now = lastView.rows(of: firstView.slot(at: rows.lowerBound))?.lowerBound ?? rows.lowerBound
      return gaps.overlaps(min(rows.lowerBound, now)..<max(rows.upperBound, now + rows.count))
    }
  }

  func skippedItems(_ rows: IntervalSet) -> Finding? {
    guard let gap = rows.ranges.first else { return nil }
    let examples = examples(rows: rows)
    if let (request, paging) = ledger.partialKey {
      let fields = Wording.printable(Wording.list(paging.key?.terms.map(\.field.name) ?? []))
      let message =
        "\(examples.subject("was", "were")) never fetched: request \(request) had only part of the key in \(Wording.quoted(paging.position[0])), so "
        + "every item that ties on that was passed over. Send the whole key of the last item: \(fields)."
      return examples.finding(.skippedItem, message, requests: [request]).caused(by: "partial key")
    }
    let neighbours = [gap.lowerBound - 1, gap.upperBound].filter((0..<firstView.count).contains)
    let serials = IntervalSet(members: neighbours.map { firstView.serial(at: $0) })
    let requests = ledger.pages.records(holding: serials).map(\.lastRequest)
    let place = requests.isEmpty ? "" : " beside \(Phrases.requests(requests))"
    let failure = walk.record.conduct.unrecovered.map {
      " Request \($0.request) for page \($0.page) got \($0.failure)."
    }
    let remedy =
      switch ledger.strategy {
      case .page: "Go on to the next page only when this one has arrived, and fetch a page that failed again."
      case .offset: "Move the offset by the number of items received, and only when they have arrived."
      case .cursor, .keyset: "Always go on from the position that the last good reply gave."
      }
    return examples.finding(
      .skippedItem,
      "\(examples.subject("was", "were")) never fetched: the client left a gap\(place).\(failure ?? "") \(remedy)",
      requests: requests
    ).caused(by: failure == nil ? "" : Finding.Cause.failure)
  }

  func shiftedPast(_ rows: IntervalSet) -> Finding? {
    guard !rows.isEmpty else { return nil }
    let (examples, changes) = (examples(rows: rows), ledger.changes)
    let removals = changes.filter { $0.effect != .insert }
    let causes = removals.isEmpty ? changes : removals
    let explanation =
      if ledger.hasUnstableTies {
        "the server orders items that tie in the sort afresh for each request. Add a unique field, such as the id, to the sort."
      } else if rows.meets(rowMap.rows(of: ledger.hidden.all)) {
        "a page ended among items with the same key, and the next began past all of them. If every item matters, go on "
          + "from just before the last value and drop the repeats, or use a key with a unique field."
      } else if !causes.isEmpty, causes.allSatisfy(\.isByClient), ledger.strategy.isNumbered {
        "\(Phrases.changes(causes)), which moved the later ones forward. Take what you remove off the offset, or ask for "
          + "the same page again."
      } else {
        "\(causes.isEmpty ? "the server changed its page size" : Phrases.changes(causes)), so the list moved under the "
          + "reader. If every item matters, use cursors or a stable sort, overlap the pages, or walk again when the total changes."
      }
    var finding = examples.finding(
      .shiftedPast, "\(examples.subject("was", "were")) never sent, although the client left no gap: \(explanation)",
      requests: causes.map(\.request))
    finding.isViolation = submission.isStrict
    return finding
  }
}

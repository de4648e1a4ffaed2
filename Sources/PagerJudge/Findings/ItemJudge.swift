import PagerCore
import PagerFormats

/// Compares what a client kept with what was in one walk's list and what that walk sent.
struct ItemJudge {
  /// What the other walks mean for this one.
  struct Context {
    /// The list when the last of its windows had been read.
    let last: LiveList
    /// The latest that the client can know of: asking for an item may show that it has gone since.
    let lastKnowable: LiveList
    /// If set, no other item is owed.
    let limit: IntervalSet?
    let nextWindow: WalkRecord?
    /// Whether there are other walks, so that it took inference to find this one owed.
    let hasRivals: Bool
    let pagesOfOtherWindows: Int
    /// A wrong request that came after its last one.
    let refusal: (request: Int, error: APIError)?
  }

  let walk: Reading
  let ledger: ItemLedger
  let context: Context
  let submission: Submission
  /// The list at the walk's first page. Rows here are rows of this view.
  let firstView: ListView
  let lastView: ListView
  let rowMap: RowMap
  /// The items that were in the list, unmoved, from the first page to the last.
  let required: IntervalSet
  private let holding: Holding

  init(_ walk: Reading, in context: Context, holding: Holding, submission: Submission, views: ViewCache) throws {
    self.walk = walk
    self.context = context
    self.holding = holding
    self.submission = submission
    ledger = walk.ledger
    firstView = try views.view(of: ledger.first, walk.key.query)
    lastView = try views.view(of: context.last, walk.key.query)
    rowMap = RowMap(firstView)
    let stayed = Self.stayed(
      from: firstView, to: lastView, isPlain: walk.key.query.isPlain && context.nextWindow == nil)
    required = (context.limit.map(stayed.intersection) ?? stayed).subtracting(
      walk.writes?.excused(in: walk.key.query) ?? IntervalSet())
  }

  /// Unless the view `isPlain`, an update can move an item as surely as a move does.
  static func stayed(from first: ListView, to last: ListView, isPlain: Bool) -> IntervalSet {
    let slots = first.slotSet(in: 0..<first.count).intersection(last.slotSet(in: 0..<last.count))
    let updated = isPlain ? IntervalSet() : last.list.updatedItems(after: first.list.revision)
    return first.list.serials(in: slots.ranges.map(Stretch.init)).set.subtracting(updated)
  }

  var held: IntervalSet { holding.serials[walk.list] }

  func serials(atRows rows: IntervalSet) -> IntervalSet {
    IntervalSet(joining: rows.ranges.map(firstView.serialSet))
  }

  /// Items in list order, as far as the first view has them.
  func examples(_ serials: IntervalSet) -> Examples {
    let rows = rowMap.rows(of: serials)
    return rows.count < serials.count ? Examples(serials, in: lastView.list) : examples(rows: rows)
  }

  func examples(rows: IntervalSet) -> Examples {
    Examples(
      ids: rows.members.prefix(Finding.exampleLimit).map { firstView.list.id(firstView.serial(at: $0)) },
      count: rows.count)
  }

  /// `reported` are those that another walk has named, and gains these.
  func dropped(apartFrom reported: inout IntervalSet) -> Finding? {
    guard submission.ids != nil else { return nil }
    let recent = ledger.pages.recentCertain
    var owed = recent.union(ledger.pages.merged.all).intersection(required)
    // A client that starts over may throw away all that it had, and then not get it all again.
    let earlier = owed.subtracting(ledger.fetchedInTraversal.all)
    let mayHaveDiscarded =
      submission.scope == .visited || (ledger.hasListChanged && ledger.coverage.hasTraversalReachedEnd)
    if ledger.traversal > 0, mayHaveDiscarded, !earlier.meets(held) { owed = owed.subtracting(earlier) }
    // A probe, or a page fetched ahead of the last, is rightly discarded, and a change can leave items only in those.
    if ledger.hasListChanged, ledger.strategy.isNumbered, !submission.isStrict {
      let spare = [
        ledger.pages.sentInReplacedOpening, ledger.coverage.nearestEnd.map(ledger.pages.sent) ?? IntervalSet(),
      ]
      for items in spare where !items.meets(held) { owed = owed.subtracting(items) }
    }
    let leftOff = endOfLastPage
    var lost = owed.subtracting(held).subtracting(reported).subtracting(
      submission.scope == .visited ? leftOff : IntervalSet())
    let known = context.lastKnowable
    if known.version > context.last.version || known.source.dataset.tracking?.deleted != nil {
      lost = IntervalSet(members: lost.members.filter { known.has($0) && !known.isMarkedDeleted($0) })
    }
    guard !lost.isEmpty else { return nil }
    reported = reported.union(lost)
    if ledger.isMergedRecordDoubtful, !lost.meets(recent) {
      return Finding(
        .tooMuchToTrack,
        "Pages were fetched again after a change, too long after their first fetch to compare the two replies.")
    }
    let examples = examples(lost)
    let requests = ledger.pages.records(holding: lost).map(\.lastRequest)
    let source = requests.isEmpty ? "" : " in the reply to \(Phrases.requests(requests))"
    let (cause, advice) =
      if context.hasRivals, !walk.sentAlone.meets(held), !walk.sentAlone.isEmpty {
        (
          Finding.Cause.wholeList,
          "Nothing was kept of the list with \(Phrases.list(walk.key)). Add to the items of earlier lists, do not replace them; or if "
            + "the client does not want that one, name those that it wants with \(submission.spellingOfParameters)."
        )
      } else if held.count >= 100, held.count % 100 == 0, rowMap.rows(of: lost).bounds?.lowerBound == held.count {
        (
          "cap",
          "The client keeps exactly the first \(Wording.count(held.count, "item")), which looks like a cap. Remove it, or stop with an error there."
        )
      } else if lost.subtracting(leftOff).isEmpty {
        (
          Finding.Cause.cut,
          "Keep all of the last page; or if the client wants only the first items, use \(submission.spelling(of: "scope", "visited"))."
        )
      } else {
        ("", "Add a page's items before you test for the end, and drop only items whose id you already hold.")
      }
    return examples.finding(
      .droppedItem, "\(examples.subject("was", "were")) sent\(source) but not kept. \(advice)", requests: requests
    ).caused(by: cause)
  }

  var wrongOrder: Finding? {
    let placed = required.subtracting(ledger.floating.all).subtracting(walk.sent.subtracting(walk.sentAlone))
      .intersection(context.hasRivals ? walk.sent : required)
      .subtracting(walk.writes?.unplaced(in: walk.key.query) ?? IntervalSet())
    var previous: (serial: Int, row: Int)?
    var falls = Tally<(before: Int, after: Int)>()
    var rises = 0
    for entry in holding.distinct where entry.list == walk.list {
      guard let serial = entry.serial, placed.contains(serial), let row = rowMap.row(of: serial) else { continue }
      if let previous { if row < previous.row { falls.add((previous.serial, serial)) } else { rises += 1 } }
      previous = (serial, row)
    }
    guard let (before, after) = falls.examples.first, !(ledger.coverage.isBackward && rises == 0) else { return nil }
    func name(_ serial: Int) -> String { Examples(ids: [lastView.list.id(serial)], count: 1).names }
    return Finding(
      .wrongOrder,
      "\(name(after)) comes after \(name(before)), but is before it in the list. Put each page in its own place, not in the "
        + "order that replies arrive, and keep the order of its items. If the client keeps a set, a table or a sorted "
        + "list on purpose, use \(submission.spelling(of: "ignore", "wrong-order")).", count: falls.count,
      ids: falls.examples.map { lastView.list.id($0.after) },
      requests: ledger.pages.records(holding: IntervalSet(members: [before, after])).map(\.lastRequest))
  }

  var servedTwice: Finding? {
    guard let first = ledger.repeats.first else { return nil }
    let examples = examples(ledger.repeated.all)
    let them = first.serials.count < examples.count ? "the first of them" : examples.them
    return examples.finding(
      .servedTwice, "The server repeated \(examples.names). \(first.explanation(them: them))",
      requests: ledger.repeats.flatMap { [$0.earlierRequest ?? 0, $0.request] })
  }

  /// The items that the client left off the far end of the page that it went furthest with, unless that is all of them.
  /// One that moved there may be held from an earlier page.
  private var endOfLastPage: IntervalSet {
    let coverage = ledger.coverage
    let edges =
      [Array(coverage.furthest.serials.members.reversed())]
      + (coverage.isBackward ? [Array(coverage.nearest.serials.members)] : [])
    return IntervalSet(
      members: edges.flatMap { fromEnd in
        fromEnd.contains(where: held.contains) ? fromEnd.prefix { !held.contains($0) || !required.contains($0) } : []
      })
  }
}

extension ItemLedger.Repeat {
  func explanation(them: String) -> String {
    let cause = quirk ?? (causes.isEmpty ? "it overlaps a page that was already fetched" : Phrases.changes(causes))
    return "Request \(request) repeated \(them) because \(cause)."
  }
}

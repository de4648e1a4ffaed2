import PagerCore
import PagerFormats

/// Looks in a connector's requests for why the right version of a row is not in its destination.
struct SyncDiagnosis {
  private typealias Asking = SyncLoss.Asking

  let serial: Int
  /// As it is now.
  let list: LiveList
  /// For that list.
  let requests: [Exchange]
  let tracking: Tracking
  let submission: Submission
  /// Whether all that the client holds came in its last run.
  let holdsOnlyLastRun: Bool

  private var item: JSON { list.item(serial) }
  private var time: Int { tracking.time(of: item) ?? 0 }
  private var hasChanged: Bool { list.revision(of: serial) > 0 }

  var cause: SyncLoss {
    let stamp = tracking.updated?.field.value(in: item).scalarText ?? ""
    let deliveries = requests.holding(IntervalSet(members: [serial])).filter(\.isDelivered)
    if let page = deliveries.first(where: { $0.moment.revision >= list.revision(of: serial) }) {
      return SyncLoss(reason: whyThrownAway(asking(page)), asking: asking(page), wasSent: true, stamp: stamp)
    }
    let (reason, asking) = whyNeverAskedFor
    return SyncLoss(
      reason: reason, asking: asking, wasSent: false, wasInList: asking.map { refusing($0).isEmpty } ?? false,
      stamp: stamp)
  }

  private func asking(_ exchange: Exchange) -> Asking {
    Asking(page: exchange.fetch, run: submission.run(of: exchange.request))
  }

  private func whyThrownAway(_ delivery: Asking) -> SyncLoss.Reason {
    if let ending = submission.ending(ofRun: delivery.run) { return .unsaved(ending) }
    if holdsOnlyLastRun, delivery.run != submission.runs.count { return .lastRunOnly }
    guard hasChanged else { return .unwritten }
    if tracking.isDeleted(item) { return .deletion }
    let earlier = requests.filter {
      $0.isDelivered && submission.run(of: $0.request) < delivery.run && $0.moment.revision > 0
    }
    let hasSeenLater = earlier.contains { page in
      page.serials.members.contains { tracking.time(of: list.item($0, revision: page.moment.revision)) ?? 0 > time }
    }
    if hasSeenLater { return .belowBookmark }
    return delivery.page.walk.query.filters.contains { $0.isLowerBound && time(of: $0) == time }
      ? .atBookmark : .oldCopy
  }

  private var whyNeverAskedFor: (SyncLoss.Reason, Asking?) {
    let asked = askedSinceChange
    guard let first = asked.first else {
      return (
        requests[0].walk.list.parentID.map { .parentUnchanged($0) } ?? .silent(hasRuns: !submission.runs.isEmpty), nil
      )
    }
    let early = submission.ending(ofRun: first.run - 1).map(SyncLoss.Reason.earlyBookmark)
    if let wide = asked.last(where: { refusing($0).isEmpty }) { return (early ?? whyPageUnread, wide) }
    let below = asked.last { refusing($0).allSatisfy(\.isUpperBound) }
    let above = asked.first { refusing($0).contains(where: \.isLowerBound) }
    if let below, let above {
      let isOnBoth = WalkKey.isOnExclusiveBounds(serial, in: list, of: [below.page.walk, above.page.walk])
      return (.betweenWindows(below, isOnBothBounds: isOnBoth), above)
    }
    let asking = above ?? below ?? first
    return (
      refusing(asking).first(where: \.isLowerBound).map { why(passedBy: $0, early: early) } ?? whyCutOff(asking), asking
    )
  }

  /// The lists of the first run that began after the row last changed and ended well.
  private var askedSinceChange: [Asking] {
    let changed = hasChanged ? list.log.records(after: 0).last?.request ?? 0 : 0
    let runs = requests.map(asking).grouped(by: \.run).map { run, members in
      // Outside a check there are no runs, so all that came after the change is taken for one.
      members.filter { run > 0 || $0.page.request > changed }.uniqued(by: \.page.walk)
    }
    return runs.first { $0.first.map { $0.page.request > changed && submission.ending(ofRun: $0.run) == nil } == true }
      ?? []
  }

  private var whyPageUnread: SyncLoss.Reason {
    let ties = hasChanged ? list.updatedItems().members.count { tracking.time(of: list.item($0)) == time } : 0
    return ties > 3 ? .ties(ties) : requests[0].strategy.isNumbered && list.version > 0 ? .offsets : .pageUnread
  }

  private func whyCutOff(_ asking: Asking) -> SyncLoss.Reason {
    guard !tracking.isEmpty(range: asking.page.walk) else { return .emptyRange }
    let bounds = requests.grouped { submission.run(of: $0.request) }.map { tracking.upperBound(of: $0.members) }
    return bounds.count > 1 && bounds[0] != nil && Set(bounds).count == 1 ? .frozenBound : .upperBound
  }

  private func why(passedBy bound: ListQuery.Filter, early: SyncLoss.Reason?) -> SyncLoss.Reason {
    guard let (field, spelling) = tracking.updated, bound.field.path == field.path else {
      return .otherField(bound.field.name)
    }
    guard let lead = time(of: bound).map({ $0 - time }), lead + time < list.latestStamp.map({ $0 + 600_000 }) ?? .max
    else { return .futureBound }
    if let early { return early }
    guard hasChanged else { return .lateStart }
    if lead <= spelling.tick, time == list.latestStamp { return .boundary }
    if let lag = tracking.commitLag, time <= (list.latestStamp ?? 0) - lag / spelling.tick * spelling.tick {
      return .lateCommit(lag: lag)
    }
    return .passedBookmark
  }

  private func time(of bound: ListQuery.Filter) -> Int? { tracking.updated?.spelling.time(of: bound.operand) }

  private func refusing(_ asking: Asking) -> [ListQuery.Filter] {
    asking.page.walk.query.filters.filter { !$0.accepts(list.value(of: $0.field, serial)) }
  }
}

extension Submission {
  /// From 1; 0 when there are no runs.
  func run(of request: Int) -> Int { runs.isEmpty ? 0 : 1 + runs.count { $0.lastRequest < request } }

  func ending(ofRun run: Int) -> String? { runs.indices.contains(run - 1) ? runs[run - 1].ending : nil }
}

extension Tracking {
  /// The highest bound on the stamp among these requests, if each has one.
  func upperBound(of requests: [Exchange]) -> Int? {
    let highest = requests.map(\.walk).uniqued().map { bounds(of: $0, where: \.isUpperBound).min() }
    return highest.contains(nil) ? nil : highest.compactMap { $0 }.max()
  }

  /// Whether its upper bound on the stamp lies before its lower one.
  func isEmpty(range key: WalkKey) -> Bool {
    bounds(of: key, where: \.isUpperBound).min() ?? .max < (bounds(of: key, where: \.isLowerBound).max() ?? 0) - 1
  }

  private func bounds(of key: WalkKey, where isWanted: (ListQuery.Filter) -> Bool) -> [Int] {
    key.query.filters.filter { isWanted($0) && $0.field.path == updated?.field.path }.compactMap { bound in
      updated?.spelling.time(of: bound.operand).map { $0 - (bound.comparison == .less ? 1 : 0) }
    }
  }
}

import PagerCore
import PagerFormats

/// Looks in a connector's requests for why the right version of a row is not in its destination.
struct SyncDiagnosis {
  private typealias Asking = SyncLoss.Asking

  let serial: Int
  let audit: SyncAudit

  private var list: LiveList { audit.list }
  private var requests: [PageExchange] { audit.requests }
  private var tracking: Tracking { audit.tracking }
  private var submission: Submission { audit.submission }
  private var item: JSON { list.item(serial) }
  private var time: Int { tracking.time(of: item) ?? 0 }
  private var hasChanged: Bool { list.revision(of: serial) > 0 }

  /// The request after which the list last changed, if the row has.
  private var lastChange: Int { hasChanged ? list.log.records(after: 0).last?.request ?? 0 : 0 }

  var cause: SyncLoss {
    let pages = requests.holding(IntervalSet(members: [serial]))
    if let page = pages.first(where: { $0.isDelivered && $0.moment.revision >= list.revision(of: serial) }).map(asking)
    {
      return SyncLoss(reason: whyThrownAway(page), asking: page, stamp: nil)
    }
    let (reason, asking) = whyNeverAskedFor
    return SyncLoss(reason: reason, asking: asking, stamp: tracking.updated?.field.value(in: item).scalarText ?? "")
  }

  private func asking(_ exchange: PageExchange) -> Asking { (exchange.fetch, submission.run(of: exchange.request)) }

  private func whyThrownAway(_ delivery: Asking) -> SyncLoss.Reason {
    if let ending = submission.ending(ofRun: delivery.run) { return .unsaved(ending) }
    let holdsOnlyLastRun = audit.holding.items.subtracting(audit.deliveredInLastRun).isEmpty
    if holdsOnlyLastRun, delivery.run != submission.runs.count { return .lastRunOnly }
    guard hasChanged else { return .unwritten }
    if tracking.isDeleted(item) { return .deletion }
    let earlier = requests.filter { $0.isDelivered && asking($0).run < delivery.run && $0.moment.revision > 0 }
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
      return (requests[0].walk.list.parentID.map { .parentUnchanged($0) } ?? .silent, nil)
    }
    let early = submission.ending(ofRun: first.run - 1).map(SyncLoss.Reason.earlyBookmark)
    if let ending = submission.ending(ofRun: first.run - 1), lastChange >= submission.runs[first.run - 2].lastRequest {
      return (.resumedWider(ending), first)
    }
    if let wide = asked.last(where: { refusing($0).isEmpty }) { return (early ?? whyPageUnread, wide) }
    let below = asked.last { refusing($0).allSatisfy(\.isUpperBound) }
    if let below, below.page.stamps.least - 1 > below.page.stamps.most { return (.emptyRange, below) }
    let above = requests.map(asking).first {
      $0.page.request >= first.page.request && refusing($0).contains(where: \.isLowerBound)
    }
    if let below, let above {
      let isOnBoth = WalkKey.isOnExclusiveBounds(serial, in: list, of: [below.page.walk, above.page.walk])
      return (.betweenWindows(below, isOnBothBounds: isOnBoth), above)
    }
    let asking = above ?? below ?? first
    let bound = refusing(asking).first(where: \.isLowerBound)
    return (bound.map { why(passedBy: $0, early: early) } ?? whyCutOff(), asking)
  }

  /// The lists of the first run that began after the row last changed and ended well.
  private var askedSinceChange: [Asking] {
    let changed = lastChange
    let runs = requests.map(asking).grouped(by: \.run).map { run, members in
      // Outside a check there are no runs, so all that came after the change is taken for one.
      members.filter { run > 0 || $0.page.request > changed }.uniqued(by: \.page.walk)
    }
    return runs.first { $0.first.map { $0.page.request > changed && submission.ending(ofRun: $0.run) == nil } == true }
      ?? []
  }

  private var whyPageUnread: SyncLoss.Reason {
    if requests.grouped(by: { submission.run(of: $0.request) }).contains(where: {
      $0.members.last.map { $0.isDelivered && $0.serials.isEmpty && $0.hasMore } == true
    }) {
      return .emptyPage
    }
    let ties = hasChanged ? list.updatedItems().members.count { tracking.time(of: list.item($0)) == time } : 0
    return ties > 3 ? .ties(ties) : requests[0].strategy.isNumbered && list.version > 0 ? .offsets : .pageUnread
  }

  private func whyCutOff() -> SyncLoss.Reason {
    let bounds = requests.grouped { submission.run(of: $0.request) }.map { $0.members.map(\.stamps.most).max() }
    return bounds.count > 1 && bounds[0] != .max && Set(bounds).count == 1 ? .frozenBound : .upperBound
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

extension PageFetch {
  /// The bounds that it put on the stamp, in milliseconds since 1970.
  package var stamps: (least: Int, most: Int) {
    guard let (field, spelling) = source.dataset.tracking?.updated else { return (0, .max) }
    return walk.query.filters.filter { $0.isRange && $0.field.path == field.path }.reduce((0, .max)) { bounds, filter in
      guard let time = spelling.time(of: filter.operand) else { return bounds }
      return filter.isLowerBound
        ? (max(bounds.0, time), bounds.1) : (bounds.0, min(bounds.1, filter.comparison == .less ? time - 1 : time))
    }
  }
}

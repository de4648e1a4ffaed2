import PagerCore

/// Looks in a walk for why its client lost what it did.
struct Diagnosis {
  private typealias Reason = (cause: any Cause, requests: [Int])

  let audit: WalkAudit
  let losses: WalkAudit.Losses
  /// The windows on its list, and which of them it is.
  let windows: [Walk]
  let index: Int
  /// The items that no other walk sent.
  let alone: IntervalSet

  private var walk: Walk { audit.walk }
  private var pages: [PageExchange] { losses.reading.pages }

  var findings: [Finding] {
    func finding(_ code: Finding.Code, _ rows: IntervalSet, _ why: @autoclosure () -> Reason) -> Finding? {
      guard !rows.isEmpty, case (let cause, let requests) = why() else { return nil }
      let ids = rows.members.prefix(Finding.exampleLimit).map { walk.list.id(audit.view.serial(at: $0)) }
      var code = code
      if case Loss.leftWindow = cause { code = .skippedItem }
      var items = Examples(ids: ids, count: rows.count)
      items.serials = audit.serials(at: rows)
      return Finding(code, cause, items, requests: requests)
    }
    return [
      finding(.droppedItem, losses.dropped, whyDropped), finding(.skippedItem, losses.skipped, whySkipped),
      finding(.skippedItem, losses.belowNewer, (Loss.belowNewer, pages.filter(\.isOpening).suffix(1).map(\.request))),
      finding(.skippedItem, losses.displaced, whyShifted(isOwnDoing: true)),
      finding(.stoppedEarly, losses.beyond, whyStopped),
      finding(.shiftedPast, losses.shifted, whyShifted(isOwnDoing: false)), servedTwice,
    ].compactMap { $0 }
  }

  private var servedTwice: Finding? {
    let pages = pages.filter { !$0.isPastEnd }
    guard pages.reduce(0, { $0 + $1.serials.memberCount }) > losses.reading.items.count else { return nil }
    let items = pages.repeatedItems
    return Excess(repeating: items, in: pages.holding(items), of: walk.list).map {
      Finding(.servedTwice, $0, Examples(items, in: walk.list), requests: pages.holding(items).map(\.request))
    }
  }

  private var whyDropped: Reason {
    let (dropped, count) = (audit.serials(at: losses.dropped), audit.held.count)
    let cause: Loss =
      if audit.context.audit.walks.count > 1, !alone.isEmpty, !alone.meets(audit.held) {
        .listNotKept(walk.key)
      } else if count >= 100, count % 100 == 0, losses.dropped.bounds?.lowerBound == count {
        .keptCap(count)
      } else if losses.dropped.subtracting(audit.leftOff(in: losses)).isEmpty {
        .cutLastPage
      } else {
        // The same page may have come again with other items, and taken the place of the first reply.
        pages.reversed().uniqued(by: \.key).holding(dropped).isEmpty ? .replacedPage : .notKept
      }
    return (cause, pages.holding(dropped).map(\.request))
  }

  private var whySkipped: Reason {
    if let page = walk.pages.first(where: { $0.anchor?.ties.map { $0.isPartial && $0.rows.count > 1 } == true }) {
      return (Loss.partialKey(page.fetch), [page.request])
    }
    let gap = losses.skipped.ranges[0]
    let beside = IntervalSet(members: [gap.lowerBound - 1, gap.upperBound]).within(0..<audit.view.count)
    let cause = walk.unrecovered.map { $0.failure == nil ? Loss.cancelled($0.fetch) : .gap($0.fetch) }
    return (cause ?? .gap(pages[0].fetch), pages.holding(audit.serials(at: beside)).map(\.request))
  }

  private func whyShifted(isOwnDoing: Bool) -> Reason {
    if walk.pages.contains(where: \.hasUnstableTies) { return (Loss.unstableTies, []) }
    if !isOwnDoing, walk.pages.contains(where: { $0.anchor?.ties != nil }) { return (Loss.sameKey, []) }
    let changes = walk.list.log.records(after: walk.first.moment.version).filter { $0.isByClient == isOwnDoing }
    let causes = changes.contains { $0.effect != .insert } ? changes.filter { $0.effect != .insert } : changes
    return (isOwnDoing ? Loss.ownWrites(causes) : .listMoved(causes), causes.map(\.request))
  }

  private var whyStopped: Reason {
    let lastLost = losses.beyond.bounds?.upperBound ?? 0
    let lastReached = losses.reach?.ends?.rows.upperBound ?? 0
    let isForward = lastLost > lastReached
    let (edge, next) = (
      (isForward ? losses.reach?.ends?.furthest : losses.reach?.ends?.nearest)?.fetch,
      windows.dropFirst(index + 1).first
    )
    if let edge, let limit = edge.depthLimit, next == nil, isForward, edge.window.upperBound + edge.size > limit {
      return (Loss.depth(limit), [edge.request])
    }
    // A client that opens another window after a refusal has not taken it for the end.
    if let refusal = audit.context.traffic.refusals.last,
      windows[index...].allSatisfy({ $0.last.request < refusal.request })
    {
      return (Loss.refused(refusal.error), [refusal.request])
    }
    if let page = walk.unrecovered {
      return (page.failure == nil ? Loss.cancelled(page.fetch) : .failed(page.fetch), [page.request])
    }
    guard let edge else { return (Loss.nothingArrived, [walk.last.request]) }
    if let next { return (Loss.leftWindow(walk.key, for: next.key), [edge.request, next.first.request]) }
    if let circling = Circling(positionsOf: walk.requests) { return (circling, [walk.last.request]) }
    if isForward, walk.last.isOpening, walk.pages.contains(where: { !$0.isOpening }), !walk.goesBackward {
      return (Loss.wentBack, [walk.last.request])
    }
    return (stop(at: edge, isForward: isForward), [edge.request])
  }

  private func stop(at edge: PageFetch, isForward: Bool) -> Loss {
    let count = edge.serials.memberCount
    if edge.hasOddLinks { return .oddLinks(edge) }
    if edge.isStuck { return .stuck(edge) }
    if count < edge.askedSize, isForward || edge.saysMore { return count == 0 ? .emptyPage(edge) : .shortPage(edge) }
    guard isForward else { return .lateStart(edge) }
    if edge.serials.set.subtracting(walk.pages.filter { $0.key != edge.key }.items).isEmpty {
      return .onlyRepeats(edge)
    }
    let (pages, items) = (windows.reduce(0) { $0 + $1.distinctPages.count }, audit.held.count)
    let isRound = pages % 10 == 0 || pages % 25 == 0 || (items > 0 && items % 100 == 0)
    return pages >= 10 && isRound ? .cap(pages: pages, items: items) : .stopped(edge)
  }
}

extension Excess {
  /// The first time that one of the pages brought one of these items after another had.
  init?(repeating items: IntervalSet, in pages: [PageExchange], of list: LiveList) {
    var senders: [Int: PageExchange] = [:]
    for page in pages {
      let again = page.serials.set.intersection(items).members.compactMap { senders.updateValue(page, forKey: $0) }
      guard let earlier = again.last(where: { $0.key != page.key }) else { continue }
      let changes = list.log.records(after: earlier.moment.version).prefix(page.moment.version - earlier.moment.version)
      let causes = changes.contains { $0.effect != .delete } ? changes.filter { $0.effect != .delete } : Array(changes)
      self = .repeated(in: page.fetch, count: again.count, causes)
      return
    }
    return nil
  }
}

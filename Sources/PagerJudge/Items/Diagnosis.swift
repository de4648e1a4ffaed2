import PagerCore

/// Looks in a walk for why its client lost what it did.
struct Diagnosis {
  let audit: WalkAudit
  let losses: WalkAudit.Losses
  /// The windows on its list, and which of them it is.
  let windows: [Walk]
  let index: Int
  /// The latest wrong request.
  let refusal: History.Refusal?
  /// Whether the client holds nothing that only this walk sent.
  let isKeptOut: Bool
  let hasRivals: Bool

  private var walk: Walk { audit.walk }

  var findings: [Finding] {
    func finding(_ code: Finding.Code, _ rows: IntervalSet, _ why: () -> (Loss, [Int])) -> Finding? {
      guard !rows.isEmpty else { return nil }
      let (cause, requests) = why()
      var code = code
      if case .leftWindow = cause { code = .skippedItem }
      return Finding(code, cause, audit.examples(at: rows), requests: requests)
    }
    return [
      finding(.droppedItem, losses.dropped) { whyDropped }, finding(.skippedItem, losses.skipped) { whySkipped },
      finding(.skippedItem, losses.belowNewer) {
        (.belowNewer, walk.returns.suffix(1).map { walk.requests[$0].request })
      },
      finding(.skippedItem, losses.displaced) { whyShifted(isOwnDoing: true) },
      finding(.stoppedEarly, losses.beyond) { whyStopped },
      finding(.shiftedPast, losses.shifted) { whyShifted(isOwnDoing: false) }, servedTwice,
    ].compactMap { $0 }
  }

  private var servedTwice: Finding? {
    let pages = losses.reading.pages.filter { !$0.isPastEnd }
    guard pages.reduce(0, { $0 + $1.serials.memberCount }) > losses.reading.items.count else { return nil }
    let items = pages.repeatedItems
    guard let again = Repeat(of: items, in: pages, list: walk.list) else { return nil }
    let rows = audit.rowMap.rows(of: items)
    return Finding(
      .servedTwice, Excess.servedTwice(again),
      rows.count < items.count ? Examples(items, in: walk.list) : audit.examples(at: rows),
      requests: pages.holding(items).map(\.request))
  }

  private var whyDropped: (Loss, [Int]) {
    let dropped = audit.serials(at: losses.dropped)
    let requests = losses.reading.pages.holding(dropped).map(\.request)
    let count = audit.held.count
    if isKeptOut { return (.listNotKept(walk.key), requests) }
    if count >= 100, count % 100 == 0, losses.dropped.bounds?.lowerBound == count { return (.keptCap(count), requests) }
    let leftOff = losses.reach.map { audit.leftOff($0, since: losses.reading.first) } ?? IntervalSet()
    if losses.dropped.subtracting(leftOff).isEmpty { return (.cutLastPage, requests) }
    // The same page came again with other items, and took the place of the first reply.
    let latest = losses.reading.pages.reversed().uniqued(by: \.key)
    return (latest.holding(dropped).isEmpty ? .replacedPage : .notKept, requests)
  }

  private var whySkipped: (Loss, [Int]) {
    if let page = walk.pages.first(where: { $0.anchor?.ties.map { $0.isPartial && $0.rows.count > 1 } == true }) {
      return (.partialKey(page.fetch), [page.request])
    }
    let gap = losses.skipped.ranges[0]
    let beside = audit.serials(
      at: IntervalSet(members: [gap.lowerBound - 1, gap.upperBound]).within(0..<audit.view.count))
    let failed = walk.unrecovered
    return (
      failed.map { $0.failure == nil ? .cancelled($0.fetch) : .movedOn($0.fetch) } ?? .gap(walk.first.strategy),
      losses.reading.pages.holding(beside).map(\.request)
    )
  }

  private func whyShifted(isOwnDoing: Bool) -> (Loss, [Int]) {
    if walk.pages.contains(where: \.hasUnstableTies) { return (.unstableTies(canAddID: isOwnDoing), []) }
    if !isOwnDoing, walk.pages.contains(where: { $0.anchor?.ties != nil }) { return (.sameKey, []) }
    let changes = walk.changes.filter { $0.isByClient == isOwnDoing }
    let removals = changes.filter { $0.effect != .insert }
    let causes = removals.isEmpty ? changes : removals
    return (isOwnDoing ? .ownWrites(causes) : .listMoved(causes), causes.map(\.request))
  }

  private var whyStopped: (Loss, [Int]) {
    let isForward = losses.beyond.bounds?.upperBound ?? 0 > losses.reach?.bounds?.upperBound ?? 0
    let edge = (isForward ? losses.reach?.furthest : losses.reach?.nearest)?.fetch
    let next = windows.dropFirst(index + 1).first
    if let edge, let limit = edge.endpoint.paging?.depthLimit?.rows, next == nil, isForward, edge.isDeep,
      edge.window.upperBound + edge.size > limit
    {
      return (.depth(limit), [edge.request])
    }
    // A client that opens another window after a refusal has not taken it for the end.
    if let refusal, windows[index...].allSatisfy({ $0.last.request < refusal.request }) {
      return (.refused(refusal.error), [refusal.request])
    }
    if let failed = walk.unrecovered {
      return (failed.failure == nil ? .cancelled(failed.fetch) : .failed(failed.fetch), [failed.request])
    }
    guard let edge else { return (.nothingArrived, [walk.last.request]) }
    if let next { return (.leftWindow(walk.key, for: next.key), [edge.request, next.first.request]) }
    if let (circling, request) = Circling.fault(inPositionsOf: walk.requests) { return (.circled(circling), [request]) }
    if isForward, walk.last.isOpening, walk.pages.contains(where: { !$0.isOpening }), !walk.goesBackward {
      return (.wentBack, [walk.last.request])
    }
    return (stop(at: edge, isForward: isForward), [edge.request])
  }

  private func stop(at edge: PageFetch, isForward: Bool) -> Loss {
    let stop = Loss.Stop(page: edge, list: hasRivals ? walk.key : nil)
    let count = edge.serials.memberCount
    if edge.isStuck { return .stuck(stop) }
    if count < edge.askedSize, isForward || edge.saysMore { return count == 0 ? .emptyPage(stop) : .shortPage(stop) }
    if count > 0, edge.serials.set.subtracting(walk.pages.filter { $0.key != edge.key }.items).isEmpty {
      return .onlyRepeats(stop)
    }
    guard isForward else { return .lateStart(stop) }
    let (pages, items) = (windows.reduce(0) { $0 + $1.distinctPages.count }, audit.held.count)
    let isRound = pages % 10 == 0 || pages % 25 == 0 || (items > 0 && items % 100 == 0)
    return pages >= 10 && isRound ? .cap(pages: pages, items: items) : .stopped(stop)
  }
}

extension Repeat {
  /// The first time that a page brought one of these items after another had.
  init?(of items: IntervalSet, in pages: [Exchange], list: LiveList) {
    var senders: [Int: Exchange] = [:]
    for page in pages.holding(items) {
      let own = page.serials.set.intersection(items).members
      let again = own.compactMap { senders[$0] }.filter { $0.key != page.key }
      guard let earlier = again.last else {
        for serial in own { senders[serial] = page }
        continue
      }
      let (from, to) = (earlier.moment.version, page.moment.version)
      let changes = list.log.records(after: min(from, to)).prefix(abs(to - from))
      let causes = changes.filter { $0.effect != .delete }
      self.init(
        page: page.fetch, count: again.count, changes: Array((causes.isEmpty ? Array(changes) : causes).prefix(3)))
      return
    }
    return nil
  }
}

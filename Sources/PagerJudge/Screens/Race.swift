import PagerCore

/// What a feed got wrong about its user's gestures.
package enum Race: Cause {
  // One gesture came while the request of another was on its way.
  case staleReply, pageDuringLoad, pageDuringPage, bothWays
  case cancelled(PageFetch)
  // It mishandled one gesture.
  case failure(PageFetch)
  case refused(request: Int, APIError)
  case wentOn(PageFetch)
  case stateKept(after: Gesture)
  case ignoredPull, refreshUnused, newerBelow, holeBelowNewer, searchNotSent
  case windowSkips, windowHole
  /// Nothing happened that could explain a spinner or an error.
  case flagKept

  /// The cause of a fault on the screen: the latest thing in the visit that a feed has to take care over. Nil where the
  /// finding's own cause is better.
  init?(behind finding: Finding, in visit: Visit, traffic: Traffic) {
    let pages = traffic.exchanges
    let restart = visit.acts.dropFirst().last { $0.gesture.startsOver && !$0.requests.isEmpty }
    switch finding.cause {
    case Race.ignoredPull, Race.searchNotSent, Loss.ownWrites, Excess.ownDeletion, Excess.neverSent, is Rounding:
      return nil
    default: break
    }
    if let restart, restart.gesture != .appear,
      let page = pages.first(where: { restart.requests.contains($0.request) }),
      !page.isOpening, !page.key.isBackward
    {
      self = .wentOn(page.fetch)
    } else if let overlap = Self.overlap(in: visit, pages: pages) {
      self = overlap
    } else if visit.fault != .duplicateItem, let page = pages.last(where: { $0.ending == .abandoned }) {
      self = .cancelled(page.fetch)
    } else if let page = pages.last(where: { $0.failure != nil }) {
      self = .failure(page.fetch)
    } else if let refusal = traffic.refusals.last {
      self = .refused(request: refusal.request, refusal.error)
    } else if let restart, !Self.explainsItself(finding, after: restart) {
      let isNewer = finding.code == .skippedItem && visit.pull?.arrived.meets(finding.items.serials) == true
      self = isNewer && !finding.items.serials.meets(pages.items) ? .holeBelowNewer : .stateKept(after: restart.gesture)
    } else {
      return nil
    }
  }

  /// Whether a finding's cause owes nothing to the list's having started over.
  private static func explainsItself(_ finding: Finding, after restart: Visit.Act) -> Bool {
    switch finding.cause {
    case Loss.shortPage(let page): page.hasMore && finding.code == .stoppedEarly
    case Excess.repeated(_, _, let changes): changes.contains { $0.request >= restart.requests.lowerBound }
    default: finding.cause is Race && [.lostRefresh, .wrongOrder].contains(finding.code)
    }
  }

  static func overlap(in visit: Visit, pages: [PageExchange]) -> Race? {
    let acts = visit.acts.filter { $0.isScripted && !$0.requests.isEmpty && $0.gesture != .delete }
    for (index, later) in acts.enumerated().reversed() {
      let waiting = pages.filter { $0.endedAfter >= later.requests.lowerBound && $0.ending != .abandoned }
      guard let earlier = acts[..<index].last(where: { act in waiting.contains { act.requests.contains($0.request) } })
      else { continue }
      if later.gesture.startsOver { return .staleReply }
      return earlier.gesture.startsOver
        ? .pageDuringLoad : earlier.gesture == later.gesture ? .pageDuringPage : .bothWays
    }
    return nil
  }
}

extension Gesture {
  var startsOver: Bool { [.appear, .refresh, .search].contains(self) }
}

/// A fault on a feed's screen, with the visit that led to it.
struct ScreenFault: Cause {
  let visit: Visit
  let pages: [PageFetch]
  let reason: any Cause

  var kind: String { reason.kind }
}

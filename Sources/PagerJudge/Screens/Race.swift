import PagerCore

/// What a feed got wrong about its user's gestures.
package enum Race: Cause {
  // One gesture came while the request of another was on its way.
  case staleReply, pageDuringLoad, pageDuringPage, bothWays
  case cancelled(PageFetch)
  // It mishandled one gesture.
  case failure(PageFetch)
  case stateKept(after: Gesture)
  case ignoredPull, refreshWentOn, refreshUnused, newerBelow, holeBelowNewer, searchNotSent
  case windowSkips, windowHole
  /// Nothing happened that could explain a spinner or an error.
  case flagKept

  /// The cause of a fault on the screen, unless the requests alone showed a better one. It is the latest thing in the
  /// visit that a feed has to take care over.
  init?(behind finding: Finding, in visit: Visit, pages: [Exchange]) {
    switch finding.cause {
    case Race.ignoredPull, Race.searchNotSent, Loss.ownWrites, Excess.ownDeletion, Excess.neverSent, is Rounding:
      return nil
    default: break
    }
    if let overlap = Self.overlap(in: visit, pages: pages) {
      self = overlap
    } else if visit.fault != .duplicateItem, let page = pages.last(where: { $0.ending == .abandoned }) {
      self = .cancelled(page.fetch)
    } else if let page = pages.last(where: { $0.failure != nil }) {
      self = .failure(page.fetch)
    } else if let restart = visit.acts.dropFirst().last(where: { $0.gesture.startsOver && !$0.requests.isEmpty }) {
      if [.lostRefresh, .wrongOrder].contains(finding.code), finding.cause is Race { return nil }
      if case Loss.shortPage(let page) = finding.cause, page.hasMore, finding.code == .stoppedEarly { return nil }
      let isNewer = finding.code == .skippedItem && visit.pull?.arrived.meets(finding.items.serials) == true
      self = isNewer && !finding.items.serials.meets(pages.items) ? .holeBelowNewer : .stateKept(after: restart.gesture)
    } else {
      return nil
    }
  }

  static func overlap(in visit: Visit, pages: [Exchange]) -> Race? {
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

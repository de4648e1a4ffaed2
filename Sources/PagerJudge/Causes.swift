import PagerCore
import PagerFormats
import PagerSystem

/// Why a finding came about. The judge deals only in these, and each is put into words under `Wording`.
package protocol Cause: Sendable {
  func explain(_ finding: Finding) -> String
}

/// Why a client lacks an item.
package enum Loss: Cause {
  /// The last page that the client fetched. `list` is set when it read others too.
  package struct Stop: Sendable {
    let page: PageFetch
    let list: WalkKey?
  }

  // It was sent.
  case notKept, cutLastPage, replacedPage
  case listNotKept(WalkKey)
  case keptCap(Int)
  case roundedIDs(Rounding)
  // The client left a gap.
  case gap(Strategy)
  case movedOn(PageFetch)
  case cancelled(PageFetch)
  case partialKey(PageFetch)
  case roundedPosition(Rounding, request: Int)
  case belowNewer
  case leftWindow(WalkKey, for: WalkKey)
  case betweenWindows(isOnBothBounds: Bool)
  // It stopped.
  case stopped(Stop)
  case stuck(Stop)
  case emptyPage(Stop)
  case shortPage(Stop)
  case onlyRepeats(Stop)
  case lateStart(Stop)
  case cap(pages: Int, items: Int)
  case depth(Int)
  case refused(APIError)
  case failed(PageFetch)
  case circled(Circling)
  case nothingArrived, wentBack
  case rangeUnread(isNamed: Bool)
  case neverAsked(WalkKey)
  case unopenedParents(Examples, collection: String)
  // It left no gap.
  case ownWrites([ChangeRecord])
  case listMoved([ChangeRecord])
  case unstableTies(canAddID: Bool)
  case sameKey
}

/// A page that brought items which another had.
package struct Repeat: Sendable {
  let page: PageFetch
  let count: Int
  /// Those that came between the two.
  let changes: [ChangeRecord]
}

/// What is wrong with items that a client holds.
package enum Excess: Cause {
  package enum Doubling: Sendable {
    case repeated(Repeat)
    case circled(Circling)
    case refetched, overlappingLists, addedTwice, appended
  }

  case doubled(Doubling, isTripled: Bool)
  case servedTwice(Repeat)
  case beforeRefresh, ownDeletion, unseenDeletion
  case otherList(WalkKey, isAmongAll: Bool)
  case neverSent(idPath: [String])
  case outOfOrder(after: JSON)
  case stale(field: [String], held: JSON, new: JSON, isOwnWrite: Bool)
}

/// What is wrong with a client's requests.
package enum Misconduct: Cause {
  case twins(Int, PageFetch)
  case pastEnd(shownBy: Int)
  case loop(page: Int)
  case restarts(page: Int, after: String)
  case runaway(Circling, limit: Int)
  case earlyRetry(PageFetch, by: Nanoseconds, refusal: Int)
  case storm(String)
  case otherList(after: PageFetch, WalkKey)
  case resized(after: PageFetch, to: Int)
  case repeated(String)
  case rereads
}

/// Why a test cannot tell.
package enum Doubt: Cause {
  case noRequests(sandbox: String, isOfOneList: Bool, hasOtherRequests: Bool)
  case idleRefresh, nothingArrived, historyLost
  case idleRule(Rule, scenario: String?)
  case emptyList(WalkKey)
  case discarded(WalkKey)
  case noVersion(fields: [String])
}

/// Why the right version of a row is not in a destination.
package struct SyncLoss: Cause {
  /// A request, with its run if there are runs.
  package struct Asking: Sendable {
    let page: PageFetch
    let run: Int
  }

  package enum Reason: Sendable {
    // It was sent. Each text says how a run ended.
    case unsaved(String)
    case lastRunOnly, atBookmark, belowBookmark, deletion, oldCopy, unwritten
    // It was never asked for.
    case parentUnchanged(String)
    case silent(hasRuns: Bool)
    case earlyBookmark(String)
    case ties(Int)
    case offsets, pageUnread
    case betweenWindows(Asking, isOnBothBounds: Bool)
    case upperBound, frozenBound, emptyRange, futureBound, lateStart, boundary, passedBookmark
    case otherField(String)
    case lateCommit(lag: Int)
  }

  package let reason: Reason
  /// The request that brought it, or that should have.
  let asking: Asking?
  let wasSent: Bool
  /// Whether that request's list had the row.
  var wasInList: Bool = false
  let stamp: String
  /// For a row that is there, but out of date.
  var old: (field: String, held: JSON, source: JSON)?
}

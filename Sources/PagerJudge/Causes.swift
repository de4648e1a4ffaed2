import PagerCore
import PagerFormats
import PagerSystem

/// Why a finding came about. The judge deals only in these, and each is put into words under `Wording`.
package protocol Cause: Sendable {
  /// Tells apart the bugs that can lie behind one code, so that a report can explain each once.
  var kind: String { get }
  func explain(_ finding: Finding) -> String
}

extension Cause {
  /// The name of its case.
  package var kind: String { Mirror(reflecting: self).children.first?.label ?? "\(self)" }
}

/// Why a client lacks an item.
package enum Loss: Cause {
  // It was sent.
  case notKept, cutLastPage, replacedPage
  case listNotKept(WalkKey)
  case keptCap(Int)
  // The client left a gap. The page is the one that failed, if any did.
  case gap(PageFetch)
  case cancelled(PageFetch)
  case partialKey(PageFetch)
  case leftWindow(WalkKey, for: WalkKey)
  case betweenWindows(isOnBothBounds: Bool)
  // It stopped, at this page.
  case stopped(PageFetch)
  case stuck(PageFetch)
  case oddLinks(PageFetch)
  case emptyPage(PageFetch)
  case shortPage(PageFetch)
  case onlyRepeats(PageFetch)
  case lateStart(PageFetch)
  case failed(PageFetch)
  case cap(pages: Int, items: Int)
  case depth(Int)
  case refused(APIError)
  case nothingArrived, wentBack, belowNewer
  case rangeUnread(isNamed: Bool)
  case neverAsked(WalkKey)
  case unopenedParents(Examples, collection: String, after: PageFetch?)
  // It left no gap.
  case ownWrites([ChangeRecord])
  case listMoved([ChangeRecord])
  case unstableTies, sameKey
}

/// What is wrong with items that a client holds.
package enum Excess: Cause {
  /// A page brought so many items again, after these changes.
  case repeated(in: PageFetch, count: Int, [ChangeRecord])
  case parentTwice(String)
  case refetched, overlappingLists, addedTwice, appended, beforeRefresh, ownDeletion, unseenDeletion
  case otherList(WalkKey, Submission.Lists)
  case neverSent(Dataset)
  case outOfOrder(after: JSON)
  case stale([String], held: JSON, new: JSON, isOwnWrite: Bool)
}

/// What is wrong with a client's requests.
package enum Misconduct: Cause {
  case twins(Int, PageFetch)
  case pastEnd(shownBy: Int)
  case loop(page: Int)
  case restarts(page: Int, after: String)
  case earlyRetry(PageFetch, by: Nanoseconds, refusal: Int)
  case storm(String)
  case otherList(after: PageFetch, WalkKey)
  case resized(after: PageFetch, to: Int)
  case repeated(String)
  case rereads
}

/// Why a test cannot tell.
package enum Doubt: Cause {
  case noRequests(sandbox: String, hasOtherRequests: Bool)
  case idleRefresh, nothingArrived, historyLost
  case idleRule(Rule, scenario: String?)
  case emptyList(WalkKey)
  case discarded(WalkKey)
  case noVersion(fields: [String])
}

/// Why the right version of a row is not in a destination.
package struct SyncLoss: Cause {
  /// A request, with its run if there are runs.
  package typealias Asking = (page: PageFetch, run: Int)

  package enum Reason: Cause {
    // It was sent. Each text says how a run ended.
    case unsaved(String)
    case wiped(run: Int, ending: String)
    case lastRunOnly, atBookmark, belowBookmark, deletion, oldCopy, unwritten
    // Its list was asked for, but not its page.
    case earlyBookmark(String)
    case resumedWider(String)
    case ties(Int)
    case offsets, emptyPage, pageUnread
    // No list that held it was.
    case parentUnchanged(String)
    case betweenWindows(Asking, isOnBothBounds: Bool)
    case silent, upperBound, frozenBound, emptyRange, futureBound, lateStart, boundary, passedBookmark
    case otherField(String)
    case lateCommit(lag: Int)
  }

  let reason: Reason
  /// The request that brought it, or that should have.
  let asking: Asking?
  /// Nil if it was sent.
  let stamp: String?
  /// For a row that is there, but out of date.
  var old: (field: String, held: JSON, source: JSON)?

  package var kind: String { reason.kind }
}

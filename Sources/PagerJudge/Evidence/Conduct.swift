import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem

/// A request whose parameters do not follow from the one before.
struct Drift: Sendable {
  enum Kind {
    /// `to` is nil when all that shows is a cursor from the other list.
    case otherList(from: WalkKey, to: WalkKey?)
    case resized(from: Int, to: Int)
    case repeated(String)
  }

  let kind: Kind
  let requests: [Int]
  let time: Nanoseconds
  /// The new list's first page came a moment later, so the two were only sent in parallel.
  var isExcused: Bool = false

  init(_ kind: Kind, requests: [Int], at time: Nanoseconds) {
    self.kind = kind
    self.requests = requests
    self.time = time
  }
}

/// What a walk's requests show by themselves, whatever the client did with the replies.
struct Conduct: Sendable {
  /// Two requests for one page at once. It counts unless either is abandoned.
  struct DuplicateRequest {
    let first: Int
    let second: Int
    let page: Int
    var unfinished: Int = 2
  }

  static let loopThreshold: Int = 10
  static let pastEndAllowance: Int = 32
  private static let retryTolerance: Nanoseconds = 50 * .millisecond
  private static let tableLimit: Int = 1024

  private(set) var duplicates: Tally<DuplicateRequest> = Tally()
  private(set) var openDuplicates: [DuplicateRequest] = []
  private(set) var earlyRetries: Tally<(refusal: Int, retry: Int, page: Int, early: Nanoseconds)> = Tally()
  private(set) var drifts: Tally<Drift> = Tally()
  private(set) var loop: (page: Int, count: Int, requests: [Int], restartsAfter: String?)?
  private(set) var failures: FailedAttempts<PageKey> = FailedAttempts()
  /// The latest page that failed, unless it has been fetched since.
  private(set) var unrecovered: (key: PageKey, page: Int, request: Int, failure: String)?
  /// The most requests past the end in any one traversal, and the request whose reply had shown the end.
  private(set) var pastEnd: (requests: Tally<Int>, shownBy: Int) = (Tally(), 0)

  private var waiting: [PageKey: (request: Int, size: Int)] = [:]
  private var retryTimes: [PageKey: (refusal: Int, time: Nanoseconds)] = [:]
  private var fetchesSinceNewPage: [PageKey: Tally<Int>] = [:]
  /// The failure that last sent the client back to the first page, since it last got a new one.
  private var restartCause: String?
  /// A failure that no retry has mended and no return to the first page has followed.
  private var pendingFailure: String?
  private var newestPage: (key: PageKey, request: Int)?
  private var end: (start: Int, request: Int)?
  private var pastEndInTraversal: Tally<Int> = Tally()
  private var previous: (index: Int, size: Int, askedSize: Int, request: Int)?

  var footprint: Int {
    (waiting.capacity + retryTimes.capacity + openDuplicates.count) * 64 + fetchesSinceNewPage.count * 384
      + failures.footprint
  }

  mutating func note(_ drift: Drift) { drifts.add(drift) }

  /// Call it when a list's first page is asked for. Returns whether that excuses anything.
  @discardableResult
  mutating func excuseDrifts(before opening: PageFetch) -> Bool {
    var isAnyExcused = false
    for (index, drift) in drifts.examples.enumerated() where opening.arrival - drift.time < .second && !drift.isExcused
    {
      guard case .otherList(_, let list) = drift.kind, list == opening.walkKey else { continue }
      drifts.examples[index].isExcused = true
      isAnyExcused = true
    }
    return isAnyExcused
  }

  mutating func noteRequest(_ fetch: PageFetch, ledger: borrowing ItemLedger) {
    let page = fetch.page
    if page.isOpening { startOver(at: fetch) } else if fetch.waits || !waiting.isEmpty { noteWaiting(fetch) }
    if let failure = fetch.failure {
      failures.note(
        page.askedKey, request: fetch.request, at: fetch.arrival, failure: "\(failure) for page \(page.number)")
      unrecovered = (page.askedKey, page.number, fetch.request, failure)
      pendingFailure = failure
    }
    if !retryTimes.isEmpty, let told = retryTimes[page.askedKey], fetch.arrival < told.time - Self.retryTolerance {
      earlyRetries.add((told.refusal, fetch.request, page.number, told.time - fetch.arrival))
    }
    if page.isPastEnd, let end, page.window.lowerBound > end.start {
      pastEndInTraversal.add(fetch.request)
      if pastEndInTraversal.count > pastEnd.requests.count { pastEnd = (pastEndInTraversal, end.request) }
    }
    guard page.strategy == .page else { return }
    if let previous, page.index == previous.index + 1, page.askedSize != previous.askedSize,
      ![previous.size, previous.askedSize].contains(page.askedSize), page.size != previous.size, !ledger.isTooScattered,
      ledger.pages.records[PageKey(position: previous.index, size: page.size)] == nil
    {
      note(
        Drift(
          .resized(from: previous.size, to: page.size), requests: [previous.request, fetch.request], at: fetch.arrival))
    }
    previous = (page.index, page.size, page.askedSize, fetch.request)
  }

  mutating func noteEnd(of fetch: PageFetch, _ ending: Delivery.Ending, now: Nanoseconds) {
    if let (wait, isDate) = fetch.retryAfter, ending == .written {
      if retryTimes.count >= Self.tableLimit { retryTimes = [:] }
      // This call may come late, so the wait counts from the earliest that the refusal can have been written.
      let written = fetch.delay.map { min(now, fetch.arrival + $0) } ?? now
      retryTimes[fetch.page.askedKey] = (fetch.request, (isDate ? fetch.arrival : written) + wait)
    }
    if fetch.waits, waiting[fetch.page.key]?.request == fetch.request { waiting[fetch.page.key] = nil }
    for index in openDuplicates.indices.reversed()
    where [openDuplicates[index].first, openDuplicates[index].second].contains(fetch.request) {
      openDuplicates[index].unfinished -= 1
      if ending == .abandoned {
        openDuplicates.remove(at: index)
      } else if openDuplicates[index].unfinished == 0 {
        duplicates.add(openDuplicates.remove(at: index))
      }
    }
  }

  mutating func noteFetched(_ fetch: PageFetch, isNew: Bool) {
    let page = fetch.page
    if fetch.showsEnd {
      if page.window.lowerBound < end?.start ?? .max { end = (page.window.lowerBound, fetch.request) }
    } else if let shown = end, page.window.lowerBound >= shown.start {
      end = nil
    }
    failures.noteSuccess(page.askedKey)
    if unrecovered?.key == page.askedKey {
      unrecovered = nil
      pendingFailure = nil
    }
    // Polling the last page is no loop, and nor is reading the whole list again.
    let isAtEnd = !page.hasMore
    if isNew || isAtEnd {
      forgetRefetches()
      if isNew { newestPage = (page.key, fetch.request) }
    } else if !page.isOpening {
      noteRefetch(fetch)
    }
  }

  private mutating func noteRefetch(_ fetch: PageFetch) {
    let key = fetch.page.key
    if let newest = newestPage, newest.key == key {
      fetchesSinceNewPage[key, default: Tally()].add(newest.request)
      newestPage = nil
    }
    let fetches = fetchesSinceNewPage[key, default: Tally()].add(fetch.request)
    if fetches.count >= Self.loopThreshold, fetches.count > loop?.count ?? 0 {
      loop = (fetch.page.number, fetches.count, fetches.examples, restartCause)
    }
  }

  /// After a refresh, a request for a page that is still on its way is a new request, not a duplicate.
  private mutating func startOver(at fetch: PageFetch) {
    if !waiting.isEmpty { waiting = [:] }
    if pastEndInTraversal.count > 0 { pastEndInTraversal = Tally() }
    // Going back of its own accord is a refresh or a relaunch.
    if let failure = pendingFailure.take() { restartCause = failure } else { forgetRefetches() }
  }

  private mutating func forgetRefetches() {
    if !fetchesSinceNewPage.isEmpty { fetchesSinceNewPage = [:] }
    newestPage = nil
    restartCause = nil
  }

  private mutating func noteWaiting(_ fetch: PageFetch) {
    let page = fetch.page
    if let first = waiting[page.key], first.size == page.askedSize, openDuplicates.count < Finding.exampleLimit * 5 {
      openDuplicates.append(DuplicateRequest(first: first.request, second: fetch.request, page: page.number))
    }
    if fetch.waits { waiting[page.key] = (fetch.request, page.askedSize) }
  }
}

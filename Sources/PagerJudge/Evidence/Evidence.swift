import PagerCore
import PagerHTTP
import PagerSystem

/// What is known of one walk.
struct WalkRecord: Sendable {
  let key: WalkKey
  let firstRequest: Int
  var ledger: ItemLedger
  var conduct: Conduct = Conduct()
  var latestRequest: Int
}

struct Refusals: Sendable {
  var latest: (request: Int, error: APIError)?
  /// By a hash of the target and the body.
  var attempts: FailedAttempts<Int> = FailedAttempts()
}

/// What a sandbox's client has been seen to do, kept up as requests arrive. The journal forgets; this does not.
/// It is for one thread at a time, and a `Judge` takes a copy.
package final class Evidence {
  /// Ties the end of an exchange to its start.
  package struct Ticket: Sendable {
    fileprivate let fetch: PageFetch
    fileprivate let traversal: Int
    fileprivate let returns: Int
    fileprivate let refreshes: Int
    fileprivate let run: Int
  }

  private final class Cell {
    var record: WalkRecord

    init(_ record: WalkRecord) { self.record = record }
  }

  private var walks: [Int: Cell] = [:]
  private var latest: (number: Int, cell: Cell, endpoint: Endpoint)?
  private var latestByEndpoint: [String: Int] = [:]
  /// The walks that the latest refresh ended.
  private var ended: [Int: Cell] = [:]
  private var refreshes: Int = 0
  /// No page has reached the client since the latest refresh.
  private var isRefreshing: Bool = false
  /// Its first page has failed, so the client may rightly go on showing what it had.
  private(set) var hasRefreshFailed: Bool = false
  private(set) var hasForgottenSome: Bool = false
  /// Requests for pages that were wrong in themselves, by collection.
  private(set) var refusals: [String: Refusals] = [:]

  /// By the source of their list. They outlast a refresh, as an app may go on showing what it has posted.
  private(set) var writes: [ObjectIdentifier: OwnWrites] = [:]

  /// By the source of their list, for collections that have `updated`.
  private(set) var syncs: [ObjectIdentifier: SyncLedger] = [:]
  /// Of a sync check; 0 outside one.
  private var run: Int = 0

  package init() {}

  package func begin(run: Int) {
    self.run = run
    for source in syncs.keys { syncs[source]?.begin(run: run) }
    // A sync is not judged by its walks.
    walks = [:]
    latest = nil
    latestByEndpoint = [:]
  }

  /// The latest last.
  var records: [WalkRecord] { walks.values.map(\.record).sorted { $0.latestRequest < $1.latestRequest } }

  var endedRecords: [WalkRecord] { ended.values.map(\.record) }

  /// The client is about to replace what it shows. Requests in flight belong to before.
  package func refresh() {
    if hasRefreshFailed { withdrawRefresh() }
    // With no request since the last refresh, what the client may still hold is from before that one.
    guard !walks.isEmpty else { return }
    ended = walks
    walks = [:]
    latest = nil
    latestByEndpoint = [:]
    hasForgottenSome = false
    refreshes += 1
    isRefreshing = true
  }

  private func withdrawRefresh() {
    walks = ended
    ended = [:]
    latest = nil
    latestByEndpoint = [:]
    refreshes -= 1
    isRefreshing = false
    hasRefreshFailed = false
  }

  /// Roughly the memory that it takes, with the earlier versions of the sandbox's lists that it keeps alive.
  package func footprint(in sandbox: Sandbox) -> Int {
    var total = writes.values.reduce(0) { $0 + $1.footprint + $1.list.footprint(beside: sandbox.current($1.list)) }
    total += syncs.values.reduce(0) { $0 + $1.footprint }
    var versions: [ObjectIdentifier: [LiveList]] = [:]
    for walk in Array(walks.values) + ended.values {
      total += 1536 + walk.record.ledger.footprint + walk.record.conduct.footprint
      versions[ObjectIdentifier(walk.record.ledger.first.source), default: []] += [
        walk.record.ledger.first, walk.record.ledger.last,
      ]
    }
    for lists in versions.values {
      let sorted = (lists + [sandbox.current(lists[0])]).sorted { $0.version < $1.version }
      total += zip(sorted, sorted.dropFirst()).reduce(0) { $0 + $1.0.footprint(beside: $1.1) }
    }
    return total
  }

  package func note(_ event: Reply.Event, number: Int, request: HTTPRequest) -> Ticket? {
    switch event {
    case .fetch(let fetch): return begin(fetch)
    case .write(let touched, let list):
      writes[ObjectIdentifier(list.source), default: OwnWrites(in: list)].note(touched, in: list)
      return nil
    case .refusal(let error, let endpoint, let isForeignCursor):
      var hasher = Hasher()
      hasher.combine(request.target)
      hasher.combine(request.body)
      let collection = endpoint.paging?.dataset.name ?? ""
      refusals[collection, default: Refusals()].latest = (number, error)
      refusals[collection]?.attempts.note(
        hasher.finalize(), request: number, at: request.arrival, failure: "a \(error.status) (\(error.message))")
      if isForeignCursor, let previous = latestWalk(at: endpoint) {
        // The client has lost a filter.
        let requests = [previous.record.latestRequest, number]
        previous.record.conduct.note(
          Drift(.otherList(from: previous.record.key, to: nil), requests: requests, at: request.arrival))
      }
      return nil
    }
  }

  package func end(_ ticket: Ticket, _ ending: Delivery.Ending, at time: Nanoseconds) {
    let fetch = ticket.fetch
    if !syncs.isEmpty, ending == .written, fetch.isDeliverable {
      syncs[ObjectIdentifier(fetch.list.source)]?.noteDelivery(fetch, inRun: ticket.run)
    }
    let cell =
      ticket.refreshes == refreshes ? walk(fetch.walk) : ticket.refreshes == refreshes - 1 ? ended[fetch.walk] : nil
    guard let walk = cell else { return }
    walk.record.conduct.noteEnd(of: fetch, ending, now: time)
    if isRefreshing, ticket.refreshes == refreshes {
      isRefreshing = ending != .written || !fetch.isDeliverable
      hasRefreshFailed = isRefreshing && fetch.page.isOpening && fetch.request == walk.record.latestRequest
    }
    guard ending == .written, fetch.isDeliverable else { return }
    let isNew = walk.record.ledger.noteFetched(fetch, begunIn: ticket.traversal, afterReturns: ticket.returns)
    walk.record.conduct.noteFetched(fetch, isNew: isNew)
  }

  private func walk(_ number: Int) -> Cell? { latest?.number == number ? latest?.cell : walks[number] }

  private func latestWalk(at endpoint: Endpoint) -> Cell? { latestByEndpoint[endpoint.name].flatMap(walk) }

  private func begin(_ fetch: PageFetch) -> Ticket {
    if fetch.list.source.dataset.hasStamps {
      syncs[ObjectIdentifier(fetch.list.source), default: SyncLedger(fetch, run: run)].noteRequest(fetch)
    }
    if hasRefreshFailed, !fetch.page.isOpening, ended[fetch.walk] != nil { withdrawRefresh() }
    hasRefreshFailed = isRefreshing && fetch.page.isOpening && !fetch.isDeliverable
    let walk = walk(fetch.walk) ?? admit(fetch)
    walk.record.note(fetch)
    if fetch.page.isOpening, walk.record.conduct.excuseDrifts(before: fetch) {
      for other in walks.values { other.record.conduct.excuseDrifts(before: fetch) }
    }
    if latest?.number != fetch.walk || latest?.endpoint !== fetch.endpoint {
      latest = (fetch.walk, walk, fetch.endpoint)
      latestByEndpoint[fetch.endpoint.name] = fetch.walk
    }
    return Ticket(
      fetch: fetch, traversal: walk.record.ledger.traversal, returns: walk.record.ledger.returns, refreshes: refreshes,
      run: run)
  }

  private func admit(_ fetch: PageFetch) -> Cell {
    let walk = Cell(
      WalkRecord(
        key: fetch.walkKey, firstRequest: fetch.request, ledger: ItemLedger(opening: fetch),
        latestRequest: fetch.request))
    if !fetch.page.isOpening, hasForgottenSome {
      // It may be the rest of a walk that was forgotten.
      walk.record.ledger.giveUp()
    } else if !fetch.page.isOpening, let previous = latestWalk(at: fetch.endpoint) {
      let drift = Drift(
        .otherList(from: previous.record.key, to: fetch.walkKey),
        requests: [previous.record.latestRequest, fetch.request], at: fetch.arrival)
      for involved in [previous, walk] { involved.record.conduct.note(drift) }
    }
    for number in fetch.forgottenWalks {
      walks[number] = nil
      hasForgottenSome = true
    }
    walks[fetch.walk] = walk
    return walk
  }
}

extension WalkRecord {
  fileprivate mutating func note(_ fetch: PageFetch) {
    latestRequest = fetch.request
    conduct.noteRequest(fetch, ledger: ledger)
    ledger.noteRequest(fetch)
    if let name = fetch.repeatedParameter {
      conduct.note(Drift(.repeated(name), requests: [fetch.request], at: fetch.arrival))
    }
  }
}

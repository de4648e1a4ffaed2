import PagerCore
import PagerFormats
import PagerSystem

/// What a walk's requests show by themselves, whatever the client did with the replies.
struct Conduct {
  static let loopThreshold: Int = 10
  static let stormThreshold: Int = 20
  private static let pastEndAllowance: Int = 32
  private static let retryTolerance: Nanoseconds = 50 * .millisecond

  let requests: [PageExchange]

  var findings: [Finding] { [duplicateRequests, pastTheEnd, loop, ignoredRetryAfter, storm].compactMap { $0 } }

  /// Two requests for one page at once, neither of them cancelled. After a refresh, the second is a new request.
  private var duplicateRequests: Finding? {
    var waiting: [PageKey: PageExchange] = [:]
    var twins: [(first: PageExchange, second: PageExchange)] = []
    for request in requests where request.waits || !waiting.isEmpty {
      guard !request.isOpening else {
        waiting = [:]
        continue
      }
      if let first = waiting[request.key], first.endedAfter >= request.request, first.askedSize == request.askedSize,
        first.ending != .abandoned, request.ending != .abandoned
      {
        twins.append((first, request))
      }
      if request.waits { waiting[request.key] = request }
    }
    return twins.first.map {
      Finding(
        .duplicateRequest, Misconduct.twins($0.first.request, $0.second.fetch), count: twins.count,
        requests: twins.flatMap { [$0.first.request, $0.second.request] })
    }
  }

  /// The most requests, between two returns to the first page, beyond a reply that had shown the end.
  private var pastTheEnd: Finding? {
    var end: PageExchange?
    var (current, worst) = ([Int](), (requests: [Int](), shownBy: 0))
    func close() { if current.count > worst.requests.count { worst = (current, end?.request ?? 0) } }
    for request in requests {
      if request.isOpening {
        close()
        current = []
      }
      let start = request.window.lowerBound
      if request.isPastEnd, let end, start > end.window.lowerBound, end.endedAfter < request.request {
        current.append(request.request)
      }
      guard request.isDelivered else { continue }
      if request.showsEnd {
        if start < end?.window.lowerBound ?? .max { end = request }
      } else if start >= end?.window.lowerBound ?? .max {
        close()
        end = nil
      }
    }
    close()
    guard !worst.requests.isEmpty else { return nil }
    return Finding(
      worst.requests.count > Self.pastEndAllowance ? .pastTheEnd : .extraRequests,
      Misconduct.pastEnd(shownBy: worst.shownBy), count: worst.requests.count, requests: worst.requests)
  }

  /// One page again and again with no new page in between. Polling the last page is no loop, and nor is going back to
  /// the first, unless a failure sent the client there.
  private var loop: Finding? {
    var (seen, fetches) = (Set<PageKey>(), [PageKey: [Int]]())
    var (failed, restartCause) = (PageExchange?.none, String?.none)
    var worst: (page: PageExchange, count: Int, requests: [Int], restartCause: String?)?
    for request in requests {
      if request.isOpening {
        restartCause = failed.take()?.failure?.name
        if restartCause == nil { fetches = [:] }
      }
      if request.failure != nil { failed = request }
      guard request.isDelivered else { continue }
      if failed?.askedKey == request.askedKey { failed = nil }
      if seen.insert(request.key).inserted || !request.hasMore { (fetches, restartCause) = ([:], nil) }
      guard !request.isOpening else { continue }
      fetches[request.key, default: []].append(request.request)
      if let count = fetches[request.key]?.count, count >= Self.loopThreshold, count > worst?.count ?? 0 {
        worst = (request, count, Array(fetches[request.key, default: []].prefix(Finding.exampleLimit)), restartCause)
      }
    }
    return worst.map { page, count, requests, restartCause in
      let cause = restartCause.map { Misconduct.restarts(page: page.number, after: $0) } ?? .loop(page: page.number)
      guard page.endpoint.paging?.isPostFiltered != true || !page.serials.isEmpty else {
        return Finding(.loop, Circling.stillOffset(page.fetch), count: count, requests: requests)
      }
      return Finding(.loop, cause, count: count, requests: requests)
    }
  }

  private var ignoredRetryAfter: Finding? {
    var told: [PageKey: (refusal: PageExchange, time: Nanoseconds)] = [:]
    var early: [(refusal: Int, retry: PageFetch, by: Nanoseconds)] = []
    for request in requests where request.failure != nil || !told.isEmpty {
      if let (refusal, time) = told[request.askedKey], refusal.endedAfter < request.request,
        request.arrival < time - Self.retryTolerance
      {
        early.append((refusal.request, request.fetch, time - request.arrival))
      }
      guard let (wait, isDate) = request.failure?.retryAfter, request.ending == .written else { continue }
      // An ending may be recorded late, so the wait counts from the earliest that the refusal can have been written.
      let written = request.delay.map { min(request.endTime, request.arrival + $0) } ?? request.endTime
      told[request.askedKey] = (request, (isDate ? request.arrival : written) + wait)
    }
    return early.first.map {
      Finding(
        .ignoredRetryAfter, Misconduct.earlyRetry($0.retry, by: $0.by, refusal: $0.refusal), count: early.count,
        requests: early.flatMap { [$0.refusal, $0.retry.request] })
    }
  }

  private var storm: Finding? {
    guard requests.count(where: { $0.failure != nil }) >= Self.stormThreshold else { return nil }
    let spells = requests.grouped(by: \.askedKey).flatMap { $0.members.split(whereSeparator: \.isDelivered) }
    return spells.lazy.map { $0.filter { $0.failure != nil } }.compactMap { attempts in
      Self.storm(in: attempts.map { ($0.request, $0.arrival, "\($0.failure?.name ?? "") for page \($0.number)") })
    }.first
  }

  /// `attempts` are failures of one request.
  fileprivate static func storm(in attempts: [(request: Int, time: Nanoseconds, failure: String)]) -> Finding? {
    attempts.indices.dropFirst(stormThreshold - 1).first {
      attempts[$0].time - attempts[$0 - stormThreshold + 1].time < .second
    }.map { last in
      Finding(
        .retryStorm, Misconduct.storm(attempts[last].failure), count: stormThreshold,
        requests: attempts[...last].suffix(stormThreshold).map(\.request))
    }
  }
}

extension Traffic {
  /// Of the walks with these keys, or of all. An announced refresh changes nothing about it.
  package func conduct(of keys: Set<WalkKey>? = nil) -> [Finding] {
    let drift = Drift(traffic: self, walks: walks()) { keys?.contains($0) != false }
    return drift.walks.filter { drift.isJudged($0.key) }.flatMap { Conduct(requests: $0.requests).findings }
      + drift.findings
      + refusals.grouped(by: \.hash).compactMap {
        Conduct.storm(in: $0.members.map { ($0.request, $0.arrival, "a \($0.error.status) (\($0.error.message))") })
      }
  }
}

import PagerCheck
import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem
import PagerTransport
import TestSupport

/// A view model with switches for the usual mistakes. It has no socket and no thread: replies arrive when it is looked at.
final class ModelFeed: Feed {
  enum Trait: String, CaseIterable {
    // Designs.
    case cancels, ignoresPullWhileLoading, debouncesUnseen, dawdlesUnseen, pullsLate, backsOff, windowed, hasNoRetry,
      asksAtTheEnd
    // Slips.
    case noGuard, usesStaleReplies, noDeduplication, keepsEndFlag, endFlagBlocksRefresh, failureEndsList,
      countsFailedPage
    case spinsAfterFailure, spinsAfterLeaving, showsCancellation, ignoresSearchWhileLoading, offsetIgnoresDeletion
    case keepsDeletedRow, refreshAppends, pullGoesOn, hidesRows, windowHasHole, storms
  }

  static let config = """
    collections: {rows: {count: 50}}
    endpoints:
      rows:
        path: /rows
        item_path: "/rows/{id}"
        writes: [delete]
        paging: offset
        position: offset
        size: {param: limit, default: 4}
        vary_by: q
        body: {data: "{{items}}", more: "{{has_more}}"}
    """

  private struct Load {
    let answer: Answer
    let generation: Int
    let done: (HTTPResponse) -> Void
  }

  private let traits: Set<Trait>
  private let trial: Trial
  private let clock: TimeSource
  private var loads: [Load] = []
  private var timer: (due: Nanoseconds, action: () -> Void)?
  private var rows: [JSON] = []
  private var (offset, loading, generation, query) = (0, 0, 0, "")
  private var (hasMore, isLoading, hasFailed) = (true, false, false)

  init(_ traits: Set<Trait>, in trial: Trial, clock: TimeSource) {
    (self.traits, self.trial, self.clock) = (traits, trial, clock)
  }

  private func has(_ trait: Trait) -> Bool { traits.contains(trait) }

  func answer(to line: JSON?, within limit: Nanoseconds) throws -> JSON {
    guard let line else {
      let optional = has(.hasNoRetry) ? [] : ["retry", "refresh", "search", "delete", "disappear"]
      return ["gestures": .strings(["appear", "more"] + optional), "windowed": .bool(has(.windowed))]
    }
    let arrived = loads.filter { $0.answer.latch?.isOpen != false }
    loads.removeAll { $0.answer.latch?.isOpen != false }
    for load in arrived {
      load.answer.onEnd?(.written)
      if load.generation == generation || has(.usesStaleReplies) { load.done(load.answer.response) }
    }
    if timer?.due ?? .max <= clock.now() { timer.take()?.action() }
    perform(line)
    var shown = has(.windowed) ? Array(rows.suffix(has(.hidesRows) ? 3 : 8)) : rows
    if has(.windowHasHole), !hasMore { shown.remove(at: 1) }
    return ["ids": .array(shown), "busy": .bool(isLoading), "failed": .bool(hasFailed)]
  }

  private func perform(_ line: JSON) {
    switch line["do"]?.string {
    case "appear": if rows.isEmpty { loadMore() }
    case "more" where has(.debouncesUnseen): timer = (clock.now() + 400 * .millisecond, loadMore)
    case "more" where has(.dawdlesUnseen): timer = (clock.now() + .second, loadMore)
    case "more": if !hasFailed { loadMore() }
    case "retry": loadMore()
    case "refresh" where has(.pullsLate): timer = (clock.now() + .second, startOver)
    case "refresh" where has(.pullGoesOn): load(from: offset)
    case "refresh":
      if !(has(.ignoresPullWhileLoading) && isLoading), hasMore || !has(.endFlagBlocksRefresh) { startOver() }
    case "search" where !(has(.ignoresSearchWhileLoading) && isLoading):
      (query, rows, offset, hasMore) = (line["text"]?.string ?? "", [], 0, true)
      startOver()
    case "delete": delete(line["id"] ?? .null)
    case "disappear":
      abandonLoads()
      isLoading = has(.spinsAfterLeaving)
    default: break
    }
  }

  private func abandonLoads() {
    generation += 1
    guard has(.cancels), !loads.isEmpty else { return }
    for load in loads { load.answer.onEnd?(.abandoned) }
    (loads, hasFailed) = ([], has(.showsCancellation))
  }

  private func startOver() {
    hasFailed = false
    abandonLoads()
    load(from: 0)
  }

  private func loadMore() {
    guard hasMore || has(.asksAtTheEnd), !isLoading || has(.noGuard) else { return }
    hasFailed = false
    load(from: offset)
  }

  private func load(from start: Int) {
    (isLoading, loading) = (true, start)
    send("GET", "/rows?offset=\(start)&q=\(query)") { [self] reply in
      guard let ids = reply["data"]?.elements?.compactMap({ $0["id"] }) else { return fail(at: start) }
      let kept = start > 0 || has(.refreshAppends) ? rows : []
      rows = kept + ids.filter { has(.noDeduplication) || !kept.contains($0) }
      hasMore = reply["more"] == true && (hasMore || !has(.keepsEndFlag))
      (offset, isLoading) = ((start > 0 ? offset : 0) + ids.count, false)
    }
  }

  private func fail(at start: Int) {
    if has(.backsOff) || has(.storms) {
      timer = (clock.now() + (has(.storms) ? 0 : 1500 * .millisecond), { self.load(from: start) })
      return
    }
    (isLoading, hasFailed) = (has(.spinsAfterFailure), !has(.failureEndsList))
    if has(.failureEndsList) { hasMore = false }
    if has(.countsFailedPage) { offset += 4 }
  }

  private func delete(_ id: JSON) {
    // A page on its way may or may not have been cut before the deletion, so it is asked for again.
    let interrupted = isLoading ? loading : nil
    abandonLoads()
    isLoading = true
    send("DELETE", "/rows/\(id.scalarText ?? "")?q=\(query)") { [self] _ in
      if !has(.keepsDeletedRow) { rows.removeAll { $0 == id } }
      (offset, isLoading) = (offset - (has(.offsetIgnoresDeletion) ? 0 : 1), false)
      if let interrupted { load(from: min(interrupted, offset)) }
    }
  }

  private func send(_ method: String, _ target: String, done: @escaping (HTTPResponse) -> Void) {
    let request = HTTPRequest(method: method, target: target, arrival: clock.now())
    guard var answer = try? trial.server.sandboxes["default"].answer(request) else { return }
    if let successor = answer.successor {
      // A slow reply is made on a worker.
      let isMade = Guarded(false)
      answer.latch?.whenOpen {
        isMade.withLock { $0 = true }
        isMade.signal()
      }
      isMade.wait(timeout: 60 * .second, until: { $0 })
      answer = successor()
    }
    loads.append(Load(answer: answer, generation: generation, done: done))
  }
}

/// Checks a feed on a clock that moves only when the user waits.
func checkFeed(
  _ options: String = "", config text: String = ModelFeed.config,
  make: @escaping @Sendable (Trial, TimeSource) -> any Feed
)
  throws -> CheckReport
{
  let (config, clock) = (try Config(text: text), ManualClock().source)
  var options = try CheckOptions(
    yaml("{feed: true, jobs: 1, \(options)}"), config: config, server: .init(over: Sockets.self), readsFiles: false)
  options.server.clock = clock
  return try Battery(config: config, options: options).run(with: FunctionDriver { $0.visit(make($0, clock)) })
}

func checkFeed(_ traits: Set<ModelFeed.Trait>, _ options: String = "") throws -> CheckReport {
  try checkFeed(options) { ModelFeed(traits, in: $0, clock: $1) }
}

import PagerCore
import PagerFormats
import PagerHTTP
import PagerJudge
import PagerSystem

/// A sandbox with its history, and the queue that guards them.
/// Unchecked `Sendable`: what is not constant is touched only in a job of `queue`.
final class SandboxCell: @unchecked Sendable {
  /// Memory in bytes.
  struct Usage {
    var own: Int = 0
    var journal: Int = 0
    /// A part of `own`.
    var history: Int = 0
  }

  private static let markLimit: Int = 100

  let name: String
  let queue: SerialQueue
  /// Apart from the sandbox, so that listing all of them waits for none.
  let requestCount: Guarded<Int> = Guarded(0)
  private(set) var sandbox: Sandbox
  var history: History = History()
  /// Tells the sandbox apart from those that had its name before. 0 until it is kept.
  var generation: Int = 0
  /// Callers who wait for the next request.
  var watchers: [Latch] = []
  /// How much more it may grow by before it is measured again.
  private var slack: Int = 0
  private var bodyRation: RecentBodies.Ration = RecentBodies.Ration()
  /// The latest things that were done to it from outside, for the inspector's timeline.
  private(set) var marks: [JSON] = []

  init(name: String, engine: Engine, workers: Workers) {
    self.name = name
    queue = SerialQueue(workers: workers)
    sandbox = Sandbox(name: name, engine: engine)
  }

  func restart(with overrides: Overrides, on engine: Engine) {
    sandbox = Sandbox(name: name, engine: engine, overrides: overrides)
    history = History()
    marks = []
    requestCount.withLock { $0 = 0 }
  }

  func mark(_ text: String) {
    let age = sandbox.engine.clock.now() - sandbox.started
    marks =
      marks.suffix(Self.markLimit - 1) + [
        ["after": .int(sandbox.journal.count), "at_ms": .int(age / .millisecond), "text": .string(text)]
      ]
  }

  /// Measuring visits every walk and list, so it is done less often as they grow.
  func measure() -> Usage {
    let history = history.footprint(in: sandbox)
    let usage = Usage(
      own: sandbox.footprint + history + 400 * marks.count, journal: sandbox.journal.footprint, history: history)
    slack = 2048 + min(usage.own + usage.journal, 16 << 20) / 16
    return usage
  }

  /// Nil when `isHurried` and it would take long. `usage` is set when the sandbox has been measured anew.
  func answer(_ request: HTTPRequest, in registry: Sandboxes, isHurried: Bool, usage: inout Usage?)
    -> Answer?
  {
    guard
      let reply = registry.director.map({ $0.reply(to: request, in: sandbox, isHurried: isHurried) })
        ?? sandbox.reply(to: request, isHurried: isHurried)
    else { return nil }
    if let event = reply.event { history.append(event, number: reply.number, request: request) }
    requestCount.withLock { $0 = reply.number }
    while let watcher = watchers.popLast() { watcher.open() }
    if bodyRation.take(at: request.arrival) {
      registry.bodies.keep(reply.response.sentBody, generation: generation, request: reply.number)
    }
    slack = reply.footprint.map { slack - $0 } ?? -1
    if slack < 0 { usage = measure() }

    let receipt = Receipt(reply, of: self, in: registry)
    var answer = Answer(reply.response, delivery: reply.delivery)
    answer.latch = receipt.hold?.latch
    answer.onEnd = { receipt.end($0) }
    return answer
  }
}

/// What is needed of a reply once its exchange has ended.
private final class Receipt: Sendable {
  let hold: (latch: Latch, key: Holds.Key)?
  private let cell: SandboxCell
  private let registry: Sandboxes
  private let generation: Int
  private let started: Nanoseconds
  private let number: Int
  private let isFailure: Bool
  private let isInHistory: Bool
  /// For the log, which wants it even if the journal has dropped it or been reset. Empty or one.
  private let entries: [JournalEntry]

  init(_ reply: borrowing Reply, of cell: SandboxCell, in registry: Sandboxes) {
    self.cell = cell
    self.registry = registry
    isInHistory = reply.event != nil
    generation = cell.generation
    started = cell.sandbox.started
    number = reply.number
    isFailure = reply.isFailure
    hold = reply.hold.map { [number] name in
      let key = Holds.Key(sandbox: cell.name, name: name)
      return (registry.holds.hold(key, request: number), key)
    }
    entries = registry.onRequest == nil ? [] : cell.sandbox.requests(last: 1)
  }

  func end(_ ending: Delivery.Ending) {
    let now = registry.clock.now()
    let outcome: JournalEntry.Outcome =
      ending == .abandoned ? .abandoned : ending == .broken || isFailure ? .failed : .sent
    if let hold { registry.holds.forget(hold.latch, hold.key) }
    if !cell.queue.runIfFree({ record(ending, as: outcome, at: now) }) {
      cell.queue.async { self.record(ending, as: outcome, at: now) }
    }
    for var entry in entries {
      entry.end(as: outcome, at: now - started)
      registry.onRequest?(entry, cell.name)
    }
  }

  private func record(_ ending: Delivery.Ending, as outcome: JournalEntry.Outcome, at time: Nanoseconds) {
    guard cell.generation == generation else { return }
    cell.sandbox.journal.end(request: number, as: outcome, at: time - started)
    if isInHistory { cell.history.append(.ending(request: number, ending, time: time)) }
  }
}

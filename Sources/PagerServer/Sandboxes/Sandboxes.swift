import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem

/// All sandboxes of a server, within one budget of memory. Its lock is held only to find or count them, so what one
/// sandbox does never holds up another.
package final class Sandboxes: Sendable {
  private struct State {
    var engine: Engine
    var cells: [String: (cell: SandboxCell, usage: SandboxCell.Usage)] = [:]
    /// Most requests are for the same sandbox as the one before, and comparing a name costs less than hashing it.
    var latest: SandboxCell?
    var total: SandboxCell.Usage = SandboxCell.Usage()
    var generation: Int = 0
    var notices: [String] = []

    mutating func set(_ usage: SandboxCell.Usage, of cell: SandboxCell) {
      guard let index = cells.index(forKey: cell.name), cells.values[index].cell === cell else { return }
      total.own += usage.own - cells.values[index].usage.own
      total.journal += usage.journal - cells.values[index].usage.journal
      cells.values[index].usage = usage
    }
  }

  /// Journals are cut this far below their limit, so that they need not be cut again at once.
  private static let journalMargin: Int = 2 << 20

  let clock: TimeSource
  let holds: Holds = Holds()
  let bodies: RecentBodies = RecentBodies()
  /// Called when a journalled request ends, with its sandbox's name.
  let director: (any Director)?
  let onRequest: (@Sendable (JournalEntry, String) -> Void)?
  private let workers: Workers = Workers(limit: Limits.slowJobs)
  private let state: Guarded<State>

  package init(
    _ engine: Engine, director: (any Director)? = nil, onRequest: (@Sendable (JournalEntry, String) -> Void)? = nil
  ) {
    self.director = director
    clock = engine.clock
    self.onRequest = onRequest
    state = Guarded(State(engine: engine))
  }

  package subscript(name: String) -> SandboxHandle { SandboxHandle(name: name, registry: self) }

  package var config: Config { state.withLock { $0.engine }.config }

  package var summaries: [(name: String, requests: Int)] {
    let kept = cells.map { (name: $0.name, requests: $0.requestCount.withLock { $0 }) }
    let hasDefault = kept.contains { $0.name == Address.defaultSandbox }
    return (kept + (hasDefault ? [] : [(Address.defaultSandbox, 0)])).sorted { $0.name < $1.name }
  }

  /// Serves another config. Sandboxes start afresh with their own settings. Returns a notice for each rule of theirs
  /// that no longer fits.
  @discardableResult
  package func replace(config: Config) -> [String] {
    let old = state.withLock { $0.engine }
    let engine = Engine(config: config, clock: clock, origin: old.origin)
    state.withLock { $0.engine = engine }
    for cell in cells.sorted(by: { $0.name < $1.name }) { cell.queue.sync { catchUp(cell) } }
    return state.withLock { state in
      defer { state.notices = [] }
      return state.notices
    }
  }

  /// Moves a sandbox to the latest config. Every job but a quick one starts with this, so that a reload takes effect
  /// for all sandboxes at one moment, however long it takes to visit them.
  func catchUp(_ cell: SandboxCell) {
    let engine = state.withLock { $0.engine }
    guard cell.sandbox.engine !== engine else { return }
    let overrides = cell.sandbox.overrides.fitted(to: engine.config) { rule, reason in
      let notice = "the sandbox \(Wording.quoted(cell.name)) loses the rule \(rule.excerpt): \(reason)"
      state.withLock { $0.notices.append(notice) }
    }
    restart(cell, with: overrides, on: engine)
    publish(cell.measure(), of: cell)
  }

  private var cells: [SandboxCell] { state.withLock { $0.cells }.values.map(\.cell) }

  /// Call it in a job of the cell's queue.
  func restart(_ cell: SandboxCell, with overrides: Overrides, on engine: Engine) {
    cell.restart(with: overrides, on: engine)
    if cell.generation > 0 { cell.generation = state.withLock(Self.nextGeneration) }
    holds.release(in: cell.name)
  }

  func find(_ name: String) -> SandboxCell? { state.withLock { $0.cells[name]?.cell } }

  /// A sandbox that is not kept yet.
  func makeCell(_ name: String) -> SandboxCell {
    SandboxCell(name: name, engine: state.withLock { $0.engine }, workers: workers)
  }

  /// The sandbox of that name, kept from now on, provided that there is room for it to grow.
  func cellForRequest(_ name: String) throws -> (cell: SandboxCell, engine: Engine) {
    while true {
      let known = try state.withLock { state in
        try Self.checkRoom(state.total.own)
        if state.latest?.name != name { state.latest = state.cells[name]?.cell }
        return state.latest.map { ($0, state.engine) }
      }
      if let known { return known }
      try keep(makeCell(name))
    }
  }

  /// False when another call has made the sandbox, or reloaded the config, since this cell was made.
  @discardableResult
  func keep(_ cell: SandboxCell) throws -> Bool {
    try state.withLock { state in
      guard state.cells[cell.name] == nil, cell.sandbox.engine === state.engine else { return false }
      guard state.cells.count < Limits.sandboxes || cell.name == Address.defaultSandbox else {
        throw APIError(
          .overLimit,
          "the server is limited to \(Wording.grouped(Limits.sandboxes)) sandboxes; DELETE /_mockpager/sandbox frees one"
        )
      }
      cell.generation = Self.nextGeneration(&state)
      state.cells[cell.name] = (cell, SandboxCell.Usage())
      return true
    }
  }

  func remove(_ name: String) {
    // It is freed outside the lock.
    _ = state.withLock { state in
      if let cell = state.cells[name]?.cell { state.set(SandboxCell.Usage(), of: cell) }
      state.latest = nil
      return state.cells.removeValue(forKey: name)
    }
    holds.release(in: name)
    // With no test left, there is nobody to hold up.
    let (isEmpty, hasOnlyDefault) = state.withLock {
      ($0.cells.isEmpty, $0.cells.keys.allSatisfy { $0 == Address.defaultSandbox })
    }
    if isEmpty { bodies.removeAll() }
    if hasOnlyDefault { Platform.trimHeaps() }
  }

  /// Refuses to let anything grow once the budget is used up.
  func checkRoom(for bytes: Int = 0) throws { try Self.checkRoom(state.withLock { $0.total.own } + bytes) }

  /// Counts what a sandbox takes now. Not for a quick job, as it may queue another.
  func publish(_ usage: SandboxCell.Usage, of cell: SandboxCell) {
    let isFull = state.withLock {
      $0.total.own - ($0.cells[cell.name]?.usage.own ?? 0) + usage.own > Limits.sandboxMemory
    }
    if isFull, usage.history > Limits.historyMemory / 1024 {
      cell.queue.async { [self] in
        cell.history.lose()
        publish(cell.measure(), of: cell)
      }
    }
    let oversize: (share: Int, cells: [SandboxCell])? = state.withLock { state in
      state.set(usage, of: cell)
      guard state.total.journal > Limits.journalMemory else { return nil }
      // The largest journals give way first.
      let sizes = state.cells.values.map(\.usage.journal)
      let share = (0..<Limits.journalMemory).partitionPoint { share in
        sizes.reduce(0) { $0 + min($1, share + 1) } > Limits.journalMemory - Self.journalMargin
      }
      let larger = state.cells.values.filter { $0.usage.journal > share }
      for (cell, usage) in larger { state.set(SandboxCell.Usage(own: usage.own, journal: share), of: cell) }
      return (share, larger.map(\.cell))
    }
    guard let (share, cells) = oversize else { return }
    for cell in cells {
      let trim: @Sendable () -> Void = { cell.sandbox.journal.trim(toFootprint: share) }
      if !cell.queue.runIfFree(trim) { cell.queue.async(trim) }
    }
  }

  private static func nextGeneration(_ state: inout State) -> Int {
    state.generation += 1
    return state.generation
  }

  private static func checkRoom(_ bytes: Int) throws {
    guard bytes > Limits.sandboxMemory else { return }
    throw APIError(
      .overLimit, "all sandboxes together are limited to \(Limits.sandboxMemory >> 20) MiB; reset or delete some")
  }
}

import PagerCore
import PagerFormats
import PagerHTTP
import PagerServer
import PagerSystem

/// Follows a sync's present run, and does the part of its plan that falls between a request and its reply.
final class SyncDirector: Director {
  enum Kill {
    /// The client is waiting for the page at which it is to be killed.
    case due
    case done
  }

  struct State {
    /// From 1.
    var number: Int = 0
    var plan: RunPlan?
    var kill: Kill?
    var hasRaced: Bool = false
    var emptyReplies: Int = 0
    var changes: [(request: Int, text: String)] = []
    fileprivate var pagesServed: Int = 0
    fileprivate var pagesReached: Int = 0
    /// Kept only for a race.
    fileprivate var sent: IntervalSet = IntervalSet()

    /// Pages are the replies that have rows. While one is still wanted, every request counts as being for it.
    func ordinal(ofPageWithRows hasRows: Bool) -> Int? {
      !hasRows && pagesReached == pagesServed ? nil : pagesServed + 1
    }
  }

  /// The hold under which the page of a kill waits.
  static let killHold: String = "kill"
  private static let changeLimit: Int = 20

  let state: Guarded<State> = Guarded(State())
  /// No reply leaves before this time, in milliseconds since 1970, so that none shows a stamp from the future.
  let quietFrom: Guarded<Int> = Guarded(0)
  private let aim: Aim

  init(aim: Aim) { self.aim = aim }

  func begin(_ plan: RunPlan, number: Int, in sandbox: Sandbox) throws {
    state.withLock { $0 = State(number: number, plan: plan) }
    sandbox.stamper = stamper(in: sandbox)
    if let before = try sandbox.prepare(for: plan, on: aim.dataset, pageSize: aim.pageSize) {
      note(changesTo: before, in: sandbox)
    }
  }

  func reply(to request: HTTPRequest, in sandbox: Sandbox, isHurried: Bool) -> Reply? {
    let race = state.withLock { $0.hasRaced ? nil : $0.plan?.race }
    guard race == nil || !isHurried else { return nil }
    if race == .windowEdge { try? putRowOnEdge(before: request, in: sandbox) }
    let raced = race == nil || race == .windowEdge ? nil : try? startRace(for: request, in: sandbox)
    sandbox.stamper = stamper(in: sandbox)
    guard var reply = sandbox.reply(to: request, isHurried: isHurried) else { return nil }
    if reply.hold == Self.killHold { state.withLock { $0.kill = $0.kill ?? .due } }
    switch reply.event {
    case .fetch(let fetch, let list):
      count(fetch)
      if let race, let raced, fetch.failure == nil {
        try? finish(race, with: raced, after: fetch, in: list, of: sandbox)
      }
      note(changesTo: list, in: sandbox)
    case .write(_, let list): quietFrom.withLock { $0 = max($0, list.latestStamp ?? 0) }
    default: break
    }
    let wait = quietFrom.withLock { $0 } * .millisecond - sandbox.engine.clock.wall()
    if wait > 0 { reply.delivery.delay += wait + (sandbox.engine.clock.now() - request.arrival) }
    return reply
  }

  private func stamper(in sandbox: Sandbox) -> Stamper {
    Stamper(clock: sandbox.engine.clock, after: quietFrom.withLock { $0 })
  }

  func isCounted(isOpening: Bool, size: Int, in walk: WalkKey) -> Bool {
    walk.list.collection == aim.dataset.name && !aim.isProbe(isOpening: isOpening, size: size, in: walk)
  }

  private func count(_ fetch: PageFetch) {
    guard isCounted(isOpening: fetch.isOpening, size: fetch.askedSize, in: fetch.walk) else { return }
    state.withLock { run in
      run.pagesReached = run.ordinal(ofPageWithRows: !fetch.serials.isEmpty) ?? run.pagesReached
      guard fetch.failure == nil else { return }
      if fetch.serials.isEmpty { run.emptyReplies += 1 } else { run.pagesServed += 1 }
      if run.plan?.race != nil, !run.hasRaced { run.sent = run.sent.union(fetch.serials.set) }
    }
  }

  private func putRowOnEdge(before request: HTTPRequest, in sandbox: Sandbox) throws {
    guard let (_, walk, _, list) = sandbox.preview(request), walk.list.collection == aim.dataset.name,
      let stamp = aim.habits?.windowEdge
    else { return }
    let query = WalkKey(walk, filters: walk.query.filters.filter { !$0.isRange }).query
    guard let row = list.serials(inRows: 0..<list.count).first(where: { query.accepts($0, in: list) }) else { return }
    try sandbox.touch([row], in: list, at: stamp)
    note(changesTo: list, in: sandbox)
    state.withLock { $0.hasRaced = true }
  }

  /// Touches a row that the run has not been sent, if this page would hold it afterwards, and another row too.
  private func startRace(for request: HTTPRequest, in sandbox: Sandbox) throws -> (row: Int, stamp: Int)? {
    guard let (page, walk, serials, list) = sandbox.preview(request),
      let spelling = aim.dataset.tracking?.updated?.spelling,
      isCounted(isOpening: page.isOpening, size: page.askedSize, in: walk)
    else { return nil }
    let sent = state.withLock { $0.sent }
    guard let row = serials.members.filter({ !sent.contains($0) && !list.isMarkedDeleted($0) }).last else { return nil }
    let stamp = stamper(in: sandbox).upcoming(in: spelling)
    try sandbox.touch([row], in: list, at: stamp)
    guard let rows = sandbox.preview(request)?.serials.set, rows.count > 1, rows.contains(row) else {
      sandbox.restore(list)
      return nil
    }
    note(changesTo: list, in: sandbox)
    return (row, stamp)
  }

  /// Writes rows of the page that has just been built, too late for it.
  private func finish(
    _ race: RunPlan.Race, with first: (row: Int, stamp: Int), after fetch: PageFetch, in list: LiveList,
    of sandbox: Sandbox
  ) throws {
    guard let other = fetch.serials.members.first(where: { $0 != first.row && !list.isMarkedDeleted($0) }) else {
      return
    }
    let lag = race == .lateCommit ? aim.dataset.tracking?.commitLag ?? 0 : 0
    let tick = aim.dataset.tracking?.updated?.spelling.tick ?? 1
    // Rounding must not make the stamp earlier than the API says that it can be.
    try sandbox.touch(race == .sameStamp ? [first.row, other] : [other], in: list, at: first.stamp - lag / tick * tick)
    state.withLock { $0.hasRaced = true }
    quietFrom.withLock { $0 = max($0, (first.stamp / 1000 + 1) * 1000) }
  }

  /// For the timeline, and for the clock to catch up with.
  private func note(changesTo before: LiveList, in sandbox: Sandbox) {
    let (list, tracking) = (sandbox.current(before), aim.dataset.tracking)
    guard list !== before else { return }
    quietFrom.withLock { $0 = max($0, list.latestStamp ?? 0) }
    guard state.withLock({ $0.changes.count }) < Self.changeLimit else { return }
    let inserted = list.items.subtracting(before.items)
    let groups = [
      ("inserted", inserted), ("deleted", before.items.subtracting(list.items)),
      ("wrote", list.updatedItems(after: before.revision).subtracting(inserted)),
    ]
    for (verb, serials) in groups where !serials.isEmpty {
      let shown = serials.members.prefix(3).map { serial in
        let item = list.item(serial)
        let stamp = verb == "deleted" ? nil : tracking?.updated?.field.value(in: item).scalarText
        return (list.id(serial).scalarText ?? "") + (tracking?.isDeleted(item) == true ? " as deleted" : "")
          + (stamp.map { " (\($0))" } ?? "")
      }
      let rest = serials.count > shown.count ? ["\(Wording.grouped(serials.count - shown.count)) more"] : []
      let text = Wording.printable("\(verb) \(Wording.list(shown + rest))")
      state.withLock { $0.changes.append((sandbox.journal.count, text)) }
    }
  }
}

extension Trial {
  private var director: SyncDirector? { exam.director as? SyncDirector }

  /// Requests of the present run, as they count toward its limit: windows of time are mostly empty, so that is a tenth.
  func weigh(_ requests: Int) -> Int { requests - (director?.state.withLock { $0.emptyReplies } ?? 0) * 9 / 10 }

  /// Whether the client is waiting for the page at which its scenario kills it.
  package var isKillDue: Bool { director?.state.withLock { $0.kill } == .due }
  package var wasKilled: Bool { director?.state.withLock { $0.kill } != nil }

  /// Call it once the client is dead, or has been told to end. What it still asks for is refused.
  package func noteKill() {
    director?.state.withLock { $0.kill = .done }
    _ = sandbox.release(SyncDirector.killHold)
  }
}

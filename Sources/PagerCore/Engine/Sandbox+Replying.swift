import PagerFormats
import PagerHTTP

/// Takes one request through three steps: decide, render, commit. Only the last changes the sandbox, apart from the
/// races and kills of a sync check.
extension Sandbox {
  /// When `isHurried`, it returns nil in place of a reply that would take long to make, and has changed nothing.
  package func reply(to request: HTTPRequest, isHurried: Bool = false) -> Reply? {
    // A race waits for the clock.
    if isHurried, run?.plan.race != nil, run?.hasRaced == false { return nil }
    guard var decision = Decision(request, in: self, isHurried: isHurried) else { return nil }
    let race = run == nil ? nil : try? startRace(for: decision)
    if race != nil { decision = Decision(request, in: self, isHurried: false) ?? decision }
    if run != nil { planKill(in: decision) }
    let number = journal.count + 1
    var rendered: HTTPResponse?
    var edited: LiveList?
    do {
      rendered = try decision.render(keepingIn: engine.calls)
      edited = try edit(for: decision, request: number)
    } catch {
      decision.refusal = APIError(error)
    }
    if decision.call != nil, settings.latency != .zero {
      let latency = settings.latency.sample(Seeded(settings.seed).with("latency").with(number))
      decision.plan.delivery.delay = min(decision.plan.delivery.delay + latency, Delivery.longestWait)
    }
    let response = decision.response(to: request, from: rendered)
    let entry = JournalEntry(
      number: number, request: request, started: max(0, request.arrival - started), decision: decision,
      status: response.status)
    let event = commit(decision, edited: edited, request: number, serials: entry.serials)
    if let race { try? finish(race, after: decision, request: number) }
    var footprint = 2 * entry.footprint + entry.serials.count * 96
    if case .write(let write) = decision.subject { footprint += write.growth }
    if case .page(let decided) = decision.subject, decided.walk.number == number { footprint += 4096 }
    journal.append(consume entry)
    return Reply(
      response, plan: decision.plan, number: number, event: event, footprint: edited == nil ? footprint : nil)
  }

  /// The list as the rules' changes will leave it. Nil if they do nothing.
  private func edit(for decision: Decision, request: Int) throws -> LiveList? {
    guard case .page(let decided) = decision.subject, !decided.changes.isEmpty, decision.isGood else { return nil }
    var editor = editor(of: decided.walk.list, request: request)
    let records = try decided.scene(views: engine.views, focus: settings.focus).apply(
      decided.changes.map(\.change), with: &editor)
    for (change, record) in zip(decided.changes, records) { decision.plan.credit(change.rule, record?.action) }
    run?.note(editor, request: request)
    return records.contains { $0 != nil } ? editor.list : nil
  }

  private func commit(_ decision: Decision, edited: LiveList?, request: Int, serials: [Stretch]) -> Reply
    .Event?
  {
    if let counted = decision.rules {
      rules = counted
      rules.count(decision.plan)
    }
    guard let endpoint = decision.call?.endpoint else { return nil }
    if decision.token != nil, decision.isGood, !decision.isHEAD { tokens.issue() }
    if decision.plan.expiresTokens { tokens.expireAll() }
    switch decision.subject {
    case .none:
      guard !decision.isHEAD, let error = decision.refusal, case .page = decision.call?.route.operation else {
        return nil
      }
      if error.code == .notFound, case .page(let asked) = decision.call?.input, let list = lists[asked.walk.list] {
        list.wasRefused = list.isOrphan
      }
      return .refusal(error, at: endpoint, isForeignCursor: decision.hasForeignCursor)
    case .item, .fixed:
      attempts[endpoint.name, default: 0] += 1
      return nil
    case .write(let write):
      attempts[endpoint.name, default: 0] += 1
      guard decision.isGood else { return nil }
      commit(write.list, to: write.state)
      return .write(write.touched, in: write.list)
    case .page(let decided):
      guard !decision.isHEAD else { return nil }
      let walk = decided.walk
      walk.quirks = decided.quirks
      if decided.attempt > 0 { walk.note(attempt: decided.attempt, atPage: decided.page.number) }
      if decision.isGood { walk.noteDelivery(of: decided.page, in: decided.view, key: decided.request.paging.key) }
      if let edited { commit(edited, to: walk.list) }
      cursorGeneration = decided.cursors.generation
      if settings.focus?.covers(decided.request.paging) != false { client.note(decided.page) }
      if run != nil, isCounted(decided) { run?.note(decided.page, serials: serials, isGood: decision.isGood) }
      if run == nil, let (ordinal, page) = decided.nthPage { pageOrdinals.note(ordinal, of: page, in: walk.key) }
      let forgotten = walks.note(request: request, in: walk)
      let fetch = PageFetch(
        decided, of: decision, at: endpoint, request: request, serials: serials, forgottenWalks: forgotten)
      return .fetch(fetch)
    }
  }
}

import PagerFormats
import PagerHTTP

/// Takes one request through three steps: decide, render, commit. Only the last changes the sandbox.
extension Sandbox {
  /// When `isHurried`, it returns nil in place of a reply that would take long to make, and has changed nothing.
  package func reply(to request: HTTPRequest, isHurried: Bool = false) -> Reply? {
    guard let decision = Decision(request, in: self, isHurried: isHurried) else { return nil }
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
    var credits: [(rule: Int, action: String?)] = []
    for (rule, change) in decided.changes {
      let record = try decided.scene(views: engine.views, fit: rules.entries[rule].rule.fit).apply(
        [change], with: &editor)[0]
      credits.append((rule, record?.action))
    }
    for (rule, action) in credits { decision.plan.credit(rule, action) }
    return credits.contains { $0.action != nil } ? editor.list : nil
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
      return decision.isHEAD ? nil : decision.refusal.flatMap { event(for: $0, of: decision.call) }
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
      if let (ordinal, page) = decided.nthPage { pageOrdinals.note(ordinal, of: page, in: walk.key) }
      walks.note(request: request, in: walk)
      let fetch = PageFetch(decided, of: decision, at: endpoint, request: request, serials: serials)
      return .fetch(fetch, from: decided.view.list)
    }
  }

  private func event(for error: APIError, of call: Call?) -> Reply.Event? {
    guard let call else { return nil }
    if case .page(let asked) = call.input { return .refusal(error, at: call.endpoint, walk: asked.walk) }
    if case .page = call.route.operation { return .refusal(error, at: call.endpoint, walk: nil) }
    return error.code == .notFound ? error.value.map { .notFound(id: $0, at: call.endpoint) } : nil
  }
}

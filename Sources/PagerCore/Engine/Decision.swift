import PagerFormats
import PagerHTTP
import PagerSystem

/// All that is to be done about one request. Making it changes nothing that a client can see, so one that turns out to
/// be slow can be dropped, and made again on another thread.
final class Decision {
  enum Subject {
    case page(PageDecision)
    case item(Int, in: ListState)
    case write(WriteDecision)
    case fixed
    /// No route matched, or the request is wrong.
    case none
  }

  /// The index of a filter or sort is missing, and there is no time to build it.
  struct NeedsTime: Error {}

  private(set) var call: Call?
  private(set) var known: CallCache.Entry?
  private(set) var subject: Subject = .none
  var plan: Plan
  /// The rules with their counters moved on; nil if none was looked at.
  var rules: RuleBook?
  var refusal: APIError?
  /// HEAD fires no rule and counts toward no verdict.
  let isHEAD: Bool
  /// What the reply gives for `{{token}}`.
  private(set) var token: String?

  /// Nil when `isHurried` and the reply would take long to make.
  init?(_ request: HTTPRequest, in sandbox: Sandbox, isHurried: Bool) {
    guard !isHurried || request.body.count <= Limits.quickBytes / 4 else { return nil }
    plan = Plan(now: request.arrival, clock: sandbox.engine.clock)
    isHEAD = request.method == "HEAD"
    do {
      let found = try sandbox.engine.call(for: request, hasRulesOnHeaders: sandbox.rules.readsHeaders)
      call = found.call
      known = found.known
      if found.call.endpoint.needsToken { try sandbox.tokens.check(authorization: request.headers["Authorization"]) }
      if found.call.endpoint.issuesToken { token = sandbox.tokens.next }
      try decide(found.call, in: sandbox, isHurried: isHurried)
    } catch is NeedsTime {
      return nil
    } catch {
      refusal = APIError(error)
    }
  }

  var isGood: Bool { refusal == nil && plan.failure == nil }

  /// What goes out in place of a good reply, for messages.
  var failureName: String? {
    switch plan.failure {
    case .fault(let fault): fault.noun
    case .refusal(let refusal):
      refusal.error.code == .invalidCursor
        ? "the error for an expired cursor"
        : "a \(refusal.error.status)\(refusal.error.status == 200 ? " with an error in it" : "")"
    case nil: refusal.map { "a \($0.status)" }
    }
  }

  private func decide(_ call: Call, in sandbox: Sandbox, isHurried: Bool) throws {
    switch call.input {
    case .invalid(let error): throw error
    case .page(let request): return try decidePage(request, of: call, in: sandbox, isHurried: isHurried)
    case .fixed:
      subject = .fixed
      guard let change = call.endpoint.change, !isHEAD else { break }
      guard !isHurried else { throw NeedsTime() }
      subject = .write(try WriteDecision.make(change, for: call, in: sandbox))
    case .write(let write):
      guard !isHurried else { throw NeedsTime() }
      subject = .write(try WriteDecision.make(write, at: call.endpoint, in: sandbox))
    case .item(let id, let key, let dataset):
      guard !isHurried || dataset.parent == nil else { throw NeedsTime() }
      guard let (state, serial) = try sandbox.lists.item(id, in: key, of: dataset) else {
        throw APIError.noItem(withID: id, parameter: "id")
      }
      subject = .item(serial, in: state)
    }
    matchRules(of: sandbox, for: call, page: nil, attempt: sandbox.attempts[call.endpoint.name, default: 0] + 1)
    if case .write(let write) = subject, isGood { plan.actions += write.records.prefix(3).map(\.action) }
  }

  private func decidePage(_ request: PageRequest, of call: Call, in sandbox: Sandbox, isHurried: Bool) throws {
    let paging = request.paging
    // Finding a parent may mean looking through many lists.
    if paging.parent != nil, isHurried, sandbox.lists[request.walk.list] == nil { throw NeedsTime() }
    let known = sandbox.walks[request.walk].flatMap { paging.parent != nil && $0.list.isOrphan ? nil : $0 }
    let walk = try known ?? sandbox.makeWalk(request.walk, of: paging.dataset, isHEAD: isHEAD)
    let views = sandbox.engine.views
    let (list, query) = (walk.list.current, request.walk.query)
    guard let view = isHurried ? views.readyView(of: list, query) : try views.view(of: list, query) else {
      throw NeedsTime()
    }
    let cutter = PageCutter(paging: paging, view: view, cursors: walk.cursors(generation: sandbox.cursorGeneration))
    let page = try cutter.cut(request, defaultSize: paging.defaultSize(preferred: sandbox.settings.pageSize))
    let decided = PageDecision(page, for: request, cutter: cutter, in: walk)
    subject = .page(decided)
    if !sandbox.rules.isEmpty, !isHEAD {
      decided.attempt = sandbox.rules.countsAttempts ? walk.attempts(atPage: decided.page.number) + 1 : 0
      if sandbox.rules.countsPages {
        decided.nthPage = sandbox.pageOrdinals.ordinal(of: decided.page, in: walk.key).map { ($0, decided.page) }
      }
      matchRules(of: sandbox, for: call, page: decided, attempt: decided.attempt)
      if plan.failure == nil {
        rules?.applyQuirks(&plan, to: &decided.page, of: call.endpoint, view: view, memory: &decided.quirks)
      }
    }
    try decided.settle(&plan, of: call, rules: rules, isHEAD: isHEAD)
    if isHurried, decided.isSlow { throw NeedsTime() }
  }

  private func matchRules(of sandbox: Sandbox, for call: Call, page: PageDecision?, attempt: Int) {
    guard !sandbox.rules.isEmpty, !isHEAD else { return }
    let draw = Seeded(sandbox.settings.seed).with("rule").with(page?.page.number ?? 0).with(attempt)
    rules = sandbox.rules
    rules?.plan(&plan, for: call, page: page, draw: draw)
    if plan.expiresTokens, call.endpoint.needsToken, plan.failure == nil {
      plan.failure = .refusal(Refusal(error: Tokens.expiry, wallTime: plan.clock.wall()))
    }
  }
}

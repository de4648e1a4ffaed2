import PagerFormats

/// The part of a `Decision` that only a page has.
final class PageDecision {
  let request: PageRequest
  let walk: WalkState
  let view: ListView
  var page: Page
  var quirks: QuirkMemory
  /// Which try at this page it is, when a rule depends on that. Otherwise 0.
  var attempt: Int = 0
  /// Its number among the different pages of its collection, when a rule asks, and the page before any quirk.
  var nthPage: (ordinal: Int, page: Page)?
  private(set) var cursors: CursorCodec
  /// Nil when there is no page to render.
  private(set) var serials: [Stretch]?
  private(set) var isRefusedAsPastEnd: Bool = false
  /// What to do to the list afterwards, each with its rule.
  private(set) var changes: [(rule: Int, change: any Change)] = []

  init(_ page: Page, for request: PageRequest, cutter: borrowing PageCutter, in walk: WalkState) {
    self.page = page
    if page.ties != nil, walk.hasHandedOut(page.key) {
      // It goes on from an earlier page, even if all before it has been deleted.
      self.page.ties?.wasHandedOut = true
      self.page.isOpening = false
    }
    self.page.number = walk.number(of: self.page)
    self.request = request
    self.walk = walk
    view = cutter.view
    cursors = cutter.cursors
    quirks = walk.quirks
    quirks.isAskedAgain = walk.lastDelivered == page.key
  }

  var isSlow: Bool {
    // An updated item is parsed and written again.
    let list = view.list
    let itemBytes =
      list.source.dataset.usualItemBytes
      + (list.edits.hasOverlays ? 1024 + list.edits.patchBytes / max(1, list.revision) : 0)
    return !changes.isEmpty || page.hasUnstableTies || page.rows.count * itemBytes > Limits.quickBytes
  }

  /// Works out what follows from the page, once the rules have had their say.
  func settle(_ plan: inout Plan, of call: Call, rules: RuleBook?, isHEAD: Bool) throws {
    let isGood = !isHEAD && plan.failure == nil
    let isPromised = page.rows.isEmpty && page.edge == quirks.promisedEdge
    if isPromised, isGood { quirks.hasServedTrailingPage = true }
    switch page.isPastEnd && !isPromised ? request.paging.pastEnd : .empty {
    case .empty: break
    case .lastPage: page.fallBackToLastPage()
    case .error:
      isRefusedAsPastEnd = true
      throw APIError(
        .pastTheEnd, "this page is past the end of the list, which has \(Wording.count(page.total, "item"))",
        parameter: call.parameters.first(of: request.paging.position)?.name)
    }
    if page.expiresCursors {
      cursors.generation += 1
      if case .beyond(let anchor, _) = request.position {
        let error = request.paging.refusal(.expired, of: anchor.text, parameter: anchor.parameter)
        plan.failure = .refusal(Refusal(error: error, wallTime: plan.clock.wall()))
        return
      }
    }
    serials =
      page.tieOrder.map { UnstableTies.serials(in: page.rows, of: view, draw: $0) } ?? view.serials(in: page.rows)
    guard isGood, let rules, !page.rows.isEmpty, !page.isPastEnd, walk.lastDelivered != page.key
    else { return }
    changes = plan.matched.flatMap { index in rules.entries[index].rule.changes.map { (index, $0) } }
  }

  func scene(views: ViewCache, fit: Rule.Fit?) -> ChangeScene {
    let slot = view.slot(at: page.isBackward ? page.rows.lowerBound : page.rows.upperBound - 1)
    return ChangeScene(
      views: views, query: view.query, anchor: .init(slot: slot, isBackward: page.isBackward), pageSize: page.size,
      paging: request.paging, fit: fit)
  }
}

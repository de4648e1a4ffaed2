import PagerHTTP

/// What a program can do to a sandbox between requests, beyond what the control API can.
extension Sandbox {
  /// The page that a request would get now, if it would get a good one, and the list that it would come from.
  package func preview(_ request: HTTPRequest) -> (page: Page, walk: WalkKey, serials: [Stretch], list: LiveList)? {
    guard let decision = Decision(request, in: self, isHurried: false), decision.isGood, !decision.isHEAD,
      case .page(let decided) = decision.subject
    else { return nil }
    return (decided.page, decided.walk.key, decided.serials ?? [], decided.view.list)
  }

  /// Writes some rows of a list again, with a new version and this stamp.
  package func touch(_ serials: [Int], in list: LiveList, at stamp: Int) throws {
    guard let state = lists[ObjectIdentifier(list.source)] else { return }
    var editor = editor(of: state, request: journal.count)
    editor.stamper = Stamper(clock: engine.clock, fixed: stamp)
    for serial in serials { try editor.write(serial, with: [:]) }
    editor.log(ChangeRecord(.touch, count: serials.count, at: nil))
    commit(editor.list, to: state)
  }

  /// Puts a list back as it was. No reply may have shown what is undone.
  package func restore(_ list: LiveList) { lists[ObjectIdentifier(list.source)].map { commit(list, to: $0) } }

  /// Makes the changes that come before a run, and returns their list as it was. The run's walks start afresh.
  package func prepare(for plan: RunPlan, on dataset: Dataset, pageSize: Int) throws -> LiveList? {
    defer { walks = WalkRegistry() }
    return try apply(plan.before, to: dataset) { scene(for: $0, pageSize: pageSize) }
  }

  /// Makes the change of a script's step in a feed's view, and returns the serials of the new items.
  package func insert(as step: Script.Step, in query: ListQuery, of paging: Paging, fit: Rule.Fit, pageSize: Int) throws
    -> IntervalSet
  {
    let before = try apply(step.changes, to: paging.dataset) { _ in
      ChangeScene(views: engine.views, query: query, anchor: nil, pageSize: pageSize, paging: paging, fit: fit)
    }
    return before.map { current($0).items.subtracting($0.items) } ?? IntervalSet()
  }

  /// Changes the list that the client asked for last, and returns it as it was.
  private func apply(_ changes: [any Change], to dataset: Dataset, in scene: (ListState) -> ChangeScene) throws
    -> LiveList?
  {
    let key = walks.latest { $0.key.list.collection == dataset.name && $0.list.takesScenarios }?.key.list
    guard !changes.isEmpty, let key = key ?? catalog.lists(of: dataset).first(where: { _ in true })?.key else {
      return nil
    }
    let state = try lists.list(key, of: dataset)
    let before = state.current
    var editor = editor(of: state, request: journal.count)
    _ = try scene(state).apply(changes, with: &editor)
    commit(editor.list, to: state)
    return before
  }
}

/// How `check` aims a scenario at one client: at the collection that it judges, and at the pages that the baseline
/// showed the client to read. Changes are also fitted to the client's view.
package struct Focus: Sendable {
  /// How many parents a check of children has at most, as each takes a request in every scenario.
  static let parentCount: Int = 50

  package let collection: String
  /// What a scenario's length is measured in.
  package let pageSize: Int
  /// The pages that some walk reached. A built-in rule for any other counts pages across windows. Nil before the
  /// baseline has run.
  package var pagesReached: Set<Int>?
  /// Whether the client loads its first page twice, and so would start after a change that follows that page.
  package var reloadsFirstPage: Bool = false
  /// Walks whose items the client did not keep. They must not use up a built-in rule.
  package var probes: Set<WalkKey> = []
  /// How many times longer a list must be for the client's filters to leave the usual number of pages.
  package var stretch: Int = 1
  /// How many items the list has for each that the client's filters let through.
  package var dilution: Int = 1
  /// In a sync, changes are not fitted: rows go where their stamps put them.
  package var isSync: Bool = false
  /// That of the endpoint being checked.
  package var depthLimit: Int?
  /// Whether the client asks for ranges of ids.
  package var rangesOverIDs: Bool = true
  /// Whether it goes from one range of a field to the next, and so may rightly count on that field having no ties.
  package var seeksByField: Bool = false

  package init(collection: String, pageSize: Int) {
    self.collection = collection
    self.pageSize = pageSize
  }

  func covers(_ paging: Paging) -> Bool { paging.dataset.name == collection }

  /// A built-in rule's conditions, moved to where the client will meet it.
  func aim(_ rule: Rule) -> Conditions {
    let conditions = reloadsFirstPage && rule.changesAfterFirstPage ? rule.conditions.onSecondPage : rule.conditions
    return pagesReached.map(conditions.adapted) ?? conditions
  }

  /// The fields that a change must keep in order. An id cannot be given a value that fits, so its order is let go
  /// for a client that makes no use of it.
  func orderedFields(of paging: Paging) -> [Field] {
    paging.rangeFields.filter { rangesOverIDs || $0.path != paging.dataset.idPath }
  }

  /// A first page of one item is how clients ask for the total.
  func isProbe(_ page: Page, in walk: WalkKey) -> Bool {
    (page.isOpening && page.askedSize == 1 && pageSize > 1) || (!probes.isEmpty && probes.contains(walk))
  }
}

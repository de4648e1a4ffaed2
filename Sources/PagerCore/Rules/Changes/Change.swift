import PagerFormats

/// An action that edits the list.
protocol Change: KeyedAction {
  /// Makes the edit and describes it, or returns nil when there was nothing to do.
  func apply(in scene: ChangeScene, with editor: inout ListEditor) throws -> ChangeRecord?
  /// About how many items it adds; below 0 if it takes some away.
  func growth(pageSize: Int) -> Int
  /// Why it can never be made on this collection, except by a rule.
  func mistake(outsideRuleOn dataset: Dataset) -> EditError?
}

extension Change {
  func unmetNeed(in endpoint: Endpoint) -> String? { endpoint.paging == nil ? "paging" : nil }
  func growth(pageSize: Int) -> Int { 0 }
}

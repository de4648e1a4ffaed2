import PagerCore
import PagerFormats

/// Tells whether an item that is in a list at the end has been in its place there since some earlier moment.
final class Stay {
  private let list: LiveList
  private let start: LiveList.Moment
  /// An item's place is its value in these fields, and whether these filters accept it.
  private let fields: [Field]
  private let filters: [ListQuery.Filter]
  private lazy var touched: IntervalSet = list.movedItems(after: start).union(
    fields.isEmpty && filters.isEmpty ? IntervalSet() : list.updatedItems(after: start.revision))

  /// `windows` differ only in their ranges. Among several, a new value can carry an item from one to another.
  init(in windows: [WalkKey], of list: LiveList, since start: LiveList.Moment) {
    self.list = list
    self.start = start
    let query = windows[0].query
    fields = (query.sort?.members ?? []) + (windows.count > 1 ? WalkKey.rangeFields(of: windows) : [])
    filters = query.filters.filter { windows.count == 1 || !$0.isRange }
  }

  func holds(for serial: Int, since moment: LiveList.Moment) -> Bool {
    serial < moment.serialBound && isUnmoved(serial, since: moment)
  }

  /// Also of an item that has been inserted since.
  func isUnmoved(_ serial: Int, since moment: LiveList.Moment) -> Bool {
    guard list.slot(of: serial) < moment.slotBound else { return false }
    return !list.revisions(of: serial).prefix { $0 > moment.revision }.contains { isMoved(serial, byRevision: $0) }
  }

  /// Those of the items that have stayed.
  func filter(_ items: IntervalSet, since moment: LiveList.Moment) -> IntervalSet {
    let old = items.within(0..<moment.serialBound)
    return old.subtracting(old.intersection(touched).filter { !holds(for: $0, since: moment) })
  }

  func isMoved(_ serial: Int, byRevision revision: Int) -> Bool {
    func value(_ field: Field, _ revision: Int) -> JSON { list.value(of: field, serial, revision: revision) }
    return fields.contains { value($0, revision) != value($0, revision - 1) }
      || filters.contains { $0.accepts(value($0.field, revision)) != $0.accepts(value($0.field, revision - 1)) }
  }
}

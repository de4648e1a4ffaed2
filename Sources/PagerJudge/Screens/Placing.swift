import PagerCore
import PagerFormats

/// Where rows are, on the screen and in the list.
struct Placing {
  let view: ListView
  let held: Holding
  let ever: IntervalSet
  private let rowMap: RowMap

  init(on view: ListView, held: Holding, ever: IntervalSet) {
    (self.view, self.held, self.ever, rowMap) = (view, held, ever, RowMap(view))
  }

  func top(of items: IntervalSet) -> Int? { rowMap.rows(of: items).bounds.map { view.serial(at: $0.lowerBound) } }

  func isBelowOlder(_ serial: Int) -> Bool {
    guard held.items.contains(serial), let row = rowMap.row(of: serial) else { return false }
    return held.entries.prefix { $0.serial != serial }.contains { rowMap.row(of: $0.serial) ?? 0 > row }
  }

  /// Whether a row was fetched is nothing to a user, who sees a hole or a list that ends too soon.
  func losses(in findings: [Finding]) -> [Finding] {
    let span = 0..<(rowMap.rows(of: ever).bounds?.upperBound ?? 0)
    return recoded(findings, as: .skippedItem) { $0.within(span) }
      + recoded(findings, as: .stoppedEarly) { $0.subtracting(IntervalSet([span])) }
      + findings.filter { $0.code.isLoss && rowMap.rows(of: $0.items.serials).isEmpty }
  }

  func holes(in findings: [Finding]) -> [Finding] {
    recoded(findings, as: .skippedItem) { $0.within(rowMap.rows(of: held.items).bounds ?? 0..<0) }
  }

  private func recoded(_ findings: [Finding], as code: Finding.Code, part: (IntervalSet) -> IntervalSet) -> [Finding] {
    let parts = findings.filter(\.code.isLoss).map { (finding: $0, rows: part(rowMap.rows(of: $0.items.serials))) }
    let rows = IntervalSet(joining: parts.map(\.rows))
    guard let first = parts.first(where: { !$0.rows.isEmpty })?.finding, let bounds = rows.bounds else { return [] }
    func id(_ row: Int) -> JSON { view.list.id(view.serial(at: row)) }
    var items = Examples(ids: rows.members.prefix(Finding.exampleLimit).map(id), count: rows.count)
    items.serials = IntervalSet(joining: rows.ranges.map(view.serialSet))
    if rows.ranges.count == 1, items.serials.ranges.count == 1 { items.lastOfRun = id(bounds.upperBound - 1) }
    return [Finding(code, first.cause, items, requests: first.requests)]
  }
}

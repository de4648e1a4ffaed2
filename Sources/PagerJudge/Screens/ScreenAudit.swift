import PagerCore
import PagerFormats

/// Judges what a feed shows. An `Audit` knows what is owed; this says where on the screen it is missing, and which of
/// the user's gestures the feed got wrong.
struct ScreenAudit {
  let visit: Visit
  let traffic: Traffic
  /// Of all the rows that the user got to see.
  let audit: Audit
  /// Of those on the screen at the end.
  private let last: Audit

  /// `walks` are those of the list that should be on the screen.
  init(_ visit: Visit, walks: [Walk], in traffic: Traffic, named: [WalkKey]?, submission: Submission, judge: Judge) {
    (self.visit, self.traffic) = (visit, traffic)
    var ever = submission
    ever.ids = visit.everShown.map(IDList.init)
    last = Audit(walks, in: traffic, named: named, submission: submission, judge: judge)
    audit = ever.ids == nil ? last : Audit(walks, in: traffic, named: named, submission: ever, judge: judge)
  }

  func findings() throws -> [Finding] {
    let shown = try last.findings()
    if let fault = visit.fault {
      guard fault == .duplicateItem else { return [told(Finding(fault, Race.flagKept))] }
      return shown.filter { $0.code == fault || $0.cause.kind == "neverSent" }.map(told)
    }
    guard let first = audit.intent.wanted.last?.first, let held = last.holding(of: first.list) else {
      let rows = shown.first { $0.code == .unknownItem }?.items
      return [
        told(
          Finding(rows == nil ? .stoppedEarly : .unknownItem, Race.searchNotSent, rows ?? Examples(ids: [], count: 0)))
      ]
    }
    let view = try audit.judge.engine.views.view(of: audit.judge.current[first.source] ?? first.list, first.key.query)
    let ever = visit.everShown == nil ? shown : try audit.findings()
    let place = Placing(on: view, held: held, ever: (audit.holding(of: first.list) ?? held).items)
    // A window owes only an unbroken run.
    var losses = place.losses(in: ever)
    if visit.everShown != nil {
      losses = losses.map { $0.blaming(.windowSkips) } + place.holes(in: shown).map { $0.blaming(.windowHole) }
    }
    let wrong = shown.filter { [.unknownItem, .duplicateItem, .wrongOrder].contains($0.code) }
    let notes = ever.filter { $0.code == .shiftedPast || $0.code.provesNothing }
    return (wrong + refresh(place) + losses).uniqued(by: \.code).map(told) + notes
  }

  /// A pull owes the newest row that its reply had, or else the newest that there was. That row goes on top.
  private func refresh(_ place: Placing) -> [Finding] {
    guard let (pull, arrived) = visit.pull else { return [] }
    let pages = traffic.exchanges.filter { pull.requests.contains($0.request) }
    let seesTop = [.all, .backward].contains(audit.submission.scope) || traffic.exchanges[0].window.lowerBound == 0
    guard pages.allSatisfy({ $0.failure == nil }),
      let newest = place.top(of: pages.items.intersection(arrived)) ?? (seesTop ? place.top(of: arrived) : nil)
    else { return [] }
    let (row, requests) = (Examples(IntervalSet(members: [newest]), in: place.view.list), pages.map(\.request))
    guard place.ever.contains(newest) else {
      let cause: Race = pages.isEmpty ? .ignoredPull : pages.items.contains(newest) ? .refreshUnused : .refreshWentOn
      return [Finding(.lostRefresh, cause, row, requests: requests)]
    }
    return place.isBelowOlder(newest) ? [Finding(.wrongOrder, Race.newerBelow, row, requests: requests)] : []
  }

  private func told(_ finding: Finding) -> Finding {
    var finding = finding.explainedByRounding(in: traffic, of: last.submission.ids)
    let reason: any Cause = Race(behind: finding, in: visit, pages: traffic.exchanges) ?? finding.cause
    finding.cause = ScreenFault(visit: visit, pages: traffic.exchanges.map(\.fetch), reason: reason)
    return finding
  }
}

extension Finding {
  /// Rows that were sent and are not shown are the doing of the window, in a feed that has one.
  fileprivate func blaming(_ window: Race) -> Finding {
    var finding = self
    if ["notKept", "cutLastPage", "replacedPage"].contains(cause.kind) { finding.cause = window }
    return finding
  }
}

/// Where rows are, on the screen and in the list.
private struct Placing {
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

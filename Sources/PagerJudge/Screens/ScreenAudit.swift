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
    let shown = try findings(of: last)
    if let fault = visit.fault {
      let cause: any Cause = fault == .duplicateItem ? Excess.addedTwice : Race.flagKept
      return [told(shown.first { $0.code == fault } ?? Finding(fault, cause))]
    }
    guard let first = audit.intent.wanted.last?.first, let held = last.holding(of: first.list) else {
      let rows = shown.first { $0.code == .unknownItem }?.items
      return [
        told(
          Finding(rows == nil ? .stoppedEarly : .unknownItem, Race.searchNotSent, rows ?? Examples(ids: [], count: 0)))
      ]
    }
    let view = try audit.judge.engine.views.view(of: audit.judge.current[first.source] ?? first.list, first.key.query)
    let ever = visit.everShown == nil ? shown : try findings(of: audit)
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

  /// New items push rows toward a reader who goes down, so they can carry none past but by way of a stale page.
  private func findings(of audit: Audit) throws -> [Finding] {
    let hasScrolledUp = visit.acts.contains { $0.gesture == .previous && !$0.requests.isEmpty }
    guard case .staleReply = Race.overlap(in: visit, pages: traffic.exchanges), !hasScrolledUp
    else { return try audit.findings() }
    return try audit.findings().map { finding in
      guard case Loss.listMoved(let changes) = finding.cause, changes.first?.effect == .insert else { return finding }
      return Finding(.skippedItem, finding.cause, finding.items, requests: finding.requests)
    }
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
      let cause: Race = pages.isEmpty ? .ignoredPull : .refreshUnused
      return [Finding(.lostRefresh, cause, row, requests: requests)]
    }
    return place.isBelowOlder(newest) ? [Finding(.wrongOrder, Race.newerBelow, row, requests: requests)] : []
  }

  private func told(_ finding: Finding) -> Finding {
    var finding = finding.explainedByRounding(in: traffic, of: last.submission.ids)
    let reason: any Cause = Race(behind: finding, in: visit, traffic: traffic) ?? finding.cause
    finding.cause = ScreenFault(visit: visit, pages: traffic.exchanges.map(\.fetch), reason: reason)
    return finding
  }
}

extension Finding {
  /// Rows that were sent and are not shown are the doing of the window, in a feed that has one.
  fileprivate func blaming(_ window: Race) -> Finding {
    var finding = self
    switch cause {
    case Loss.notKept, Loss.cutLastPage, Loss.replacedPage: finding.cause = window
    default: break
    }
    return finding
  }
}

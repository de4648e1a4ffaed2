import PagerFormats
import PagerJudge

/// The report for people: what needs attention, with each cause explained once.
extension CheckReport {
  /// `isVerbose` gives every scenario a line, and every failure its details.
  func text(isVerbose: Bool, paint: (String, TextColor) -> String) -> String {
    let rows = isVerbose ? outcomes.map(row) : foldedRows
    var text = zip(Wording.table(rows.map(\.cells)).pieces(separator: "\n"), rows).map {
      paint($0, $1.result.color) + "\n"
    }.joined()
    var failures = outcomes.filter(\.isFailure)
    while let first = failures.first {
      let same = isVerbose ? [] : failures.dropFirst().filter { Self.haveOneCause($0, first) }
      failures.removeFirst()
      if !isVerbose { failures.removeAll { Self.haveOneCause($0, first) } }
      let (name, summary) = (first.scenario.name, first.scenario.summary)
      let title = Wording.printable(summary.isEmpty ? name : "\(name): \(summary)")
      let others =
        same.isEmpty
        ? []
        : [
          "The same \(first.result == .fail ? "cause fails" : "goes for") \(Wording.printable(Wording.list(same.map(\.scenario.name))))."
        ]
      text += "\n\(paint(title, .red))\n" + (details(of: first) + others).map { "  \($0)\n" }.joined()
    }
    if outcomes.count < battery.scenarios.count || (battery.options.exploredCount != nil && explored == nil) {
      text += "\nThe baseline did not pass, so the other scenarios were not run.\n"
    }
    // A few skips are usual.
    if let explored, let skipped = explored.results[.skipped], isVerbose || skipped * 2 > explored.count {
      text += "\n" + explored.reasonsToSkip.map { "\($0.count) skipped: \(Wording.printable($0.reason))\n" }.joined()
    }
    return text + "\n\(summary)\n"
  }

  private typealias Row = (result: Outcome.Result, cells: [String])

  /// A line for each scenario with something to say, and one for each group of the rest.
  private var foldedRows: [Row] {
    func isPlain(_ outcome: Outcome) -> Bool {
      (outcome.skip != nil && !battery.options.isSync) || (outcome.result == .pass && row(outcome).cells[2].isEmpty)
    }
    let skips: [Outcome.Skip?] = [nil, .neverReached, .doesNotApply, .leftOut, .onlyWhenNamed]
    let folded = skips.compactMap { skip -> Row? in
      let group = outcomes.filter { isPlain($0) && $0.skip == skip }
      guard group.count > 1 else { return group.first.map(row) }
      let remark =
        skip == .onlyWhenNamed
        ? "run only when named: \(group.map(\.scenario.name).joined(separator: ", "))"
        : (skip.map { ($0 == .doesNotApply ? "do not apply" : $0.rawValue) + "; " } ?? "") + "--verbose lists them"
      return (group[0].result, [group[0].result.rawValue, "\(group.count) scenarios", remark])
    }
    return outcomes.filter { !isPlain($0) }.map(row) + folded
  }

  private func row(_ outcome: Outcome) -> Row {
    let codes = outcome.findings.filter {
      outcome.isFailure
        ? $0.isViolation || outcome.result != .fail
        : [.shiftedPast, .staleCopy, .unseenDelete, .notIncremental].contains($0.code)
    }.map(\.code.rawValue)
    let reason = outcome.reason.map { outcome.skip == .neverReached ? "never reached: \($0)" : $0 }
    let remarks = (outcome.isFailure ? codes : codes.map { "note: " + $0 }) + [reason].compactMap { $0 }
    return (
      outcome.result,
      [outcome.result.rawValue, Wording.printable(outcome.scenario.name), remarks.joined(separator: ", ")]
    )
  }

  private static func haveOneCause(_ left: Outcome, _ right: Outcome) -> Bool {
    func kinds(_ outcome: Outcome) -> Set<String> {
      Set(outcome.findings.filter { $0.isViolation || outcome.result != .fail }.map(\.kind))
    }
    // A crash is told by its last words.
    let hasCrashed = left.findings.contains { if case Ending.crashed = $0.cause { true } else { false } }
    return left.sketch == nil && kinds(left) == kinds(right)
      && (!hasCrashed || (!left.output.isEmpty && left.output.last == right.output.last))
  }
}

extension Outcome.Result {
  fileprivate var color: TextColor {
    switch self {
    case .fail, .inconclusive: .red
    case .pass: .green
    case .gaveUp: .yellow
    case .skipped: .dim
    }
  }
}

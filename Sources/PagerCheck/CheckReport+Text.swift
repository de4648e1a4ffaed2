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
    for failures in failuresByCause(keepsApart: isVerbose) {
      let (first, same) = (failures[0], Wording.printable(Wording.list(failures.dropFirst().map(\.scenario.name))))
      let (name, summary) = (first.scenario.name, first.scenario.summary)
      let title = Wording.printable(summary.isEmpty ? name : "\(name): \(summary)")
      let others = same.isEmpty ? [] : ["The same \(first.result == .fail ? "cause fails" : "goes for") \(same)."]
      text += "\n\(paint(title, .red))\n" + (details(of: first) + others).map { "  \($0)\n" }.joined()
    }
    if outcomes.count < battery.scenarios.count || (battery.options.exploredCount != nil && explored == nil) {
      text += "\nThe baseline did not pass, so the other scenarios were not run.\n"
    }
    // A few skips are usual.
    if let explored, let skipped = explored.results[.skipped], isVerbose || skipped * 2 > explored.count {
      text += "\n" + explored.reasonsToSkip.map { "\($0.count) skipped: \(Wording.printable($0.reason))\n" }.joined()
    }
    if !refusedHosts.isEmpty {
      text += "\nRequests for other hosts got a 403:\n" + refusedHosts.map { "  \($0)\n" }.joined()
    }
    return text + "\n\(summary)\n"
  }

  private typealias Row = (result: Outcome.Result, cells: [String])

  /// A line for each scenario with something to say, and one for each group of the rest.
  private var foldedRows: [Row] {
    func isPlain(_ outcome: Outcome) -> Bool {
      (outcome.skip != nil && !battery.options.isSync) || (outcome.result == .pass && row(outcome).cells[2].isEmpty)
    }
    let groups: KeyValuePairs<Outcome.Skip?, String> = [
      nil: "", .neverReached: "never reached; ", .doesNotApply: "do not apply; ", .leftOut: "left out; ",
      .onlyWhenNamed: "",
    ]
    // A gesture that is missing is easily added, so its scripts are named.
    let lacking = outcomes.filter { $0.result == .skipped && $0.reason?.hasPrefix(Battery.lackOfGesture) == true }
    let byGesture = lacking.grouped(by: \.reason).map { reason, group -> Row in
      let names = Wording.printable(group.map(\.scenario.name).joined(separator: ", "))
      return (.skipped, ["skipped", Wording.count(group.count, "script"), "\(reason ?? ""): \(names)"])
    }
    let folded = groups.compactMap { skip, why -> Row? in
      let group = outcomes.filter { outcome in
        isPlain(outcome) && outcome.skip == skip && !lacking.contains { $0.reason == outcome.reason }
      }
      guard group.count > 1 else { return group.first.map(row) }
      let names = "run only when named: \(group.map(\.scenario.name).joined(separator: ", "))"
      let remark = skip == .onlyWhenNamed ? names : "\(why)--verbose lists them"
      return (group[0].result, [group[0].result.rawValue, "\(group.count) scenarios", remark])
    }
    return outcomes.filter { !isPlain($0) }.map(row) + folded + byGesture
  }

  private func row(_ outcome: Outcome) -> Row {
    let notes = outcome.findings.filter {
      [.shiftedPast, .staleCopy, .unseenDelete, .notIncremental].contains($0.code)
    }
    let codes =
      outcome.isFailure ? outcome.decisiveFindings.map(\.code.rawValue) : notes.map { "note: \($0.code.rawValue)" }
    let reason = outcome.reason.map { outcome.skip == .neverReached ? "never reached: \($0)" : $0 }
    let remarks = (codes + [reason].compactMap { $0 }).joined(separator: ", ")
    return (outcome.result, [outcome.result.rawValue, Wording.printable(outcome.scenario.name), remarks])
  }

  /// A generated scenario is always a find of its own.
  private func failuresByCause(keepsApart: Bool) -> [[Outcome]] {
    outcomes.filter(\.isFailure).enumerated().grouped { index, outcome -> Set<[String]> in
      guard !keepsApart, outcome.sketch == nil else { return [[String(index)]] }
      return Set(outcome.decisiveFindings.map { [$0.code.rawValue, $0.cause.kind] })
    }.map { $0.members.map(\.element) }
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

import PagerCore
import PagerFormats
import PagerSystem

/// The outcome of `check`, for people, programs and CI dashboards.
package struct CheckReport {
  package enum Format: String, CaseIterable, Sendable {
    case text, json, junit
  }

  let battery: Battery
  package let outcomes: [Outcome]
  /// Of the generated scenarios, `outcomes` has only the first failure of each kind.
  var explored: Exploration?

  /// "21 passed, 2 failed, 11 skipped"
  package var summary: String {
    let words: KeyValuePairs<Outcome.Result, String> = [
      .pass: "passed", .fail: "failed", .inconclusive: "inconclusive", .gaveUp: "gave up", .skipped: "skipped",
    ]
    let counts = words.map { (result: $0, word: $1, count: explored == nil ? count($0) : explored?.results[$0] ?? 0) }
    let opening = explored.map {
      "Explored \(Wording.count($0.count, "scenario")) from seed \(battery.seed): "
    }
    return (opening ?? "")
      + counts.filter { $0.count > 0 || $0.result == .pass || $0.result == .fail }.map { "\($0.count) \($0.word)" }
      .joined(separator: ", ")
  }

  /// `paint` may colour the parts of a text report.
  package func render(
    _ format: Format, isVerbose: Bool = false, paint: (String, TextColor) -> String = { text, _ in text }
  ) -> String {
    switch format {
    case .text: text(isVerbose: isVerbose, paint: paint)
    case .json: json.text + "\n"
    case .junit: junit
    }
  }

  private func count(_ result: Outcome.Result) -> Int { outcomes.count { $0.result == result } }

  var refusedHosts: [String] { Array(outcomes.flatMap(\.refusedHosts).uniqued().prefix(20)) }

  func details(of outcome: Outcome) -> [String] {
    // When a violation explains the repeats, the note about them says it all again.
    let findings = outcome.findings.filter {
      $0.code != .servedTwice || !outcome.findings.contains { $0.code == .duplicateItem }
    }
    return findings.map { "\($0.code.rawValue): \($0.message)" } + outcome.timeline
      + outcome.strays
      + (outcome.output.isEmpty ? [] : ["\(outcome.outputName):"] + outcome.output.map { "  \($0)" })
      + (outcome.sketch.map { ["scenario:"] + $0.yamlLines.map { "  \($0)" } } ?? [])
      + (outcome.replay.isEmpty ? [] : ["replay: \(outcome.replay)"])
  }

  var json: JSON {
    let scenarios = outcomes.map { outcome in
      var entry: JSON = [
        "name": .string(outcome.scenario.name), "class": .string(outcome.class.rawValue),
        "result": .string(outcome.result.rawValue), "findings": .array(outcome.findings.map(\.json)),
        "replay": .string(outcome.replay),
      ]
      entry["reason"] = outcome.reason.map(JSON.string)
      entry["skip"] = outcome.skip.map { .string($0.rawValue) }
      entry["scenario"] = outcome.sketch?.json
      entry["flaky"] = outcome.sketch.map { _ in .bool(outcome.isFlaky) }
      if outcome.isFailure || outcome.result == .gaveUp {
        entry["timeline"] = .strings(outcome.timeline.map(\.trimmed))
        entry["stderr"] = .string(outcome.output.joined(separator: "\n"))
      }
      return entry
    }
    var report: JSON = [
      "result": count(.fail) > 0 ? "fail" : count(.inconclusive) > 0 ? "inconclusive" : "pass",
      "scenarios": .array(scenarios),
    ]
    if !refusedHosts.isEmpty { report["refused_hosts"] = .strings(refusedHosts) }
    if let explored {
      report["explored"] = .object(
        Outcome.Result.allCases.map { JSON.Member($0.rawValue, .int(explored.results[$0] ?? 0)) })
      report["skipped_because"] = .object(explored.reasonsToSkip.map { JSON.Member($0.reason, .int($0.count)) })
    }
    return report
  }

  private var junit: String {
    func escaped(_ text: String) -> String {
      let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"]
      return Wording.printable(text).unicodeScalars.map { entities[$0] ?? String($0) }.joined()
    }
    func seconds(_ duration: Nanoseconds) -> String { String(Double(duration / .millisecond) / 1000) }
    let suite = escaped("mockpager.\(battery.options.endpoint.name)")
    let cases = outcomes.map { outcome in
      let first = outcome.findings.first
      let problem =
        "type=\"\(first?.code.rawValue ?? "")\" message=\"\(escaped(first?.message ?? ""))\">"
        + details(of: outcome).map(escaped).joined(separator: "\n")
      let remarks =
        [outcome.reason.map { (outcome.result == .gaveUp ? "gave-up: " : "") + $0 }].compactMap { $0 }
        + outcome.findings.map { "\($0.code.rawValue): \($0.message)" }
      let inside =
        switch outcome.result {
        case .pass, .gaveUp:
          remarks.isEmpty ? "" : "<system-out>\(remarks.map(escaped).joined(separator: "\n"))</system-out>"
        case .fail: "<failure \(problem)</failure>"
        case .inconclusive: "<error \(problem)</error>"
        case .skipped: "<skipped message=\"\(escaped(outcome.reason ?? ""))\"/>"
        }
      return
        "    <testcase classname=\"\(suite)\" name=\"\(escaped(outcome.scenario.name))\" time=\"\(seconds(outcome.duration))\">\(inside)</testcase>\n"
    }
    let notes = ((explored == nil ? [] : [summary]) + refusedHosts).map(escaped)
    let remark = notes.isEmpty ? "" : "    <system-out>\(notes.joined(separator: "\n"))</system-out>\n"
    let counts = "tests=\"\(outcomes.count)\" failures=\"\(count(.fail))\" errors=\"\(count(.inconclusive))\""
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites \(counts)>
        <testsuite name="\(suite)" \(counts) skipped="\(count(.skipped))" time="\(seconds(outcomes.reduce(0) { $0 + $1.duration }))">
      \(cases.joined() + remark)  </testsuite>
      </testsuites>

      """
  }
}

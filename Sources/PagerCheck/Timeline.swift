import PagerCore
import PagerFormats
import PagerSystem

/// The requests to show beside a failure.
enum Timeline {
  private static let length: Int = 12

  /// All of a short walk. Of a long one: its start, the requests that findings name, and its end.
  static func lines(of entries: [JournalEntry], around named: [Int], changes: [(request: Int, text: String)] = [])
    -> [String]
  {
    let named = changes.map(\.request) + named
    let ends = (entries.prefix(4) + entries.suffix(2)).map(\.number)
    let wanted = Set(entries.count <= length ? entries.map(\.number) : ends + named.prefix(length - ends.count))
    var (lines, previous) = ([String](), (entries.first?.number ?? 1) - 1)
    func changeLines(where isWanted: (Int) -> Bool) -> [String] {
      changes.filter { isWanted($0.request) }.map { "               → the source \($0.text)" }
    }
    lines += changeLines { $0 <= previous || entries.isEmpty }
    for entry in entries where wanted.contains(entry.number) {
      if entry.number > previous + 1 { lines.append("   … \(Wording.count(entry.number - previous - 1, "request"))") }
      let time = (entry.started - entries[0].started) / .millisecond
      let reason = entry.refusal.map { $0.isForOtherHost ? "" : "  " + Wording.excerpt($0.message, limit: 300) } ?? ""
      lines.append("\(padded(entry.number, to: 4)) \(padded(time, to: 5)) ms  \(entry.summary.prefix(300))\(reason)")
      lines += changeLines { $0 > previous && $0 <= entry.number }
      previous = entry.number
    }
    return lines
  }

  private static func padded(_ number: Int, to width: Int) -> String {
    String(repeating: " ", count: max(0, width - String(number).count)) + String(number)
  }
}

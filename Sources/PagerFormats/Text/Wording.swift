/// The small pieces that error messages and findings are made of.
package enum Wording {
  /// A user's text in quotes: on one line, without control characters, and not too long.
  package static func quoted(_ text: String) -> String {
    let scalars = text.unicodeScalars
    let shown = String(String.UnicodeScalarView(scalars.prefix(80)))
    return "\"\(printable(shown))\(scalars.dropFirst(80).isEmpty ? "" : "…")\""
  }

  /// Text that cannot move a terminal's cursor or start a new log line.
  package static func printable(_ text: String) -> String {
    guard text.utf8.contains(where: { $0 < 0x20 || $0 >= 0x7F }) else { return text }
    return text.unicodeScalars.map { scalar in
      let isControl =
        scalar.value < 0x20 || (0x7F...0x9F).contains(scalar.value) || scalar.value >= 0xFFFE && scalar.value <= 0xFFFF
      return isControl ? scalar.escaped(asASCII: true) : String(scalar)
    }.joined()
  }

  /// "a", "a and b", "a, b and c".
  package static func list(_ items: [String], _ conjunction: String = "and") -> String {
    guard let last = items.last, items.count > 1 else { return items.first ?? "" }
    return "\(items.dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }

  /// "1 item", "1,200 items".
  package static func count(_ number: Int, _ noun: String) -> String {
    "\(grouped(number)) \(noun)\(number == 1 ? "" : "s")"
  }

  package static func grouped(_ number: Int) -> String {
    guard number >= 1000 else { return String(number) }
    return "\(grouped(number / 1000)),\(ByteWriter.text { $0.append(decimal: number % 1000, width: 3) })"
  }

  /// `unknown key "pagin"; did you mean "paging"?`, with all the choices when the nearest is far off.
  package static func unknown(_ kind: String, _ name: String, among choices: [String]) -> String {
    let opening = "unknown \(kind) \(quoted(name))"
    guard let best = nearest(to: name, among: choices) else { return "\(opening); there is none to choose from" }
    if choices.count == 1 || isSlip(name, of: best) { return "\(opening); did you mean \(quoted(best))?" }
    let most = 120
    let shown = choices.prefix(most).map(printable) + (choices.count > most ? ["\(choices.count - most) more"] : [])
    return "\(opening); the nearest is \(quoted(best)), out of \(list(shown))"
  }

  package static func nearest(to name: String, among choices: [String]) -> String? {
    choices.map { (choice: $0, distance: distance(name, $0)) }.min { $0.distance < $1.distance }?.choice
  }

  /// Whether `typed` looks like a mistyping of `name`.
  package static func isSlip(_ typed: String, of name: String) -> Bool {
    distance(typed, name) <= (name.utf8.count <= 4 ? 1 : 2)
  }

  /// Rows with their columns aligned.
  package static func table(_ rows: [[String]], indent: String = "") -> String {
    let widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
      rows.map { $0.dropLast().dropFirst(column).first?.count ?? 0 }.max() ?? 0
    }
    return rows.map { row in
      indent
        + zip(row, widths).map { $0 + String(repeating: " ", count: max(0, $1 - $0.count)) }.joined(separator: "  ")
        .trimmed + "\n"
    }.joined()
  }

  /// The start of someone's text, fit to print.
  package static func excerpt(_ text: String, limit: Int) -> String {
    printable(String(text.prefix(limit))) + (text.dropFirst(limit).isEmpty ? "" : "…")
  }

  /// Edits needed to turn one into the other, where swapping neighbours is one edit and case is free.
  private static func distance(_ first: String, _ second: String) -> Int {
    let (left, right) = (first.utf8.prefix(100).map(\.lowercased), second.utf8.prefix(100).map(\.lowercased))
    var (older, previous) = ([Int](), Array(0...right.count))
    for row in left.indices {
      var current = [row + 1]
      for column in right.indices {
        let replace = previous[column] + (left[row] == right[column] ? 0 : 1)
        var best = min(replace, previous[column + 1] + 1, current[column] + 1)
        if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
          best = min(best, older[column - 1] + 1)
        }
        current.append(best)
      }
      older = previous
      previous = current
    }
    return previous[right.count]
  }
}

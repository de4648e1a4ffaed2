package enum ColumnType: String, CaseIterable, Sendable {
  case string, number, boolean
}

/// Turns CSV or TSV into JSON objects. It reads the text twice: to learn the type of each column, then to convert.
package struct CSVTable {
  /// What the filled cells of a column have in common so far.
  private struct Column {
    var name: String
    var forced: ColumnType?
    var isFilled: Bool = false
    var allBooleans: Bool = true
    var allPointNumbers: Bool = true
    var allCommaNumbers: Bool
    var hasDecimalComma: Bool = false
    /// Whether its numbers all have commas between thousands, or need none, and the first that has one.
    var allGrouped: Bool = true
    var firstGrouped: Range<Int>?
    /// Only where cells are divided by semicolons is 1,234 sure to be a fraction.
    var mayBeThousands: Bool
    /// The first cell like 1.234, which is a fraction or a thousand depending on who saved it.
    var doubtful: Range<Int>?

    var cellsLikeNumbers: Int = 0
    var otherCells: (count: Int, first: Range<Int>?) = (0, nil)

    var type: ColumnType {
      if let forced { return forced }
      if isFilled, allBooleans { return .boolean }
      return isFilled && (allPointNumbers || (allCommaNumbers && !hasThousands)) ? .number : .string
    }

    var hasThousands: Bool { mayBeThousands && allGrouped && firstGrouped != nil }
  }

  /// With more cells than this that are no numbers, a column is meant as text.
  private static let strayCells: Int = 2

  private let start: CSVReader
  private var columns: [Column]

  /// `types` gives the user's own choices, each with the place where it was written.
  package init(_ bytes: UnsafeBufferPointer<UInt8>, file: String, types: [(String, ColumnType, Place)] = []) throws {
    let layout = try CSVLayout(bytes, file: file)
    start = layout.reader
    columns = layout.names.map {
      Column(
        name: $0, allCommaNumbers: layout.reader.delimiter.isOne(of: ";\t"),
        mayBeThousands: layout.reader.delimiter != ";")
    }
    for (name, type, place) in types {
      guard let index = layout.names.firstIndex(of: name) else {
        throw InputError(Wording.unknown("column", name, among: layout.names), at: place)
      }
      columns[index].forced = type
    }
    try survey()
  }

  /// Columns that a footer or a stray "n/a" has turned into text, which is seldom what was meant.
  package var notices: [String] {
    columns.compactMap { column in
      if column.forced == nil, column.hasThousands, let cell = column.firstGrouped {
        return
          "\(start.place(at: cell.lowerBound)): \(Wording.quoted(String(utf8: start.bytes[cell]))) makes the column "
          + "\(Wording.quoted(column.name)) text; if its commas are between thousands, set its type to number in types"
      }
      let (count, first) = column.otherCells
      guard column.forced == nil, column.type == .string, let first, count <= Self.strayCells,
        column.cellsLikeNumbers >= 2 * count
      else { return nil }
      return
        "\(start.place(at: first.lowerBound)): \(Wording.quoted(String(utf8: start.bytes[first]))) makes the whole "
        + "column \(Wording.quoted(column.name)) text; mend or remove it, or set types if text is meant"
    }
  }

  /// Appends each row as a JSON object, and reports where it lies there and where it started in the text.
  package func write(to writer: inout ByteWriter, onRow: (_ written: Range<Int>, _ source: Int) -> Void) throws {
    let kept = columns.enumerated().filter { !$0.element.name.isEmpty }.map { index, column in
      (
        index: index, key: JSON.string(column.name).bytes + [58], type: column.type, usesComma: !column.allPointNumbers,
        hasThousands: column.hasThousands
      )
    }
    var reader = start
    while try reader.nextFilled() {
      let rowStart = writer.count
      writer.append(ascii: "{")
      for column in kept {
        writer.appendSeparator()
        writer.append(column.key)
        let cell = column.index < reader.cells.count ? reader.cells[column.index] : .init(range: 0..<0, isQuoted: false)
        let text = reader.trimmed(cell)
        switch column.type {
        case .string: writer.append(jsonString: reader.text(cell))
        case _ where text.isEmpty: writer.append("null")
        case .boolean: writer.append(Self.boolean(text) == true ? "true" : "false")
        case .number where column.hasThousands: writer.append(Self.groupedNumber(text) ?? "null")
        case .number: writer.append((column.usesComma ? Self.commaNumber(text) : nil) ?? Self.unpadded(text))
        }
      }
      writer.append(ascii: "}")
      onRow(rowStart..<writer.count, reader.recordStart)
    }
  }

  private mutating func survey() throws {
    var reader = start
    while try reader.nextFilled() {
      for (index, cell) in reader.cells.enumerated() where reader.isFilled(cell) {
        // Data frames save their index as a first column with no name.
        if index == 0, columns[0].name.isEmpty { columns[0].name = "column_1" }
        guard index < columns.count, !columns[index].name.isEmpty else {
          throw InputError(
            "this cell is in column \(index + 1), which has no name in the header; name the column, or put quotes "
              + "around a cell that holds the separator", at: reader.place(at: cell.range.lowerBound))
        }
        try Self.note(cell, in: &columns[index], reader: reader)
      }
    }
    guard start.delimiter == ";",
      columns.contains(where: { $0.type == .number && $0.allCommaNumbers && $0.hasDecimalComma })
    else { return }
    for column in columns where column.forced == nil && column.allPointNumbers && column.allCommaNumbers {
      guard let cell = column.doubtful else { continue }
      throw InputError(
        "\(String(utf8: reader.bytes[cell])) could be a fraction or thousands, as this file has decimal commas; remove "
          + "the point, or set types: {\(column.name): number} to read a fraction",
        at: reader.place(at: cell.lowerBound))
    }
  }

  private static func note(_ cell: CSVReader.Cell, in column: inout Column, reader: CSVReader) throws {
    let text = reader.trimmed(cell)
    column.isFilled = true
    let isCommaNumber =
      reader.delimiter.isOne(of: ";\t") && column.otherCells.count <= strayCells && text.last?.isDigit == true
      && commaNumber(text) != nil
    if isCommaNumber || JSON.isNumber(text) || text.allSatisfy(\.isDigit) {
      column.cellsLikeNumbers += 1
    } else {
      column.otherCells = (column.otherCells.count + 1, column.otherCells.first ?? cell.range)
    }
    column.allBooleans = column.allBooleans && boolean(text) != nil
    column.allPointNumbers =
      column.allPointNumbers && (column.forced == .number ? JSON.isNumber(unpadded(text)) : JSON.isNumber(text))
    column.allCommaNumbers = column.allCommaNumbers && isCommaNumber
    if column.allCommaNumbers {
      if text.contains(UInt8(ascii: ",")) { column.hasDecimalComma = true }
      if column.doubtful == nil, text.contains(UInt8(ascii: ".")) { column.doubtful = cell.range }
    }
    if column.allGrouped, text.contains(UInt8(ascii: ",")) || !JSON.isNumber(text) {
      column.allGrouped = groupedNumber(text) != nil
      column.firstGrouped = column.firstGrouped ?? cell.range
    }
    let fits =
      column.forced == .boolean
      ? column.allBooleans : column.allPointNumbers || column.allCommaNumbers || column.hasThousands
    if let type = column.forced, type != .string, !fits {
      throw InputError(
        "\(Wording.quoted(String(utf8: text))) is not a \(type), which types asks of \(Wording.quoted(column.name))",
        at: reader.place(at: cell.range.lowerBound))
    }
  }

  private static func boolean(_ text: UnsafeBufferPointer<UInt8>) -> Bool? {
    guard text.count == 4 || text.count == 5 else { return nil }
    return Bool(String(utf8: text).lowercased())
  }

  /// The text without the leading zeros that JSON forbids in a number.
  private static func unpadded(_ text: UnsafeBufferPointer<UInt8>) -> String {
    var rest = text[...]
    while rest.first == UInt8(ascii: "0"), rest.dropFirst().first?.isDigit == true { rest = rest.dropFirst() }
    return String(utf8: UnsafeBufferPointer(rebasing: rest))
  }

  /// The JSON spelling of a number such as `6,718` or `1,234.5`.
  private static func groupedNumber(_ text: UnsafeBufferPointer<UInt8>) -> String? {
    guard text.first != UInt8(ascii: "0") || !text.contains(UInt8(ascii: ",")) else { return nil }
    let swapped = text.map { $0 == "," ? UInt8(ascii: ".") : $0 == "." ? UInt8(ascii: ",") : $0 }
    return swapped.withUnsafeBufferPointer { commaNumber($0, groupedBy: ["."]) }
  }

  /// The JSON spelling of a number such as `3,50` or `1.234,5`. Spreadsheets also put a no-break space between
  /// thousands; a plain one is likelier in a phone number.
  private static func commaNumber(
    _ text: UnsafeBufferPointer<UInt8>, groupedBy separators: [Unicode.Scalar] = [".", "\u{A0}", "\u{202F}"]
  ) -> String? {
    let (whole, fraction) = String(utf8: text).cut(at: ",")
    let pieces = whole.unicodeScalars.split(omittingEmptySubsequences: false, whereSeparator: separators.contains)
    let groups = pieces.map { String($0) }
    guard groups.count == 1 || (1...3).contains(groups[0].utf8.count(where: \.isDigit)),
      groups.dropFirst().allSatisfy({ $0.utf8.count == 3 })
    else { return nil }
    let spelled = groups.joined() + (fraction.map { ".\($0)" } ?? "")
    return JSON.isNumber(spelled) ? spelled : nil
  }
}

import PagerFormats

/// Parts that follow one another, each of some rows, so that a row is found by a binary search.
struct RowTable<Part: Sendable>: Sendable {
  let parts: [Part]
  /// The row after each part.
  private let ends: [Int]

  init(_ parts: [Part], rows: (Part) -> Int) {
    var end = 0
    self.parts = parts
    ends = parts.map {
      end += rows($0)
      return end
    }
  }

  /// Of rows.
  var count: Int { ends.last ?? 0 }

  func index(ofRow row: Int) -> Int { ends.indices.partitionPoint { ends[$0] > row } }

  func rows(ofPart index: Int) -> Range<Int> { (index == 0 ? 0 : ends[index - 1])..<ends[index] }

  /// Each part that has some of these rows, and which of its own they are.
  func forEach(in rows: Range<Int>, _ body: (Part, Range<Int>) -> Void) {
    guard !rows.isEmpty else { return }
    for index in index(ofRow: rows.lowerBound)...index(ofRow: rows.upperBound - 1) {
      let own = self.rows(ofPart: index)
      let shared = rows.clamped(to: own)
      body(parts[index], shared.lowerBound - own.lowerBound..<shared.upperBound - own.lowerBound)
    }
  }
}

/// The numbers that one `vary_by` list, or one parent's list, uses in its ids. No other list of its collection does.
///
/// Clients often hold an id in 32 bits, so a small list's ids fit in those. Items past that room go on in a wider
/// range, which stays below 2^53.
struct IDBlock {
  /// 0 for a collection's own list, whose ids are its items' own numbers.
  let index: Int
  let wideStride: Int
  /// The highest index.
  let lastIndex: Int
  private let narrowStride: Int
  private let isSmall: Bool

  init(index: Int, itemCount: Int, isOfChildren: Bool = false) {
    var stride = 10_000_000_000
    while stride < itemCount * 2 { stride *= 10 }
    self.index = index
    wideStride = stride
    narrowStride = isOfChildren ? 1000 : 100_000
    isSmall = isOfChildren || itemCount < narrowStride
    lastIndex = min(Int(Int32.max) / narrowStride, Limits.exactInteger / stride) - 1
  }

  /// What is added to an item's number in its id.
  func offset(for number: Int) -> Int {
    index &* (isSmall && number < narrowStride ? narrowStride : wideStride)
  }

  /// The blocks that an id with this number may be in.
  func indices(holding shifted: Int) -> [Int] {
    [shifted / narrowStride, shifted / wideStride].filter((1...lastIndex).contains)
  }

  /// The item's number, given the number in its id.
  func number(from shifted: Int) -> Int? {
    [wideStride, narrowStride].map { shifted - index * $0 }.first {
      (1...Limits.exactInteger).contains($0) && $0 + offset(for: $0) == shifted
    }
  }
}

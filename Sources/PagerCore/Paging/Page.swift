/// Which page a request is for, whatever the list holds. Equal keys are "the same page".
package struct PageKey: Hashable, Sendable {
  /// A page's index, an offset, or a cursor's slot (-1 for none).
  package var position: Int
  /// 0 where the size does not move the page's start.
  var size: Int = 0
  var renewal: Int = 0
  package var isBackward: Bool = false

  init(position: Int, size: Int) {
    self.position = position
    self.size = size
  }

  /// The position nearly always tells them apart, and each field more is a round of SipHash on every request.
  package func hash(into hasher: inout Hasher) { hasher.combine(position ^ (size &+ renewal) &<< 46) }

  init(_ cursor: Cursor, isBackward: Bool) {
    position = cursor.slot ?? -1
    renewal = cursor.renewal
    self.isBackward = isBackward
  }
}

/// A page cut from a view. Quirks bend it before it is rendered.
package struct Page: Equatable, Sendable {
  package struct Ties: Equatable, Sendable {
    package let rows: Range<Int>
    /// The client sent fewer values than the key has fields.
    package let isPartial: Bool
    /// An earlier reply gave this very position.
    package var wasHandedOut: Bool = false
  }

  package let strategy: Strategy
  /// How many rows the view has.
  package let total: Int
  /// The row where it starts, or for a backward page ends.
  private(set) var edge: Int
  package private(set) var size: Int
  /// The size before any quirk.
  package let askedSize: Int
  package var key: PageKey
  package var isBackward: Bool { key.isBackward }
  package var cursor: Cursor = Cursor()
  /// Its index among numbered pages, from 0.
  package private(set) var index: Int = 0
  /// Its number in the walk, from 1, which is what rules see.
  package var number: Int = 1
  /// Whether it is where a client starts, so that asking for it again is a refresh.
  package var isOpening: Bool = false
  var isSizeAsked: Bool = false
  /// The client asked for no items.
  private(set) var isCountOnly: Bool = false
  /// The server filters a page after cutting it, so a short one still takes up a whole page of offsets.
  var isPostFiltered: Bool = false
  var focusRow: Int?
  /// The rows that it may hold: those within the client's two positions, and within a depth limit that ends the list.
  private var bounds: Range<Int>
  /// The endpoint's limit on depth, if the view is longer.
  package var depthLimit: Int?
  /// The rows that have the key which the client sent, and so are passed over.
  package var ties: Ties?

  /// The rows that it holds.
  package var rows: Range<Int> = 0..<0
  /// The rows that a client has dealt with once it has this page, whether or not they exist or were sent.
  package var window: Range<Int> = 0..<0
  var hasNext: Bool = false
  var hasPrevious: Bool = false
  package var isPastEnd: Bool = false
  var reportedTotal: Int

  // Set by quirks.
  var renewedCursor: Cursor?
  /// Its next position has been asked for already: its own, or if it `leadsBack` that of the page before.
  package var isStuck: Bool = false
  var leadsBack: Bool = false
  package var overlaps: Bool = false
  var hasNullCursor: Bool = false
  var expiresCursors: Bool = false
  var respellings: Respellings = Respellings()
  /// Orders items that tie.
  var tieOrder: Seeded?

  package var hasUnstableTies: Bool { tieOrder != nil }

  /// `position` is an index for page numbers, and otherwise a row.
  @inline(__always)
  init(_ strategy: Strategy, position: Int, size: Int, total: Int, key: PageKey, bounds: Range<Int>) {
    self.bounds = bounds
    self.strategy = strategy
    self.total = total
    reportedTotal = total
    self.size = size
    self.key = key
    index = strategy == .page ? position : 0
    edge = position
    askedSize = size
    cut(size: size)
  }

  /// Whether there is more in the direction of travel.
  package var hasMore: Bool {
    get { isBackward ? hasPrevious : hasNext }
    set { if isBackward { hasPrevious = newValue } else { hasNext = newValue } }
  }

  /// The row that the reply says it starts at.
  var start: Int { isPostFiltered ? edge : rows.first ?? (end < total ? edge : window.lowerBound) }

  /// The row after the last that can be reached.
  var end: Int { min(total, bounds.upperBound) }

  var lastIndex: Int { max(0, end - 1) / size }

  mutating func cut(size: Int) {
    self.size = size
    // Far enough past any list, and far from overflow.
    if strategy == .page { edge = min(index, Limits.exactInteger / size) * size }
    let wanted = isBackward ? min(edge, max(bounds.lowerBound, edge - size))..<edge : edge..<edge + size
    rows = min(wanted.lowerBound, end)..<min(wanted.upperBound, end)
    window = strategy == .page ? wanted : rows.isEmpty ? edge..<edge : rows
    if end < total { window = window.clamped(to: 0..<end) }
    hasNext = rows.upperBound < end
    hasPrevious = wanted.lowerBound > bounds.lowerBound
    isPastEnd = !isBackward && edge >= end && edge > 0
    if strategy == .page { key.size = size }
  }

  /// Keeps only the first rows in the direction of travel, and says that there is more.
  mutating func shorten(to count: Int) {
    rows = isBackward || isPostFiltered ? rows.suffix(count) : rows.prefix(count)
    if strategy != .page, !isPostFiltered { window = rows }
    hasMore = true
  }

  /// Gives up all of its rows, for a client that asked for none.
  mutating func keepCountOnly() {
    isPostFiltered = false
    if !rows.isEmpty { shorten(to: 0) }
    window = rows
    key.renewal = -1
    isCountOnly = true
  }

  /// Serves the last page in place of one past the end.
  mutating func fallBackToLastPage() {
    let asked = (window: window, key: key)
    index = strategy == .page ? lastIndex : 0
    edge = lastIndex * size
    cut(size: size)
    window = asked.window
    key = asked.key
    isPastEnd = true
  }
}

import PagerFormats

/// A set of integers, stored as ranges: a walk over a billion neighbouring items is one entry.
package struct IntervalSet: Equatable, Sendable {
  /// Sorted, and neither empty nor touching.
  package private(set) var ranges: [Range<Int>] = []

  package init() {}

  /// Arrays, since generic code is not specialized across modules, and sorts ten times slower.
  package init(_ unsorted: [Range<Int>]) {
    for range in unsorted.sorted(by: { $0.lowerBound < $1.lowerBound }) { insert(range) }
  }

  package init(members: some Sequence<Int>) {
    for member in Array(members).sorted() { insert(member..<member + 1) }
  }

  /// The same as `init(members:)` for numbers from 0 up to `bound`, with no sorting when they are many.
  package init(members: some Collection<Int>, below bound: Int) {
    guard members.count > bound / 64 else {
      self.init(members: members)
      return
    }
    self.init()
    var isMember = [Bool](repeating: false, count: bound)
    for member in members { isMember[member] = true }
    for member in 0..<bound where isMember[member] { insert(member..<member + 1) }
  }

  package init(joining sets: [IntervalSet]) { self.init(sets.flatMap(\.ranges)) }

  /// The members of more than one of the sets.
  package static func overlap(of sets: [IntervalSet]) -> IntervalSet {
    var (overlap, reach) = (IntervalSet(), Int.min)
    for range in sets.flatMap(\.ranges).sorted(by: { $0.lowerBound < $1.lowerBound }) {
      if range.lowerBound < reach { overlap.insert(range.lowerBound..<min(reach, range.upperBound)) }
      reach = max(reach, range.upperBound)
    }
    return overlap
  }

  package var isEmpty: Bool { ranges.isEmpty }
  package var count: Int { ranges.reduce(0) { $0 + $1.count } }
  package var members: some Sequence<Int> { ranges.joined() }
  package var bounds: Range<Int>? { ranges.first.map { $0.lowerBound..<ranges[ranges.count - 1].upperBound } }

  package func contains(_ member: Int) -> Bool { overlaps(member..<member + 1) }

  package func overlaps(_ range: Range<Int>) -> Bool { !range.isEmpty && !touching(range, margin: 0).isEmpty }

  package func meets(_ other: IntervalSet) -> Bool { ranges.contains(where: other.overlaps) }

  /// It looks at each member, so it is not for a whole list.
  package func filter(_ isKept: (Int) -> Bool) -> IntervalSet { IntervalSet(members: members.filter(isKept)) }

  package mutating func insert(_ other: IntervalSet) { for range in other.ranges { insert(range) } }

  package mutating func insert(_ range: Range<Int>) {
    guard !range.isEmpty else { return }
    if let last = ranges.last, last.upperBound <= range.lowerBound {
      guard last.upperBound == range.lowerBound else { return ranges.append(range) }
      ranges[ranges.count - 1] = last.lowerBound..<range.upperBound
      return
    }
    let touched = touching(range, margin: 1)
    guard !touched.isEmpty else { return ranges.insert(range, at: touched.lowerBound) }
    ranges[touched.lowerBound] = Self.span(of: range, and: ranges[touched])
    if touched.count > 1 { ranges.removeSubrange(touched.dropFirst()) }
  }

  package func union(_ other: IntervalSet) -> IntervalSet {
    guard !isEmpty else { return other }
    var (merged, copied) = ([Range<Int>](), 0)
    merged.reserveCapacity(ranges.count + other.ranges.count)
    for var range in other.ranges {
      let touched = touching(range, margin: 1)
      if copied < touched.lowerBound { merged += ranges[copied..<touched.lowerBound] }
      range = Self.span(of: range, and: ranges[touched])
      if let last = merged.last, last.upperBound >= range.lowerBound {
        range = merged.removeLast().lowerBound..<max(last.upperBound, range.upperBound)
      }
      merged.append(range)
      copied = touched.upperBound
    }
    merged += ranges[copied...]
    return IntervalSet(sorted: merged)
  }

  /// The parts of `range` that are in the set, in order.
  package func parts(of range: Range<Int>) -> [Range<Int>] {
    range.isEmpty ? [] : ranges[touching(range, margin: 0)].map { $0.clamped(to: range) }
  }

  /// The parts of `range` that are not in the set, in order.
  package func gaps(in range: Range<Int>) -> [Range<Int>] {
    var gaps: [Range<Int>] = []
    var start = range.lowerBound
    for part in ranges[touching(range, margin: 0)] {
      if start < part.lowerBound { gaps.append(start..<part.lowerBound) }
      start = part.upperBound
    }
    if start < range.upperBound { gaps.append(start..<range.upperBound) }
    return gaps
  }

  package func intersection(_ other: IntervalSet) -> IntervalSet { IntervalSet(sorted: ranges.flatMap(other.parts)) }

  package func subtracting(_ other: IntervalSet) -> IntervalSet { IntervalSet(sorted: ranges.flatMap(other.gaps)) }

  package func within(_ range: Range<Int>) -> IntervalSet { IntervalSet(sorted: parts(of: range)) }

  private init(sorted: [Range<Int>]) { ranges = sorted }

  private static func span(of range: Range<Int>, and sorted: ArraySlice<Range<Int>>) -> Range<Int> {
    min(range.lowerBound, sorted.first?.lowerBound ?? .max)..<max(range.upperBound, sorted.last?.upperBound ?? .min)
  }

  /// The indices of the ranges that overlap this one, once it is widened by `margin`.
  private func touching(_ range: Range<Int>, margin: Int) -> Range<Int> {
    let first = ranges.indices.partitionPoint { ranges[$0].upperBound > range.lowerBound - margin }
    var end = first
    while end < ranges.count, ranges[end].lowerBound - margin < range.upperBound { end += 1 }
    return first..<end
  }
}

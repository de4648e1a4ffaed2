import PagerCore

extension IntervalSet {
  init(joining sets: some Sequence<IntervalSet>) { self.init(sets.flatMap(\.ranges)) }

  /// The members of more than one of the sets.
  static func overlap(of sets: [IntervalSet]) -> IntervalSet {
    var overlap = IntervalSet()
    var reach = Int.min
    for range in sets.flatMap(\.ranges).sorted(by: { $0.lowerBound < $1.lowerBound }) {
      if range.lowerBound < reach { overlap.insert(range.lowerBound..<min(reach, range.upperBound)) }
      reach = max(reach, range.upperBound)
    }
    return overlap
  }

  func meets(_ other: IntervalSet) -> Bool { ranges.contains(where: other.overlaps) }

  /// It looks at each member, so it is for items that were sent or changed, and not for a whole list.
  func filter(_ isKept: (Int) -> Bool) -> IntervalSet { IntervalSet(members: members.filter(isKept)) }
}

extension Sequence {
  /// In the order that each key first comes, which a dictionary would lose.
  func grouped<Key: Hashable>(by key: (Element) -> Key) -> [(key: Key, members: [Element])] {
    var groups: [(key: Key, members: [Element])] = []
    var indices: [Key: Int] = [:]
    for element in self {
      let key = key(element)
      let index = groups.last?.key == key ? groups.count - 1 : indices[key] ?? groups.count
      if index == groups.count {
        indices[key] = index
        groups.append((key, []))
      }
      groups[index].members.append(element)
    }
    return groups
  }
}

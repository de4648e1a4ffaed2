/// The slots in which a list differs from its latest earlier versions, so that their indexes can be brought up to date.
struct Trail: Sendable {
  /// One batch of edits.
  struct Step {
    let start: LiveList.Identity
    let revision: Int
    var slots: [Int] = []
  }

  /// Of steps, and of the slots in one.
  private static let capacity: Int = 128

  private(set) var steps: [Step] = []
  private(set) var footprint: Int = 0

  mutating func begin(from list: LiveList) {
    if steps.count == Self.capacity { footprint -= 128 + 16 * steps.removeFirst().slots.count }
    steps.append(Step(start: list.identity, revision: list.revision))
    footprint += 128
  }

  mutating func note(_ slots: Range<Int>) {
    guard let last = steps.indices.last, steps[last].slots.count + slots.count <= Self.capacity else {
      self = Trail()
      return
    }
    steps[last].slots += slots
    footprint += 16 * slots.count
  }
}

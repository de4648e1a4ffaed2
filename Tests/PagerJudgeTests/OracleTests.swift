import PagerJudge
import PagerProcess
import PagerSystem
import TestSupport
import Testing

/// The judge against the `Model`, on random histories.
struct OracleTests {
  /// Raise it to search for longer.
  private static let rounds = 4 * (ChildProcess.environment["PROPERTY_ROUNDS"]?.wholeNumber ?? 40)

  private func check(_ walk: RandomWalk, holding held: [String], passes: Bool, seed: Int, ignoring: String = "") throws
  {
    let verdict = try walk.rig.verdict(held, "ignore: [rule-never-fired, \(ignoring)]")
    let story = ["seed \(seed), holding \(held)"] + verdict.findings.map(\.message) + walk.story
    try #require(verdict.result == (passes ? .pass : .fail), "\(story.joined(separator: "\n"))")
  }

  @Test func anHonestHoldingPassesAndAnyOneMistakeInItFails() throws {
    var (dropped, swapped) = (0, 0)
    for seed in 1...Self.rounds {
      let walk = try RandomWalk(seed: seed, isSloppy: false)
      let (model, held) = (walk.model, walk.held)
      try check(walk, holding: held, passes: true, seed: seed)
      try #require(model.passes(held), "seed \(seed), holding \(held)\n\(walk.story.joined(separator: "\n"))")
      for (index, id) in held.enumerated() {
        let without = held.filter { $0 != id }
        try check(walk, holding: without, passes: model.passes(without), seed: seed, ignoring: "wrong-order")
        if !model.passes(without) { dropped += 1 }
        guard model.owed.contains(id) else { continue }
        try check(walk, holding: held + [id], passes: false, seed: seed)
        guard index > 0, model.owed.contains(held[index - 1]), !model.created.contains(id),
          !model.created.contains(held[index - 1]), model.tells(held[index - 1], before: id)
        else { continue }
        var other = held
        other.swapAt(index - 1, index)
        try check(walk, holding: other, passes: false, seed: seed)
        swapped += 1
      }
    }
    #expect(dropped > 4 * Self.rounds && swapped > 2 * Self.rounds, "the histories must have something at stake")
  }

  @Test func theyAgreeOnSloppyClients() throws {
    var failures = 0
    for seed in 1...4 * Self.rounds {
      let walk = try RandomWalk(seed: seed, isSloppy: true)
      let passes = walk.model.passes(walk.held)
      try check(walk, holding: walk.held, passes: passes, seed: seed, ignoring: "wrong-order")
      if !passes { failures += 1 }
    }
    #expect(failures > Self.rounds / 2)
  }
}

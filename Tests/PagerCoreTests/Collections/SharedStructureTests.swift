import PagerFormats
import TestSupport
import Testing

@testable import PagerCore
@testable import PagerJudge

struct SharedStructureTests {
  @Test(arguments: 1...3) func aSortedMapMatchesADictionaryAndItsCopiesStay(seed: Int) {
    var dice = Dice(seed: seed)
    var map = SortedMap<Int, Int>()
    var plain: [Int: Int] = [:]
    var copies: [(SortedMap<Int, Int>, [Int: Int])] = []
    for step in 0..<4000 {
      let (key, value) = (dice.roll(0...1500), dice.oneIn(4) ? nil : step)
      map[key] = value
      plain[key] = value
      if step % 500 == 0 { copies.append((map, plain)) }
    }
    for (map, plain) in copies + [(map, plain)] {
      #expect(map.entries.map(\.key) == plain.keys.sorted() && map.count == plain.count)
      #expect((0...1500).allSatisfy { map[$0] == plain[$0] })
      #expect(map.last(upTo: 700)?.key == plain.keys.filter { $0 <= 700 }.max())
    }
  }

  @Test func aPerfectWalkOfAListSortedByARandomFieldPasses() throws {
    let rig = try Rig(
      """
      collections: {c: {count: 140000, item: {id: "{{n}}", r: "{{int 1 999999}}"}}}
      endpoints: {c: {path: /c, paging: page, size: 5000, sort: {fields: [r], default: r}}}
      """)
    for page in 1...28 { try rig.get("/c?page=\(page)") }
    #expect(try rig.verdict(nil).result == .pass)
  }
}

import PagerCore
import PagerFormats
import TestSupport
import Testing

struct FilterAndSortTests {
  private static let fruit = """
    collections:
      fruit:
        items:
          - {id: 1, name: pear, cost: 10, ripe: true}
          - {id: 2, name: apple, cost: 9.5, ripe: false}
          - {id: 3, name: pineapple, cost: 10, ripe: true}
          - {id: 4, name: fig, cost: null, ripe: false}
    endpoints:
      fruit:
        path: /fruit
        paging: page
        sort: {fields: [name, cost], order_param: order}
        filters:
          ripe: ripe
          q: {field: name, op: contains}
          not: {field: name, op: "!="}
          lt: {field: cost, op: "<"}
          le: {field: cost, op: "<="}
          gt: {field: cost, op: ">"}
          ge: {field: cost, op: ">="}
    """
  private static let events = """
    collections:
      events: {count: 1000000000, item: {id: "{{n}}", at: "{{time 2060-01-01 -1s 2}}", kind: "{{pick a b}}"}}
    endpoints:
      events:
        path: /events
        paging: cursor
        size: 3
        sort: {fields: [id, at, kind]}
        filters: {kind: kind, until: {field: at, op: "<"}, above: {field: id, op: ">"}}
    """

  @Test(arguments: [
    ("ripe=true", [1, 3]), ("q=apple", [2, 3]), ("not=fig", [1, 2, 3]), ("lt=10", [2]), ("le=10", [1, 2, 3]),
    ("gt=9.5", [1, 3]), ("ge=9.5&ripe=false", [2]), ("sort=name", [2, 4, 1, 3]), ("sort=cost", [4, 2, 1, 3]),
    ("sort=-cost", [3, 1, 2, 4]), ("sort=name&order=desc", [3, 1, 4, 2]), ("q=", [1, 2, 3, 4]),
  ])
  func selectsAndOrders(query: String, expected: [Int]) throws {
    #expect(try Rig(Self.fruit).get("/fruit?\(query)").ids == ids(expected))
  }

  @Test(arguments: ["lt=cheap", "sort=colour", "order=up"]) func aBadValueIsNamed(query: String) throws {
    #expect(try Rig(Self.fruit).get("/fruit?\(query)")["error.param"] == .string(query.cut(at: "=").before))
  }

  @Test func editsShowInASortedList() throws {
    let rig = try Rig(Self.fruit)
    try rig.get("/fruit?sort=name")
    try rig.change("fruit", "{delete: {ids: [4]}, update: {id: 3, set: {name: a}}, insert: {items: [{name: b}]}}")
    #expect(try rig.get("/fruit?sort=name").ids == ids([3, 2, 5, 1]))
  }

  /// The insertions alone make more pieces than a chunk of an index holds.
  @Test(arguments: [0, 30]) func aViewThatIsReadBetweenEditsFollowsThem(count: Int) throws {
    let rig = try Rig(
      """
      collections: {rows: {count: \(count), item: {id: "{{n}}", rank: "{{int 0 40}}"}}}
      endpoints:
        rows:
          {path: /rows, paging: page, size: 1000, sort: {fields: [rank], order_param: order}, filters: {min: {field: rank, op: ">="}}}
      """)
    var dice = Dice(seed: count)
    for step in 1...60 {
      for _ in 0..<dice.roll(1...3) {
        let change = dice.pick([
          "insert: {count: \(count == 0 ? 1 : 14), at: random}",
          "insert: {items: [{id: \(dice.roll(9000...1 << 40))}]}",
          "delete: {count: 3, at: \(dice.pick(["head", "random"]))}", "move: {from: random, to: random}",
          "update: {at: random, set: {rank: \(dice.roll(0...40))}}",
        ])
        try rig.change("rows", "{\(change)}")
      }
      if step % 20 == 0 { try rig.change("rows", "{insert: {count: \(step * 3), at: random}}") }
      let rows = try (rig.get("/rows").items ?? []).map { (rank: $0["rank"]?.int ?? 0, id: $0["id"]?.int ?? 0) }
      let kept = rows.filter { $0.rank >= 5 }
      #expect(try rig.get("/rows?min=5").ids == ids(kept.map(\.id)))
      #expect(try rig.get("/rows?min=5&order=desc").ids == ids(kept.map(\.id).reversed()))
      #expect(try rig.get("/rows?min=5&sort=rank").ids == ids(kept.sorted(by: <).map(\.id)))
      #expect(try rig.get("/rows?sort=-rank").ids == ids(rows.sorted(by: >).map(\.id)))
    }
  }

  @Test func aHugeListIsRangedAndReversedByArithmetic() throws {
    let rig = try Rig(Self.events)
    #expect(try rig.get("/events?sort=-id").ids == ids([1_000_000_000, 999_999_999, 999_999_998]))
    #expect(try rig.get("/events?above=999999998").ids == ids([999_999_999, 1_000_000_000]))
    #expect(try rig.get("/events?until=2059-12-31T23:59:59Z").ids == ids(5...7))
  }

  @Test(arguments: ["kind=a", "sort=kind"]) func aHugeListRefusesAScanAndSaysWhy(query: String) throws {
    let reply = try Rig(Self.events).get("/events?\(query)")
    #expect(reply.status == 400)
    #expect(reply.text.includes("1,000,000 items"))
  }
}

import PagerCore
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct ChildrenTests {
  private func shop(orders: Int = 6, lines: String = "0..12", settings: String = "{}") throws -> Rig {
    try Rig(
      """
      collections:
        taxes: {parent: lines, count: 2, item: {id: "{{uuid}}", line: "{{parent}}"}}
        lines: {parent: orders, count: \(lines), item: {id: "ln_{{n}}", order: "{{parent}}", sku: "{{parent}}-{{n}}"}}
        orders: {count: \(orders), item: {id: "{{n}}"}}
      endpoints:
        orders: {path: /orders, paging: page, filters: {below: {field: id, op: "<"}}}
        lines: {path: "/orders/{order}/lines", item_path: "/lines/{id}", parent: order, paging: page, size: 5}
        taxes: {path: /taxes, parent: line, paging: page}
      """, settings: settings)
  }

  @Test(arguments: [true, false]) func aChildsChangeStampsItsParentOnlyIfAsked(touches: Bool) throws {
    let rig = try Rig(
      """
      collections:
        orders: &stamped {count: 2, updated: at, item: {id: "{{n}}", at: "{{epoch 2020-01-01T00:00:00Z 1s}}"}}
        lines: {<<: *stamped, parent: orders, touches_parent: \(touches)}
      endpoints:
        orders: {path: /orders, paging: page, filters: {since: {field: at, op: ">"}}}
        lines: {path: /lines, parent: order, paging: page}
      rules: {when: {endpoint: lines}, touch: 1}
      """)
    try rig.get("/lines?order=2")
    #expect(try rig.get("/orders?since=1700000000").ids == (touches ? ["2"] : []))
  }

  @Test(arguments: [
    ("{{n}}", "20000002"), ("ln{{n 12}}", "ln000020000002"), ("{{parent}}-{{n_from 11}}", "20000-20000012"),
  ])
  func anIDLeadsToItsListAmongAnyNumberOfParents(template: String, id: String) throws {
    let rig = try Rig(
      """
      collections:
        orders: {count: 20000}
        lines: {parent: orders, count: 2, item: {id: "\(template)", order: "{{parent}}"}}
      endpoints:
        lines: {path: "/orders/{order}/lines", item_path: "/lines/{id}", parent: order, paging: page, writes: create}
      """)
    func post(_ id: String, to order: Int) throws -> Int {
      try rig.post("/orders/\(order)/lines", #"{"id": "\#(id)"}"#).status
    }
    #expect(try post(id, to: 1) == 409)
    #expect(try rig.get("/lines/\(id)")["order"] == 20000)
    #expect(try [post(id, to: 1), post("mine", to: 1), post("mine", to: 2)] == [409, 201, 409])
    #expect(try rig.get("/lines/mine")["order"] == 1)
  }

  private func lines(of order: Int, in rig: Rig) throws -> [String] {
    try rig.follow("/orders/\(order)/lines") { $0.link("next") }.flatMap { $0.items ?? [] }.compactMap {
      $0["id"]?.string
    }
  }

  @Test func eachParentHasItsOwnListWhateverTheOrderOfRequests() throws {
    let (one, other) = (try shop(), try shop())
    let forward = try (1...6).map { try lines(of: $0, in: one) }
    #expect(try (1...6).reversed().map { try lines(of: $0, in: other) } == forward.reversed())
    #expect(Set(forward.map(\.count)).count > 2 && Set(forward.joined()).count == forward.joined().count)
    #expect(try shop(lines: "2").get("/lines/ln_3002").json == ["id": "ln_3002", "order": 3, "sku": "3-2"])
    #expect(try shop(lines: "2").get("/taxes?line=ln_3002").items?.map { $0["line"] } == ["ln_3002", "ln_3002"])
  }

  @Test func anUnknownOrDeletedAncestorIsNotFound() throws {
    let rig = try shop(lines: "2")
    let targets = ["/orders/3/lines", "/lines/ln_3001", "/taxes?line=ln_3001"]
    #expect(try targets.map { try rig.get($0).status } == [200, 200, 200])
    try rig.change("orders", "delete: {ids: [3]}")
    #expect(try (targets + ["/orders/7/lines", "/taxes?line=ln_2003"]).allSatisfy { try rig.get($0).status == 404 })
    #expect(try rig.get("/taxes")["error.param"] == "line")
  }

  @Test func theLimitsHoldAtTheirEdges() throws {
    let large = try shop(orders: 1_000_000_000, lines: "1000000")
    #expect(try large.get("/orders/1000000000/lines?page=200000").items?.last?["sku"] == "1000000000-1000000")
    #expect(refusal { try shop(lines: "0..1000001") }.includes("at most 1,000,000"))
    let many = Sandbox(
      name: "many", engine: Engine(config: try shop(orders: 10_001, lines: "1").sandboxes.config, clock: .system))
    for order in 1...10_000 { _ = try many.currentList("lines", variation: ["parent": String(order)]) }
    let statuses = [10_000, 10_001].map { many.reply(to: HTTPRequest(target: "/orders/\($0)/lines"))?.response.status }
    #expect(statuses == [200, 400])
  }

  @Test func theChildrenOfEveryParentAreOwed() throws {
    let rig = try shop(lines: "1..12")
    let some = try (1...5).map { try lines(of: $0, in: rig) }
    let unopened = try #require(rig.verdict(Array(some.joined()), "lists: all").findings.first)
    #expect(unopened.code == .stoppedEarly && unopened.message.includes("children of 6"))
    let all = try some + [lines(of: 6, in: rig)]
    #expect(try rig.verdict(Array(all.joined()), "lists: all").result == .pass)
    #expect(try rig.verdict(Array(all.dropFirst().joined()), "lists: all").violations == ["dropped-item"])
  }

  @Test func parentsThatAreFilteredOutOrDeletedAreNotOwed() throws {
    let rig = try shop(lines: "7")
    try rig.get("/orders?below=4")
    let kept = try lines(of: 1, in: rig) + (rig.get("/orders/2/lines").items ?? []).compactMap { $0["id"]?.string }
    #expect(try rig.verdict(kept, "lists: all").result == .fail)
    try rig.change("orders", "delete: {ids: [2, 3]}")
    // What it left unread of the second was there to be had, until it is told otherwise.
    #expect(try rig.verdict(kept, "lists: all").violations == ["stopped-early"])
    #expect(try rig.verdict(Array(kept.prefix(7)), "lists: all").result == .pass)
    try rig.get("/orders/2/lines?page=2")
    #expect(try rig.verdict(kept, "lists: all").result == .pass)
  }

  @Test func aScenarioGoesToTheFirstParentThatIsOpened() throws {
    let rig = try shop(lines: "7", settings: "scenarios: [append]")
    #expect(try [4, 1].map { try lines(of: $0, in: rig).count } == [25, 7])
  }
}

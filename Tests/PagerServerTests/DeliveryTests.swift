import PagerFormats
import PagerProcess
import PagerServer
import PagerSystem
import TestSupport
import Testing

struct DeliveryTests {
  @Test func aDelayedReplyIsCutOnArrivalAndNeverEarly() throws {
    let clock = ManualClock()
    let server = try Server("latency: 500ms", clock: clock)
    let wire = try Wire(to: server).send("GET /items")
    try eventually { server.waitingCount == 1 }
    clock.advance(by: 500 * .millisecond - 1)
    try server.control("POST /collections/items/changes", #"{"delete": 5}"#)
    #expect(server.waitingCount == 1 && !wire.hasUnreadBytes)
    clock.advance(by: 1)
    #expect(try wire.response().ids == ids(1...20))
  }

  @Test func repliesLeaveInTheOrderOfTheirDelays() throws {
    let (clock, delays) = (ManualClock(), [5, 9, 1, 7, 3, 8, 2, 6, 4])
    let rules = delays.map { "{when: {page: \($0)}, delay: \($0)s}" }.joined(separator: ", ")
    let server = try Server("rules: [\(rules)]", clock: clock)
    let wires = try delays.map { try Wire(to: server).send("GET /elements?page=\($0)") }
    try eventually { server.waitingCount == delays.count }
    for (delay, wire) in zip(delays, wires).sorted(by: { $0.0 < $1.0 }) {
      clock.advance(by: .second)
      #expect(try wire.response()["page_number"] == .int(delay))
      #expect(server.waitingCount == delays.count - delay)
    }
  }

  @Test(arguments: [true, false]) func aThousandDelayedRequestsWaitTogether(areAnswered: Bool) throws {
    let clock = ManualClock()
    let server = try Server("{latency: 500ms, items: 1}", clock: clock)
    let wires = try (0..<1000).map { _ in try Wire(to: server).send("GET /items") }
    try eventually { server.waitingCount == 1000 }
    if areAnswered { clock.advance(by: 500 * .millisecond) } else { server.stop() }
    #expect(try wires.allSatisfy { try areAnswered ? $0.response().ids == ["1"] : !$0.readMore() })
  }

  @Test func aDripSpreadsTheBodyOverItsTime() throws {
    let clock = ManualClock()
    let server = try Server("rules: {drip: 1s}", clock: clock)
    let wire = try Wire(to: server).send("GET /items")
    try eventually { server.waitingCount == 1 }
    #expect(wire.readMore() && wire.received.last != UInt8(ascii: "]"))
    clock.advance(by: .second)
    #expect(try wire.response().ids == ids(1...20))
  }

  @Test(arguments: [("reset", 56), ("close", 52), ("truncate", 18), ("hang", 28)])
  func curlMeetsEachFaultOnTheWire(fault: String, status: Int32) throws {
    let server = try Server("rules: {fault: \(fault)}")
    let limit = fault == "hang" ? "0.1" : "60"
    let curl = try ChildProcess.start(
      ["curl", "-s", "-o", "/dev/null", "--noproxy", "*", "--max-time", limit, server.url + "/items"],
      environment: ChildProcess.environment)
    var ending: ChildProcess.Ending?
    try eventually {
      ending = curl.poll()
      return ending != nil
    }
    #expect(ending == .exited(status))
    server.stop()
  }

  @Test(arguments: ["fault: hang", "hold: h", "delay: 1m", "drip: 1m"])
  func aClientThatLeavesFreesItsConnection(action: String) throws {
    let server = try Server("rules: {times: 1, \(action)}") { $0.connectionLimit = 1 }
    try withExtendedLifetime(Wire(to: server).send("GET /items")) { try eventually { server.waitingCount == 1 } }
    try eventually { server.waitingCount == 0 }
    var journal: JSON?
    try eventually {
      journal = try server.control("GET /requests")["requests"]
      return journal != nil
    }
    #expect(journal?.elements?.first?["outcome"] == "abandoned")
  }

  @Test func aHoldMakesThePullToRefreshRace() throws {
    let server = try Server("rules: {when: {page: 2}, hold: stale}")
    try server.ask("GET /items")
    let stale = try Wire(to: server).send("GET /items?page=2")
    #expect(try server.control("GET /holds/stale?wait=1m").json == ["held": 1])
    try server.control("POST /collections/items/changes", #"{"insert": 1}"#)
    #expect(try server.ask("GET /items").ids == ids([96] + (1...19)))
    #expect(!stale.hasUnreadBytes)
    #expect(try server.control("POST /holds/stale/release").json == ["released": 1])
    #expect(try stale.response().ids == ids(21...40))
  }

  @Test func oneHeldReplyIsReleasedByItsNumber() throws {
    let server = try Server("rules: {hold: h}")
    let wires = try (1...2).map { page in
      let news = try Wire(to: server).send("GET /_mockpager/requests?after=\(page - 1)&wait=1m")
      let wire = try Wire(to: server).send("GET /items?page=\(page)")
      #expect(try news.response()["requests"]?.elements?.map { $0["n"] } == [.int(page)])
      return wire
    }
    #expect(try server.control("POST /holds/h/release", #"{"request": 2}"#).json == ["released": 1])
    #expect(try wires[1].response().ids == ids(21...40))
    #expect(try server.control("GET /holds/h").json == ["held": 1] && !wires[0].hasUnreadBytes)
  }

  @Test func aWaitForAHoldEndsWhenItsTimeIsUp() throws {
    let clock = ManualClock()
    let server = try Server(clock: clock)
    let wire = try Wire(to: server).send("GET /_mockpager/holds/none?wait=2s")
    try eventually { server.waitingCount == 1 }
    clock.advance(by: 2 * .second)
    #expect(try wire.response().json == ["held": 0])
  }

  @Test(arguments: [true, false]) func aResetOrTenMinutesReleaseAHold(byReset: Bool) throws {
    let clock = ManualClock()
    let server = try Server("rules: {hold: h}", clock: clock)
    let wire = try Wire(to: server).send("GET /items")
    try eventually { server.waitingCount == 1 }
    if byReset { try server.control("POST /reset") } else { clock.advance(by: 600 * .second) }
    #expect(try wire.response().status == 200)
  }
}

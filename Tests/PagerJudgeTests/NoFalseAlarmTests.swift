import PagerCore
import PagerFormats
import PagerJudge
import PagerProcess
import PagerSystem
import TestSupport
import Testing

struct NoFalseAlarmTests {
  /// Raise it to search for false alarms for longer.
  private static let rounds = ChildProcess.environment["PROPERTY_ROUNDS"]?.wholeNumber ?? 40

  /// Nil ids mean that the client gave up, and then only its conduct is judged, as `check` does.
  private func judge(_ client: HonestClient, in session: Session) throws -> (verdict: Verdict, gaveUp: Bool) {
    session.cancels = client.cancels
    var submission = Submission()
    // A scenario or a random rule may not apply to this client. Nothing else may keep it from a pass.
    submission.ignored = [.ruleNeverFired]
    do {
      submission.ids = IDList(try client.walk(session).map(JSON.string))
    } catch is Session.Stop {
      submission.judgesConductOnly = true
    }
    return (try session.rig.sandbox.judge.verdict(on: submission), submission.ids == nil)
  }

  private func story(_ rig: Rig, _ verdict: Verdict) -> String {
    (verdict.findings.map(\.message)
      + rig.journal.map { "\($0.summary) \(JSON.array($0.ids).text)" })
      .joined(separator: "\n")
  }

  @Test(arguments: try HonestClient.all()) func aCorrectClientPassesEveryScenario(client: HonestClient) throws {
    for name in Scenario.builtInNames where !client.unsuited.contains(name) {
      var config = client.config
      config.settings.scenarios = [try Scenario(builtIn: name)]
      let rig = Rig(config)
      let (verdict, gaveUp) = try judge(client, in: Session(rig))
      #expect(verdict.result == .pass, "\(name): \(story(rig, verdict))")
      #expect(!gaveUp || config.settings.scenarios[0].class == .broken, "\(name)")
    }
  }

  @Test(arguments: try HonestClient.all()) func randomChangesAndFaultsNeverBlameACorrectClient(client: HonestClient)
    throws
  {
    let collection = try #require(client.config.endpoints.first { $0.name == client.endpoint }?.paging?.dataset.name)
    for seed in 1...Self.rounds {
      var (config, dice) = (client.config, Dice(seed: seed))
      let rules = (0..<dice.roll(1...4)).map { _ in randomRule(&dice) }.filter {
        !client.unsuited.contains(where: $0.includes)
      }
      let settings = "{seed: \(seed), items: \(dice.roll(0...40)), rules: [\(rules.joined(separator: ", "))]}"
      config.settings = try config.settings.overridden(by: yaml(settings), endpoints: config.endpoints)
      let session = Session(Rig(config), seed: seed)
      if dice.oneIn(2) {
        session.meanwhile = { session in
          guard session.rig.journal.count < 20, session.dice.oneIn(4) else { return }
          try session.rig.change(collection, randomChange(&session.dice, at: ["head", "tail", "random"]))
        }
      }
      let verdict = try judge(client, in: session).verdict
      try #require(verdict.result == .pass, "\(settings)\n\(story(session.rig, verdict))")
    }
  }

  /// No rule here moves or removes an item, so each of the first items that the client was sent is owed.
  @Test(
    arguments: try HonestClient.all().filter {
      !["written", "elements"].contains($0.endpoint) && $0.style != "refreshes"
    })
  func aClientThatDropsAnItemIsAlwaysBlamed(client: HonestClient) throws {
    for seed in 1...Self.rounds / 4 {
      var (config, dice) = (client.config, Dice(seed: seed))
      let rules = (0..<dice.roll(1...4)).map { _ in randomRule(&dice) }.filter { rule in
        !(client.unsuited + ["delete", "move", "update", "expired"]).contains(where: rule.includes)
      }
      let settings = "{seed: \(seed), items: \(dice.roll(12...40)), rules: [\(rules.joined(separator: ", "))]}"
      config.settings = try config.settings.overridden(by: yaml(settings), endpoints: config.endpoints)
      let rig = Rig(config)
      guard var kept = try? client.walk(Session(rig, seed: seed)),
        let first = rig.journal.first(where: { $0.outcome == .sent && !$0.ids.isEmpty })
      else { continue }
      let list = try rig.sandbox.list(first.endpoint?.paging?.dataset.name ?? "")
      // Of a list that varies, the sandbox's own has no such id.
      let owed = kept.filter { list.serial(ofID: $0).map { $0 < list.source.count } ?? first.ids.contains(.number($0)) }
      guard !owed.isEmpty else { continue }
      let lost = dice.pick(owed)
      kept.removeAll { $0 == lost }
      let verdict = try rig.verdict(kept)
      try #require(verdict.violations == ["dropped-item"], "\(lost) \(settings)\n\(story(rig, verdict))")
    }
  }

  @Test func aKeysetAnchorUpdatedDownTheListAndThenUpIsNotTheClientsDisorder() throws {
    let client = try #require(HonestClient.all().first { $0.testDescription == "sorts on keyset" })
    var config = client.config
    let rules = [
      "{when: {chance: 0.4}, times: 3, update: {at: anchor, set: {rank: 2}}}", "{when: {page: 9}, delay: 1}",
      "{when: {every: 2}, times: 1, update: {at: random, set: {rank: 7}}}",
    ]
    let settings = try yaml("{seed: 1409, items: 39, rules: [\(rules.joined(separator: ", "))]}")
    config.settings = try config.settings.overridden(by: settings, endpoints: config.endpoints)
    let rig = Rig(config)
    let verdict = try judge(client, in: Session(rig)).verdict
    #expect(rig.journal[3].ids == [14, 8, 7, 6, 30, 28])
    #expect(verdict.violations == [], "\(story(rig, verdict))")
  }

  private func randomChange(_ dice: inout Dice, at places: [String]) -> String {
    let (count, place, other) = (dice.pick([1, 2, 3, 7]), dice.pick(places), dice.pick(places))
    return dice.pick([
      "insert: {count: \(count), at: \(place)}", "delete: {count: \(count), at: \(place)}",
      "move: {from: \(place), to: \(other)}", "update: {at: \(place), set: {rank: \(count)}}",
    ])
  }

  private func randomRule(_ dice: inout Dice) -> String {
    let change = randomChange(&dice, at: ["head", "tail", "random", "ahead", "anchor"])
    let fault = dice.pick(["reset", "close", "hang", "truncate", "bad-json", "html"])
    let quirk = dice.pick([
      "short-page", "empty-page", "trailing-page", "overlap", "awkward-cursor", "expired-cursor", "high-total",
      "unstable-ties",
    ])
    let failure = dice.pick(["fail: 503", "fail: {status: 429, retry_after: 1}", "rate_limit: {requests: 2, per: 1s}"])
    let action = dice.pick([change, change, change, "fault: \(fault)", "quirk: \(quirk)", failure, "delay: 1..300"])
    let when = dice.pick(["page: \(dice.roll(1...4))", "chance: 0.4", "every: 2", "page: last"])
    return "{when: {\(when)}, times: \(dice.roll(1...3)), \(action)}"
  }
}

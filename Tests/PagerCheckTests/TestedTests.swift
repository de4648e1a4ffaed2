import PagerCheck
import PagerCore
import PagerFormats
import PagerJudge
import PagerTransport
import TestSupport
import Testing

/// A pass of `check` has tested something, and its report says what happened.
struct TestedTests {
  private static let config = """
    collections:
      orders: {count: 90, item: {id: "{{n}}", status: "{{pick paid open void}}", note: "{{word}}"}}
      lines: {parent: orders, count: 3, item: {id: "{{n}}"}}
    endpoints:
      orders: &orders
        path: /orders
        paging: page
        size: {param: per_page, default: 20, max: 100}
        filters: {status: status}
        body: {data: "{{items}}", more: "{{has_next}}"}
      lines: {path: "/orders/{order}/lines", parent: order, paging: page, size: 2, body: {data: "{{items}}", more: "{{has_next}}"}}
    """
  /// These take no real time.
  private static let quick =
    "skip: [slow-pages, slow-body, out-of-order, tight-rate-limit, connection-reset, truncated-body]"

  /// Nil at a failure.
  private static func read(_ list: String, in trial: Trial, pages: Int = .max) throws -> [String]? {
    let wire = try Wire(to: trial.url)
    var ids: [String] = []
    for number in 1...pages {
      let page = try wire.send("GET \(list)page=\(number)").response()
      guard page.status == 200, page.items != nil else { return nil }
      ids += page.ids
      if page["more"] != true { break }
    }
    return ids
  }

  private func run(
    _ options: String, settings: String = "{}", _ client: @escaping @Sendable (Trial) throws -> [String]?
  )
    throws -> CheckReport
  {
    let endpoint = options.includes("endpoint") ? "" : "endpoint: orders, "
    return try report("{\(endpoint)\(options)}", config: Self.config, settings: settings) { trial in
      try client(trial).map { .finished(IDList($0.map(JSON.string))) } ?? .failed("exited with status 1")
    }
  }

  @Test func aClientThatNeverPagesFailsABaselineOfItsOwnMeasure() throws {
    let outcomes = try run("scenario: baseline") { try Self.read("/orders?per_page=100&", in: $0, pages: 1) }.outcomes
    #expect(outcomes.map(\.result) == [.fail] && outcomes[0].findings[0].count == 350)
  }

  @Test func aFilterAndASmallPageLeaveNoScenarioUnreached() throws {
    let report = try run(Self.quick) { try Self.read("/orders?status=paid&per_page=5&", in: $0)?.withoutRepeats }
    let text = report.render(.text)
    #expect(!report.outcomes.contains(where: \.isFailure) && !text.includes("never reached"), "\(text)")
    #expect(text.includes("do not apply") && text.includes("run only when named: big-ids, zero-id, hang"), "\(text)")
    let counts = try run("scenario: [exact-pages, one-over, single-item]") { trial in
      let ids = try Self.read("/orders?status=paid&per_page=5&", in: trial)
      #expect(ids?.count == ["exact-pages": 15, "one-over": 16, "single-item": 1][trial.scenario.name] ?? ids?.count)
      return ids
    }
    #expect(counts.outcomes.allSatisfy { $0.result == .pass })
  }

  @Test func aListTooShortForMostScenariosProvesNothing() throws {
    let report = try run(Self.quick, settings: "items: 5") { try Self.read("/orders?", in: $0)?.withoutRepeats }
    #expect(Set(report.outcomes.filter(\.isFailure).map(\.result)) == [.inconclusive])
    #expect(report.render(.text).includes("never reached; --verbose lists them"), "\(report.render(.text))")
  }

  @Test(arguments: [true, false]) func anErrorIsExcusedOnlyWhileAFailureIsLeft(retries: Bool) throws {
    let report = try run("scenario: server-error") { trial in
      if let ids = try Self.read("/orders?", in: trial) { return ids }
      if retries { _ = try Wire(to: trial.url).send("GET /orders?page=3").response() }
      return nil
    }
    let outcome = report.outcomes[1]
    #expect(outcome.result == (retries ? .fail : .gaveUp))
    #expect(
      retries
        ? outcome.findings[0].message.includes("no failure was left")
        : outcome.reason == "exited with status 1 after a 503 for page 3")
    #expect(retries || report.render(.junit).includes("<system-out>gave-up: exited with status 1 after a 503"))
  }

  @Test func aFilterOnTheParentsIsRemarkedOn() throws {
    let report = try run("endpoint: lines, scenario: baseline") { trial in
      try Self.read("/orders?status=paid&", in: trial)?.flatMap {
        try Self.read("/orders/\($0)/lines?", in: trial) ?? []
      }
    }
    #expect(report.outcomes[0].result == .pass && report.outcomes[0].reason?.hasSuffix(" of 50 parents") == true)
    #expect(report.render(.junit).includes("<system-out>the client's filters cover"))
  }

  @Test func scenariosAreFoldedOnlyIfAllTheirViolationsAreTheSame() throws {
    let report = try run("scenario: [insert-few, insert-page, insert-burst]") {
      try Self.read("/orders?", in: $0, pages: 6)
    }
    let text = report.render(.text)
    #expect(
      text.includes("The same cause fails insert-page.") && text.includes("stopped-early, duplicate-item"), "\(text)")
    #expect(!text.includes("--ignore") && !text.includes("--scope"), "the baseline passed without them")
  }

  @Test func requestsThatMatchNoRouteComeWithConfigThatAnswersThem() throws {
    let report = try run("scenario: baseline") { trial in
      for request in ["GET /me?a=1", "GET /me", "DELETE /session"] {
        _ = try Wire(to: trial.url).send(request).response()
      }
      return nil
    }
    let lines = report.render(.text).pieces(separator: "\n").filter { $0.includes("other-") }
    let rig = try Rig("endpoints:\n" + lines.joined(separator: "\n"))
    #expect(try lines.count == 2 && rig.get("/me").status == 200)
    #expect(try rig.finish(rig.begin("/session", method: "DELETE")).status == 200)
  }

  @Test func aStormComesBeforeTheRetryAfterThatItIgnores() throws {
    let scenario = "{name: busy.yaml, text: 'rules: {when: {page: 1}, fail: {status: 429, retry_after: 60}}'}"
    let config = try Config(text: Self.config)
    var options = try CheckOptions(
      yaml("{endpoint: orders, scenario: \(scenario)}"), config: config, server: .init(over: Sockets.self))
    options.server.clock = ManualClock().source
    let driver = FunctionDriver { trial in
      for _ in 1...25 {
        if let ids = try Self.read("/orders?", in: trial) { return .finished(IDList(ids.map(JSON.string))) }
      }
      return .failed("threw")
    }
    let findings = try Battery(config: config, options: options).run(with: driver).outcomes[1].findings
    #expect(findings.map(\.code) == [.retryStorm, .ignoredRetryAfter])
  }
}

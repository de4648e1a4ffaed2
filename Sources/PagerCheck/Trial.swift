import PagerCore
import PagerFormats
import PagerJudge
import PagerServer
import PagerSystem

/// One scenario, served on a port of its own for one or more runs of the client.
package final class Trial: Sendable {
  private struct Present {
    var number: Int = 1
    var isLast: Bool = false
    var started: Nanoseconds = TimeSource.system.now()
    /// How many requests came before the run, and how many had come when the client was last looked at.
    var requestsBefore: Int = 0
    var requestsSeen: Int = 0
    var listCount: Int = 0
    var hasRunAway: Bool = false
  }

  private static let leastRequestLimit: Int = 1000
  private static let leastTimeout: Nanoseconds = 20 * .second
  /// Connector frameworks can take many seconds to start.
  private static let leastSyncTimeout: Nanoseconds = 60 * .second
  /// A client with a loop against it may go on to this many requests, in case it then gives up by itself.
  private static let loopPatience: Int = 60

  package let scenario: Scenario
  /// Tells it apart from the battery's others, which may have the same name.
  let number: Int
  let isBaseline: Bool
  package let timeout: Nanoseconds
  let pace: Pace
  let aim: Aim
  let exam: any Exam
  package let server: Server
  let itemCount: Int
  let firstPageTarget: String
  /// Of the list as it starts, in milliseconds since 1970. Nil if its rows do not say when they changed.
  let stamps: ClosedRange<Int>?
  private let present: Guarded<Present> = Guarded(Present())

  init(_ scenario: Scenario, number: Int, aim: Aim, isBaseline: Bool, isSecondTry: Bool) throws {
    self.scenario = scenario
    self.number = number
    self.aim = aim
    self.isBaseline = isBaseline
    let least = aim.options.isSync ? Self.leastSyncTimeout : Self.leastTimeout
    let usual = aim.options.timeout ?? max(least, ((aim.habits?.duration ?? 0) * 10 / .second + 1) * .second)
    timeout = (usual + (aim.options.kind == .feed ? 3 * aim.options.patience : 0)) * (isSecondTry ? 5 : 1)
    pace = Pace(patience: aim.options.patience, isSecondTry: isSecondTry)
    exam =
      switch aim.options.kind {
      case .list: ListExam(scenario, aim: aim)
      case .sync: try SyncExam(scenario, aim: aim)
      case .feed: FeedExam(scenario, aim: aim)
      }
    itemCount = exam.config.settings.count(of: aim.dataset, endpoints: exam.config.endpoints)
    firstPageTarget = exam.config.exampleTarget(of: aim.options.endpoint, namesOperation: false)
    stamps = exam.config.stamps(of: aim.dataset)
    var options = aim.options.server
    options.director = exam.director
    server = try Server(config: exam.config, options: options)
  }

  var options: CheckOptions { aim.options }
  package var isFeed: Bool { options.kind == .feed }
  package var url: String { server.url }
  package var firstPageURL: String { server.url + firstPageTarget }
  package var runNumber: Int { present.withLock { $0.number } }
  package var isLastRun: Bool { present.withLock { $0.isLast } }
  var started: Nanoseconds { present.withLock { $0.started } }
  package var deadline: Nanoseconds { started + timeout }
  /// A time from which a client gets every row.
  package var startDate: String {
    ByteWriter.text {
      Timestamp.writeISO8601(stamps.map { $0.lowerBound - 1000 } ?? 0, withMilliseconds: false, to: &$0)
    }
  }
  /// The names that a connector may have for what is judged.
  package var streamNames: [String] { [options.endpoint.name, aim.dataset.name] }
  /// Where an item has its id.
  package var idPath: [String] { aim.dataset.idPath }

  /// The present run, for someone who is waiting for it.
  package var progress: String {
    let isSilent = requestCount == present.withLock { $0.requestsBefore }
    let details = (options.isSync ? ["run \(runNumber)"] : []) + (isSilent ? ["no request has come yet"] : [])
    return scenario.name + (details.isEmpty ? "" : " (\(details.joined(separator: ", ")))")
  }

  package var shouldStop: Bool { isKillDue || hasRunAway }

  /// A loop or a storm fails the scenario whatever follows.
  var hasRunAway: Bool {
    let count = requestCount
    return present.withLock { present in
      // Each look takes longer as requests come, so looks grow rarer.
      guard count > present.requestsSeen + min(count / 16, 64), !present.hasRunAway else { return present.hasRunAway }
      present.requestsSeen = count
      let (judge, requests) = (sandbox.judge, weigh(count - present.requestsBefore))
      if requests > requestLimit(lists: present.listCount) {
        present.listCount = options.isSync ? 0 : Set(judge.traffic(in: aim.dataset.name).pages.map(\.walk)).count
      }
      let conduct = options.isSync ? [] : judge.traffic(in: aim.dataset.name, isRecent: true).conduct().map(\.code)
      present.hasRunAway =
        requests > requestLimit(lists: present.listCount)
        || conduct.contains {
          !options.ignored.contains($0) && ($0 == .retryStorm || ($0 == .loop && requests >= Self.loopPatience))
        }
      return present.hasRunAway
    }
  }

  var requestCount: Int { server.sandboxes.summaries.reduce(0) { $0 + $1.requests } }
  var requestLimit: Int { requestLimit(lists: present.withLock { $0.listCount }) }

  /// A client may put itself in a sandbox, though not in a sync, whose list changes before it has been seen.
  var sandbox: SandboxHandle {
    let busiest = options.isSync ? nil : server.sandboxes.summaries.max { $0.requests < $1.requests }?.name
    return server.sandboxes[busiest ?? Address.defaultSandbox]
  }

  /// It allows for a request about each item, for many windows, and for whatever else the baseline showed.
  private func requestLimit(lists: Int) -> Int {
    let asInBaseline = aim.habits.map { $0.requestCount * min(itemCount / max(1, $0.itemCount) + 1, 1 << 20) } ?? 0
    return max(Self.leastRequestLimit, 3 * min(itemCount, 1 << 30) + 5 * lists, 3 * asInBaseline)
  }

  func play(with driver: some Driver, into outcome: inout Outcome) throws {
    let start = TimeSource.system.now()
    defer { outcome.duration = TimeSource.system.now() - start }
    var runs: [Run] = []
    do {
      while case let step = try exam.begin(after: runs, in: self, isCancelled: { driver.isCancelled }), step != .end {
        guard !driver.isCancelled else { return }
        runs.append(try play(run: runs.count + 1, isLast: step == .lastRun, with: driver))
      }
      try judge(runs, into: &outcome)
    } catch let error as NeverReached {
      outcome.skip(as: .neverReached, error.reason)
    }
  }

  private func play(run number: Int, isLast: Bool, with driver: some Driver) throws -> Run {
    let (before, start) = (requestCount, options.server.clock.wall() / .millisecond)
    present.withLock { $0 = Present(number: number, isLast: isLast, requestsBefore: before, requestsSeen: before) }
    let result = try driver.run(self)
    server.settle()
    var run = Run(
      number: number, result: result, requests: before + 1..<requestCount + 1,
      weighedRequests: weigh(requestCount - before), start: start, duration: TimeSource.system.now() - started)
    exam.complete(&run, in: self)
    return run
  }
}

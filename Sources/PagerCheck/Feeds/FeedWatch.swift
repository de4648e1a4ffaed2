import PagerCore
import PagerFormats
import PagerJudge
import PagerSystem

/// How long a feed's user waits.
struct Pace: Sendable {
  /// For nothing to change, before the next step.
  let quiet: Nanoseconds
  /// For an answer, for a spinner with no request behind it, and for a request that is due.
  let patience: Nanoseconds
  /// For a feed that seems to have no more: short of the list's end, where it may throttle its scrolls, and at it.
  let linger: (short: Nanoseconds, atEnd: Nanoseconds)

  init(patience: Nanoseconds, isSecondTry: Bool) {
    quiet = isSecondTry ? max(100 * .millisecond, patience / 10) : 50 * .millisecond
    self.patience = isSecondTry ? 2 * patience : patience
    linger = isSecondTry ? (patience, patience) : (patience / 4, 0)
  }
}

/// Why a visit to a feed ends before the user has read it all.
enum VisitEnd: Error {
  /// The screen is wrong.
  case fault(Finding.Code)
  case ended(ClientResult.Ending)
}

/// Looks at a feed's screen and at its requests, and knows when both are at rest.
final class FeedWatch {
  private struct Look: Equatable {
    var screen: Screen
    var outcomes: [JournalEntry.Outcome]
    var held: [Int]
  }

  /// After so many failures, a user takes the server to be down.
  static let failureLimit: Int = 3

  let trial: Trial
  private(set) var screen: Screen = Screen()
  private(set) var requests: [JournalEntry] = []
  private(set) var held: [Int] = []
  private(set) var everShown: [JSON] = []
  /// Nobody sees the screen, so nothing on it is wrong.
  var isHidden: Bool = false
  private var seen: Set<JSON> = []
  private let feed: any Feed

  init(_ feed: any Feed, in trial: Trial) { (self.feed, self.trial) = (feed, trial) }

  var requestCount: Int { requests.last?.number ?? 0 }
  var isIdle: Bool { held.isEmpty && !screen.isBusy }
  var pages: [JournalEntry] { requests.filter { $0.endpoint?.collection == trial.aim.dataset.name } }
  private var clock: TimeSource { trial.options.server.clock }

  func greet() throws -> Greeting { try read(answerTo: nil, within: trial.timeout, as: Greeting.init) }

  /// Sends a line, and takes in how things stand.
  func send(_ line: JSON) throws {
    guard !trial.shouldStop, TimeSource.system.now() < trial.deadline else { throw VisitEnd.ended(.stopped) }
    let answer = try read(answerTo: line, within: trial.pace.patience, as: Screen.init)
    if answer.ids != screen.ids { everShown += answer.ids.filter { seen.insert($0).inserted } }
    trial.server.settle()
    let sandbox = trial.sandbox
    (screen, requests, held) = (answer, sandbox.requests().entries, sandbox.held(FeedDirector.hold))
  }

  /// Returns once nothing has changed for a while, and the feed has nothing to wait for but held replies.
  func settle() throws {
    let start = clock.now()
    var (last, since, looks) = (Look?.none, start, 0)
    while true {
      try look(after: (looks == 0 ? 5 : 15) * .millisecond)
      let look = Look(screen: screen, outcomes: requests.map(\.outcome), held: held)
      if look == last { looks += 1 } else { (last, since, looks) = (look, clock.now(), 0) }
      // A storm shows within a second.
      if clock.now() - start > .second, pages.reversed().prefix(while: \.hasFailed).count >= Self.failureLimit {
        throw VisitEnd.ended(.failed("was still retrying"))
      }
      let still = clock.now() - since
      guard looks >= 3, still >= trial.pace.quiet, look.outcomes.count(where: { $0 == .pending }) <= held.count else {
        continue
      }
      if isHidden { return }
      if screen.hasRepeats { try find(.duplicateItem) }
      if screen.hasFailed, !requests.contains(where: \.hasFailed) { try find(.phantomError) }
      if !screen.isBusy || !held.isEmpty { return }
      guard still < trial.pace.patience else {
        // With the server down for good, no backoff is too long.
        if trial.scenario.class == .broken, pages.last?.hasFailed == true {
          throw VisitEnd.ended(.failed("was still busy"))
        }
        return try find(.stuckSpinner)
      }
    }
  }

  /// A fault that is waived must not keep the rest from being tested.
  private func find(_ fault: Finding.Code) throws {
    if !trial.options.ignored.contains(fault) { throw VisitEnd.fault(fault) }
  }

  /// Waits for the feed to do something by itself, and then for quiet.
  @discardableResult
  func wait(upTo limit: Nanoseconds, until isDone: () -> Bool) throws -> Bool {
    let deadline = clock.now() + limit
    while !isDone() {
      guard clock.now() < deadline else { return false }
      try look(after: 15 * .millisecond)
      if isDone() { try settle() }
    }
    return true
  }

  private func look(after pause: Nanoseconds) throws {
    clock.sleep(pause)
    try send(["do": "look"])
  }

  private func read<Answer>(answerTo line: JSON?, within limit: Nanoseconds, as read: (Node) throws -> Answer) throws
    -> Answer
  {
    let asked =
      line.map { "The feed was sent \(Wording.excerpt($0.text, limit: 200)), and" }
      ?? "In place of a greeting, the feed"
    var answer = JSON.null
    do {
      answer = try feed.answer(to: line, within: limit)
      return try read(Node(answer, at: Place("")))
    } catch let error as Unanswered {
      throw VisitEnd.ended(.unreadable("\(asked) \(error.how)."))
    } catch let error as InputError {
      let quote = Wording.excerpt(Masker(for: [trial.options.endpoint]).text(answer.text), limit: 200)
      throw VisitEnd.ended(.unreadable("\(asked) answered \(quote): \(error.message)."))
    }
  }
}

extension JournalEntry {
  /// Whether the client has been sent a failure.
  var hasFailed: Bool { outcome == .failed || (outcome == .sent && refusal != nil) }
}

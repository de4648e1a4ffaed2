import PagerCore
import PagerFormats
import PagerHTTP
import PagerJudge
import PagerServer
import PagerSystem

/// A feed, which is judged on its screen after one visit by a user.
struct FeedExam: Exam {
  /// What the user brought back.
  struct Notes {
    var greeting: Greeting?
    var visit: Visit = Visit()
    /// Why the script did not happen as it is written.
    var shortfall: String?
  }

  let notes: Guarded<Notes> = Guarded(Notes())
  let stage: FeedDirector
  private let list: ListExam

  var config: Config { list.config }
  var director: (any Director)? { stage }

  init(_ scenario: Scenario, aim: Aim) {
    let stage = FeedDirector(collection: aim.dataset.name, isHolding: scenario.script != nil)
    let rules = (scenario.script?.steps ?? []).uniqued(by: \.name).compactMap { step in
      step.rule.map { rule in
        aim.narrowing(rule, of: scenario, countsAcrossLists: false, ordinal: { _, _ in nil }) {
          stage.state.withLock { $0.spoilers.first } == step
        }
      }
    }
    // A feed may begin to load as it is made.
    stage.state.withLock { $0.spoilers = (scenario.script?.opening ?? []).filter { $0.rule != nil } }
    (self.stage, list) = (stage, ListExam(scenario, aim: aim, adding: rules))
  }

  func begin(after runs: [Run], in trial: Trial, isCancelled: () -> Bool) -> Step { runs.isEmpty ? .lastRun : .end }

  func complete(_ run: inout Run, in trial: Trial) {}

  func complete(_ submission: inout Submission, after runs: [Run], in trial: Trial) {
    list.complete(&submission, after: runs, in: trial)
    submission.visit = notes.withLock { $0.visit }
  }

  func review(_ outcome: inout Outcome, after runs: [Run], in trial: Trial) {
    let notes = notes.withLock { $0 }
    outcome.habits?.gestures = notes.greeting?.gestures
    if let shortfall = notes.shortfall, outcome.result == .pass, !trial.isBaseline {
      outcome.skip(as: .neverReached, shortfall)
    }
  }
}

/// Holds the replies that a feed is waiting for, and spoils the pages that its script says to.
final class FeedDirector: Director {
  struct State {
    var isHolding: Bool = false
    /// One for each of the next pages.
    var spoilers: [Script.Step] = []
  }

  static let hold: String = "feed"

  let state: Guarded<State>
  private let collection: String

  init(collection: String, isHolding: Bool) {
    (self.collection, state) = (collection, Guarded(State(isHolding: isHolding)))
  }

  func reply(to request: HTTPRequest, in sandbox: Sandbox, isHurried: Bool) -> Reply? {
    guard var reply = sandbox.reply(to: request, isHurried: isHurried) else { return nil }
    switch reply.event {
    case .fetch(let fetch, _) where fetch.walk.list.collection == collection:
      // A page that is too short to be halved leaves that to the next.
      if sandbox.requests(last: 1).first?.actions.isEmpty == false {
        state.withLock { $0.spoilers = Array($0.spoilers.dropFirst()) }
      }
    case .write: break
    default: return reply
    }
    if state.withLock({ $0.isHolding }) { reply.hold = reply.hold ?? Self.hold }
    return reply
  }
}

extension Trial {
  /// Plays the scenario on a feed that has just been made. It returns when the user is done with it.
  package func visit(_ feed: any Feed) -> ClientResult.Ending {
    guard let exam = exam as? FeedExam else { return .unreadable("This is no check of a feed.") }
    let user = FeedUser(FeedWatch(feed, in: self), stage: exam.stage)
    defer { exam.notes.withLock { $0 = user.notes } }
    return user.play(scenario.script)
  }
}

import PagerCore
import PagerJudge
import PagerServer
import PagerSystem

/// What a trial does differently for one kind of client.
protocol Exam: Sendable {
  /// What is served, and who takes part in it.
  var config: Config { get }
  var director: (any Director)? { get }
  /// Makes ready for another run, if there is to be one.
  func begin(after runs: [Run], in trial: Trial, isCancelled: () -> Bool) throws -> Step
  /// Adds what it knows of a run that has ended.
  func complete(_ run: inout Run, in trial: Trial)
  func complete(_ submission: inout Submission, after runs: [Run], in trial: Trial)
  func review(_ outcome: inout Outcome, after runs: [Run], in trial: Trial)
}

/// What a client holds after a `lastRun` can be judged.
enum Step { case run, lastRun, end }

/// One run of a client.
struct Run {
  /// From 1.
  let number: Int
  let result: ClientResult
  /// By their numbers in the journal.
  let requests: Range<Int>
  let weighedRequests: Int
  /// In milliseconds since 1970.
  let start: Int
  let duration: Nanoseconds
  /// If not well, as in "was killed".
  var ending: String?
  /// Whether it ended as the scenario allows.
  var isAsPlanned: Bool = false
  /// Why its part of the scenario did not happen.
  var shortfall: String?
  /// What was done to the list, each after a request.
  var changes: [(request: Int, text: String)] = []

  /// What a connector's destination had afterwards, if that is known.
  var held: IDList? { if case .finished(let ids) = result.ending, ids.count > 0 { ids } else { result.held } }
}

/// The scenario cannot be made to happen to this client.
struct NeverReached: Error {
  let reason: String
}

/// A client that fetches a list in one run.
struct ListExam: Exam {
  /// Tells pages apart. A client that removes what it has read gets a new one from the same row.
  private struct Sighting: Hashable {
    let walk: WalkKey
    let row: Int
    let total: Int
  }

  let config: Config
  let director: (any Director)? = nil

  init(_ scenario: Scenario, aim: Aim, adding extra: [Rule] = []) {
    let survey = scenario.isBuiltIn && !scenario.isForParents ? aim.habits?.survey : nil
    let seen = Guarded<[Sighting: Int]>([:])
    let ordinal: Aim.Ordinal = { page, walk in
      let sighting = Sighting(walk: walk, row: page.window.lowerBound, total: page.total)
      return seen.withLock { seen in
        if !page.rows.isEmpty, seen[sighting] == nil { seen[sighting] = seen.count + 1 }
        return seen[sighting]
      }
    }
    let rules = scenario.rules.map { rule in
      var conditions = rule.conditions
      // A client that loads its first page twice would start after a change that follows that page.
      if survey?.reloadsFirstPage == true, rule.changesAfterFirstPage { conditions.pages = [2] }
      let isOutOfReach = survey.flatMap { conditions.pages?.isDisjoint(with: $0.pagesReached) } ?? false
      return aim.narrowing(
        Rule(rule, when: conditions), of: scenario, countsAcrossLists: isOutOfReach, ordinal: ordinal)
    }
    config = aim.config(for: scenario, rules: rules + extra) { Rule($0, when: $0.conditions, fit: aim.fit) }
  }

  func begin(after runs: [Run], in trial: Trial, isCancelled: () -> Bool) -> Step { runs.isEmpty ? .lastRun : .end }

  func complete(_ run: inout Run, in trial: Trial) {}

  /// Bounds that the client took from a list of another length prove nothing here, but having none does.
  func complete(_ submission: inout Submission, after runs: [Run], in trial: Trial) {
    guard let habits = trial.aim.habits, !trial.scenario.setsSize, submission.scope == .all else { return }
    submission.alsoOwed = habits.survey.owed.filter { habits.itemCount == trial.itemCount || $0 == $0.withoutRanges }
  }

  func review(_ outcome: inout Outcome, after runs: [Run], in trial: Trial) {
    let scenario = trial.scenario
    let isDeep = { trial.sandbox.judge.traffic(in: trial.aim.dataset.name).pages.contains { $0.depthLimit != nil } }
    if scenario.goesPastDepth, outcome.result == .pass, !isDeep() {
      outcome.skip(as: .neverReached, "no list that the client asked for was longer than max_depth")
    } else if outcome.result == .fail, scenario.isBuiltIn, trial.aim.habits?.survey.reloadsFirstPage == true,
      scenario.rules.contains(where: \.changesAfterFirstPage)
    {
      // The scenario's description would mislead without it.
      outcome.reason = outcome.reason ?? "the change came after page 2, as the client loads page 1 twice"
    }
  }
}

import PagerCore
import PagerFormats
import PagerSystem

/// Why the right version of a row is not in a destination.
struct SyncCause {
  /// `text` goes on from a subject such as "That version".
  typealias Explanation = (name: String, text: String, requests: [Int])
  private typealias Question = SyncLedger.Question

  let serial: Int
  let list: LiveList
  let ledger: SyncLedger
  let tracking: Tracking
  /// How each run ended, if not well.
  let endings: [Int: String]
  /// Whether all that the client holds came in its last run.
  let holdsOnlyLastRun: Bool

  var explanation: Explanation {
    guard !ledger.hasDelivered(serial, asIn: list) else { return thrownAway }
    let (name, text, requests) = neverAskedFor
    return (name, "was never asked for. Its stamp is \(stamp)\(text)", requests)
  }

  private var time: Int { tracking.time(of: list.item(serial)) ?? 0 }
  private var stamp: String { Wording.printable(tracking.updated?.field.value(in: list.item(serial)).scalarText ?? "") }
  private var hasChanged: Bool { list.revision(of: serial) > 0 }

  private var thrownAway: Explanation {
    let delivery = ledger.delivery(of: serial)
    let place = delivery.map { " (request \($0.request)\($0.run > 0 ? ", in run \($0.run)" : ""))" } ?? ""
    let bounds =
      ledger.questions.last { $0.request <= delivery?.request ?? 0 }?.key.query.filters.filter(\.isLowerBound) ?? []
    let (name, advice) =
      if let ending = delivery.flatMap({ endings[$0.run] }) {
        (
          "unsaved",
          "That run \(ending), and no later one got it again. Save a bookmark only once the rows before it are saved."
        )
      } else if holdsOnlyLastRun, delivery?.run != ledger.run {
        ("last run", "Only rows of the last run are there. Keep the destination from run to run, and give all of it.")
      } else if hasChanged, bounds.contains(where: { time(of: $0) == time }) {
        (
          "at the bookmark",
          "It has the bookmark's own stamp. Do not drop such rows as repeats: they may have been written again."
        )
      } else if hasChanged {
        ("old copy", "Upsert every row by its id and let the newer version win, even if the id has been seen before.")
      } else {
        ("lost", "Write every row that arrives, the last batch too.")
      }
    return (name, "was sent and thrown away\(place). \(advice)", [delivery?.request ?? 0])
  }

  private var neverAskedFor: Explanation {
    let asked = questionsSinceChange
    guard let first = asked.first else {
      if let parent = ledger.key.parentID {
        return (
          "parent",
          ", and the children of \(Wording.quoted(parent)) have not been asked for since. Here a change to a child leaves its parent's stamp alone, so open every parent in each run.",
          []
        )
      }
      return (
        "silent",
        ", and no \(ledger.run > 0 ? "run that ended well" : "request") has asked for the list since. Check what keeps a later run from starting.",
        []
      )
    }
    let earlierEnding = endings[first.run - 1].map {
      " The run before it \($0), and its bookmark was already past the row. Save a bookmark only for what is complete."
    }
    if let wide = asked.last(where: { refusing($0).isEmpty }) {
      let (name, advice) = earlierEnding.map { ("early bookmark", $0) } ?? adviceOnUnreadPage
      return (name, ", and \(describe(wide)), but never for the page that held it.\(advice)", [wide.request])
    }
    let below = asked.last { refusing($0).allSatisfy(\.isUpperBound) }
    let above = asked.first { refusing($0).contains(where: \.isLowerBound) }
    if let below, let above {
      let text =
        ", which falls between two windows: \(describe(below)), and \(describe(above)). Start each window exactly where the one before it ended."
      return ("windows", text, [below.request, above.request])
    }
    let question = above ?? below ?? first
    let (name, advice) =
      refusing(question).first(where: \.isLowerBound).map { remedy(for: $0, earlierEnding: earlierEnding) } ?? (
        "range", " Read on up to the present."
      )
    return (name, ", and \(describe(question)).\(advice)", [question.request])
  }

  /// Those of the first run that began after the row last changed and ended well.
  private var questionsSinceChange: [Question] {
    let changed = hasChanged ? list.log.records(after: 0).last?.request ?? 0 : 0
    // Outside a check there are no runs, so all that came after the change is taken for one.
    guard ledger.run > 0 else { return ledger.questions.filter { $0.request > changed } }
    return ledger.questions.grouped(by: \.run).first { $1[0].request > changed && endings[$0] == nil }?.members ?? []
  }

  private var adviceOnUnreadPage: (String, String) {
    let ties = hasChanged ? list.updatedItems().members.count { tracking.time(of: list.item($0)) == time } : 0
    if ties > 3 {
      return (
        "ties",
        " \(Wording.count(ties, "row")) share that stamp, so a client cannot step over them by time alone. Page within a stamp, or seek by stamp and id."
      )
    }
    guard ledger.isNumbered, list.version > 0 else { return ("page", " Read each list to its end.") }
    return (
      "offsets",
      " Offsets and page numbers pass over a row when an earlier one changes and moves to the end. Page by cursor, or seek by stamp and id."
    )
  }

  private func remedy(for bound: ListQuery.Filter, earlierEnding: String?) -> (String, String) {
    guard let (field, spelling) = tracking.updated, bound.field.path == field.path else {
      return (
        "field",
        " That bound is on \(Wording.quoted(bound.field.name)), which an update does not move. Keep the bookmark on the stamp."
      )
    }
    guard let lead = time(of: bound).map({ $0 - time }), lead + time < list.latestStamp.map({ $0 + 600_000 }) ?? .max
    else {
      return ("future", " That bound is in the future. Check its time zone and its unit.")
    }
    if let earlierEnding { return ("early bookmark", earlierEnding) }
    guard hasChanged else {
      return ("start", " Start from MOCKPAGER_CHECK_START, and move the bookmark only over rows that have been read.")
    }
    if lead <= spelling.tick, time == list.latestStamp {
      return (
        "boundary",
        " Other rows can get the bookmark's own stamp, so ask from it inclusively, or from a little earlier."
      )
    }
    if let lag = tracking.commitLag, time <= (list.latestStamp ?? 0) - lag / spelling.tick * spelling.tick {
      return (
        "late",
        " The row was committed late. Look back by the \(DurationText.format(lag * .millisecond)) of commit_lag."
      )
    }
    return (
      "bookmark",
      " The bookmark had passed the row. Take it from the time at which the run began, or read in order of the stamp."
    )
  }

  private func time(of bound: ListQuery.Filter) -> Int? { tracking.updated?.spelling.time(of: bound.operand) }

  private func refusing(_ question: Question) -> [ListQuery.Filter] {
    question.key.query.filters.filter { !$0.accepts(list.value(of: $0.field, serial)) }
  }

  private func describe(_ question: Question) -> String {
    let subject = question.run > 0 ? "run \(question.run) (request \(question.request))" : "request \(question.request)"
    return "\(subject) asked for the list with \(Phrases.list(question.key, showsSort: false))"
  }
}

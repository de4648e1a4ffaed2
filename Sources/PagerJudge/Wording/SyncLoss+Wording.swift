import PagerCore
import PagerFormats
import PagerSystem

extension SyncLoss {
  package func explain(_ finding: Finding) -> String {
    let items = finding.items
    let subject =
      old.map {
        "\(items.subject("is", "are")) out of date: \(items.count == 1 ? "it" : items.firstName) has \(Wording.printable($0.field)) "
          + "\(Phrases.value($0.held)) in the destination and \(Phrases.value($0.source)) in the source. That version"
      } ?? "\(items.subject("is", "are")) not in the destination. \(items.first)"
    guard !wasSent else {
      let place = asking.map { " (request \($0.page.request)\($0.run > 0 ? ", in run \($0.run)" : ""))" } ?? ""
      return "\(subject) was sent and thrown away\(place). \(advice)"
    }
    let asked = asking?.text ?? ""
    let fact =
      switch reason {
      case .parentUnchanged(let parent): "and the children of \(Wording.quoted(parent)) have not been asked for since"
      case .silent(let hasRuns): "and no \(hasRuns ? "run that ended well" : "request") has asked for the list since"
      case .betweenWindows(let below, _): "which falls between two windows: \(below.text), and \(asked)"
      default: "and \(asked)\(wasInList ? ", but never for the page that held it" : "")"
      }
    return "\(subject) was never asked for. Its stamp is \(Wording.printable(stamp)), \(fact). \(advice)"
  }

  private var advice: String {
    switch reason {
    case .unsaved(let ending):
      "That run \(ending), and no later one got it again. Save a bookmark only once the rows before it are saved."
    case .lastRunOnly: "Only rows of the last run are there. Keep the destination from run to run, and give all of it."
    case .atBookmark:
      "It has the bookmark's own stamp. Do not drop such rows as repeats: they may have been written again."
    case .belowBookmark:
      "An earlier run had seen a later stamp, so the client may drop rows by its own bookmark. Write "
        + "every row that the API sends."
    case .deletion: "It says that the row was deleted. Do not skip such rows: write them, or take the row out."
    case .oldCopy: "Upsert every row by its id and let the newer version win, even if the id has been seen before."
    case .unwritten: "Write every row that arrives, the last batch too."
    case .parentUnchanged: "Here a change to a child leaves its parent's stamp alone, so open every parent in each run."
    case .silent: "Check what keeps a later run from starting."
    case .earlyBookmark(let ending):
      "The run before it \(ending), and its bookmark was already past the row. Save a bookmark only for what is complete."
    case .ties(let count):
      "\(Wording.count(count, "row")) share that stamp, so a client cannot step over them by time alone. Page within a stamp, "
        + "or seek by stamp and id."
    case .offsets:
      "Offsets and page numbers pass over a row when an earlier one changes and moves to the end. Page by cursor, or seek "
        + "by stamp and id."
    case .pageUnread: "Read each list to its end."
    case .betweenWindows(_, let isOnBothBounds):
      isOnBothBounds ? Phrases.adviceOnExclusiveBounds : "Start each window exactly where the one before it ended."
    case .upperBound: "Read on up to the present."
    case .frozenBound: "Its upper bound is the same in every run. Take it from the clock each time."
    case .emptyRange: "Its upper bound lies before its lower one, so it can get nothing. Read on up to the present."
    case .futureBound: "That bound is in the future. Check its time zone and its unit."
    case .lateStart: "Start from MOCKPAGER_CHECK_START, and move the bookmark only over rows that have been read."
    case .boundary: "Other rows can get the bookmark's own stamp, so ask from it inclusively, or from a little earlier."
    case .passedBookmark:
      "The bookmark had passed the row. Take it from the time at which the run began, or read in order of the stamp."
    case .otherField(let name):
      "That bound is on \(Wording.quoted(name)), which an update does not move. Keep the bookmark on the stamp."
    case .lateCommit(let lag):
      "The row was committed late. Look back by the \(DurationText.format(lag * .millisecond)) of commit_lag."
    }
  }
}

extension SyncLoss.Asking {
  fileprivate var text: String {
    (run > 0 ? "run \(run) (request \(page.request))" : "request \(page.request)")
      + " asked for the list with \(Phrases.list(page.walk, showsSort: false))"
  }
}

import PagerCore
import PagerFormats
import PagerSystem

extension SyncLoss {
  package func explain(_ finding: Finding) -> String {
    let subject = old.map {
      "\(finding.items.first) has \(Wording.printable($0.field)) \(Phrases.value($0.held)) in the destination and \(Phrases.value($0.source)) in the source. That version"
    }
    let fate =
      stamp.map {
        "was never asked for. Its stamp is \(Wording.printable($0))\(asking.map { ", and \(Phrases.asking($0))" } ?? "")"
      }
      ?? "was sent and thrown away\(asking.map { " (request \($0.page.request)\($0.run > 0 ? ", in run \($0.run)" : ""))" } ?? "")"
    return "\(subject ?? finding.items.first) \(fate). \(reason.explain(finding))"
  }
}

extension SyncLoss.Reason {
  package func explain(_ finding: Finding) -> String {
    switch self {
    case .unsaved(let ending):
      "That run \(ending), and no later one got it again. Save a bookmark only once the rows before it are saved."
    case .wiped(let run, let ending):
      "The destination had \(finding.items.them) before run \(run), which \(ending), and not after it. Do not empty the destination first: "
        + "upsert, or load beside it and swap once all is there."
    case .emptyPage: "A run stopped at an empty page, which said that more follow. Stop only at the end signal."
    case .lastRunOnly: "Only rows of the last run are there. Keep the destination from run to run, and give all of it."
    case .atBookmark:
      "It has the bookmark's own stamp. Do not drop such rows as repeats: they may have been written again."
    case .belowBookmark:
      "An earlier run had seen a later stamp, so the client may drop rows by its own bookmark. Write every row that is sent."
    case .deletion: "It says that the row was deleted. Do not skip such rows: write them, or take the row out."
    case .oldCopy: "Upsert every row by its id and let the newer version win, even if the id has been seen before."
    case .unwritten: "Write every row that arrives, the last batch too."
    case .earlyBookmark(let ending):
      "The run before it \(ending), and its bookmark was already past the row. Save a bookmark only for what is complete."
    case .resumedWider(let ending):
      "The run before it \(ending), and the row changed before this one resumed past it. Save the window with the position, finish that "
        + "window, and move the bookmark only to its end."
    case .ties(let count):
      "\(Wording.count(count, "row")) share that stamp, so a client cannot step over them by time alone. Page within a stamp, or seek by stamp and id."
    case .offsets:
      "Offsets and page numbers pass over a row when an earlier one is deleted, or changes and moves to the end. Page by cursor, or seek by stamp and id."
    case .pageUnread: "It never asked for the page that held the row. Read each list to its end."
    case .parentUnchanged(let parent):
      "The children of \(Wording.quoted(parent)) have not been asked for since. Open every parent in each run; or if a child's change moves its parent's stamp, set touches_parent and open each parent that changed."
    case .silent: "No run that ended well has asked for the list since. Check what keeps a later run from starting."
    case .betweenWindows(let below, let isOnBothBounds):
      "It falls between two windows, as \(Phrases.asking(below)). \(Phrases.adviceOnWindows(isOnBothBounds))"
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

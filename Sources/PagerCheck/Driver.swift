import PagerCore
import PagerFormats
import PagerJudge

/// Runs the client under test. It is all that differs between the command and any other way to run the battery.
package protocol Driver: Sendable {
  /// Runs the client once against `trial.url`, and ends it when `trial.shouldStop` or at `trial.deadline`.
  /// It is called from several threads at once, and in a sync once for each run of a trial.
  func run(_ trial: Trial) throws -> ClientResult
  /// The trial has no more runs.
  func finish(_ trial: Trial)
  /// Whether to start no more scenarios.
  var isCancelled: Bool { get }
  /// What a user would type or write to run one scenario again.
  func replay(of scenario: Scenario) -> String
  /// The same for a generated scenario, which it may save as a file.
  func keep(scenario yaml: String, named name: String) throws -> String
}

extension Driver {
  package func finish(_ trial: Trial) {}

  package func keep(scenario yaml: String, named name: String) -> String {
    "save the scenario as a .yaml file, and name that as a scenario"
  }
}

/// How one run of a client went, as far as its driver can tell.
package struct ClientResult: Sendable {
  package enum Ending: Sendable {
    /// It says that it has the list.
    case finished(IDList)
    /// It said that it could not get the list. The text completes "The command …".
    case failed(String)
    /// It ran, but what it holds cannot be told. The text is whole sentences.
    case unreadable(String)
    /// The driver ended it, at a limit or as the scenario asked.
    case stopped
  }

  package var ending: Ending
  /// In a sync, the destination's rows after the run, however that ended. Nil if they cannot be told.
  package var held: IDList?
  /// What messages call the client, and how they say to aim it at the server.
  package var subject: String = "command"
  package var adviceOnURL: String = "Point it at MOCKPAGER_URL or MOCKPAGER_CHECK_URL"
  /// The last lines that it wrote for people, safe to print, and what to call them.
  package var output: [String] = []
  package var outputName: String = "stderr"
  /// The last line that names an error, as a stack trace or a runtime's banner may follow it; or else the last of all.
  var lastWords: String? {
    let headings = output.filter { !$0.hasPrefix(" ") && !$0.hasPrefix(Wording.printable("\t")) }
    return headings.last { $0.includes("Error") || $0.includes("Exception") } ?? output.last
  }
  /// How an id that no reply held may have got among the others.
  package var adviceOnUnknownIDs: String?
  /// What its destination did that may explain rows that are lost or doubled.
  package var adviceOnRows: String?
  /// Something else worth saying.
  package var remark: String?

  package init(_ ending: Ending) { self.ending = ending }
}

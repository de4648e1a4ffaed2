import PagerCheck
import PagerFormats
import PagerSystem

/// What lasts through the runs of one scenario: the client's folder, and for a tap or source its target.
struct Workspace {
  private let root: String
  private let isKept: Bool
  private(set) var target: SyncTarget?

  /// Nothing that is already in `parent` is touched.
  init(for trial: Trial, in parent: String, isKept: Bool, target: SyncTarget?) throws {
    root = File.unusedPath("\(parent)/\(URLText.encode(trial.scenario.name))")
    self.isKept = isKept
    self.target = target
    try File.makeFolder(folder)
    try saveState()
  }

  var folder: String { root + "/state" }
  var stateFile: String? { target.map { _ in root + "/state.json" } }

  mutating func read(_ output: [UInt8], hasEndedWell: Bool) throws {
    try target?.read(output, hasEndedWell: hasEndedWell)
    do {
      try saveState()
    } catch {
      let state = target.map { $0.excerpt($0.state.text) } ?? ""
      throw InputError("The state \(state) cannot be saved: \(Wording.printable("\(error)")).")
    }
  }

  func close() { if !isKept { File.removeFolder(root) } }

  private func saveState() throws {
    if let stateFile, let target { try File.replace(stateFile, with: target.state.bytes + [UInt8(ascii: "\n")]) }
  }
}

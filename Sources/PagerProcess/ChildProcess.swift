import CProcess
import PagerSystem

/// A program that this one has started.
package struct ChildProcess: Sendable {
  package enum Ending: Equatable, Sendable, CustomStringConvertible {
    case exited(Int32)
    case signalled(Int32)

    /// It completes "The command …".
    package var description: String {
      switch self {
      case .exited(let status): "exited with status \(status)"
      case .signalled(let signal): "was killed by signal \(signal)"
      }
    }

    /// The status that a shell would report.
    package var status: Int32 {
      switch self {
      case .exited(let code): code
      case .signalled(let signal): 128 + signal
      }
    }
  }

  /// One end of each of a child's standard streams.
  package struct Pipes: Sendable {
    /// Negative if it has no input.
    package let input: Int32
    package let output: Int32
    package let errors: Int32
  }

  /// Keeps one child from inheriting the pipes of another that starts at the same moment.
  private static let spawning: Guarded<Void> = Guarded(())

  package let id: pid_t

  package static var environment: [String: String] {
    var variables: [String: String] = [:]
    var entry = environ
    while let text = entry.pointee.map({ String(cString: $0) }) {
      if let equals = text.firstIndex(of: "=") {
        variables[String(text[..<equals])] = String(text[equals...].dropFirst())
      }
      entry += 1
    }
    return variables
  }

  /// Starts a command that shares this process's terminal and streams.
  package static func start(_ command: [String], environment: [String: String]) throws -> ChildProcess {
    try spawning.withLock { _ in try spawn(command, environment, on: nil) }
  }

  /// Starts a command in a process group of its own, with its output on pipes. A write to its input never blocks.
  package static func capture(_ command: [String], environment: [String: String], takesInput: Bool) throws -> (
    ChildProcess, Pipes
  ) {
    try spawning.withLock { _ in
      var (own, its) = ([Int32](), [Int32]())
      defer { for end in its { close(end) } }
      do {
        for isInput in [false, false] + (takesInput ? [true] : []) {
          let ends = try File.makePipe()
          if isInput { _ = fcntl(ends[1], F_SETFL, O_NONBLOCK) }
          own.append(ends[isInput ? 1 : 0])
          its.append(ends[isInput ? 0 : 1])
        }
        let pipes = [its, own].map { Pipes(input: takesInput ? $0[2] : -1, output: $0[0], errors: $0[1]) }
        return (try spawn(command, environment, on: pipes[0]), pipes[1])
      } catch {
        for end in own { close(end) }
        throw error
      }
    }
  }

  private static func spawn(
    _ command: [String], _ environment: [String: String], on pipes: Pipes?
  ) throws -> ChildProcess {
    let arguments = command.map { strdup($0) } + [nil]
    var variables = environment.map { strdup("\($0.key)=\($0.value)") } + [nil]
    defer { for text in arguments + variables { free(text) } }
    // A program that uses select() would break under the limit that the server has raised.
    var limit = File.descriptorLimitAtStart
    let id = start_program(arguments, &variables, pipes?.input ?? -1, pipes?.output ?? -1, pipes?.errors ?? -1, &limit)
    let program = command.first ?? ""
    let hint = id == -ENOENT && program.contains(" ") ? " (give the command and its arguments as separate words)" : ""
    guard id > 0 else { throw SystemError("cannot start \(program)\(hint)", code: -id) }
    return ChildProcess(id: id)
  }

  /// How it ended, or nil while it runs.
  package func poll() -> Ending? { reap(WNOHANG) }

  private func reap(_ options: Int32) -> Ending? {
    var status: Int32 = 0
    var result: pid_t
    repeat { result = waitpid(id, &status, options) } while result < 0 && errno == EINTR
    guard result == id else { return nil }
    let signal = wait_status_signal(status)
    return signal == 0 ? .exited(wait_status_exit_code(status)) : .signalled(signal)
  }

  /// Signals it and all that descend from it. It shares this process's group, so the group cannot be signalled.
  package func signalTree(_ signal: Int32) {
    var family = [id]
    var generation = family
    while !generation.isEmpty {
      generation = Platform.childProcesses(of: generation).filter { !family.contains($0) }
      family += generation
    }
    for member in family { kill(member, signal) }
  }

  /// Ends its process group and waits for it. Returns whether anything in it was still running.
  @discardableResult
  package func killGroup() -> Bool {
    while waitpid(-id, nil, WNOHANG) > 0 {}
    guard kill(-id, SIGKILL) == 0 else { return false }
    while waitpid(-id, nil, 0) > 0 {}
    return true
  }

  /// Ends the processes that this one has adopted and that have this variable, with all that they started. Only Linux
  /// shows them.
  package static func killOrphans(with name: String, _ value: String) {
    for id in Platform.childProcesses(of: [getpid()]) {
      let variables = (try? File.read("/proc/\(id)/environ", limit: 8 << 20)) ?? []
      guard variables.split(separator: 0).contains(where: { $0.elementsEqual("\(name)=\(value)".utf8) }) else {
        continue
      }
      let orphan = ChildProcess(id: id)
      orphan.signalTree(SIGKILL)
      _ = orphan.reap(0)
    }
  }

  /// Ends every remaining descendant, and returns how many were running. Those that left their process group are
  /// found through `adoptOrphans`.
  package static func killDescendants() -> Int {
    while waitpid(-1, nil, WNOHANG) > 0 {}
    let killed = Platform.childProcesses(of: [getpid()]).filter { kill($0, SIGKILL) == 0 }
    for id in killed { _ = ChildProcess(id: id).reap(0) }
    return killed.isEmpty ? 0 : killed.count + killDescendants()
  }
}

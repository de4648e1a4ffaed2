import PagerFormats
import PagerProcess
import PagerSystem

/// One run of the user's command, watched until it ends or has to be ended.
struct ClientRun {
  enum Ending: Equatable {
    case finished(ChildProcess.Ending)
    case timedOut, flooded
    /// `shouldStop` said so.
    case stopped
  }

  static let outputLimit: Int = 64 << 20
  private static let tailSize: Int = 4096

  /// Nil while it runs.
  private(set) var ending: Ending?
  private(set) var output: [UInt8] = []
  private var errors: [UInt8] = []
  private(set) var leftProcessesBehind: Bool = false
  private let child: ChildProcess
  private let pipes: ChildProcess.Pipes
  private var streams: [pollfd]
  private let keepsOutput: Bool
  /// How much of the output is known to have no end of a line.
  private var scanned: Int = 0

  /// `keepsOutput` is false when the ids come another way, so that any amount of output is fine.
  init(_ command: [String], environment: [String: String], keepsOutput: Bool, takesInput: Bool = false) throws {
    do {
      (child, pipes) = try ChildProcess.capture(command, environment: environment, takesInput: takesInput)
    } catch let error as SystemError {
      throw InputError(Wording.printable(error.description))
    }
    streams = [pipes.output, pipes.errors].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    self.keepsOutput = keepsOutput
  }

  /// Reads for a moment, and says how the command has ended if it has.
  mutating func watch() -> Ending? {
    guard ending == nil else { return ending }
    // The child is watched, not its pipes: something that it started may keep them open.
    _ = read(waiting: streams.allSatisfy { $0.fd < 0 } ? 1 : 10)
    if let status = child.poll() {
      leftProcessesBehind = child.killGroup()
      end(as: .finished(status))
    } else if output.count > Self.outputLimit {
      kill(as: .flooded)
    }
    return ending
  }

  mutating func finish(within timeout: Nanoseconds, shouldStop: () -> Bool) {
    let deadline = TimeSource.system.now() + timeout
    while watch() == nil {
      if TimeSource.system.now() > deadline { kill(as: .timedOut) } else if shouldStop() { kill(as: .stopped) }
    }
    for descriptor in [pipes.output, pipes.errors] { close(descriptor) }
  }

  func send(_ bytes: [UInt8]) { File.write(bytes, to: pipes.input) }

  func closeInput() { close(pipes.input) }

  /// Takes the whole lines out of the output.
  mutating func takeLines() -> [[UInt8]] {
    defer { scanned = output.count }
    guard let end = output[scanned...].lastIndex(of: UInt8(ascii: "\n")) else { return [] }
    defer { output.removeFirst(end + 1) }
    return output[..<end].split(separator: UInt8(ascii: "\n")).map(Array.init)
  }

  private mutating func kill(as ending: Ending) {
    // The tree has those that left the group.
    child.signalTree(SIGKILL)
    child.killGroup()
    end(as: ending)
  }

  private mutating func end(as ending: Ending) {
    self.ending = ending
    for _ in 0..<64 where !read(waiting: 0) { break }
  }

  /// The end of what it wrote to standard error, safe to print.
  var errorLines: [String] {
    String(utf8: errors).pieces(separator: "\n").suffix(20).map { Wording.printable($0.trimmedAtEnd) }
  }

  /// Returns whether anything was ready.
  private mutating func read(waiting milliseconds: Int32) -> Bool {
    guard poll(&streams, nfds_t(streams.count), milliseconds) > 0 else { return false }
    for index in streams.indices where streams[index].revents != 0 {
      let descriptor = streams[index].fd
      let count =
        index == 0 && keepsOutput ? File.readSome(descriptor, into: &output) : File.readSome(descriptor, into: &errors)
      if count <= 0 { streams[index].fd = -1 }
    }
    if errors.count > Self.tailSize { errors.removeFirst(errors.count - Self.tailSize) }
    return true
  }
}

extension String {
  fileprivate var trimmedAtEnd: String { String(utf8: utf8.dropLast(utf8.reversed().prefix(while: \.isSpace).count)) }
}

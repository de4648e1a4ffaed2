import PagerFormats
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

  private(set) var ending: Ending = .stopped
  private(set) var output: [UInt8] = []
  private var errors: [UInt8] = []
  private(set) var leftProcessesBehind: Bool = false

  /// `keepsOutput` is false when the ids come another way, so that any amount of output is fine.
  init(
    _ command: [String], environment: [String: String], timeout: Nanoseconds, keepsOutput: Bool, shouldStop: () -> Bool
  ) throws {
    let (child, pipes) = try ChildProcess.capture(command, environment: environment)
    defer { for descriptor in [pipes.output, pipes.errors] { close(descriptor) } }
    var streams = [pipes.output, pipes.errors].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    let deadline = TimeSource.system.now() + timeout
    while true {
      // The child is watched, not its pipes: something that it started may keep them open.
      _ = read(&streams, waiting: streams.allSatisfy { $0.fd < 0 } ? 1 : 10, keepsOutput: keepsOutput)
      if let status = child.poll() {
        ending = .finished(status)
        leftProcessesBehind = child.killGroup()
        break
      }
      ending = output.count > Self.outputLimit ? .flooded : TimeSource.system.now() > deadline ? .timedOut : .stopped
      if ending != .stopped || shouldStop() {
        // The tree has those that left the group.
        child.signalTree(SIGKILL)
        child.killGroup()
        break
      }
    }
    for _ in 0..<64 where !read(&streams, waiting: 0, keepsOutput: keepsOutput) { break }
  }

  /// The end of what it wrote to standard error, safe to print.
  var errorLines: [String] {
    String(utf8: errors).pieces(separator: "\n").suffix(20).map { Wording.printable($0.trimmedAtEnd) }
  }

  /// Returns whether anything was ready.
  private mutating func read(_ streams: inout [pollfd], waiting milliseconds: Int32, keepsOutput: Bool) -> Bool {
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

import PagerCheck
import PagerCore
import PagerFormats
import PagerSystem

/// The user's command as a feed: it reads a line of JSON, and writes one.
final class FeedProcess: Feed {
  /// How long it has to exit once its input is closed.
  private static let grace: Nanoseconds = 500 * .millisecond

  private var run: ClientRun
  private let masker: Masker
  private let isCancelled: () -> Bool

  init(_ command: [String], environment: [String: String], masker: Masker, isCancelled: @escaping () -> Bool) throws {
    run = try ClientRun(command, environment: environment, keepsOutput: true, takesInput: true)
    (self.masker, self.isCancelled) = (masker, isCancelled)
  }

  /// Any line that is not an object with the expected key is taken for a log.
  func answer(to line: JSON?, within limit: Nanoseconds) throws -> JSON {
    let (key, deadline) = (line == nil ? "gestures" : "ids", TimeSource.system.now() + limit)
    if let line { run.send(line.bytes + [UInt8(ascii: "\n")]) }
    var stray: [UInt8]?
    while true {
      let ending = run.watch()
      for text in run.takeLines() where !text.allSatisfy(\.isSpace) {
        if let answer = try? JSON(parsing: text), answer[key] != nil { return answer }
        stray = text
      }
      guard ending != nil || isCancelled() || TimeSource.system.now() > deadline else { continue }
      let last = (stray ?? (run.output.isEmpty ? nil : run.output)).map {
        "; it printed \(Wording.excerpt(masker.text(String(utf8: $0.prefix(4096)).trimmed), limit: 200))"
      }
      let advice = "\(last ?? ""). Write one line of JSON with \"\(key)\" at once, flush it, and await no gesture"
      throw switch ending {
      case .finished(let status): Unanswered(status.description + (last ?? ""))
      case .flooded: Unanswered("printed a line of over \(ClientRun.outputLimit >> 20) MiB")
      default: Unanswered(within: limit, remark: advice)
      }
    }
  }

  /// Closes its input, and ends it if that does not.
  func finish() -> ClientRun {
    run.closeInput()
    run.finish(within: Self.grace, shouldStop: isCancelled)
    return run
  }
}

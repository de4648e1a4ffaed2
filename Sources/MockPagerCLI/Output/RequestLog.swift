import PagerCore
import PagerFormats
import PagerSystem

/// Writes lines on a thread of its own, so that a slow or closed stream never stalls the server.
final class RequestLog: Sendable {
  enum Format: String, CaseIterable {
    case text, json, off
  }

  private struct State {
    var pending: [UInt8] = []
    var dropped: Int = 0
    var isWriting: Bool = false
  }

  private static let capacity: Int = 1 << 20

  private let console: Console
  private let format: Format
  private let state: Guarded<State> = Guarded(State())

  init(to console: Console, format: Format) throws {
    self.console = console
    self.format = format
    try Thread { self.drain() }.detach()
  }

  /// What the server calls for each request; nil when there is nothing to log.
  var recorder: (@Sendable (JournalEntry, String) -> Void)? {
    guard format != .off else { return nil }
    return { entry, sandbox in self.write(self.line(for: entry, in: sandbox)) }
  }

  /// The text is not made at all when there is no room for it.
  func write(_ text: @autoclosure () -> String) {
    let wasIdle = state.withLock { state in
      let wasIdle = state.pending.isEmpty && !state.isWriting
      if state.pending.count < Self.capacity { state.pending += text().utf8 } else { state.dropped += 1 }
      return wasIdle
    }
    if wasIdle { state.signal() }
  }

  /// Gives the last lines a moment to be written.
  func finish() {
    if state.wait(timeout: 200 * .millisecond, until: { $0.pending.isEmpty && !$0.isWriting }) { return }
    report(dropped: state.withLock { $0.dropped + $0.pending.count { $0 == "\n" } })
  }

  private func line(for entry: JournalEntry, in sandbox: String) -> String {
    guard format == .text else {
      var json = entry.json
      json["sandbox"] = .string(sandbox)
      return json.text + "\n"
    }
    let isNamedByURL = sandbox == Address.defaultSandbox || entry.url.hasPrefix(Address.sandboxPrefix)
    let text = entry.summary + (isNamedByURL ? "" : "  in \(sandbox)")
    let isPlain = entry.outcome == .sent && entry.status ?? 500 < 400
    return (isPlain && entry.actions.isEmpty ? text : console.paint(text, isPlain ? .yellow : .red)) + "\n"
  }

  private func drain() {
    var isBroken = false
    while true {
      guard state.wait(timeout: 3600 * .second, until: { !$0.pending.isEmpty }) else { continue }
      let (batch, dropped) = state.withLock { state in
        defer { state = State(isWriting: true) }
        return (state.pending, state.dropped)
      }
      if !File.write(batch, to: console.descriptor), !isBroken {
        isBroken = true
        Self.warn("the log's stream is closed, so log lines are dropped from now on")
      }
      report(dropped: dropped)
      // Under load, lines gather meanwhile and go out in one call.
      Thread.sleep(for: 2 * .millisecond)
      state.withLock { $0.isWriting = false }
      state.signal()
    }
  }

  private func report(dropped count: Int) {
    if count > 0 { Self.warn("dropped \(Wording.count(count, "log line")), because the log was not read fast enough") }
  }

  /// Standard error may be as stuck as the log.
  private static func warn(_ message: String) {
    var stream = pollfd(fd: STDERR_FILENO, events: Int16(POLLOUT), revents: 0)
    if poll(&stream, 1, 0) > 0 { Console.note(message) }
  }
}

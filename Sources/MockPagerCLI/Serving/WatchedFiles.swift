import PagerCore
import PagerServer
import PagerSystem

/// The files that a config was read from, for `--watch`.
///
/// They are polled, which also works across editors that save by renaming and on container mounts.
final class WatchedFiles: Sendable {
  private static let interval: Nanoseconds = 100 * .millisecond

  private let stamps: Guarded<[String: File.Stamp?]> = Guarded([:])

  var paths: [String] { stamps.withLock { Array($0.keys) } }

  /// Call just before reading a file, so that a save during the read is noticed afterwards.
  func note(_ path: String) { stamps.withLock { $0.updateValue(File.stamp(path), forKey: path) } }

  func watch(reloading server: Server, by invocation: Invocation) throws {
    try Thread {
      var previous = self.current
      while true {
        Thread.sleep(for: Self.interval)
        let current = self.current
        // A file is read once it has stopped changing, so that half a save is not taken for a mistake.
        if current == previous, current != self.stamps.withLock({ $0 }) { self.reload(server, by: invocation) }
        previous = current
      }
    }.detach()
  }

  /// Serves the files as they are now, or reports why the last good config stays.
  func reload(_ server: Server, by invocation: Invocation) {
    stamps.withLock { $0 = [:] }
    do {
      let config = try invocation.loadConfig(onRead: note)
      let losses = server.sandboxes.replace(config: config)
      for notice in config.notices + losses + ["reloaded; every sandbox starts afresh"] { Console.note(notice) }
    } catch {
      Console.errors.write(
        Console.describe(error) + "mockpager: not reloaded; the last good config is still being served\n")
    }
  }

  private var current: [String: File.Stamp?] {
    Dictionary(uniqueKeysWithValues: paths.map { ($0, File.stamp($0)) })
  }
}

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A connector under test. It is called once for each run, and returns every row of its destination. Each row must
/// encode its id, and its version or stamp, under the API's own keys.
public typealias PagerConnector = @Sendable (PagerSyncRun) async throws -> [any Encodable]

/// One run of a connector in a sync check.
public struct PagerSyncRun: Sendable {
  /// The base URL, which is the same for all runs of a scenario.
  public let url: URL
  public let scenario: String
  /// From 1.
  public let number: Int
  /// An ISO 8601 time just before that of the earliest row.
  public let start: String
  /// Empty at the first run of a scenario, and kept until the check ends.
  public let stateDirectory: URL
}

/// The folders of a sync check's scenarios.
struct StateFolders: Sendable {
  private let root: URL = FileManager.default.temporaryDirectory.appendingPathComponent(
    "mockpager-\(UUID().uuidString)")

  func run(for event: WireValue, at url: URL) throws -> PagerSyncRun {
    let sync = event["sync"]
    let folder = root.appendingPathComponent(sync?["trial"]?.text ?? "")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true, attributes: nil)
    return PagerSyncRun(
      url: url, scenario: event["scenario"]?.text ?? "", number: sync?["run"]?.int ?? 0,
      start: sync?["start"]?.text ?? "", stateDirectory: folder)
  }

  func remove() { try? FileManager.default.removeItem(at: root) }
}

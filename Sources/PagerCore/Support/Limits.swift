/// How much mockpager takes. docs/limits.md lists these for users.
package enum Limits {
  package static let items: Int = 1_000_000_000_000
  package static let pageSize: Int = 10_000
  package static let requestBody: Int = 1 << 20
  package static let controlBody: Int = 64 << 20
  package static let replyBody: Int = 256 << 20
  package static let configFile: Int = 8 << 20
  package static let dataFile: Int = 2 << 30
  /// The items of one parent.
  static let children: Int = 1_000_000
  static let generations: Int = 8
  static let keyFields: Int = 16
  /// The JSON that clients have written to one item.
  static let writtenItem: Int = 64 << 10
  static let writtenID: Int = 256
  /// The fields and arguments of a GraphQL query, with its fragments spread.
  static let queryParts: Int = 50_000
  static let queryName: Int = 1024
  static let journalBody: Int = 4 << 10
  package static let sandboxes: Int = 10_000
  package static let imageSide: Int = 4096
  /// JavaScript holds integers exactly up to here.
  package static let exactInteger: Int = 1 << 53
  /// Generated items that a filter or sort may look through.
  package static let scannedItems: Int = 1_000_000
  /// The estimated bytes of all sandboxes together, without their journals.
  package static let sandboxMemory: Int = 1 << 30
  /// Of one sandbox.
  package static let historyMemory: Int = 64 << 20
  package static let journalMemory: Int = 32 << 20
  /// Indexes for filters and sorts, beyond the few in use.
  static let indexMemory: Int = 64 << 20
  /// About as much as is written on the thread that all connections share.
  static let quickBytes: Int = 256 << 10
  /// Sandboxes that do slow work at once, and likewise control calls. More wait their turn.
  package static let slowJobs: Int = 64

  // For each sandbox.
  static let edits: Int = 100_000
  static let updatedBytes: Int = 64 << 20
  static let rules: Int = 1000
  /// Those of `vary_by` and of parents together.
  package static let variedLists: Int = 10_000
  package static let walks: Int = 1000
  static let journalEntries: Int = 10_000
}

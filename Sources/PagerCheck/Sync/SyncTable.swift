import PagerCore
import PagerFormats
import PagerJudge

/// What a destination holds of one stream.
struct SyncTable {
  struct Row {
    let id: JSON
    let json: [UInt8]
    /// Nil if it is appended.
    let key: [ExactText?]?
    /// Of two rows with one key, the larger cursor wins, and then the later row.
    let cursor: FieldValue
    let version: JSON?
    let isDeleted: Bool
  }

  private var rows: [Row] = []
  private var places: [[ExactText?]: Int] = [:]
  /// Since the last state.
  var pending: [Row] = []
  /// About its first record that could not be stored.
  var mistake: String?
  /// The first two ids that had one key.
  private(set) var clash: (JSON, JSON)?

  var ids: IDList { rows.reduce(into: IDList()) { if !$1.isDeleted { $0.append($1.id, of: $1.json) } } }

  var repeatsAnID: Bool {
    let ids = rows.filter { !$0.isDeleted }.map { ExactText($0.id.scalarText ?? "") }
    return Set(ids).count < ids.count
  }

  mutating func commit() {
    for row in pending { store(row) }
    pending = []
  }

  /// Returns how many rows went.
  @discardableResult
  mutating func keep(where isKept: (Row) -> Bool) -> Int {
    let old = rows
    (rows, places) = ([], [:])
    for row in old where isKept(row) { store(row) }
    return old.count - rows.count
  }

  private mutating func store(_ row: Row) {
    guard let key = row.key else { return rows.append(row) }
    guard let place = places[key] else {
      places[key] = rows.count
      return rows.append(row)
    }
    if clash == nil, !row.isDeleted, !rows[place].isDeleted, rows[place].id.scalarText != row.id.scalarText {
      clash = (rows[place].id, row.id)
    }
    if row.cursor >= rows[place].cursor { rows[place] = row }
  }
}

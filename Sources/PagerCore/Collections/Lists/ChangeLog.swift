import PagerFormats

/// One change that was made to a list.
package struct ChangeRecord: Sendable {
  /// What it did to items, whichever action asked for it.
  package enum Effect: String, Sendable {
    case insert, delete, move, update, touch
  }

  package let effect: Effect
  let count: Int
  /// Nil when the items were named by id, or their place does not matter.
  let location: Location?
  /// How many requests the sandbox had had.
  package fileprivate(set) var request: Int = 0
  /// That request made it, as opposed to a rule or a test.
  package var isByClient: Bool = false

  init(_ effect: Effect, count: Int, at location: Location?) {
    self.effect = effect
    self.count = count
    self.location = location
  }

  /// For the journal: "insert 2 at the head".
  package var action: String { "\(effect.rawValue) \(count)\(place)" }

  /// For findings: "2 items were inserted at the head after request 1".
  package var clause: String {
    let done = effect == .insert || effect == .touch ? effect.rawValue + "ed" : effect.rawValue + "d"
    guard !isByClient else { return "the client's own request \(request) \(done) \(Wording.count(count, "item"))" }
    return "\(Wording.count(count, "item")) \(count == 1 ? "was" : "were") \(done)\(place) "
      + (request > 0 ? "after request \(request)" : "before the first request")
  }

  private var place: String {
    guard let location else { return effect == .delete ? " by id" : "" }
    return " " + location.phrase(effect == .delete ? "from" : effect == .move ? "to" : "at")
  }
}

/// A list's changes in order. Of very many, it keeps the first and the latest, which explain the most.
package struct ChangeLog: Sendable {
  private static let keptAtEachEnd: Int = 512

  private var records: SortedMap<Int, ChangeRecord> = SortedMap()
  private(set) var version: Int = 0

  var footprint: Int { records.count * 128 }

  package func records(after version: Int) -> [ChangeRecord] { records.entries(after: version).map(\.value) }

  mutating func append(_ record: ChangeRecord, request: Int) {
    var record = record
    version += 1
    record.request = request
    records[version] = record
    if version > 2 * Self.keptAtEachEnd { records[version - Self.keptAtEachEnd] = nil }
  }
}

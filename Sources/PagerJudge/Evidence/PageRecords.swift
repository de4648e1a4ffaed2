import PagerCore

/// What each fetched page was sure to give the client: the items that all of its replies shared.
///
/// Only the latest pages are kept apart. Older ones are merged into one set, so a long walk takes little memory.
struct PageRecords: Sendable {
  struct Record {
    var certain: [Stretch]
    /// The row that it started at.
    let start: Int
    let firstRequest: Int
    var lastRequest: Int
    var traversal: Int
    let isOpening: Bool
  }

  private static let capacity: Int = 2048

  private(set) var records: [PageKey: Record] = [:]
  private(set) var merged: GrowingSet
  private var stretchCount: Int = 0

  init(merged: GrowingSet) { self.merged = merged }

  var footprint: Int { records.capacity * 104 + records.count * 48 + stretchCount * 48 + merged.footprint }
  var recentCertain: IntervalSet { records.values.flatMap(\.certain).set }

  /// Whether it has at most a first page and a probe.
  var areAllOpening: Bool { records.count <= 2 && records.values.allSatisfy(\.isOpening) }

  /// Returns the page's earlier record, if it had one.
  mutating func note(_ fetch: PageFetch, traversal: Int) -> Record? {
    guard let earlier = records[fetch.page.key] else {
      if records.count >= Self.capacity || stretchCount > ItemLedger.intervalLimit { mergeOlderHalf() }
      stretchCount += fetch.serials.count
      records[fetch.page.key] = Record(
        certain: fetch.serials, start: fetch.page.window.lowerBound, firstRequest: fetch.request,
        lastRequest: fetch.request, traversal: traversal,
        isOpening: fetch.page.isOpening)
      return nil
    }
    var record = earlier
    record.lastRequest = fetch.request
    record.traversal = traversal
    if earlier.certain != fetch.serials {
      record.certain = earlier.certain.set.intersection(fetch.serials.set).ranges.map(Stretch.init)
    }
    records[fetch.page.key] = record
    return earlier
  }

  /// The records of pages that held any of these items, in the order that they were fetched.
  func records(holding serials: IntervalSet) -> [Record] {
    records.values.filter { $0.certain.contains { serials.overlaps($0.range) } }.sorted {
      $0.firstRequest < $1.firstRequest
    }
  }

  /// The items that came only in pages which a later reply showed to be past the end.
  func sent(beyond end: Coverage.End) -> IntervalSet {
    sentOnly { $0.start >= end.row && $0.lastRequest < end.request }
  }

  /// Those that came only in a first page which was then asked for at another size, as a probe for the total is.
  var sentInReplacedOpening: IntervalSet {
    let latest = records.values.filter { $0.start == 0 }.map(\.lastRequest).max() ?? 0
    return sentOnly { $0.start == 0 && $0.lastRequest < latest }
  }

  private func sentOnly(in isChosen: (Record) -> Bool) -> IntervalSet {
    records.values.filter(isChosen).flatMap(\.certain).set
      .subtracting(records.values.filter { !isChosen($0) }.flatMap(\.certain).set).subtracting(merged.all)
  }

  private mutating func mergeOlderHalf() {
    var (firstOpening, ages) = (Int.max, [Int]())
    for record in records.values {
      ages.append(record.lastRequest)
      if record.isOpening { firstOpening = min(firstOpening, record.firstRequest) }
    }
    let median = ages.sorted()[(ages.count - 1) / 2]
    var (newer, older) = ([PageKey: Record](minimumCapacity: records.count), [Stretch]())
    stretchCount = 0
    for (key, record) in records {
      if record.lastRequest <= median, record.firstRequest != firstOpening {
        older += record.certain
      } else {
        newer[key] = record
        stretchCount += record.certain.count
      }
    }
    records = newer
    merged.insert(older)
  }
}

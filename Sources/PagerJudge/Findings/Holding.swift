import PagerCore
import PagerFormats

/// A client's ids, matched byte by byte with each other and with the items of some lists.
struct Holding {
  /// An id, and its item if the list knows it.
  struct Entry {
    fileprivate let index: Int32
    fileprivate var times: UInt8 = 1
    /// Its list's index, which means nothing without a serial.
    let list: Int16
    fileprivate let serialOrNone: Int

    var isDoubled: Bool { times > 1 }
    var serial: Int? { serialOrNone < 0 ? nil : serialOrNone }
  }

  private let ids: IDList
  /// Each id once, in the client's order.
  private(set) var distinct: [Entry] = []
  /// Those that come again, in the order that they do.
  private var doubledIndices: [Int32] = []
  /// For each list.
  private(set) var serials: [IntervalSet] = []
  let lists: [LiveList]

  init(_ ids: IDList, lists: [LiveList]) {
    self.ids = ids
    self.lists = lists
    var list = 0
    var seen = TextIndex(capacity: ids.count)
    // Room that is never written to takes no memory, whereas growing would leave copies behind.
    distinct.reserveCapacity(ids.count)
    for index in 0..<ids.count {
      let bytes = ids.bytes(at: index)
      let found = seen.find(bytes) { ids.bytes(at: Int(distinct[$0].index)) == bytes }
      if let earlier = found.row {
        if distinct[earlier].times == 1 { doubledIndices.append(Int32(earlier)) }
        distinct[earlier].times = min(distinct[earlier].times + 1, 3)
      } else {
        seen.put(distinct.count, in: found.cell)
        let serial = Self.find(ids.text(at: index), in: lists, startingAt: &list)
        distinct.append(Entry(index: Int32(index), list: Int16(list), serialOrNone: serial ?? -1))
      }
    }
    serials = lists.indices.map { [distinct] list in
      IntervalSet(members: distinct.lazy.filter { $0.list == list }.compactMap(\.serial))
    }
    if serials.reduce(0, { $0 + $1.count }) < distinct.count(where: { $0.serial != nil }) { noteSecondSpellings() }
  }

  /// One UUID may be held in both letter cases.
  private mutating func noteSecondSpellings() {
    var seen: Set<[Int]> = []
    for (index, entry) in distinct.enumerated() {
      guard let serial = entry.serial, !seen.insert([Int(entry.list), serial]).inserted, !entry.isDoubled else {
        continue
      }
      distinct[index].times = 2
      doubledIndices.append(Int32(index))
    }
  }

  /// Neighbours are nearly always of one list.
  private static func find(_ id: String, in lists: [LiveList], startingAt likely: inout Int) -> Int? {
    for step in lists.indices {
      guard let serial = lists[(likely + step) % lists.count].serial(ofID: id) else { continue }
      likely = (likely + step) % lists.count
      return serial
    }
    return nil
  }

  func item(of entry: Entry) -> JSON? { ids.item(at: Int(entry.index)) }

  var doubled: some RandomAccessCollection<Entry> { doubledIndices.lazy.map { distinct[Int($0)] } }
  var hasTriples: Bool { doubled.contains { $0.times > 2 } }

  /// As the client spelled it.
  func id(of entry: Entry) -> JSON { ids[Int(entry.index)] }
}

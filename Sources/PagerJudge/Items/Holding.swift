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
    var isTripled: Bool { times > 2 }
    var serial: Int? { serialOrNone < 0 ? nil : serialOrNone }
  }

  private let ids: IDList
  /// Each id once, in the client's order.
  private(set) var distinct: [Entry] = []
  /// Those that come again, in the order that they do.
  private var doubledIndices: [Int32] = []
  /// By the source of their list.
  private var serials: [ObjectIdentifier: IntervalSet] = [:]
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
    var members = [[Int]](repeating: [], count: lists.count)
    for entry in distinct { if let serial = entry.serial { members[Int(entry.list)].append(serial) } }
    for (list, members) in zip(lists, members) {
      serials[ObjectIdentifier(list.source)] = IntervalSet(members: members)
    }
    if serials.values.reduce(0, { $0 + $1.count }) < members.joined().count { noteSecondSpellings() }
  }

  func serials(in list: LiveList) -> IntervalSet { serials[ObjectIdentifier(list.source)] ?? IntervalSet() }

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

  var hasItems: Bool { ids.hasItems }

  func item(of entry: Entry) -> JSON? { ids.item(at: Int(entry.index)) }

  /// As the client spelled it.
  func id(of entry: Entry) -> JSON { ids[Int(entry.index)] }

  func examples(_ entries: some Collection<Entry>) -> Examples {
    let ids = entries.prefix(Finding.exampleLimit).map { $0.serial.map(lists[Int($0.list)].id) ?? id(of: $0) }
    return Examples(ids: ids, count: entries.count)
  }

  var doubled: [Entry] { doubledIndices.map { distinct[Int($0)] } }

  /// Those that are not among the items which `known` gives for each list.
  func strangers(to known: (LiveList) -> IntervalSet) -> [Entry] {
    let known = lists.map(known)
    return distinct.filter { $0.serial.map(known[Int($0.list)].contains) != true }
  }
}

import PagerCore
import PagerFormats

/// What a client holds of one list.
struct Holding {
  let list: LiveList
  private let ids: IDList
  /// Each item once, in the client's order, with its index among the ids.
  private(set) var entries: [(serial: Int, index: Int)] = []
  /// Those that come again, in the order that they do.
  private(set) var doubled: [Int] = []
  private(set) var hasTriples: Bool = false
  var items: IntervalSet = IntervalSet()

  /// Sorts ids by their list. Those that no list has ever had are the finding.
  static func all(of ids: IDList, in lists: [LiveList]) -> (holdings: [Holding], unknown: [Finding]) {
    var holdings = lists.map { Holding(list: $0, ids: ids) }
    var times = [[Int: UInt8]](repeating: [:], count: lists.count)
    var (list, strays) = (0, [Int]())
    for index in 0..<ids.count {
      guard let serial = find(ids.text(at: index), in: lists, startingAt: &list) else {
        strays.append(index)
        continue
      }
      switch times[list].updateValue(times[list][serial] == nil ? 1 : 2, forKey: serial) {
      case nil: holdings[list].entries.append((serial, index))
      case 1: holdings[list].doubled.append(serial)
      default: holdings[list].hasTriples = true
      }
    }
    for list in lists.indices { holdings[list].items = IntervalSet(members: holdings[list].entries.map(\.serial)) }
    let examples = Examples(ids: strays.prefix(Finding.exampleLimit).map { ids[$0] }, count: strays.count)
    return (
      holdings, strays.prefix(1).map { _ in Finding(.unknownItem, Excess.neverSent(lists[0].source.dataset), examples) }
    )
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

  /// Nil if the client gave only the id.
  func row(at index: Int) -> JSON? { ids.item(at: index) }

  /// A finding about the items that it holds of these, if there are any.
  func finding(_ code: Finding.Code, on serials: some Sequence<Int>, _ why: (Int) -> (any Cause, [Int])) -> [Finding] {
    let serials = Array(serials)
    guard let (cause, requests) = serials.first.map(why) else { return [] }
    let ids = serials.prefix(Finding.exampleLimit).map(list.id)
    return [Finding(code, cause, Examples(ids: ids, count: serials.count, hasTriples: hasTriples), requests: requests)]
  }
}

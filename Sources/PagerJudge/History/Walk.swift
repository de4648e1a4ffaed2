import PagerCore
import PagerFormats

/// The requests for one list with one filter and sort. Its sets hold the serials of items.
final class Walk {
  /// Never empty.
  let requests: [PageExchange]
  /// As it was at the client's last request for it. Every earlier page can be placed in it.
  let list: LiveList
  /// The requests whose page reached the client.
  let pages: [PageExchange]
  /// On the wire, whole or not.
  private(set) lazy var sent: IntervalSet = requests.items
  private(set) lazy var delivered: IntervalSet = pages.count == requests.count ? sent : pages.items
  /// Whether it had pages at both ends of its list.
  private(set) lazy var isFinished: Bool =
    pages.contains { $0.window.lowerBound == 0 } && pages.contains { $0.window.upperBound >= $0.total }
  /// The requests that were on their way at a return to the first page, or are retries of one that was.
  private(set) lazy var late: Set<Int> = {
    let returns = returns.map { requests[$0].request }
    var begun: [PageKey: Int] = [:]
    return Set(
      requests.filter { page in
        let start = begun.removeValue(forKey: page.askedKey) ?? page.request
        if page.failure != nil { begun[page.askedKey] = start }
        return returns[returns.indices.partitionPoint { returns[$0] > start }...].first.map { $0 <= page.endedAfter }
          == true
      }.map(\.request))
  }()

  init(_ requests: [PageExchange], list: LiveList) {
    self.requests = requests
    self.list = list
    pages = requests.filter(\.isDelivered)
  }

  var key: WalkKey { first.walk }
  var first: PageExchange { requests[0] }
  var last: PageExchange { requests[requests.count - 1] }
  var source: ObjectIdentifier { list.source.identity }

  /// The indices of the requests in which the client went back to the first page.
  var returns: [Int] { requests.indices.dropFirst().filter { requests[$0].isOpening } }

  /// The first delivery of each different page that had items.
  var distinctPages: [PageExchange] { pages.filter { !$0.serials.isEmpty }.uniqued(by: \.key) }

  var goesBackward: Bool {
    let steps = zip(pages, pages.dropFirst()).filter { !$1.isOpening || first.window.lowerBound > 0 }
    return first.key.isBackward || steps.contains { $1.window.lowerBound < $0.window.lowerBound }
  }

  /// The latest request that failed or was cancelled, if its page never came afterwards.
  var unrecovered: PageExchange? {
    var later: Set<PageKey> = []
    for request in requests.reversed() {
      if request.isDelivered {
        later.insert(request.askedKey)
      } else if request.failure != nil || request.ending == .abandoned, !later.contains(request.askedKey) {
        return request
      }
    }
    return nil
  }

  /// Whether it began at an id or a key part of the way down, as a client does to fill a gap.
  var isEnteredMidway: Bool { !first.isOpening && first.strategy == .keyset }

  /// The rows that it set out to read.
  func rowsAhead(in view: ListView) -> Range<Int> {
    guard isEnteredMidway, case let start = view.rows(of: first) else { return 0..<view.count }
    return first.key.isBackward ? 0..<start.upperBound : start.lowerBound..<view.count
  }

  /// The item whose id a page went on from.
  func anchor(of page: PageExchange) -> Int? {
    page.anchor?.ties == nil ? page.anchor?.slot.map(list.serial(inSlot:)) : nil
  }
}

extension Sequence<PageExchange> {
  var items: IntervalSet { IntervalSet(flatMap { $0.fetch.serials.map { $0.range } }) }

  /// The items that came in more than one page. A page that is fetched again is still one.
  var repeatedItems: IntervalSet { IntervalSet.overlap(of: grouped(by: \.key).map(\.members.items)) }

  func holding(_ items: IntervalSet) -> [PageExchange] { filter { $0.serials.contains { items.overlaps($0.range) } } }
}

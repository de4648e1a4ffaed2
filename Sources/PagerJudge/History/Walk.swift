import PagerCore

/// The requests for one list with one filter and sort. Its sets hold the serials of items.
final class Walk {
  /// Never empty.
  let requests: [Exchange]
  /// As it was at the client's last request for it. Every earlier page can be placed in it.
  let list: LiveList
  /// The requests whose page reached the client.
  let pages: [Exchange]
  /// On the wire, whole or not.
  private(set) lazy var sent: IntervalSet = requests.items
  private(set) lazy var delivered: IntervalSet = pages.count == requests.count ? sent : pages.items
  /// Whether it had pages at both ends of its list.
  private(set) lazy var isFinished: Bool =
    pages.contains { $0.window.lowerBound == 0 } && pages.contains { $0.window.upperBound >= $0.total }

  init(_ requests: [Exchange], list: LiveList) {
    self.requests = requests
    self.list = list
    pages = requests.filter(\.isDelivered)
  }

  var key: WalkKey { first.walk }
  var first: Exchange { requests[0] }
  var last: Exchange { requests[requests.count - 1] }
  var source: ObjectIdentifier { ObjectIdentifier(list.source) }

  /// The indices of the requests in which the client went back to the first page.
  var returns: [Int] { requests.indices.dropFirst().filter { requests[$0].isOpening } }

  /// The first delivery of each different page that had items.
  var distinctPages: [Exchange] { pages.filter { !$0.serials.isEmpty }.uniqued(by: \.key) }

  var goesBackward: Bool {
    pages.contains(where: \.key.isBackward)
      || zip(pages, pages.dropFirst()).contains { $1.window.lowerBound < $0.window.lowerBound && !$1.isOpening }
      || (pages.count > 1 && pages[0].window.lowerBound > 0 && pages[1].isOpening)
  }

  /// The latest request that failed or was cancelled, if its page never came afterwards.
  var unrecovered: Exchange? {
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

  /// What was done to the list during it.
  var changes: [ChangeRecord] { list.log.records(after: first.moment.version) }
}

extension Sequence<Exchange> {
  var items: IntervalSet { IntervalSet(flatMap { $0.fetch.serials.map { $0.range } }) }

  /// The items that came in more than one page. A page that is fetched again is still one.
  var repeatedItems: IntervalSet { IntervalSet.overlap(of: grouped(by: \.key).map(\.members.items)) }

  func holding(_ items: IntervalSet) -> [Exchange] { filter { $0.serials.contains { items.overlaps($0.range) } } }
}

import PagerCore

/// Why a client's requests get nowhere.
package enum Circling: Cause {
  case emptyPosition(PageFetch)
  case nullCursor(PageFetch)
  case stillOffset(PageFetch)
  case noPosition(PageFetch)
  case firstPagesOnly(PageFetch)
  case tooDeep(PageFetch)
  case circles(after: Int)
  case retries(page: Int)
  case atEnd, endless

  /// A mistake in the position that takes a client back to the first page.
  init?(positionsOf requests: [PageExchange]) {
    let pairs = zip(requests, requests.dropFirst())
    if let (_, page) = pairs.first(where: { $0.isDelivered && !$0.hasMore && $1.position == .empty }) {
      self = .emptyPosition(page.fetch)
    } else if let (page, _) = pairs.first(where: { $0.hasNullCursor && $1.isOpening }) {
      self = .nullCursor(page.fetch)
    } else if requests.count(where: \.isDelivered) > 2,
      requests.allSatisfy({ $0.position != .given && $0.walk == requests[0].walk })
    {
      self = .noPosition(requests[0].fetch)
    } else {
      return nil
    }
  }

  /// The same, for a client that has stopped itself.
  package init?(positionsIn traffic: Traffic) { self.init(positionsOf: traffic.exchanges) }

  /// For a client that will not stop.
  package static func diagnosis(of traffic: Traffic) -> any Cause {
    let recent = traffic.exchanges.suffix(200)
    let returns = zip(recent, recent.dropFirst()).filter { !$0.isOpening && $1.isOpening }.map(\.0)
    if let rounding = Rounding(ofPositionIn: traffic) { return rounding }
    if let deep = recent.last(where: { $0.depthLimit != nil }) { return tooDeep(deep.fetch) }
    if let mistake = Circling(positionsOf: traffic.exchanges) { return mistake }
    guard let last = recent.last else { return endless }
    if returns.count > 2, let before = returns.last { return circles(after: before.number) }
    if !last.isDelivered { return retries(page: last.number) }
    return recent.allSatisfy(\.isOpening) ? firstPagesOnly(last.fetch) : last.hasMore ? endless : atEnd
  }
}

import PagerCore

/// Why a client's requests get nowhere.
package enum Circling: Sendable {
  case refused(APIError)
  case roundedPosition(Rounding, request: Int)
  case tooDeep(Int, in: WalkKey)
  /// These name the parameter for the position.
  case emptyPosition(String, request: Int)
  case noPosition(String)
  case samePosition(String)
  case seeking(String, in: WalkKey)
  case restarts
  case circles(after: Int)
  case retries(page: Int)
  case atEnd
  case unknown

  /// A mistake in the position that takes a client back to the first page, and a request that shows it.
  static func fault(inPositionsOf requests: [Exchange]) -> (Circling, Int)? {
    guard let last = requests.last, let name = last.endpoint.paging?.position.first else { return nil }
    for (before, page) in zip(requests, requests.dropFirst())
    where before.isDelivered && !before.hasMore && page.position == .empty {
      return (.emptyPosition(name, request: page.request), page.request)
    }
    let isNeverGiven = requests.count(where: \.isDelivered) > 2 && requests.allSatisfy { $0.position != .given }
    return isNeverGiven ? (.noPosition(name), last.request) : nil
  }

  /// For a client that will not stop.
  init(_ traffic: Traffic) {
    let requests = Array(traffic.exchanges.suffix(200))
    let returns = zip(requests, requests.dropFirst()).filter { !$0.isOpening && $1.isOpening }.map(\.0)
    if let (rounding, request) = traffic.roundedPosition {
      self = .roundedPosition(rounding, request: request)
    } else if let refusal = traffic.refusals.last, refusal.request > requests.last?.request ?? 0 {
      self = .refused(refusal.error)
    } else if let deep = requests.last(where: \.isDeep), let limit = deep.endpoint.paging?.depthLimit?.rows {
      self = .tooDeep(limit, in: deep.walk)
    } else if let last = requests.last, let name = last.endpoint.paging?.position.first {
      self =
        if requests.allSatisfy(\.isOpening), traffic.exchanges.contains(where: { $0.walk != last.walk }),
          !last.walk.query.filters.isEmpty
        {
          .seeking(name, in: last.walk)
        } else if let (fault, _) = Self.fault(inPositionsOf: traffic.exchanges) {
          fault
        } else if requests.allSatisfy(\.isOpening), last.isDelivered {
          .samePosition(name)
        } else if returns.count > 2, let before = returns.last {
          returns.contains(where: \.isDelivered) ? .circles(after: before.number) : .restarts
        } else if !last.isDelivered {
          .retries(page: last.number)
        } else {
          last.window.upperBound >= last.total ? .atEnd : .unknown
        }
    } else {
      self = .unknown
    }
  }
}

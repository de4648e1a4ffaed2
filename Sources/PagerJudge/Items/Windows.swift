import PagerCore
import PagerFormats

/// Walks that differ only in range filters are windows on one list.
extension WalkKey {
  package var withoutRanges: WalkKey { WalkKey(self, filters: query.filters.filter { !$0.isRange }) }

  /// Whether this window's ranges hold all of another's.
  func contains(_ other: WalkKey) -> Bool {
    query.filters.allSatisfy { bound in
      !bound.isRange || other.query.filters.contains { bound.isOnSameSide(as: $0) && bound.isAsWide(as: $0) }
    }
  }

  static func rangeFields(of windows: [WalkKey]) -> [Field] {
    windows.flatMap(\.query.filters).filter(\.isRange).map(\.field).uniqued()
  }

  /// For windows that differ on just one field, the ranges from the lowest to the highest.
  static func hulls(of windows: [WalkKey]) -> [WalkKey] {
    rangeFields(of: windows).flatMap { field in
      func isBound(_ filter: ListQuery.Filter) -> Bool { filter.isRange && filter.field == field }
      let groups = windows.indices.grouped {
        WalkKey(windows[$0], filters: windows[$0].query.filters.filter { !isBound($0) })
      }
      return groups.filter { $0.members.count > 1 }.map { rest, members in
        let bounds = [true, false].compactMap { isLower -> ListQuery.Filter? in
          let tightest = members.compactMap { member in
            windows[member].query.filters.filter { isBound($0) && $0.isLowerBound == isLower }.min {
              $1.isAsWide(as: $0)
            }
          }
          // One window that is open on this side opens the hull.
          return tightest.count < members.count ? nil : tightest.max { $1.isAsWide(as: $0) }
        }
        return WalkKey(rest, filters: rest.query.filters + bounds)
      }
    }
  }
}

extension ListQuery.Filter {
  fileprivate func isOnSameSide(as other: Self) -> Bool {
    other.isRange && other.field == field && other.isLowerBound == isLowerBound
  }
}

extension WalkKey {
  /// Whether one window ends just short of an item, and another starts just past it.
  static func isOnExclusiveBounds(_ serial: Int, in list: LiveList, of windows: [WalkKey]) -> Bool {
    let bounds = windows.flatMap(\.query.filters).filter { $0.isRange && $0.isAt(list.value(of: $0.field, serial)) }
    return [.less, .greater].allSatisfy(bounds.map(\.comparison).contains)
  }
}

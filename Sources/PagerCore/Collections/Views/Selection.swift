import PagerFormats

/// Why a list is too long for a query.
enum QueryError: Error, CustomStringConvertible {
  case cannotFilter(parameter: String)
  case cannotSort(field: String)
  case tooManyInserted

  var parameter: String? { if case .cannotFilter(let parameter) = self { parameter } else { nil } }

  var description: String {
    let reason =
      "above the limit of \(Wording.count(Limits.scannedItems, "item")), only the natural order, its reverse, and "
      + "ranges over n, time and epoch fields work"
    return switch self {
    case .cannotFilter(let parameter): "cannot filter by \(parameter): \(reason)"
    case .cannotSort(let field): "cannot sort by \(field): \(reason)"
    case .tooManyInserted: "filters and sorts are limited to \(Wording.count(Limits.scannedItems, "inserted item"))"
    }
  }
}

/// The unedited items that pass a query's filters, as positions in its sort's ascending order.
final class Selection: Sendable {
  let order: any ItemOrder
  let positions: IntervalSet

  /// `column` gives the index on a field.
  init(_ query: ListQuery, from source: ItemSource, column: (Field) throws -> Column) throws {
    if source.isHuge {
      if let filter = query.filters.first(where: { $0.field.rises == nil || !$0.isRangeOrEqual }) {
        throw QueryError.cannotFilter(parameter: filter.parameter)
      }
      if let field = query.sort, field.rises == nil { throw QueryError.cannotSort(field: field.name) }
    }
    func knownDirection(of field: Field) -> Bool? { source.direction(of: field) }
    if let field = query.sort, let rises = knownDirection(of: field), source.isHuge || source.idsRise {
      order = rises && source.idsRise ? NaturalOrder() : MonotonicOrder(field, of: source, rises: rises)
    } else {
      order = try query.sort.map(column) ?? NaturalOrder()
    }

    let all = 0..<source.count
    var window = all
    var serials = IntervalSet([all])
    var unindexed: [ListQuery.Filter] = []
    for filter in query.filters {
      let field = filter.field
      func search(_ order: any ItemOrder, _ positions: Range<Int>, rises: Bool, like sample: JSON?) -> Range<Int> {
        filter.search(positions, rises: rises, like: sample ?? .null) { source.comparable(field, order.serial(at: $0)) }
      }
      if filter.isRangeOrEqual, let rises = knownDirection(of: field), field != query.sort || !(order is Column) {
        serials = serials.within(search(NaturalOrder(), all, rises: rises, like: field.sample))
      } else if filter.isRangeOrEqual, filter.operand != "null", !filter.comparesTimesAsText,
        let index = Optional(try column(field)),
        let sample = index.sample
      {
        let found = search(index, index.nullCount..<source.count, rises: true, like: sample)
        if field == query.sort {
          window = window.clamped(to: found)
        } else if let rises = index.rises {
          serials = serials.within(rises ? found : source.count - found.upperBound..<source.count - found.lowerBound)
        } else {
          serials = serials.intersection(index.serials(at: IntervalSet([found])))
        }
      } else {
        unindexed.append(filter)
      }
    }
    if !unindexed.isEmpty {
      let passing = serials.members.filter { serial in
        unindexed.allSatisfy { $0.accepts(source.value(of: $0.field, serial)) }
      }
      serials = IntervalSet(members: passing, below: source.count)
    }
    positions = order.positions(of: serials).within(window)
  }

  var footprint: Int { positions.ranges.capacity * 16 }
}

extension ListQuery.Filter {
  fileprivate var isRangeOrEqual: Bool { isRange || comparison == .equal }
}

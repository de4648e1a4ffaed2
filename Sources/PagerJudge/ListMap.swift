import PagerCore
import PagerFormats

extension Judge {
  /// What became of each part of the list that was last asked for, in the order that it is served and in at most
  /// `cellLimit` cells. In the list's own order, deleted items keep their place.
  package func listMap(cellLimit: Int) throws -> JSON {
    let traffic = history.latestCollection { _ in true }.map { self.traffic(in: $0) }
    guard let traffic, let latest = traffic.exchanges.last, let list = current[latest.source.identity] else {
      return ["collection": .null, "cells": [], "tracked": .bool(!history.isLost)]
    }
    let walks = traffic.walks(from: traffic.start).filter { $0.list.source === list.source }
    let (served, shared) = (
      IntervalSet(joining: walks.map(\.delivered)), IntervalSet.overlap(of: walks.map(\.delivered))
    )
    let twice = IntervalSet(joining: walks.map(\.pages.repeatedItems) + [shared])
    let order = WalkKey(latest.walk, filters: []).query
    let view = try engine.views.view(of: list, order)
    var runs: [(count: Int, deleted: Stretch?)] = [(view.count, nil)]
    if order.isPlain { runs = list.order.runs.map { ($0.slots.count, $0.isLive ? nil : $0.slots) } }
    let cellSize = max(1, (runs.map(\.count).reduce(0, +) + cellLimit - 1) / cellLimit)
    var (cells, row) = ([(id: JSON, size: Int, rows: Range<Int>)](), 0)
    for (count, deleted) in runs {
      var offset = 0
      while offset < count {
        let serial = deleted.map { list.serial(inSlot: $0[offset]) } ?? view.serial(at: row)
        let cell =
          cells.last?.size ?? cellSize < cellSize ? cells.removeLast() : (id: list.id(serial), size: 0, rows: row..<row)
        let part = min(count - offset, cellSize - cell.size)
        (row, offset) = (deleted == nil ? row + part : row, offset + part)
        cells.append((cell.id, cell.size + part, cell.rows.lowerBound..<row))
      }
    }
    // `once`, `twice`, `never` and `deleted` add up to a cell's size. `inserted` counts among the first three.
    let counts: [JSON] = cells.map { id, size, rows in
      let items = view.serialSet(in: rows)
      let (served, twice) = (items.intersection(served).count, items.intersection(twice).count)
      return [
        "id": id, "once": .int(served - twice), "twice": .int(twice), "never": .int(rows.count - served),
        "inserted": .int(items.within(list.source.count..<Int.max).count), "deleted": .int(size - rows.count),
      ]
    }
    return [
      "collection": .string(latest.walk.list.collection),
      "params": .object(latest.walk.list.variation.map { JSON.Member($0.name, .string($0.value)) }),
      "total": .int(list.count), "cell_size": .int(cellSize), "tracked": true, "cells": .array(counts),
    ]
  }
}

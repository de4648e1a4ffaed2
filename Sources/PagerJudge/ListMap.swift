import PagerCore
import PagerFormats

extension Judge {
  /// What became of each part of the list that was last asked for, in the order that it is served and in at most
  /// `cellLimit` cells. In the list's own order, deleted items keep their place.
  package func listMap(cellLimit: Int) throws -> JSON {
    let traffic = history.latestCollection().map { Traffic(history, collection: $0) }
    guard let traffic, let latest = traffic.exchanges.last, let list = current[ObjectIdentifier(latest.source)] else {
      return ["collection": .null, "cells": [], "tracked": .bool(!history.isLost)]
    }
    let walks = traffic.walks(in: traffic.startOfLatestRefresh(holdsAny: true)...).filter {
      $0.list.source === list.source
    }
    let served = IntervalSet(joining: walks.map(\.delivered))
    let twice = IntervalSet(
      joining: walks.map(\.pages.repeatedItems) + [IntervalSet.overlap(of: walks.map(\.delivered))])
    let order = WalkKey(latest.walk, filters: []).query
    let view = try engine.views.view(of: list, order)
    var runs: [(count: Int, deleted: Stretch?)] = [(view.count, nil)]
    if order.isPlain { runs = list.order.runs.map { ($0.slots.count, $0.isLive ? nil : $0.slots) } }
    let cellSize = max(1, (runs.map(\.count).reduce(0, +) + cellLimit - 1) / cellLimit)
    var (cells, row) = ([MapCell](), 0)
    for (count, deleted) in runs {
      var offset = 0
      while offset < count {
        if cells.last?.size ?? cellSize == cellSize {
          cells.append(MapCell(id: list.id(deleted.map { list.serial(inSlot: $0[offset]) } ?? view.serial(at: row))))
        }
        let part = min(count - offset, cellSize - cells[cells.count - 1].size)
        let items = deleted == nil ? view.serialSet(in: row..<row + part) : IntervalSet()
        cells[cells.count - 1].add(part, live: items, served: served, twice: twice, originals: list.source.count)
        (row, offset) = (row + items.count, offset + part)
      }
    }
    return [
      "collection": .string(latest.walk.list.collection),
      "params": .object(latest.walk.list.variation.map { JSON.Member($0.name, .string($0.value)) }),
      "total": .int(list.count), "cell_size": .int(cellSize), "tracked": true, "cells": .array(cells.map(\.json)),
    ]
  }
}

/// `once`, `twice`, `never` and `deleted` add up to the cell's size. `inserted` counts among the first three.
private struct MapCell {
  let id: JSON
  private(set) var size: Int = 0
  private var counts: (live: Int, served: Int, twice: Int, inserted: Int) = (0, 0, 0, 0)

  init(id: JSON) { self.id = id }

  mutating func add(_ count: Int, live: IntervalSet, served: IntervalSet, twice: IntervalSet, originals: Int) {
    size += count
    counts.live += live.count
    counts.served += live.intersection(served).count
    counts.twice += live.intersection(twice).count
    counts.inserted += live.within(originals..<Int.max).count
  }

  var json: JSON {
    [
      "id": id, "once": .int(counts.served - counts.twice), "twice": .int(counts.twice),
      "never": .int(counts.live - counts.served), "inserted": .int(counts.inserted),
      "deleted": .int(size - counts.live),
    ]
  }
}

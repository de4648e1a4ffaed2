import PagerFormats

/// The order of an edited list, stored as runs, so that a page of a billion items is a binary search.
///
/// A **slot** is a place in the list. It never moves relative to other slots, and stays as a tombstone when its item
/// leaves, which is what lets a cursor outlive its item. The lowest slots are the unedited list.
/// A **row** counts live slots from 0.
package struct SlotOrder: Sendable {
  private struct Run {
    var slots: Stretch
    var isLive: Bool = true
    let isOriginal: Bool
    /// Within its chunk.
    var rowsBefore: Int = 0

    var rowCount: Int { isLive ? slots.count : 0 }
    var isEdit: Bool { !isLive || !isOriginal }

    func part(_ offsets: Range<Int>) -> Run { Run(slots: slots.part(offsets), isLive: isLive, isOriginal: isOriginal) }
  }

  /// Runs are kept in chunks, so that an edit rewrites one chunk and not every run after it.
  private struct Chunk {
    let id: Int
    var runs: [Run]
  }

  private typealias Address = (chunk: Int, run: Int)

  private static let chunkCapacity: Int = 256

  /// Runs of inserted slots and of tombstones.
  private(set) var editCount: Int = 0
  private var chunks: [Chunk]
  /// The row after each chunk.
  private var chunkEnds: [Int]
  /// The id of each run's chunk, by the run's lowest slot.
  private var chunkIDs: SortedMap<Int, Int> = SortedMap()
  /// By id.
  private var chunkIndices: [Int] = [0]

  init(count: Int) {
    chunks = [Chunk(id: 0, runs: count > 0 ? [Run(slots: Stretch(0..<count), isOriginal: true)] : [])]
    chunkEnds = [count]
    if count > 0 { chunkIDs[0] = 0 }
  }

  var count: Int { chunkEnds[chunkEnds.count - 1] }
  var runCount: Int { chunkIDs.count }

  /// Every slot in order, tombstones too.
  package var runs: [(slots: Stretch, isLive: Bool)] { chunks.flatMap { $0.runs.map { ($0.slots, $0.isLive) } } }

  func slots(in rows: Range<Int>) -> [Stretch] {
    guard !rows.isEmpty else { return [] }
    guard editCount > 0 else { return [Stretch(rows)] }
    var found: [Stretch] = []
    var row = rows.lowerBound
    while row < rows.upperBound {
      let (address, offset) = find(row: row)
      let slots = self[address].slots
      let length = min(slots.count - offset, rows.upperBound - row)
      found.append(slots.part(offset..<offset + length))
      row += length
    }
    return found
  }

  /// The slot's row; or for a tombstone, the empty range where it would be. Nil for a slot that never existed.
  func rows(of slot: Int) -> Range<Int>? {
    guard let address = find(slot: slot) else { return nil }
    let run = self[address]
    let before = start(ofChunk: address.chunk) + run.rowsBefore
    guard run.isLive else { return before..<before }
    let row = before + run.slots.offsets(of: slot..<slot + 1).lowerBound
    return row..<row + 1
  }

  /// Puts new slots at a row: after any tombstones there, or before them.
  mutating func insert(_ slots: Stretch, atRow row: Int, beforeTombstones: Bool) {
    let run = Run(slots: slots, isOriginal: false)
    if beforeTombstones, row == 0 { return replace(0..<0, inChunk: 0, with: [run]) }
    if !beforeTombstones, row == count {
      let end = chunks[chunks.count - 1].runs.count
      return replace(end..<end, inChunk: chunks.count - 1, with: [run])
    }
    let (address, offset) = find(row: beforeTombstones ? row - 1 : row)
    let cut = beforeTombstones ? offset + 1 : offset
    replace(cut..<cut, ofRunAt: address, with: run)
  }

  /// Turns these slots into tombstones, wherever they stand.
  mutating func remove(_ slots: Range<Int>) {
    var next = slots.lowerBound
    while next < slots.upperBound, let address = find(slot: next) {
      let host = self[address]
      let removed = (next..<slots.upperBound).clamped(to: host.slots.range)
      let offsets = host.slots.offsets(of: removed)
      var tombstones = host.part(offsets)
      tombstones.isLive = false
      replace(offsets, ofRunAt: address, with: tombstones)
      next = removed.upperBound
    }
  }

  private subscript(address: Address) -> Run { chunks[address.chunk].runs[address.run] }

  private func start(ofChunk index: Int) -> Int { index == 0 ? 0 : chunkEnds[index - 1] }

  private func find(row: Int) -> (Address, offset: Int) {
    let chunk = chunkEnds.indices.partitionPoint { chunkEnds[$0] > row }
    let runs = chunks[chunk].runs
    let local = row - start(ofChunk: chunk)
    let run = runs.indices.partitionPoint { runs[$0].rowsBefore + runs[$0].rowCount > local }
    return ((chunk, run), local - runs[run].rowsBefore)
  }

  private func find(slot: Int) -> Address? {
    guard let id = chunkIDs.last(upTo: slot)?.value else { return nil }
    let chunk = chunkIndices[id]
    return chunks[chunk].runs.firstIndex { $0.slots.range.contains(slot) }.map { (chunk, $0) }
  }

  private mutating func replace(_ offsets: Range<Int>, ofRunAt address: Address, with run: Run) {
    let host = self[address]
    let parts = [host.part(0..<offsets.lowerBound), run, host.part(offsets.upperBound..<host.slots.count)]
    replace(address.run..<address.run + 1, inChunk: address.chunk, with: parts)
  }

  private mutating func replace(_ indices: Range<Int>, inChunk chunk: Int, with runs: [Run]) {
    // The neighbours are taken along, as the new runs may carry on from them.
    let widened = (indices.lowerBound - 1..<indices.upperBound + 1).clamped(to: chunks[chunk].runs.indices)
    let old = Array(chunks[chunk].runs[widened])
    let new = Self.joining(
      old.prefix(indices.lowerBound - widened.lowerBound) + runs + old.suffix(widened.upperBound - indices.upperBound))
    func isListed(_ run: Run, in runs: [Run]) -> Bool {
      runs.contains { $0.slots.range.lowerBound == run.slots.range.lowerBound }
    }
    for run in old where !isListed(run, in: new) { chunkIDs[run.slots.range.lowerBound] = nil }
    for run in new where !isListed(run, in: old) { chunkIDs[run.slots.range.lowerBound] = chunks[chunk].id }
    editCount += new.count(where: \.isEdit) - old.count(where: \.isEdit)
    chunks[chunk].runs.replaceSubrange(widened, with: new)
    let growth = start(ofChunk: chunk) + recount(chunk) - chunkEnds[chunk]
    for later in chunk..<chunks.count { chunkEnds[later] &+= growth }
    if chunks[chunk].runs.count >= Self.chunkCapacity { split(chunk) }
  }

  private mutating func split(_ index: Int) {
    let runs = chunks[index].runs
    let later = Chunk(id: chunks.count, runs: Array(runs[(runs.count / 2)...]))
    chunks[index].runs = Array(runs[..<(runs.count / 2)])
    chunks.insert(later, at: index + 1)
    chunkEnds.insert(chunkEnds[index] - recount(index + 1), at: index)
    for run in later.runs { chunkIDs[run.slots.range.lowerBound] = later.id }
    chunkIndices.append(0)
    for moved in index + 1..<chunks.count { chunkIndices[chunks[moved].id] = moved }
  }

  /// Numbers a chunk's rows, and returns how many it has.
  private mutating func recount(_ chunk: Int) -> Int {
    chunks[chunk].runs.withUnsafeMutableBufferPointer { runs in
      runs.indices.reduce(0) { rows, index in
        runs[index].rowsBefore = rows
        return rows + runs[index].rowCount
      }
    }
  }

  private static func joining(_ runs: some Sequence<Run>) -> [Run] {
    runs.reduce(into: []) { joined, run in
      guard run.slots.count > 0 else { return }
      if let last = joined.last, last.isLive == run.isLive, last.isOriginal == run.isOriginal,
        let slots = last.slots.joined(with: run.slots)
      {
        joined[joined.count - 1].slots = slots
      } else {
        joined.append(run)
      }
    }
  }
}

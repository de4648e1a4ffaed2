/// The rule for one list, written to be read and not to be fast. It shares no code with the judge: it keeps the whole
/// list as it was at each request, and tries every reading.
struct Model {
  struct Page {
    let time: Int
    /// The ids of the client's view at that time.
    let list: [String]
    let ids: [String]
    /// The rows that it stands for.
    let window: Range<Int>
    let isFirst: Bool
    let saysMore: Bool
    /// For cursors and keys, the time of the page that gave its position.
    let follows: Int?
    let hasFailed: Bool
    /// When it reached the client, if it did.
    var arrival: Int?
  }

  var isNumbered = false
  var pages: [Page] = []
  /// Each time that an item came, went or changed its place.
  var moves: [(time: Int, id: String)] = []
  /// The client's view on either side of each of its own writes.
  var writes: [(time: Int, before: [String], after: [String])] = []
  var created: [String] = []
  var deleted: [String] = []
  /// The time of the client's last request.
  var end = 0
  /// The ids of the whole list then.
  var alive: [String] = []

  func passes(_ held: [String]) -> Bool {
    guard Set(held).count == held.count, !held.contains(where: deleted.contains) else { return false }
    return pages.indices.contains { start in
      (start == 0 || (pages[start].isFirst && pages[start].arrival != nil)) && fits(held, from: pages[start])
    }
  }

  /// Those that are owed however the walk is read.
  var owed: [String] { stayed(since: pages[0]) }

  /// Whether each reading tells the client that these two owed items come in this order.
  func tells(_ one: String, before other: String) -> Bool {
    let (ones, others) = (pages.filter { $0.ids.contains(one) }, pages.filter { $0.ids.contains(other) })
    guard isNumbered else { return !pages.contains { page in page.ids.last.map { !owed.contains($0) } == true } }
    return ones.map(\.time) == others.map(\.time)
      || ones.allSatisfy { page in others.allSatisfy { page.window.lowerBound < $0.window.lowerBound } }
  }

  private func stayed(since page: Page) -> [String] {
    page.list.filter { id in !moves.contains { $0.id == id && $0.time > page.time && $0.time <= end } }
  }

  private func fits(_ held: [String], from first: Page) -> Bool {
    let since = pages.filter { $0.time >= first.time || $0.arrival ?? 0 > first.time }
    guard held.allSatisfy((since.flatMap(\.ids) + created).contains) else { return false }

    // Its own post does not show that it kept a page.
    let fetched = held.filter { !created.contains($0) }
    let arrived = since.filter { $0.arrival != nil }
    func isOptional(_ page: Page) -> Bool {
      let earlier = pages.filter {
        $0.time < page.time && $0.follows == page.follows && $0.window.lowerBound == page.window.lowerBound
      }
      let begun = earlier.reversed().prefix(while: \.hasFailed).last?.time ?? page.time
      let isLate = !page.isFirst && pages.contains { $0.isFirst && $0.time > begun && $0.time < page.arrival ?? 0 }
      let isSecondLook = page.isFirst && arrived.contains { $0.isFirst && (first.time..<page.time).contains($0.time) }
      let isSpare = arrived.contains {
        isNumbered && $0.time > page.time && !$0.saysMore && page.window.lowerBound >= max(1, $0.window.upperBound)
      }
      return (isLate || isSecondLook || isSpare) && page.ids.contains { !fetched.contains($0) && alive.contains($0) }
    }
    var kept = arrived.filter { !isOptional($0) }
    for page in arrived where page.ids.contains(where: { fetched.contains($0) && !kept.flatMap(\.ids).contains($0) }) {
      kept = (kept + [page]).sorted { $0.time < $1.time }
    }

    var owed = stayed(since: first)
    guard owed.allSatisfy({ held.contains($0) || isShiftedPast($0, kept, sent: kept) }) else { return false }
    let returns = kept.filter(\.isFirst).dropFirst().filter(\.saysMore)
    let otherwiseSent = kept.filter { page in !returns.contains { $0.time == page.time } }.flatMap(\.ids)
    for later in returns {
      let list = stayed(since: later)
      let older = list.indices.filter { held.contains(list[$0]) && owed.contains(list[$0]) }
      let newer = list.indices.filter {
        fetched.contains(list[$0]) && later.ids.contains(list[$0]) && !otherwiseSent.contains(list[$0])
      }
      guard let (top, bottom) = older.first.map({ ($0, older[older.count - 1]) }) else { continue }
      let between = list.indices.filter {
        ($0 < top && $0 >= newer.first ?? top) || ($0 > bottom && $0 <= newer.last ?? 0)
      }
      for id in between.map({ list[$0] }) where !owed.contains(id) {
        guard held.contains(id) || isShiftedPast(id, kept.filter { $0.time >= later.time }, sent: kept) else {
          return false
        }
        owed.append(id)
      }
    }
    return true
  }

  /// It was not sent, two pages that meet each had it on their far side, and the client's writes did not carry it over.
  private func isShiftedPast(_ id: String, _ pages: [Page], sent: [Page]) -> Bool {
    guard !sent.contains(where: { $0.ids.contains(id) }) else { return false }
    return pages.contains { above in
      pages.contains { below in
        guard let before = above.list.firstIndex(of: id), let after = below.list.firstIndex(of: id),
          before >= above.window.upperBound, after < below.window.lowerBound
        else { return false }
        guard isNumbered else { return below.follows == above.time }
        let times = min(above.time, below.time)...max(above.time, below.time)
        let rise = writes.filter { times.contains($0.time) }.reduce(0) {
          $0 + ($1.before.firstIndex(of: id) ?? 0) - ($1.after.firstIndex(of: id) ?? 0)
        }
        let shift = above.time < below.time ? rise : -rise
        let overlap = above.window.upperBound - below.window.lowerBound
        return shift <= overlap
      }
    }
  }
}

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
    /// When it reached the client, if it did.
    var arrival: Int?
  }

  var isNumbered = false
  var pages: [Page] = []
  /// Each time that an item came, went or changed its place.
  var moves: [(time: Int, id: String, isOwn: Bool)] = []
  var created: [String] = []
  var deleted: [String] = []
  /// The time of the client's last request.
  var end = 0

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

    let arrived = since.filter { $0.arrival != nil }
    func isOptional(_ page: Page) -> Bool {
      page.time < first.time
        || since.contains { $0.isFirst && !page.isFirst && $0.time > page.time && $0.time < page.arrival ?? 0 }
        || arrived.contains { later in
          isNumbered && later.time > page.time && !later.saysMore && !page.ids.isEmpty
            && page.window.lowerBound >= max(1, later.window.upperBound)
        }
    }
    let certain = arrived.filter { !isOptional($0) }.flatMap(\.ids)
    let kept = arrived.filter { !isOptional($0) || $0.ids.contains { held.contains($0) && !certain.contains($0) } }

    var owed = stayed(since: first)
    guard owed.allSatisfy({ held.contains($0) || isShiftedPast($0, kept, sent: kept) }) else { return false }
    let returns = kept.filter(\.isFirst).dropFirst()
    let otherwiseSent = kept.filter { page in !returns.contains { $0.time == page.time } }.flatMap(\.ids)
    for later in returns {
      let list = stayed(since: later)
      let older = list.indices.filter { held.contains(list[$0]) && owed.contains(list[$0]) }
      let newer = list.indices.filter {
        held.contains(list[$0]) && later.ids.contains(list[$0]) && !otherwiseSent.contains(list[$0])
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
        let own = moves.filter { $0.isOwn && times.contains($0.time) }.map(\.id)
        let shift = above.list[..<before].count(where: own.contains) - below.list[..<after].count(where: own.contains)
        let overlap = above.window.upperBound - below.window.lowerBound
        return overlap >= 0 && shift <= overlap
      }
    }
  }
}

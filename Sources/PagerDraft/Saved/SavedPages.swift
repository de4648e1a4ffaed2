import PagerCore
import PagerFormats

/// Pages that a real API gave, with as much of their requests as was saved. Values count for more than names.
struct SavedPages: Witness {
  let sample: ListSample
  let onward: [Onward]

  init(_ sample: ListSample) {
    self.sample = sample
    onward = sample.pages.map { Onward($0, in: sample) }
  }

  func size(beside position: Position) -> PageSize {
    let others = knownParameters.filter { !position.names.contains($0.name) }
    let longest = sample.pages.map(\.items.count).max() ?? 1
    let reported = onward[position.page].reportedSize
    guard let name = PageSize.parameter(among: others, length: longest)?.name else {
      return PageSize(reportedAs: reported, usual: reported?.number ?? longest, beside: position)
    }
    // A page that leads on is full. So it shows the default if it asked for no size, and a cap if it asked for more.
    let full = zip(sample.pages, onward).filter { $1.hasMore && !$0.items.isEmpty }.map(\.0)
    let isCapped =
      longest % 10 == 0 && full.contains { $0.items.count == longest && $0.number(sentAs: [name]) ?? 0 > longest }
    let asked = others.filter { $0.name == name }.compactMap { $0.text?.wholeNumber }.max()
    let usual = asked == nil ? nil : full.first { $0.number(sentAs: [name]) == nil }?.items.count
    return PageSize(
      names: [name], usual: usual ?? asked ?? reported?.number ?? longest, maximum: isCapped ? longest : nil,
      doubt: usual == nil ? "that the size in the request is also the default" : nil)
  }

  func base(of position: Position, strategy: Strategy, size: Int) -> Guess<Int> {
    let leaves = onward[position.page].leaves
    func reported(_ role: Placeholder.Name) -> Int? {
      leaves.first { $0.number != nil && $0.counterRole() == role }?.number
    }
    let asked = position.current?.scalarText?.wholeNumber
    let current = asked ?? reported(strategy == .page ? .page : .offset)
    let next = position.next?.scalarText?.wholeNumber
    guard strategy == .page else { return Guess(size > 1 && (current ?? next).map { $0 % size } == 1 ? 1 : 0) }
    let sent = knownParameters.filter { $0.name == position.name }.compactMap { $0.text?.wholeNumber }
    let seen = sent + [current, next.map { $0 - 1 }].compactMap { $0 }
    let hasEarlier = onward[position.page].hasEarlier
    let ballot = Ballot([1, 0]) { base in
      if base == 0, seen.contains(0) { Sign.proof.twice }
      if current == 1, hasEarlier == (base == 0) { Sign.proof }
      if let skipped = reported(.offset), (skipped / size == current) == (base == 0) { Sign.proof }
      // Where a link or a reply speaks of page 1 unasked, that is mostly the first.
      if base == 1 { seen.count { $0 == 1 } > (asked == 1 ? 2 : 0) ? Sign.word : Sign.habit }
    }
    return Guess(ballot.winner ?? 1, doubt: ballot.isSure ? nil : "that pages count from \(ballot.winner ?? 1)")
  }

  func endPage(toward direction: Leaf.Direction) -> Onward? {
    // A route may be paged in two ways, whose replies show nothing of each other.
    let usual = onward.first(where: \.hasMore) ?? onward[0]
    let alike = onward.filter { $0.leaves.isEmpty || $0.leaves.contains { usual[$0.path] != nil } }
    return alike.first { page in
      direction == .next
        ? !page.hasMore : !page.leaves.contains { $0.direction == .prev && !$0.isEmpty && $0.value != false }
    }
  }

  func absence(of path: [String], toward direction: Leaf.Direction, role: Placeholder.Name?) -> (Absence, isSure: Bool)
  {
    // An empty page may leave out what a last page has as null.
    if let end = endPage(toward: direction), end.hasItems || end[path] != nil || path.count == 1 {
      return (end[path].map { $0.value == "" ? .empty : .null } ?? .leftOut, true)
    }
    // The other direction is likely to end in the same way.
    if let other = onward.flatMap(\.leaves).first(where: { $0.direction == .prev && $0.isEmpty }) {
      return (other.value == "" ? .empty : .null, false)
    }
    return (usualAbsence(of: path, role: role), false)
  }

  /// One page cannot show it, so this follows what APIs with such a key mostly do.
  private func usualAbsence(of path: [String], role: Placeholder.Name?) -> Absence {
    let key = path.last ?? ""
    let words = Words(key)
    if path.first == "response_metadata" || key == "next_page_token" { return .empty }
    let isAlone = path.count > 1 && sample.pages[0].exchange.body[path: path.dropLast()]?.members?.count == 1
    let leftOut = [
      words.has("token", "odata", "key", "records", "offset", "continue"), key.hasSuffix("Marker"),
      path.first == "paging", words.has("link") && words.all.count > 1, words.all == ["cursor"] && isAlone,
      role == nil && words.all.count == 1,
      key.hasSuffix("_page") && role == .nextURL && !onward.contains { $0.link(to: .prev) != nil },
    ]
    return leftOut.contains(true) ? .leftOut : .null
  }
}

import PagerFormats

/// A number of items.
enum Amount: Sendable {
  case exactly(Int)
  case pages(Double)

  init(_ node: Node?) throws {
    guard let node else {
      self = .exactly(1)
      return
    }
    let words = node.scalar?.string?.pieces(separator: " ") ?? []
    if words == ["page"] || (words.count == 2 && words[1] == "pages") {
      guard let pages = words.count == 1 ? 1 : Double(words[0]), (0...1_000_000).contains(pages) else {
        throw node.expected("up to 1,000,000 pages, as in 2.5 pages")
      }
      self = .pages(pages)
      return
    }
    guard node.scalar?.int != nil else { throw node.expected("a number of items, or page, or so many pages") }
    self = .exactly(try node.integer(in: 0...Limits.items))
  }

  func count(pageSize: Int) -> Int {
    switch self {
    case .exactly(let count): count
    case .pages(let pages): Int((pages * Double(pageSize)).rounded(.up))
    }
  }
}

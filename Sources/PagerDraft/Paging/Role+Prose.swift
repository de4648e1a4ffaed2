import PagerCore

/// A description has no values, so its prose says what a number counts.
extension Roles.Role {
  private static let meanings: [Placeholder.Name: String] = [
    .total: "the list's length", .count: "this page's length", .totalPages: "the number of pages",
    .size: "the size asked for",
  ]

  /// `lone` is what a count is taken for where nothing else is the total.
  func weighed(by prose: [String], name words: Words, lone: Placeholder.Name?) -> Self {
    guard [.total, .count, .totalPages].contains(name) else { return self }
    let pairs = zip(prose, prose.dropFirst()).map { "\($0) \($1)" }
    let countsPages = pairs.prefix(5).contains { ["of pages", "total pages", "many pages", "page count"].contains($0) }
    if countsPages { return Self(name: .totalPages) }
    let said = Ballot([Placeholder.Name.total, .count, .size]) { candidate in
      switch candidate {
      case .total: (prose + words.all).count(where: Lexicon.totals.union(["across"]).contains)
      case .count: (prose + words.all).count(where: ["this", "current", "returned", "response"].contains)
      default: pairs.contains("per page") ? 2 : 0
      }
    }
    // A `page_count` may be the count on this page.
    if name == .totalPages, said.winner != .count || words.has("total", "pages") { return self }
    let chosen = name == .total ? .total : said.winner ?? lone ?? .count
    let unsaid: Placeholder.Name? = lone == nil ? nil : chosen == .total ? .count : .total
    let rival =
      said.winner == nil
      ? unsaid : [said.winner, said.rival, name == .totalPages ? name : nil].compactMap { $0 }.first { $0 != chosen }
    return Self(
      name: chosen, doubt: rival.map { "not \(Self.meanings[$0] ?? ""), which is {{\($0.rawValue)}}" } ?? doubt)
  }
}

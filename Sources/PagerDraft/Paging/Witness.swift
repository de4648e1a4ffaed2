import PagerCore

/// What a draft asks about a list. `SavedPages` answers from values, and `DeclaredPage` from schemas and prose.
protocol Witness {
  var sample: ListSample { get }
  /// One for each of its pages.
  var onward: [Onward] { get }

  /// Nil if nothing shows that the list is paged.
  func position() -> Position?
  func size(beside position: Position) -> PageSize
  func strategy(of position: Position, item: ItemDraft) -> StrategyGuess
  /// Asked only of a position that counts.
  func base(of position: Position, strategy: Strategy, size: Int) -> Guess<Int>
  /// By the path of each leaf that has one.
  func roles(of leaves: [Leaf], under paging: PagingGuess) -> [[String]: Role]
  /// How a reply spells the value at `path` when there is no page on that side.
  func absence(of path: [String], toward direction: Leaf.Direction, role: Placeholder.Name?) -> (Absence, isSure: Bool)
  /// A page that has none on that side.
  func endPage(toward direction: Leaf.Direction) -> Onward?
}

enum Absence {
  case null, empty, leftOut
}

extension ListSample {
  var witness: any Witness { declaration.map { DeclaredPage(self, $0) } ?? SavedPages(self) }
}

/// A part of a page's reply that a quirk can write in another way.
enum ReplyPart {
  case cursor
  /// What comes before the path in a link.
  case linkStart
  /// The whole `Link` header, which is empty if it has no relation.
  case linkHeader
  case emptyList
}

/// A quirk that leaves a page's rows alone, and changes only how the reply is written.
protocol Respelling: Quirk {
  static var part: ReplyPart { get }
  /// Whether the reply to this page has that part.
  func shows(in page: Page) -> Bool
  func respell(_ text: String, for call: Call) -> String
}

extension Respelling {
  func shows(in page: Page) -> Bool { true }

  func apply(to page: inout Page, view: ListView, memory: inout QuirkMemory) -> Bool {
    guard shows(in: page) else { return false }
    page.respellings.insert(self)
    return true
  }
}

/// Those that act on one page. They are bits, since a page is copied and compared on every request.
struct Respellings: Equatable, Sendable {
  private static let all: [any Respelling] = Actions.quirks.compactMap { $0 as? any Respelling }

  private var bits: UInt32 = 0

  fileprivate mutating func insert(_ quirk: some Respelling) {
    for (index, known) in Self.all.enumerated() where known.name == quirk.name { bits |= 1 << index }
  }

  func contains(_ quirk: some Respelling) -> Bool {
    bits != 0 && Self.all.firstIndex { $0.name == quirk.name }.map { bits & (1 << $0) != 0 } == true
  }

  @inline(__always)
  func spell(_ part: ReplyPart, usually text: String, for call: Call) -> String {
    bits == 0 ? text : respell(part, text, for: call)
  }

  private func respell(_ part: ReplyPart, _ text: String, for call: Call) -> String {
    Self.all.enumerated().filter { bits & (1 << $0) != 0 && type(of: $1).part == part }
      .reduce(text) { $1.element.respell($0, for: call) }
  }
}

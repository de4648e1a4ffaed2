import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import TestSupport

/// A draft, being served.
struct Mock {
  /// Two items, for the place of `ITEMS` in a saved body.
  static let items = #"[{"id": "k_x7", "name": "Kettle"}, {"id": "k_y9", "name": "Toaster"}]"#

  let draft: Draft
  let rig: Rig

  init(_ bodies: String..., at targets: String..., keep: [String] = []) throws {
    let files = bodies.map { ("saved", Array($0.replacing("ITEMS", with: Self.items).utf8)) }
    try self.init(Draft(files, urls: targets.map { "https://real.test/" + $0 }, keep: keep))
  }

  init(_ draft: Draft) throws {
    self.draft = draft
    rig = try Rig(draft.yaml)
  }

  /// Whether the line with this key has a remark.
  func guesses(_ key: String) -> Bool {
    draft.yaml.pieces(separator: "\n").contains { $0.trimmed.hasPrefix(key + ":") && $0.includes("# guess") }
  }

  /// The pages of a walk that must bring each item once.
  func walk(_ first: String, next: (HTTPResponse) -> String?) throws -> [HTTPResponse] {
    let pages = try rig.follow(first, next: next)
    let served = rig.journal.suffix(pages.count).flatMap(\.ids)
    guard served.count == rig.sandboxes.config.datasets[0].count, Set(served).count == served.count else {
      throw InputError("the walk brought \(served.count) items\n\(draft.yaml)")
    }
    return pages
  }
}

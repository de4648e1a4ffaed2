import PagerCore
import PagerFormats

/// The template of a collection's items, with the field that is their id.
struct ItemDraft {
  /// A field of this rank needs no guess.
  static let sureRank: Int = 70

  var outline: Outline
  let idPath: [String]
  /// Why the id is uncertain, if it is.
  let doubt: String?

  /// How likely a field is to be the id of the items of a list with this name. 0 if nothing speaks for it.
  static func rank(ofID path: [String], list: Words) -> Int {
    let named = SavedField(path).unwrapped
    let words = Words(named.last ?? "")
    let isOwn = words.all.count > 1 && words.isAboutPaging(or: list) && !Words(words.all[0]).isAboutPaging()
    let own =
      if words.all == ["id"] {
        100
      } else if words.all.count == 1,
        words.has("uuid", "uid", "guid", "gid", "sid", "sku", "pk", "sk") || (words.has("objectid"))
      {
        90
      } else if ["id", "uuid", "sid", "arn"].contains(words.last) {
        isOwn || words.has("object") ? 85 : 45
      } else if words.all.count == 1 {
        words.has("key", "token", "ts", "sha", "number", "slug", "code", "name") ? 50 : 0
      } else {
        isOwn && words.has("key", "name", "number", "code") ? 50 : 0
      }
    // The id of an item's user or owner is not the item's, unless the item is only a wrapper.
    let isOfAnother = named.dropLast().contains { Lexicon.owners.contains(Words($0).last) }
    return own == 0 ? 0 : max(1, own - (named.count - 1) * 30 - (isOfAnother ? 40 : 0))
  }

  /// Whether a config can name it, with dots.
  static func isNameable(_ path: [String]) -> Bool {
    !path.isEmpty && (path.count == 1 || !path.contains { $0.includes(".") })
  }
}

extension ItemDraft {
  /// It keeps the forms of the items' values, and of the values themselves only what the list admits.
  init(_ sample: ListSample, allowList: AllowList) {
    // A page that was saved twice would make every field seem to repeat.
    let items = Array(sample.items.uniqued().prefix(500))
    let page = sample.pages.map(\.items).max { $0.count < $1.count } ?? items
    let unique = FieldPath.leaves(of: items[0]).map(\.path).filter { path in
      let values = page.compactMap { $0[path: path] }.filter { $0.int != nil || $0.string?.isEmpty == false }
      return path.count <= 4 && Self.isNameable(path) && Set(values).count == page.count
    }
    let list = sample.name
    let ranked = Ballot(unique) { Self.rank(ofID: $0, list: list) }
    let plain = unique.first { path in
      items[0][path: path]?.string.map {
        !$0.includes(" ") && Timestamp.parse($0) == nil && !AllowList.mayBeEnum([$0], of: SavedField(path))
      } == true
    }
    let idPath = ranked.winner ?? plain ?? [items[0]["id"] == nil ? "id" : "mock_id"]
    let guess = ValueGuess(allowList: allowList)
    var outline = guess.outline(of: items, in: SavedField())
    outline[path: idPath[...]] = Outline(
      .string(guess.ids(like: items.compactMap { $0[path: idPath] }, in: SavedField(idPath))))
    let doubt =
      (ranked.winner ?? plain) == nil
      ? "no field tells the items apart, so this one is added" : "its values differ from item to item"
    self.init(outline: outline, idPath: idPath, doubt: ranked.points >= Self.sureRank ? nil : doubt)
  }
}

import PagerCore
import PagerFormats

/// The template of a collection's items, with the field that is their id.
struct ItemDraft {
  var outline: Outline
  let idPath: [String]
  /// Why the id is uncertain, if it is.
  let doubt: String?

  var idTemplate: JSON? { outline[path: idPath[...]]?.json }

  /// Whether a name says by itself that it is an id.
  static func isID(_ words: Words) -> Bool {
    words.all.count == 1 && words.has("id", "uuid", "uid", "guid", "gid", "sid", "sku", "pk", "sk", "objectid")
  }

  /// What speaks for a field as the id of the items of a list with this name.
  @Signs static func signs(ofID path: [String], list: Words) -> [Sign] {
    let named = SavedField(path).unwrapped
    let words = Words(named.last ?? "")
    let isOwn = words.all.count > 1 && words.isAboutPaging(or: list) && !Words(words.all[0]).isAboutPaging()
    if isID(words) {
      words.has("id") ? [Sign.word, .hint] : [.word, .habit]
    } else if ["id", "uuid", "sid", "arn"].contains(words.last) {
      isOwn || words.has("object") ? Sign.word : .hint
    } else if words.all.count == 1 && words.has("token", "ts", "sha", "slug")
      || (words.all.count == 1 || isOwn) && words.has("key", "name", "number", "code")
    {
      [Sign.hint, .habit]
    }
    Array(repeating: Sign.against(.hint.twice), count: max(named.count - 1, 0))
    // The id of an item's user or owner is not the item's, unless the item is only a wrapper.
    if named.dropLast().contains(where: { Lexicon.owners.contains(Words($0).last) }) { Sign.against(.hint.twice) }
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
    let ranked = Ballot(unique) { Self.signs(ofID: $0, list: list) }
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
    self.init(outline: outline, idPath: idPath, doubt: ranked.isSound ? nil : doubt)
  }
}

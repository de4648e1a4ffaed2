/// Where a saved value stands: in an item, in the body around the items, or among a request's parameters.
struct SavedField {
  private static let addressKeys: Set<String> = Lexicon.set(
    "city town street zip zipcode postal postcode county country")
  private static let places: Set<String> = Lexicon.set(
    "address addresses addr location locations place geo billing shipping mailing home birth residence license")

  let path: [String]
  private var isBesideAddress: Bool = false

  init(_ path: [String] = []) { self.path = path }

  /// As `--keep` spells it.
  var name: String { path.joined(separator: ".") }

  /// Without a last step that only names a type, as DynamoDB's `S` and MongoDB's `$oid` do.
  var unwrapped: [String] {
    path.count > 1 && (["S", "N", "value"].contains(path.last) || path.last?.hasPrefix("$") == true)
      ? path.dropLast() : path
  }

  var words: Words { Words(unwrapped.last ?? "") }

  /// Whether it is part of an address, where `state` is a place.
  var isOfPlace: Bool { isBesideAddress || path.contains { Words($0).meets(Self.places) } }

  /// The fields of an object that stands here and has these keys.
  func members(_ keys: [String]) -> [SavedField] {
    let isAddress = keys.contains { Words($0).meets(Self.addressKeys) } || isBesideAddress && words.last == "state"
    return keys.map { key in
      var member = SavedField(path + [key])
      member.isBesideAddress = isAddress
      return member
    }
  }
}

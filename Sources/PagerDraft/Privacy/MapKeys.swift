import PagerFormats

/// Replaces the keys that are data, such as the users in `members: {"Ann Lee": true}`, before anything is drafted.
/// An object gets one made-up key for all of them.
struct MapKeys {
  /// A key that ends in one of these is a field's name, so its object is a record.
  private static let fieldWords: Set<String> = Lexicon.set(
    "id type name url href total count next prev previous self page cursor after before limit offset")
  /// These show it only as the whole key.
  private static let envelopeKeys: Set<String> = Lexicon.set("result message code data")
  private static let recordNames: Set<String> = Lexicon.set(
    "fields properties attributes relationships links permissions")
  /// The fields of records whose parts are all alike, as the sizes of a picture are.
  private static let partWords: Set<String> = Lexicon.owners.union(
    Lexicon.set(
      "all current default original small medium large thumb thumbnail low high standard maxres start end min max first last old new source "
        + "target billing shipping home work read write create created update updated total base quote"))
  private static let numberedFields: Set<String> = Lexicon.set(
    "field customfield iso rfc image img photo avatar icon thumb thumbnail size")
  private static let mapNames: Set<String> = Lexicon.set(
    "map members users people participants owners authors contacts friends accounts customers players")

  private let allowList: AllowList
  private let hasEdges: Bool
  private var listPath: [String] = []

  static func replacing(in sample: ListSample, allowList: AllowList) -> ListSample {
    var keys = MapKeys(allowList: allowList, hasEdges: sample.edge != nil)
    let bodies = keys.replace(in: sample.pages.map(\.exchange.body), at: [], toList: sample.listPath[...])
    let exchanges = zip(sample.pages, bodies).map { page, body in
      var exchange = page.exchange
      exchange.body = body
      return exchange
    }
    return ListSample(
      exchanges, listPath: keys.listPath,
      doubt: allowList.maps.isEmpty
        ? sample.doubt : sample.doubt.map { _ in "that these are the items; choose others with --pointer" })
  }

  static func replacing(in bodies: [JSON], allowList: AllowList) -> [JSON] {
    var keys = MapKeys(allowList: allowList, hasEdges: false)
    return keys.replace(in: bodies, at: [])
  }

  /// `values` all stand at `path`, which starts anew in an item. `toList` is the rest of the way to the items, if this
  /// is on it.
  private mutating func replace(
    in values: [JSON], at path: [String], toList: ArraySlice<String>? = nil, isInItem: Bool = false
  ) -> [JSON] {
    let (elements, objects) = (values.flatMap { $0.elements ?? [] }, values.compactMap(\.members))
    let isList = toList?.isEmpty == true
    var newElements =
      elements.isEmpty ? [] : replace(in: elements, at: isList ? [] : path, isInItem: isInItem || isList)[...]
    var newObjects = objects.isEmpty ? [] : replace(objects: objects, at: path, toList: toList, isInItem: isInItem)[...]
    return values.map { value in
      switch value {
      case .array(let own): .array(own.map { _ in newElements.removeFirst() })
      case .object: .object(newObjects.removeFirst())
      default: value
      }
    }
  }

  private mutating func replace(
    objects: [[JSON.Member]], at path: [String], toList: ArraySlice<String>?, isInItem: Bool
  ) -> [[JSON.Member]] {
    let data = Self.dataKeys(of: objects, at: path, isInItem: isInItem, holdsList: toList != nil).filter {
      !allowList.keeps(key: path + [$0])
    }
    let (isData, madeUp) = (Set(data).contains, Self.key(like: data.first ?? ""))
    if !data.isEmpty { allowList.maps.insert(path) }
    let renamed = objects.map { members in
      let entries = members.filter { isData($0.key) }
      let entry = entries.first { $0.key == toList?.first } ?? entries.first
      return (entry.map { [JSON.Member(madeUp, $0.value)] } ?? []) + members.filter { !isData($0.key) }
    }.map { $0.uniqued { $0.key } }
    let step = toList?.first.map { isData($0) ? madeUp : $0 }
    if let step { listPath.append(step) }
    var columns = Dictionary(grouping: renamed.joined(), by: \.key).mapValues { $0.map(\.value)[...] }
    for key in renamed.joined().map(\.key).uniqued() {
      let isNode = hasEdges && isInItem && path.isEmpty && key == "node"
      columns[key] =
        replace(
          in: Array(columns[key] ?? []), at: isNode ? [] : path + [key],
          toList: key == step ? toList?.dropFirst() : nil, isInItem: isInItem)[...]
    }
    return renamed.map { $0.map { JSON.Member($0.key, columns[$0.key]?.popFirst() ?? .null) } }
  }

  private static func dataKeys(of objects: [[JSON.Member]], at path: [String], isInItem: Bool, holdsList: Bool)
    -> [String]
  {
    let filled = objects.filter { !$0.isEmpty }
    let keys = filled.joined().map(\.key).uniqued()
    let uses = Dictionary(filled.joined().map { ($0.key, 1) }, uniquingKeysWith: +)
    let owner = Words(path.last ?? "")
    let odd = keys.filter { !isField($0) }
    let shapes = Set(filled.joined().map { $0.value.members?.map(\.key) ?? [] })
    let areAlike =
      keys.count > 1 && shapes.count == 1 && shapes != [[]] && !holdsList
      && !keys.contains { Words($0).meets(partWords) }
    let isRecord =
      path.isEmpty && (isInItem || holdsList || !areAlike) || recordNames.contains(owner.last)
      || keys.contains { isField($0) && fieldWords.contains(Words($0).last) || envelopeKeys.contains($0) }
    if isRecord {
      // A column such as "First Name" is in every item.
      return odd.filter { !isInItem || uses[$0] != filled.count || !isColumn($0) }
    }
    let isNamedMap =
      (mapNames.contains(owner.last) || Words(path.dropLast().last ?? "").has("facets")) && !holdsList
      || owner.all.dropLast().contains("by") && !owner.has("created", "updated", "modified", "edited", "deleted")
    let keysVary =
      keys.count { uses[$0] == filled.count } * 2 < keys.count && !holdsList
      && !keys.allSatisfy { Set(Words($0).all).isSubset(of: partWords) }
    let isOfOneType = Set(filled.joined().compactMap { type(of: $0.value) }).count <= 1
    return isOfOneType && (!odd.isEmpty || isNamedMap || keysVary || areAlike) ? keys : odd
  }

  /// `#0` is a part of an opened body, `48x48` and `@2x` are sizes of a picture, and `customfield_10001` and `iso_639_1` say what they are.
  private static func isField(_ key: String) -> Bool {
    Names.isName(key) || key.utf8.count == 2 && key.hasPrefix("#")
      || key.utf8.count <= 4 && key.hasSuffix("x") && key.dropLast().allSatisfy { $0.isNumber || $0 == "@" }
      || key.utf8.count <= 9 && key.pieces(separator: "x").map { $0.wholeNumber != nil } == [true, true]
      || key.utf8.count <= 20 && numberedFields.contains(Words(key).all.joined()) && !key.includes("@")
  }

  private static func isColumn(_ key: String) -> Bool {
    key.utf8.count <= 64 && key.count(where: \.isNumber) <= 5 && key.wholeNumber == nil && !key.includes("@")
      && !key.includes("//")
  }

  private static func type(of value: JSON) -> String? {
    switch value {
    case .null: nil
    case .bool: "bool"
    case .number: "number"
    case .string: "string"
    case .array: "array"
    case .object: "object"
    }
  }

  /// A decoder may want a number, a UUID or a date for a key.
  private static func key(like key: String) -> String {
    key.wholeNumber != nil ? "1" : StandIn.formatted(like: key) ?? "key"
  }
}

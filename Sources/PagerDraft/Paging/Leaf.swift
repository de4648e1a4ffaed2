import PagerCore
import PagerFormats

/// A plain value around a list: in the body, in a header, or a relation of `Link`.
struct Leaf {
  enum Direction: String {
    case next, prev, first, last
    case this = "self"

    init?(_ words: Words) {
      if words.has("current") {
        self = .this
      } else if words.meets(Lexicon.previous) {
        self = .prev
      } else if words.meets(Lexicon.next) || (words.has("more") && words.meets(Lexicon.links))
        || words.says("last evaluated")
      {
        self = .next
      } else if let word = words.all.first(where: ["first", "last", "self", "this"].contains) {
        self = Direction(rawValue: word) ?? .this
      } else {
        return nil
      }
    }
  }

  static let linkHeader: String = "header:Link"
  static let relationKeys: [String] = ["rel", "relation", "label", "name", "type"]

  /// A header's is `header:NAME`, and in a list of links a relation stands for the index.
  let path: [String]
  let value: JSON
  let words: Words
  let parent: Words
  let direction: Direction?
  let link: Target?

  init(path: [String], value: JSON) {
    self.path = path
    self.value = value
    // A namespace, as in `hydra:totalItems`, says nothing.
    let key = path.last ?? ""
    words = Parameters.header(named: key).map(Words.init(header:)) ?? Words(key.cut(at: ":").after ?? key)
    parent = Words(path.dropLast().last ?? "")
    direction = Direction(words) ?? (parent.isAboutPaging() && words.isAboutPaging() ? Direction(parent) : nil)
    link = Target(value)
  }

  var key: String { path[path.count - 1] }
  var isEmpty: Bool { value == .null || value == "" }
  var number: Int? { value.scalarText?.wholeNumber }
  var flag: Bool? { value.scalarText.flatMap { Bool($0.lowercased()) } }
  var isHeader: Bool { Parameters.isHeader(path[0]) }

  func isUnder(_ outer: [String]) -> Bool { path.count > outer.count && path.starts(with: outer) }

  static func all(in exchange: SavedExchange, apartFrom listPath: [String]?) -> [Leaf] {
    let headers = exchange.headers.filter { header in
      let words = Words(header.name)
      return header.name.isToken && !header.name.lowercased().includes("ratelimit") && words.meets(Lexicon.telling)
        && (!words.has("token") || words.has("page", "pagination", "next", "continuation"))
        && !words.has("rate", "concurrency", "modified", "content", "access", "quota", "auth")
    }
    return leaves(of: exchange.body, at: [], apartFrom: listPath).filter { !isAside($0.path, from: listPath ?? []) }
      + exchange.linkRelations.map { Leaf(path: [linkHeader, $0.name], value: .string($0.url)) }
      + headers.map { Leaf(path: ["header:" + $0.name], value: .string($0.value)) }
  }

  /// What an element of a list of links leads to, such as "next". Nil if it is no link.
  static func relation(of element: JSON) -> String? {
    guard element.members?.contains(where: { Words($0.key).meets(Lexicon.links) }) == true else { return nil }
    return relationKeys.lazy.compactMap { element[$0]?.scalarText }.first.map { name in
      Direction(Words(name))?.rawValue ?? name
    }
  }

  /// An object such as DynamoDB's `LastEvaluatedKey` is one value.
  static func isKey(_ path: [String]) -> Bool {
    path.last.map { Words($0) }.map { $0.has("key") && Direction($0) == .next } == true
  }

  /// Whether a value is of something other than the list: a quota, an owner, or another field of a GraphQL query.
  private static func isAside(_ path: [String], from listPath: [String]) -> Bool {
    let shared = zip(path, listPath).prefix { $0 == $1 }.count
    if listPath.first == "data", ["edges", "nodes"].contains(listPath.last) { return shared < listPath.count - 1 }
    return path.dropLast().dropFirst(shared).map { Words($0) }.contains { words in
      words.meets(Lexicon.quotas) || Lexicon.owners.contains(words.last) && !words.isAboutPaging()
    }
  }

  private static func leaves(of value: JSON, at path: [String], apartFrom listPath: [String]?) -> [Leaf] {
    guard path != listPath else { return [] }
    if let members = value.members, !isKey(path) {
      return members.flatMap { leaves(of: $0.value, at: path + [$0.key], apartFrom: listPath) }
    }
    // Some APIs put each link in an array, which is empty where there is none.
    if let elements = value.elements, elements.count <= 1, elements.allSatisfy({ Target($0) != nil }),
      Words(path.dropLast().last ?? "").isAboutPaging(),
      Direction(Words(path.last ?? "")) != nil
    {
      return [Leaf(path: path, value: elements.first ?? .null)]
    }
    guard let elements = value.elements, elements.contains(where: { $0.members != nil }) else {
      return path.isEmpty ? [] : [Leaf(path: path, value: value)]
    }
    guard path.last.map({ Words($0).meets(Lexicon.links) }) == true else { return [] }
    return elements.flatMap { element in
      relation(of: element).map { leaves(of: element, at: path + [$0], apartFrom: listPath) } ?? []
    }
  }
}

import PagerCore
import PagerFormats

/// A reply that a schema allows, as a stand-in for a saved page. Only its names and types mean anything.
struct SchemaEnvelope {
  private(set) var body: JSON = .null
  /// Its arrays of objects or of ids, each with the schema of an element.
  private(set) var lists: [(path: [String], element: Schemas.Plain)] = []
  private(set) var remarks: [[String]: Words] = [:]
  private(set) var examples: [[String]: JSON] = [:]
  private(set) var optional: Set<[String]> = []
  private(set) var nullable: Set<[String]> = []
  /// The first reference that could not be followed where a list may be.
  private(set) var brokenReference: String?
  private let schemas: Schemas
  private let root: Schemas.Plain
  private var fields: Int = 0
  private var isImplied: Bool = false

  private let link: JSON
  private let isShallow: Bool

  /// Most operations are not paged, and the top of their replies is enough to tell.
  init(_ schema: Schemas.Plain, schemas: Schemas, isShallow: Bool) {
    (self.schemas, root, self.isShallow) = (schemas, schema, isShallow)
    // An example may have no next page, and then its other links show the form.
    let shown = FieldPath.leaves(of: schema.example ?? .null).compactMap { Target($0.value) }.first {
      !$0.query.isEmpty
    }
    link = .string(shown.map { $0.isAbsolute ? "https://example.com/" : "/" } ?? Conventions.unknownLink)
    body = value(of: schema, at: [])
  }

  /// Some generators give the schema of one item for a list of them.
  static func isOfItem(_ schema: Schemas.Plain) -> Bool {
    let names = schema.properties.map(\.key)
    let envelopeWords = Lexicon.telling.union(Lexicon.things).union(["data"])
    return names.contains("id") && !names.contains { Words($0).isAboutPaging() && Words($0).meets(envelopeWords) }
  }

  init(listOf item: Schemas.Plain, schemas: Schemas) {
    self.init(Schemas.Plain(keys: ["type": "array"]), schemas: schemas, isShallow: true)
    (lists, isImplied) = ([([], item)], true)
  }

  /// Where the description itself shows the reply in another shape.
  func doubt(aboutListAt path: [String]) -> String? {
    if isImplied { return "that the reply is a list, although its schema is that of one item" }
    if !root.alternatives.isEmpty { return "that the reply has the first of the shapes that its schema allows" }
    let declared = root.properties.map(\.key)
    if let open = declared.first(where: {
      body[$0] == [:] && ListFinder.rank(ofListAt: [$0]) > ListFinder.rank(ofListAt: path)
    }) {
      return "that these are the items, and not what \(ListChoice.pointer(to: [open])) holds, which is not declared"
    }
    if let key = path.first, !declared.contains(key),
      lists.contains(where: { $0.path.first.map(declared.contains) == true })
    {
      return "that the items are where the example has them, and not the schema"
    }
    guard let example = root.example, example[path: path]?.elements == nil else { return nil }
    return "that the items are here, although the example has none here"
  }

  private mutating func value(of schema: Schemas.Plain, at path: [String]) -> JSON {
    fields += 1
    brokenReference = brokenReference ?? schema.brokenReference
    remarks[path] = Words(remark: schema.keys)
    examples[path] = schema.example
    if schema.isNullable { nullable.insert(path) }
    if let value = schema.keys["const"] ?? schema.keys["enum"]?.elements?.first { return value }
    switch schema.type {
    case "array":
      let element = schemas.element(of: schema)
      brokenReference = brokenReference ?? element.brokenReference
      let isOpen = element.type.isEmpty && element.brokenReference == nil
      if element.type == "object" || element.keys["enum"] == nil && (isOpen || SchemaValue(element, at: path).canBeID) {
        lists.append((path, element))
      }
      // Only a parameter shows that one of its links is to a next page.
      guard !isShallow, element.properties.contains(where: { $0.key == "rel" }),
        path.last.map({ Words($0).meets(Lexicon.links) }) == true
      else { return [] }
      return .array(["self", "next"].map { value(of: element, at: path + [$0]).merging(["rel": .string($0)]) })
    case "object":
      let name = Words(path.last ?? "")
      let isFollowed =
        !isShallow || root.properties.count == 1 || name.meets(Lexicon.telling) || name.meets(Lexicon.links)
      guard path.count < (isFollowed ? 4 : 2), fields < (isShallow ? 40 : 400) else { return [:] }
      return .object(
        schemas.fields(of: schema).compactMap { property in
          let own = path + [property.key]
          let isRequired = schema.required.contains(property.key)
          let words = Words(property.key)
          // A list of `import_errors` may be what was asked for.
          let isNamedList = property.schema.type == "array" && words.all.count > 1 && words.last == "errors"
          guard isRequired || isNamedList || !words.has("error", "errors", "warning", "warnings") else { return nil }
          if !isRequired { optional.insert(own) }
          return JSON.Member(property.key, value(of: property.schema, at: own))
        })
    case "boolean": return Words(path.last ?? "").has("ok", "success") ? true : false
    case "integer", "number": return schema.keys["minimum"].flatMap { $0.int ?? 0 > 0 ? $0 : nil } ?? 1
    case "" where ["has", "is"].contains(Words(path.last ?? "").all.first): return false
    default: return text(of: schema, at: path)
    }
  }

  /// Some APIs count in text.
  private static func isCounter(_ words: Words) -> Bool {
    let isPlace = Leaf.Direction(words) != nil || words.meets(Lexicon.links) || words.meets(Lexicon.tokens)
    return words.all == ["current", "page"]
      || !isPlace
        && (words.last == "count"
          || words.isAboutPaging() && words.has("total", "pages", "size", "limit", "per", "no", "number", "rows"))
  }

  private func text(of schema: Schemas.Plain, at path: [String]) -> JSON {
    let format = schema.keys["format"]?.string ?? ""
    let example = schema.example ?? .null
    if format == "date-time" || format == "date" { return format == "date" ? "2024-01-01" : "2024-01-01T00:00:00Z" }
    let words = Words(path.last ?? "")
    let description = Words(remark: Leaf.Direction(words) == nil ? nil : schema.keys)
    if schema.keys["pattern"] != nil, Leaf.Direction(words) == nil, !words.meets(Lexicon.tokens) {
      return SchemaValue(schema, at: path).outline.constants(1).first { $0 != .null } ?? "text"
    }
    if Self.isCounter(words), Target(example) == nil, !description.meets(Lexicon.tokens) { return "1" }
    let isNamedLink = words.meets(Lexicon.links) || Words(path.dropLast().last ?? "").meets(Lexicon.links)
    // Some APIs keep their cursors under `links`.
    let isToken = description.meets(Lexicon.tokens) || Leaf.Direction(words) != nil && example.string?.isEmpty == false
    let isDescribedLink =
      description.has("url", "uri", "link", "path") && !words.meets(Lexicon.tokens)
      && !description.meets(Lexicon.tokens.subtracting(Lexicon.next))
    let isLink =
      words.meets(Lexicon.links) || isDescribedLink || isNamedLink && (!isToken || description.has("url", "uri"))
    if let link = Target(example) { return link.isAbsolute ? "https://example.com/" : "/" }
    if ["uri", "url"].contains(format) || isLink {
      return description.all.prefix(3).contains { ["path", "relative"].contains($0) } ? "/" : link
    }
    if format == "uuid" { return "00000000-0000-4000-8000-000000000000" }
    let given = [words.isAboutPaging() ? nil : example, schema.keys["default"]].compactMap { $0?.string }
    return .string(given.first { !$0.isEmpty } ?? "text")
  }
}

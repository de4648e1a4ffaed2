import PagerCore
import PagerFormats

/// A reply that a schema allows, as a stand-in for a saved page. Only its names and types mean anything.
struct SchemaEnvelope {

  private(set) var body: JSON = .null
  /// Its arrays of objects, each with the schema of an element.
  private(set) var lists: [(path: [String], element: JSON)] = []
  private(set) var optional: Set<[String]> = []
  private(set) var nullable: Set<[String]> = []
  /// The first reference that could not be followed where a list may be.
  private(set) var brokenReference: String?
  private(set) var hasListOfValues: Bool = false
  private let schemas: Schemas
  private var fields: Int = 0

  private let depthLimit: Int
  private let fieldLimit: Int

  /// Most operations are not paged, and the top of their replies is enough to tell.
  init(_ schema: JSON, schemas: Schemas, isShallow: Bool) {
    depthLimit = isShallow ? 2 : 4
    fieldLimit = isShallow ? 40 : 400
    self.schemas = schemas
    body = value(of: schemas.plain(schema), at: [])
  }

  private mutating func value(of schema: Schemas.Plain, at path: [String]) -> JSON {
    fields += 1
    brokenReference = brokenReference ?? schema.brokenReference
    if schema.isNullable { nullable.insert(path) }
    if let value = schema.keys["const"] ?? schema.keys["enum"]?.elements?.first { return value }
    switch schema.type {
    case "array":
      let element = schemas.plain(schema.keys["items"] ?? [:])
      brokenReference = brokenReference ?? element.brokenReference
      if element.type == "object" {
        lists.append((path, schema.keys["items"] ?? [:]))
      } else if element.brokenReference == nil {
        hasListOfValues = true
      }
      guard element.properties.contains(where: { $0.key == "rel" }),
        path.last.map({ Words($0).meets(Lexicon.links) }) == true
      else { return [] }
      return .array(["self", "next"].map { value(of: element, at: path + [$0]).merging(["rel": .string($0)]) })
    case "object":
      guard path.count < depthLimit, fields < fieldLimit else { return [:] }
      return .object(
        schema.properties.compactMap { property in
          let own = path + [property.key]
          let isRequired = schema.required.contains(property.key)
          guard isRequired || !Words(property.key).has("error", "errors", "warning", "warnings") else { return nil }
          if !isRequired { optional.insert(own) }
          return JSON.Member(property.key, value(of: schemas.plain(property.value), at: own))
        })
    case "boolean": return Words(path.last ?? "").has("ok", "success") ? true : false
    case "integer", "number": return schema.keys["minimum"].flatMap { $0.int ?? 0 > 0 ? $0 : nil } ?? 1
    default: return text(of: schema, at: path)
    }
  }

  private func text(of schema: Schemas.Plain, at path: [String]) -> JSON {
    let format = schema.keys["format"]?.string ?? ""
    let example = schema.keys["example"] ?? schema.keys["examples"]?.elements?.first ?? .null
    if format == "date-time" || format == "date" { return format == "date" ? "2024-01-01" : "2024-01-01T00:00:00Z" }
    let words = Words(path.last ?? "")
    let description = Words(Leaf.Direction(words) == nil ? "" : schema.keys["description"]?.string ?? "")
    let isNamedLink = words.meets(Lexicon.links) || Words(path.dropLast().last ?? "").meets(Lexicon.links)
    let isDescribedLink =
      description.has("url", "uri", "link") && !words.meets(Lexicon.tokens) && !description.meets(Lexicon.tokens)
    if let link = Target(example) { return link.isAbsolute ? "https://example.com/" : "/" }
    if ["uri", "url"].contains(format) || isNamedLink || isDescribedLink { return "https://example.com/" }
    if format == "uuid" { return "00000000-0000-4000-8000-000000000000" }
    return schema.keys["default"].flatMap { $0.string?.isEmpty == false ? $0 : nil } ?? "text"
  }
}

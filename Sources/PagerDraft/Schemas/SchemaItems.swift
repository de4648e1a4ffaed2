import PagerCore
import PagerFormats

/// Writes the template of items that are valid under a schema.
struct SchemaItems {
  /// Real descriptions nest without end. Past these, only what is required is made.
  private static let optionalDepth: Int = 3
  private static let optionalFields: Int = 120
  private static let depthLimit: Int = 12
  private static let fieldLimit: Int = 3000

  private let schemas: Schemas
  private var allowsNull: Bool = true
  private var fields: Int = 0
  private var candidates: [(path: [String], schema: Schemas.Plain)] = []

  init(_ schemas: Schemas) { self.schemas = schemas }

  /// The template of any reply, with nothing null that need not be.
  mutating func reply(_ schema: Schemas.Plain) -> Outline {
    allowsNull = false
    return outline(of: schema, at: [], within: [], isInList: false)
  }

  mutating func item(_ schema: Schemas.Plain, list: Words) -> ItemDraft {
    var schema = schema
    if schema.type.isEmpty { schema.keys["type"] = "object" }
    guard schema.type == "object" else {
      return ItemDraft(
        outline: Outline(members: [("id", SchemaValue(schema, at: ["id"]).id)]), idPath: ["id"], doubt: nil)
    }
    var outline = outline(of: schema, at: [], within: [], isInList: false)
    let ranked = Ballot(candidates) { ItemDraft.signs(ofID: $0.path, list: list) }
    let id = ranked.winner ?? candidates.first { $0.path.count == 1 }
    let idPath = id?.path ?? [outline[path: ["id"]] == nil ? "id" : "mock_id"]
    outline[path: idPath[...]] = id.map { SchemaValue($0.schema, at: $0.path).id } ?? Outline("{{n}}")
    let doubt =
      id == nil ? "no field can tell the items apart, so this one is added" : "that it differs from item to item"
    return ItemDraft(outline: outline, idPath: idPath, doubt: ranked.isSound ? nil : doubt)
  }

  private mutating func outline(of schema: Schemas.Plain, at path: [String], within outer: [String], isInList: Bool)
    -> Outline
  {
    fields += 1
    if let reference = schema.brokenReference, schema.type.isEmpty {
      return Outline(
        schema.isNullable ? .null : [:],
        doubt: "its schema is \(Wording.quoted(reference.pieces(separator: "/").last ?? "")), which is not in this file"
      )
    }
    if schema.keys["const"] != nil || schema.keys["enum"] != nil { return SchemaValue(schema, at: path).outline }
    let isCut = path.count >= Self.depthLimit || fields > Self.fieldLimit || outer.count > Self.depthLimit * 4
    let repeats = schema.references.contains(where: outer.contains)
    switch schema.type {
    case "array":
      let element = schemas.element(of: schema)
      let least = min(max(schema.keys["minItems"]?.int ?? 0, 0), 10)
      if let places = schema.keys["prefixItems"]?.elements, !isCut, !repeats {
        return Outline(
          elements: places.map {
            outline(of: schemas.plain($0), at: path + [""], within: outer + schema.references, isInList: true)
          })
      }
      let isWanted =
        least > 0
        || (isRoomLeft(at: path) && !element.references.contains(where: outer.contains) && schema.keys["maxItems"] != 0)
      guard isWanted, !isCut, !repeats else { return Outline([]) }
      if least > 1, schema.keys["uniqueItems"] == true, !["object", "array"].contains(element.type) {
        return Outline(elements: SchemaValue(element, at: path).distinct(least))
      }
      let one = outline(of: element, at: path, within: outer + schema.references + [""], isInList: true)
      return Outline(elements: Array(repeating: one, count: outer.count > 6 ? 1 : max(least, 1)))
    case "object":
      if schema.isNullable, !path.isEmpty, repeats || isCut || allowsNull && !isRoomLeft(at: path) {
        return Outline(.null)
      }
      guard !isCut else {
        return Outline([:], doubt: schema.required.isEmpty ? nil : "cut short, although it has required fields")
      }
      let inner = outer + schema.references
      let properties = schemas.fields(of: schema).filter { $0.schema.keys["writeOnly"] != true }
      return Outline(
        members: properties.compactMap { key, property in
          let isNested = ["object", "array"].contains(property.type)
          let isWanted =
            path.isEmpty && !isNested
            || (!repeats && isRoomLeft(at: path)
              && !property.references.contains(where: { isNested && inner.contains($0) }))
          guard schema.required.contains(key) || isWanted else { return nil }
          return (key, outline(of: property, at: path + [key], within: inner, isInList: isInList))
        }, doubt: schema.hasOtherVariants ? "of the kinds that the schema allows here, only the first is made" : nil)
    default:
      let value = SchemaValue(schema, at: path)
      if !isInList, path.count <= 3, value.canBeID, ItemDraft.isNameable(path) { candidates.append((path, schema)) }
      var outline = value.outline
      if !allowsNull { outline.dropNulls() }
      return outline
    }
  }

  private func isRoomLeft(at path: [String]) -> Bool { path.count < Self.optionalDepth && fields < Self.optionalFields }
}

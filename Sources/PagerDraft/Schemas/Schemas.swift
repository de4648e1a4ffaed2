import PagerFormats

/// Follows the references of one description, and makes each schema plain. Nothing outside the file is ever read.
final class Schemas {
  /// A schema with no `$ref`, `allOf`, `oneOf` or `anyOf` at its top.
  struct Plain {
    var keys: JSON = [:]
    var properties: [JSON.Member] = []
    var required: Set<String> = []
    var isNullable: Bool = false
    /// Null is one of its variants, so it is allowed beside an enum that does not list it.
    var hasNullVariant: Bool = false
    /// Whether it is the first of several kinds of object.
    var hasOtherVariants: Bool = false
    /// The variants that it is not.
    var alternatives: [JSON] = []
    /// Those that were followed to get here, by which recursion shows.
    var references: [String] = []
    /// One that leads out of the file, or nowhere.
    var brokenReference: String?

    var example: JSON? { (keys["example"] ?? keys["examples"]?.elements?.first).flatMap { $0 == .null ? nil : $0 } }

    var type: String {
      if let type = keys["type"]?.string { return type }
      if keys["items"] != nil, example == nil { return "array" }
      guard properties.isEmpty, keys["additionalProperties"] == nil else { return "object" }
      switch example ?? .null {
      case .null: return ""
      case .bool: return "boolean"
      case .number: return example?.int == nil ? "number" : "integer"
      case .string: return "string"
      case .array: return "array"
      case .object: return "object"
      }
    }

    /// With what an example of the whole has in its place, which is nearer to the truth than a shared schema's own.
    func showing(_ value: JSON?) -> Plain {
      guard let value, value != .null, example == nil || keys["pattern"] == nil else { return self }
      var plain = self
      plain.keys["example"] = value
      return plain
    }
  }

  private static let depthLimit: Int = 24

  private let document: JSON
  private var targets: [String: JSON?] = [:]
  private var known: [String: Plain] = [:]
  private var open: Set<String> = []

  init(_ document: JSON) { self.document = document }

  /// A parameter, response or path that may be a reference. Nil if that cannot be followed.
  func resolved(_ value: JSON) -> JSON? {
    var value = value
    for _ in 0..<Self.depthLimit {
      guard let reference = value["$ref"]?.string else { return value }
      guard let target = target(of: reference) else { return nil }
      value = target
    }
    return nil
  }

  func required(_ value: JSON) throws -> JSON {
    guard let value = resolved(value) else { throw Self.mistake(referringTo: value["$ref"]?.string ?? "#") }
    return value
  }

  static func mistake(referringTo reference: String) -> InputError {
    let file = Wording.quoted(reference.text(before: "#"))
    return InputError(
      reference.hasPrefix("#")
        ? "it refers to something that the description does not have"
        : "it refers to another file or a URL, \(file), which is never fetched; bundle the description into one file")
  }

  /// An object's fields. Its example shows their values, as does an extension that has their keys; and an example
  /// may show fields that the schema leaves open.
  func fields(of schema: Plain) -> [(key: String, schema: Plain)] {
    let extensions = (schema.keys.members ?? []).filter { $0.key.hasPrefix("x-") }.map(\.value)
    let shown = extensions.flatMap { ($0.elements?.first ?? $0).members ?? [] }.filter { $0.value.string != nil }
    let given = schema.example?.members ?? []
    let values = Dictionary((shown + given).map { ($0.key, $0.value) }) { $1 }
    // Generated examples also have the fields of a part at their top.
    let inner = given.isEmpty ? [] : schema.properties.flatMap { plain($0.value).properties }
    let (known, others) = (Set((schema.properties + inner).map(\.key)), schema.keys["additionalProperties"])
    let isOpen = others != false && !schema.hasOtherVariants
    let declared =
      schema.properties + given.filter { isOpen && !known.contains($0.key) }.map { JSON.Member($0.key, others ?? [:]) }
    return declared.map { ($0.key, plain($0.value).showing(values[$0.key])) }
  }

  func element(of schema: Plain) -> Plain {
    plain(schema.keys["items"] ?? [:]).showing(schema.example?.elements?.first)
  }

  static func wholeMaximum(of keys: JSON) -> Int? {
    let bound = keys["exclusiveMaximum"]?.looseInt ?? keys["maximum"]?.looseInt
    return bound.map { [nil, false].contains(keys["exclusiveMaximum"]) ? $0 : max($0, 1) - 1 }
  }

  /// Of several variants, it takes the first that is not null.
  func plain(_ schema: JSON) -> Plain {
    var result = schema["$ref"]?.string.map(plain(referredTo:)) ?? Plain()
    for part in schema["allOf"]?.elements ?? [] { merge(plain(part), into: &result) }
    for variants in ["oneOf", "anyOf"].compactMap({ schema[$0]?.elements }) {
      let filled = variants.filter { variant in
        let own = resolved(variant) ?? variant
        return own["type"] != "null" && own["enum"] != [.null] && own["enum"] != [""]
      }
      if variants.contains(where: { resolved($0)?["type"] == "null" || resolved($0)?["enum"] == [.null] }) {
        result.isNullable = true
        result.hasNullVariant = true
      }
      if filled.count > 1, variants.contains(where: { $0["$ref"] != nil }) { result.hasOtherVariants = true }
      // An object with no fields stands for an empty reply.
      guard let first = filled.first(where: { $0 != ["type": "object"] }) ?? filled.first else { continue }
      result.alternatives += filled.filter { $0 != first }
      merge(plain(first), into: &result)
      guard let name = schema[path: ["discriminator", "propertyName"]]?.string, let reference = first["$ref"]?.string
      else { continue }
      let mapped = schema[path: ["discriminator", "mapping"]]?.members?.first { $0.value.string == reference }?.key
      let own = result.properties.first { $0.key == name }.map { plain($0.value).keys }
      guard own?["enum"]?.elements?.count != 1, own?["const"] == nil else { continue }
      let value = mapped ?? reference.pieces(separator: "/").last ?? ""
      result.properties = result.properties.filter { $0.key != name } + [JSON.Member(name, ["const": .string(value)])]
    }
    var own = Plain(
      properties: schema["properties"]?.members ?? [],
      required: Set((schema["required"]?.elements ?? []).compactMap(\.string)))
    own.keys = .object(
      (schema.members ?? []).filter {
        !["$ref", "allOf", "oneOf", "anyOf", "properties", "required", "title"].contains($0.key)
      })
    if let types = schema["type"]?.elements {
      own.keys["type"] = types.first { $0 != "null" } ?? "null"
      own.isNullable = types.contains("null")
    }
    if schema["nullable"] == true || schema["x-nullable"] == true { own.isNullable = true }
    merge(own, into: &result)
    return result
  }

  private func plain(referredTo reference: String) -> Plain {
    if let plain = known[reference] { return plain }
    guard let target = target(of: reference) else { return Plain(brokenReference: reference) }
    // A variant often includes the schema that lists it.
    guard open.count < Self.depthLimit, open.insert(reference).inserted else {
      return Plain(properties: target["properties"]?.members ?? [], references: [reference])
    }
    var plain = plain(target)
    open.remove(reference)
    plain.references = Array(Set(plain.references + [reference]))
    known[reference] = plain
    return plain
  }

  private func merge(_ part: Plain, into whole: inout Plain) {
    // The later narrows the earlier, whose `const` may be only the first of its variants.
    if part.keys["enum"] != nil { whole.keys["const"] = nil }
    let example = part.keys["example"]
    whole.keys = whole.keys.merging(part.keys)
    if example != nil { whole.keys["example"] = example }
    whole.required.formUnion(part.required)
    whole.isNullable = whole.isNullable || part.isNullable
    whole.hasNullVariant = whole.hasNullVariant || part.hasNullVariant
    whole.hasOtherVariants = whole.hasOtherVariants || part.hasOtherVariants
    whole.alternatives = Array((whole.alternatives + part.alternatives).prefix(8))
    whole.references += part.references
    whole.brokenReference = whole.brokenReference ?? part.brokenReference
    guard !whole.properties.isEmpty else {
      whole.properties = part.properties
      return
    }
    for property in part.properties {
      guard let index = whole.properties.firstIndex(where: { $0.key == property.key }) else {
        whole.properties.append(property)
        continue
      }
      // The later narrows the earlier, unless it is of another kind.
      let isOther = ["$ref", "items", "oneOf", "anyOf"].contains { property.value[$0] != nil }
      whole.properties[index].value =
        isOther ? property.value : ["allOf": [whole.properties[index].value, property.value]]
    }
  }

  private func target(of reference: String) -> JSON? {
    if let target = targets[reference] { return target }
    let steps = (URLText.decode(reference, plusIsSpace: false) ?? reference).pieces(separator: "/").dropFirst().map(
      JSON.unescapingPointer)
    let target = steps.reduce(reference.hasPrefix("#/") ? document : nil) { $0?[step: $1] }
    targets[reference] = target
    return target
  }
}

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
    /// Those that were followed to get here, by which recursion shows.
    var references: [String] = []
    /// One that leads out of the file, or nowhere.
    var brokenReference: String?

    var type: String {
      keys["type"]?.string
        ?? (keys["items"] != nil ? "array" : !properties.isEmpty || keys["additionalProperties"] != nil ? "object" : "")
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
      guard let first = filled.first else { continue }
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
    whole.keys = whole.keys.merging(part.keys)
    whole.required.formUnion(part.required)
    whole.isNullable = whole.isNullable || part.isNullable
    whole.hasNullVariant = whole.hasNullVariant || part.hasNullVariant
    whole.hasOtherVariants = whole.hasOtherVariants || part.hasOtherVariants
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
      // The later narrows the earlier, unless it only adds a remark.
      let isWhole = ["type", "$ref", "items", "allOf", "oneOf", "anyOf", "properties"].contains {
        property.value[$0] != nil
      }
      whole.properties[index].value = isWhole ? property.value : whole.properties[index].value.merging(property.value)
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

extension JSON {
  /// Generators of descriptions also write 100 as `100.0` and as `"100"`.
  var looseInt: Int? { scalarText.flatMap(Double.init).flatMap { Int(exactly: $0) } }
}

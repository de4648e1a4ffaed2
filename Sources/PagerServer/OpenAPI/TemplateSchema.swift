import PagerCore
import PagerFormats

/// The JSON Schema of what a template can give.
struct TemplateSchema {
  let paging: Paging?
  /// A reference to the schema of the endpoint's items.
  let item: JSON
  /// The endpoint's `each`.
  var additions: BodyTemplate?

  func schema(of shape: BodyTemplate.Shape) -> JSON {
    switch shape {
    case .constant(let value): return ObservedSchema([value]).json
    case .text(let text): return schema(of: text)
    case .list(let shapes):
      return ["type": "array", "items": shapes.isEmpty ? [:] : ["anyOf": .array(shapes.map(schema(of:)))]]
    case .map(let members):
      let required = members.filter { !Self.mayBeLeftOut($0.value) }
      return [
        "type": "object", "properties": .object(members.map { JSON.Member($0.key, schema(of: $0.value)) }),
        "required": .strings(required.map(\.key)),
      ]
    case .choice(_, let chosen, let otherwise):
      return otherwise.map { ["anyOf": [schema(of: chosen), schema(of: $0)]] } ?? schema(of: chosen)
    }
  }

  /// Of a position as a body has it.
  var position: JSON { ["type": .strings(positionTypes)] }

  private var positionTypes: [String] {
    switch paging?.key?.form {
    case .array: ["array"]
    case .object: ["object"]
    case .value: ["string", "number", "boolean"]
    case nil:
      paging?.strategy == .cursor ? ["string"] : paging?.strategy == .keyset ? ["string", "number"] : ["integer"]
    }
  }

  private static func mayBeLeftOut(_ shape: BodyTemplate.Shape) -> Bool {
    switch shape {
    case .text(let text): text.placeholders.contains(where: \.isOptional)
    case .choice(_, _, let otherwise): otherwise.map(mayBeLeftOut) ?? true
    case .constant, .list, .map: false
    }
  }

  private func list(of element: JSON) -> JSON {
    ["type": "array", "items": additions.map { ["allOf": [element, schema(of: $0.shape)]] } ?? element]
  }

  private func schema(of text: TextTemplate) -> JSON {
    guard let placeholder = text.sole, !placeholder.isString else { return ["type": "string"] }
    func either(_ types: [String]) -> JSON { ["type": .strings(types + (placeholder.isOptional ? [] : ["null"]))] }
    switch placeholder.name {
    case .item: return item
    case .items: return list(of: item)
    case .ids: return ["type": "array", "items": ["type": ["string", "number"]]]
    case .edges:
      let edge: JSON = [
        "type": "object", "properties": ["cursor": ["type": "string"], "node": item], "required": ["cursor", "node"],
      ]
      return list(of: edge)
    case .count, .total, .remaining, .totalPages, .size, .page, .offset, .status, .resetEpoch:
      return ["type": "integer"]
    case .from, .to, .focusIndex, .retryAfter: return either(["integer"])
    case .next, .prev, .first, .last, .startCursor, .endCursor: return either(positionTypes)
    case .position: return position
    case .focusID: return either(["string", "number"])
    case .nextURL, .prevURL, .firstURL, .lastURL, .link, .errorParam, .errorValue: return either(["string"])
    case .range, .token, .selfURL, .origin, .path, .code, .message: return ["type": "string"]
    case .hasMore, .hasNext, .hasPrev, .isFirst, .isLast, .isEmpty: return ["type": "boolean"]
    case .param: return either([placeholder.isInteger ? "integer" : "string"])
    }
  }
}

import PagerFormats

/// A template's string: fixed text and placeholders.
package struct TextTemplate: Sendable {
  package enum Part: Sendable {
    case text(String)
    case value(Placeholder, isInQuery: Bool)
  }

  package let parts: [Part]

  init(_ node: Node, scope: Placeholder.Scope) throws {
    var (isURL, isInQuery) = (false, false)
    parts = try InputError.locating(at: node.place) {
      try TemplateText.parse(node.text()).map { part in
        switch part {
        case .text(let text):
          isURL = isURL || text.includes("://") || text.hasPrefix("/") || text.hasPrefix("</")
          if let last = text.utf8.last(where: { $0.isOne(of: "?> ") }) { isInQuery = isURL && last == "?" }
          return .text(text)
        case .call(let call):
          let placeholder = try Placeholder(call, scope: scope)
          isURL = isURL || placeholder.name == .origin || placeholder.name == .path
          return .value(placeholder, isInQuery: isInQuery)
        }
      }
    }
    if parts.count > 1, let whole = placeholders.first(where: { $0.compound != nil }), let compound = whole.compound {
      throw node.mistake("{{\(whole.name.rawValue)}} is \(compound), and must be the whole value")
    }
  }

  package var placeholders: [Placeholder] {
    parts.compactMap { if case .value(let value, _) = $0 { value } else { nil } }
  }

  /// The placeholder, when the string is exactly one and so takes its type.
  package var sole: Placeholder? { if parts.count == 1, case .value(let value, _) = parts[0] { value } else { nil } }

  /// The text, when it has no placeholder.
  package var constant: String? {
    placeholders.isEmpty ? parts.map { if case .text(let fixed) = $0 { fixed } else { "" } }.joined() : nil
  }

  /// Nil when an optional placeholder has no value, so the key or header is left out.
  func value(in values: ReplyValues) -> TemplateValue? {
    if let sole {
      let value = values[sole]
      if case .none = value, sole.isOptional { return nil }
      return sole.isString ? .text(value.text ?? "") : value
    }
    var text = ""
    for part in parts {
      switch part {
      case .text(let fixed): text += fixed
      case .value(let placeholder, let isInQuery):
        guard let value = values[placeholder].text ?? (placeholder.isOptional ? nil : "") else { return nil }
        text += isInQuery ? URLText.encode(value) : value
      }
    }
    return .text(text)
  }
}

enum TemplateValue {
  case none
  case int(Int)
  case bool(Bool)
  case text(String)
  case json(JSON)
  /// An array or an object, with its spelling inside text.
  case compound(JSON, text: String)

  init(_ number: Int?) { self = number.map(Self.int) ?? .none }

  init(_ text: String?) { self = text.map(Self.text) ?? .none }

  var text: String? {
    switch self {
    case .none: nil
    case .int(let number): String(number)
    case .bool(let flag): String(flag)
    case .text(let text), .compound(_, let text): text
    case .json(let value): value.scalarText
    }
  }

  /// What `$if` asks. A parameter is always text.
  var isTrue: Bool { text.map { !$0.isEmpty && $0 != "false" } ?? false }

  func write(to writer: inout ByteWriter) {
    switch self {
    case .none: writer.append("null")
    case .int(let number): writer.append(decimal: number)
    case .bool(let flag): writer.append(flag ? "true" : "false")
    case .text(let text): writer.append(jsonString: text)
    case .json(let value), .compound(let value, _): value.write(to: &writer)
    }
  }
}

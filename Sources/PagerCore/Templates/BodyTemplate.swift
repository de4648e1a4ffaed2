import PagerFormats

/// A reply's body, compiled to runs of bytes with values between them.
package struct BodyTemplate: Sendable {
  /// The body as it was written, for describing it.
  package indirect enum Shape: Sendable {
    case constant(JSON)
    case text(TextTemplate)
    case list([Shape])
    case map([(key: String, value: Shape)])
    /// An object with `$if`. With no `$else`, it may be left out.
    case choice(Placeholder, Shape, otherwise: Shape?)

    /// Whether a page's items are sure to be in it.
    var alwaysHasItems: Bool {
      switch self {
      case .constant: false
      case .text(let text): text.sole?.isList == true
      case .list(let shapes): shapes.contains(where: \.alwaysHasItems)
      case .map(let members): members.contains(where: \.value.alwaysHasItems)
      case .choice(let condition, _, let otherwise) where condition.name == .isEmpty: otherwise?.alwaysHasItems == true
      case .choice(let condition, let shape, let otherwise):
        shape.alwaysHasItems
          && ([.items, .edges, .ids, .from, .to, .startCursor, .endCursor].contains(condition.name)
            || otherwise?.alwaysHasItems == true)
      }
    }

    var placeholders: [Placeholder] {
      switch self {
      case .constant: []
      case .text(let text): text.placeholders
      case .list(let shapes): shapes.flatMap(\.placeholders)
      case .map(let members): members.flatMap(\.value.placeholders)
      case .choice(let condition, let shape, let otherwise):
        [condition] + shape.placeholders + (otherwise?.placeholders ?? [])
      }
    }
  }

  private enum Step {
    case bytes([UInt8])
    /// A comma, unless everything before it in its object or array was left out.
    case separator
    /// `key` holds the quoted key and its colon. It is written only if there is a value.
    case value(TextTemplate, key: [UInt8])
    case list(Placeholder.Name)
    indirect case choice(Placeholder, [Step], otherwise: [Step])
  }

  package let shape: Shape
  private var steps: [Step] = []

  init(_ node: Node, scope: Placeholder.Scope) throws {
    var shape = try Self.shape(of: node, scope: scope)
    // A whole body has nothing to be left out of.
    if case .choice(let condition, let inner, nil) = shape {
      shape = .choice(condition, inner, otherwise: .constant(.null))
    }
    self.shape = shape
    Self.compile(shape, key: [], into: &steps)
  }

  /// The places of `$if` and `$else` keys that do nothing, for want of a lone placeholder.
  static func idleConditions(in node: Node) -> [Place] {
    var own = (node["$if"] ?? node["$else"]).map { [$0.place] } ?? []
    if let parts = try? node["$if"].map({ try TemplateText.parse($0.text()) }), parts.count == 1, case .call = parts[0]
    {
      own = []
    }
    return own + (node.elements ?? node.entries?.map(\.value) ?? []).flatMap(idleConditions)
  }

  /// Whether the list is the whole body.
  var isBareList: Bool { if case .text(let text) = shape { text.sole?.isList == true } else { false } }

  /// `isJSON` is false under another content type, where a body that is one string is sent without quotes.
  func render(_ values: ReplyValues, isJSON: Bool) throws -> [UInt8] {
    if !isJSON, !isBareList {
      if case .text(let text) = shape { return Array((text.value(in: values)?.text ?? "").utf8) }
      if case .constant(.string(let text)) = shape { return Array(text.utf8) }
    }
    var writer = ByteWriter(capacity: 16 << 10)
    try Self.write(steps, with: values, to: &writer)
    return writer.bytes
  }

  func json(_ values: ReplyValues) throws -> JSON {
    var writer = ByteWriter()
    try Self.write(steps, with: values, to: &writer)
    return try JSON(parsing: writer.buffer)
  }

  private static func write(_ steps: [Step], with values: ReplyValues, to writer: inout ByteWriter) throws {
    for step in steps {
      switch step {
      case .bytes(let bytes): writer.append(bytes)
      case .separator: writer.appendSeparator()
      case .list(let form): try values.page?.writeItems(as: form, to: &writer)
      case .choice(let condition, let chosen, let otherwise):
        try write(condition.compound != nil || values[condition].isTrue ? chosen : otherwise, with: values, to: &writer)
      case .value(let text, let key):
        guard let value = text.value(in: values) else { continue }
        writer.appendSeparator()
        writer.append(key)
        value.write(to: &writer)
      }
    }
  }

  private static func shape(of node: Node, scope: Placeholder.Scope) throws -> Shape {
    switch node.content {
    case .scalar(.string):
      let text = try TextTemplate(node, scope: scope)
      return text.constant.map { .constant(.string($0)) } ?? .text(text)
    case .scalar(let value): return .constant(value)
    case .list(let nodes): return .list(try nodes.map { try shape(of: $0, scope: scope) })
    case .map(let entries):
      let members = try entries.map { (key: $0.key, value: try shape(of: $0.value, scope: scope)) }
      guard case .text(let text) = members.first(where: { $0.key == "$if" })?.value, let condition = text.sole else {
        return .map(members)
      }
      return .choice(
        condition, .map(members.filter { $0.key != "$if" && $0.key != "$else" }),
        otherwise: members.first { $0.key == "$else" }?.value)
    }
  }

  private static func compile(_ shape: Shape, key: [UInt8], into steps: inout [Step]) {
    func append(_ bytes: some Collection<UInt8>) {
      guard case .bytes(let earlier) = steps.last else { return steps.append(.bytes(Array(bytes))) }
      steps[steps.count - 1] = .bytes(earlier + bytes)
    }
    func open(with bytes: some Collection<UInt8>) {
      steps.append(.separator)
      append(key + bytes)
    }
    switch shape {
    case .constant(let value): open(with: value.bytes)
    case .text(let text) where text.sole?.isList != true: steps.append(.value(text, key: key))
    case .text(let text):
      open(with: [])
      steps.append(.list(text.sole?.name ?? .items))
    case .list(let shapes):
      open(with: "[".utf8)
      for element in shapes { compile(element, key: [], into: &steps) }
      append("]".utf8)
    case .map(let members):
      open(with: "{".utf8)
      for member in members { compile(member.value, key: JSON.string(member.key).bytes + ":".utf8, into: &steps) }
      append("}".utf8)
    case .choice(let condition, let chosen, let otherwise):
      var branches: [[Step]] = [[], []]
      compile(chosen, key: key, into: &branches[0])
      if let otherwise { compile(otherwise, key: key, into: &branches[1]) }
      steps.append(.choice(condition, branches[0], otherwise: branches[1]))
    }
  }
}

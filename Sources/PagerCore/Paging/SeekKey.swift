import PagerFormats

/// The fields whose values are a keyset's position, and how those are spelled.
package struct SeekKey: Sendable {
  package enum Form: String, CaseIterable, Sendable {
    case value, array, object
  }

  package let terms: [SortTerm]
  package let form: Form

  init(_ node: Node, form formNode: Node?, dataset: Dataset) throws {
    guard (1...Limits.keyFields).contains(node.oneOrMany.count) else {
      throw node.mistake("a key has 1 to \(Limits.keyFields) fields")
    }
    terms = try node.oneOrMany.map { try Self.term($0, dataset: dataset) }
    form = try formNode?.choice("key_as") ?? (terms.count == 1 ? .value : .array)
    if let formNode, form == .value, terms.count > 1 {
      throw formNode.mistake("a key of several fields is an array or an object")
    }
    for (index, (term, name)) in zip(terms, node.oneOrMany).enumerated() {
      guard !terms[..<index].contains(where: { $0.field == term.field }) else {
        throw name.mistake("the key names this field twice")
      }
      let isNullable = if case .nullable = term.field.template?.soleGenerator { form == .value } else { false }
      let stray = isNullable ? .null : dataset.values(of: term.field).first { !canHold($0, in: term.field) }
      guard let stray else { continue }
      throw name.mistake(
        "a key's field must be \(Self.kind(of: term.field)) in every item, and \(Wording.quoted(term.field.name)) "
          + "can be \(Wording.excerpt(stray.text, limit: 80))")
    }
  }

  // MARK: Spelling

  func values(of serial: Int, in list: LiveList) -> [JSON] { terms.map { list.value(of: $0.field, serial) } }

  /// The position as a body has it, and as a query does.
  func spell(_ values: [JSON]) -> TemplateValue {
    switch form {
    case .value: return .json(values[0])
    case .array:
      let texts = values.compactMap(\.scalarText).filter { !$0.isEmpty && !$0.includes(",") && !$0.hasPrefix("[") }
      let array = JSON.array(values)
      return .compound(array, text: texts.count == values.count ? texts.joined(separator: ",") : array.text)
    case .object:
      let object = zip(terms, values).reduce(into: [:] as JSON) { $0[path: $1.0.field.path] = $1.1 }
      return .compound(object, text: object.text)
    }
  }

  /// The values of the first fields, or of all. What came in a query or a header is a string here.
  func read(_ given: JSON, parameter: String) throws -> [JSON] {
    func refusal(_ allowed: String) -> APIError {
      var error = APIError.invalid(parameter, given.scalarText ?? given.text, allowed: allowed)
      error.code = .invalidCursor
      return error
    }
    let names = Wording.list(terms.map { Wording.printable($0.field.name) })
    let parsed = given.string.flatMap {
      $0.utf8.first?.isOne(of: "[{") == true ? try? JSON(parsing: Array($0.utf8)) : nil
    }
    let values: [JSON]
    switch form {
    case .value: values = given.elements?.count == 1 ? given.elements ?? [] : [given]
    case .array:
      let pieces = given.string?.pieces(separator: ",", keepingEmpty: true).map(JSON.string)
      values = (parsed ?? given).elements ?? pieces ?? (given.members == nil ? [given] : [])
      guard (1...terms.count).contains(values.count) else { throw refusal("a list of the values of \(names)") }
    case .object:
      values = terms.compactMap { (parsed ?? given)[path: $0.field.path] }
      guard values.count == terms.count else { throw refusal("an object with \(names)") }
    }
    return try zip(terms, values).map { term, value in
      guard let typed = typed(value, for: term.field) else {
        throw refusal(Self.kind(of: term.field) + (form == .value ? "" : " in \(Wording.printable(term.field.name))"))
      }
      return typed
    }
  }

  /// The field, if any, in which this item has a value that could not be a position.
  func misfit(in item: JSON) -> (field: String, kind: String)? {
    terms.first { !canHold($0.field.value(in: item), in: $0.field) }.map { ($0.field.name, Self.kind(of: $0.field)) }
  }

  // MARK: Seeking

  /// The rows that have these values, or the empty range where they would be.
  func rows(with values: [JSON], in view: ListView) -> Range<Int> {
    let list = view.list
    let wanted = zip(terms, values).map { $0.field.comparable($1) }
    let isTurned = view.query.isDescending != terms[0].isDescending
    func compare(_ serial: Int) -> Int {
      for (term, wanted) in zip(terms, wanted) {
        let own = term.field.comparable(list.value(of: term.field, serial))
        if own != wanted { return (own < wanted) == (term.isDescending == isTurned) ? -1 : 1 }
      }
      return 0
    }
    // Large groups of ties in a huge list are not in order of id, so an item's own key is found by its place.
    if list.source.isHuge, terms[values.count - 1].field.path == list.source.dataset.idPath,
      let serial = values.last?.scalarText.flatMap(list.serial(ofID:)), compare(serial) == 0,
      let rows = view.rows(of: list.slot(of: serial))
    {
      return rows
    }
    let start = (0..<view.count).partitionPoint { compare(view.serial(at: $0)) >= 0 }
    return start..<(start..<view.count).partitionPoint { compare(view.serial(at: $0)) > 0 }
  }

  /// The same for any spelling of these values.
  func pageKey(of values: [JSON], isBackward: Bool) -> PageKey {
    let hash = zip(terms, values).reduce(Seeded(values.count)) { hash, pair in
      if case .integer(let number) = pair.0.field.comparable(pair.1) {
        hash.with(number)
      } else {
        hash.with(pair.1.text)
      }
    }
    return PageKey(Cursor(slot: hash.below(.max)), isBackward: isBackward)
  }

  // MARK: Types

  private static func term(_ node: Node, dataset: Dataset) throws -> SortTerm {
    let name = try node.name()
    var field = try dataset.field(Node(.string(name.hasPrefix("-") ? String(name.dropFirst()) : name), at: node.place))
    // DynamoDB wraps each value in an object that names its type.
    while let members = field.sample?.members, members.count == 1 {
      field = try dataset.field(Node(.string("\(field.name).\(members[0].key)"), at: node.place))
    }
    if field.sample?.string != nil, dataset.values(of: field).allSatisfy({ $0.string.map(Field.isNumeral) ?? true }) {
      field = Field(name: field.name, path: field.path, template: field.template, sample: field.sample, isNumeral: true)
    }
    return SortTerm(field: field, isDescending: name.hasPrefix("-"))
  }

  private static func kind(of field: Field) -> String {
    if case .bool = field.sample { return "true or false" }
    return field.isNumber || field.isNumeral ? "a number" : field.isTime ? "a time" : "text"
  }

  private func canHold(_ value: JSON, in field: Field) -> Bool {
    typed(value, for: field) == value && (form != .value || value != "")
  }

  private func typed(_ value: JSON, for field: Field) -> JSON? {
    guard let text = value.scalarText else { return value == .null && form != .value ? value : nil }
    switch field.sample {
    case .number: return JSON.isNumber(text) ? .number(text) : nil
    case .bool: return Bool(text).map(JSON.bool)
    case _ where field.isNumeral: return Field.isNumeral(text) ? .string(text) : nil
    case .string: return value.string == nil || (field.isTime && Timestamp.parse(text) == nil) ? nil : value
    default: return value
    }
  }
}

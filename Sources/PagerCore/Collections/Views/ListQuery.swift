import PagerFormats

package struct SortTerm: Sendable {
  package let field: Field
  let isDescending: Bool
}

/// The filters and order that a request asks for.
package struct ListQuery: Hashable, Sendable {
  package struct Filter: Hashable, Sendable {
    package enum Operator: String, CaseIterable, Sendable {
      case equal = "="
      case unequal = "!="
      case less = "<"
      case atMost = "<="
      case greater = ">"
      case atLeast = ">="
      case contains
      case among = "in"
    }

    package let parameter: String
    package let field: Field
    package let comparison: Operator
    /// If set, the parameter holds an expression, in which the operand follows this text.
    var prefix: String?
    /// If set, the parameter holds a time that is spelled as this is, and not as the field is.
    var timeSample: String?
    /// Part of what tells one list from another, so it is exact.
    var exactOperand: ExactText = ExactText("")
    /// The operand's comma-separated parts, for `in`.
    var choices: Set<ExactText> = []

    package var operand: String { exactOperand.text }

    package var isLowerBound: Bool { comparison == .greater || comparison == .atLeast }
    package var isUpperBound: Bool { comparison == .less || comparison == .atMost }
    package var isRange: Bool { isLowerBound || isUpperBound }
    /// A file's times can also be filtered by what is no whole time, such as `2024-03`. They then compare as text.
    var comparesTimesAsText: Bool { field.isTime && field.template == nil && Timestamp.parse(operand) == nil }

    /// Whether this bound lets through all that another on the same side of the same field does.
    package func isAsWide(as other: Filter) -> Bool {
      let sample = field.sample ?? .null
      let (own, theirs) = (operand(toCompareWith: sample), other.operand(toCompareWith: sample))
      guard own == theirs else { return (own < theirs) == isLowerBound }
      return comparison == other.comparison || comparison == .atLeast || comparison == .atMost
    }

    package func isAt(_ value: JSON) -> Bool { field.comparable(value) == operand(toCompareWith: value) }

    package func accepts(_ value: JSON) -> Bool {
      if comparison == .among {
        return (value.elements ?? [value]).contains { choices.contains(ExactText($0.scalarText ?? $0.text)) }
      }
      if let elements = value.elements {
        let isMember = elements.contains { operand.equalsExactly($0.scalarText) }
        return comparison == .unequal ? !isMember : isMember && (comparison == .equal || comparison == .contains)
      }
      if comparison == .contains { return value.scalarText?.includes(operand) == true }
      let actual = comparesTimesAsText ? FieldValue(value) : field.comparable(value)
      let wanted = operand(toCompareWith: value)
      switch comparison {
      case .equal, .contains, .among: return actual == wanted
      case .unequal: return actual != wanted
      case _ where value == .null: return false
      case .less: return actual < wanted
      case .atMost: return actual <= wanted
      case .greater: return actual > wanted
      case .atLeast: return actual >= wanted
      }
    }

    /// The part of `positions` that it accepts, where `value` only rises or only falls along them, and has one type.
    func search(_ positions: Range<Int>, rises: Bool, like sample: JSON, value: (Int) -> FieldValue) -> Range<Int> {
      let operand = operand(toCompareWith: sample)
      let equalStart = positions.partitionPoint { rises ? value($0) >= operand : value($0) <= operand }
      let equalEnd = positions.partitionPoint { rises ? value($0) > operand : value($0) < operand }
      guard comparison != .equal else { return equalStart..<equalEnd }
      let isStrict = comparison == .less || comparison == .greater
      return (comparison == .less || comparison == .atMost) == rises
        ? positions.lowerBound..<(isStrict ? equalStart : equalEnd)
        : (isStrict ? equalEnd : equalStart)..<positions.upperBound
    }

    /// A parameter is only text, so it is read as the type of the value that it meets.
    func operand(toCompareWith value: JSON) -> FieldValue {
      switch value {
      case .number where JSON.isNumber(operand): FieldValue(.number(operand))
      case .bool: Bool(operand.lowercased()).map(FieldValue.bool) ?? .text(exactOperand)
      case .null where operand == "null": .null
      default: field.comparable(.string(operand))
      }
    }
  }

  package var filters: [Filter] = []
  /// Nil for the list's own order.
  package var sort: Field?
  package var isDescending: Bool = false
  /// The sort names the id, so no two items tie.
  var hasUniqueSort: Bool = false
  /// The order is that of the endpoint's key, which the client did not choose.
  package var isInOrderOfKey: Bool = false

  package init() {}

  package var isPlain: Bool { filters.isEmpty && sort == nil && !isDescending }

  /// The first field of the sort.
  var leadingSort: Field? { sort?.members[0] }

  /// `terms` must not be empty. Ties are in order of id anyway, so most sorts on two fields need only one index.
  mutating func sort(by terms: [SortTerm], idPath: [String]) {
    var kept: [SortTerm] = []
    for term in terms where !hasUniqueSort && !kept.contains(where: { $0.field == term.field }) {
      hasUniqueSort = term.field.path == idPath
      let isImplied = hasUniqueSort && !term.field.isNumeral && term.isDescending == kept.first?.isDescending
      if !isImplied { kept.append(term) }
    }
    isDescending = kept[0].isDescending
    sort = kept[0].field
    guard kept.count > 1 else { return }
    let name = kept.dropFirst().reduce(kept[0].field.name) { "\($0),\($1.isDescending ? "-" : "")\($1.field.name)" }
    let parts = kept.map { Field.Part(field: $0.field, isReversed: $0.isDescending != isDescending) }
    sort = Field(name: name, path: [], template: nil, sample: nil, parts: parts)
  }

  /// Stands for the query in a cursor.
  var fingerprint: Seeded {
    filters.reduce(Seeded(isDescending ? 1 : 0).with(sort?.name ?? "")) {
      $0.with($1.field.name).with($1.comparison.rawValue).with($1.operand)
    }
  }
}

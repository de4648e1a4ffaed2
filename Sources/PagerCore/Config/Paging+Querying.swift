import PagerFormats

/// The filters and order that a request's parameters stand for.
extension Paging {
  func query(value: (String) -> String?) throws -> ListQuery {
    func given(_ names: [String]) -> (name: String, value: String)? {
      names.compactMap { name in value(name).map { (name, $0) } }.first { !$0.1.isEmpty }
    }
    var query = ListQuery()
    for var filter in filters {
      guard let (name, text) = given([filter.parameter]), var operand = filter.operand(in: text) else { continue }
      if let sample = filter.timeSample {
        guard let time = filter.respelled(operand, like: sample) else {
          throw APIError.invalid(name, operand, allowed: "a time such as \(sample)")
        }
        operand = time
      }
      if filter.comparison == .among {
        filter.choices = Set(operand.pieces(separator: ",").map { ExactText($0.trimmed) })
      } else if filter.comparison != .contains, operand != "null" {
        let field = filter.field
        if field.isTime, dataset.isGenerated, Timestamp.parse(operand) == nil {
          throw APIError.invalid(name, operand, allowed: "a time such as 2024-01-31T09:30:00Z")
        }
        if field.isNumber ? !JSON.isNumber(operand) : field.isNumeral && !Field.isNumeral(operand) {
          throw APIError.invalid(name, operand, allowed: "a number")
        }
      }
      filter.exactOperand = ExactText(operand)
      query.filters.append(filter)
    }
    if let key { query.sort(by: key.terms, idPath: dataset.idPath) }
    if !sorting.fields.isEmpty, let (name, text) = given(sorting.parameters) ?? sorting.usual.map({ ("sort", $0) }) {
      if let terms = sorting.terms(in: text) ?? (sorting.ignoresJunk ? sorting.usual.flatMap(sorting.terms) : nil) {
        query.sort(by: terms, idPath: dataset.idPath)
      } else if !sorting.ignoresJunk {
        throw APIError.invalid(
          name, text, allowed: Wording.list(sorting.fields.map(\.name), "or") + ", with - before it to descend")
      }
    }
    if !sorting.orderParameters.isEmpty, let (name, text) = given(sorting.orderParameters) {
      if let isDescending = Sorting.directions[text.lowercased()] {
        query.isDescending = query.sort == nil ? isDescending != sorting.descends : isDescending
      } else if !sorting.ignoresJunk {
        throw APIError.invalid(name, text, allowed: "asc or desc")
      }
    }
    query.isInOrderOfKey = key?.terms[0].isDescending == query.isDescending
    return query
  }
}

extension ListQuery.Filter {
  /// In the field's own unit, to the millisecond.
  fileprivate func respelled(_ time: String, like sample: String) -> String? {
    let own = field.sample?.scalarText ?? ""
    let fine = !JSON.isNumber(own) ? "2000-01-01T00:00:00.000Z" : own.utf8.count <= 11 ? own + ".000" : own
    guard JSON.isNumber(time) == JSON.isNumber(sample) else { return nil }
    return TimeSpelling(of: sample)?.time(of: time).flatMap { TimeSpelling(of: fine)?.text(of: $0) }
  }

  /// After a prefix, whose spaces do not count, it ends at the quote that the prefix opens, or else with its word.
  fileprivate func operand(in text: String) -> String? {
    guard let prefix else { return text }
    let (bytes, wanted) = (Array(text.utf8), prefix.utf8.filter { !$0.isSpace })
    let marks = bytes.indices.filter { !bytes[$0].isSpace }
    let starts = 0..<max(0, marks.count - wanted.count)
    guard
      let start = starts.first(where: { start in wanted.indices.allSatisfy { bytes[marks[start + $0]] == wanted[$0] } })
    else { return nil }
    let quote = wanted.last.flatMap { $0.isOne(of: "'\"") ? $0 : nil }
    let rest = bytes[marks[start + wanted.count]...]
    return String(utf8: rest.prefix { quote == nil ? !$0.isOne(of: " )") : $0 != quote })
  }
}

extension Paging.Sorting {
  static let directions: [String: Bool] = ["asc": false, "ascending": false, "desc": true, "descending": true]

  /// Reads `score,-id` or `score asc, id desc`. A name that has a comma or a space of its own wins.
  func terms(in text: String) -> [SortTerm]? {
    func named(_ name: String, isDescending: Bool) -> SortTerm? {
      fields.first { $0.name == name }.map { SortTerm(field: $0.field, isDescending: isDescending) }
    }
    func term(_ word: String) -> SortTerm? {
      if word.hasPrefix("-") { return named(String(word.dropFirst()), isDescending: true) }
      if let plain = named(word, isDescending: descends) { return plain }
      let parts = word.pieces(separator: " ")
      guard parts.count == 2, let isDescending = Self.directions[parts[1].lowercased()] else { return nil }
      return named(parts[0], isDescending: isDescending)
    }
    if let whole = term(text) { return [whole] }
    let words = text.pieces(separator: ",", keepingEmpty: true)
    let terms = words.compactMap { term($0) ?? term($0.trimmed) }
    return terms.count == words.count && terms.count > 1 ? terms : nil
  }
}

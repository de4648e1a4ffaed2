import PagerCore
import PagerFormats

/// The filters and the sort of a drafted list: the parameters that plainly name a field of its items.
struct QueryDraft {
  private struct ItemField {
    let path: [String]
    let template: JSON

    var name: String { path.joined(separator: ".") }
    var isTime: Bool { ValueGuess.isTime(template) }
    /// Enough of them to show each choice of an enum.
    var values: [JSON] { Outline(template).constants(200).filter { $0 != .null }.uniqued() }
  }

  private static let bounds: [String: String] = [
    "gt": ">", "after": ">", "gte": ">=", "ge": ">=", "since": ">=", "from": ">=", "min": ">=", "start": ">=",
    "lt": "<",
    "before": "<", "lte": "<=", "le": "<=", "until": "<=", "to": "<=", "max": "<=", "end": "<=",
  ]
  /// Words that do not say which field is meant.
  private static let noise: Set<String> = Lexicon.set(
    "variables argument filter filters where query eq attributes fields properties data is")
  private static let timeWords: Set<String> = Lexicon.set("at on date time timestamp datetime utc ts last")
  private static let changed: Set<String> = Lexicon.set("updated update modified modification changed edited")
  private static let sortWords: Set<String> = Lexicon.set("sort sorting order ordering orderby sortby direction dir")

  private(set) var filters: [(String, Outline)] = []
  private(set) var sort: Outline?
  /// The field that says when an item last changed, if the list can be asked for changes.
  private(set) var updated: String?
  /// The names of the parameters that have a job.
  private(set) var taken: Set<String> = []
  /// For the filters that a request must have, values that let every item through.
  private(set) var example: [(name: String, value: String)] = []
  private(set) var item: Outline

  private let sample: ListSample
  private let fields: [[String]: ItemField]

  /// A list that is sought by a key has no other order.
  init(_ sample: ListSample, parameters: [Parameter], item: Outline, isSortable: Bool) {
    self.sample = sample
    self.item = item
    let plain = item.leaves.filter { $0.path.count <= 3 && ItemDraft.isNameable($0.path) && $0.value.scalarText != nil }
      .sorted { $0.path.count < $1.path.count }.map(ItemField.init)
    fields = Dictionary(plain.map { (Self.meaning(of: $0.path, isTime: $0.isTime), $0) }) { first, _ in first }
    let own = parameters.filter { !Parameters.isHeader($0.name) }.grouped(by: \.name).map(\.members)
    if isSortable { findSort(in: own, usual: plain.filter { $0.path.count == 1 }) }
    for sent in own where !taken.contains(sent[0].name) { findFilter(sent) }
  }

  /// What `updated_at`, `lastModified` and `filter[updated]` have in common.
  private static func meaning(of names: [String], isTime: Bool) -> [String] {
    names.flatMap { Words($0).all }.filter { !noise.contains($0) && !(isTime && timeWords.contains($0)) }.map {
      changed.contains($0) ? "updated" : $0.hasPrefix("creat") && isTime ? "created" : $0
    }
  }

  private func field(named words: [String]) -> ItemField? {
    fields[Self.meaning(of: words, isTime: false)]
      ?? fields[Self.meaning(of: words, isTime: true)].flatMap { $0.isTime ? $0 : nil }
  }

  /// `sent` is one parameter: as it is declared, or in each request.
  private mutating func findFilter(_ sent: [Parameter]) {
    let parameter = sent.first { $0.value != nil } ?? sent[0]
    let words = Words(parameter.meaning ?? parameter.name).all
    if let field = field(named: words), !field.isTime {
      guard !parameter.isRequired, !parameter.isList, canEqual(field, sent) else { return }
      return add(parameter, Outline(.string(field.name)))
    }
    let bounds = words.filter { Self.bounds[$0] != nil }
    let named = words.filter { Self.bounds[$0] == nil }
    let isBare = named.isEmpty && bounds == ["since"] && parameter.isTime
    guard bounds.count == 1, let comparison = Self.bounds[bounds[0]],
      let field = field(named: isBare ? ["updated"] : named), canBound(field, comparison, sent),
      field.isTime || !parameter.isRequired
    else { return }
    let isLower = comparison.hasPrefix(">")
    let isSpelledOut = ["g", "l"].contains(where: bounds[0].hasPrefix)
    let edge = comparison.hasSuffix("=") ? "kept" : "left out"
    let own = field.isTime ? field.values.first?.scalarText.flatMap(TimeSpelling.init) : nil
    let spelling = own.map { Self.spelling(of: parameter) ?? $0 }
    var filter: JSON = ["field": .string(field.name), "op": .string(comparison)]
    if let own, let spelling, own.isEpoch || spelling.isEpoch,
      own.text(of: StandIn.time) != spelling.text(of: StandIn.time)
    {
      filter["like"] = .string(spelling.text(of: StandIn.time))
    }
    let doubt = isBare ? "that it is about \(field.name)" : "that an item with this very value is \(edge)"
    add(parameter, Outline(filter, doubt: isSpelledOut ? nil : doubt))
    guard let spelling else { return }
    if parameter.isRequired { example.append((parameter.name, spelling.text(of: isLower ? 1 << 40 : 1 << 42))) }
    guard isLower else { return }
    // A client that asked for recent items must find some.
    if sent.contains(where: { $0.text.flatMap(Self.time) ?? 0 > StandIn.time }),
      let recent = ValueGuess.time(like: sample.items.compactMap { $0[path: field.path] }, isRecent: true)
    {
      item[path: field.path[...]] = Outline(.string(recent))
    }
    guard Self.meaning(of: field.path.suffix(1), isTime: true) == ["updated"] else { return }
    updated = field.name
    item[path: field.path[...]]?.dropNulls()
  }

  private mutating func add(_ parameter: Parameter, _ filter: Outline) {
    filters.append((parameter.name, filter))
    taken.insert(parameter.name)
  }

  /// A value that the source has for it must find items in the mock, and must be that of the saved ones.
  private func canEqual(_ field: ItemField, _ sent: [Parameter]) -> Bool {
    let asked = sent.compactMap(\.text) + (sent[0].schema?["enum"]?.elements ?? []).compactMap(\.scalarText)
    let values = field.values
    let isNumber = values.first?.string == nil && Bool(values.first?.text ?? "") == nil
    guard sample.isDeclared ? !isNumber || sent[0].isNumber : !asked.isEmpty else { return false }
    let isChosen =
      field.template.string.map { !$0.includes("{{") || $0.includes("pick ") || $0.includes("bool") } != false
    return (asked.isEmpty || isChosen) && Set(asked).isSubset(of: values.compactMap(\.scalarText))
      && holds(sent[0].name, of: field) { $0 == $1 }
  }

  private func canBound(_ field: ItemField, _ comparison: String, _ sent: [Parameter]) -> Bool {
    guard let own = field.values.first else { return false }
    let isNumber = own.string == nil
    guard !sample.isDeclared else {
      return field.isTime || isNumber && (sent[0].isNumber || sent[0].isList)
    }
    // Other numbers are made up, so a saved bound would mean nothing.
    guard field.isTime, sent.compactMap(\.text).allSatisfy({ Self.time($0) != nil }) else { return false }
    return holds(sent[0].name, of: field) { value, bound in
      guard let value = Self.time(value), let bound = Self.time(bound) else { return false }
      // A bare date may stand for its whole day, in any zone.
      return comparison.hasPrefix(">") ? value >= bound - 86_400_000 : value <= bound + 2 * 86_400_000
    }
  }

  /// Whether each saved item passes the test against what its request sent.
  private func holds(_ name: String, of field: ItemField, _ test: (String, String) -> Bool) -> Bool {
    sample.pages.allSatisfy { page in
      guard let sent = page.parameters.first(where: { $0.name == name })?.text else { return true }
      return page.items.allSatisfy { test($0[path: field.path]?.scalarText ?? "", sent) }
    }
  }

  /// Nil if nothing shows how it spells a time.
  private static func spelling(of parameter: Parameter) -> TimeSpelling? {
    let isEpoch = parameter.schema?["type"] != nil && parameter.isNumber || parameter.remark.has("epoch", "unix")
    let declared =
      parameter.isDate ? "2024-01-01T00:00:00Z" : isEpoch ? StandIn.epoch(describedAs: parameter.remark) : nil
    return (parameter.text ?? declared).flatMap(TimeSpelling.init)
  }

  private static func time(_ text: String) -> Int? { TimeSpelling(of: text)?.time(of: text) }

  private mutating func findSort(in parameters: [[Parameter]], usual: [ItemField]) {
    let candidates = parameters.filter { sent in
      let words = sent[0].words.all.filter { !["by", "field", "key", "column"].contains($0) }
      return !words.isEmpty && words.allSatisfy(Self.sortWords.contains)
    }.map { sent in
      let declared = (sent[0].schema?["enum"] ?? sent[0].schema?[path: ["items", "enum"]])?.elements ?? []
      return (parameter: sent[0], words: sent.compactMap(\.text) + declared.compactMap(\.string))
    }
    let order = candidates.first { parameter, words in
      words.isEmpty
        ? parameter.words.has("direction", "dir")
          || parameter.remark.has("asc", "desc") && !parameter.remark.has("field")
        : words.allSatisfy { ["asc", "desc", "ascending", "descending"].contains($0.lowercased()) }
    }
    var sort: JSON = [:]
    if let (parameter, words) = candidates.first(where: { $0.parameter.name != order?.parameter.name }) {
      let names = words.flatMap { $0.pieces(separator: ",") }.map {
        String($0.trimmed.drop { $0 == "-" }).text(before: " ")
      }
      let known =
        words.isEmpty && sample.isDeclared
        ? usual.prefix(20).map { ($0.name, $0) }
        : names.uniqued().compactMap { name in Names.isName(name) ? field(named: [name]).map { (name, $0) } : nil }
      if !known.isEmpty {
        let arePlain = known.allSatisfy { $0 == $1.name }
        sort["param"] = .string(parameter.name)
        sort["fields"] = arePlain ? .strings(known.map(\.0)) : .object(known.map { JSON.Member($0, .string($1.name)) })
        sort["invalid"] = "default"
        if order?.parameter.schema?["default"]?.string?.lowercased() == "desc" { sort["default_order"] = "desc" }
        taken.insert(parameter.name)
      }
    }
    // Alone it turns the list around, and saved pages that descend are already turned.
    if let order, sort != [:] || sample.isDeclared || order.words.allSatisfy({ $0.lowercased().hasPrefix("asc") }) {
      sort["order_param"] = .string(order.parameter.name)
      taken.insert(order.parameter.name)
    }
    self.sort = sort == [:] ? nil : Outline(sort)
  }
}

import PagerFormats

extension Paging {
  static func readSize(_ node: Node?, strategy: Strategy, ignoresJunk: Bool) throws -> Size {
    let junk: Junk = ignoresJunk ? .ignored : .error
    guard let node else {
      return Size(parameters: [strategy == .page ? "per_page" : "limit"], junk: junk)
    }
    let sizes = 1...Limits.pageSize
    if node.scalar?.int != nil { return Size(usual: try node.integer(in: sizes)) }
    try node.allowKeys(["param", "default", "max", "min", "over", "invalid", "backward_param"])
    var size = Size()
    size.minimum = try node["min"]?.integer(in: 0...1) ?? 1
    size.junk = try node["invalid"]?.choice("invalid") ?? junk
    size.parameters = try node["param"]?.names() ?? []
    size.backwardParameters = try node["backward_param"]?.names() ?? []
    if let backward = node["backward_param"], strategy.isNumbered {
      throw backward.mistake("backward_param applies only to cursor and keyset paging; remove it")
    }
    size.maximum = try node["max"]?.integer(in: sizes) ?? size.maximum
    size.usual = try node["default"]?.integer(in: 1...size.maximum) ?? min(size.usual, size.maximum)
    size.refusesOversize = try node["over"]?.choice("over", among: ["clamp", "error"]) == "error"
    return size
  }

  static func readKey(_ endpoint: Node, dataset: Dataset) throws -> SeekKey? {
    guard let key = endpoint["key"] else {
      if let form = endpoint["key_as"] { throw form.mistake("key_as needs key") }
      return nil
    }
    if let fields = endpoint["sort"]?["fields"] {
      throw fields.mistake("a list with a key is in the order of that key; remove the sort's fields")
    }
    if let anchor = endpoint["deleted_anchor"] {
      throw anchor.mistake("deleted_anchor does not go with key, whose values need not be any item's")
    }
    return try SeekKey(key, form: endpoint["key_as"], dataset: dataset)
  }

  static func readLinks(_ node: Node) throws -> Links {
    try node.allowKeys(["omit_first", "prev_past_end"])
    return Links(
      omitsFirstPosition: try node["omit_first"]?.flag() ?? false,
      previousPastEnd: try node["prev_past_end"]?.choice("prev_past_end") ?? .last)
  }

  static func readDepthLimit(_ node: Node) throws -> DepthLimit {
    if node.entries != nil { try node.allowKeys(["rows", "over"]) }
    return DepthLimit(
      rows: try (node.entries == nil ? node : node.required("rows")).integer(in: 1...Limits.items / 2),
      isRefused: try node["over"]?.choice("over", among: ["error", "end"]) != "end")
  }

  static func readParent(_ endpoint: Node, dataset: Dataset) throws -> String? {
    let name = Wording.quoted(dataset.name)
    guard let parent = endpoint["parent"] else {
      guard dataset.parent != nil else { return nil }
      throw endpoint.mistake("\(name) has a parent; add parent: NAME, with the parameter that holds the parent's id")
    }
    guard dataset.parent != nil else { throw parent.mistake("the collection \(name) has no parent; give it one") }
    if let vary = endpoint["vary_by"] { throw vary.mistake("vary_by does not go with parent; use filters") }
    return try parent.name()
  }

  /// A filter on a field of the key compares as the key does.
  static func readFilter(_ node: Node, of entry: Node.Entry, dataset: Dataset, key: SeekKey?) throws -> ListQuery.Filter
  {
    func field(_ node: Node) throws -> Field {
      let field = try dataset.field(node)
      return key?.terms.first { $0.field.path == field.path }?.field ?? field
    }
    guard node.entries != nil else {
      return ListQuery.Filter(parameter: entry.key, field: try field(node), comparison: .equal)
    }
    try node.allowKeys(["field", "op", "prefix", "like"])
    let own = try field(node["field"] ?? Node(.string(entry.key), at: entry.place))
    let like = try node["like"]?.text()
    guard like == nil || [like, own.sample?.scalarText].allSatisfy({ $0.flatMap(TimeSpelling.init) != nil }) else {
      throw try node.required("like").mistake("like is a time as the client spells it, for a field that holds times")
    }
    return ListQuery.Filter(
      parameter: entry.key, field: own, comparison: try node["op"]?.choice("op") ?? .equal,
      prefix: try node["prefix"]?.name(), timeSample: like)
  }

  static func readSorting(_ node: Node, dataset: Dataset) throws -> Sorting {
    try node.allowKeys(["param", "fields", "order_param", "default", "default_order", "invalid"])
    var sorting = Sorting(orderParameters: try node["order_param"]?.names() ?? [])
    guard node["order_param"] == nil || node.entries?.count != 1 else { return sorting }
    let fields = try node.required("fields")
    sorting.fields =
      try fields.entries?.map { ($0.key, try dataset.field($0.value)) }
      ?? fields.oneOrMany.map { (try $0.name(), try dataset.field($0)) }
    sorting.parameters = try node["param"]?.names() ?? ["sort"]
    sorting.descends = try node["default_order"]?.choice("order", among: ["asc", "desc"]) == "desc"
    sorting.ignoresJunk = try node["invalid"]?.choice("invalid", among: ["error", "default"]) == "default"
    sorting.usual = try node["default"]?.name()
    if let usual = sorting.usual, sorting.terms(in: usual) == nil {
      _ = try node["default"]?.choice("sort", among: sorting.fields.flatMap { [$0.name, "-" + $0.name] })
    }
    return sorting
  }

  /// The parameters that filter and sort, each with what it does.
  package var queryParameters: [(name: String, meaning: String)] {
    let filtering = filters.map(\.parameter).uniqued().map { name in
      let terms = filters.filter { $0.parameter == name }.map { filter in
        "\(filter.field.name) \(filter.comparison.rawValue) "
          + (filter.prefix.map { "what follows \($0)" } ?? "this value")
      }
      return (name, "Keeps items where " + Wording.list(terms, "and"))
    }
    return filtering
      + sorting.parameters.map { ($0, "Sorts by \(Wording.list(sorting.fields.map(\.name), "or")); - descends") }
      + sorting.orderParameters.map { ($0, "asc or desc") }
      + varyBy.map { ($0, "Each value has a list of its own") }
  }
}

import PagerFormats

/// A config in data/presets, whose collection and paged endpoint bear its name.
struct Preset {
  let name: String
  private let root: Node

  init(_ name: Node) throws {
    self.name = try name.choice("preset", among: Config.presetNames)
    root = try Assets.document("presets/\(self.name).yaml")
  }

  var collection: Node { get throws { try root.required("collections").required(name) } }
  /// For a config to build on. Any further route serves the preset's other endpoints, which do not come along.
  var endpoint: Node {
    get throws {
      let whole = try root.required("endpoints").required(name)
      let path = try whole.required("path").oneOrMany[0]
      return whole.replacing("path", with: path)
    }
  }
  var endpoints: [Node.Entry] { root["endpoints"]?.entries ?? [] }

  /// An endpoint with some keys replaced. `size`, `headers` and `errors` are replaced key by key, and null removes a key.
  static func overlay(_ own: Node, on base: Node) -> Node {
    // The example's values belong to the path.
    let inherited = (base.entries ?? []).filter { own[$0.key] == nil && !($0.key == "example" && own["path"] != nil) }
    let replaced = (own.entries ?? []).filter { $0.value.scalar != .null }.map { entry in
      guard ["size", "headers", "errors"].contains(entry.key), entry.value.entries != nil, var inner = base[entry.key]
      else {
        return entry
      }
      // A lower maximum brings the inherited default down with it.
      if let most = entry.value["max"]?.scalar?.int, let usual = inner["default"]?.scalar?.int, most < usual, most > 0 {
        inner = overlay(Node(["default": .int(most)], at: entry.place), on: inner)
      }
      return Node.Entry(key: entry.key, place: entry.place, value: overlay(entry.value, on: inner))
    }
    return Node(.map(inherited + replaced), at: own.place)
  }

  /// An endpoint without the filters and sorts whose field these items lack, or whose parameter `own` has a use for.
  static func fit(_ base: Node, to dataset: Dataset, under own: Node) -> Node {
    func names(_ nodes: [Node?]) -> [String] { nodes.flatMap { (try? $0?.names()) ?? [] } }
    func sortNames(_ sort: Node?) -> [String] {
      names([sort?["param"], sort?["order_param"]]) + (sort?["fields"] != nil && sort?["param"] == nil ? ["sort"] : [])
    }
    func has(_ field: Node) -> Bool { (try? dataset.field(field)) != nil }
    let taken =
      names(["position", "before", "focus", "parent", "vary_by", "unsupported"].map { own[$0] })
      + names([own["size"]?["param"], own["size"]?["backward_param"]]) + sortNames(own["sort"])
      + (own["filters"]?.entries ?? []).map(\.key)
    let filters = base["filters"]?.keeping { entry in
      !taken.contains(entry.key) && entry.value.oneOrMany.allSatisfy { has($0["field"] ?? $0) }
    }
    let fields = base["sort"]?["fields"]?.keeping { has($0.value) }
    let sorts = fields != nil && own["key"] == nil && !sortNames(base["sort"]).contains(where: taken.contains)
    return base.replacing("filters", with: filters)
      .replacing("sort", with: sorts ? base["sort"]?.replacing("fields", with: fields) : nil)
  }
}

extension Node {
  /// Nil if no entry is left.
  fileprivate func keeping(_ isKept: (Entry) -> Bool) -> Node? {
    let kept = entries?.filter(isKept) ?? []
    return kept.isEmpty ? nil : Node(.map(kept), at: place)
  }

  fileprivate func replacing(_ key: String, with value: Node?) -> Node {
    let kept = (entries ?? []).compactMap { entry in
      entry.key == key ? value.map { Entry(key: key, place: entry.place, value: $0) } : entry
    }
    return Node(.map(kept), at: place)
  }
}

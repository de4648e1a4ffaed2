import PagerCore
import PagerFormats
import PagerYAML

/// Some drafted lists and calls as one config, in which each has a name and knows its relatives.
struct DraftText {
  private(set) var lists: [EndpointDraft]
  let calls: [FixedDraft]
  /// Of the lists, and then of the calls.
  private(set) var names: [String] = []
  private(set) var yaml: String = "# A draft. Check each guess, then: mockpager serve --config FILE\n"

  init(_ lists: [EndpointDraft], _ calls: [FixedDraft]) {
    (self.lists, self.calls) = (lists, calls)
    let routes = lists.map(\.route) + calls.map(\.route)
    var uses: [String: Int] = [:]
    for route in routes {
      let parts = route.nameParts.isEmpty ? ["items"] : route.nameParts
      var name = parts.indices.lazy.map { parts[...$0].reversed().joined(separator: "-") }.first { uses[$0] == nil }
      uses[parts[0], default: 0] += 1
      name = name ?? "\(parts[0])-\(uses[parts[0]] ?? 0)"
      names.append(name ?? "")
      uses[name ?? ""] = uses[name ?? ""] ?? 1
    }
    Family.adoptChildren(&self.lists, names: names)
    Family.linkItems(of: &self.lists, among: routes)
    let ids = firstIDs
    let endpoints = self.lists.map(\.endpoint) + calls.map { $0.endpoint(ids: ids) }
    Outline(keys: [
      ("version", Outline(1)),
      ("collections", lists.isEmpty ? nil : Outline(members: Array(zip(names, self.lists.map(\.collection))))),
      ("endpoints", Outline(members: Array(zip(names, endpoints)))),
    ]).write(to: &yaml)
  }

  func config() throws -> Config {
    var sources = Config.Sources()
    sources.text = yaml
    return try Config(sources)
  }

  /// Where another reply has the id of a list's item, a client may go on to ask for that item. So it gets the id of
  /// the mock's first.
  private var firstIDs: [JSON: JSON] {
    let pairs = zip(names, lists).flatMap { name, list -> [(JSON, JSON)] in
      guard !list.savedIDs.isEmpty, list.parentParameter == nil, let item = list.collection[path: ["item"]]?.json
      else { return [] }
      let first = Dataset.samples(of: item, id: list.idPath.joined(separator: "."), named: name, count: 1, origin: "")
      return first.first?[path: list.idPath].map { id in list.savedIDs.map { ($0, id) } } ?? []
    }
    return Dictionary(pairs) { first, _ in first }
  }
}

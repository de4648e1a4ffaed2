import PagerCore
import PagerFormats

/// How the routes of one API belong together: an item has a route of its own, and lists under that.
enum Family {
  /// So many lists under one parameter, if they are most of the API, show a tenant, which a client is configured with.
  private static let tenantLists: Int = 8

  /// Takes out the calls that get one item of a list, and makes each that list's `item_path`.
  static func adoptItemRoutes(_ calls: inout [FixedDraft], by lists: inout [EndpointDraft]) {
    let owners = owners(among: lists)
    let holders = Dictionary(lists.indices.flatMap { index in lists[index].savedIDs.map { ($0.scalarText, index) } }) {
      first, _ in first
    }
    calls.removeAll { call in
      let steps = call.route.steps
      guard call.route.methods == ["GET"], !call.route.isShared, let last = steps.last, last.isParameter
      else { return false }
      // A feed's items often have their routes under another name, which only their ids show.
      let asked =
        steps.count(where: \.isParameter) == 1 ? call.exchanges.first.map(call.route.values)?.first?.value : nil
      let above = owners[steps.dropLast().map(\.pattern)]
      guard let index = above ?? asked.flatMap({ holders[$0] }), lists[index].itemPath == nil,
        !lists[index].sample.isOfValues, lists[index].owns(last, askedIn: call.exchanges, at: steps.count - 1),
        above == nil
          ? !lists[index].route.steps.contains(where: \.isParameter)
          : lists[index].route.steps.last?.isParameter == false
      else { return false }
      let (list, body) = (lists[index], call.body())
      let places = [[]] + (body.members ?? []).map { [$0.key] }
      guard let place = places.first(where: { body[path: $0 + list.idPath]?.scalarText != nil }),
        let detail = call.template(at: place, allowList: list.allowList)
      else { return false }
      let fields = list.collection[path: ["item"]]?.members.map(\.key) ?? []
      guard above != nil || fields.count(where: { detail[path: [$0]] != nil }) > max(1, fields.count / 2) else {
        return false
      }
      var wrapper = body
      wrapper[path: place] = "{{item}}"
      lists[index].setItemPath(
        under: above == nil ? steps.dropLast().map(\.text) : nil, ending: last.text(naming: "id"))
      lists[index].adopt(detail: detail, wrapper: place.isEmpty ? nil : wrapper)
      return true
    }
  }

  /// Gives each item of a list its own copy of the lists under it. `names` are those of their collections.
  static func adoptChildren(_ lists: inout [EndpointDraft], names: [String]) {
    let owners = owners(among: lists)
    let parents = lists.map { child -> (index: Int, step: Int)? in
      let steps = child.route.steps
      guard let step = steps.dropLast().lastIndex(where: \.isParameter), child.route.paths.count == 1,
        !child.paging.position.names.contains(steps[step].parameter ?? ""),
        let index = owners[steps[..<step].map(\.pattern)],
        lists[index].owns(steps[step], askedIn: child.sample.pages.map(\.exchange), at: step)
      else { return nil }
      return (index, step)
    }
    let counts = Dictionary(parents.compactMap { $0.map { ($0.index, 1) } }, uniquingKeysWith: +)
    for (child, parent) in parents.enumerated() {
      guard let (index, step) = parent, let count = counts[index], count < tenantLists || count * 2 < lists.count
      else { continue }
      lists[child].adopt(parent: names[index], at: step)
    }
  }

  /// Makes an item's link to itself lead to the mock, which then needs a route for it.
  static func linkItems(of lists: inout [EndpointDraft], among routes: [RouteDraft]) {
    let itemRoutes = lists.compactMap(\.itemPath) + routes.filter { $0.methods.contains("GET") }.map(\.paths[0])
    var taken = Set(itemRoutes.map { RouteDraft.steps(of: $0).map(\.pattern) })
    for index in lists.indices where !lists[index].ownLinks.isEmpty {
      if lists[index].itemPath == nil, taken.insert(lists[index].route.steps.map(\.pattern) + ["{}"]).inserted {
        lists[index].setItemPath(ending: "{id}")
      }
      lists[index].linkItems()
    }
  }

  /// The first list whose items' routes would be under each path.
  private static func owners(among lists: [EndpointDraft]) -> [[String]: Int] {
    let places = lists.indices.filter { !lists[$0].route.isShared }.map { index in
      let steps = lists[index].itemPath.map { Array(RouteDraft.steps(of: $0).dropLast()) } ?? lists[index].route.steps
      return (steps.map(\.pattern), index)
    }
    return Dictionary(places) { first, _ in first }
  }
}

extension EndpointDraft {
  /// Whether this parameter of a longer path takes the ids of its items. A client that has an id from elsewhere would
  /// get a 404, so saved requests must have had theirs from the list.
  fileprivate func owns(_ step: RouteDraft.Step, askedIn exchanges: [SavedExchange], at index: Int) -> Bool {
    guard sample.isDeclared else {
      let ids = Set(savedIDs.compactMap(\.scalarText))
      return !exchanges.isEmpty
        && exchanges.allSatisfy { $0.target?.segments.dropFirst(index).first.map(step.value).map(ids.contains) == true }
    }
    let (own, id) = (Words(step.parameter ?? ""), Words(idPath.last ?? ""))
    let isSure = collection[path: ["id"]]?.doubt == nil
    return own.last == id.last || isSure && (own.last == "id" || own.isAboutPaging(or: sample.name))
  }

  fileprivate mutating func adopt(detail: Outline, wrapper: JSON?) {
    collection[path: ["item"]]?.fill(from: detail)
    if let wrapper { endpoint[path: ["item_body"]] = Outline(unfolding: wrapper) }
  }

  fileprivate mutating func adopt(parent: String, at step: Int) {
    guard let name = route.steps[step].parameter else { return }
    parentParameter = name
    let (own, count) = (collection[path: ["count"]], paging.size.usual * 2 + 1)
    let isKnown = own?.doubt == nil && !sample.isDeclared
    collection[path: ["count"]] = Outline(.int(isKnown ? min(own?.json.int ?? count, paging.size.usual * 5) : count))
    collection.insert(Outline(.string(parent)), as: "parent", after: "count")
    endpoint.insert(
      Outline(
        .string(name), doubt: sample.isDeclared ? "that it is the id of one of \(parent); any other is a 404" : nil),
      as: "parent", after: "path")
    let saved = sample.pages[0].exchange.target?.segments.dropFirst(step).first
    for (key, _) in collection[path: ["item"]]?.members ?? [] where [key] != idPath && Words(key).last == "id" {
      let isParent =
        sample.isDeclared ? Words(key).all == Words(name).all : sample.pages[0].items.first?[key]?.scalarText == saved
      if isParent { collection[path: ["item", key]] = Outline("{{parent}}") }
    }
  }

  /// The fields in which an item has its own URL.
  fileprivate var ownLinks: [(key: String, outline: Outline)] {
    guard route.paths.count == 1, !route.isShared, route.steps.last?.isParameter == false else { return [] }
    return (collection[path: ["item"]]?.members ?? []).filter { key, outline in
      let isOwn =
        sample.isDeclared
        ? Set(Words(key).all).isSubset(of: Lexicon.links.union(["self"]))
        : sample.items[0][key].flatMap(Target.init)?.segments.suffix(2).map { $0.text(before: ".") }
          == [route.steps.last?.pattern ?? "", savedIDs.first?.scalarText ?? ""]
      return isOwn && [key] != idPath && outline.json.string?.hasSuffix("/items/{{n}}") == true
    }
  }

  fileprivate mutating func linkItems() {
    let steps = RouteDraft.steps(of: itemPath ?? route.paths[0] + "/{item}")
    let path = steps.indices.map { index in
      let isParent = steps[index].parameter == parentParameter
      return "/" + steps[index].text(filling: index == steps.count - 1 ? "{{id}}" : isParent ? "{{parent}}" : "1")
    }
    for (key, outline) in ownLinks {
      let origin = outline.json.string?.hasPrefix("/") == true ? "" : "{{origin}}"
      collection[path: ["item", key]] = Outline(.string(origin + path.joined()))
    }
  }

  /// By default it is under the list's own path.
  fileprivate mutating func setItemPath(under other: [String]? = nil, ending: String) {
    // The item's own parameter must be `id`.
    let steps = route.steps.map { $0.parameter == "id" ? $0.text(naming: "parent_id") : $0.text }
    if route.steps.contains(where: { $0.parameter == "id" }) {
      route.paths[0] = "/" + steps.joined(separator: "/")
      endpoint[path: ["path"]] = Outline(.oneOrMany(route.paths), doubt: route.doubt)
      if parentParameter == "id" { parentParameter = "parent_id" }
      endpoint[path: ["parent"]]?.value = .text(parentParameter)
    }
    itemPath = ((other ?? steps.dropLast() + [route.steps.last?.pattern ?? ""]) + [ending]).map { "/" + $0 }.joined()
    endpoint.insert(Outline(.text(itemPath)), as: "item_path", after: "path")
  }
}

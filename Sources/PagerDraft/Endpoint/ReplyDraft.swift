import PagerCore
import PagerFormats

/// The templates of a drafted endpoint's reply: the source's own, with a placeholder for each value that has a role.
struct ReplyDraft {
  let witness: any Witness
  let paging: PagingGuess
  let roles: Roles
  let route: RouteDraft
  let allowList: AllowList

  var sample: ListSample { witness.sample }
  var onward: [Onward] { witness.onward }

  /// As the config has them.
  var keys: [(String, Outline?)] {
    let first = sample.pages[paging.position.page].exchange.body
    let others = sample.pages.map(\.exchange.body).filter { $0 != first }.prefix(100)
    var (headers, body) = (headers, outline(of: others.reduce(first) { $0.filled(from: $1) }, at: [], in: SavedField()))
    if let key = sample.declaration?.borrowedKey { body[path: [key]]?.doubt = "that it has this, as other lists do" }
    for member in sample.pages[0].exchange.protocolKeys.members ?? [] {
      body[path: [member.key]] = Outline(member.value)
    }
    addWayOnward(to: &body, headers: &headers)
    // Descriptions often leave headers out, and few APIs give no word on how far a list goes.
    let isSilent =
      sample.isDeclared
      && !roles.has(.total, .totalPages, .last, .next, .nextURL, .endCursor, .hasMore, .hasNext, .isLast)
    let doubt = isSilent ? "that no other header gives a total or the next page" : nil
    if isSilent { body.doubt = body.doubt ?? "that the real reply has no paging fields, as its schema has none" }
    return [
      ("each", additions), ("headers", headers.isEmpty && !isSilent ? nil : Outline(members: headers, doubt: doubt)),
      ("body", body.members.first?.key == "#0" ? Outline(elements: body.members.map(\.outline)) : body),
    ]
  }

  /// What each element has beside its item.
  private var additions: Outline? {
    let members =
      (sample.edge?.members ?? []).filter { $0.key != "node" && $0.key != "cursor" }.map {
        ($0.key, Outline(StandIn.value(like: $0.value, of: SavedField([$0.key]), allowList: allowList)))
      } + (paging.itemKey.map { [($0, Outline("{{position}}"))] } ?? [])
    return members.isEmpty ? nil : Outline(members: members)
  }

  /// A source may show only a last page, or leave out how the position reaches a client.
  private func addWayOnward(to body: inout Outline, headers: inout [(String, Outline)]) {
    guard !roles.has(.nextURL), !headers.contains(where: { $0.0 == "Link" }) else { return }
    let doubt = "that this leads to the next page, as the source shows nothing that does"
    let other = roles.bound.first { [.firstURL, .lastURL, .prevURL].contains(roles[$0.path]?.value) }
    if let path = other?.path, body[path: path[...]] != nil,
      let step = path.lastIndex(where: { Leaf.Direction(Words($0)) != nil }),
      body[path: path[..<step] + ["next"]] == nil
    {
      var link = Outline(step == path.count - 1 ? "{{next_url?}}" : "{{next_url}}")
      if step < path.count - 1 { link = Outline(members: [("$if", Outline("{{has_next}}")), (path[step + 1], link)]) }
      link.doubt = doubt
      body[path: path[..<step] + ["next"]] = link
      return
    }
    let isOpaque = paging.strategy == .cursor || paging.position.parameter.isSaidToBeCursor && !roles.has(.hasMore)
    guard isOpaque, sample.edge == nil, paging.itemKey == nil, !roles.has(.next, .endCursor) else { return }
    headers.append(("Link", Outline("{{link?}}", doubt: doubt)))
    guard !sample.listPath.isEmpty, paging.strategy == .cursor else { return }
    let key = (["next"] + paging.position.parameter.words.all).uniqued().joined(separator: "_")
    body[path: [key]] = Outline("{{next?}}", doubt: doubt)
  }

  /// `path` is a leaf's, which has a link's relation in it, and `field` has not.
  private func outline(of value: JSON, at path: [String], in field: SavedField) -> Outline {
    if path == sample.listPath {
      return Outline(
        sample.isOfValues ? "{{ids}}" : sample.edge == nil ? "{{items}}" : "{{edges}}", doubt: sample.doubt)
    }
    if let role = roles[path], let leaf = roles.leaf(at: path) {
      return value.elements != nil && leaf.value.elements == nil
        ? Outline([.string("{{\(spelled(role.value, leaf))?}}")]) : placeholder(role, for: leaf)
    }
    if let members = value.members {
      let own = zip(members, field.members(members.map(\.key))).map {
        ($0.key, outline(of: $0.value, at: path + [$0.key], in: $1))
      }
      guard let direction = condition(on: path) else {
        return Outline(members: own, doubt: allowList.doubt(aboutKeysOf: field))
      }
      let (absence, isSure) = witness.absence(of: path, toward: direction, role: nil)
      let doubt = isSure ? nil : "with no such page, $else: null sends null, and no $else leaves it out"
      let test = Outline(.string("{{has_\(direction.rawValue)}}"), doubt: doubt)
      return Outline(members: [("$if", test)] + (absence == .null ? [("$else", Outline(.null))] : []) + own)
    }
    guard let elements = value.elements, Words(path.last ?? "").meets(Lexicon.links),
      roles.leaves.contains(where: { $0.isUnder(path) })
    else { return constant(value, at: path, in: field) }
    // Links to single pages by number cannot be made.
    return Outline(
      elements: elements.compactMap { element in
        guard let relation = Leaf.relation(of: element), !Words(relation).all.isEmpty else { return nil }
        return outline(of: element, at: path + [relation], in: field)
      })
  }

  /// Whether this object is there only when there is a next page, or a previous one.
  func condition(on path: [String]) -> Leaf.Direction? {
    guard !path.isEmpty, !sample.listPath.starts(with: path) else { return nil }
    let inside = roles.bound.filter { $0.isUnder(path) }
    return [Leaf.Direction.next, .prev].first { direction in
      guard let first = inside.first(where: { roles[$0.path]?.value.direction == direction }) else { return false }
      // An empty page may lack even what the last one has.
      guard let end = witness.endPage(toward: direction), end.hasItems else {
        // Some APIs keep the element, and make its URL null.
        let hasNullSibling = roles.leaves.contains {
          $0.value == .null && $0.path.dropLast(2) == first.path.dropLast(2) && $0.key == first.key
        }
        let isListed = sample.pages[0].exchange.body[path: path] == nil && roles.leaf(at: path + ["label"]) != nil
        return Leaf.Direction(Words(path[path.count - 1])) == direction && !hasNullSibling && !isListed
      }
      let parent = Array(path.dropLast())
      let parentStays =
        sample.listPath.starts(with: parent) || end[path] != nil || end.leaves.contains { $0.isUnder(parent) }
        || sample.pages.allSatisfy { $0.exchange.body[path: parent] != nil }
      return parentStays && !end.leaves.contains { $0.isUnder(path) }
    }
  }

  /// A value that stays the same on every page. It gets a remark if it could be about paging.
  func constant(_ value: JSON, at path: [String], in field: SavedField) -> Outline {
    let words = Words(path.last.map { Parameters.header(named: $0) ?? $0 } ?? "")
    let outer = Words(path.dropLast().joined(separator: " "))
    let isNamedForPaging =
      !outer.has("shards")
      && (words.meets(Lexicon.telling) || outer.has("page", "paging", "pagination", "cursor", "cursors"))
    let isPlain = words.meets(Lexicon.plain) || outer.has("shards", "sort")
    let doubt = "this may be about paging, and stays the same on every page here"
    if let declared = sample.declaration {
      let isSuspect =
        isNamedForPaging || !isPlain && value.int != nil && !roles.has(.total)
        || declared.remarks[path]?.has("page", "pages", "paginated", "pagination") == true
      let isNull = isNamedForPaging && declared.nullable.contains(path)
      return Outline(isNull ? .null : StandIn.literal(value), doubt: isSuspect ? doubt : nil)
    }
    // Clients put such a base before a relative link.
    if let base = Target(value), base.query.isEmpty, sample.target?.segments.starts(with: base.segments) == true {
      let steps = route.steps.prefix(base.segments.count).prefix { !$0.isParameter }
      return Outline(.string((base.isAbsolute ? "{{origin}}" : "") + steps.map { "/" + $0.text }.joined()))
    }
    let isOpaque =
      value.string.map {
        $0.utf8.count > 5 && !$0.includes(" ") && !AllowList.mayBeEnum([$0], of: field) && Timestamp.parse($0) == nil
      } ?? (value.elements == nil)
    let changes = Set(onward.map { $0[path]?.value }).count > 1
    return Outline(
      StandIn.value(like: value, of: field, allowList: allowList),
      doubt: isNamedForPaging || !isPlain && (isOpaque || changes) ? doubt : nil)
  }
}

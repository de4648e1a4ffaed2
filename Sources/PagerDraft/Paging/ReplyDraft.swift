import PagerCore
import PagerFormats

/// The templates of a drafted endpoint's body and headers.
struct ReplyDraft {
  /// What stands for the position of a page that does not exist.
  private enum Absence {
    case null, empty, leftOut
  }

  let sample: ListSample
  let onward: [Onward]
  let paging: PagingGuess
  let roles: Roles
  let route: RouteDraft
  let allowList: AllowList

  var parts: (headers: Outline?, body: Outline) {
    let first = sample.pages[paging.position.page].exchange.body
    let others = sample.pages.map(\.exchange.body).filter { $0 != first }.prefix(100)
    var (headers, body) = (headers, outline(of: others.reduce(first) { $0.filled(from: $1) }, at: [], in: SavedField()))
    if let key = sample.declaration?.borrowedKey { body[path: [key]]?.doubt = "that it has this, as other lists do" }
    addWayOnward(to: &body, headers: &headers)
    // Descriptions often leave headers out, and few APIs give no word on how far a list goes.
    let ends: [Placeholder.Name] = [
      .total, .totalPages, .last, .next, .nextURL, .endCursor, .hasMore, .hasNext, .isLast,
    ]
    let isSilent = sample.isDeclared && !roles.names.values.contains(where: ends.contains)
    let doubt = isSilent ? "that no other header gives a total or the next page" : nil
    return (
      headers.isEmpty && !isSilent ? nil : Outline(members: headers, doubt: doubt),
      body.members.first?.key == "#0" ? Outline(elements: body.members.map(\.outline)) : body
    )
  }

  /// A source may show only a last page, or leave out how the position reaches a client.
  private func addWayOnward(to body: inout Outline, headers: inout [(String, Outline)]) {
    let names = Set(roles.names.values)
    guard !names.contains(.nextURL), !headers.contains(where: { $0.0 == "Link" }) else { return }
    let doubt = "that this leads to the next page, as the source shows nothing that does"
    let isCalledCursor = paging.position.parameter?.isSaidToBeCursor == true && !names.contains(.hasMore)
    let other = roles.leaves.first { [.firstURL, .lastURL, .prevURL].contains(roles[$0.path]?.name) }
    if let path = other?.path, body[path: path[...]] != nil,
      let step = path.lastIndex(where: { Leaf.Direction(Words($0)) != nil }),
      body[path: path[..<step] + ["next"]] == nil
    {
      var link = Outline(step == path.count - 1 ? "{{next_url?}}" : "{{next_url}}")
      if step < path.count - 1 { link = Outline(members: [("$if", Outline("{{has_next}}")), (path[step + 1], link)]) }
      link.doubt = doubt
      body[path: path[..<step] + ["next"]] = link
    } else if paging.strategy == .cursor || isCalledCursor, sample.edge == nil, paging.itemKey == nil,
      names.isDisjoint(with: [.next, .endCursor])
    {
      headers.append(("Link", Outline("{{link?}}", doubt: doubt)))
      guard !sample.listPath.isEmpty, paging.strategy == .cursor else { return }
      let name = paging.position.parameter?.words.all.filter { $0 != "next" } ?? []
      body[path: [(["next"] + name).joined(separator: "_")]] = Outline("{{next?}}", doubt: doubt)
    }
  }

  private var headers: [(String, Outline)] {
    let saved = sample.pages.flatMap(\.exchange.headers)
    var headers = roles.leaves.filter { $0.isHeader && $0.path.count == 1 }.map { leaf in
      let name = Parameters.header(named: leaf.path[0]) ?? ""
      guard let role = roles[leaf.path] else {
        return (name, constant(leaf.value, at: leaf.path, in: SavedField(leaf.path)))
      }
      let isEmpty = onward.contains { $0[leaf.path]?.value == "" }
      return (name, Outline(.string("{{\(spelled(role.name, leaf))\(isEmpty ? ":string" : "?")}}"), doubt: role.doubt))
    }
    if let range = saved["Content-Range"] {
      let unit = range.cut(at: " ").after == nil ? "" : Words(range.text(before: " ")).last + " "
      headers.append(
        ("Content-Range", Outline(.string("\(unit){{range}}/\(range.hasSuffix("*") ? "*" : "{{total}}")"))))
    }
    guard let link = saved["Link"] else { return headers }
    let relations = sample.pages.flatMap(\.exchange.linkRelations).map(\.name)
    if let flag = link.pieces(separator: ";").first(where: { $0.includes("=\"true\"") || $0.includes("=\"false\"") })?
      .text(before: "=").trimmed,
      flag.isToken, paging.strategy == .cursor
    {
      // The link is always there, and a parameter of it says whether there is more.
      let url =
        "{{origin}}{{path}}?\(URLText.encode(paging.position.names[0]))={{end_cursor?}}"
        + (paging.sizeNames.first.map { "&\(URLText.encode($0))={{size}}" } ?? "")
      let part = "<\(url)>; rel=\"next\"; \(flag)=\"{{has_next}}\"; cursor=\"{{end_cursor}}\""
      return [("Link", Outline([.string(part)], doubt: "the link to the previous page is left out"))] + headers
    }
    let parts: JSON = [#"<{{prev_url?}}>; rel="previous""#, #"<{{next_url?}}>; rel="next""#]
    let hasMore = link.pieces(separator: ";").count > link.pieces(separator: "<").count + 1
    return [
      (
        "Link",
        Outline(
          relations.contains("previous") ? parts : "{{link?}}",
          doubt: hasMore ? "the saved links have more parameters than rel" : nil)
      )
    ] + headers
  }

  /// `path` is a leaf's, which has a link's relation in it, and `field` has not.
  private func outline(of value: JSON, at path: [String], in field: SavedField) -> Outline {
    if path == sample.listPath {
      return Outline(
        sample.isOfValues ? "{{ids}}" : sample.edge == nil ? "{{items}}" : "{{edges}}", doubt: sample.doubt)
    }
    if let role = roles[path], let leaf = roles.leaf(at: path) {
      return value.elements != nil && leaf.value.elements == nil
        ? Outline([.string("{{\(spelled(role.name, leaf))?}}")]) : placeholder(role, for: leaf)
    }
    if let members = value.members {
      let own = zip(members, field.members(members.map(\.key))).map {
        ($0.key, outline(of: $0.value, at: path + [$0.key], in: $1))
      }
      guard let direction = condition(on: path) else {
        return Outline(members: own, doubt: allowList.doubt(aboutKeysOf: field))
      }
      let (absence, isSure) = absence(of: path, toward: direction)
      let keys = [
        (
          "$if",
          Outline(
            .string("{{has_\(direction.rawValue)}}"),
            doubt: isSure ? nil : "with no such page, $else: null sends null, and no $else leaves it out")
        )
      ]
      return Outline(members: keys + (absence == .null ? [("$else", Outline(.null))] : []) + own)
    }
    guard let elements = value.elements, Words(path.last ?? "").meets(Lexicon.links),
      roles.leaves.contains(where: { $0.path.count > path.count && $0.path.starts(with: path) })
    else {
      return constant(value, at: path, in: field)
    }
    // Links to single pages by number cannot be made.
    return Outline(
      elements: elements.compactMap { element in
        guard let relation = Leaf.relation(of: element),
          Leaf.Direction(rawValue: relation) != nil || !Words(relation).all.isEmpty
        else { return nil }
        return outline(of: element, at: path + [relation], in: field)
      })
  }

  /// Whether this object is there only when there is a next page, or a previous one.
  private func condition(on path: [String]) -> Leaf.Direction? {
    guard !path.isEmpty, !sample.listPath.starts(with: path) else { return nil }
    let inside = roles.bound.filter { $0.path.count > path.count && $0.path.starts(with: path) }
    return [Leaf.Direction.next, .prev].first { direction in
      let own = inside.filter { roles[$0.path]?.name.rawValue.hasPrefix(direction.rawValue) == true }
      guard let first = own.first else { return false }
      guard let end = endPage(toward: direction) else {
        // Laravel keeps the element, and makes its URL null.
        let hasNullSibling = roles.leaves.contains {
          $0.value == .null && $0.path.dropLast(2) == first.path.dropLast(2) && $0.path.last == first.path.last
        }
        let isListed =
          sample.pages[0].exchange.body[path: path] == nil && roles.leaves.contains { $0.path == path + ["label"] }
        return Leaf.Direction(Words(path[path.count - 1])) == direction && !hasNullSibling && !isListed
      }
      func has(_ path: [String]) -> Bool {
        end.leaves.contains { $0.path.count > path.count && $0.path.starts(with: path) }
      }
      let parent = Array(path.dropLast())
      return !has(path)
        && (sample.listPath.starts(with: parent) || has(parent) || end[path] != nil
          || sample.pages.allSatisfy { $0.exchange.body[path: parent] != nil })
    }
  }

  /// A saved page that has no page on that side.
  private func endPage(toward direction: Leaf.Direction) -> Onward? {
    guard !sample.isDeclared else { return nil }
    func points(_ page: Onward) -> Bool {
      page.leaves.contains { $0.direction == .prev && ![.null, "", false].contains($0.value) }
    }
    return onward.first { direction == .next ? !$0.hasMore : !points($0) }
  }

  private func absence(of path: [String], toward direction: Leaf.Direction) -> (Absence, isSure: Bool) {
    if let declared = sample.declaration {
      // A schema says what may be, and only prose what is. Without it, the position may even outlast the list.
      let remark = declared.remarks[path] ?? Words("")
      let isSaid = remark.has("null", "empty", "absent", "omitted", "present", "unset", "missing")
      let isSure = isSaid || direction == .prev || roles[path]?.name != .next || onward[0].saysMore != nil
      if declared.nullable.contains(path) { return (.null, true) }
      return (declared.optional.contains(path) && !remark.has("empty") ? .leftOut : .empty, isSure)
    }
    if let end = endPage(toward: direction) {
      return (end[path].map { $0.value == "" ? .empty : .null } ?? .leftOut, true)
    }
    // The other direction is likely to end in the same way.
    let other = onward.flatMap(\.leaves).first { $0.direction == .prev && ($0.value == .null || $0.value == "") }
    if let other { return (other.value == "" ? .empty : .null, false) }
    // One page cannot show it, so this follows the APIs that are known to use such a key.
    let key = path.last ?? ""
    let words = Words(key)
    let isAlone =
      path.count > 1 && words.all == ["cursor"]
      && sample.pages[0].exchange.body[path: path.dropLast()]?.members?.count == 1
    let isLeftOut =
      words.has("token", "odata", "key", "records", "offset") || key.hasSuffix("Marker") || isAlone
      || (words.has("link") && words.all.count > 1)
      || path.first == "paging"
      || (roles[path] == nil && words.all.count == 1)
      || (key.hasSuffix("_page") && roles[path]?.name == .nextURL && !onward.contains { $0.link(to: .prev) != nil })
    return (
      path.first == "response_metadata" || key == "next_page_token"
        ? .empty : isLeftOut || words.has("continue") ? .leftOut : .null, false
    )
  }

  private func spelled(_ name: Placeholder.Name, _ leaf: Leaf) -> String {
    name == .param
      ? "param \(paging.position.names.first ?? "cursor")"
      : name.rawValue + (leaf.link?.isAbsolute == false ? ":relative" : "")
  }

  private func placeholder(_ role: Roles.Role, for leaf: Leaf) -> Outline {
    if role.name == .path {
      return Outline(.string("{{origin\(leaf.link?.isAbsolute == true ? "" : ":relative")}}{{path}}"))
    }
    let hasOwnPath = leaf.link?.isAbsolute == false || paging.position.segment != nil
    if role.name == .nextURL || (role.name == .prevURL && paging.position.segment == nil), hasOwnPath,
      !paging.position.names.isEmpty,
      let path = route.onwardPath
    {
      let others = SavedExchange(target: leaf.link, body: .null).parameters.filter { own in
        !own.isCredential && !own.isSize && PositionGuess.rank(of: own) == 0 && own.name.isToken
          && sample.target?[own.name] != nil
      }
      let size = paging.sizeNames.first.flatMap { leaf.link?[$0] == nil ? nil : "\(URLText.encode($0))={{size}}" }
      let query =
        [
          paging.position.segment == nil
            ? "\(URLText.encode(paging.position.names[0]))={{\(role.name == .nextURL ? "next" : "prev")?}}" : nil, size,
        ].compactMap { $0 }
        + others.map { "\(URLText.encode($0.name))={{param \($0.name)}}" }
      let origin =
        leaf.link?.isAbsolute == true ? "{{origin}}" : paging.position.segment == nil ? "" : "{{origin:relative}}"
      return Outline(
        .string(origin + path + (query.isEmpty ? "" : "?" + query.joined(separator: "&"))),
        doubt: "left out when there is no such page"
      )
    }
    let hasNumberIDs = sample.declaration.map { $0.item.outline[path: $0.item.idPath[...]]?.json == "{{n}}" } == true
    let isQuoted =
      leaf.value.string != nil && leaf.link == nil
      && (leaf.flag != nil || hasNumberIDs && paging.strategy == .keyset
        || (leaf.number != nil && paging.strategy != .cursor))
      || (leaf.value.string != nil && paging.strategy.isNumbered && [.next, .prev, .first, .last].contains(role.name))
    let name = spelled(role.name, leaf)
    guard let direction = [.next: .next, .nextURL: .next, .prev: .prev, .prevURL: .prev][role.name] as Leaf.Direction?
    else {
      let mayLack = [.param, .startCursor, .endCursor, .from, .to, .lastURL].contains(role.name)
      let isAlwaysText = role.name == .param && onward.allSatisfy { $0[leaf.path]?.value.string != nil }
      let absence =
        mayLack && sample.isDeclared ? absence(of: leaf.path, toward: .next).0 : isAlwaysText ? .empty : .null
      return Outline(
        .string(
          "{{\(name)\(isQuoted || absence == .empty && leaf.number == nil ? ":string" : absence == .leftOut ? "?" : "")}}"
        ), doubt: role.doubt)
    }
    if (1..<leaf.path.count).contains(where: { condition(on: Array(leaf.path.prefix($0))) != nil }) {
      return Outline(.string("{{\(name)\(isQuoted ? ":string" : "")}}"), doubt: role.doubt)
    }
    var (absence, isSure) = absence(of: leaf.path, toward: direction)
    if leaf.value.string == nil, absence == .empty { absence = .null }
    if isQuoted, absence == .null { (absence, isSure) = (.leftOut, false) }
    let (mark, ending) =
      absence == .null
      ? ("", "null") : absence == .empty ? (":string", "empty") : (isQuoted ? ":string?" : "?", "left out")
    let doubt = "\(ending) when there is no such page; {{\(name)}} gives null, ? leaves it out, :string gives \"\""
    return Outline(.string("{{\(name)\(mark)}}"), doubt: role.doubt ?? (isSure ? nil : doubt))
  }

  /// A value that stays the same on every page. It gets a remark if it could be about paging.
  private func constant(_ value: JSON, at path: [String], in field: SavedField) -> Outline {
    let key = path.last.map { Parameters.header(named: $0) ?? $0 } ?? ""
    let words = Words(key)
    // Clients put such a base before a relative link.
    if !sample.isDeclared, let base = Target(value), base.query.isEmpty,
      sample.target?.segments.starts(with: base.segments) == true
    {
      let segments = route.paths[0].pieces(separator: "/").prefix(base.segments.count).prefix { !$0.includes("{") }
      return Outline(.string((base.isAbsolute ? "{{origin}}" : "") + segments.map { "/" + $0 }.joined()))
    }
    let isNamedForPaging =
      words.meets(Lexicon.telling)
      || path.dropLast().contains { Words($0).has("page", "paging", "pagination", "cursor", "cursors") }
    let isPlain = words.meets(Lexicon.plain) || path.dropLast().contains { Words($0).has("shards", "sort") }
    let isOpaque =
      value.string.map {
        $0.utf8.count > 5 && !$0.includes(" ") && !AllowList.mayBeEnum([$0], of: field) && Timestamp.parse($0) == nil
      } ?? (value.elements == nil)
    let changes = Set(onward.map { $0[path]?.value }).count > 1
    let isSuspect =
      isNamedForPaging && !path.contains { Words($0).has("shards") }
      || !isPlain && (sample.isDeclared ? value.int != nil && !roles.hasTotal : isOpaque || changes)
      || sample.declaration?.remarks[path]?.has("page", "pages", "paginated", "pagination") == true
    let doubt = isSuspect ? "this may be about paging, and stays the same on every page here" : nil
    if isNamedForPaging, sample.declaration?.nullable.contains(path) == true { return Outline(.null, doubt: doubt) }
    return Outline(
      sample.isDeclared ? StandIn.literal(value) : StandIn.value(like: value, of: field, allowList: allowList),
      doubt: doubt)
  }
}

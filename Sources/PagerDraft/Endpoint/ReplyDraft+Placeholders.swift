import PagerCore
import PagerFormats

/// Spells a role so that the mock sends what the API does: text or a number, and its own way of saying "none".
extension ReplyDraft {
  func spelled(_ name: Placeholder.Name, _ leaf: Leaf) -> String {
    name == .param
      ? "param \(paging.position.name)" : name.rawValue + (leaf.link?.isAbsolute == false ? ":relative" : "")
  }

  func placeholder(_ role: Role, for leaf: Leaf) -> Outline {
    if role.value == .path {
      return Outline(.string("{{origin\(leaf.link?.isAbsolute == true ? "" : ":relative")}}{{path}}"))
    }
    if let link = linkWithOwnPath(role.value, leaf) { return link }
    let (name, isQuoted) = (spelled(role.value, leaf), isQuoted(leaf, as: role.value))
    func outline(_ mark: String, doubt: String? = nil) -> Outline {
      Outline(.string("{{\(name)\(mark)}}"), doubt: role.doubt ?? doubt)
    }
    guard let direction = role.value.direction else {
      let absence = absence(ofOther: role.value, leaf)
      return outline(isQuoted || absence == .empty && leaf.number == nil ? ":string" : absence == .leftOut ? "?" : "")
    }
    // An object around it is left out as a whole.
    if (1..<leaf.path.count).contains(where: { condition(on: Array(leaf.path.prefix($0))) != nil }) {
      return outline(isQuoted ? ":string" : "")
    }
    var (absence, isSure) = witness.absence(of: leaf.path, toward: direction, role: role.value)
    // A number cannot be empty, nor can a number in quotes be null.
    if leaf.value.string == nil, absence == .empty { absence = .null }
    if isQuoted, absence == .null { (absence, isSure) = (.leftOut, false) }
    let (mark, ending) =
      switch absence {
      case .null: ("", "null")
      case .empty: (":string", "empty")
      case .leftOut: (isQuoted ? ":string?" : "?", "left out")
      }
    let doubt = "\(ending) when there is no such page; {{\(name)}} gives null, ? leaves it out, :string gives \"\""
    return outline(mark, doubt: isSure ? nil : doubt)
  }

  /// Whether the source has text where the mock would send a number or a flag.
  private func isQuoted(_ leaf: Leaf, as name: Placeholder.Name) -> Bool {
    guard leaf.value.string != nil else { return false }
    if paging.strategy.isNumbered, [.next, .prev, .first, .last].contains(name) { return true }
    let hasNumberIDs = sample.declaration?.item?.idTemplate == "{{n}}"
    return leaf.link == nil
      && (leaf.flag != nil || hasNumberIDs && paging.strategy == .keyset
        || leaf.number != nil && paging.strategy != .cursor)
  }

  /// For a role that leads to no neighbour, but may have no value on a first or an empty page.
  private func absence(ofOther name: Placeholder.Name, _ leaf: Leaf) -> Absence {
    if sample.isDeclared, [.param, .startCursor, .endCursor, .from, .to, .lastURL].contains(name) {
      return witness.absence(of: leaf.path, toward: .next, role: name).0
    }
    return name == .param && onward.allSatisfy { $0[leaf.path]?.value.string != nil } ? .empty : .null
  }

  /// A link whose path is not the request's own is spelled out.
  private func linkWithOwnPath(_ name: Placeholder.Name, _ leaf: Leaf) -> Outline? {
    let (isInPath, isAbsolute) = (paging.position.segment != nil, leaf.link?.isAbsolute == true)
    guard let path = route.onwardPath, isInPath ? name == .nextURL : leaf.link?.isAbsolute == false,
      let direction = name.direction
    else { return nil }
    let position = isInPath ? [] : [(paging.position.name, "{{\(direction.rawValue)?}}")]
    let size = paging.size.names.prefix(1).filter { leaf.link?[$0] != nil }.map { ($0, "{{size}}") }
    let others = (leaf.link?.parameters ?? []).filter {
      !$0.isCredential && !$0.isSize && $0.kind == nil && $0.name.isToken && sample.target?[$0.name] != nil
    }.map { ($0.name, "{{param \($0.name)}}") }
    let query = (position + size + others).map { "\(URLText.encode($0))=\($1)" }.joined(separator: "&")
    let origin = isAbsolute ? "{{origin}}" : isInPath ? "{{origin:relative}}" : ""
    return Outline(
      .string(origin + path + (query.isEmpty ? "" : "?" + query)), doubt: "left out when there is no such page")
  }
}

extension Placeholder.Name {
  /// The neighbouring page that it leads to.
  var direction: Leaf.Direction? { [.next: .next, .nextURL: .next, .prev: .prev, .prevURL: .prev][self] }
}

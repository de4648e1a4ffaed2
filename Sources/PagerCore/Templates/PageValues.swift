import PagerFormats

/// The placeholders that describe a page: its items, positions, links and flags.
final class PageValues {
  /// A position, as the strategy spells it.
  private struct Target {
    /// `.none` is the start of a list that has no numbers.
    let value: TemplateValue
    var isBefore: Bool = false
  }

  let call: Call
  let request: PageRequest
  let paging: Paging
  let page: Page
  let view: ListView
  let cursors: CursorCodec
  /// The page's items.
  let serials: [Stretch]

  init(_ decided: PageDecision, of call: Call, serials: [Stretch]) {
    self.call = call
    self.serials = serials
    request = decided.request
    paging = request.paging
    page = decided.page
    view = decided.view
    cursors = decided.cursors
  }

  subscript(placeholder: Placeholder) -> TemplateValue {
    let isRelative = placeholder.isRelative
    return switch placeholder.name {
    case .count: .int(page.rows.count)
    case .total: .int(page.reportedTotal)
    case .remaining: .int(max(0, page.reportedTotal - page.window.upperBound))
    case .totalPages: .int((page.reportedTotal - page.total + page.end + page.size - 1) / page.size)
    case .size: .int(page.isCountOnly ? 0 : page.size)
    case .range: .text(page.rows.last.map { "\(page.rows.lowerBound)-\($0)" } ?? "*")
    case .page: .int(paging.strategy == .page ? page.index + paging.base : isStandIn ? page.lastIndex + 1 : page.number)
    case .offset: .int(page.start + offsetBase)
    case .from: TemplateValue(page.rows.first.map { $0 + 1 })
    case .to: TemplateValue(page.rows.last.map { $0 + 1 })
    case .next: next?.value ?? .none
    case .prev: previous?.value ?? .none
    case .first: first.value
    case .last: last?.value ?? .none
    case .startCursor: edge(page.rows.first)
    case .endCursor: page.leadsBack ? pageBefore.value : edge(page.rows.last)
    case .nextURL: TemplateValue(url(next, isRelative: isRelative))
    case .prevURL: TemplateValue(url(previous, isRelative: isRelative))
    case .firstURL: TemplateValue(url(first, isRelative: isRelative))
    case .lastURL: TemplateValue(url(last, isRelative: isRelative))
    case .link: TemplateValue(linkHeader(isRelative: isRelative))
    case .hasMore: .bool(page.hasMore)
    case .hasNext: .bool(page.hasNext)
    case .hasPrev: .bool(page.hasPrevious)
    case .isFirst: .bool(!page.hasPrevious)
    case .isLast: .bool(!page.hasNext)
    case .isEmpty: .bool(page.rows.isEmpty)
    case .focusID: page.focusRow.map { .json(id(at: $0)) } ?? .none
    case .focusIndex: TemplateValue(page.focusRow)
    default: .none
    }
  }

  func writeItems(as form: Placeholder.Name, to writer: inout ByteWriter) throws {
    guard !page.rows.isEmpty else { return writer.append(spell(.emptyList, usually: "[]")) }
    writer.append(ascii: "[")
    var origin = call.itemOrigin
    let asEdges = form == .edges
    let list = view.list
    let additions = call.endpoint.elementAdditions
    try origin.withUTF8 { origin in
      guard form != .items || list.edits.hasOverlays || additions != nil else {
        for stretch in serials {
          writer.appendSeparator()
          list.source.write(stretch, origin: origin, upTo: Limits.replyBody, to: &writer)
        }
        return
      }
      for (row, serial) in zip(page.rows, serials.members) where writer.count <= Limits.replyBody {
        writer.appendSeparator()
        if form == .ids {
          list.id(serial).write(to: &writer)
          continue
        }
        if let additions {
          let item = list.item(serial, origin: call.itemOrigin)
          let element: JSON = asEdges ? ["cursor": .text(position(ofRow: row).text), "node": item] : item
          try element.merging(additions.json(ReplyValues(call: call, page: self, row: row))).write(to: &writer)
          continue
        }
        if asEdges {
          writer.append(literal: "{\"cursor\":")
          TemplateValue(position(ofRow: row).text).write(to: &writer)
          writer.append(literal: ",\"node\":")
        }
        list.write(serial, origin: origin, to: &writer)
        if asEdges { writer.append(ascii: "}") }
      }
    }
    guard writer.count <= Limits.replyBody else {
      throw APIError(.overLimit, "a reply is limited to \(Limits.replyBody >> 20) MiB; ask for a smaller page")
    }
    writer.append(ascii: "]")
  }

  private var offsetBase: Int { paging.strategy == .offset ? paging.base : 0 }

  /// The last page, served in place of one past the end.
  private var isStandIn: Bool { page.isPastEnd && !page.rows.isEmpty }

  private var next: Target? {
    guard page.hasNext else { return nil }
    if page.isStuck, !page.isBackward { return page.leadsBack ? pageBefore : asked }
    switch paging.strategy {
    case .page: return numbered(page.index + 1)
    case .offset: return Target(value: .int(page.window.upperBound + offsetBase))
    case .cursor, .keyset: return page.rows.last.map { Target(value: position(ofRow: $0)) } ?? beside(isBefore: false)
    }
  }

  private var previous: Target? {
    guard page.hasPrevious else { return nil }
    if page.isStuck, page.isBackward { return asked }
    let pastEnd = page.isPastEnd && !isStandIn ? paging.links.previousPastEnd : .last
    guard pastEnd != .none else { return nil }
    switch paging.strategy {
    case .page: return numbered(min(page.index - 1, pastEnd == .last ? page.lastIndex : .max))
    case .offset:
      return Target(value: .int(max(0, min(page.start, pastEnd == .last ? page.end : .max) - page.size) + offsetBase))
    case .keyset where paging.before.isEmpty: return nil
    case .cursor, .keyset:
      return page.rows.first.map { Target(value: position(ofRow: $0, pointsBack: true), isBefore: true) }
        ?? beside(isBefore: true)
    }
  }

  private var first: Target { paging.strategy.isNumbered ? numbered(0) : Target(value: .none) }

  private var last: Target? {
    switch paging.strategy {
    case .page, .offset: numbered(page.lastIndex)
    case .cursor: Target(value: token(Cursor(slot: nil), pointsBack: true), isBefore: true)
    case .keyset: nil
    }
  }

  /// The position that this request gave.
  private var asked: Target {
    switch paging.strategy {
    case .page: numbered(page.index)
    case .offset: Target(value: .int(page.window.lowerBound + offsetBase))
    case .cursor: Target(value: token(page.cursor, pointsBack: page.isBackward), isBefore: page.isBackward)
    case .keyset:
      Target(
        value: askedKey ?? page.cursor.slot.map { key(of: view.list.serial(inSlot: $0)) } ?? .none,
        isBefore: page.isBackward)
    }
  }

  /// The position that led to the page before this one.
  private var pageBefore: Target {
    let row = page.window.lowerBound - page.size
    return switch paging.strategy {
    case .page: numbered(page.index - 1)
    case .offset: Target(value: .int(row + offsetBase))
    case .cursor, .keyset: Target(value: position(ofRow: row - 1))
    }
  }

  private var askedKey: TemplateValue? {
    if case .beyond(let anchor, _) = request.position {
      paging.key.map { spell(key: $0.spell(anchor.values)) }
    } else {
      nil
    }
  }

  private func key(of serial: Int) -> TemplateValue {
    spell(key: paging.key.map { $0.spell($0.values(of: serial, in: view.list)) } ?? .json(view.list.id(serial)))
  }

  private func spell(key: TemplateValue) -> TemplateValue {
    guard call.endpoint.spellsPositionsForHeaders else { return key }
    return switch key {
    case .json(.string(let text)): .json(.string(HeaderText.encode(text)))
    case .compound(let value, let text): .compound(value, text: HeaderText.encode(text))
    default: key
    }
  }

  /// The way on from a page with no items.
  private func beside(isBefore: Bool) -> Target? {
    if let renewed = page.renewedCursor, isBefore == page.isBackward {
      return Target(value: token(renewed, pointsBack: isBefore), isBefore: isBefore)
    }
    // Start just outside the nearest item on the other side, or at that end of the list.
    let row = isBefore ? page.rows.upperBound : page.rows.lowerBound - 1
    guard (0..<page.total).contains(row) else {
      return isBefore
        ? last : paging.strategy == .cursor ? Target(value: token(Cursor(slot: nil), pointsBack: false)) : first
    }
    return Target(value: position(ofRow: row, pointsBack: isBefore), isBefore: isBefore)
  }

  private func numbered(_ index: Int) -> Target {
    Target(value: .int(paging.strategy == .page ? index + paging.base : index * page.size + offsetBase))
  }

  private func edge(_ row: Int?) -> TemplateValue {
    row.map { position(ofRow: $0) } ?? page.renewedCursor.map { token($0, pointsBack: page.isBackward) } ?? .none
  }

  /// The position that leads past this row.
  func position(ofRow row: Int, pointsBack: Bool = false) -> TemplateValue {
    switch paging.strategy {
    case .page, .offset: .int(row + 1)
    case .keyset: key(of: view.serial(at: row))
    case .cursor: token(Cursor(at: row, in: view), pointsBack: pointsBack)
    }
  }

  private func token(_ cursor: Cursor, pointsBack: Bool) -> TemplateValue {
    var cursor = cursor
    // Without a parameter for going back, the cursor has to say so itself.
    cursor.pointsBack = pointsBack && paging.before.isEmpty
    let suffix = CarriedParameters(paging, route: call.route)?.suffix(for: call.parameters) ?? ""
    return .text(spell(.cursor, usually: cursors.encode(cursor)) + suffix)
  }

  private func id(at row: Int) -> JSON { view.list.id(view.list.serial(inSlot: view.slot(at: row))) }

  private func url(_ target: Target?, isRelative: Bool) -> String? {
    guard let target else { return nil }
    let isBefore = target.isBefore && !paging.before.isEmpty
    let isBare = paging.links.omitsFirstPosition && target.value.text == first.value.text
    return call.url(
      at: isBare ? nil : target.value.text, isBefore: isBefore,
      keeping: isBefore == page.isBackward ? request.bound?.parameter : nil, paging: paging,
      from: spell(.linkStart, usually: call.start(isRelative: isRelative)))
  }

  private func linkHeader(isRelative: Bool) -> String? {
    let relations: [(name: String, target: Target?)] = [
      ("prev", previous), ("next", next), ("last", page.hasNext ? last : nil),
      ("first", page.hasPrevious ? first : nil),
    ]
    var header = ""
    for (name, target) in relations {
      if let url = url(target, isRelative: isRelative) {
        header += "\(header.isEmpty ? "" : ", ")<\(url)>; rel=\"\(name)\""
      }
    }
    return spell(linkHeader: header)
  }

  func spell(linkHeader: String) -> String? {
    let header = spell(.linkHeader, usually: linkHeader)
    return header.isEmpty ? nil : header
  }

  func spell(_ part: ReplyPart, usually text: String) -> String {
    page.respellings.spell(part, usually: text, for: call)
  }
}

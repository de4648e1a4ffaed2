import PagerFormats

/// Finds the page that a request asks for. All four strategies come down to a range of rows.
struct PageCutter: ~Copyable {
  let paging: Paging
  let view: ListView
  let cursors: CursorCodec

  func cut(_ request: PageRequest, defaultSize: Int) throws -> Page {
    let size = max(1, request.size ?? defaultSize)
    var page = try place(request, size: size)
    (page.isSizeAsked, page.isPostFiltered) = (request.size != nil, paging.isPostFiltered)
    let behind = page.isBackward ? view.count - page.edge : page.edge
    page.number = paging.strategy == .page ? page.index + 1 : (behind + size - 1) / size + 1
    let isAtStart = page.ties == nil ? page.cursor == Cursor() : behind == 0
    if paging.strategy.isNumbered ? page.number == 1 : isAtStart { page.isOpening = true }
    if request.size == 0 { page.keepCountOnly() }
    guard let limit = paging.depthLimit?.rows, view.count > limit else { return page }
    page.depthLimit = limit
    guard page.rows.upperBound <= limit else {
      throw APIError(
        .tooDeep, "only the first \(Wording.count(limit, "row")) of a list can be reached; narrow it with a filter")
    }
    return page
  }

  /// The row after the last that a page may hold.
  private var reach: Int { paging.depthLimit.flatMap { $0.isRefused ? nil : $0.rows } ?? .max }

  @inline(__always)
  private func place(_ request: PageRequest, size: Int) throws -> Page {
    let lastIndex = max(0, min(view.count, reach) - 1) / size
    switch request.position {
    case .page(let position), .offset(let position): return numbered(position, size: size)
    case .lastPage: return numbered(lastIndex, size: size)
    case .end: return try beyond(Cursor(), isBackward: true, size: size, for: request)
    case .unspecified:
      var page = try holding(row: min(paging.start - 1, lastIndex) * size, size: size, for: request)
      page.isOpening = true
      return page
    case .focus(let id, let parameter):
      guard let row = view.list.slot(ofID: id).flatMap({ view.rows(of: $0) })?.first else {
        throw APIError.noItem(withID: id, parameter: parameter)
      }
      var page = try holding(row: row, size: size, for: request)
      page.focusRow = row
      page.isOpening = true
      return page
    case .beyond(let anchor, let isBefore):
      guard let key = paging.key else {
        let (cursor, rows) = try locate(anchor)
        return try beyond(cursor, at: rows, isBackward: isBefore || cursor.pointsBack, size: size, for: request)
      }
      let rows = key.rows(with: anchor.values, in: view)
      let nearest = (isBefore ? rows.first : rows.last).map { Cursor(at: $0, in: view) }
      var page = try beyond(nearest ?? Cursor(), at: rows, isBackward: isBefore, size: size, for: request)
      page.key = key.pageKey(of: anchor.values, isBackward: isBefore)
      page.ties = Page.Ties(rows: rows, isPartial: anchor.values.count < key.terms.count)
      return page
    }
  }

  @inline(__always)
  private func numbered(_ position: Int, size: Int) -> Page {
    Page(
      paging.strategy, position: position, size: size, total: view.count, key: PageKey(position: position, size: size),
      bounds: 0..<reach)
  }

  private func holding(row: Int, size: Int, for request: PageRequest) throws -> Page {
    let start = row / size * size
    guard !paging.strategy.isNumbered else {
      return numbered(paging.strategy == .page ? row / size : start, size: size)
    }
    let cursor = start == 0 ? Cursor() : Cursor(at: start - 1, in: view)
    return try beyond(cursor, at: start..<start, isBackward: false, size: size, for: request)
  }

  /// `rows` is where it stands, or nil for the end that a walk starts from.
  private func locate(_ anchor: PageRequest.Anchor) throws -> (cursor: Cursor, rows: Range<Int>?) {
    if let key = paging.key { return (Cursor(), key.rows(with: anchor.values, in: view)) }
    do {
      let cursor = try cursor(spelled: anchor.text)
      guard let slot = cursor.slot else { return (cursor, nil) }
      guard let rows = view.rows(of: slot, revision: cursor.revision) else { throw CursorCodec.Failure.damaged }
      return (cursor, rows)
    } catch let failure as CursorCodec.Failure {
      throw paging.refusal(failure, of: anchor.text, parameter: anchor.parameter)
    }
  }

  private func cursor(spelled text: String) throws -> Cursor {
    guard paging.strategy == .keyset else {
      return try cursors.decode(paging.cursorParameters == nil ? text : CarriedParameters.removingSuffix(from: text))
    }
    guard let slot = view.list.slot(ofID: text) else { throw CursorCodec.Failure.damaged }
    if paging.refusesDeletedAnchor, !view.list.isLive(slot: slot) { throw CursorCodec.Failure.deleted }
    return Cursor(slot, in: view)
  }

  private func beyond(
    _ cursor: Cursor, at rows: Range<Int>? = nil, isBackward: Bool, size: Int, for request: PageRequest
  ) throws -> Page {
    var edge = isBackward ? min(rows?.lowerBound ?? view.count, reach) : rows?.upperBound ?? 0
    var bounds = 0..<reach
    if let other = try request.bound.flatMap({ try locate($0).rows }) {
      bounds = (isBackward ? other.upperBound..<Int.max : 0..<other.lowerBound).clamped(to: bounds)
    }
    let windowEnd = edge
    if let count = request.firstCount { edge = min(edge, bounds.lowerBound + count) }
    var page = Page(
      paging.strategy, position: edge, size: size, total: view.count, key: PageKey(cursor, isBackward: isBackward),
      bounds: bounds)
    if request.firstCount != nil { page.hasNext = edge < windowEnd }
    page.cursor = cursor
    page.cursor.pointsBack = false
    return page
  }
}

extension Paging {
  func refusal(_ failure: CursorCodec.Failure, of text: String, parameter: String) -> APIError {
    let reason =
      switch failure {
      case .expired: "has expired; start again from the first page"
      case .deleted: "is the id of an item that was deleted; go on from an earlier one, or start again"
      case _ where strategy == .keyset: "is not the id of any item"
      case _ where text.includes(" "):
        "is not a cursor: it has a space, so a \"+\" in it was probably not percent-encoded"
      case .damaged: "is not a cursor of this list: it is damaged, or was given out for another filter or sort"
      }
    return APIError(.invalidCursor, "\(parameter) \(Wording.quoted(text)) \(reason)", parameter: parameter, value: text)
  }
}

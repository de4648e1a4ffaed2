import PagerCore
import PagerFormats
import PagerHTTP
import TestSupport

/// A client that pages, writes, goes back and fails at random while the list changes, and tells a `Model` all of it.
/// A sloppy one also skips pages, stops early and forgets its own writes.
final class RandomWalk {
  private static let config = """
    collections:
      rows: {count: 16, item: {id: "{{n}}", rank: "{{int 1 5}}", note: "{{word}}"}}
    endpoints:
      page: &page
        path: /page
        item_path: "/page/{id}"
        writes: [create, update, delete]
        paging: page
        collection: rows
        size: {param: limit, default: 3}
        filters: {least: {field: rank, op: ">="}}
        sort: {fields: [rank, id], order_param: order}
        body: {data: "{{items}}", more: "{{has_next}}", next: "{{next_url:relative}}"}
      offset: {<<: *page, path: /offset, item_path: "/offset/{id}", paging: offset}
      cursor: {<<: *page, path: /cursor, item_path: "/cursor/{id}", paging: cursor}
      keyset: {<<: *page, path: /keyset, item_path: "/keyset/{id}", paging: keyset}
      key: {<<: *page, path: /key, item_path: "/key/{id}", paging: keyset, key: [rank, id], sort: {order_param: order}}
    """
  private static let shared = Result { try Config(text: config) }

  private struct Position {
    var row = 0
    var link: (url: String, time: Int)?
  }

  let rig: Rig
  private(set) var model = Model()
  private(set) var held: [String] = []
  private(set) var story: [String] = []
  private var dice: Dice
  private let isSloppy: Bool
  private let endpoint: String
  private let size: Int
  private let least: Int?
  private let isSorted: Bool
  private let isDescending: Bool
  private var time = 0
  /// Nil at the end of the list.
  private var position: Position? = Position()

  init(seed: Int, isSloppy: Bool) throws {
    var dice = Dice(seed: seed)
    let endpoint = dice.pick(["page", "offset", "cursor", "keyset", "key"])
    (self.isSloppy, self.endpoint, size, least) = (isSloppy, endpoint, dice.roll(2...4), dice.pick([nil, nil, 2]))
    (isSorted, isDescending) = (endpoint == "key" || dice.oneIn(3), dice.oneIn(3))
    var config = try Self.shared.get()
    let rule =
      "{when: {endpoint: \(endpoint), page: [1, 2, 3, 4], chance: 0.15}, \(dice.pick(["fail: 503", "fault: truncate"]))}"
    let settings = "{seed: \(seed), items: \(dice.roll(0...16)), rules: [\(rule)]}"
    config.settings = try config.settings.overridden(by: yaml(settings), endpoints: config.endpoints)
    (rig, self.dice) = (Rig(config), dice)
    model.isNumbered = endpoint == "page" || endpoint == "offset"
    try play()
  }

  private func play() throws {
    try more()
    for _ in 0..<dice.roll(0...12) {
      let steps = [more, more, more, change, change, write, replace, peek, prepend]
      try dice.pick(steps)()
    }
    while position != nil, !(isSloppy && dice.oneIn(12)) { try more() }
  }

  // MARK: The truth

  private func ranks() throws -> [(id: String, rank: Int)] {
    let list = try rig.sandbox.list("rows")
    return list.serials(inRows: 0..<list.count).map { (list.id($0).text, list.item($0)["rank"]?.int ?? 0) }
  }

  private func view() throws -> [String] {
    var rows = try ranks().filter { $0.rank >= least ?? 0 }
    if isSorted { rows.sort { ($0.rank, $0.id.wholeNumber ?? 0) < ($1.rank, $1.id.wholeNumber ?? 0) } }
    return isDescending ? rows.reversed().map(\.id) : rows.map(\.id)
  }

  private func noteMoves(of text: String, moved: String? = nil, isOwn: Bool, by action: () throws -> Void) throws {
    func places() throws -> Set<[String]> {
      Set(try ranks().filter { $0.rank >= least ?? 0 }.map { [$0.id, isSorted ? String($0.rank) : ""] })
    }
    let (before, viewBefore) = try (places(), view())
    try action()
    time += 1
    story.append(text)
    let ids = Set(try before.symmetricDifference(places()).map { $0[0] } + [moved].compactMap { $0 })
    model.moves += ids.map { (time, $0) }
    guard isOwn else { return }
    (model.end, model.alive) = (time, try ranks().map(\.id))
    model.writes.append((time, viewBefore, try view()))
  }

  private func change() throws {
    let (count, place) = (dice.roll(1...5), dice.pick(["head", "head", "tail", "random"]))
    let id = try ranks().map(\.id).randomElement(using: &dice)
    let changes = [
      "insert: {count: \(count), at: \(place)}", "delete: {count: \(min(count, 3)), at: \(place)}",
      id.map { "update: {id: \($0), set: {rank: \(count)}}" }, id.map { "move: {id: \($0), to: \(place)}" },
    ]
    let change = dice.pick(changes.compactMap { $0 })
    try noteMoves(of: change, moved: change.hasPrefix("move") ? id : nil, isOwn: false) {
      try rig.change("rows", change)
    }
  }

  // MARK: The client

  private func begin(_ position: Position) throws -> (answer: Answer, index: Int) {
    let query = [
      "limit=\(size)", least.map { "least=\($0)" }, isSorted && endpoint != "key" ? "sort=rank,id" : nil,
      isDescending ? "order=desc" : nil,
    ]
    let place =
      endpoint == "page" ? "&page=\(position.row / size + 1)" : endpoint == "offset" ? "&offset=\(position.row)" : ""
    let target = position.link?.url ?? "/\(endpoint)?\(query.compactMap { $0 }.joined(separator: "&"))\(place)"
    let (list, answer) = (try view(), try rig.begin(target))
    let ids = answer.response.status == 200 ? answer.response.ids : []
    let start = model.isNumbered ? position.row : ids.first.flatMap(list.firstIndex) ?? list.count
    time += 1
    (model.end, model.alive) = (time, try ranks().map(\.id))
    model.pages.append(
      Model.Page(
        time: time, list: list, ids: ids, window: start..<start + (endpoint == "page" ? size : ids.count),
        isFirst: model.isNumbered ? position.row == 0 : position.link == nil, saysMore: answer.response["more"] == true,
        follows: position.link?.time, hasFailed: answer.response.status != 200 || answer.delivery.fault != nil))
    story.append("\(target) \(ids) of \(list)")
    return (answer, model.pages.count - 1)
  }

  private func land(_ answer: Answer, _ index: Int) -> Bool {
    rig.finish(answer)
    rig.clock.advance(by: .second)
    time += 1
    let isGood = answer.response.status == 200 && answer.delivery.fault == nil
    if isGood { model.pages[index].arrival = time } else { story.append("failed") }
    return isGood
  }

  /// Its ids, and the position after it.
  private func fetch(_ position: Position) throws -> (ids: [String], next: Position?) {
    if dice.oneIn(10) {
      rig.abandon(try begin(position).answer)
      story.append("cancelled")
    }
    while true {
      let (answer, index) = try begin(position)
      guard land(answer, index) else { continue }
      let page = model.pages[index]
      let link = model.isNumbered ? nil : answer.response["next"]?.string.map { ($0, page.time) }
      return (page.ids, page.saysMore ? Position(row: page.window.upperBound, link: link) : nil)
    }
  }

  private func more() throws {
    guard var asked = position else { return }
    if model.isNumbered, asked.row == 0, !held.isEmpty { return try prepend() }
    if isSloppy, model.isNumbered, asked.row > 0, dice.oneIn(8) { asked.row += size }
    let (ids, next) = try fetch(asked)
    (held, position) = ((held + ids).withoutRepeats, next)
  }

  /// A pull to refresh, which may be announced, and may overtake a page that it then drops.
  private func replace() throws {
    let late = try position.flatMap { $0.row > 0 && dice.oneIn(2) ? try begin($0) : nil }
    let isAnnounced = dice.oneIn(2)
    if isAnnounced { rig.sandbox.expectRefresh() }
    let start = model.pages.count
    story.append(isAnnounced ? "announced refresh" : "refresh")
    (held, position) = try fetch(Position())
    if let late { _ = land(late.answer, late.index) }
    if isAnnounced { model.pages.removeFirst(start) }
  }

  private func peek() throws {
    story.append("peek")
    _ = try fetch(Position())
  }

  /// It reads from the top as far as it had got, and puts that before whatever else it holds.
  private func prepend() throws {
    story.append("prepend")
    let reached = model.pages.filter { $0.arrival != nil }.flatMap(\.ids).filter(held.contains)
    var (fresh, next) = try fetch(Position())
    while let asked = next, !reached.allSatisfy(fresh.contains), !(isSloppy && dice.oneIn(2)) {
      let page = try fetch(asked)
      (fresh, next) = (fresh + page.ids, page.next)
    }
    // What did not come again stays beside the item that it followed.
    var merged = fresh.withoutRepeats
    for (index, id) in held.enumerated() where !merged.contains(id) {
      merged.insert(id, at: index == 0 ? 0 : (merged.firstIndex(of: held[index - 1]) ?? 0) + 1)
    }
    (held, position) = (isSloppy ? (fresh + held).withoutRepeats : merged, next)
  }

  private func write() throws {
    // Whose doing a shift is cannot be told when a sloppy client writes to an item that the server has moved.
    let live = try ranks().map(\.id).filter { id in
      held.contains(id) && !(isSloppy && model.moves.contains { $0.id == id })
    }
    guard let id = live.randomElement(using: &dice) else { return }
    let writes = [("DELETE", "/\(id)", ""), ("PATCH", "/\(id)", #"{"note": "read"}"#), ("POST", "", #"{"rank": 3}"#)]
    // Under a keyset of ids, the position would move with the item.
    let (method, path, body) = dice.pick(writes + (endpoint == "keyset" ? [] : [("PATCH", "/\(id)", #"{"rank": 1}"#)]))
    var made: String?
    try noteMoves(of: "\(method) \(path) \(body)", isOwn: true) {
      made = try rig.finish(rig.begin("/\(endpoint)\(path)", method: method, body: body))["id"]?.text
    }
    if method == "POST", let made {
      held.insert(made, at: 0)
      model.created.append(made)
    } else if method == "DELETE" {
      held.removeAll { $0 == id }
      model.deleted.append(id)
    }
    guard model.isNumbered, !isSloppy, let row = position?.row else { return }
    // It steps over a post that went on top, and otherwise steps back to be safe.
    let isAhead = method == "POST" && endpoint == "offset" && row > 0 && (try? view())?.first == made
    position?.row = isAhead ? row + 1 : max(0, row - (endpoint == "page" ? size : 1))
  }
}

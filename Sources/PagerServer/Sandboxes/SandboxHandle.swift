import PagerCore
import PagerFormats
import PagerHTTP
import PagerJudge
import PagerSystem

/// The only way into a sandbox, for the transport, the control API, the library and `check` alike. What it returns is
/// a copy or never changes.
///
/// `answer` never blocks. Everything else waits for the sandbox's turn, so it is not for the transport's thread. A call
/// that throws has changed nothing, and reading a sandbox that does not exist does not make it.
package struct SandboxHandle: Sendable {
  package struct Overview: Sendable {
    /// The settings in force, and how often each rule has acted.
    package let settings: JSON
    package let generation: Int
    package let requestCount: Int
    package let age: Nanoseconds
    let marks: [JSON]
  }

  package let name: String
  let registry: Sandboxes

  // MARK: Requests

  /// A quick reply is made at once. A slow one, or one that has to wait for its sandbox, is made on a worker.
  package func answer(_ request: HTTPRequest) throws -> Answer {
    let (cell, engine) = try registry.cellForRequest(name)
    var usage: SandboxCell.Usage?
    var quick: Answer?
    _ = cell.queue.runIfFree {
      if cell.sandbox.engine === engine { quick = cell.answer(request, in: registry, isHurried: true, usage: &usage) }
    }
    if let usage { registry.publish(usage, of: cell) }
    return quick.take() ?? answerLater(request, in: cell)
  }

  private func answerLater(_ request: HTTPRequest, in cell: SandboxCell) -> Answer {
    .later { [registry] finish in
      cell.queue.async {
        registry.catchUp(cell)
        var usage: SandboxCell.Usage?
        let answer = cell.answer(request, in: registry, isHurried: false, usage: &usage)
        if let usage { registry.publish(usage, of: cell) }
        if let answer { finish(answer) }
      }
    }
  }

  // MARK: Reading

  package var overview: Overview {
    read { cell in
      Overview(
        settings: cell.sandbox.json, generation: cell.generation, requestCount: cell.sandbox.journal.count,
        age: registry.clock.now() - cell.sandbox.started, marks: cell.marks)
    }
  }

  /// The server's config, with this sandbox's settings.
  package var config: Config {
    read { cell in
      var config = cell.sandbox.engine.config
      config.settings = cell.sandbox.settings
      return config
    }
  }

  func replyBody(ofRequest number: Int) -> RecentBodies.Body? {
    registry.bodies.body(generation: read(\.generation), request: number)
  }

  package func requests(after number: Int = 0, last: Int = .max) -> (entries: [JournalEntry], dropped: Int) {
    read { ($0.sandbox.requests(after: number, last: last), $0.sandbox.journal.dropped) }
  }

  /// It opens once there is a request after this number. Open it when done with it.
  func watchRequests(after number: Int, timeout: Nanoseconds) throws -> Latch {
    let latch = Latch(timeout: timeout)
    try modify { cell in
      if cell.sandbox.journal.count > number { latch.open() }
      cell.watchers = (cell.watchers + [latch]).filter { !$0.isOpen }
    }
    return latch
  }

  package func list(_ collection: String, variation: [String: String] = [:]) throws -> LiveList {
    try read { cell in
      // Naming a vary_by list makes it.
      defer { if !variation.isEmpty { registry.publish(cell.measure(), of: cell) } }
      return try cell.sandbox.currentList(collection, variation: variation)
    }
  }

  /// The history so far. The sandbox goes on while it is judged.
  package var judge: Judge { read { Judge($0.history, in: $0.sandbox) } }

  // MARK: Changing

  /// Starts afresh from the server's settings, with those in `node` replaced. Returns the settings in force.
  @discardableResult
  package func restart(with node: Node) throws -> JSON {
    try node.allowKeys(Overrides.keys)
    return try modify { cell in
      let overrides = try Overrides(node, endpoints: cell.sandbox.engine.config.endpoints)
      if overrides.footprint > 0 { try registry.checkRoom(for: overrides.footprint - cell.sandbox.overrides.footprint) }
      registry.restart(cell, with: overrides, on: cell.sandbox.engine)
      return cell.sandbox.json
    }
  }

  /// Undoes changes and clears counters and the journal. Settings and rules stay.
  @discardableResult
  package func reset() throws -> JSON {
    try modify { cell in
      registry.restart(cell, with: cell.sandbox.overrides, on: cell.sandbox.engine)
      return cell.sandbox.json
    }
  }

  /// Notes that the client is about to replace what it shows. All else stays.
  package func expectRefresh() {
    read { cell in
      cell.history.append(.refresh)
      cell.mark("refresh")
    }
  }

  package func delete() { registry.remove(name) }

  package func set(latency: Latency) throws -> JSON {
    try modify { cell in
      cell.sandbox.set(latency: latency)
      return cell.sandbox.json
    }
  }

  @discardableResult
  package func addRules(_ node: Node) throws -> JSON {
    guard node.scalar == nil else { throw node.expected("a rule or a list of rules") }
    return try modify { cell in
      let rules = try Rule.readList(node, endpoints: cell.sandbox.engine.config.endpoints)
      try registry.checkRoom(for: rules.reduce(0) { $0 + $1.footprint })
      try cell.sandbox.add(rules)
      return cell.sandbox.json
    }
  }

  /// Applies `{"insert": 2}` or the like now. Returns the new total, and what was done.
  @discardableResult
  package func change(_ collection: String, variation: [String: String] = [:], by node: Node) throws -> (
    total: Int, records: [ChangeRecord]
  ) {
    try registry.checkRoom()
    return try modify { cell in
      let done = try cell.sandbox.change(collection, variation: variation, by: node)
      let actions =
        done.records.prefix(3).map(\.action) + (done.records.count > 3 ? ["\(done.records.count - 3) more"] : [])
      if !actions.isEmpty { cell.mark("\(collection): \(Wording.list(actions))") }
      return done
    }
  }

  /// For a director, between requests. Unlike the other calls, one that throws may have changed the sandbox.
  package func direct<Result>(_ body: (Sandbox) throws -> Result) throws -> Result {
    try modify { try body($0.sandbox) }
  }

  // MARK: Holds

  package var holds: [(name: String, held: Int)] { registry.holds.counts(in: name) }

  /// The numbers of the requests whose replies are held, oldest first.
  package func held(_ hold: String) -> [Int] { registry.holds.requests(Holds.Key(sandbox: name, name: hold)) }

  /// Lets go of the replies held now, or of one request's, and returns how many.
  package func release(_ hold: String, request: Int? = nil) -> Int {
    registry.holds.release(in: name, name: hold, request: request)
  }

  /// The latch opens as soon as a reply is held under the name. Call `end` when done with it.
  package func watch(_ hold: String, timeout: Nanoseconds) -> (latch: Latch, end: @Sendable () -> Void) {
    let key = Holds.Key(sandbox: name, name: hold)
    let latch = registry.holds.watch(key, timeout: timeout)
    return (latch, { [registry] in registry.holds.forget(latch, key) })
  }

  private func read<Result>(_ body: (SandboxCell) throws -> Result) rethrows -> Result {
    let cell = registry.find(name) ?? registry.makeCell(name)
    return try cell.queue.sync {
      registry.catchUp(cell)
      return try body(cell)
    }
  }

  /// A new sandbox is kept only once the body has succeeded in it.
  private func modify<Result>(_ body: (SandboxCell) throws -> Result) throws -> Result {
    let known = registry.find(name)
    let cell = known ?? registry.makeCell(name)
    let result: Result? = try cell.queue.sync {
      registry.catchUp(cell)
      let result = try body(cell)
      guard try known != nil || registry.keep(cell) else { return nil }
      registry.publish(cell.measure(), of: cell)
      return result
    }
    return try result ?? modify(body)
  }
}

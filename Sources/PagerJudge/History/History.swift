import PagerCore
import PagerHTTP
import PagerSystem

/// All that a verdict goes by: what a sandbox's client asked for and how each exchange ended, in order.
/// It is only ever appended to, and a copy costs nothing.
package struct History: Sendable {
  package enum Record: Sendable {
    case fetch(PageFetch)
    indirect case refusal(Refusal)
    indirect case write(Write)
    /// The client was told that an item is not there.
    indirect case notFound(id: String, collection: String?)
    case ending(request: Int, Delivery.Ending, time: Nanoseconds)
    /// A test says that the client is about to replace what it shows.
    case refresh
  }

  /// A request for a page that was wrong in itself.
  package struct Refusal: Sendable {
    let request: Int
    let arrival: Nanoseconds
    let error: APIError
    let endpoint: Endpoint
    let walk: WalkKey?
    /// Of its target and body.
    let hash: Int
  }

  /// A change that the client made itself.
  package struct Write: Sendable {
    let request: Int
    let touched: TouchedItems
    let source: ItemSource
    /// After it.
    let moment: LiveList.Moment
  }

  private static let chunkSize: Int = 1024

  /// In chunks, so that an append after a copy has little to copy.
  private var full: [[Record]] = []
  private var open: [Record] = []
  private var bytes: Int = 0
  /// Each list as it was at the client's latest request for it, by its source.
  private(set) var lists: [ObjectIdentifier: LiveList] = [:]
  /// It grew too large, and was let go.
  private(set) var isLost: Bool = false

  package init() {}

  var records: some Sequence<Record> { (full + [open]).joined() }

  /// Only its last thousand records or two.
  var recent: History {
    var recent = self
    recent.full = full.suffix(1)
    return recent
  }

  /// The collection whose pages were last asked for, of those that are wanted.
  func latestCollection(where isWanted: (Dataset) -> Bool) -> String? {
    for case .fetch(let fetch) in records.reversed() where isWanted(fetch.source.dataset) {
      return fetch.source.dataset.name
    }
    return nil
  }

  package mutating func append(_ event: Reply.Event, number: Int, request: HTTPRequest) {
    guard !isLost else { return }
    switch event {
    case .fetch(let fetch, let list):
      lists[list.source.identity] = list
      append(.fetch(fetch), bytes: fetch.footprint)
    case .write(let touched, let list):
      lists[list.source.identity] = list
      let ranges = touched.inserted.count + touched.updated.count + touched.displaced.count
      append(
        .write(Write(request: number, touched: touched, source: list.source, moment: list.moment)),
        bytes: 192 + 16 * ranges)
    case .refusal(let error, let endpoint, let walk):
      var hasher = Hasher()
      hasher.combine(request.target)
      hasher.combine(request.body)
      let refusal = Refusal(
        request: number, arrival: request.arrival, error: error, endpoint: endpoint, walk: walk, hash: hasher.finalize()
      )
      let text = error.message.utf8.count + (error.value?.utf8.count ?? 0)
      append(.refusal(refusal), bytes: 256 + text + (walk?.footprint ?? 0))
    case .notFound(let id, let endpoint):
      append(.notFound(id: id, collection: endpoint.collection), bytes: 96 + id.utf8.count)
    }
  }

  /// `extra` is the memory that the record points to.
  package mutating func append(_ record: Record, bytes extra: Int = 0) {
    guard !isLost else { return }
    bytes += MemoryLayout<Record>.stride + extra
    guard bytes <= Limits.historyMemory else { return lose() }
    if open.count == Self.chunkSize {
      full.append(open)
      open = []
    }
    open.append(record)
  }

  package mutating func lose() {
    self = History()
    isLost = true
  }

  /// Roughly the memory that it takes, with the earlier versions of the sandbox's lists that it keeps alive.
  package func footprint(in sandbox: Sandbox) -> Int {
    lists.values.reduce(bytes) { $0 + $1.footprint(beside: sandbox.current($1)) }
  }
}

import PagerFormats

/// What the server has to remember in order to serve one list with one filter and sort.
final class WalkState {
  /// Both tables start afresh at this size.
  private static let capacity: Int = 4096

  let key: WalkKey
  let list: ListState
  /// The number of its first request, which no other walk of the sandbox has. 0 until then.
  fileprivate(set) var number: Int = 0
  fileprivate(set) var latestRequest: Int = 0
  var quirks: QuirkMemory = QuirkMemory()
  /// A request for this page again changes nothing.
  private(set) var lastDelivered: PageKey?
  /// The number in the walk of each position that was handed out. Rows cannot tell, once the list has changed.
  private var numbers: [PageKey: Int] = [:]
  private var attempts: [Int: Int] = [:]
  private let cursorKey: Seeded

  init(_ key: WalkKey, list: ListState, seed: Int) {
    self.key = key
    self.list = list
    cursorKey = Seeded(seed).with(bits: key.list.fingerprint.bits).with(bits: key.query.fingerprint.bits)
  }

  var footprint: Int { 256 + key.footprint + numbers.capacity * 56 + attempts.capacity * 24 }

  func cursors(generation: Int) -> CursorCodec { CursorCodec(key: cursorKey, generation: generation) }

  func number(of page: Page) -> Int {
    page.strategy == .page || (page.isOpening && page.number == 1) ? page.number : numbers[page.key] ?? page.number
  }

  func hasHandedOut(_ key: PageKey) -> Bool { numbers[key] != nil }

  func attempts(atPage number: Int) -> Int { attempts[number] ?? 0 }

  func note(attempt: Int, atPage number: Int) {
    if attempts.count >= Self.capacity, attempt == 1 { attempts = [:] }
    attempts[number] = attempt
  }

  /// Notes a good reply, and the numbers of the pages that it points to.
  func noteDelivery(of page: Page, in view: ListView, key: SeekKey?) {
    lastDelivered = page.key
    guard page.strategy != .page, !page.isStuck else { return }
    if numbers.count >= Self.capacity { numbers = [:] }
    if page.strategy == .offset {
      guard !page.rows.isEmpty else { return }
      for size in [page.askedSize, page.size] {
        numbers[PageKey(position: page.window.upperBound, size: size)] = page.number + 1
      }
    } else if let key {
      guard let row = page.isBackward ? page.rows.first : page.rows.last else { return }
      let values = key.values(of: view.serial(at: row), in: view.list)
      numbers[key.pageKey(of: values, isBackward: page.isBackward)] = page.number + 1
    } else if let onward = page.renewedCursor
      ?? (page.isBackward ? page.rows.first : page.rows.last).map({ Cursor(at: $0, in: view) })
    {
      numbers[PageKey(onward, isBackward: page.isBackward)] = page.number + 1
    }
  }
}

/// A sandbox's latest walks.
struct WalkRegistry {
  private var walks: [WalkKey: WalkState] = [:]
  /// Most requests go on with it, and comparing a key costs less than hashing it.
  private var latest: WalkState?

  var footprint: Int { walks.values.reduce(0) { $0 + $1.footprint } }

  subscript(key: WalkKey) -> WalkState? {
    if let latest, latest.key == key { return latest }
    return walks[key]
  }

  func latest(where isWanted: (WalkState) -> Bool) -> WalkState? {
    walks.values.filter(isWanted).max { $0.latestRequest < $1.latestRequest }
  }

  mutating func note(request: Int, in walk: WalkState) {
    walk.latestRequest = request
    if latest !== walk { latest = walk }
    guard walk.number == 0 else { return }
    walk.number = request
    let oldest =
      walks.count < Limits.walks
      ? [] : walks.values.sorted { $0.latestRequest < $1.latestRequest }.prefix(Limits.walks / 10)
    for old in oldest { walks[old.key] = nil }
    walks[walk.key] = walk
  }
}

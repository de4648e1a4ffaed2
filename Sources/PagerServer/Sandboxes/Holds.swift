import PagerHTTP
import PagerSystem

/// The replies that `hold` rules keep back, and the callers who wait for one. They outlive any one sandbox, as a test
/// may start to wait before its sandbox exists.
final class Holds: Sendable {
  struct Key: Hashable {
    let sandbox: String
    let name: String
  }

  /// A watcher has no request.
  private typealias Latches = [ObjectIdentifier: (latch: Latch, request: Int?)]

  private struct State {
    var held: [Key: Latches] = [:]
    var watchers: [Key: Latches] = [:]
  }

  private let state: Guarded<State> = Guarded(State())

  func requests(_ key: Key) -> [Int] { state.withLock { $0.held[key]?.values.compactMap(\.request) ?? [] }.sorted() }

  func counts(in sandbox: String) -> [(name: String, held: Int)] {
    state.withLock { $0.held.filter { $0.key.sandbox == sandbox }.map { ($0.key.name, $0.value.count) } }
      .sorted { $0.0 < $1.0 }
  }

  /// The latch opens when the reply is released. Give it to `forget` when the exchange ends.
  func hold(_ key: Key, request: Int) -> Latch {
    let latch = Latch(timeout: Delivery.longestWait)
    open { state in
      state.held[key, default: [:]][ObjectIdentifier(latch)] = (latch, request)
      return state.watchers.removeValue(forKey: key).map { [$0] } ?? []
    }
    return latch
  }

  /// The latch opens as soon as a reply is held. Give it to `forget` afterwards.
  func watch(_ key: Key, timeout: Nanoseconds) -> Latch {
    let latch = Latch(timeout: timeout)
    open { state in
      state.watchers[key, default: [:]][ObjectIdentifier(latch)] = (latch, nil)
      return state.held[key] == nil ? [] : [[ObjectIdentifier(latch): (latch, nil)]]
    }
    return latch
  }

  func forget(_ latch: Latch, _ key: Key) {
    func remove(from latches: inout Latches?) {
      latches?[ObjectIdentifier(latch)] = nil
      if latches?.isEmpty == true { latches = nil }
    }
    state.withLock { state in
      remove(from: &state.held[key])
      remove(from: &state.watchers[key])
    }
  }

  /// Lets go of the replies held now, under one name or all, for one request or all. Returns how many.
  @discardableResult
  func release(in sandbox: String, name: String? = nil, request: Int? = nil) -> Int {
    open { state in
      state.held.filter { $0.key.sandbox == sandbox && (name == nil || $0.key.name == name) }.map { key, latches in
        let staying = latches.filter { request != nil && $0.value.request != request }
        state.held[key] = staying.isEmpty ? nil : staying
        return latches.filter { staying[$0.key] == nil }
      }
    }
  }

  /// They are opened outside the lock, because that calls into the transport.
  @discardableResult
  private func open(_ choose: (inout State) -> [Latches]) -> Int {
    let latches = state.withLock(choose).flatMap(\.values)
    for (latch, _) in latches { latch.open() }
    return latches.count
  }
}

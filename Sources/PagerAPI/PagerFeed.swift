#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Makes a new feed that loads from a base URL. It is called once for each script.
public typealias PagerFeedMaker = @MainActor (URL) async throws -> PagerFeed

/// A feed under test: a way to see its screen, and what a person can do to it. Each gesture is started in a task of its
/// own and never awaited, as its reply is being held. A script that needs a gesture which is left out does not apply.
@MainActor
public struct PagerFeed {
  public typealias Gesture = @MainActor () async -> Void

  public struct Screen<ID: CustomStringConvertible> {
    let ids: [ID]
    let isBusy: Bool
    let hasFailed: Bool
    let gaps: Int

    /// - Parameters:
    ///   - ids: The rows shown, in order.
    ///   - isBusy: A spinner is on, or work is pending.
    ///   - hasFailed: An error or a retry button is shown.
    ///   - gaps: How many "load the missing rows" markers are shown.
    public init(ids: [ID], isBusy: Bool, hasFailed: Bool = false, gaps: Int = 0) {
      (self.ids, self.isBusy, self.hasFailed, self.gaps) = (ids, isBusy, hasFailed, gaps)
    }
  }

  /// It is given the line that asks for it.
  private typealias Action = @MainActor (WireValue) async -> Void

  private let screen: () -> WireValue
  private let actions: [String: Action]
  private let isWindowed: Bool

  /// - Parameters:
  ///   - more: The user reaches the bottom. Copy in any guard that the view has there.
  ///   - previous: The user reaches the top.
  ///   - search: Gets a text, for the endpoint's `vary_by` parameter.
  ///   - delete: Gets the id of a row that is shown.
  ///   - windowed: It drops rows that are far from the view.
  public init<ID>(
    screen: @escaping @MainActor () -> Screen<ID>, appear: @escaping Gesture, more: @escaping Gesture,
    refresh: Gesture? = nil, retry: Gesture? = nil, previous: Gesture? = nil,
    search: (@MainActor (String) async -> Void)? = nil, delete: (@MainActor (ID) async -> Void)? = nil,
    openGap: Gesture? = nil, disappear: Gesture? = nil, windowed: Bool = false
  ) {
    self.screen = {
      let screen = screen()
      return [
        "ids": .ids(screen.ids), "busy": .bool(screen.isBusy), "failed": .bool(screen.hasFailed),
        "gaps": .int(screen.gaps),
      ]
    }
    let plain: [String: Gesture?] = [
      "appear": appear, "more": more, "refresh": refresh, "retry": retry, "previous": previous, "open_gap": openGap,
      "disappear": disappear,
    ]
    var actions: [String: Action] = [:]
    for case (let name, let gesture?) in plain { actions[name] = { _ in await gesture() } }
    if let search { actions["search"] = { await search($0["text"]?.text ?? "") } }
    if let delete {
      actions["delete"] = { line in
        if let id = screen().ids.first(where: { $0.description == line["id"]?.text }) { await delete(id) }
      }
    }
    self.actions = actions
    isWindowed = windowed
  }

  /// Answers lines until `exchange` has no more, and returns when its gestures have.
  func play(_ exchange: @Sendable (WireValue) async throws -> WireValue?) async throws {
    try await withThrowingTaskGroup(of: Void.self) { gestures in
      var answer: WireValue = ["gestures": .strings(actions.keys.sorted()), "windowed": .bool(isWindowed)]
      while let line = try await exchange(answer), let name = line["do"]?.text {
        if let action = actions[name] { gestures.addTask { await action(line) } }
        answer = screen()
      }
    }
  }
}

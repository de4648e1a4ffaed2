import PagerCore

/// Makes scenarios from a seed, aimed so that their rules act and meet one another.
struct SketchMaker: Sendable {
  private let seed: Seeded
  private let events: [Event]
  private let variants: [String]
  /// The pieces that a feed's scripts are made of.
  private let moves: [String]
  private let failsFirstPage: Bool
  private let pageSize: Int
  private let pageKey: String
  /// How many items a list can have, counting only those that the client's filters let through.
  private let room: Int

  /// `isAllowed` says whether the battery would run the built-in scenario of this name.
  init(seed: Int, client: Habits, paging: Paging, isAllowed: (String) -> Bool) {
    self.seed = Seeded(seed).with("explore")
    events = Event.all.filter { isAllowed($0.scenario) }
    // An insertion among ties can make a whole page of them, which no client that seeks by value can get over.
    variants = DataVariant.allCases.filter { $0 != .ties }.map(\.rawValue).filter(isAllowed)
    let moves: KeyValuePairs<String, String> = [
      "more": "more-thrice", "more newest": "more-thrice", "more all": "more-thrice", "oldest": "more-thrice",
      "fail more": "retry-page", "insert refresh": "refresh-twice", "refresh newest": "refresh-twice",
      "burst refresh": "refresh-burst", "search": "search-twice", "delete all": "delete-then-more",
      "previous": "both-ways",
      "disappear appear": "leave-and-return",
    ]
    self.moves = client.gestures == nil ? [] : moves.filter { isAllowed($0.value) }.map(\.key)
    failsFirstPage = isAllowed("first-page-error")
    pageSize = client.paging.pageSize
    pageKey = client.survey.pagesReached.contains(2) && client.survey.probes.isEmpty ? "page" : "nth_page"
    // Under a cap on depth, a page is left for insertions.
    let reachable = paging.depthLimit.map { $0.rows - client.paging.pageSize } ?? .max
    let rows =
      client.survey.part.map { Int(Double(paging.dataset.count) * Double($0.covered) / Double($0.listed)) }
      ?? paging.dataset.count
    room = min(reachable, paging.dataset.isGenerated ? .max : rows)
  }

  func sketch(_ number: Int) -> Sketch {
    var draws = 0
    func pick<Choice>(_ choices: [Choice]) -> Choice {
      draws += 1
      return choices[seed.with(number).with(draws).below(choices.count)]
    }
    guard moves.isEmpty else {
      let script = (["all"] + (0..<pick([3, 4, 5, 6])).map { _ in pick(moves) }).flatMap { $0.pieces(separator: " ") }
      return Sketch(pages: min(8, max(1, room / pageSize)), extra: 0, steps: [], pageKey: pageKey, script: script)
    }
    let pages = min(pick([1, 2, 2, 3, 3, 3, 4, 4, 5]), max(1, room / pageSize))
    let extra = min(
      pick([0, 0, 1, pageSize / 2, pageSize / 2, pageSize - 1]), pageSize - 1, max(0, room - pages * pageSize))
    let last = pages + (extra > 0 ? 1 : 0)
    // A change shows on the page after it, so most rules are for this page or the next.
    let centre = pick(Array(1...max(1, last - 1)))
    var steps: [Sketch.Step] = []
    for index in 0..<pick([1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4]) {
      let kinds: [Event.Kind] =
        index == 0
        ? [.change, .change, .change, .quirk]
        : [.change, .change, .quirk, .quirk, .failure, .failure, .failure, .habit]
      let kind = pick([Event.Kind.timing] + Array(repeating: kinds, count: 4).joined())
      let fitting = events.filter { event in
        event.kind == kind && (kind != .habit || !steps.contains { $0.event.scenario == event.scenario })
      }
      let choices = (fitting.isEmpty ? events.filter { $0.kind == .change || $0.kind == .failure } : fitting).flatMap {
        Array(repeating: $0, count: $0.weight)
      }
      guard !choices.isEmpty else { break }
      var step = Sketch.Step(event: pick(choices))
      let offset = pick(step.event.kind == .change ? [0, 0, 0, 0, 0, 1, 1, -1] : [1, 1, 1, 1, 1, 0, 0, 2])
      step.page =
        step.event.scenario == "trailing-page" || pick(Array(0..<12)) == 0 ? nil : min(max(centre + offset, 1), last)
      if step.event.isCounted {
        step.count = max(1, pick([1, 1, 2, 2, pageSize - 1, pageSize, pageSize, pageSize + 1]))
      }
      if step.event.kind == .failure {
        // More failures than the battery has in a row would only show that a client gives up.
        let failed = steps.filter { $0.event.kind == .failure }.reduce(0) { $0 + $1.times }
        guard failed < 2, failsFirstPage || (step.page ?? last) > 1 else { continue }
        step.times = failed == 0 && step.event.scenario == "server-error" ? pick([1, 1, 2]) : 1
      }
      steps.append(step)
    }
    let data = variants.isEmpty || pick(Array(0..<8)) > 0 ? nil : pick(variants)
    return Sketch(pages: pages, extra: extra, data: data, steps: steps, pageKey: pageKey)
  }
}

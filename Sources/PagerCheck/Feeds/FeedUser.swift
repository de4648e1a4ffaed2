import PagerCore
import PagerFormats
import PagerJudge

/// Plays a script on a feed, and then reads all of it as a patient person would.
final class FeedUser {
  /// So many scrolls in a row that bring nothing are the end.
  private static let idleScrolls: Int = 3
  private static let searches: [String] = ["cats", "dogs", "owls", "bees", "elks", "rays"]

  private(set) var notes: FeedExam.Notes = FeedExam.Notes()
  private let watch: FeedWatch
  private let stage: FeedDirector
  private var searchCount: Int = 0
  /// How many pages had failed when the user last noticed, and last did something about it.
  private var failures: (noticed: Int, answered: Int) = (0, 0)
  private var setbacks: Int = 0

  init(_ watch: FeedWatch, stage: FeedDirector) { (self.watch, self.stage) = (watch, stage) }

  private var trial: Trial { watch.trial }
  private func can(_ gesture: Gesture) -> Bool { notes.greeting?.gestures.contains(gesture) == true }

  func play(_ script: Script?) -> ClientResult.Ending {
    do {
      notes.greeting = try watch.greet()
      for step in script?.steps ?? [.gesture(.appear)] { try take(step) }
      if watch.isHidden { try take(.gesture(.appear)) }
      try readOn([.openGap, .previous, .more].filter(can))
      if watch.screen.gaps > 0, !can(.openGap) {
        return .unreadable("The feed shows a gap marker, and has no gesture open_gap to fill it with.")
      }
    } catch VisitEnd.fault(let code) {
      notes.visit.fault = code
    } catch VisitEnd.ended(let ending) {
      return ending
    } catch {
      return .unreadable("\(error)")
    }
    if notes.greeting?.isWindowed == true { notes.visit.everShown = watch.everShown }
    return .finished(IDList(watch.screen.ids))
  }

  // MARK: The script

  private func take(_ step: Script.Step) throws {
    switch step {
    case .gesture(let gesture): try make(gesture)
    case .all: try landAll()
    case .oldest, .newest:
      guard let request = step == .oldest ? watch.held.first : watch.held.last else { return }
      try land(request, isTold: true)
    case .insert, .burst:
      // Of a feed that pages by ranges, the first is the top.
      let (aim, query) = (trial.aim, trial.aim.habits?.survey.owed.first?.query ?? ListQuery())
      let items = try? trial.sandbox.direct {
        try $0.insert(as: step, in: query, of: aim.options.paging, fit: aim.fit, pageSize: aim.pageSize)
      }
      if items?.isEmpty != false { fallShort("no item can arrive at the head of the feed's list") }
      notes.visit.events += items.map { [.insertion($0)] } ?? []
    case .fail, .short: if !notes.visit.acts.isEmpty { stage.state.withLock { $0.spoilers.append(step) } }
    case .end:
      try landAll()
      notes.visit.events.append(.reading)
      try readOn([.more])
      stage.state.withLock { $0.isHolding = true }
    }
  }

  /// A gesture that should ask for something is given time to, as feeds debounce and draw late.
  private func make(_ gesture: Gesture) throws {
    guard can(gesture) else { return fallShort("the feed has no \(gesture.rawValue)") }
    let isScroll = gesture == .more || gesture == .previous
    let isDue =
      [.search, .delete].contains(gesture) || watch.requestCount == 0 && gesture == .appear
      || watch.isIdle && (isScroll || gesture == .refresh)
    var operand = gesture == .search ? JSON.string(nextSearch()) : nil
    if gesture == .delete {
      try watch.wait(upTo: trial.pace.patience) { !watch.screen.ids.isEmpty }
      guard let id = watch.screen.ids.first else { return fallShort("the feed showed no row to delete") }
      operand = id
    }
    // A busy feed may ignore a scroll or a pull. If it is only slow to ask, the race must still be run.
    let limit = isDue || gesture == .refresh ? trial.pace.patience : isScroll ? trial.pace.linger.short : 0
    let before = watch.requestCount
    var fruitless = 0
    repeat {
      let rows = watch.screen.ids
      // Rows that it had in hand are no answer to the script, so the user scrolls on.
      let isDone = { [watch] in watch.requestCount > before || (isScroll && watch.screen.ids != rows) }
      try act(gesture, on: operand, isScripted: true) {
        if fruitless == 0 { try watch.wait(upTo: limit, until: isDone) }
      }
      fruitless = isDone() ? 0 : fruitless + 1
    } while isDue && watch.requestCount == before && fruitless < 2 && (isScroll || gesture == .refresh)
    if isDue, watch.requestCount == before, gesture != .search {
      fallShort("the feed asked for nothing at \(gesture.rawValue)")
    }
  }

  /// Where the endpoint's example is a number, so is a search.
  private func nextSearch() -> String {
    searchCount += 1
    let example = trial.options.endpoint.example.first { trial.options.paging.varyBy.contains($0.name) }
    if example?.value.wholeNumber != nil { return String(9000 + searchCount) }
    return Self.searches.dropFirst(searchCount - 1).first ?? "cats \(searchCount)"
  }

  private func fallShort(_ reason: String) { notes.shortfall = notes.shortfall ?? reason }

  /// Returns whether it caused a request.
  @discardableResult
  private func act(_ gesture: Gesture, on operand: JSON? = nil, isScripted: Bool = false, then: () throws -> Void = {})
    throws -> Bool
  {
    var act = Visit.Act(
      gesture, operand: operand, wasIdle: watch.isIdle, after: watch.requestCount, isScripted: isScripted)
    defer {
      act.requests = act.requests.lowerBound..<watch.requestCount + 1
      notes.visit.events.append(.act(act))
    }
    var line: JSON = ["do": .string(gesture.rawValue)]
    line[gesture == .search ? "text" : "id"] = operand
    if gesture == .appear || gesture == .disappear { watch.isHidden = gesture == .disappear }
    try watch.send(line)
    try watch.settle()
    try then()
    return watch.requestCount >= act.requests.lowerBound
  }

  private func land(_ request: Int, isTold: Bool) throws {
    if isTold { notes.visit.noteLanding(of: request) }
    _ = trial.sandbox.release(FeedDirector.hold, request: request)
    try watch.settle()
  }

  private func landAll() throws { while let request = watch.held.first { try land(request, isTold: false) } }

  // MARK: The patient user

  /// Lands what is held, and goes each way as far as the feed does. A retry may have emptied it, so then all begins again.
  private func readOn(_ ways: [Gesture]) throws {
    stage.state.withLock { $0.isHolding = false }
    while let request = watch.held.first { try land(request, isTold: true) }
    while try !ways.allSatisfy(sweep) {}
  }

  /// Returns false if it had to recover from a failure.
  private func sweep(_ way: Gesture) throws -> Bool {
    // An end that is asked for again, or a list that goes round, is nothing new.
    var seen: Set<Int> = [glance]
    var (idle, asked) = (0, watch.requestCount)
    while idle < Self.idleScrolls {
      if try recover() { return false }
      guard way != .openGap || watch.screen.gaps > 0 else { break }
      let (before, failed) = (watch.screen, failures.noticed)
      try act(way) {
        guard idle == Self.idleScrolls - 2 else { return }
        let served = watch.pages.compactMap(\.rows)
        let isAtEnd =
          way == .more
          ? served.last.map { $0.served.upperBound >= $0.total } == true : served.contains { $0.served.lowerBound == 0 }
        try watch.wait(upTo: isAtEnd ? trial.pace.linger.atEnd : trial.pace.linger.short) {
          watch.screen != before || watch.requestCount > asked
        }
      }
      try landAll()
      let pages = watch.pages.filter { $0.number > asked }.compactMap(\.novelty)
      let isNews = ([glance] + pages).count { seen.insert($0).inserted } > 0 || failureCount > failed
      (idle, asked) = (isNews ? 0 : idle + 1, watch.requestCount)
    }
    return try !recover()
  }

  private var glance: Int { [watch.screen.ids.hashValue, watch.screen.gaps].hashValue }
  private var failureCount: Int { watch.pages.count { $0.hasFailed && $0.refusal?.code != .pastTheEnd } }

  /// A failure that does not show is left to the next scroll, as nobody would know to retry.
  private func recover() throws -> Bool {
    if failureCount > failures.noticed {
      (failures.noticed, setbacks) = (failureCount, setbacks + 1)
      notes.visit.noteLanding(of: watch.pages.last(where: \.hasFailed)?.number ?? 0)
    }
    guard setbacks <= FeedWatch.failureLimit else { throw VisitEnd.ended(.failed("could not get on")) }
    guard failureCount > failures.answered, watch.screen.hasFailed || watch.screen.ids.isEmpty else { return false }
    failures.answered = failureCount
    let before = watch.requestCount
    let hasAsked =
      try act(can(.retry) ? .retry : .more) || (can(.refresh) && act(.refresh))
      || watch.wait(upTo: trial.pace.patience) { watch.requestCount > before }
    guard hasAsked || can(.retry) || can(.refresh) || !watch.screen.hasFailed else {
      throw VisitEnd.ended(.failed("showed an error, and has no retry or refresh"))
    }
    return true
  }
}

extension JournalEntry {
  /// Tells a page that leads on from the others. An empty one that says there is more is always new.
  fileprivate var novelty: Int? {
    guard let (served, total) = rows, !served.isEmpty || served.upperBound < total else { return nil }
    return [served.lowerBound, total, served.isEmpty ? number : 0].hashValue
  }
}

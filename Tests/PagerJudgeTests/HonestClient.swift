import PagerCore
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

/// A correct client, with an endpoint that suits it.
struct HonestClient: Sendable, CustomTestStringConvertible {
  let style: String
  let config: Config
  let endpoint: String
  /// Scenarios that an API paged in this way cannot show.
  var unsuited: [String] = []
  var cancels = false
  let walk: @Sendable (Session) throws -> [String]

  var testDescription: String { "\(style) on \(endpoint)" }

  static func all() throws -> [HonestClient] {
    let (builtIn, strategies) = (try Config(settings: "page_size: 5"), try Config(text: strategiesConfig))
    let shortPages = ["short-page", "empty-page", "empty-run", "filtered-page"]
    var clients = [
      HonestClient(style: "stops at a short page", config: builtIn, endpoint: "products") {
        try count($0, "/products?page=") { page, _ in page.ids.count < 5 }
      },
      HonestClient(style: "stops at the page count", config: builtIn, endpoint: "users") {
        try count($0, "/api/users?per_page=6&page=") { page, number in number >= page["total_pages"]?.int ?? 0 }
      },
      HonestClient(style: "stops at an empty page", config: builtIn, endpoint: "items", unsuited: shortPages) {
        try count($0, "/items?page=") { page, _ in page.ids.isEmpty }
      },
      HonestClient(style: "follows next_page", config: builtIn, endpoint: "photos") {
        try follow($0, "/v1/search?query=cars&per_page=6") { $0["next_page"]?.string }
      },
      HonestClient(style: "prefetches in parallel", config: builtIn, endpoint: "users", walk: prefetch),
      HonestClient(style: "starts in the middle", config: builtIn, endpoint: "elements", walk: bothWays),
      HonestClient(style: "counts offsets", config: strategies, endpoint: "offset", walk: countOffsets),
    ]
    for name in strategyNames {
      func client(_ style: String, cancels: Bool = false, _ walk: @escaping @Sendable (Session) throws -> [String]) {
        clients.append(HonestClient(style: style, config: strategies, endpoint: name, cancels: cancels, walk: walk))
      }
      client("follows Link") { try follow($0, "/\(name)?limit=6") { $0.link("next") } }
      client("sorts") { try follow($0, "/\(name)?limit=6&sort=-rank") { $0.link("next") } }
      // Where ties are shuffled, that sort needs the id.
      clients[clients.count - 1].unsuited = ["unstable-ties"]
      client("sorts by two fields") { try follow($0, "/\(name)?limit=6&sort=-rank,id") { $0.link("next") } }
      client("cancels and retries", cancels: true) { try follow($0, "/\(name)") { $0.link("next") } }
      client("refreshes") { session in
        if let next = try session.page("/\(name)").link("next") { _ = try? session.page(next) }
        return try follow(session, "/\(name)") { $0.link("next") }
      }
      guard name == "cursor" || name == "keyset" else { continue }
      client("goes backward") { try follow($0, "/\(name)?last=6", isBackward: true) { $0.link("prev") } }
    }
    return try clients + ofOtherPositions()
  }

  private static func ofOtherPositions() throws -> [HonestClient] {
    let config = try Config(text: positionsConfig)
    let starts = [
      "one-field?limit=6", "one-field?after=1e30", "tied-field?limit=4", "two-fields?limit=4", "two-fields?order=desc",
      "object?min_rank=2", "carried?min_rank=2&sort=-rank,id", "between?limit=6", "offset?sort=rank,-id",
    ]
    // A key of numbers cannot have ids that are text.
    return starts.map { start in
      HonestClient(
        style: "starts at \(start)", config: config, endpoint: start.text(before: "?"), unsuited: ["awkward-ids"]
      ) {
        try follow($0, "/" + start) { $0.link("next") }
      }
    } + [
      HonestClient(style: "goes backward", config: config, endpoint: "between") {
        try follow($0, "/between?last=6", isBackward: true) { $0.link("prev") }
      },
      HonestClient(
        style: "sends ranges", config: config, endpoint: "range", unsuited: ["stuck-cursor", "circling-cursor"],
        walk: sendRanges),
      HonestClient(style: "writes as it goes", config: config, endpoint: "written", walk: write),
    ]
  }

  @Sendable private static func sendRanges(_ session: Session) throws -> [String] {
    var kept: [String] = []
    while true {
      session.headers = [HTTPHeader("Range", "\(kept.count)-\(kept.count + 5)")]
      let page = try session.page("/range")
      kept += page.ids
      if page["more"] != true { return kept.withoutRepeats }
    }
  }

  /// It shows what it posts at the top, and takes out what it deletes.
  @Sendable private static func write(_ session: Session) throws -> [String] {
    var (posted, deleted) = ([String](), [String]())
    let kept = try follow(session, "/written?sort=rank") { page in
      guard let id = page.ids.last, session.rig.journal.count < 12 else { return page.link("next") }
      let (method, target) = session.dice.pick([
        ("POST", "/written"), ("PATCH", "/written/\(id)"), ("DELETE", "/written/\(id)"),
      ])
      if let answer = try? session.rig.begin(target, method: method, body: #"{"rank": 3}"#),
        answer.delivery.fault == nil
      {
        let reply = session.rig.finish(answer)
        if reply.status == 201 { posted += [reply["id"]?.text ?? ""] }
        if reply.status == 204 { deleted.append(id) }
      }
      return page.link("next")
    }
    return (posted + kept).withoutRepeats.filter { !deleted.contains($0) }
  }

  private static func count(_ session: Session, _ prefix: String, isLast: (HTTPResponse, Int) -> Bool) throws
    -> [String]
  {
    var kept: [String] = []
    for number in 1... {
      let page = try session.page("\(prefix)\(number)")
      kept += page.ids
      if isLast(page, number) { break }
    }
    return kept.withoutRepeats
  }

  /// It starts again when a cursor expires, and gives up when links keep leading back.
  private static func follow(
    _ session: Session, _ start: String, isBackward: Bool = false, next: (HTTPResponse) -> String?
  ) throws -> [String] {
    var (kept, target, stalls, restarts) = ([String](), Optional(start), 0, 0)
    var visited: Set<String> = []
    while let current = target {
      do {
        let page = try session.page(current)
        kept += isBackward ? page.ids.reversed() : page.ids
        target = next(page)
        visited.insert(current)
        if target.map(visited.contains) == true { stalls += 1 }
      } catch Session.Stop.cursorExpired {
        (kept, visited, target, restarts) = ([], [], start, restarts + 1)
      }
      if stalls > 2 || restarts > 5 { throw Session.Stop.gaveUp }
    }
    return isBackward ? kept.withoutRepeats.reversed() : kept.withoutRepeats
  }

  @Sendable private static func countOffsets(_ session: Session) throws -> [String] {
    var kept: [String] = []
    while true {
      let page = try session.page("/offset?limit=6&offset=\(kept.count)")
      kept += page.ids
      if page["more"] != true { return kept.withoutRepeats }
    }
  }

  @Sendable private static func prefetch(_ session: Session) throws -> [String] {
    var (kept, next, last) = ([String](), 1, 1)
    while next <= last {
      let pages = try session.pages((next...min(last, next + 2)).map { "/api/users?page=\($0)" })
      kept += pages.flatMap(\.ids)
      (next, last) = (next + pages.count, pages.compactMap { $0["total_pages"]?.int }.max() ?? 0)
    }
    return kept.withoutRepeats
  }

  @Sendable private static func bothWays(_ session: Session) throws -> [String] {
    let start = try session.page("/elements/start")
    var (kept, isAtEnd) = (start.ids, false)
    var (lowest, highest) = (start["first_page"]?.int ?? 1, start["first_page"]?.int ?? 1)
    while lowest > 1 || !isAtEnd {
      if lowest > 1, isAtEnd || session.dice.oneIn(2) {
        lowest -= 1
        kept = try session.page("/elements?page=\(lowest)").ids.filter { !kept.contains($0) } + kept
      } else {
        highest += 1
        let page = try session.page("/elements?page=\(highest)")
        (kept, isAtEnd) = ((kept + page.ids).withoutRepeats, page.ids.count < 5)
      }
    }
    return kept
  }
}

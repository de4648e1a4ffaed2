import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem

/// Pages whose requests a browser will block. To their scripts it looks like a network error, so it must show here.
final class BlockedOrigins: Sendable {
  private struct Entry {
    let origin: String
    var request: String = ""
    var flags: String = ""
    var count: Int = 0
  }

  private static let limit: Int = 20

  private let entries: Guarded<[Entry]> = Guarded([])
  private let onNotice: (@Sendable (String) -> Void)?

  /// `onNotice` hears of each origin once.
  init(onNotice: (@Sendable (String) -> Void)?) { self.onNotice = onNotice }

  var json: JSON {
    .array(
      entries.withLock { $0 }.map {
        [
          "origin": .string($0.origin), "request": .string($0.request), "count": .int($0.count),
          "flag": .string($0.flags),
        ]
      })
  }

  func note(_ request: HTTPRequest, from origin: String, blockedBy cors: CORS, endpoints: [Endpoint]) {
    // A page from this very server needs no CORS.
    guard URLText.splitOrigin(origin)?.host != request.headers["Host"] ?? "" else { return }
    let origin = String(decoding: origin.utf8.prefix(300), as: UTF8.self)
    let url = Masker(for: endpoints).url(request.target, routes: endpoints.flatMap(\.routes))
    let line = String(decoding: "\(request.method) \(url)".utf8.prefix(300), as: UTF8.self)
    let flags = cors.flags(allowing: origin)
    let isNew = entries.withLock { entries in
      let index = entries.firstIndex { $0.origin == origin } ?? entries.count
      guard index < Self.limit else { return false }
      if index == entries.count { entries.append(Entry(origin: origin)) }
      entries[index].request = line
      entries[index].flags = flags
      entries[index].count += 1
      return entries[index].count == 1
    }
    guard isNew else { return }
    let page =
      origin == "null" ? "a page with no origin, such as a file:// one" : "the page at \(Wording.quoted(origin))"
    onNotice?("a browser will block \(Wording.printable(line)) for \(page); allow it with \(flags)")
  }
}

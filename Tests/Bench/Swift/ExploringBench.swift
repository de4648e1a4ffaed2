import Foundation
import MockPager

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Explores a correct client of battery.yaml in this process, and prints the seconds that it took.
/// Its arguments are the config and the number of scenarios.
@main
struct ExploringBench {
  private struct Page: Decodable {
    struct Item: Decodable { let id: Int }

    let items: [Item]?
    let next: String?
  }

  private struct GaveUp: Error {}

  private static let attempts: Int = 3

  static func main() async throws {
    let began = ContinuousClock.now
    let settings = MockPager.Settings(api: .configFile(CommandLine.arguments[1]))
    let report = try await MockPager.check(settings, explore: Int(CommandLine.arguments[2])) { url in
      for _ in 0..<attempts {
        if let ids = try await walk(from: url.appending(path: "items")) { return ids }
      }
      throw GaveUp()
    }
    print(report.passed ? "\(began.duration(to: .now) / .seconds(1))" : "\(report)")
    exit(report.passed ? 0 : 1)
  }

  /// Nil when it has to start again.
  private static func walk(from first: URL) async throws -> [Int]? {
    var ids: [Int] = []
    var visited: Set<URL> = []
    var url = first
    while visited.insert(url).inserted {
      guard let page = try await fetch(url) else { return nil }
      ids += (page.items ?? []).map(\.id).filter { !ids.contains($0) }
      guard let next = page.next.flatMap({ URL(string: $0, relativeTo: url) }) else { return ids }
      url = next.absoluteURL
    }
    throw GaveUp()
  }

  /// Nil when the cursor is refused.
  private static func fetch(_ url: URL) async throws -> Page? {
    for _ in 0..<attempts {
      guard let (body, response) = try? await URLSession.shared.data(from: url),
        let reply = response as? HTTPURLResponse
      else { continue }
      if reply.statusCode == 400 { return nil }
      if reply.statusCode == 200, let page = try? JSONDecoder().decode(Page.self, from: body) { return page }
      if let wait = reply.value(forHTTPHeaderField: "Retry-After").flatMap(Int.init) {
        try await Task.sleep(for: .seconds(wait))
      }
    }
    throw GaveUp()
  }
}

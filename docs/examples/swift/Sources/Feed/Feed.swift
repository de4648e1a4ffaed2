import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// The client under test: it reads a list a page at a time.
public actor Feed {
  private struct Item: Decodable { let id: Int }

  public private(set) var ids: [Int] = []
  private let baseURL: URL
  private let session: URLSession
  private var nextPage: Int = 1

  public init(baseURL: URL, session: URLSession = .shared) { (self.baseURL, self.session) = (baseURL, session) }

  /// Returns false at the end of the list.
  @discardableResult
  public func loadMore() async throws -> Bool {
    let url = baseURL.appending(path: "items").appending(queryItems: [URLQueryItem(name: "page", value: "\(nextPage)")])
    let page = try await JSONDecoder().decode([Item].self, from: session.data(from: url).0)
    ids += page.map(\.id).filter { !ids.contains($0) }
    nextPage += 1
    return !page.isEmpty
  }

  public func loadAll() async throws -> [Int] {
    while try await loadMore() {}
    return ids
  }
}

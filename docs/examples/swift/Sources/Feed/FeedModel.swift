import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// The view model behind an infinite-scroll screen.
@MainActor
public final class FeedModel {
  public struct Row: Decodable, Sendable { public let id: Int }

  public private(set) var rows: [Row] = []
  public private(set) var isLoading: Bool = false
  public private(set) var error: (any Error)?
  private let baseURL: URL
  private let session: URLSession
  /// Nil at the end of the list.
  private var nextPage: Int? = 1
  /// Rises with each load, so that a reply which has been overtaken can be told.
  private var generation: Int = 0

  public init(baseURL: URL, session: URLSession = .shared) { (self.baseURL, self.session) = (baseURL, session) }

  public func refresh() async { await load(page: 1) }

  public func loadMore() async {
    if let nextPage, !isLoading { await load(page: nextPage) }
  }

  private func load(page: Int) async {
    (generation, isLoading, error) = (generation + 1, true, nil)
    let started = generation
    let url = baseURL.appending(path: "items").appending(queryItems: [URLQueryItem(name: "page", value: "\(page)")])
    let reply = await Task { try await JSONDecoder().decode([Row].self, from: session.data(from: url).0) }.result
    guard started == generation else { return }
    isLoading = false
    switch reply {
    case .success(let new):
      rows = page == 1 ? new : rows + new.filter { row in !rows.contains { $0.id == row.id } }
      nextPage = new.isEmpty ? nil : page + 1
    case .failure(let failure): error = failure
    }
  }
}

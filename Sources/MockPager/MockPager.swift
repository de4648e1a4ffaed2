@_exported import PagerLocal
import PagerTransport
import PagerYAML

/// A mock pagination server that lives for one test, on a free port of its own.
///
///     try await MockPager.withServer(.init(rules: [.insert(2).onPage(1)])) { server in
///       let products = try await Catalog(baseURL: server.url).loadAll()
///       try await server.verdict(ids: products.map(\.sku)).require()
///     }
public struct MockPager: LocalPager {
  public static let backend: LocalServer.Backend = LocalServer.Backend(transport: Sockets.self, yaml: .libyaml)
  public let server: LocalServer

  public init(server: LocalServer) { self.server = server }
}

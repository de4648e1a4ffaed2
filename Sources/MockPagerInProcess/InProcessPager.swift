import Foundation
@_exported import PagerLocal

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// A mock pagination server with no socket, for an iOS test or a preview. It answers through a `URLProtocol`.
///
///     try await InProcessPager.withServer(.init(rules: [.insert(2).onPage(1)])) { server in
///       let products = try await Catalog(baseURL: server.url, session: InProcessPager.session).loadAll()
///       try await server.verdict(ids: products.map(\.sku)).require()
///     }
///
/// Each has a host of its own under `.invalid`, so a session that lacks the protocol reaches nothing. It runs until
/// it is stopped, so a preview need keep only its `url`.
public struct InProcessPager: LocalPager {
  public static let backend: LocalServer.Backend = {
    // On Apple's systems this reaches `URLSession.shared`, and so `AsyncImage`.
    _ = URLProtocol.registerClass(PagerProtocol.self)
    return LocalServer.Backend(transport: InProcessTransport.self, yaml: .absent)
  }()

  /// It reaches every server of this kind, and other hosts as usual.
  public static let session: URLSession = {
    let configuration = URLSessionConfiguration.ephemeral
    install(in: configuration)
    return URLSession(configuration: configuration)
  }()

  /// Lets the sessions that are made from this configuration reach these servers.
  public static func install(in configuration: URLSessionConfiguration) {
    configuration.protocolClasses = [PagerProtocol.self] + (configuration.protocolClasses ?? [])
  }

  public let server: LocalServer

  public init(server: LocalServer) { self.server = server }
}

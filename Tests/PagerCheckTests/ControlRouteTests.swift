import PagerCheck
import PagerCore
import PagerFormats
import PagerTransport
import Testing

@testable import PagerServer

@Test func everyControlRouteIsDescribed() throws {
  let routes = ControlAPI.builtIn + CheckRoutes(server: .init(over: Sockets.self)).routes
  let paths = try #require(Assets.document("control-api.yaml").json["paths"]?.members)
  let described = paths.flatMap { path in
    (path.value.members ?? []).filter { $0.key != "parameters" }.map { "\($0.key.uppercased()) \(path.key)" }
  }
  #expect(Set(described) == Set(routes.map { "\($0.method) /_mockpager\($0.route?.text ?? "")" }))
}

import PagerAPI
import PagerCheck
import PagerCore
import PagerFormats
import PagerHTTP
import PagerServer

/// The engine behind a `LocalPager`. Its control calls pass the transport by, so they still work once it has stopped.
public struct LocalServer: Sendable {
  /// What tells one product from another.
  public struct Backend: Sendable {
    let transport: any Transport.Type
    let yaml: YAML

    package init(transport: any Transport.Type, yaml: YAML) { (self.transport, self.yaml) = (transport, yaml) }
  }

  let channel: PagerChannel
  private let server: Server

  init(_ settings: PagerSettings, backend: Backend) throws {
    var options = Server.Options(over: backend.transport)
    options.extraRoutes = CheckRoutes(server: options).routes
    server = try Server(config: Self.config(for: settings, yaml: backend.yaml), options: options)
    channel = try PagerChannel(server: server.url) { [server] call in
      let request = HTTPRequest(method: call.method, target: call.target, body: Array(call.body.utf8), isLocal: true)
      let response = try await server.answer(request).awaited()
      return (response.status, (try? JSON(parsing: response.body)).map(WireValue.init))
    }
  }

  /// It knows all that a client has seen.
  var sandbox: SandboxHandle {
    server.settle()
    return server.sandboxes[Address.defaultSandbox]
  }

  func stop() { server.stop() }

  private static func config(for settings: PagerSettings, yaml: YAML) throws -> Config {
    var sources = Config.Sources(yaml: yaml)
    let api = settings.api
    (sources.file, sources.text, sources.presets, sources.dataFiles) = (api.file, api.text, api.presets, api.dataFiles)
    sources.pageBase = try settings.pageBase.map { try Node(.int($0), at: Place("pageBase")).integer(in: 0...1) }
    sources.isWritable = settings.writable
    var config = try Config(sources)
    var values = try settings.overrides.json()
    values["rules"] = .array(try config.settings.rules.map(\.source) + settings.rules.map { try $0.json.json() })
    // Lines and columns would mean nothing to the caller.
    let entries = (values.members ?? []).map {
      Node.Entry(key: $0.key, place: Place($0.key), value: Node($0.value, at: Place($0.key)))
    }
    config.settings = try config.settings.overridden(
      by: Node(.map(entries), at: Place("settings")), endpoints: config.endpoints)
    return config
  }
}

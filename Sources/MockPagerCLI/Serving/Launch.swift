import PagerCheck
import PagerCore
import PagerFormats
import PagerHTTP
import PagerServer
import PagerSystem
import PagerTransport

/// What `serve` and `run` share. Everything is read and checked in `init`, before a port opens.
struct Launch {
  struct Running {
    let server: Server
    let log: RequestLog

    func stop() {
      server.stop()
      log.finish()
    }
  }

  private let invocation: Invocation
  private let config: Config
  private let files: WatchedFiles = WatchedFiles()
  private(set) var options: Server.Options = Server.Options(over: Sockets.self)
  private let logFormat: RequestLog.Format
  private let portFile: OutputFile?

  init(_ invocation: Invocation, defaultPort: Int) throws {
    self.invocation = invocation
    options.port = try invocation.port(default: defaultPort)
    options.host = try invocation[.host].map { node in
      _ = try InputError.locating(at: node.place) { try SocketAddress(host: node.name(), port: 0) }
      return try node.name()
    }
    options.publicURL = try invocation.publicURL()
    options.allowedOrigins = try invocation.all(.allowOrigin).map(Self.origin)
    options.controlToken = try invocation[.controlToken].map { node in
      guard try node.name().utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7F }) else {
        throw node.mistake("a token is visible ASCII, with no spaces")
      }
      return try node.name()
    }
    let format: RequestLog.Format? = try invocation[.log]?.choice("format")
    if let log = invocation[.log], invocation.isSet(.quiet), format != .off {
      throw log.mistake("this contradicts --quiet; keep one")
    }
    logFormat = invocation.isSet(.quiet) ? .off : format ?? .text
    config = try invocation.loadConfig(onRead: files.note)
    if let watch = invocation[.watch], invocation.isSet(.watch), files.paths.isEmpty {
      throw watch.mistake("there is no file to watch; give --config or --data")
    }
    try invocation.secure(&options)
    let served = files.paths
    portFile = try invocation[.portFile].map { try Self.portFile($0, of: invocation, sparing: served) }
  }

  func start(writingTo console: Console, listsEndpoints: Bool) throws -> Running {
    let log = try RequestLog(to: console, format: logFormat)
    var options = options
    // No request may be logged before the first line.
    let isAnnounced = Guarded(false)
    options.onRequest = log.recorder.map { record in
      { @Sendable entry, sandbox in
        isAnnounced.wait(timeout: .second, until: { $0 })
        record(entry, sandbox)
      }
    }
    options.extraRoutes = CheckRoutes(server: options).routes
    // On a thread of its own, since stderr may be a pipe that nobody reads.
    if logFormat != .off { options.onNotice = { notice in try? Thread { Console.note(notice) }.detach() } }
    let server: Server
    do {
      server = try Server(config: config, options: options)
    } catch let error as SystemError where error.code == EADDRINUSE {
      throw SystemError(error.action + " (choose another with --port, or --port 0 for a free one)", code: error.code)
    }
    try portFile?.write("\(server.port)\n")
    log.write(
      "mockpager listening on \(server.listeningURL)\n"
        + (listsEndpoints && logFormat == .text ? endpointTable(at: server.url) : ""))
    isAnnounced.withLock { $0 = true }
    isAnnounced.signal()
    if !server.isLoopback, options.controlToken == nil {
      Console.note("other machines can reach the endpoints; the control API and the inspector need --control-token")
    }
    for notice in config.notices { Console.note(notice) }
    if invocation.isSet(.watch) { try files.watch(reloading: server, by: invocation) }
    return Running(server: server, log: log)
  }

  private func endpointTable(at url: String) -> String {
    let rows = config.endpoints.map { endpoint in
      let headers =
        endpoint.matchHeaders.map { "\($0.name): \($0.value)" } + endpoint.requiredHeaders
        + (endpoint.needsToken ? ["a token"] : []) + endpoint.operations.prefix(1).map { "the operation \($0)" }
      let target =
        url + config.exampleTarget(of: endpoint, namesOperation: false)
        + (headers.isEmpty ? "" : "  with \(Wording.list(headers))")
      return [endpoint.name, endpoint.methods(of: endpoint.routes[0])[0], target].map(Wording.printable)
    }
    return "\n" + Wording.table(rows + [["inspector", "GET", "\(url)\(Address.controlPrefix)/"]], indent: "  ") + "\n"
  }

  private static func portFile(_ node: Node, of invocation: Invocation, sparing served: [String]) throws -> OutputFile {
    var inputs = try served + invocation.redirectedFiles + invocation.texts(.tlsCertificate) + invocation.texts(.tlsKey)
    inputs += try invocation.texts(.tlsCertificate).map { TLSFolder(beside: $0).serverFile }
    inputs += try invocation.texts(.tlsFolder).flatMap { TLSFolder($0).files }
    // The command may well be told where to read the port, and the last run's is no loss.
    let path = try node.name()
    let held = File.identity(path) == nil ? [] : try? File.read(path, limit: 6)
    if held?.allSatisfy({ $0.isDigit || $0.isSpace }) != true { inputs += invocation.commandFiles }
    return try OutputFile(node, sparing: inputs)
  }

  private static func origin(_ node: Node) throws -> String {
    let text = try node.name()
    if text == "*" || text == "null" { return text }
    guard let (scheme, host, rest) = URLText.splitOrigin(text), URLText.isPlainHost(host), rest.isEmpty || rest == "/"
    else {
      throw node.expected("an origin such as https://app.example.com, or *")
    }
    return "\(scheme)://\(host)"
  }
}

import PagerFormats
import PagerHTTP
import PagerServer
import PagerSystem
import PagerTransport

/// The variables that lead a command to a server: the certificate to trust, and the proxy to use.
struct Directions: Sendable {
  /// For curl and Amazon's SDKs, an inherited value of the last two would beat the others.
  private static let trustVariables: [String] = [
    "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "AWS_CA_BUNDLE",
  ]
  private static let proxyVariables: [String] = ["http_proxy", "https_proxy", "all_proxy"]

  private let options: Server.Options
  private let certificateFile: String?

  /// A file that is made for the certificate lasts as long as `body` runs.
  static func to<Result>(_ options: Server.Options, _ body: (Directions) throws -> Result) throws -> Result {
    // With a certificate that someone else has signed, the command's own trust is the right one.
    guard let pem = options.trustedPEM, options.fixedHosts != nil || options.identity?.isOwnRoot == true else {
      return try body(Directions(options: options, certificateFile: nil))
    }
    // A kept one needs no copy, so it serves where nothing can be written.
    if pem == options.identity?.trustedPEM, let file = options.identity?.trustedFile,
      let path = try? File.absolute(file), !File.isWrittenThrough(path)
    {
      return try body(Directions(options: options, certificateFile: path))
    }
    let folder = try File.absolute(File.makeTemporaryFolder())
    defer { File.removeFolder(folder) }
    try File.replace(folder + "/certificate.pem", with: Array(pem.utf8))
    return try body(Directions(options: options, certificateFile: folder + "/certificate.pem"))
  }

  func environment(_ inherited: [String: String], for server: Server) -> [String: String] {
    var environment = inherited
    for name in Self.trustVariables where certificateFile != nil { environment[name] = certificateFile }
    guard let hosts = options.fixedHosts?.names, let authority = URLText.splitOrigin(server.url)?.host else {
      return environment
    }
    // Python reads these in any letter case, and npm's come first for some of Node's clients.
    environment = environment.filter { name, _ in
      !(Self.proxyVariables + ["no_proxy"]).contains(where: name.lowercased().hasSuffix)
    }
    // An entry matches every name that ends in it.
    let direct = [
      "127.0.0.1", "localhost", SocketAddress.withoutBrackets(URLText.splitPort(authority).host.lowercased()),
    ]
    .uniqued().filter { entry in !hosts.contains { $0.hasSuffix(entry) } }
    let settings =
      Self.proxyVariables.map { ($0, "http://\(authority)") } + [("no_proxy", direct.joined(separator: ","))]
    for (name, value) in settings { (environment[name], environment[name.uppercased()]) = (value, value) }
    environment["NODE_USE_ENV_PROXY"] = "1"
    return environment
  }
}

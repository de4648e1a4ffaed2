import PagerCore
import PagerFormats
import PagerHTTP

/// The hosts that a server stands in for, as a proxy that forwards nothing.
package struct FixedHosts: Sendable {
  /// In lower case.
  package let names: [String]
  /// It covers the names.
  let identity: TLSIdentity

  package init(names: [String], identity: TLSIdentity) {
    self.names = names
    self.identity = identity
  }

  /// Whether a certificate can hold it, and a shell would take it for one word that is no flag.
  package static func isName(_ host: String) -> Bool {
    host.utf8.count <= 253 && !host.hasPrefix("-")
      && host.pieces(separator: ".", keepingEmpty: true).allSatisfy { label in
        !label.isEmpty && label.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "-_") }
      }
  }
}

/// Says what is to become of a request that came to the server as a proxy.
struct Proxy: Sendable {
  let hosts: FixedHosts
  /// The server's own, for a client that sends everything to its proxy.
  let ownOrigins: [String]

  var tunnels: Tunnels { Tunnels(identity: hosts.identity) { (try? checkTunnel(to: $0)) != nil } }

  /// A request for a path is returned as it is.
  func resolve(_ request: HTTPRequest) -> HTTPRequest {
    var (target, headers) = (request.target, request.headers)
    let proxying: HTTPRequest.Proxying
    do {
      if request.method == "CONNECT" {
        try checkTunnel(to: target)
        throw APIError(.invalidParameter, "CONNECT must be the first request of a connection to an http:// proxy")
      }
      guard let (scheme, authority, rest) = URLText.splitOrigin(target) else { return request }
      guard ["http", "https"].contains(scheme.lowercased()), URLText.isPlainHost(authority) else {
        throw APIError(.invalidParameter, "a request to a proxy names a URL such as http://api.example.com/items")
      }
      let origin = "\(scheme)://\(authority)".lowercased()
      if !ownOrigins.contains(origin) { try check(host: URLText.splitPort(authority).host) }
      (target, headers["Host"], proxying) = (rest.hasPrefix("/") ? rest : "/" + rest, authority, .answered(as: origin))
    } catch {
      proxying = .refused(error)
      // The journal masks a password only in a URL.
      if request.method == "CONNECT", target.includes("@") {
        target = Masker.mask + "@" + (target.pieces(separator: "@", keepingEmpty: true).last ?? "")
      }
    }
    // It counts as relayed, so that the control API wants its token whatever the request claims.
    return HTTPRequest(
      method: request.method, target: target, headers: headers, body: request.body, arrival: request.arrival,
      isLocal: false, proxying: proxying)
  }

  private func checkTunnel(to authority: String) throws {
    let (host, port) = URLText.splitPort(authority)
    guard port != nil, URLText.isPlainHost(authority) else {
      throw APIError(.invalidParameter, "CONNECT names a host and a port, as in \"CONNECT api.example.com:443\"")
    }
    if !ownOrigins.contains(where: { $0.hasSuffix("//" + authority.lowercased()) }) { try check(host: host) }
  }

  private func check(host: String) throws {
    let host = host.lowercased()
    guard !hosts.names.contains(host) else { return }
    let advice = FixedHosts.isName(host) ? "add --as-host \(host)" : "--as-host takes only names and IPv4 addresses"
    throw APIError.otherHost(host, advice: advice)
  }
}

import PagerFormats
import PagerHTTP
import PagerServer
import PagerSystem
import PagerTransport

extension Invocation {
  /// Reads the options for HTTPS and `--as-host`, and makes their certificates. `options.host` must be set already.
  func secure(_ options: inout Server.Options) throws {
    let names = try all(.asHost).map { node in
      guard FixedHosts.isName(try node.name()) else {
        throw node.expected("a host name such as api.example.com, with no scheme, port or wildcard")
      }
      return try node.name().lowercased()
    }.uniqued()
    let now = TimeSource.system.wall()
    options.identity = try identity(host: options.host, fixedHosts: names, now: now)
    guard !names.isEmpty else { return }
    // A certificate that devices already trust is not given up for these names.
    let covering = try options.identity.flatMap { try $0.covers(names) ? $0 : nil }
    if covering == nil, let kept = self[.tlsFolder] ?? self[.tlsCertificate] {
      Console.note(
        "the certificate in \(Wording.printable(try kept.name())) does not cover every --as-host, and stays as it is; "
          + "those hosts get one for this start only, which /_mockpager/certificate.pem includes")
    }
    options.fixedHosts = FixedHosts(names: names, identity: try covering ?? TLSIdentity(selfSignedFor: names, now: now))
  }

  private func identity(host: String?, fixedHosts: [String], now: Nanoseconds) throws -> TLSIdentity? {
    if let given = self[.tlsCertificate] ?? self[.tlsKey] {
      guard let certificate = self[.tlsCertificate], let key = self[.tlsKey] else {
        throw given.mistake("--tls-cert and --tls-key go together")
      }
      if let folder = self[.tlsFolder] {
        throw folder.mistake("this keeps a generated certificate, so it does not go with --tls-cert")
      }
      return try TLSIdentity(certificateFile: certificate.name(), keyFile: key.name())
    }
    // 10.0.2.2 is how the Android emulator reaches its host.
    var hosts = ["localhost", "127.0.0.1", "::1", "10.0.2.2"]
    let publicHost = try publicURL().flatMap(URLText.splitOrigin).map { URLText.splitPort($0.host).host }
    for case let name? in [host, publicHost] where !hosts.contains(name) { hosts.append(name) }
    if let folder = self[.tlsFolder] {
      return try TLSFolder(folder.name()).identity(for: hosts, ifNew: fixedHosts, now: now, notice: Console.note)
    }
    return isSet(.tls) ? try TLSIdentity(selfSignedFor: (hosts + fixedHosts).uniqued(), now: now) : nil
  }
}

import CGnuTLS
import PagerFormats
import PagerHTTP
import PagerSystem

struct TLSError: Error, CustomStringConvertible {
  let code: Int32

  var description: String { String(cString: gnutls_strerror(code)) }

  static func check(_ code: Int32) throws {
    if code < 0 { throw TLSError(code: code) }
  }
}

func withDatum<Result>(_ text: String, _ body: (UnsafePointer<gnutls_datum_t>) -> Result) -> Result {
  var bytes = Array(text.utf8)
  return bytes.withUnsafeMutableBufferPointer { bytes in
    withUnsafePointer(to: gnutls_datum_t(data: bytes.baseAddress, size: UInt32(bytes.count)), body)
  }
}

/// Calls a GnuTLS function that fills a buffer, and returns its result with the bytes.
private func filled(_ fill: (UnsafeMutableRawPointer, UnsafeMutablePointer<Int>) -> Int32) throws -> (Int32, [UInt8]) {
  var bytes = [UInt8](repeating: 0, count: 16_384)
  var size = bytes.count
  let code = fill(&bytes, &size)
  try TLSError.check(code)
  return (code, Array(bytes.prefix(size)))
}

final class PrivateKey {
  fileprivate var handle: gnutls_x509_privkey_t?

  /// A new P-256 key, which takes a millisecond where RSA takes hundreds.
  init() throws {
    try TLSError.check(gnutls_x509_privkey_init(&handle))
    try TLSError.check(gnutls_x509_privkey_generate(handle, GNUTLS_PK_ECDSA, tls_p256_bits(), 0))
  }

  init(pem: String) throws {
    try TLSError.check(gnutls_x509_privkey_init(&handle))
    try TLSError.check(withDatum(pem) { gnutls_x509_privkey_import2(handle, $0, GNUTLS_X509_FMT_PEM, nil, 0) })
  }

  deinit { gnutls_x509_privkey_deinit(handle) }

  func pem() throws -> String {
    String(utf8: try filled { gnutls_x509_privkey_export(handle, GNUTLS_X509_FMT_PEM, $0, $1) }.1)
  }
}

final class Certificate {
  private static let authorityName: String = "mockpager local authority"
  private static let serverName: String = "mockpager local server"
  /// The authority of 0.1.0 has `serverName`, and a certificate with its issuer's name passes for self-signed.
  private static let migratedName: String = "mockpager migrated server"
  /// Apple refuses more than 825 days, and more than 398 from a public authority.
  private static let lifetime: Int = 396 * 86_400

  private var handle: gnutls_x509_crt_t?

  init(pem: String) throws {
    try TLSError.check(gnutls_x509_crt_init(&handle))
    try TLSError.check(withDatum(pem) { gnutls_x509_crt_import(handle, $0, GNUTLS_X509_FMT_PEM) })
  }

  /// An authority, which is the only kind of certificate that phones offer to trust.
  convenience init(authorityWith key: PrivateKey, now: Int) throws {
    // A device may trust several at once, and looks them up by name.
    try self.init(
      named: "\(Self.authorityName) \(String(UInt32.random(in: 0 ... .max), radix: 16))", key: key, now: now)
    try TLSError.check(gnutls_x509_crt_set_basic_constraints(handle, 1, 0))
    try TLSError.check(gnutls_x509_crt_set_key_usage(handle, UInt32(GNUTLS_KEY_KEY_CERT_SIGN | GNUTLS_KEY_CRL_SIGN)))
    try sign(by: self, key: key)
  }

  /// Follows Apple's rules for servers: SHA-256, names as alternative names, `serverAuth` and a short life.
  convenience init(
    serverWith key: PrivateKey, hosts: [String], now: Int, authority: Certificate, authorityKey: PrivateKey
  ) throws {
    try self.init(named: authority.name == Self.serverName ? Self.migratedName : Self.serverName, key: key, now: now)
    let check = TLSError.check
    try check(gnutls_x509_crt_set_expiration_time(handle, min(now + Self.lifetime, authority.expiry)))
    for host in hosts {
      let address = SocketAddress.bytes(ofLiteral: host)
      let name = address ?? Array(host.utf8)
      let kind = address == nil ? GNUTLS_SAN_DNSNAME : GNUTLS_SAN_IPADDRESS
      try check(
        gnutls_x509_crt_set_subject_alt_name(handle, kind, name, UInt32(name.count), UInt32(GNUTLS_FSAN_APPEND)))
    }
    try check(gnutls_x509_crt_set_basic_constraints(handle, 0, -1))
    try check(gnutls_x509_crt_set_key_usage(handle, UInt32(GNUTLS_KEY_DIGITAL_SIGNATURE)))
    try check(gnutls_x509_crt_set_key_purpose_oid(handle, GNUTLS_KP_TLS_WWW_SERVER, 0))
    try sign(by: authority, key: authorityKey)
  }

  private init(named name: String, key: PrivateKey, now: Int) throws {
    let check = TLSError.check
    try check(gnutls_x509_crt_init(&handle))
    try check(gnutls_x509_crt_set_version(handle, 3))
    try check(gnutls_x509_crt_set_key(handle, key.handle))
    let serial = [UInt8.random(in: 1...127)] + (1..<16).map { _ in UInt8.random(in: 0...255) }
    try check(gnutls_x509_crt_set_serial(handle, serial, serial.count))
    try check(gnutls_x509_crt_set_dn(handle, "CN=\(name)", nil))
    // A day early, for devices whose clocks are behind.
    try check(gnutls_x509_crt_set_activation_time(handle, now - 86_400))
    try check(gnutls_x509_crt_set_expiration_time(handle, now + Self.lifetime))
    let keyID = try keyID()
    try check(gnutls_x509_crt_set_subject_key_id(handle, keyID, keyID.count))
  }

  private func keyID() throws -> [UInt8] {
    try filled { gnutls_x509_crt_get_key_id(handle, 0, $0.assumingMemoryBound(to: UInt8.self), $1) }.1
  }

  private func sign(by issuer: Certificate, key: PrivateKey) throws {
    let keyID = try issuer.keyID()
    try TLSError.check(gnutls_x509_crt_set_authority_key_id(handle, keyID, keyID.count))
    try TLSError.check(gnutls_x509_crt_sign2(handle, issuer.handle, key.handle, GNUTLS_DIG_SHA256, 0))
  }

  func isSigned(by authority: Certificate) -> Bool { gnutls_x509_crt_check_issuer(handle, authority.handle) != 0 }

  func isOurs(signedBy authority: Certificate) -> Bool { isOurs && isSigned(by: authority) }

  deinit { gnutls_x509_crt_deinit(handle) }

  /// In seconds since 1970.
  var expiry: Int { gnutls_x509_crt_get_expiration_time(handle) }

  private var name: String {
    let subject = try? filled { gnutls_x509_crt_get_dn(handle, $0.assumingMemoryBound(to: CChar.self), $1) }.1
    return String(utf8: (subject ?? []).dropFirst("CN=".utf8.count))
  }

  var isOurs: Bool { [Self.serverName, Self.migratedName].contains(name) || name.hasPrefix(Self.authorityName) }

  var isAuthority: Bool { gnutls_x509_crt_get_ca_status(handle, nil) > 0 }

  func fits(_ key: PrivateKey) throws -> Bool {
    try keyID()
      == filled { gnutls_x509_privkey_get_key_id(key.handle, 0, $0.assumingMemoryBound(to: UInt8.self), $1) }.1
  }

  var hosts: [String] {
    var hosts: [String] = []
    while let (kind, name) = try? filled({
      gnutls_x509_crt_get_subject_alt_name(handle, UInt32(hosts.count), $0, $1, nil)
    }) {
      var text = [UInt8](repeating: 0, count: 64)
      let isAddress = kind == GNUTLS_SAN_IPADDRESS.rawValue
      if isAddress { inet_ntop(name.count == 4 ? AF_INET : AF_INET6, name, &text, socklen_t(text.count)) }
      hosts.append(String(utf8: isAddress ? Array(text.prefix { $0 != 0 }) : name))
    }
    return hosts
  }

  func covers(_ host: String) -> Bool {
    gnutls_x509_crt_check_hostname(handle, SocketAddress.withoutBrackets(host)) != 0
  }

  func pem() throws -> String {
    String(utf8: try filled { gnutls_x509_crt_export(handle, GNUTLS_X509_FMT_PEM, $0, $1) }.1)
  }
}

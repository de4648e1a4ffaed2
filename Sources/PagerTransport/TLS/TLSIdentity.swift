import CGnuTLS
import PagerFormats
import PagerHTTP
import PagerSystem

extension TLSIdentity {
  /// Reads two files, and checks that they belong together. If the certificate is an authority that has signed a
  /// `server.pem` beside it for that key, as in a `TLSFolder`, that is served in its place.
  package init(certificateFile: String, keyFile: String) throws {
    let trusted = try Self.read(certificateFile)
    let key = try Self.read(keyFile)
    let signed = try? { () -> String? in
      let pem = try Self.read(TLSFolder(beside: certificateFile).serverFile)
      let server = try Certificate(pem: pem)
      return try server.isOurs(signedBy: Certificate(pem: trusted)) && server.fits(PrivateKey(pem: key)) ? pem : nil
    }()
    self.init(certificatePEM: signed ?? trusted, keyPEM: key)
    trustedPEM = trusted
    trustedFile = certificateFile
    do { _ = try Certificate(pem: certificatePEM) } catch {
      throw InputError("this is not a certificate in PEM format (\(error))", at: Place(certificateFile))
    }
    do { _ = try PrivateKey(pem: keyPEM) } catch {
      throw InputError("this is not an unencrypted private key in PEM format (\(error))", at: Place(keyFile))
    }
    var credentials: gnutls_certificate_credentials_t?
    try TLSError.check(gnutls_certificate_allocate_credentials(&credentials))
    defer { gnutls_certificate_free_credentials(credentials) }
    let code = withDatum(certificatePEM) { certificate in
      withDatum(keyPEM) { gnutls_certificate_set_x509_key_mem(credentials, certificate, $0, GNUTLS_X509_FMT_PEM) }
    }
    guard code >= 0 else {
      throw InputError("this key does not fit \(certificateFile) (\(TLSError(code: code)))", at: Place(keyFile))
    }
  }

  /// Whether trusting `trustedPEM` alone is enough.
  package var isOwnRoot: Bool { (try? Certificate(pem: trustedPEM)).map { $0.isSigned(by: $0) } ?? false }

  package func covers(_ hosts: [String]) throws -> Bool {
    hosts.allSatisfy(try Certificate(pem: certificatePEM).covers)
  }

  static func read(_ path: String) throws -> String {
    do {
      return String(utf8: try File.read(path, limit: 1 << 20))
    } catch {
      throw InputError("\(error)")
    }
  }

  /// A new certificate for these host names and addresses, signed by a new authority. The authority's key is thrown
  /// away, so trusting it lets nobody pose as any other host.
  package init(selfSignedFor hosts: [String], now: Nanoseconds) throws {
    let authorityKey = try PrivateKey()
    let authority = try Certificate(authorityWith: authorityKey, now: now / .second)
    try self.init(for: hosts, now: now, authority: authority, authorityKey: authorityKey)
  }

  init(for hosts: [String], now: Nanoseconds, authority: Certificate, authorityKey: PrivateKey) throws {
    let key = try PrivateKey()
    let server = try Certificate(
      serverWith: key, hosts: hosts, now: now / .second, authority: authority, authorityKey: authorityKey)
    try self.init(certificatePEM: server.pem(), keyPEM: key.pem())
    trustedPEM = try authority.pem()
  }
}

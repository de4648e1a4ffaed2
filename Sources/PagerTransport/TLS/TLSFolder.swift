import PagerFormats
import PagerHTTP
import PagerSystem

/// The folder of `--tls-dir`. The key is always written last, so the next start can finish what a crash cut short.
package struct TLSFolder {
  private let path: String

  package init(_ path: String) { self.path = path }

  package init(beside file: String) { path = File.folder(of: file) + "." }

  private var certificateFile: String { "\(path)/certificate.pem" }
  package var serverFile: String { "\(path)/server.pem" }
  private var keyFile: String { "\(path)/key.pem" }
  package var files: [String] { [certificateFile, serverFile, keyFile] }

  /// The kept certificate. It is made anew, and `notice` says why, when it has expired or does not cover the hosts.
  /// The `extra` hosts go only into one whose authority is made now.
  package func identity(for hosts: [String], ifNew extra: [String] = [], now: Nanoseconds, notice: (String) -> Void)
    throws -> TLSIdentity
  {
    try File.makeFolder(path)
    // Servers that start together would each write a part.
    var identity = try File.locking(folder: path) {
      if !File.exists(keyFile), let left = certificatesIfOurs {
        if File.exists(certificateFile) { notice(replacement(because: "has no key.pem beside it")) }
        return try renew(for: left.flatMap(\.hosts) + hosts + extra, now: now)
      }
      let kept = try TLSIdentity(certificateFile: certificateFile, keyFile: keyFile)
      let certificate = try Certificate(pem: kept.certificatePEM)
      let missing = hosts.filter { !certificate.covers($0) }
      let isCurrent = certificate.expiry > now / .second
      if isCurrent, certificate.isOurs, certificate.isAuthority {
        let authorityKey = try PrivateKey(pem: kept.keyPEM)
        let signed = try TLSIdentity(
          for: certificate.hosts + missing, now: now, authority: certificate, authorityKey: authorityKey)
        notice(migrate(to: signed))
        return signed
      }
      if isCurrent, missing.isEmpty { return kept }
      let reason = missing.isEmpty ? "has expired" : "does not cover \(Wording.list(missing))"
      guard certificate.isOurs else {
        throw InputError(
          "this certificate \(reason), and mockpager did not make it; choose another folder", at: Place(certificateFile)
        )
      }
      notice(replacement(because: reason))
      return try renew(for: certificate.hosts + missing + extra, now: now)
    }
    identity.trustedFile = certificateFile
    return identity
  }

  /// Those that are there; nil if one is not mockpager's to replace.
  private var certificatesIfOurs: [Certificate]? {
    let found = try? [certificateFile, serverFile].filter(File.exists).map {
      try Certificate(pem: TLSIdentity.read($0))
    }
    return found?.allSatisfy(\.isOurs) == true ? found : nil
  }

  private func replacement(because reason: String) -> String {
    "\(certificateFile) \(reason), so it is replaced; devices must trust the new one"
  }

  /// Version 0.1.0 kept the authority's own key. One rename both destroys it and puts the new certificate in force.
  /// Returns what to tell the user.
  private func migrate(to identity: TLSIdentity) -> String {
    let danger = "a key that can pose as any site to a device that trusts \(certificateFile)"
    do {
      try write(identity.certificatePEM, to: serverFile)
      try write(identity.keyPEM, to: keyFile, mode: 0o600)
      return "\(keyFile) was \(danger), and has been replaced; devices need no change, but delete any copy of it"
    } catch {
      return "\(keyFile) is still \(danger) (\(error)); start once with the folder writable to have it replaced"
    }
  }

  private func renew(for hosts: [String], now: Nanoseconds) throws -> TLSIdentity {
    let identity = try TLSIdentity(selfSignedFor: hosts.uniqued(), now: now)
    let keyFile = Self.target(of: keyFile)
    guard unlink(keyFile) == 0 || errno == ENOENT else { throw SystemError.last("cannot replace \(keyFile)") }
    try write(identity.certificatePEM, to: serverFile)
    try write(identity.trustedPEM, to: certificateFile)
    try write(identity.keyPEM, to: keyFile, mode: 0o600)
    return identity
  }

  private func write(_ pem: String, to file: String, mode: mode_t? = nil) throws {
    try File.replace(Self.target(of: file), with: Array(pem.utf8), mode: mode, isDurable: true)
  }

  /// Writing through a link would not be one step.
  private static func target(of file: String) -> String { (try? File.absolute(file)) ?? file }
}

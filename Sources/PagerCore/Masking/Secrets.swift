import PagerFormats

/// Tells a credential by the name of its header, parameter, field or option.
package enum Secrets {
  /// Each may be anywhere in a name. One between spaces must be a word of it, and one between bars all of it.
  private static let words: [[UInt8]] = [
    "appid", "assertion", "auth", "authori", "bearer", "cookie", "credential", "csrf", "hmac", "jwt", "key", "passcode",
    "passphrase", "passw", "pwd", "secret", "sessid", "session", "signature", "token", "verifier", "xsrf",
    " creds ", " cvc ", " cvv ", " otp ", " pass ", " pin ", " pw ", " saml ", " sid ", " sig ", " totp ", "|code|",
  ].map { Array($0.utf8) }
  /// Ordinary words that start with one of those.
  private static let lookAlikes: [[UInt8]] = ["author", "keyword"].map { Array($0.utf8) }
  /// Whole names, in letters alone. A client may send one where no endpoint declares it.
  private static let pagingTokens: [[UInt8]] = [
    "continuation", "next", "nextpage", "page", "pagination", "paging", "skip",
  ].map { Array("\($0)token".utf8) }

  package static func isSecret(_ name: String) -> Bool {
    if pagingTokens.contains(name.utf8.filter(\.isLetter).map(\.lowercased)) { return false }
    let text = spellings(of: name)
    return text.indices.contains { start in
      words.contains { word in
        text[start] == word[0] && text[start...].starts(with: word)
          && !lookAlikes.contains { $0.count > word.count && text[start...].starts(with: $0) }
      }
    }
  }

  /// `X-userPin` gives `|x-userpin| x user pin `.
  private static func spellings(of name: String) -> [UInt8] {
    let (bar, space) = (UInt8(ascii: "|"), UInt8(ascii: " "))
    var text = [bar] + name.utf8.map(\.lowercased) + [bar, space]
    var followsLowercase = false
    for byte in name.utf8 {
      if byte != byte.lowercased, followsLowercase { text.append(space) }
      text.append(byte.isLetter ? byte.lowercased : space)
      followsLowercase = byte == byte.lowercased
    }
    return text + [space]
  }
}

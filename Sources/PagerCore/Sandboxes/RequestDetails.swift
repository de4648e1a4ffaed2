import PagerFormats

/// What a request says outside its URL, for the journal. Most have none, and cost it nothing.
package final class RequestDetails: Sendable {
  package let position: (name: String, value: String)?
  private let start: [UInt8]
  private let length: Int
  private let isForm: Bool

  init(body: [UInt8], contentType: String?, position: (name: String, value: String)?) {
    self.position = position.map { ($0.name, String(utf8: $0.value.utf8.prefix(Limits.journalBody))) }
    start = Array(body.prefix(Limits.journalBody))
    length = body.count
    isForm = !body.isEmpty && contentType?.lowercased().includes("x-www-form-urlencoded") != false
  }

  var footprint: Int { 160 + start.count + (position?.value.utf8.count ?? 0) }

  /// The start of the body with credentials masked. `shown` are names that only look like a credential's.
  package func body(showing shown: [String]) -> String? {
    guard length > 0 else { return nil }
    let exempt = Set(shown.flatMap { $0.pieces(separator: ".") + [$0] })
    func isSecret(_ name: String) -> Bool { Secrets.isSecretField(name) && !exempt.contains(name) }
    let isJSON = start.first { !$0.isSpace }?.isOne(of: "{[") == true
    guard isJSON || isForm else { return "(\(Wording.count(length, "byte")))" }
    var masked = (isJSON ? Secrets.masking(json: start, isSecret) : Secrets.masking(form: start, isSecret)).prefix(
      Limits.journalBody)
    // A cut may fall inside a character.
    for _ in 0..<3 where length > masked.count && !masked.withUnsafeBufferPointer(TextEncoding.isUTF8) {
      masked = masked.dropLast()
    }
    return String(utf8: masked)
  }
}

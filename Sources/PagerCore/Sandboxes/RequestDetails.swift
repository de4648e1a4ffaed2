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

  /// The start of the body. Only its size, if there is no telling where the credentials in it are.
  func body(maskedBy masker: Masker) -> String? {
    guard length > 0 else { return nil }
    let isJSON = Masker.isJSON(start)
    // `curl -d` calls everything a form.
    let startsWithPair = start.first { $0.isSpace || $0.isOne(of: "=<") } == UInt8(ascii: "=")
    guard isJSON || isForm && startsWithPair else { return "(\(Wording.count(length, "byte")))" }
    let whole = isJSON ? masker.json(start) : Array(masker.form(String(utf8: start)).utf8)
    var masked = whole.prefix(Limits.journalBody)
    // A cut may fall inside a character.
    for _ in 0..<3 where length > masked.count && !masked.withUnsafeBufferPointer(TextEncoding.isUTF8) {
      masked = masked.dropLast()
    }
    return String(utf8: masked)
  }
}

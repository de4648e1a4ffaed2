import PagerFormats

/// A `multipart/form-data` body.
package enum MultipartForm {
  /// The fields in their order, without the files. `type` is the request's `Content-Type`.
  package static func fields(in body: [UInt8], type: String) throws -> [(name: String, value: String)] {
    guard let boundary = parameter("boundary", of: type), !boundary.isEmpty else {
      throw InputError("a multipart Content-Type needs a boundary")
    }
    let (text, delimiter) = (Array("\r\n".utf8) + body, Array("\r\n--\(boundary)".utf8))
    var fields: [(name: String, value: String)] = []
    var next = text.firstIndex(ofRun: delimiter)
    while let start = next.map({ $0 + delimiter.count }) {
      if text[start...].starts(with: "--".utf8) { return fields }
      next = text.firstIndex(ofRun: delimiter, from: start)
      if let next, let field = try field(in: Array(text[start..<next])) { fields.append(field) }
    }
    throw InputError("the multipart body does not end with its boundary, \(Wording.quoted("--\(boundary)--"))")
  }

  private static func field(in part: [UInt8]) throws -> (name: String, value: String)? {
    let blankLine = Array("\r\n\r\n".utf8)
    let end = part.firstIndex(ofRun: blankLine) ?? part.count
    let headers = String(utf8: part[..<end]).pieces(separator: "\n").map { line in
      HTTPHeader(line.text(before: ":"), line.cut(at: ":").after?.trimmed ?? "")
    }
    guard let disposition = headers["Content-Disposition"], let name = parameter("name", of: disposition) else {
      throw InputError("each part of a multipart body needs a Content-Disposition with a name")
    }
    guard parameter("filename", of: disposition) == nil else { return nil }
    let value = part.dropFirst(end + blankLine.count)
    if value.withUnsafeBufferPointer(TextEncoding.isUTF8) { return (name, String(utf8: value)) }
    // Bytes under a type of their own are a file without a name.
    guard headers["Content-Type"]?.lowercased().hasPrefix("text/") != false else { return nil }
    throw InputError("the field \(Wording.quoted(name)) of the multipart body is not valid UTF-8")
  }

  /// From a header such as `form-data; name="page"`.
  private static func parameter(_ name: String, of header: String) -> String? {
    var isQuoted = false
    let pieces = header.utf8.split { byte in
      if byte == "\"" { isQuoted.toggle() }
      return byte == ";" && !isQuoted
    }
    let value = pieces.map { String(utf8: $0).cut(at: "=") }.first { $0.before.trimmed.equalsIgnoringCase(name) }?.after
    return value.map { String(utf8: $0.trimmed.utf8.filter { $0 != "\"" }) }
  }
}

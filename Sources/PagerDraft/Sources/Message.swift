import PagerCore
import PagerFormats
import PagerHTTP

/// A request or a response as some tool saved it.
struct Message {
  var headers: [HTTPHeader] = []
  var body: [UInt8] = []
  var type: String = ""
  /// How long the body was, which is more than nothing if the tool left it out.
  var length: Int = 0

  /// The headers are a map, a list of pairs or a list of objects, and each has a value or a list of them.
  init(headers list: JSON? = nil, body: [UInt8] = []) {
    let pairs =
      list?.members?.map { (JSON.string($0.key), $0.value) }
      ?? (list?.elements ?? []).filter { $0["disabled"] != true }.map {
        ($0["key"] ?? $0["name"] ?? $0.elements?.first ?? .null, $0["value"] ?? $0.elements?.last ?? "")
      }
    headers = pairs.flatMap { name, value in
      (value.elements ?? [value]).compactMap { value in name.string.map { HTTPHeader($0, value.scalarText ?? "") } }
    }
    self.body = body
    type = headers["Content-Type"] ?? ""
    length = headers["Content-Length"]?.wholeNumber ?? 0
  }

  var coding: String { headers["Content-Encoding"]?.trimmed.lowercased() ?? "" }

  func isOfType(_ words: String...) -> Bool { words.contains(where: type.text(before: ";").lowercased().includes) }

  /// By its type or its start, as many servers give a wrong type and many tools save none.
  var seemsJSON: Bool { isOfType("json") || body.first { !$0.isSpace }?.isOne(of: "{[") == true }

  /// Not worth decoding.
  var isMedia: Bool { isOfType("image/", "font", "audio/", "video/", "css", "wasm") }

  /// Many tools unpack a body and keep the header, so the header alone does not tell.
  var isPacked: Bool {
    body.starts(with: [0x1F, 0x8B])
      ? !coding.isEmpty || isOfType("json") : coding == "deflate" && !body.withUnsafeBufferPointer(TextEncoding.isUTF8)
  }

  /// The body as JSON, or else an error that says why it is none.
  func json() throws -> JSON {
    var text = body
    guard (try? TextEncoding.convertToUTF8(&text, file: "")) != nil else {
      let name = ["br": "Brotli", "zstd": "Zstandard"][coding]
      throw InputError(
        name.map { "its body is in \($0), which is not read; record it with Accept-Encoding: gzip" }
          ?? (isPacked ? "its compressed body is damaged" : "its body is not UTF-8 text"))
    }
    SavedHead.blankGuard(in: &text)
    do {
      return try JSON(parsing: text)
    } catch let error as InputError where !error.isOverLimit {
      // A filter that hides a number leaves its placeholder without quotes.
      if seemsJSON, let mended = try? JSON(parsing: Placeholders.removed(from: text, bareValue: "1")) {
        return mended
      }
      let isCut = ["ends too soon", "never closed"].contains(where: error.message.includes)
      throw InputError(isCut ? "its body is cut short" : "its body is not valid JSON")
    }
  }

  /// A request's body as JSON or a URL-encoded form. Any other kind names no parameters.
  var fields: String {
    if let json = try? json() { return json.scalarText == nil ? json.text : "" }
    if isOfType("multipart/") {
      return Self.form((try? MultipartForm.fields(in: body, type: type)) ?? [])
    }
    guard body.withUnsafeBufferPointer(TextEncoding.isUTF8) else { return "" }
    let text = String(utf8: body[...].trimmed)
    if isOfType("graphql") { return (["query": .string(text)] as JSON).text }
    return isOfType("urlencoded") || (text.includes("=") && !text.utf8.contains { $0.isOne(of: " \n<") }) ? text : ""
  }

  static func form(_ fields: [(name: String, value: String)]) -> String {
    fields.map { "\(URLText.encode($0.name))=\(URLText.encode($0.value))" }.joined(separator: "&")
  }
}

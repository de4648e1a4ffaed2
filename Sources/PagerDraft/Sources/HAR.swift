import PagerFormats

/// The capture that a browser's network panel or a proxy saves.
enum HAR {
  /// Browsers can leave out the bodies, or drop those of an earlier page.
  static let withoutBody: String = "it was saved without its body"

  static func capture(of document: JSON) throws -> Capture {
    var capture = Capture()
    let isPolly = document[path: ["log", "creator", "name"]] == "Polly.JS"
    for entry in document[path: ["log", "entries"]]?.elements ?? [] {
      guard let request = entry["request"], let response = entry["response"], let url = request["url"]?.string
      else { continue }
      try capture.add(
        Capture.Call(
          method: request["method"]?.string?.uppercased() ?? "GET", target: Target(url),
          request: message(request["headers"], content: request["postData"] ?? [:], isPolly: false),
          status: response["status"]?.scalarText ?? "",
          response: message(response["headers"], content: response["content"] ?? [:], isPolly: isPolly)))
    }
    return capture
  }

  private static func message(_ headers: JSON?, content: JSON, isPolly: Bool) -> Message {
    var message = Message(headers: headers)
    if message.type.isEmpty { message.type = content["mimeType"]?.string ?? "" }
    if let size = content["size"]?.int, size > 0 { message.length = size }
    guard !message.isMedia else { return message }
    guard let text = content["text"]?.string, !text.isEmpty else {
      let fields = (content["params"]?.elements ?? []).filter { $0["fileName"]?.string?.isEmpty != false }
      message.body = Array(
        Message.form(fields.map { ($0["name"]?.scalarText ?? "", $0["value"]?.scalarText ?? "") }).utf8)
      if !fields.isEmpty { message.type = "application/x-www-form-urlencoded" }
      return message
    }
    let isBase64 = content["encoding"] == "base64"
    // Polly.js saves a compressed body as a JSON list of its chunks, in base64 or in hex.
    let list = isPolly && !message.coding.isEmpty ? (try? JSON(parsing: Array(text.utf8)))?.elements : nil
    let isEncoded = isBase64 || content["_isBinary"] == true || list?.isEmpty == false
    let chunks = (isEncoded ? list ?? [.string(text)] : []).map {
      $0.string.flatMap(isBase64 ? Base64URL.decode(standard:) : bytes(ofHex:))
    }
    message.body = chunks.isEmpty || chunks.contains(nil) ? Array(text.utf8) : chunks.flatMap { $0 ?? [] }
    return message
  }

  private static func bytes(ofHex text: String) -> [UInt8]? {
    let digits = text.utf8.compactMap(\.hexValue)
    guard digits.count == text.utf8.count, digits.count % 2 == 0 else { return nil }
    return stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
  }
}

import PagerCore
import PagerFormats

/// What VCR and its ports record for a test. They differ only in what they call things.
enum Cassette {
  private static let urlKeys: [String] = ["uri", "url"]
  private static let statusKeys: [String] = ["code", "status_code", "status"]
  private static let bodyKeys: [String] = ["request_body", "body", "content"]
  /// The keys of an object that only wraps a body. The last two are of a Python file and a Ruby string.
  private static let wrapperKeys: [String] = ["base64_string", "string", "state", "str"]

  static func capture(of document: JSON) throws -> Capture {
    var capture = Capture()
    for entry in ForeignFormat.interactions(in: document) ?? [] {
      guard let request = entry["request"], let response = entry["response"],
        let url = first(urlKeys, in: request)?.string
      else { continue }
      // A filter may have put a placeholder where the host was.
      let hasHost = url.hasPrefix("/") || URLText.splitOrigin(url) != nil
      let status = first(statusKeys, in: response)
      try capture.add(
        Capture.Call(
          method: String(request["method"]?.string?.uppercased().drop { $0 == ":" } ?? "GET"),
          target: Target(hasHost ? url : "/" + (url.cut(at: "/").after ?? "")), request: message(request),
          status: (status?["code"] ?? status)?.scalarText ?? "", response: message(response)))
    }
    return capture
  }

  private static func first(_ keys: [String], in object: JSON) -> JSON? {
    keys.lazy.compactMap { object[$0] }.first { $0 != "" && $0 != .null }
  }

  private static func message(_ saved: JSON) -> Message {
    var message = Message(headers: saved["headers"])
    guard !message.isMedia, let body = first(bodyKeys, in: saved) else { return message }
    message.body = bytes(of: saved["body_format"] == "base64_string" ? ["base64_string": body] : body)
    return message
  }

  /// A body is text, a wrapper, or the JSON itself.
  private static func bytes(of body: JSON) -> [UInt8] {
    if let text = body.string { return Array(text.utf8) }
    guard let members = body.members, !members.isEmpty, body["state"]?.scalarText == nil,
      members.allSatisfy({ wrapperKeys.contains($0.key) || $0.key == "encoding" })
    else { return body.bytes }
    if let text = body["base64_string"]?.string, !text.isEmpty {
      return Base64URL.decode(standard: text) ?? Array(text.utf8)
    }
    return first(wrapperKeys, in: body).map { bytes(of: $0.elements?.first ?? $0) } ?? []
  }
}

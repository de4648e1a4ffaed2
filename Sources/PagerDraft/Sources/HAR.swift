import PagerFormats
import PagerHTTP

/// The capture that a browser's network panel or a proxy saves.
enum HAR {
  static let withoutBody: String = "it was saved without its body"
  /// The good replies that are JSON, in the order that they were asked for.
  static func exchanges(in document: JSON) -> [SavedExchange] {
    (document[path: ["log", "entries"]]?.elements ?? []).compactMap { entry in
      guard let request = entry["request"], let response = entry["response"], let url = request["url"]?.string,
        [200, 206, 304].contains(status(of: entry)), let body = body(of: response["content"] ?? [:])
      else { return nil }
      let form = (request[path: ["postData", "params"]]?.elements ?? []).map {
        "\(URLText.encode($0["name"]?.scalarText ?? ""))=\(URLText.encode($0["value"]?.scalarText ?? ""))"
      }
      return SavedExchange(
        method: request["method"]?.string?.uppercased() ?? "GET", target: Target(url),
        requestHeaders: headers(request["headers"]),
        requestBody: request[path: ["postData", "text"]]?.string ?? form.joined(separator: "&"),
        headers: headers(response["headers"]), body: body)
    }
  }

  /// Browsers can leave out the bodies, or drop those of an earlier page.
  static func emptyReplies(in document: JSON) -> [Omission] {
    (document[path: ["log", "entries"]]?.elements ?? []).compactMap { entry in
      guard let content = entry[path: ["response", "content"]], status(of: entry) == 200,
        content["mimeType"]?.string?.includes("json") == true, content["text"]?.string?.isEmpty != false
      else { return nil }
      let path = RoutePath(Target(entry[path: ["request", "url"]]?.string ?? "").segments).text
      return Omission(
        method: entry[path: ["request", "method"]]?.string ?? "GET", path: path,
        reason: withoutBody)
    }
  }

  /// Some tools save it as text, or as `200.0`.
  private static func status(of entry: JSON) -> Int? {
    entry[path: ["response", "status"]]?.scalarText?.text(before: ".").wholeNumber
  }

  /// Postman calls the name a key.
  static func headers(_ list: JSON?) -> [HTTPHeader] {
    (list?.elements ?? []).filter { $0["disabled"] != true }.compactMap { header in
      (header["key"] ?? header["name"])?.string.map { HTTPHeader($0, header["value"]?.scalarText ?? "") }
    }
  }

  private static func body(of content: JSON) -> JSON? {
    guard let text = content["text"]?.string else { return nil }
    var bytes = Array(text.utf8)
    if content["encoding"] == "base64" {
      let urlSafe = bytes.filter { !$0.isSpace && $0 != "=" }.map {
        $0 == "+" ? UInt8(ascii: "-") : $0 == "/" ? UInt8(ascii: "_") : $0
      }
      // Most of these are pictures, which are not worth decoding.
      guard content["mimeType"]?.string?.includes("json") != false else { return nil }
      bytes = Base64URL.decode(String(utf8: urlSafe)) ?? []
    }
    guard (try? TextEncoding.convertToUTF8(&bytes, file: "")) != nil else { return nil }
    return try? JSON(parsing: bytes)
  }
}

import PagerFormats
import PagerHTTP

/// Conditional requests, for an endpoint with `etag: true`.
enum EntityTag {
  /// The tag stands for the body alone, as on most servers, so a 304 may come with other links than the cached reply had.
  static func apply(to response: inout HTTPResponse, for request: HTTPRequest) {
    guard response.status == 200 || response.status == 206 else { return }
    let tag = "\"\(ByteWriter.text { $0.append(hex: Seeded(0).with(bytes: response.body).bits, digits: 16) })\""
    response.headers["ETag"] = tag
    if response.headers["Cache-Control"] == "no-store" { response.headers["Cache-Control"] = "no-cache" }
    let known = request.headers.filter { $0.name.equalsIgnoringCase("If-None-Match") }
      .flatMap { $0.value.pieces(separator: ",") }.map(\.trimmed)
    guard ["GET", "HEAD"].contains(request.method), known.contains(where: [tag, "W/" + tag, "*"].contains) else {
      return
    }
    // The body stays, for its length.
    response.status = 304
  }
}

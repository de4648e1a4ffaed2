import PagerCore
import PagerFormats
import PagerHTTP

/// A URL's path and query. Its host is not kept, so that no draft can lead there.
struct Target {
  let isAbsolute: Bool
  let path: String
  let query: [URLText.Pair]

  init(_ url: String) {
    let rest = URLText.splitOrigin(url.hasPrefix("//") ? "https:" + url : url)?.rest
    let (path, query) = (rest ?? url).text(before: "#").cut(at: "?")
    isAbsolute = rest != nil
    self.path = path
    self.query = URLText.pairs(in: query ?? "")
  }

  /// Nil for a value that is no link.
  init?(_ value: JSON) {
    guard let text = value.string, !text.includes(" ") || text.hasPrefix("http") else { return nil }
    let hasQuery = text.cut(at: "?").after?.includes("=") == true
    // A token in base64 may start with a slash too.
    let isPath = text.hasPrefix("/") && !text.includes("+") && !text.hasSuffix("=")
    guard hasQuery || isPath || (text.hasPrefix("http") && URLText.splitOrigin(text) != nil) else { return nil }
    self.init(text)
  }

  var segments: [String] {
    let all = path.pieces(separator: "/")
    return all.first == "_sandbox" ? Array(all.dropFirst(2)) : all
  }

  subscript(name: String) -> String? { query.last { $0.name == name }?.value }
}

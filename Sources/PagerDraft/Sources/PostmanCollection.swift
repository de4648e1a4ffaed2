import PagerFormats

/// The saved examples of a collection in format 2.0 or 2.1.
struct PostmanCollection {
  private(set) var exchanges: [SavedExchange] = []
  private(set) var leftOut: [Omission] = []
  private var variables: [String: String] = [:]

  init(_ collection: JSON) {
    for variable in collection["variable"]?.elements ?? [] {
      variables[variable["key"]?.string ?? ""] = variable["value"]?.scalarText
    }
    read(collection)
  }

  private mutating func read(_ entry: JSON) {
    for child in entry["item"]?.elements ?? [] { read(child) }
    guard let own = entry["request"] else { return }
    let examples = (entry["response"]?.elements ?? []).filter { [200, 206, nil].contains($0["code"]?.int) }
    let found = examples.compactMap { example -> SavedExchange? in
      guard let body = example["body"]?.string.flatMap({ try? JSON(parsing: Array($0.utf8)) }) else { return nil }
      let request = example["originalRequest"].flatMap { $0["url"] == nil ? nil : $0 } ?? own
      return SavedExchange(
        method: method(of: request), target: target(of: request), requestHeaders: HAR.headers(request["header"]),
        requestBody: Self.body(request["body"] ?? [:]), headers: HAR.headers(example["header"]), body: body)
    }
    exchanges += found
    if found.isEmpty {
      leftOut.append(
        Omission(
          method: method(of: own), path: RoutePath(target(of: own).segments).text,
          reason: "it has no saved example in JSON"))
    }
  }

  private func method(of request: JSON) -> String { request["method"]?.string?.uppercased() ?? "GET" }

  private func target(of request: JSON) -> Target {
    let url = request["url"] ?? request
    func joined(_ key: String, by separator: String) -> String {
      url[key]?.string ?? (url[key]?.elements ?? []).compactMap(\.scalarText).joined(separator: separator)
    }
    var (address, query) = (url.string ?? url["raw"]?.string ?? "\(joined("host", by: "."))/\(joined("path", by: "/"))")
      .cut(at: "?")
    if let pairs = url["query"]?.elements { query = Self.form(pairs) }
    // A variable at the start holds the host, and often a base path.
    if address.hasPrefix("{{") {
      let name = String(address.dropFirst(2)).text(before: "}")
      address = (variables[name].flatMap { $0.isEmpty ? nil : $0 } ?? "host") + address.dropFirst(name.count + 4)
    }
    let path = URLText.splitOrigin(address)?.rest ?? "/" + (address.cut(at: "/").after ?? "")
    let segments = path.pieces(separator: "/").map { segment in
      segment.hasPrefix(":") || segment.hasPrefix("{{") ? "{\(Words(segment).all.joined(separator: "_"))}" : segment
    }
    return Target(
      "/" + segments.joined(separator: "/") + (path.count > 1 && path.hasSuffix("/") ? "/" : "")
        + (query.map { "?" + $0 } ?? ""))
  }

  private static func form(_ pairs: [JSON]) -> String {
    pairs.filter { $0["disabled"] != true }.map { pair in
      // A value such as {{limit}} or <integer> only stands for one.
      let value = pair["value"]?.scalarText ?? ""
      return "\(pair["key"]?.scalarText ?? "")=\(value.hasPrefix("{{") || value.hasPrefix("<") ? "" : value)"
    }.joined(separator: "&")
  }

  private static func body(_ body: JSON) -> String {
    if let variables = body[path: ["graphql", "variables"]]?.string {
      return "{\"variables\":\(variables.isEmpty ? "{}" : variables)}"
    }
    return body["raw"]?.string ?? form(body["urlencoded"]?.elements ?? [])
  }
}

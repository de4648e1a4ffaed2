import PagerFormats

/// The saved examples of a collection in format 2.0 or 2.1.
struct PostmanCollection {
  private(set) var capture: Capture = Capture()
  private var variables: [String: String] = [:]

  init(_ collection: JSON) throws {
    for variable in collection["variable"]?.elements ?? [] {
      variables[variable["key"]?.string ?? ""] = variable["value"]?.scalarText
    }
    try read(collection)
  }

  private mutating func read(_ entry: JSON) throws {
    for child in entry["item"]?.elements ?? [] { try read(child) }
    guard let own = entry["request"] else { return }
    let count = capture.count
    for example in entry["response"]?.elements ?? [] {
      let request = example["originalRequest"].flatMap { $0["url"] == nil ? nil : $0 } ?? own
      var call = Capture.Call(method: method(of: request), target: target(of: request))
      call.request = Message(headers: request["header"], body: Array(Self.body(request["body"] ?? [:]).utf8))
      // The body is JSON or a form by now, whatever the headers say.
      call.request.type = ""
      call.status = example["code"]?.scalarText ?? "200"
      call.response = Message(headers: example["header"], body: Array((example["body"]?.string ?? "").utf8))
      try capture.add(call)
    }
    if capture.count == count {
      capture.omit(
        Capture.Call(method: method(of: own), target: target(of: own)), as: "it has no saved example in JSON")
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

  /// A disabled field is one that the API takes, so its name is kept.
  private static func form(_ pairs: [JSON], encode: (String) -> String = { $0 }) -> String {
    let enabled = Set(pairs.filter { $0["disabled"] != true }.map { $0["key"] })
    return pairs.compactMap { pair in
      let isDisabled = pair["disabled"] == true
      guard let name = pair["key"]?.scalarText, !name.isEmpty, pair["type"] != "file",
        !isDisabled || !enabled.contains(pair["key"])
      else { return nil }
      // A value such as {{limit}} or <integer> only stands for one.
      let value = pair["value"]?.scalarText ?? ""
      return "\(encode(name))=\(isDisabled || value.hasPrefix("{{") || value.hasPrefix("<") ? "" : encode(value))"
    }.joined(separator: "&")
  }

  /// Postman keeps what was typed under the other modes too.
  private static func body(_ body: JSON) -> String {
    let mode = body["mode"]?.string ?? ["graphql", "raw", "urlencoded", "formdata"].first { body[$0] != nil } ?? ""
    guard let content = body[mode] else { return "" }
    if let pairs = content.elements { return form(pairs) { URLText.encode($0) } }
    guard mode == "graphql" else { return withoutVariables(content.string ?? "") }
    var request = content
    if let variables = content["variables"]?.string {
      request["variables"] = (try? JSON(parsing: Array(withoutVariables(variables).utf8))) ?? [:]
    }
    return request.text
  }

  private static func withoutVariables(_ text: String) -> String {
    String(utf8: Placeholders.removed(from: Array(text.utf8), bareValue: "\"\""))
  }
}

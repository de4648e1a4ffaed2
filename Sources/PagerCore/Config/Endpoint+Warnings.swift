import PagerFormats

extension Endpoint {
  /// About keys that load, and cannot do what they seem meant for. `node` is what the endpoint was read from.
  func warnings(about node: Node) -> [String] {
    var warnings = ["body", "errors", "each"].compactMap { node[$0] }.flatMap(BodyTemplate.idleConditions).map {
      "\($0): this is sent as an ordinary key, because $if acts only when its value is one placeholder alone"
    }
    if let reply = node["errors"]?["depth"], paging?.depthLimit == nil {
      warnings.append("\(reply.place): this is never sent, as the endpoint has no max_depth")
    }
    if let reply = node["errors"]?["auth"], !needsToken, requiredHeaders.isEmpty {
      warnings.append("\(reply.place): this is never sent, as the endpoint has neither auth nor required_headers")
    }
    guard let paging else { return warnings }
    func warn(about key: String, _ text: String) { warnings.append("\(node[key]?.place ?? node.place): \(text)") }
    if paging.position.contains("Range") {
      warn(about: "position", "Range is read from the query here; for the header, write header:Range")
    }
    for name in paging.declaredParameters where Parameters.header(named: name)?.isToken == false {
      warn(about: "paging", "\(Wording.quoted(name)) names no header; use letters, digits and -")
    }
    if let name = unsupportedParameters.map(\.name).first(where: paging.declaredParameters.contains) {
      warn(about: "unsupported", "\(Wording.quoted(name)) has a job in this endpoint, and is refused all the same")
    }
    let written = node["headers"] == nil ? reply.body?.shape.placeholders : reply.placeholders
    if !paging.hasLinks, let link = written?.first(where: \.name.isPageURL) {
      warn(about: "position", "{{\(link.name.rawValue)}} never has a value, as a URL cannot hold a header's position")
    }
    if reply.body?.shape.alwaysHasItems == false {
      warn(about: "body", "$if can leave out the items, and a verdict would still count them as sent")
    }
    if let limit = paging.depthLimit, limit.isRefused, limit.rows < paging.size.usual {
      warn(about: "max_depth", "a page of the default size, \(paging.size.usual), already goes past max_depth")
    }
    if node["create_at"] != nil, !routes.contains(where: { $0.operation.write == .create }) {
      warn(about: "create_at", "create_at does nothing without create in writes, or --writable")
    }
    return warnings
  }
}

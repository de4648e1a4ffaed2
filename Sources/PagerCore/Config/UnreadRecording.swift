import PagerFormats

/// Another tool's calls or stubs. It is told apart so that its entries are not mocked as a list.
package struct UnreadRecording: Sendable {
  private let name: String
  /// Where its entries are, and the keys that each has.
  private let list: [String]?
  private let keys: [String]
  private let advice: String

  static let mitmproxy: Self = Self(
    "a file of mitmproxy flows", advice: "run mitmdump -nr FILE --set hardump=calls.har, and give that to --from")

  private static let known: [Self] = [
    Self("a file of WireMock mappings", ["mappings"], ["request", "response"]),
    Self("a nock fixture", [], ["scope", "method", "path", "status"]),
    Self("a Mockoon environment", ["routes"], ["endpoint", "responses"]),
    Self("a Hoverfly simulation", ["data", "pairs"], ["request", "response"]),
    Self("a mountebank config", ["imposters"], ["protocol", "stubs"]),
    Self("a mountebank imposter", ["stubs"], ["responses"]),
    Self("a file of MockServer expectations", [], ["httpRequest"]),
    Self("a Pact contract", ["interactions"], ["description", "request", "response"]),
    Self("an Azure test-proxy recording", ["Entries"], ["RequestUri", "StatusCode"]),
    Self("a recording of Python's responses", ["responses"], ["response.method", "response.url"]),
    Self(
      "a Charles session", [], ["scheme", "host", "protocolVersion", "request"],
      advice: "export it as HAR, and give that to --from"),
    Self("an Insomnia export", ["resources"], ["_id", "_type"]),
    Self("an Insomnia export", ["collection"], ["name", "meta.id", "meta.sortKey"]),
    Self(
      "a Postman collection in format 1", ["requests"], ["collectionId", "url", "method"],
      advice: "convert it to format 2.1 with postman-collection-transformer, and give that to --from"),
  ]

  private init(_ name: String, _ list: [String]? = nil, _ keys: [String] = [], advice: String? = nil) {
    self.name = name
    self.list = list
    self.keys = keys
    self.advice = advice ?? "give --from a HAR capture of the calls, or one of the replies as a JSON file"
  }

  init?(_ document: JSON) {
    func all(at path: [String], _ test: (JSON) -> Bool) -> Bool {
      document[path: path]?.elements.map { !$0.isEmpty && $0.allSatisfy(test) } == true
    }
    let named = Self.known.first { kind in
      all(at: kind.list ?? []) { entry in kind.keys.allSatisfy { entry[path: $0.pieces(separator: ".")] != nil } }
    }
    if let named {
      self = named
    } else if Self.isCall(document), document[path: ["response", "status"]]?.int != nil {
      self.init("a WireMock mapping, or another tool's record of one call")
    } else if document.elements != nil {
      guard all(at: [], Self.isCall) else { return nil }
      self.init("a recording of HTTP calls", [])
    } else {
      let list = document.members?.first { $0.value.elements.map { !$0.isEmpty && $0.allSatisfy(Self.isCall) } == true }
      guard let list else { return nil }
      self.init("a recording of HTTP calls", [list.key])
    }
  }

  private static func isCall(_ entry: JSON) -> Bool {
    guard let request = entry["request"] ?? entry["Request"] ?? entry["req"],
      entry["response"] ?? entry["Response"] ?? entry["res"] ?? entry["responses"] != nil
    else { return false }
    return request.members?.contains { ["method", "url", "uri", "path", "urlpath"].contains($0.key.lowercased()) }
      == true
  }

  package func mistake(file: String) -> InputError {
    let way = list.map { ". If its entries are the items to serve, add --pointer /\($0.joined(separator: "/"))" }
    return InputError(
      Wording.printable("this is \(name), which mockpager does not read; \(advice)\(way ?? "")"), at: Place(file))
  }
}

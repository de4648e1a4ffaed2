import PagerFormats
import PagerHTTP

/// A request's parameters, from its path, query, form, JSON body, GraphQL query and headers alike.
/// Unchecked `Sendable`: nothing changes once its `Call` has been made.
package final class Parameters: @unchecked Sendable {
  private static let headerPrefix: String = "header:"
  /// It names a persisted query that has no other name.
  package static let persistedHash: String = "extensions.persistedQuery.sha256Hash"
  private static let argumentPrefix: String = "argument:"

  package let query: [URLText.Pair]
  private var captured: [(name: String, value: String)] = []
  private var form: [(name: String, value: String)] = []
  private(set) var json: JSON?
  /// The values of the query and the form that are JSON objects.
  private var objects: [String: JSON] = [:]
  /// Nil with neither a document nor an operation's name.
  private(set) var graphQL: GraphQLRequest?
  private(set) var isBatch: Bool = false
  private let headers: [HTTPHeader]
  /// What the request's cursor remembers.
  var carried: [(name: String, value: String)] = []
  /// The first thing that could not be read. It is kept, not thrown, so that the endpoint can word the refusal.
  package private(set) var mistake: APIError?

  package convenience init(query: String) { self.init(query: query, body: [], headers: []) }

  init(query: String, body: [UInt8], headers: [HTTPHeader]) {
    self.headers = headers
    self.query = URLText.pairs(in: query)
    if let first = body.first(where: { !$0.isSpace }) {
      do { try read(body, first: first, contentType: headers["Content-Type"] ?? "") } catch {
        mistake = APIError(error)
      }
    }
    noteUndecodable(in: self.query)
    for field in form { noteObject(field.value, named: field.name) }
    for pair in self.query { noteObject(pair.value ?? "", named: pair.name) }
    guard
      hasBody
        || self.query.contains(where: { ["query", "extensions", GraphQLRequest.nameParameter].contains($0.name) })
    else { return }
    readGraphQL()
  }

  /// Clients that batch GraphQL queries send a lone one in an array too.
  func openBatch() {
    guard let batch = json?.elements, batch.count == 1, batch[0].members != nil else { return }
    (json, isBatch) = (batch[0], true)
    readGraphQL()
  }

  private func readGraphQL() {
    let document = text(of: "query")
    let name = text(of: GraphQLRequest.nameParameter) ?? (document == nil ? text(of: Self.persistedHash) : nil)
    if document != nil || name != nil { graphQL = GraphQLRequest(document: document, operationName: name) }
  }

  /// Adds those of the path.
  func capture(_ values: [(name: String, raw: String)]) {
    for (name, raw) in values {
      guard let value = URLText.decode(raw, plusIsSpace: false) else {
        mistake = mistake ?? Self.undecodable(name, raw)
        continue
      }
      captured.append((name, value))
    }
  }

  package static func isArgument(_ name: String) -> Bool { name.utf8.starts(with: argumentPrefix.utf8) }

  /// Whether this part of a config may make a reply depend on a GraphQL query's arguments.
  static func namesArgument(_ json: JSON) -> Bool {
    json.string.map(isArgument) ?? json.elements?.contains(where: namesArgument)
      ?? json.members?.contains { isArgument($0.key) || namesArgument($0.value) } ?? false
  }

  package static func isHeader(_ name: String) -> Bool { name.utf8.starts(with: headerPrefix.utf8) }

  package static func header(named name: String) -> String? {
    isHeader(name) ? String(name.dropFirst(headerPrefix.count)) : nil
  }

  /// Whether this part of a config may make a reply depend on a header.
  static func namesHeader(_ json: JSON) -> Bool { json.text.includes(headerPrefix) }

  var hasBody: Bool { json != nil || !form.isEmpty }

  /// The last value given. A dotted name reaches into JSON, where null counts as absent.
  package subscript(name: String) -> String? {
    if let text = inURL(name) { return text }
    for index in form.indices.reversed() where form[index].name == name { return form[index].value }
    if let value = inJSON(name) { return value.scalarText ?? value.text }
    return Self.header(named: name).flatMap { headers[$0] }.map(HeaderText.decode)
      ?? carried.first { $0.name == name }?.value
  }

  /// With its type if it is in JSON, and otherwise as a string.
  func value(of name: String) -> JSON? { (inURL(name) == nil ? inJSON(name) : nil) ?? self[name].map(JSON.string) }

  func inURL(_ name: String) -> String? {
    for index in captured.indices where captured[index].name == name { return captured[index].value }
    for index in query.indices.reversed() where query[index].name == name { return query[index].value }
    return nil
  }

  private func inJSON(_ name: String) -> JSON? {
    guard json != nil || graphQL != nil || !objects.isEmpty else { return nil }
    let value = Self.isArgument(name) ? argument(name) : json?[name] ?? self.value(at: name.pieces(separator: "."))
    return value == .null ? nil : value
  }

  private func value(at steps: [String]) -> JSON? {
    steps.dropFirst().reduce(steps.first.flatMap { objects[$0] ?? json?[step: $0] }) { $0?[step: $1] }
  }

  private func argument(_ name: String) -> JSON? {
    graphQL?.query?.value(ofArgument: String(name.dropFirst(Self.argumentPrefix.count))) {
      value(at: ["variables", $0])
    }
  }

  private func text(of name: String) -> String? { value(of: name)?.string.flatMap { $0.isEmpty ? nil : $0 } }

  /// A pair of the query as a link repeats it, without these parameters if it is an object that holds them.
  func spell(_ pair: URLText.Pair, without names: @autoclosure () -> [String]) -> String {
    guard var object = objects[pair.name] else { return URLText.sanitize(pair.raw) }
    for path in names().map({ $0.pieces(separator: ".") }) where path.count > 1 && path[0] == pair.name {
      if object[path: Array(path.dropFirst())] != nil { object[path: Array(path.dropFirst())] = nil }
    }
    return object == objects[pair.name]
      ? URLText.sanitize(pair.raw) : URLText.encode(pair.name) + "=" + URLText.encode(object.text)
  }

  /// The first of these aliases that has a value which is not empty.
  func first(of names: [String]) -> (name: String, value: String)? {
    for name in names {
      if let value = self[name], !value.isEmpty { return (name, value) }
    }
    return nil
  }

  package func integer(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
    guard let text = self[name] else { return nil }
    guard let value = text.wholeNumber, range.contains(value) else {
      let upper = range.upperBound == .max ? "" : " to \(range.upperBound)"
      throw APIError.invalid(name, text, allowed: "a whole number from \(range.lowerBound)\(upper)")
    }
    return value
  }

  private func read(_ body: [UInt8], first: UInt8, contentType: String) throws {
    let type = contentType.lowercased()
    if type.hasPrefix("multipart/form-data") {
      form = try MultipartForm.fields(in: body, type: contentType)
    } else if first == "{" || type.includes("json") {
      // `curl -d` calls everything a form.
      guard body.withUnsafeBufferPointer(TextEncoding.isUTF8) else { throw InputError("the body is not valid UTF-8") }
      json = try JSON(parsing: body, file: "body")
    } else if type.isEmpty || type.includes("x-www-form-urlencoded") {
      let pairs = URLText.pairs(in: body.withUnsafeBufferPointer { URLText.visible(.init(rebasing: $0[...].trimmed)) })
      form = pairs.compactMap { pair in pair.value.map { (pair.name, $0) } }
      noteUndecodable(in: pairs)
    }
  }

  private func noteObject(_ text: String, named name: String) {
    let object = text.utf8.first == UInt8(ascii: "{") ? try? JSON(parsing: Array(text.utf8)) : nil
    if object != nil || !objects.isEmpty { objects[name] = object }
  }

  private func noteUndecodable(in pairs: [URLText.Pair]) {
    guard let broken = pairs.first(where: { $0.value == nil }) else { return }
    mistake = Self.undecodable(broken.name, broken.raw.cut(at: "=").after ?? "")
  }

  private static func undecodable(_ name: String, _ raw: String) -> APIError {
    APIError.invalid(name, raw, allowed: "percent-encoded UTF-8")
  }
}

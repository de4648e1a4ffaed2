import PagerFormats
import PagerHTTP

/// A request's parameters, from its path, query, form, JSON body and headers alike.
/// Unchecked `Sendable`: nothing changes once its `Call` has been made.
package final class Parameters: @unchecked Sendable {
  private static let headerPrefix: String = "header:"

  package let query: [URLText.Pair]
  private var captured: [(name: String, value: String)] = []
  private var form: [(name: String, value: String)] = []
  private(set) var json: JSON?
  private let headers: [HTTPHeader]
  /// What the request's cursor remembers.
  var carried: [(name: String, value: String)] = []
  /// The first thing that could not be read. It is kept, not thrown, so that the endpoint can word the refusal.
  package private(set) var mistake: APIError?

  package convenience init(query: String) { self.init(query: query, captured: [], body: [], headers: []) }

  init(query: String, captured: [(name: String, raw: String)], body: [UInt8], headers: [HTTPHeader]) {
    self.headers = headers
    self.query = URLText.pairs(in: query)
    for (name, raw) in captured {
      guard let value = URLText.decode(raw, plusIsSpace: false) else {
        mistake = Self.undecodable(name, raw)
        continue
      }
      self.captured.append((name, value))
    }
    if let first = body.first(where: { !$0.isSpace }) {
      do { try read(body, first: first, contentType: headers["Content-Type"] ?? "") } catch {
        mistake = APIError(error)
      }
    }
    noteUndecodable(in: self.query)
  }

  package static func isHeader(_ name: String) -> Bool { name.utf8.starts(with: headerPrefix.utf8) }

  package static func header(named name: String) -> String? {
    isHeader(name) ? String(name.dropFirst(headerPrefix.count)) : nil
  }

  /// Whether this part of a config may make a reply depend on a header.
  static func namesHeader(_ json: JSON) -> Bool { json.text.includes(headerPrefix) }

  var hasBody: Bool { json != nil || !form.isEmpty }

  /// The last value given. A dotted name reaches into a JSON body, where null counts as absent.
  package subscript(name: String) -> String? {
    if let text = inURL(name) { return text }
    for index in form.indices.reversed() where form[index].name == name { return form[index].value }
    if let value = inJSON(name) { return value.scalarText ?? value.text }
    return Self.header(named: name).flatMap { headers[$0] }.map(HeaderText.decode)
      ?? carried.first { $0.name == name }?.value
  }

  /// With its type if it is in a JSON body, and otherwise as a string.
  func value(of name: String) -> JSON? { (inURL(name) == nil ? inJSON(name) : nil) ?? self[name].map(JSON.string) }

  func inURL(_ name: String) -> String? {
    for index in captured.indices where captured[index].name == name { return captured[index].value }
    for index in query.indices.reversed() where query[index].name == name { return query[index].value }
    return nil
  }

  private func inJSON(_ name: String) -> JSON? {
    guard let json else { return nil }
    let value =
      json[name]
      ?? name.pieces(separator: ".").reduce(Optional(json)) { $0?[step: $1] }
    return value == .null ? nil : value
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

  private func noteUndecodable(in pairs: [URLText.Pair]) {
    guard let broken = pairs.first(where: { $0.value == nil }) else { return }
    mistake = Self.undecodable(broken.name, broken.raw.cut(at: "=").after ?? "")
  }

  private static func undecodable(_ name: String, _ raw: String) -> APIError {
    APIError.invalid(name, raw, allowed: "percent-encoded UTF-8")
  }
}

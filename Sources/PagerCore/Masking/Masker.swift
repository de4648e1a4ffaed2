import PagerFormats
import PagerHTTP

/// Writes `***` for the credentials in the parts of a request. The parameters that do the paging are none, whatever
/// their names: `pageToken`, `max-keys`.
package struct Masker: Sendable {
  package static let mask: String = "***"

  private let shown: [String]

  package init(for endpoints: [Endpoint]) {
    shown = endpoints.compactMap(\.paging).flatMap {
      $0.positionParameters + $0.size.parameters + $0.size.backwardParameters + $0.sorting.parameters
    }
  }

  func isPaging(_ name: String) -> Bool {
    shown.contains { $0 == name || Parameters.header(named: $0)?.equalsIgnoringCase(name) == true }
  }

  package func hides(_ name: String) -> Bool { Secrets.isSecret(name) && !isPaging(name) }

  /// The value of a parameter.
  package func value(_ value: String, of name: String) -> String { hides(name) ? Self.mask : value }

  /// `routes` say which segments of the path are parameters.
  package func url(_ url: String, routes: [Route] = []) -> String {
    let (path, query) = url.cut(at: "?")
    return text(self.path(path, routes: routes)) + (query.map { "?" + form($0) } ?? "")
  }

  func header(_ header: HTTPHeader) -> String {
    if isPaging(header.name) { return header.value }
    guard hides(header.name) || header.value.hasPrefix("Bearer ") else { return text(header.value) }
    return String(utf8: header.value.utf8.prefix(Self.schemeLength(in: Array(header.value.utf8)[...]))) + Self.mask
  }

  /// That of `Bearer ` and its like, which may be shown.
  static func schemeLength(in value: ArraySlice<UInt8>) -> Int {
    ["bearer ", "basic ", "token "].first { value.starts(with: $0.utf8) { $0.lowercased == $1 } }?.utf8.count ?? 0
  }

  /// A query or a form. A value may itself be JSON or a URL.
  func form(_ form: String) -> String {
    form.pieces(separator: "&", keepingEmpty: true).map { pair in
      let (rawName, rawValue) = pair.cut(at: "=")
      let name = URLText.decode(rawName, plusIsSpace: true) ?? rawName
      guard let rawValue, !rawValue.isEmpty, !isPaging(name) else { return pair }
      if hides(name) { return "\(rawName)=\(Self.mask)" }
      let value = URLText.decode(rawValue, plusIsSpace: true) ?? rawValue
      let masked = text(value)
      return masked == value ? pair : "\(rawName)=\(URLText.encode(masked, keeping: "*"))"
    }.joined(separator: "&")
  }

  private func path(_ path: String, routes: [Route]) -> String {
    guard routes.contains(where: { $0.captures.contains(where: hides) }),
      let own = (try? Address(target: path))?.path.pieces(separator: "/")
    else { return path }
    var pieces = path.pieces(separator: "/", keepingEmpty: true)
    let places = pieces.indices.filter { !pieces[$0].isEmpty }.suffix(own.count)
    for route in routes where route.match(own) != nil {
      for case (let place, .capture(let name, let prefix, let suffix)) in zip(places, route.segments) where hides(name)
      {
        pieces[place] = prefix + Self.mask + suffix
      }
    }
    return pieces.joined(separator: "/")
  }
}

/// JSON may be cut off or broken, so it is scanned and not parsed.
extension Masker {
  static func isJSON(_ body: [UInt8]) -> Bool { body.first { !$0.isSpace }?.isOne(of: "{[") == true }

  /// A reply repeats the request's query in its links. Its fields are the mock's own, unless it answers a write.
  package func reply(_ body: [UInt8], masksFields: Bool) -> String {
    Self.isJSON(body) ? String(utf8: json(body, masksFields: masksFields)) : text(String(utf8: body))
  }

  func json(_ json: [UInt8], masksFields: Bool = true) -> [UInt8] {
    var (masked, rest) = ([UInt8](), json[...])
    // The latest key of each open object, and "" for an array.
    var keys: [String] = []
    while let first = rest.first {
      let piece = rest.prefix(first == "\"" ? Self.length(ofValueStarting: rest) : 1)
      rest = rest.dropFirst(piece.count)
      guard first == "\"" else {
        if first.isOne(of: "{[") { keys.append("") } else if first.isOne(of: "}]") { _ = keys.popLast() }
        masked += piece
        continue
      }
      let string = [piece, piece + [first], piece.dropLast() + [first]].lazy.compactMap {
        (try? JSON(parsing: Array($0)))?.string
      }.first
      let content = string ?? String(utf8: piece.dropFirst())
      let after = rest.drop(while: \.isSpace)
      guard masksFields, after.first == UInt8(ascii: ":") else {
        let clean = text(content)
        masked += clean == content ? Array(piece) : JSON.string(clean).bytes
        continue
      }
      if !keys.isEmpty { keys[keys.count - 1] = content }
      let value = after.dropFirst().drop(while: \.isSpace)
      masked += json[piece.startIndex..<value.startIndex]
      rest = value
      let path = keys.filter { !$0.isEmpty }.joined(separator: ".")
      let isPaging = isPaging(path)
      guard isPaging || Secrets.isSecret(content) && !shown.contains(where: { $0.hasPrefix(path + ".") }) else {
        continue
      }
      let length = Self.length(ofValueStarting: value)
      masked += isPaging ? Array(value.prefix(length)) : JSON.string(Self.mask).bytes
      rest = value.dropFirst(length)
    }
    return masked
  }

  static func length(ofValueStarting text: ArraySlice<UInt8>) -> Int {
    var depth = 0
    var isInString = false
    var isEscaped = false
    for (offset, byte) in text.enumerated() {
      if isInString {
        isInString = isEscaped || byte != "\""
        isEscaped = !isEscaped && byte == "\\"
        if !isInString, depth == 0 { return offset + 1 }
      } else if depth == 0, byte.isOne(of: ",]}") {
        return offset
      } else {
        isInString = byte == "\""
        depth += byte.isOne(of: "[{") ? 1 : byte.isOne(of: "]}") ? -1 : 0
      }
    }
    return text.count
  }
}

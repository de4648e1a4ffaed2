import PagerFormats

/// What a request to a route is for.
package enum Operation: Sendable {
  case page(Paging)
  /// One item, by its id.
  case item(Paging)
  case write(WriteKind, Paging)
  /// A reply that has nothing to do with a list.
  case fixed

  package var write: WriteKind? { if case .write(let kind, _) = self { kind } else { nil } }

  /// Whether its route is the endpoint's `path`, and not one for an item or a write.
  var isOwnCall: Bool { !isOnItem && write == nil }

  /// Whether its route names one item, so that the parameters which a list needs do not apply.
  package var isOnItem: Bool {
    switch self {
    case .item: true
    case .write(let kind, _): kind != .create
    case .page, .fixed: false
    }
  }
}

package enum WriteKind: String, CaseIterable, Sendable {
  case create, update, delete

  var methods: [String] {
    switch self {
    case .create: ["POST"]
    case .update: ["PATCH", "PUT"]
    case .delete: ["DELETE"]
    }
  }
}

/// A path such as `/products/{page}`.
package final class Route: Sendable {
  package enum Segment: Equatable, Sendable {
    case literal(String)
    /// A parameter, perhaps with fixed text around it: `{id}.json`.
    case capture(String, prefix: String, suffix: String)
  }

  package let text: String
  package let segments: [Segment]
  /// Parameters that this path needs, besides the endpoint's.
  package let required: [String]
  package let operation: Operation
  let place: Place

  package init(_ entry: Node, for operation: Operation) throws {
    if entry.entries != nil { try entry.allowKeys(["path", "required"]) }
    let node = entry.entries == nil ? entry : try entry.required("path")
    text = try node.text()
    place = node.place
    self.operation = operation
    required = try entry["required"]?.names() ?? []
    guard text.hasPrefix("/"), !text.utf8.contains(where: { $0.isOne(of: "?#") || $0 < 0x20 }) else {
      throw node.expected("a path that starts with / and has no query")
    }
    segments = try text.pieces(separator: "/").map { piece in
      let (prefix, rest) = piece.cut(at: "{")
      let (name, suffix) = (rest ?? "").cut(at: "}")
      guard !prefix.includes("}"),
        rest == nil || (suffix?.utf8.contains { $0.isOne(of: "{}") } == false && !name.isEmpty && !name.includes("{"))
      else {
        throw node.mistake(
          "\(Wording.quoted(piece)) is not a path segment; write a parameter as {name}, one to a segment")
      }
      return suffix.map { .capture(name, prefix: prefix, suffix: $0) }
        ?? .literal(URLText.decode(piece, plusIsSpace: false) ?? piece)
    }
    if case .literal(let first) = segments.first, ["_mockpager", "_sandbox", "_images"].contains(first) {
      throw node.mistake("paths under /\(first) are mockpager's own; choose another")
    }
    guard Set(captures).count == captures.count else { throw node.mistake("this path names a parameter twice") }
    if operation.isOnItem, !captures.contains("id") { throw node.mistake("item_path needs {id} in it") }
  }

  package var captures: [String] { segments.compactMap { if case .capture(let name, _, _) = $0 { name } else { nil } } }

  /// The same for any two routes that match the same paths.
  var pattern: [Segment] {
    segments.map {
      if case .capture(_, let prefix, let suffix) = $0 { .capture("", prefix: prefix, suffix: suffix) } else { $0 }
    }
  }

  /// Of routes that match one path, the one with fixed text earliest wins.
  var specificity: [Int] {
    segments.map { if case .capture(_, let prefix, let suffix) = $0 { prefix.count + suffix.count } else { .max } }
  }

  /// The captured values, still percent-encoded; nil when the path is another's.
  package func match(_ pieces: [String]) -> [(name: String, raw: String)]? {
    guard pieces.count == segments.count else { return nil }
    var captured: [(name: String, raw: String)] = []
    for (piece, segment) in zip(pieces, segments) {
      switch segment {
      case .literal(let text):
        guard piece == text || URLText.decode(piece, plusIsSpace: false) == text else { return nil }
      case .capture(let name, let prefix, let suffix):
        let (before, after) = (prefix.utf8.count, suffix.utf8.count)
        guard piece.utf8.count > before + after, piece.hasPrefix(prefix), piece.hasSuffix(suffix) else { return nil }
        captured.append(
          (name, before + after == 0 ? piece : String(utf8: piece.utf8.dropFirst(before).dropLast(after))))
      }
    }
    return captured
  }

  package func path(filling value: (String) -> String) -> String {
    let path = segments.map { segment in
      switch segment {
      case .literal(let text): "/" + URLText.encode(text, keeping: ":@!$&'()*+=")
      case .capture(let name, let prefix, let suffix): "/" + prefix + URLText.encode(value(name)) + suffix
      }
    }
    return path.joined() + (text.hasSuffix("/") ? "/" : "")
  }
}

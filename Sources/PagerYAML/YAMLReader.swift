import CYaml
import PagerFormats

/// Builds nodes from libyaml's events, adding what it leaves out: duplicate keys, merge keys and limits.
final class YAMLReader {
  /// A node with what it would cost if its aliases were written out.
  private struct Weighed {
    var node: Node
    var size: Int = 1
    var height: Int = 0
  }

  private enum Event {
    case scalar(String, isPlain: Bool, tag: String?)
    case alias(String)
    case listStart, mapStart, end, documentStart, streamEnd, other
  }

  private let isForeign: Bool
  private let sizeLimit: Int
  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
  private let bytes: UnsafeBufferPointer<UInt8>
  private var anchors: [String: Weighed] = [:]
  private var place: Place
  private var anchor: String?

  static func read(_ bytes: [UInt8], file: String, isForeign: Bool = false) throws -> Node {
    // libyaml refuses an empty buffer.
    try (bytes.isEmpty ? [10] : bytes).withUnsafeBufferPointer {
      try YAMLReader($0, file: file, isForeign: isForeign).readStream()
    }
  }

  private init(_ bytes: UnsafeBufferPointer<UInt8>, file: String, isForeign: Bool) {
    self.bytes = bytes
    self.isForeign = isForeign
    sizeLimit = 8 << 20 + (isForeign ? bytes.count : 0)
    place = Place(file, line: 1, column: 1)
    yaml_parser_initialize(parser)
    yaml_parser_set_input_string(parser, bytes.baseAddress, bytes.count)
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  private func readStream() throws -> Node {
    var root = Node(.scalar(.null), at: place)
    while true {
      switch try next() {
      case .streamEnd: return root
      case .documentStart:
        let document = try readNode(next(), depth: 0).node
        if document.scalar == .null { continue }
        guard root.scalar == .null else { throw document.mistake("a second YAML document starts here; keep one") }
        root = document
      default: continue
      }
    }
  }

  private func readNode(_ event: Event, depth: Int) throws -> Weighed {
    let (start, name) = (place, anchor)
    var result = Weighed(node: Node(.scalar(.null), at: start))
    func child(_ event: Event) throws -> Node {
      let child = depth < JSONScanner.maximumDepth ? try readNode(event, depth: depth + 1) : nil
      guard let child, depth + 1 + child.height <= JSONScanner.maximumDepth else { throw tooDeep }
      result.size += child.size
      result.height = max(result.height, child.height + 1)
      guard result.size <= sizeLimit else {
        throw InputError("the aliases expand past the limit of 8 MiB", at: place, isOverLimit: true)
      }
      return child.node
    }
    switch event {
    case .scalar(let text, let isPlain, let tag):
      let value =
        isForeign
        ? YAMLScalar.resolve(foreign: text, isPlain: isPlain, tag: tag)
        : try InputError.locating(at: start) { try YAMLScalar.resolve(text, isPlain: isPlain, tag: tag) }
      result = Weighed(node: Node(value, at: start), size: text.utf8.count + 1)
    case .alias(let name):
      guard let target = anchors[name] else {
        throw InputError(Wording.unknown("anchor", name, among: anchors.keys.sorted()), at: start)
      }
      return target
    case .listStart:
      guard depth < JSONScanner.maximumDepth else { throw tooDeep }
      var nodes: [Node] = []
      while let event = try nextInside() { nodes.append(try child(event)) }
      result.node.content = .list(nodes)
      result.height = max(result.height, 1)
    default:
      guard depth < JSONScanner.maximumDepth else { throw tooDeep }
      result.node = try readMap(at: start, child: child)
      result.height = max(result.height, 1)
    }
    if let name { anchors[name] = result }
    return result
  }

  private func readMap(at start: Place, child: (Event) throws -> Node) throws -> Node {
    var (own, inherited) = ([Node.Entry](), [Node.Entry]())
    while let event = try nextInside() {
      let keyPlace = place
      guard case .scalar(var key, let isPlain, let tag) = event else {
        throw InputError("a key must be text; if this is a placeholder, put it in quotes: \"{{…}}\"", at: start)
      }
      if isForeign { key = YAMLScalar.resolve(foreign: key, isPlain: false, tag: tag).string ?? key }
      let value = try child(next())
      if key == "<<", isPlain {
        inherited += try value.oneOrMany.flatMap { try $0.map(of: "keys to merge") }
      } else {
        own.append(Node.Entry(key: key, place: keyPlace, value: value))
      }
    }
    var map = try Node.map(checkingKeysOf: own, at: start)
    guard !inherited.isEmpty else { return map }
    // A key keeps the position that it has in the map merged in, and takes this map's value.
    let values = Dictionary(own.map { ($0.key, $0) }) { first, _ in first }
    map.content = .map((inherited + own).uniqued { $0.key }.map { values[$0.key] ?? $0 })
    return map
  }

  private var tooDeep: InputError {
    InputError(
      "the YAML is nested deeper than the limit of \(JSONScanner.maximumDepth) levels", at: place, isOverLimit: true)
  }

  private func nextInside() throws -> Event? {
    let event = try next()
    if case .end = event { return nil }
    return event
  }

  private func next() throws -> Event {
    var event = yaml_event_t()
    guard yaml_parser_parse(parser, &event) == 1 else { throw syntaxError() }
    defer { yaml_event_delete(&event) }
    place.line = event.start_mark.line + 1
    place.column = event.start_mark.column + 1
    func text(_ pointer: UnsafeMutablePointer<UInt8>?) -> String? { pointer.map { String(cString: $0) } }
    switch event.type {
    case YAML_SCALAR_EVENT:
      let scalar = event.data.scalar
      anchor = text(scalar.anchor)
      let value = String(utf8: UnsafeBufferPointer(start: scalar.value, count: scalar.length))
      return .scalar(value, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE, tag: text(scalar.tag))
    case YAML_SEQUENCE_START_EVENT:
      anchor = text(event.data.sequence_start.anchor)
      return .listStart
    case YAML_MAPPING_START_EVENT:
      anchor = text(event.data.mapping_start.anchor)
      return .mapStart
    case YAML_ALIAS_EVENT: return .alias(text(event.data.alias.anchor) ?? "")
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: return .end
    case YAML_DOCUMENT_START_EVENT: return .documentStart
    case YAML_STREAM_END_EVENT: return .streamEnd
    default: return .other
    }
  }

  private func syntaxError() -> InputError {
    let state = parser.pointee
    var message = "not valid YAML: " + (state.problem.map { String(cString: $0) } ?? "cannot be read")
    guard state.error != YAML_READER_ERROR else {
      return InputError(message, at: PlaceFinder.place(at: state.problem_offset, in: bytes, file: place.file))
    }
    if let context = state.context {
      message += " \(String(cString: context)) from line \(state.context_mark.line + 1)"
    }
    let lines = String(utf8: bytes).pieces(separator: "\n", keepingEmpty: true)
    let nearby = lines.prefix(state.problem_mark.line + 1).suffix(2).joined(separator: "\n")
    if nearby.includes("\u{A0}") {
      message += "; there is a no-break space on this line or the one before, where YAML needs a plain one"
    } else if message.includes("cannot start any token") {
      message += "; indent with spaces, not tabs, and quote text that starts with @, ` or %"
    } else if nearby.includes("/{") {
      message += "; put a path that has {braces} in quotes"
    }
    return InputError(
      message, at: Place(place.file, line: state.problem_mark.line + 1, column: state.problem_mark.column + 1))
  }
}

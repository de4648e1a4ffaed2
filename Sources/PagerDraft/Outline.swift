import PagerCore
import PagerFormats

/// YAML to be written: a value on one line or a block of keys, with a comment where it was guessed.
struct Outline: Sendable {
  var value: JSON = [:]
  private(set) var members: [(key: String, outline: Outline)] = []
  var doubt: String?

  init(_ value: JSON, doubt: String? = nil) {
    self.value = value
    self.doubt = doubt
  }

  init(members: [(String, Outline)], doubt: String? = nil) {
    self.members = members.uniqued { $0.0 }
    self.doubt = doubt
  }

  /// Without the keys that have no outline.
  init(keys: [(String, Outline?)]) { self.init(members: keys.compactMap { key, own in own.map { (key, $0) } }) }

  /// With a line for each key of an object.
  init(unfolding value: JSON) {
    self.init(members: (value.members ?? []).map { ($0.key, Outline(unfolding: $0.value)) })
    if members.isEmpty { self.value = value }
  }

  /// A list stands on one line, with the first doubt that is in it.
  init(elements: [Outline]) {
    self.init(.array(elements.map(\.json)), doubt: elements.lazy.compactMap(\.firstDoubt).first)
  }

  var json: JSON { members.isEmpty ? value : .object(members.map { JSON.Member($0.key, $0.outline.json) }) }

  var doubtCount: Int { members.reduce(doubt == nil ? 0 : 1) { $0 + $1.outline.doubtCount } }

  private var firstDoubt: String? {
    doubt ?? members.lazy.compactMap { member in member.outline.firstDoubt.map { "\(member.key): \($0)" } }.first
  }

  /// Setting makes the blocks that lead there, and nil removes.
  subscript(path path: ArraySlice<String>) -> Outline? {
    get { path.reduce(Optional(self)) { outline, key in outline?.members.first { $0.key == key }?.outline } }
    set {
      guard let key = path.first else {
        self = newValue ?? Outline(.null)
        return
      }
      guard let index = members.firstIndex(where: { $0.key == key }) else {
        guard newValue != nil else { return }
        members.append((key, Outline([:])))
        self[path: path] = newValue
        return
      }
      if path.count == 1, newValue == nil {
        members.remove(at: index)
      } else {
        members[index].outline[path: path.dropFirst()] = newValue
      }
    }
  }

  /// The path and template of each plain value.
  var leaves: [(path: [String], value: JSON)] {
    members.isEmpty ? [([], value)] : members.flatMap { key, own in own.leaves.map { ([key] + $0, $1) } }
  }

  /// What it gives as the template of so many items, ready for the template of a reply.
  func constants(_ count: Int) -> [JSON] {
    let origin = "origin.invalid"
    func withOrigin(_ value: JSON) -> JSON {
      value.mappingText { $0.hasPrefix(origin) ? "{{origin}}" + $0.dropFirst(origin.count) : $0 }
    }
    return Dataset.samples(of: ["id": "{{n}}", "value": json], count: count, origin: origin).map {
      withOrigin(StandIn.literal($0["value"] ?? .null))
    }
  }

  mutating func insert(_ outline: Outline, as key: String, after other: String) {
    members.insert((key, outline), at: members.firstIndex { $0.key == other }.map { $0 + 1 } ?? members.count)
  }

  /// For a field that every item must have.
  mutating func dropNulls() {
    guard let words = value.string?.pieces(separator: " "), words.count > 2, words[0] == "{{nullable" else { return }
    value = .string("{{" + words.dropFirst(2).joined(separator: " "))
  }

  /// Adds what only the other has.
  mutating func fill(from other: Outline) {
    guard !members.isEmpty else {
      if [.null, [], [:]].contains(value) { self = other }
      return
    }
    let indices = Dictionary(members.enumerated().map { ($1.key, $0) }) { first, _ in first }
    for (key, outline) in other.members {
      if let index = indices[key] { members[index].outline.fill(from: outline) } else { members.append((key, outline)) }
    }
  }

  func write(indent: String = "", to text: inout String) {
    for (key, outline) in members {
      let comment = outline.doubt.map { "  # guess: " + Self.commentSafe($0) } ?? ""
      text +=
        "\(indent)\(YAMLScalar.spell(.string(key))):\(outline.members.isEmpty ? " " + YAMLScalar.flow(outline.value) : "")\(comment)\n"
      outline.write(indent: indent + "  ", to: &text)
    }
  }

  /// YAML ends a line at more characters than a terminal does.
  private static func commentSafe(_ text: String) -> String {
    String(
      String.UnicodeScalarView(
        Wording.printable(text).unicodeScalars.filter { ![0x2028, 0x2029, 0xFEFF].contains($0.value) }))
  }
}

import PagerFormats

/// YAML to be written: a value on one line or a block of keys, with a comment where it was guessed.
struct Outline {
  private var value: JSON = [:]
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

import PagerFormats
import PagerSystem

/// Items made from a template when they are asked for, so they take no memory.
final class GeneratedItems: Sendable {
  let template: ItemTemplate
  let idTemplate: ItemTemplate
  let idPath: [String]
  let node: Node
  private let now: Nanoseconds

  init(_ node: Node, id: Node?, now: Nanoseconds) throws {
    let keys = try node.map(of: "the item's fields").map(\.key)
    self.node = node
    self.now = now
    idPath = FieldPath.parse(try id?.name() ?? FieldPath.usualID(among: keys) ?? "id", keys: keys)
    template = try ItemTemplate(node, idPath: idPath, now: now)
    guard let idNode = Self.node(at: idPath, in: node) else {
      let name = idPath.joined(separator: ".")
      throw id?.mistake(Wording.unknown("field", name, among: FieldPath.all(in: node.json)))
        ?? node.mistake(
          "the item has no id field; add id: \"{{n}}\", or name another field with the collection's id key")
    }
    idTemplate = try ItemTemplate(idNode, at: idPath, idPath: idPath, now: now)
    guard idNode.scalar != nil, Self.isUnique(Array(idTemplate.steps)) else {
      throw idNode.mistake(
        "an id must differ from item to item: use {{n}}, {{uuid}} or {{email}} in it, set apart from other numbers")
    }
  }

  func template(ofField path: [String]) throws -> ItemTemplate? {
    try Self.node(at: path, in: node).map { try ItemTemplate($0, at: path, idPath: idPath, now: now) }
  }

  /// The number of the item that has this id, found by trying each number that the text could hold.
  func number(ofID id: String, collection: Seeded, in block: IDBlock, parent: TextArena.Piece) -> Int? {
    firstNumber(in: id, collection: collection) { candidate in
      guard let number = block.number(from: candidate) else { return nil }
      let seed = ItemSeed(collection: collection, number: number, idOffset: block.offset(for: number), parent: parent)
      return id.equalsExactly(idTemplate.value(seed).scalarText) ? seed.number : nil
    }
  }

  /// Whether it takes a list's seed to read the number in one of its ids.
  var hasUUIDs: Bool { idTemplate.steps.contains { if case .uuid = $0.generator { true } else { false } } }

  /// Gives `confirm` each number that an id could hold, until it answers.
  func firstNumber(in id: String, collection: Seeded, confirm: (Int) -> Int?) -> Int? {
    func confirmed(_ candidate: Int?) -> Int? { candidate.flatMap(confirm) }
    if let number = confirmed(id.wholeNumber) { return number }
    for step in idTemplate.steps {
      guard case .counter(let offset) = step.generator else { continue }
      let runs = id.utf8.split { !$0.isDigit }.prefix(8).compactMap { Int(String(utf8: $0)) }
      for run in runs where run > offset && run < .max { if let number = confirm(run - offset) { return number } }
    }
    let text = Array(id.utf8)
    guard text.count <= 1024 else { return nil }
    for step in idTemplate.steps {
      guard case .uuid = step.generator else { continue }
      let key = collection.with(bits: step.salt)
      for start in text.indices {
        if let number = confirmed(SeededUUID.number(of: text[start...].prefix(36), key: key)) { return number }
      }
      return nil
    }
    for start in text.indices where text[start].isDigit && text[start] != "0" {
      let digits = text[start...].prefix(16).prefix { $0.isDigit }
      for end in digits.indices.reversed() {
        if let number = confirmed(Int(String(utf8: digits[...end]))) { return number }
      }
    }
    return nil
  }

  private static func node(at path: [String], in item: Node) -> Node? { path.reduce(Optional(item)) { $0?[$1] } }

  private static func isUnique(_ steps: [ItemTemplate.Step]) -> Bool {
    func mayAddDigits(_ neighbour: Int, to index: Int) -> Bool {
      guard steps.indices.contains(neighbour), steps[max(neighbour, index)].lead.isEmpty else { return false }
      switch steps[neighbour].generator {
      case .decimal, .epoch, .spelled, .parent, .counter: return true
      case .pick(let choices): return choices.joined().contains(where: \.isDigit)
      default: return false
      }
    }
    return steps.indices.contains { index in
      switch steps[index].generator {
      case .uuid, .email: true
      case .counter:
        // Its digits must be a run of their own, by which the item is found.
        steps[index].lead.last?.isDigit != true && !mayAddDigits(index - 1, to: index)
          && !mayAddDigits(index + 1, to: index)
      case .number(let width): width > 1 || (!mayAddDigits(index - 1, to: index) && !mayAddDigits(index + 1, to: index))
      default: false
      }
    }
  }
}

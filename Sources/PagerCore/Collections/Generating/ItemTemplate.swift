import PagerFormats
import PagerSystem

/// An item, or one field of it, compiled to a flat list of steps that write its JSON.
/// Unchecked `Sendable`: the steps point into the arena, and nothing changes after `init`.
final class ItemTemplate: @unchecked Sendable {
  struct Step: BitwiseCopyable {
    /// The fixed text before its value.
    let lead: TextArena.Piece
    let generator: Generator
    let salt: UInt64
    let isID: Bool
  }

  private(set) var steps: UnsafeBufferPointer<Step> = UnsafeBufferPointer(start: nil, count: 0)
  /// The generator, when the template is that and at most quotes around it.
  private(set) var soleGenerator: Generator?
  private(set) var usesID: Bool = false
  private(set) var usesOrigin: Bool = false
  /// The fixed text after the last step.
  private var ending: TextArena.Piece = TextArena.Piece(start: nil, count: 0)
  private var pendingSteps: [Step] = []
  private let arena: TextArena = TextArena()
  private let idPath: [String]
  private let now: Nanoseconds
  private var pendingText: [UInt8] = []
  /// Those that `nullable` steps point to.
  private var inner: [ItemTemplate] = []

  /// `path` is where the node stands in the whole item, so that a field alone gives the values it has there.
  convenience init(_ node: Node, at path: [String] = [], idPath: [String], now: Nanoseconds) throws {
    try self.init(idPath: idPath, now: now) { try $0.compile(node, at: path) }
  }

  private init(idPath: [String], now: Nanoseconds, compile: (ItemTemplate) throws -> Void) throws {
    self.idPath = idPath
    self.now = now
    try compile(self)
    steps = arena.keep(pendingSteps)
    ending = takeText()
    if steps.count == 1, [steps[0].lead, ending].allSatisfy({ $0.isEmpty || $0.elementsEqual("\"".utf8) }) {
      soleGenerator = steps[0].generator
    }
  }

  var usesParent: Bool {
    steps.contains { if case .parent = $0.generator { true } else { false } } || inner.contains(where: \.usesParent)
  }

  func write(_ seed: ItemSeed, origin: TextArena.Piece, to writer: inout ByteWriter) {
    for step in steps {
      writer.append(step.lead)
      step.generator.write(seed, salt: step.salt, isID: step.isID, origin: origin, to: &writer)
    }
    writer.append(ending)
  }

  func value(_ seed: ItemSeed) -> JSON {
    var writer = ByteWriter(capacity: 64)
    write(seed, origin: TextArena.Piece(start: nil, count: 0), to: &writer)
    return (try? JSON(parsing: writer.buffer)) ?? .null
  }

  private func compile(_ node: Node, at path: [String]) throws {
    switch node.content {
    case .scalar(.string(let text)):
      try InputError.locating(at: node.place) {
        let parts = try TemplateText.parse(text)
        guard parts.count(where: { if case .call(let call) = $0 { call.name == "nullable" } else { false } }) < 2 else {
          throw InputError("nullable makes the whole value null, so one in a string is enough")
        }
        try compile(parts, at: path)
      }
    case .scalar(let value): pendingText += value.bytes
    case .list(let nodes):
      pendingText += "[".utf8
      for (index, element) in nodes.enumerated() {
        if index > 0 { pendingText += ",".utf8 }
        try compile(element, at: path + [String(index)])
      }
      pendingText += "]".utf8
    case .map(let entries):
      pendingText += "{".utf8
      for (index, entry) in entries.enumerated() {
        pendingText += "\(index > 0 ? "," : "")\(JSON.string(entry.key).text):".utf8
        try compile(entry.value, at: path + [entry.key])
      }
      pendingText += "}".utf8
    }
  }

  private func compile(_ parts: [TemplateText.Part], at path: [String]) throws {
    var salt = path.reduce(Seeded(0)) { $0.with($1) }
    for (index, part) in parts.enumerated() {
      guard case .call(let call) = part, let (share, other) = try Generator.readNullable(call) else { continue }
      var parts = parts
      parts[index] = .call(other)
      let template = try ItemTemplate(idPath: idPath, now: now) { try $0.compile(parts, at: path) }
      inner.append(template)
      (usesID, usesOrigin) = (usesID || template.usesID, usesOrigin || template.usesOrigin)
      let generator = Generator.nullable(share: share, .passUnretained(template))
      return pendingSteps.append(Step(lead: takeText(), generator: generator, salt: salt.bits, isID: false))
    }
    var isValue = false
    pendingText += "\"".utf8
    for part in parts {
      switch part {
      case .text(let text): pendingText += JSON.escaped(text).utf8
      case .call(let call):
        let generator: Generator
        (generator, isValue) = try Generator.read(call, isAlone: parts.count == 1, arena: arena, now: now)
        if path == idPath, ["id", "origin"].contains(call.name) {
          throw InputError("an id cannot be made from {{\(call.name)}}; use {{n}} or {{uuid}}")
        }
        (usesID, usesOrigin) = (usesID || call.name == "id", usesOrigin || call.name == "origin")
        if isValue { pendingText.removeLast() }
        pendingSteps.append(Step(lead: takeText(), generator: generator, salt: salt.bits, isID: path == idPath))
        salt = salt.with(1)
      }
    }
    if !isValue { pendingText += "\"".utf8 }
  }

  private func takeText() -> TextArena.Piece {
    defer { pendingText = [] }
    return arena.keep(pendingText)
  }
}

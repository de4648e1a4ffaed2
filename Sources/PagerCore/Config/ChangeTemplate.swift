import PagerFormats

/// A fixed endpoint's `change`: a collection, and changes whose values may come from the request.
struct ChangeTemplate: Sendable {
  let dataset: Dataset
  private let changes: BodyTemplate

  init(_ node: Node, datasets: [Dataset]) throws {
    try node.allowKeys(["collection"] + Actions.changeKeys)
    let name = try node.required("collection").choice("collection", among: datasets.map(\.name))
    dataset = datasets.filter { $0.name == name }[0]
    let rest = Node(.map((node.entries ?? []).filter { $0.key != "collection" }), at: node.place)
    changes = try BodyTemplate(rest, scope: .change)
    for change in try Actions.readChanges(Self.withSamples(rest)) {
      if let mistake = change.mistake(outsideRuleOn: dataset) { throw node.mistake(mistake.description) }
    }
  }

  var placeholders: [Placeholder] { changes.shape.placeholders }

  var parameters: [Placeholder] { placeholders.filter { $0.name == .param } }
  var requiredParameters: [String] { parameters.filter { !$0.isOptional }.map(\.parameter) }

  func changes(for call: Call) throws -> [any Change] {
    if let name = requiredParameters.first(where: { call.parameters[$0] == nil }) { throw APIError.missing(name) }
    return try Actions.readChanges(Node(changes.json(ReplyValues(call: call)), at: Place("change")))
  }

  /// With a 1 for each value that a request will give, so that the rest can be checked now.
  private static func withSamples(_ node: Node) -> Node {
    switch node.content {
    case .scalar(let value): value.string?.includes("{{") == true ? Node(1, at: node.place) : node
    case .list(let nodes): Node(.list(nodes.map(withSamples)), at: node.place)
    case .map(let entries):
      Node(.map(entries.map { Node.Entry(key: $0.key, place: $0.place, value: withSamples($0.value)) }), at: node.place)
    }
  }
}

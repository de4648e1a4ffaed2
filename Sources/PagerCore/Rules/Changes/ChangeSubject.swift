import PagerFormats

/// One item, named by its id or by where it is.
enum ChangeSubject: Sendable {
  case id(String)
  case at(Location)

  init(_ node: Node, locationKey: String) throws {
    try node.forbid(locationKey, with: "id")
    self = try node["id"].map { .id(try $0.name()) } ?? .at(Location(node[locationKey]))
  }

  var mistakeOutsideRule: EditError? { if case .at(let location) = self { location.mistakeOutsideRule } else { nil } }

  func slot(in scene: ChangeScene, of editor: ListEditor) throws -> Int? {
    switch self {
    case .id(let id): try scene.slot(ofID: id, in: editor)
    case .at(let location): try scene.select(1, at: location, in: editor).bounds?.lowerBound
    }
  }
}

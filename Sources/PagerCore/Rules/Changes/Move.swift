import PagerFormats

/// `move: {from, to}` or `{id, to}`. The item keeps its id.
struct Move: Change {
  static let key: String = "move"

  private let subject: ChangeSubject
  private let destination: Location
  private let fits: Bool

  init(_ node: Node) throws {
    try node.allowKeys(["from", "id", "to", "fit"])
    fits = try node.fits
    if node["id"] == nil { _ = try node.required("from") }
    subject = try ChangeSubject(node, locationKey: "from")
    destination = try Location(node.required("to"))
  }

  func mistake(outsideRuleOn dataset: Dataset) -> EditError? {
    subject.mistakeOutsideRule ?? destination.mistakeOutsideRule
  }

  func apply(in scene: ChangeScene, with editor: inout ListEditor) throws -> ChangeRecord? {
    let scene = scene.fitting(if: fits)
    guard let slot = try subject.slot(in: scene, of: editor) else { return nil }
    editor.lift(slot: slot)
    let placement = try Placement(destination, in: scene, of: editor)
    try editor.putBack(slot: slot, at: placement.destination)
    try placement.fit(Stretch(editor.edits.serial(inSlot: slot)), with: &editor)
    return ChangeRecord(.move, count: 1, at: destination)
  }
}

import PagerFormats

/// `update: {at, set}` or `{id, set}`: changes fields in place.
struct Update: Change {
  static let key: String = "update"

  private let subject: ChangeSubject
  /// Nil for `set: any`.
  private let fields: JSON?
  private let fits: Bool

  init(_ node: Node) throws {
    try node.allowKeys(["at", "id", "set", "fit"])
    fits = try node.fits
    subject = try ChangeSubject(node, locationKey: "at")
    let set = try node.required("set")
    guard try set.scalar == "any" || !set.map(of: "fields to their new values").isEmpty else {
      throw set.mistake("set needs at least one field")
    }
    fields = set.scalar == nil ? set.json : nil
  }

  func unmetNeed(in endpoint: Endpoint) -> String? {
    guard let paging = endpoint.paging else { return "paging" }
    return touchesID(of: paging.dataset) ? "a set that leaves the id alone" : nil
  }

  func mistake(outsideRuleOn dataset: Dataset) -> EditError? {
    touchesID(of: dataset) ? .updateOfID : subject.mistakeOutsideRule
  }

  func apply(in scene: ChangeScene, with editor: inout ListEditor) throws -> ChangeRecord? {
    guard !touchesID(of: editor.source.dataset) else { throw EditError.updateOfID }
    guard let slot = try subject.slot(in: scene.fitting(if: fits), of: editor) else { return nil }
    let serial = editor.edits.serial(inSlot: slot)
    guard let fields = fields ?? Self.anyChange(to: serial, in: editor.list, scene: scene) else { return nil }
    try editor.write(serial, with: fields)
    return ChangeRecord(.update, count: 1, at: nil)
  }

  /// Another value for one field that does not decide where the item stands. It is borrowed from an item that is not in
  /// the list, so it has the type and the look that a client expects.
  private static func anyChange(to serial: Int, in list: LiveList, scene: ChangeScene) -> JSON? {
    let query = scene.clientQuery
    let fixed =
      (scene.rangeFields + query.filters.map(\.field) + (query.sort?.members ?? [])).map(\.path) + [
        list.source.dataset.idPath
      ] + (list.source.dataset.tracking.map { $0.paths + [$0.deleted ?? []] } ?? [])
    // An image's URL is the one value that depends on the request.
    let leaves = FieldPath.leaves(of: list.item(serial)).filter {
      !fixed.contains($0.path) && $0.value.scalarText?.includes(ImagePath.prefix) == false
    }
    for donor in (1...8).lazy.map({ list.source.item(list.moment.serialBound + 1000 * $0, origin: "") }) {
      // Words make a likelier edit than another id or a link does.
      let differing = leaves.filter { donor[path: $0.path]?.scalarText != nil && donor[path: $0.path] != $0.value }
      guard let path = (differing.first { $0.value.string?.includes(" ") == true } ?? differing.last)?.path else {
        continue
      }
      var change: JSON = [:]
      change[path: path] = donor[path: path]
      return change
    }
    return nil
  }

  private func touchesID(of dataset: Dataset) -> Bool {
    guard let fields else { return false }
    var probe: JSON = [:]
    probe[path: dataset.idPath] = []
    return probe.merging(fields)[path: dataset.idPath] != [] || fields[path: dataset.idPath] != nil
  }
}

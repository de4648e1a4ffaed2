import PagerFormats
import PagerSystem

/// The fields by which a collection's rows say when they changed.
package struct Tracking: Sendable {
  static let keys: [String] = ["updated", "version", "deleted", "commit_lag", "touches_parent"]

  package let updated: (field: Field, spelling: TimeSpelling)?
  package let version: Field?
  /// The path of a field that a delete sets, in place of removing the row.
  package let deleted: [String]?
  /// In milliseconds.
  package let commitLag: Int?
  /// Whether a change to a list of children stamps their parent too.
  package let touchesParent: Bool

  /// Nil if the collection has none of the keys.
  init?(_ node: Node, of dataset: Dataset) throws {
    guard Self.keys.contains(where: { node[$0] != nil }) else { return nil }
    updated = try node["updated"].map { try Self.readUpdated($0, of: dataset) }
    version = try node["version"].map { name in
      let field = try dataset.field(name)
      guard field.sample?.string != nil || field.isNumber || field.sample == nil else {
        throw name.mistake("the version must be a number or text")
      }
      return field
    }
    let keys = dataset.firstItem.members?.map(\.key) ?? []
    deleted = try node["deleted"].map { FieldPath.parse(try $0.name(), keys: keys) }
    commitLag = try node["commit_lag"].map { lag in
      guard node["updated"] != nil else { throw lag.mistake("commit_lag needs updated") }
      return try lag.duration(upTo: 86_400 * .second) / .millisecond
    }
    touchesParent = try node["touches_parent"]?.flag() ?? false
    if touchesParent, dataset.parent?.hasStamps != true {
      throw try node.required("touches_parent").mistake("touches_parent needs a parent that has updated")
    }
    var taken = [dataset.idPath]
    for (key, path) in [("updated", updated?.field.path), ("version", version?.path), ("deleted", deleted)] {
      guard let path else { continue }
      guard !taken.contains(where: { $0.starts(with: path) || path.starts(with: $0) }) else {
        throw try node.required(key).mistake("\(key) needs a field of its own, which is not the id")
      }
      taken.append(path)
    }
  }

  /// Those that every write changes.
  var paths: [[String]] { [updated?.field.path, version?.path].compactMap { $0 } }

  package func isDeleted(_ item: JSON) -> Bool { deleted.map { item[path: $0] == true } ?? false }

  /// In milliseconds since 1970.
  package func time(of item: JSON) -> Int? {
    updated.flatMap { field, spelling in field.value(in: item).scalarText.flatMap(spelling.time(of:)) }
  }

  func stamp(_ time: Int) -> JSON {
    var fields: JSON = [:]
    guard let (field, spelling) = updated else { return fields }
    fields[path: field.path] = field.isNumber ? .number(spelling.text(of: time)) : .string(spelling.text(of: time))
    return fields
  }

  /// `first` is the item before any change, and no earlier change had this `revision`.
  func nextVersion(of item: JSON, first: JSON, revision: Int) -> JSON {
    var fields: JSON = [:]
    guard let version else { return fields }
    let value = version.value(in: item)
    fields[path: version.path] =
      if case .number(let text) = value {
        // The steps of a decimal are those of its last place.
        value.advanced(by: Int("1" + String(repeating: "0", count: min(18, text.cut(at: ".").after?.count ?? 0))) ?? 1)
          ?? .int(revision)
      } else if version.isNumber {
        .int(revision)
      } else {
        .string("\(version.value(in: first).scalarText ?? "v")-\(revision)")
      }
    return fields
  }

  private static func readUpdated(_ name: Node, of dataset: Dataset) throws -> (Field, TimeSpelling) {
    let field = try dataset.field(name)
    let values = dataset.values(of: field)
    // Some writers leave off a fraction that is zero, so the longest shows the spelling.
    let sample = values.prefix(1000).compactMap(\.scalarText).max { $0.utf8.count < $1.utf8.count }
    let spelling = TimeSpelling(of: sample ?? (values.isEmpty ? "2000-01-01T00:00:00Z" : ""))
    let stray = values.first { $0.scalarText.flatMap { spelling?.time(of: $0) } == nil }
    guard let spelling, stray == nil, field.template == nil || field.template?.soleGenerator?.timeline != nil else {
      throw name.mistake(
        "updated must be a time in every item, made by time, time_as or epoch or read from a file, but "
          + "\(Wording.quoted(field.name)) can be \(Wording.excerpt((stray ?? field.sample ?? .null).text, limit: 80))"
      )
    }
    return (field, spelling)
  }
}

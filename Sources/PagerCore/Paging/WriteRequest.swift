import PagerFormats

/// A client's `POST`, `PATCH`, `PUT` or `DELETE`, read and checked without looking at the list.
final class WriteRequest: Sendable {
  let kind: WriteKind
  let paging: Paging
  let list: ListKey
  /// Of the item to update or delete.
  let id: String
  let fields: JSON
  /// Whether the fields are the whole item.
  let replaces: Bool

  init(_ kind: WriteKind, method: String, parameters: Parameters, paging: Paging, at route: Route) throws {
    self.kind = kind
    self.paging = paging
    list = ListKey(paging) { parameters[$0] }
    id = kind == .create ? "" : parameters["id"] ?? ""
    replaces = method == "PUT"
    guard kind != .delete else {
      fields = [:]
      return
    }
    guard let body = parameters.json, body.members != nil else {
      throw APIError(.invalidBody, "the body must be a JSON object with the item's fields")
    }
    guard body.bytes.count <= Limits.writtenItem else { throw Self.tooLarge }
    // Merging keeps the last of a key that is given twice.
    var fields = ([:] as JSON).merging(body)
    let idPath = paging.dataset.idPath
    for length in 1..<idPath.count {
      guard let outer = fields[path: Array(idPath.prefix(length))], outer != .null, outer.members == nil else {
        continue
      }
      throw APIError(.invalidBody, "the id must be at \(Wording.quoted(idPath.joined(separator: "."))), in an object")
    }
    if fields[path: idPath] == .null { fields[path: idPath.dropLast()]?[idPath[idPath.count - 1]] = nil }
    if let given = fields[path: idPath] {
      let text = try Self.text(ofID: given)
      guard kind == .create || text.equalsExactly(id) else { throw Self.changeOfID }
    }
    // An item that is posted to /users/7/posts belongs to user 7.
    for filter in paging.filters
    where kind == .create && filter.comparison == .equal && route.captures.contains(filter.parameter) {
      guard fields[path: filter.field.path] == nil, let text = parameters[filter.parameter] else { continue }
      fields[path: filter.field.path] = filter.field.isNumber && JSON.isNumber(text) ? .number(text) : .string(text)
    }
    self.fields = fields
  }

  static func text(ofID id: JSON) throws -> String {
    guard let text = id.scalarText, id != true, id != false, (1...Limits.writtenID).contains(text.utf8.count) else {
      throw badID
    }
    return text
  }

  static var badID: APIError {
    APIError(.invalidBody, "an id must be a number or text of 1 to \(Limits.writtenID) bytes")
  }

  static var changeOfID: APIError { APIError(.invalidBody, "an item's id cannot be changed") }

  static var tooLarge: APIError {
    APIError(
      .overLimit, "what is written to one item is limited to \(Limits.writtenItem >> 10) KiB of JSON", status: 413)
  }
}

import PagerCore
import PagerFormats

/// A file that `--from` names, told apart by what it holds.
enum SourceFile {
  case response(SavedExchange)
  /// A HAR file or a Postman collection, with the requests in it that have no answer to go by.
  case capture([SavedExchange], leftOut: [Omission])
  case description(JSON)

  static let sizeLimit: Int = 256 << 20

  init(_ bytes: consuming [UInt8], file: String, encoding: TextEncoding) throws {
    var text = consume bytes
    try TextEncoding.convertToUTF8(&text, file: file, from: encoding)
    let headers = SavedHead.take(from: &text)
    let isNamedJSON = [".json", ".har"].contains(where: file.lowercased().hasSuffix)
    let isJSON = isNamedJSON || !headers.isEmpty || text.first { !$0.isSpace }?.isOne(of: "{[") == true
    let document: JSON
    do {
      document = isJSON ? try JSON(parsing: text, file: file) : try Node(yaml: text, file: file).json
    } catch  where isJSON && headers.isEmpty {
      // YAML may start with a brace too.
      guard let yaml = try? Node(yaml: text, file: file).json, ForeignFormat(yaml) != nil else { throw error }
      document = yaml
    }
    switch ForeignFormat(document) {
    case .openAPI: self = .description(document)
    case .har: self = .capture(HAR.exchanges(in: document), leftOut: HAR.emptyReplies(in: document))
    case .postman:
      let collection = PostmanCollection(document["collection"] ?? document)
      self = .capture(collection.exchanges, leftOut: collection.leftOut)
    case nil:
      guard isJSON else {
        throw InputError(
          "this is no saved JSON response, HAR file, Postman collection or OpenAPI description; for a config use --config, "
            + "and for a table --data", at: Place(file))
      }
      self = .response(SavedExchange(headers: headers, body: document))
    }
  }
}

/// Something in a source that became no endpoint.
struct Omission {
  let method: String
  let path: String
  let reason: String
}

import PagerCore
import PagerFormats
import PagerYAML

/// A file that `--from` names, told apart by what it holds.
enum SourceFile {
  case response(SavedExchange)
  /// A HAR file, a cassette or a Postman collection, with the requests in it that have no answer to go by.
  case capture([SavedExchange], leftOut: [Omission])
  case description(JSON)

  static let sizeLimit: Int = 256 << 20

  /// A `pointer` to a list in the file itself says that it is a saved response, however much it looks like a recording.
  init(_ bytes: consuming [UInt8], file: String, encoding: TextEncoding, pointer: String? = nil) throws {
    var text = consume bytes
    try ForeignFormat.refuse(binary: text, file: file)
    try TextEncoding.convertToUTF8(&text, file: file, from: encoding)
    let headers = SavedHead.take(from: &text)
    let isNamedJSON = [".json", ".har"].contains(where: file.lowercased().hasSuffix)
    let isJSON = isNamedJSON || !headers.isEmpty || text.first { !$0.isSpace }?.isOne(of: "{[") == true
    let document: JSON
    do {
      document = isJSON ? try JSON(parsing: text, file: file) : try YAML.libyaml.read(text, file, true).json
    } catch  where isJSON && headers.isEmpty {
      // YAML may start with a brace too.
      guard let yaml = try? YAML.libyaml.read(text, file, true).json, ForeignFormat(yaml) != nil else { throw error }
      document = yaml
    }
    let pointedAt = pointer.flatMap { document[path: $0.pieces(separator: "/").map(JSON.unescapingPointer)] }
    let isResponse = !headers.isEmpty || isJSON && pointedAt?.elements != nil
    func capture(_ read: () throws -> Capture) throws -> SourceFile {
      let capture = try InputError.locating(at: Place(file), read)
      return .capture(capture.exchanges, leftOut: capture.leftOut)
    }
    switch ForeignFormat(document) {
    case .openAPI: self = .description(document)
    case .har: self = try capture { try HAR.capture(of: document) }
    case .postman: self = try capture { try PostmanCollection(document["collection"] ?? document).capture }
    case .cassette where !isResponse: self = try capture { try Cassette.capture(of: document) }
    case .unread(let kind) where !isResponse: throw kind.mistake(file: file)
    default:
      guard isJSON else {
        throw InputError(
          "this is no saved JSON response, HAR file, VCR cassette, Postman collection or OpenAPI description; for a config "
            + "use --config, and for a table --data", at: Place(file))
      }
      self = .response(SavedExchange(headers: headers, body: document))
    }
  }
}

/// Something in a source that became no endpoint.
struct Omission {
  static let write: String = "it is a write"

  let method: String
  let path: String
  let reason: String
}

import PagerCore
import PagerFormats
import PagerSystem

/// The file of `--connector-config`, which may hold credentials.
struct ConnectorConfig: Sendable {
  private static let sizeLimit: Int = 16 << 20
  /// A shorter value would be found in ordinary words.
  private static let leastSecretLength: Int = 4

  private let json: JSON
  /// The longest first, as one may hold another.
  private let secrets: [[UInt8]]

  init(_ node: Node) throws {
    let path = try node.name()
    do {
      let bytes = try File.read(path, limit: Self.sizeLimit)
      json = try JSON(parsing: Array(TextEncoding.withoutMark(bytes)), file: path)
    } catch let error as SystemError {
      throw node.mistake(Wording.printable(error.description))
    } catch let error as InputError {
      // The parser's own message quotes the text.
      throw InputError("the connector's config is not JSON; {{url}} and {{start}} go inside strings", at: error.place)
    }
    guard json.members != nil else { throw InputError("the connector's config must be a JSON object", at: Place(path)) }
    secrets = Self.secrets(in: json, isSecret: false).flatMap { $0.pieces(separator: "\n") }.map { Array($0.utf8) }
      .filter { $0.count >= Self.leastSecretLength }.sorted { $0.count > $1.count }
  }

  func filled(url: String, start: String) -> JSON {
    Self.filling(json, with: [("{{url}}", url), ("{{start}}", start)])
  }

  /// A connector may repeat a credential in any words, which no masker would know.
  func mask(_ text: String) -> String { secrets.reduce(text) { Self.replacing($1, with: Masker.mask, in: $0) } }

  private static func secrets(in value: JSON, isSecret: Bool) -> [String] {
    switch value {
    case .object(let members): members.flatMap { secrets(in: $0.value, isSecret: isSecret || Secrets.isSecret($0.key)) }
    case .array(let elements): elements.flatMap { secrets(in: $0, isSecret: isSecret) }
    case .string(let text), .number(let text): isSecret ? [text] : []
    default: []
    }
  }

  private static func filling(_ value: JSON, with values: [(name: String, text: String)]) -> JSON {
    switch value {
    case .object(let members): .object(members.map { JSON.Member($0.key, filling($0.value, with: values)) })
    case .array(let elements): .array(elements.map { filling($0, with: values) })
    case .string(let text): .string(values.reduce(text) { replacing(Array($1.name.utf8), with: $1.text, in: $0) })
    default: value
    }
  }

  private static func replacing(_ old: [UInt8], with new: String, in text: String) -> String {
    let bytes = Array(text.utf8)
    var (result, start) = ([UInt8](), 0)
    while let found = bytes.firstIndex(ofRun: old, from: start) {
      result += bytes[start..<found] + new.utf8
      start = found + old.count
    }
    return String(utf8: result + bytes[start...])
  }
}

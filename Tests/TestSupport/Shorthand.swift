import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem
import PagerYAML

/// The checkout, ending in a slash.
package let projectRoot: String = String(#filePath.dropLast("Tests/TestSupport/Shorthand.swift".count))

package func yaml(_ text: String) throws -> Node { try Node(document: Array(text.utf8), file: "test", yaml: .libyaml) }

/// Numbers as ids, which compare as text.
package func ids(_ numbers: some Sequence<Int>) -> [String] { numbers.map(String.init) }

/// The text of the error that `body` throws, or a remark that fits no expected message.
package func refusal(_ body: () throws -> Any) -> String {
  do {
    _ = try body()
    return "(accepted)"
  } catch {
    return "\(error)"
  }
}

/// Runs `body` with a folder, ending in a slash, that holds these files.
package func withFiles<Result>(_ files: [String: [UInt8]], _ body: (String) throws -> Result) throws -> Result {
  let folder = try File.makeTemporaryFolder()
  defer { File.removeFolder(folder) }
  for (name, bytes) in files { try File.replace("\(folder)/\(name)", with: bytes) }
  return try body(folder + "/")
}

extension Config {
  /// With no text and no preset, the built-in endpoints. `settings` is YAML with the keys of `PUT /sandbox`.
  package init(text: String? = nil, preset: String? = nil, settings: String = "{}") throws {
    var sources = Sources()
    (sources.text, sources.presets) = (text, preset.map { [$0] } ?? [])
    try self.init(sources)
    self.settings = try self.settings.overridden(
      by: Node(document: Array(settings.utf8), file: "test", yaml: yaml), endpoints: endpoints)
  }
}

extension HTTPResponse {
  package var text: String { String(utf8: body) }

  /// Null when the body is not JSON.
  package var json: JSON { (try? JSON(parsing: body)) ?? .null }

  /// The value at a dotted path.
  package subscript(path: String) -> JSON? { json[path: path.pieces(separator: ".")] }

  /// The first list in the body.
  package var items: [JSON]? { Self.firstList(in: json) }

  package var ids: [String] { (items ?? []).compactMap { ($0["sku"] ?? $0["id"])?.scalarText } }

  /// The URL of a relation in the Link header.
  package func link(_ relation: String) -> String? {
    headers.filter { $0.name == "Link" }.flatMap { $0.value.pieces(separator: ",") }
      .first { $0.hasSuffix("rel=\"\(relation)\"") || $0.includes("rel=\(relation);") }
      .map { String($0.trimmed.cut(at: ">").before.dropFirst()) }
  }

  private static func firstList(in value: JSON) -> [JSON]? {
    value.elements ?? value.members?.lazy.compactMap { firstList(in: $0.value) }.first
  }
}

extension [String] {
  package var withoutRepeats: [String] { uniqued() }
}

import CAssets
import PagerFormats
import PagerSystem

/// The files of data/, which are compiled into the binary.
package enum Assets {
  package static var paths: [String] { table.map(\.path) }

  /// The names, without ".yaml", of the files in a folder.
  package static func names(in folder: String) -> [String] {
    paths.filter { $0.hasPrefix(folder + "/") }.map { String($0.dropFirst(folder.count + 1).dropLast(".yaml".count)) }
  }

  package static func bytes(_ path: String) -> [UInt8] {
    table.first { $0.path == path }.map {
      Array(UnsafeRawBufferPointer(start: mockpager_asset_contents() + $0.range.lowerBound, count: $0.range.count))
    } ?? []
  }

  package static func text(_ path: String) -> String { String(utf8: bytes(path)) }

  /// A YAML file, from the JSON that `make documents` has made of it, as not every product can read YAML.
  package static func document(_ path: String) throws -> Node { try Node(json: json(of: path), file: path) }

  /// Each line of the documents is a path, a tab and the JSON.
  private static func json(of path: String) -> [UInt8] {
    guard let line = strstr(mockpager_asset_documents(), "\n\(path)\t") else { return [] }
    let start = line + path.utf8.count + 2
    return Array(UnsafeRawBufferPointer(start: start, count: Int(strcspn(start, "\n"))))
  }

  private static let table: [(path: String, range: Range<Int>)] = {
    var start = 0
    return String(cString: mockpager_asset_manifest()).pieces(separator: "\n").compactMap { line in
      guard let quoted = line.cut(at: "\"").after?.text(before: "\"") else { return nil }
      let range = start..<start + strlen(mockpager_asset_contents() + start)
      start = range.upperBound + 1
      return (String(utf8: quoted.utf8.dropFirst("../../data/".utf8.count)), range)
    }
  }()
}

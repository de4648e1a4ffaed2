import PagerCore
import PagerFormats

/// The operations of a description in OpenAPI 3.0 or 3.1, or Swagger 2.
struct APIDescription {
  private static let methods: [String] = ["get", "post", "put", "patch", "delete"]

  private(set) var samples: [ListSample] = []
  /// The GETs that are not paged.
  private(set) var calls: [FixedDraft] = []
  private(set) var leftOut: [Omission] = []
  let document: JSON
  let schemas: Schemas
  /// Those that its prose names for all lists.
  let commonHeaders: [String]

  init(_ document: JSON) {
    (self.document, schemas) = (document, Schemas(document))
    let paths = (document["paths"]?.members ?? []).filter { $0.key.hasPrefix("/") }
    let lists = paths.compactMap { $0.value["get"] }.filter {
      $0["description"]?.string?.lowercased().includes("paginat") == true
    }
    commonHeaders = Array(DeclaredHeaders.named(in: [document["info"] ?? [:]] + lists).prefix(20))
    for entry in paths {
      do {
        let item = try schemas.required(entry.value)
        for member in item.members ?? [] where Self.methods.contains(member.key) {
          read(member, of: item, at: entry.key)
        }
      } catch {
        leftOut.append(Omission(method: "GET", path: entry.key, reason: "\(error)"))
      }
    }
    samples = Conventions.share(among: samples)
  }

  private mutating func read(_ member: JSON.Member, of item: JSON, at key: String) {
    let own = key.prefix { !"?#".contains($0) }
    let (method, path) = (member.key.uppercased(), basePath(of: [member.value, item, document]) + own)
    do {
      guard method == "GET" || method == "POST" else { throw InputError(Omission.write) }
      let operation = try DeclaredOperation(
        schemas.required(member.value), request: SavedExchange(method: method, target: Target(path), body: .null),
        suffix: String(key.dropFirst(own.count)), shared: item["parameters"]?.elements ?? [], in: self)
      if let sample = operation.sample { samples.append(sample) } else { calls.append(try operation.fixedReply()) }
    } catch {
      leftOut.append(Omission(method: method, path: path, reason: "\(error)"))
    }
  }

  /// The nearest `servers` counts.
  private func basePath(of levels: [JSON]) -> String {
    let server = levels.lazy.compactMap { $0["servers"]?.elements?.first }.first
    var url = server?["url"]?.string ?? document["basePath"]?.string ?? ""
    for variable in server?["variables"]?.members ?? [] {
      url = url.split(separator: "{\(variable.key)}", omittingEmptySubsequences: false).joined(
        separator: variable.value["default"]?.scalarText ?? "")
    }
    let afterScheme = url.split(separator: "//", maxSplits: 1, omittingEmptySubsequences: false)
    let path =
      afterScheme.count > 1 || url.hasPrefix("{")
      ? String(afterScheme[afterScheme.count - 1]).cut(at: "/").after ?? "" : url
    return path.pieces(separator: "/").filter { $0 != "." }.map { "/" + $0 }.joined()
  }
}

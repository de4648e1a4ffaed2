import Foundation
import PagerCore
import PagerDraft
import PagerFormats
import PagerHTTP
import PagerSystem
import TestSupport
import Testing

/// A client's `Decodable` that takes the saved reply must take the draft's.
struct DecodingTests {
  private static let folder: String = projectRoot + "Tests/Acceptance/api_shapes/"

  private struct Orders: Decodable {
    struct Order: Decodable {
      enum Status: String, Decodable { case open, paid }
      enum Kind: Int, Decodable {
        case shop = 1
        case web
      }

      let id: UUID
      let status: Status
      let type: Kind
      let placed: Date
      let closed: Date?
      let receipt: URL
      let account: Int32
      let price: Decimal
      let point: [Double]
      let stock: [Int: Bool]
      let members: [String: UInt8]
    }

    struct Viewer: Decodable {
      let id: UUID
      let joined: Date
      let age: UInt8
      let home: URL
    }

    let data: [Order]
    let viewer: Viewer
    let next: URL?
  }

  @Test func everyPageDecodesIntoEnumsDatesAndDictionaries() throws {
    let orders = [("open", "null"), ("paid", #""2021-03-05T10:00:00Z""#)].enumerated().map { row, own in
      """
      {"id": "3f6c1a52-8d0e-4b7a-9c21-5e4d7a90b1c\(row)", "status": "\(own.0)", "type": \(row + 1), "closed": \(own.1),
       "placed": "2021-03-04T10:00:00Z", "receipt": "https://real.test/r/\(row)", "account": 2100000000, "price": 19.90,
       "point": [51.5, -0.12], "stock": {"4417": true}, "members": {"ann": 3}}
      """
    }
    let saved = """
      {"data": [\(orders.joined(separator: ","))], "next": "https://real.test/orders?page=2", "viewer":
       {"id": "b81e07d4-2c95-4f36-a0d8-71c3e6f2945a", "joined": "2019-01-02T03:04:05Z", "age": 101, "home": "https://a.test"}}
      """
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    #expect(try decoder.decode(Orders.self, from: Data(saved.utf8)).data.count == 2)
    let pages = try Mock(saved, at: "orders?page=1").walk("/orders") { $0["next"]?.string }
    let all = try pages.flatMap { try decoder.decode(Orders.self, from: Data($0.body)).data }
    #expect(all.count == 95 && Set(all.map(\.status)) == [.open, .paid] && Set(all.map(\.type)) == [.shop, .web])
  }

  @Test func theItemsOfEveryAPIShapeDecodeAsTheSavedOnesDo() throws {
    let tables = String(utf8: try File.read(Self.folder + "apis.toml", limit: 1 << 20)).components(separatedBy: "\n[")
    #expect(tables.count > 30)
    for table in tables.dropFirst() {
      func setting(_ key: String) -> String { table.components(separatedBy: "\n\(key) = \"")[1].text(before: "\"") }
      let name = table.text(before: "]")
      let file =
        Self.folder + name + (FileManager.default.fileExists(atPath: Self.folder + name + ".txt") ? ".txt" : ".json")
      let rig = try Rig(Draft(files: [file], urls: [setting("url")]).yaml)
      let text = try String(contentsOfFile: file, encoding: .utf8)
      let saved = try JSON(parsing: Array((text.components(separatedBy: "\n\n").last ?? "").utf8))
      let target = URLText.splitOrigin(setting("url"))?.rest ?? ""
      let served = try rig.get(
        target.includes("cursor") || target.includes("before") ? target.text(before: "?") : target)
      func list(in body: JSON) -> [JSON] {
        setting("items").pieces(separator: "/").reduce(body) { value, key in
          Int(key).flatMap { value.elements?[$0] } ?? value[key] ?? .null
        }.elements ?? []
      }
      let decoder = JSONDecoder()
      decoder.userInfo[Strict.examples] = list(in: saved)
      #expect(!list(in: served.json).isEmpty, "\(name)")
      for item in list(in: saved) + list(in: served.json) {
        #expect(throws: Never.self, "\(name)") { try decoder.decode(Strict.self, from: Data(item.bytes)) }
      }
    }
  }
}

/// Decodes as the narrowest types that fit some examples, as a model generated from them would.
private struct Strict: Decodable {
  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  static let examples: CodingUserInfoKey = CodingUserInfoKey(rawValue: "examples")!

  init(from decoder: any Decoder) throws {
    let all = decoder.codingPath.reduce(decoder.userInfo[Self.examples] as? [JSON] ?? []) { values, key in
      key.intValue == nil ? values.compactMap { $0[key.stringValue] } : values.flatMap { $0.elements ?? [] }
    }
    let (single, filled) = (try decoder.singleValueContainer(), all.filter { $0 != .null })
    if all.contains(.null), single.decodeNil() { return }
    switch filled.first ?? .null {
    case .null: throw InputError("\(decoder.codingPath) has a value that no example has")
    case .bool: _ = try single.decode(Bool.self)
    case .array: _ = try single.decode([Strict].self)
    case .number where filled.allSatisfy { $0.int.flatMap(Int32.init(exactly:)) != nil }:
      _ = try single.decode(Int32.self)
    case .number where filled.allSatisfy { $0.int != nil }: _ = try single.decode(Int64.self)
    case .number: _ = try single.decode(Double.self)
    case .object(let members):
      let container = try decoder.container(keyedBy: Key.self)
      for key in members.map(\.key) where filled.allSatisfy({ $0[key] != nil }) {
        _ = try container.decode(Strict.self, forKey: Key(stringValue: key))
      }
    case .string:
      let (text, texts) = (try single.decode(String.self), filled.compactMap(\.string))
      let forms: [(String) -> Bool] = [
        { UUID(uuidString: $0) != nil }, { Int64($0) != nil }, { Double($0) != nil }, { Timestamp.parse($0) != nil },
        { URL(string: $0)?.host != nil },
      ]
      let isEnum = ["type", "status", "state", "object"].contains(decoder.codingPath.last?.stringValue)
      guard forms.allSatisfy({ !texts.allSatisfy($0) || $0(text) }), !isEnum || texts.contains(text) else {
        throw InputError("\(decoder.codingPath): \(text) is unlike \(texts)")
      }
    }
  }
}

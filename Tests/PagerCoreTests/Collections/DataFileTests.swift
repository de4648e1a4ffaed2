import PagerCore
import PagerFormats
import PagerYAML
import TestSupport
import Testing

struct DataFileTests {
  private static let table = "id,name,price,ok\n1,Zoë,3.5,true\n2,\"a, \"\"b\"\"\nc\",,false\n"
  private static let rows = [
    #"{"id":1,"name":"Zoë","price":3.5,"ok":true}"#, #"{"id":2,"name":"a, \"b\"\nc","price":null,"ok":false}"#,
  ]

  private func load(_ name: String, _ bytes: some Sequence<UInt8>, keys: String? = nil) throws -> Config {
    let config = "collections: {rows: {file: \(name), \(keys ?? "")}}"
    return try withFiles([name: Array(bytes), "config.yaml": Array(config.utf8)]) { folder in
      var sources = Config.Sources()
      if keys == nil { sources.dataFiles = [folder + name] } else { sources.file = folder + "config.yaml" }
      return try Config(sources)
    }
  }

  private func rows(_ name: String, _ bytes: some Sequence<UInt8>, keys: String? = nil) throws -> [String] {
    let dataset = try load(name, bytes, keys: keys).datasets[0]
    let source = ItemSource(dataset, seed: 1, count: dataset.count)
    return (0..<dataset.count).map { source.item($0, origin: "").text }
  }

  @Test(arguments: [
    table, "\u{FEFF}" + table, table.replacing("\n", with: "\r\n").replacing("\r\nc", with: "\nc"),
    table.replacing("\n", with: "\r"),
    "Stock report\n\n" + table, "Stock report,,,\n" + table + ",,,\n\n", table.replacing("true", with: "TRUE"),
    "id;name;price;ok\n1;Zoë;3,5;true\n2;\"a, \"\"b\"\"\nc\";;false",
    "id\tname\tprice\tok\n1\tZoë\t3.5\ttrue\n\n2\t\"a, \"\"b\"\"\nc\"\t\tfalse\n", "sep=,\n" + table,
  ])
  func aTableReadsTheSameHoweverItWasSaved(text: String) throws {
    #expect(try rows("rows.csv", text.utf8) == Self.rows)
  }

  @Test(arguments: [
    ("export.json", #"{"_id":{"$oid":"a1"},"n":1}\#n{"_id":{"$oid":"a2"},"n":2}"#, #"{"_id":{"$oid":"a2"},"n":2}"#),
    ("saved.txt", "HTTP/2 200\r\nx-total: 2\r\n\r\n[{\"id\":1},{\"id\":2}]", #"{"id":2}"#),
    ("saved.json", #"{"parents": [{"id": 9}], "results": [{"id": 1}], "start": 0}"#, #"{"id":1}"#),
    ("prices.tsv", "id\tprice\n1\t12,500\n2\t7,25\n", #"{"id":2,"price":7.25}"#),
    ("prices.tsv", "id\tprice\n1\t7,25\n2\t1\u{A0}300,25\n", #"{"id":2,"price":1300.25}"#),
    ("prices.csv", "id;price\n1;7\n2;-1\u{202F}300\u{202F}000\n", #"{"id":2,"price":-1300000}"#),
    ("phones.csv", "id;phone\n1;555 010 100\n2;555 010 199\n", #"{"id":2,"phone":"555 010 199"}"#),
    ("notes.csv", "id,note\r\n1,\"a\r\nb\"\r\n", #"{"id":1,"note":"a\r\nb"}"#),
  ])
  func filesOfOtherToolsAreRead(name: String, text: String, last: String) throws {
    #expect(try rows(name, text.utf8).last == last)
  }

  @Test(arguments: [("a.csv", "id,n\n1,776\n2,\"12,426.5\"\n"), ("a.tsv", "id\tn\n1\t776\n2\t12,426.5\n")])
  func commasBetweenThousandsNeedAType(name: String, text: String) throws {
    #expect(try rows(name, text.utf8).last == #"{"id":2,"n":"12,426.5"}"#)
    #expect(try load(name, text.utf8).notices.contains { $0.includes("between thousands") })
    #expect(try rows(name, text.utf8, keys: "types: {n: number}") == [#"{"id":1,"n":776}"#, #"{"id":2,"n":12426.5}"#])
  }

  @Test func aByteOrderMarkNamesTheEncoding() throws {
    let units = ("\u{FEFF}" + Self.table).utf16.map { [UInt8($0 & 255), UInt8($0 >> 8)] }
    #expect(try rows("rows.csv", units.joined()) == Self.rows)
    #expect(try rows("rows.csv", units.flatMap { $0.reversed() }) == Self.rows)
    #expect(try rows("rows.csv", units.flatMap { $0 + [0, 0] }) == Self.rows)
    #expect(try rows("rows.csv", units.flatMap { [0, 0] + $0.reversed() }) == Self.rows)
    #expect(try rows("rows.csv", units.joined(), keys: "encoding: cp932") == Self.rows)
    #expect(try rows("rows.csv", ("\u{FEFF}" + Self.table).utf8, keys: "encoding: cp932") == Self.rows)
  }

  /// The last letter of windows-1258 is held back for an accent, and the long cell fills several buffers.
  @Test(
    arguments: [
      ("windows-1251", [0xCC, 0xE8, 0xF0], "Мир"), ("iso-8859-2", [0xA3, 0xF3, 0x64, 0xBC], "Łódź"),
      ("cp932", [0x93, 0x8C, 0x8B, 0x9E], "東京"), ("windows-1258", [0xD0, 0x61], "Đa"), ("UTF-8", [0xC3, 0xAB], "ë"),
      ("windows-1252", [UInt8](repeating: 0x80, count: 50_000), String(repeating: "€", count: 50_000)),
    ] as [(String, [UInt8], String)])
  func aNamedEncodingIsDecoded(name: String, cell: [UInt8], text: String) throws {
    #expect(try rows("a.csv", "id,x\n1,".utf8 + cell, keys: "encoding: \(name)") == [#"{"id":1,"x":"\#(text)"}"#])
  }

  @Test(
    arguments: [
      ("", [0xCC, 0xE8], "a.csv:2:3: this is not UTF-8 text; name its encoding with the collection's encoding key"),
      ("", [0xC3, 0xAB, 0xC3], "a.csv:2:4: this is not UTF-8 text"),
      ("", [0x61, 0], "a.csv:2:4: this is not UTF-8 text, as it holds a zero byte"),
      ("encoding: cp932", [0x93, 0x8C, 0x93], "a.csv:2:4: this is not cp932 text"),
      ("encoding: klingon", [], "config.yaml:1:45: unknown encoding \"klingon\""),
      ("encoding: ascii//IGNORE", [0xCC], "unknown encoding"), ("encoding: '?'", [], "unknown encoding"),
    ] as [(String, [UInt8], String)])
  func anEncodingIsNeverGuessed(keys: String, cell: [UInt8], message: String) {
    let refusal = refusal { try rows("a.csv", "id,x\n1,".utf8 + cell, keys: keys) }
    #expect(refusal.includes(message), "\(refusal)")
  }

  @Test func aColumnIsTypedOnlyIfEveryCellFits() throws {
    let text = "id,zip,size,note\n1,01234,10,\n2,90210,XL,x\n"
    #expect(try rows("rows.csv", text.utf8)[0] == #"{"id":1,"zip":"01234","size":"10","note":""}"#)
    #expect(
      try rows("r.csv", text.utf8, keys: "types: {id: string, zip: number}")[0].hasPrefix(#"{"id":"1","zip":1234"#))
  }

  @Test(arguments: [
    ("a.json", #"[{"z": 1.10, "id": 9007199254740993}]"#), ("a.jsonl", "\n{\"z\": 1.10, \"id\": 9007199254740993}\r\n"),
    ("a.json", #"{"page": 1, "tags": ["x"], "result": {"rows": [{"z": 1.10, "id": 9007199254740993}]}}"#),
    ("a.yaml", "- {z: 1.10, id: 9007199254740993}"),
  ])
  func itemsKeepTheirKeyOrderAndNumbers(name: String, text: String) throws {
    #expect(try rows(name, text.utf8) == [#"{"z":1.10,"id":9007199254740993}"#])
  }

  @Test func aDatabaseGivesACollectionForEachKey() throws {
    let rig = Rig(try load("db.json", #"{"posts": [{"id": 1, "t": "{{n}} {{"}], "tags": [{"id": "a/b"}]}"#.utf8))
    #expect(
      try rig.get("/posts").text
        == #"{"page":1,"per_page":20,"total":1,"total_pages":1,"data":[{"id":1,"t":"{{n}} {{"}]}"#)
    #expect(try rig.get("/tags/a%2Fb").json == ["id": "a/b"])
    #expect(try rig.get("/tags/b").status == 404)
  }

  @Test func aFooterThatTurnsAColumnIntoTextIsPointedOut() throws {
    let notices = try load("a.csv", "id,zip\n1,01234\n2,90210\n3,10001\nTotal,".utf8).notices
    #expect(notices.map { $0.includes("a.csv:5:1: \"Total\" makes the whole column \"id\" text") } == [true])
  }

  @Test(arguments: [";", "\t"]) func soIsAStrayCellAmongDecimalCommas(separator: String) throws {
    let text = "id;price\n1;12,50\n2;1 250,75\n3;7,25".replacing(";", with: separator)
    let notices = try load("a.csv", text.utf8).notices
    #expect(notices.map { $0.includes("a.csv:3:3: \"1 250,75\" makes the whole column \"price\" text") } == [true])
  }

  @Test func aPointerChoosesAmongLists() throws {
    let text = #"{"total": 1, "a": [{"id": 1}], "b": {"c": [{"id": 2}]}}"#
    #expect(refusal { try rows("a.json", text.utf8) }.includes("several lists could be the items: /a and /b/c"))
    #expect(try rows("a.json", text.utf8, keys: "pointer: /b/c") == [#"{"id":2}"#])
  }

  @Test func rowsWithoutIDsAreNumberedAndItIsSaid() throws {
    #expect(try rows("a.csv", "name,age\nx,1\ny,2".utf8)[1] == #"{"id":2,"name":"y","age":2}"#)
    #expect(try load("a.csv", "name,age\nx,1".utf8).notices.count == 1)
    #expect(try ["ID", "_id", "uuid", "sku"].allSatisfy { try load("a.csv", "x,\($0)\n1,2".utf8).notices.isEmpty })
  }

  @Test(arguments: [
    ("a.csv", "id,x\n1,a\n2,b\n1,c", "a.csv:4:1: the id \"1\" is on line 2 and again on line 4"),
    ("a.jsonl", "{\"id\":1}\n{\"x\":2}", "a.jsonl:2:1: this item has no id"),
    ("a.jsonl", "{\"id\":1}\n[2]", "a.jsonl:2:1: an item must be a JSON object"),
    ("a.csv", "id,x\n1,a\n2,\"b", "a.csv:3:3: this quote is never closed"),
    ("a.csv", "id,x\n1,a\n2,b\n3,c,d", "a.csv:4:5: this cell is in column 3"),
    ("a.csv", "id;x;y\n1;1.234;2,5", "a.csv:2:3: 1.234 could be a fraction or thousands"),
    ("a.csv", "id,x,x\n1,2,3", "two columns are named \"x\""), ("a.csv", "", "the file is empty"),
    ("a.json", #"{"total": 0}"#, "there is no list of objects"),
  ])
  func aDoubtfulFileIsRefusedWithItsPlace(name: String, text: String, message: String) {
    let refusal = refusal { try rows(name, text.utf8) }
    #expect(refusal.includes(message), "\(refusal)")
  }

  @Test(arguments: [("7", "8"), ("\"A-007\"", "\"A-008\""), ("\"red\"", "\"new-1\"")])
  func anInsertedItemCopiesARowUnderAFreshID(id: String, fresh: String) throws {
    let rig = Rig(try load("a.json", "[{\"id\": \(id), \"x\": true}]".utf8))
    try rig.change("a", "insert: 1")
    #expect(try rig.get("/a").items?.first?.text == "{\"id\":\(fresh),\"x\":true}")
  }
}

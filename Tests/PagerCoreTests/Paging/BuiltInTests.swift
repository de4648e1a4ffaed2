import PagerCore
import PagerFormats
import PagerHTTP
import PagerYAML
import TestSupport
import Testing

struct BuiltInTests {
  private func names(_ reply: HTTPResponse) -> [String] { reply.items?.compactMap { $0["name"]?.string } ?? [] }

  @Test func insertionsRepeatItemsOnNumberedPages() throws {
    let rig = try Rig(settings: "rules: {when: {page: 1}, insert: 2}")
    #expect(try rig.get("/products/1")["response.product_count"] == 34)
    let second = try rig.get("/products/2")
    #expect(names(second) == (9...18).map { "Product \($0)" })
    #expect(second["response.product_count"] == 36)
  }

  @Test func deletionsSkipItemsOnNumberedPages() throws {
    let rig = try Rig(settings: "rules: {when: {page: 1}, delete: 3}")
    try rig.get("/products/1")
    #expect(names(try rig.get("/products?page=2")).first == "Product 14")
  }

  @Test func aPagePastTheEndIsEmptyWithTrueTotals() throws {
    #expect(
      try Rig().get("/api/users/?page=9007199254740992&pageSize=5").text
        == #"{"page":9007199254740992,"per_page":5,"total":12,"total_pages":3,"data":[]}"#)
  }

  @Test func theSalePriceIsNeverAboveTheListPrice() throws {
    let products = try #require(Rig(settings: "items: 2000").get("/products?per_page=2000").items)
    #expect(products.count == 2000)
    #expect(
      products.allSatisfy { Double($0["sale_price"]?.text ?? "") ?? .nan <= Double($0["list_price"]?.text ?? "") ?? 0 })
  }

  @Test func eachQueryAndCategoryHasIDsOfItsOwn() throws {
    let rig = try Rig()
    let targets = ["/v1/search?query=cars", "/v1/search?query=cats", "/v1/curated"]
    #expect(Set(try targets.flatMap { try rig.get($0).ids }).count == 45)
    let (seven, eight) = (try rig.get("/categories/7/products"), try rig.get("/categories/8/products"))
    #expect(seven["response.category_id"] == 7)
    #expect(Set(seven.ids + eight.ids).count == 20)
    #expect(try Rig().get("/categories/8/products").body == eight.body)
  }

  @Test func aVariedListsIDsFitIn32BitsUntilItOutgrowsThem() throws {
    let rig = try Rig(settings: "rules: {insert: 200000, times: 1}")
    let early = try rig.get("/v1/search?query=cars").ids
    let late = try rig.get("/v1/search?query=cars").ids
    #expect(early.compactMap { Int32($0) }.count == 15)
    #expect(late.compactMap { Int($0) }.count { $0 > Int32.max && $0 < 1 << 53 } == 15)
    #expect(try rig.verdict(late, "scope: visited").violations == [])
  }

  @Test func linksKeepTheHostTheSandboxAndOtherParameters() throws {
    let reply = try Rig().get(
      "/_sandbox/a/v1/search?page=2&query=red%20cars&x=<", headers: [HTTPHeader("Host", "10.0.2.2:8080")])
    #expect(reply["next_page"] == "http://10.0.2.2:8080/_sandbox/a/v1/search?page=3&query=red%20cars&x=%3C")
  }

  @Test func aHostThatIsNotPlainStaysOutOfLinks() throws {
    let reply = try Rig().get("/items", headers: [HTTPHeader("Host", "a\">/b")])
    #expect(reply.link("next") == "http://localhost/items?page=2")
  }

  @Test func anOversizePageIsClampedAndSaysSo() throws {
    let reply = try Rig().get("/v1/curated?per_page=500")
    #expect(reply["per_page"] == 80)
    #expect(reply.ids.count == 80)
  }

  @Test func theMiddleIsTheThirdPageOrTheLast() throws {
    let start = try Rig().get("/elements/start")
    #expect((start["first_page"], start.ids) == (3, ids(61...90)))
    #expect(try Rig(settings: "items: 31").get("/elements/start")["first_page"] == 2)
  }

  @Test func focusFindsThePageThatNowHoldsAnElement() throws {
    let rig = try Rig()
    try rig.change("elements", "insert: 2")
    let reply = try rig.get("/elements/start?focus=90")
    #expect((reply["first_page"], reply["focus_id"], reply["focus_index"]) == (4, 90, 91))
    #expect(try rig.get("/elements/start?focus=9999").status == 404)
  }

  @Test func pagesCanCountFromZero() throws {
    var sources = Config.Sources()
    sources.pageBase = 0
    let rig = Rig(try Config(sources))
    #expect(try rig.get("/elements/start")["first_page"] == 2)
    #expect(try rig.get("/elements?page_number=0").ids == ids(1...30))
  }

  @Test(arguments: ["abc", "-1", "0", "1.5", "+2", String(repeating: "9", count: 30), "%FF", "%zz", "%00"])
  func aBadParameterIsNamed(value: String) throws {
    for name in ["page", "per_page"] {
      let reply = try Rig().get("/items?\(name)=\(value)")
      #expect((reply.status, reply["error.code"], reply["error.param"]) == (400, "invalid-parameter", .string(name)))
    }
  }

  @Test func otherRefusalsSayWhatWouldWork() throws {
    let rig = try Rig()
    #expect(try rig.get("/v1/search")["error.code"] == "missing-parameter")
    #expect(try rig.get("/categories/toys/products")["error.param"] == "category_id")
    #expect(try rig.get("/api/user").text.includes("the nearest route is GET /api/users"))
    let wrongMethod = try rig.post("/items", "")
    #expect((wrongMethod.status, wrongMethod.headers["Allow"]) == (405, "GET, HEAD, OPTIONS"))
  }
}

import PagerCore
import PagerFormats
import PagerSystem
import TestSupport
import Testing

struct PresetTests {
  private static let issues: String = "/repos/o/r/issues?per_page=3&"

  @Test(arguments: [
    ("github", issues + "since=2024-06-02T00:00:00Z", [1, 2]), ("github", issues + "direction=desc", [1, 2, 3]),
    ("github", issues + "direction=asc", [95, 94, 93]), ("github", issues + "sort=updated", [2, 1, 4]),
    ("github", issues + "sort=updated&direction=asc", [95, 93, 94]),
    ("github", issues + "sort=reactions&direction=up", [1, 2, 3]),
    ("shopify", "/admin/api/1/products.json?limit=3&order=updated_at+desc", [95, 94, 93]),
    ("odata", "/items?$top=3&$orderby=lastModifiedDateTime+desc,+id+asc", [95, 93, 94]),
    ("odata", "/items?$filter=(lastModifiedDateTime+lt+2024-06-01T02:00:00Z)+and+id+gt+0", [1, 2]),
    ("odata", "/items?$top=2&$filter=lastModifiedDateTime+lt", [1, 2]),
    ("postgrest", "/items?limit=2&offset=NaN", [1, 2]), ("postgrest", "/items?limit=ten&offset=93", [94, 95]),
  ])
  func aPresetReadsItsVendorsQuery(preset: String, target: String, expected: [Int]) throws {
    #expect(try Rig(preset: preset).get(target).ids == expected.map(String.init))
  }

  @Test func aBadTimeInAnExpressionIsRefused() throws {
    let reply = try Rig(preset: "google").get("/drive/v3/files?q=modifiedTime>'yesterday'")
    #expect((reply.status, reply["error.message"]) == (400, "Invalid Value"))
  }

  @Test(arguments: [
    ("{id: '{{n}}'}", "", "since=2030-01-01&sort=updated&direction=asc", [1, 2, 3]),
    ("{id: '{{n}}', updated_at: '{{time 2024-01-01 1d}}'}", "", "since=2024-01-02&sort=updated", [3, 2]),
    ("{id: '{{n}}', updated_at: '{{time 2024-01-01 1d}}'}", ", position: since, paging: keyset", "since=2", [3]),
    ("{id: '{{n}}', updated_at: '{{time 2024-01-01 1d}}'}", ", filters: {sort: id}", "sort=2", [2]),
    ("{id: '{{n}}', updated_at: '{{time 2024-01-01 1d}}'}", ", paging: keyset, key: -id", "", [3, 2, 1]),
  ])
  func ownItemsGetTheFiltersAndSortsThatFit(item: String, keys: String, query: String, expected: [Int]) throws {
    let rig = try Rig("collections: {c: {count: 3, item: \(item)}}\nendpoints: {c: {preset: github, path: /c\(keys)}}")
    #expect(try rig.get("/c?" + query).ids == expected.map(String.init))
  }

  @Test func aConfigTakesOnlyThePresetsFirstRoute() throws {
    let rig = try Rig("endpoints: {a: {preset: elasticsearch}, b: {preset: elasticsearch, path: /_search}}")
    #expect(try [rig.get("/events/_search").status, rig.get("/_search").status] == [200, 200])
  }

  @Test(arguments: [("retry_after: 2", "2.0"), ("retry_after: 2, retry_after_format: date", " GMT")])
  func shopifySpellsItsWaitWithAFraction(keys: String, ending: String) throws {
    let rig = try Rig(preset: "shopify", settings: "rules: {fail: {status: 429, \(keys)}}")
    #expect(try rig.get("/admin/api/1/products.json").headers["Retry-After"]?.hasSuffix(ending) == true)
  }
}

import PagerCore
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

/// The list has 23 rows, in pages of 5.
struct QuirkTests {
  private func rig(_ quirk: String, on strategy: String, page: Int? = nil, items: Int = 23) throws -> Rig {
    let scope = page.map { "times: 1, when: {endpoint: \(strategy), page: \($0)}" } ?? "when: {endpoint: \(strategy)}"
    return try Rig(strategiesConfig, settings: "{items: \(items), rules: {\(scope), quirk: \(quirk)}}")
  }

  private func walk(_ rig: Rig, _ target: String) throws -> [HTTPResponse] {
    try rig.follow(target) { $0["next_url"]?.string }
  }

  @Test(arguments: strategyNames) func circlingCursor(strategy: String) throws {
    let rig = try rig("circling-cursor", on: strategy, page: 3)
    let pages = try walk(rig, "/\(strategy)")
    #expect(pages.compactMap(\.ids.first) == ids([1, 6, 11, 6, 11, 16, 21]))
    #expect(pages[2]["next"] == pages[0]["next"])
  }

  @Test func oddLinks() throws {
    let lines = try rig("odd-links", on: "page").get("/page?page=2").headers.filter { $0.name == "Link" }.map(\.value)
    #expect(lines.count == 4 && lines[1].hasSuffix(#"/page?page=3>; rel=next; type="application/json""#))
  }

  @Test func nullCursor() throws {
    let reply = try Rig(preset: "relay", settings: "rules: {quirk: null-cursor}").post("/graphql", "{}")
    #expect(reply["data.items.pageInfo.endCursor"] == .null && reply["data.items.pageInfo.hasNextPage"] == true)
  }

  @Test func aPostFilteredPageTakesUpAllOfItsOffsets() throws {
    let config = strategiesConfig.replacing("paging: offset}", with: "paging: offset, post_filter: true}")
    let rig = try Rig(config, settings: "rules: {when: {page: 2}, quirk: short-page}")
    let pages = try walk(rig, "/offset")
    #expect(pages[1].ids == ids(9...10) && pages[1]["next"] == 10)
    #expect(try rig.verdict(pages.flatMap(\.ids)).violations == [])
  }

  @Test(arguments: strategyNames) func shortPage(strategy: String) throws {
    let pages = try walk(rig("short-page", on: strategy, page: 2), "/\(strategy)")
    #expect((pages[1].ids, pages[1]["more"], pages[1]["total"]) == (ids(6...7), true, 23))
    #expect(pages.flatMap(\.ids) == ids((1...23).filter { strategy != "page" || !(8...10).contains($0) }))
  }

  @Test(arguments: ["page", "cursor"]) func emptyPage(strategy: String) throws {
    let pages = try walk(rig("empty-page", on: strategy, page: 2), "/\(strategy)")
    #expect((pages[1].items, pages[1]["more"]) == ([], true))
    #expect(pages[1]["next"] != pages[0]["next"])
    #expect(pages[2].ids == ids(strategy == "page" ? 11...15 : 6...10))
  }

  @Test(arguments: strategyNames) func trailingPage(strategy: String) throws {
    let rig = try rig("trailing-page", on: strategy)
    let pages = try walk(rig, "/\(strategy)")
    #expect(pages.map(\.ids.count) == [5, 5, 5, 5, 3, 0])
    #expect(pages.map { $0["more"] }.suffix(2) == [true, false])
    #expect(try walk(rig, "/\(strategy)").count == 5)
  }

  @Test(arguments: ["django", "json-server"]) func theTrailingPageIsEmptyWhateverPastEndSays(preset: String) throws {
    let rig = try Rig(preset: preset, settings: "{items: 3, rules: {quirk: trailing-page}}")
    try rig.get("/items")
    let reply = try rig.get("/items?page=2&_page=2")
    #expect((reply.status, reply.items) == (200, []))
  }

  @Test(arguments: strategyNames) func nullList(strategy: String) throws {
    #expect(try rig("null-list", on: strategy, items: 0).get("/\(strategy)")["data"] == .null)
    #expect(try rig("null-list", on: strategy).get("/\(strategy)").ids == ids(1...5))
  }

  @Test(arguments: strategyNames) func sizeCap(strategy: String) throws {
    let pages = try walk(rig("size-cap", on: strategy), "/\(strategy)?limit=12")
    #expect(pages.map(\.ids.count) == [6, 6, 6, 5])
    #expect((pages[0]["size"], pages.flatMap(\.ids)) == (6, ids(1...23)))
    #expect(try rig("size-cap", on: strategy).get("/\(strategy)").ids.count == 5)
  }

  @Test(arguments: strategyNames) func highTotal(strategy: String) throws {
    let pages = try walk(rig("high-total", on: strategy), "/\(strategy)")
    #expect(pages.map { $0["total"] } == Array(repeating: 33, count: 5))
  }

  @Test(arguments: ["cursor", "keyset"]) func overlap(strategy: String) throws {
    let pages = try walk(rig("overlap", on: strategy), "/\(strategy)")
    #expect(pages.dropFirst().map(\.ids.first) == pages.dropLast().map(\.ids.last))
    #expect(Set(pages.flatMap(\.ids)) == Set(ids(1...23)))
  }

  @Test func awkwardCursor() throws {
    let rig = try rig("awkward-cursor", on: "cursor")
    let pages = try walk(rig, "/cursor")
    let cursor = try #require(pages[0]["next"]?.string)
    #expect(Set("+/=").isSubset(of: cursor))
    #expect(pages.flatMap(\.ids) == ids(1...23))
    #expect(try rig.get("/cursor?cursor=\(cursor)").text.includes("not percent-encoded"))
  }

  @Test(arguments: strategyNames) func stuckCursor(strategy: String) throws {
    let pages = try walk(rig("stuck-cursor", on: strategy, page: 2), "/\(strategy)")
    #expect(pages[1]["next"] == pages[0]["next"])
    #expect(pages[1].link("next") == pages[0].link("next"))
  }

  @Test func expiredCursor() throws {
    let rig = try rig("expired-cursor", on: "cursor", page: 3)
    let pages = try walk(rig, "/cursor")
    #expect(pages.map { $0["error.code"] } == [nil, nil, "invalid-cursor"])
    #expect(try rig.get(#require(pages[0].link("next"))).text.includes("has expired"))
    #expect(try walk(rig, "/cursor").flatMap(\.ids) == ids(1...23))
  }

  @Test(arguments: strategyNames) func relativeLinks(strategy: String) throws {
    let first = try rig("relative-links", on: strategy).get("/\(strategy)")
    #expect(first.link("next")?.hasPrefix("/\(strategy)?") == true)
    #expect(first["next_url"]?.string == first.link("next"))
  }

  @Test(arguments: strategyNames) func extraLinks(strategy: String) throws {
    let pages = try rig("extra-links", on: strategy).follow("/\(strategy)") { $0.link("next") }
    #expect(pages.allSatisfy { $0.headers["Link"]?.cut(at: ",").before.hasSuffix("rel=\"deprecation\"") == true })
    #expect(pages.flatMap(\.ids) == ids(1...23))
  }

  @Test(arguments: [
    ("empty-page", ["offset", "keyset"], "page or cursor paging"), ("overlap", ["page", "offset"], "cursor or keyset"),
    ("awkward-cursor", ["page", "offset", "keyset"], "cursor paging"),
    ("expired-cursor", ["page", "offset", "keyset"], "cursor paging"),
  ])
  func aStrategyThatDoesNotFitIsRefused(quirk: String, strategies: [String], need: String) {
    for strategy in strategies {
      #expect(refusal { try rig(quirk, on: strategy) }.includes("\"\(strategy)\": it needs \(need)"))
    }
  }

  @Test(arguments: [
    ("short-page", "products", "next, next_url, link or a has-more flag"), ("empty-page", "users", "next, next_url"),
    ("trailing-page", "users", "next, next_url"), ("null-list", "items", "a body that is more than the list"),
    ("size-cap", "products", "size, total_pages"), ("high-total", "elements", "total"),
    ("stuck-cursor", "users", "next, next_url or link"), ("relative-links", "users", "next_url or link"),
    ("extra-links", "photos", "link"),
  ])
  func aReplyThatLacksTheSignIsRefused(quirk: String, endpoint: String, need: String) {
    let rule = "rules: {when: {endpoint: \(endpoint)}, quirk: \(quirk)}"
    #expect(refusal { try Rig(settings: rule) }.includes("\"\(endpoint)\": it needs \(need)"))
  }

  @Test func aRuleWithoutAnEndpointAppliesWhereItFits() throws {
    let rig = try Rig(settings: "rules: {quirk: short-page}")
    #expect(try [rig.get("/products").ids.count, rig.get("/items").ids.count] == [10, 10])
    #expect(rig.acted == [1])
  }
}

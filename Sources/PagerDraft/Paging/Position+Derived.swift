import PagerCore
import PagerFormats

/// Where only a reply shows paging, its position gets the names that APIs with such replies take.
extension Position {
  init?(derivedFrom reply: Onward, on page: ListSample.Page) {
    let names = Self.names(answeredBy: reply, on: page)
    guard let name = names.first else { return nil }
    let type: JSON? = reply.token.map { $0.number == nil ? ["type": "string"] : [:] }
    self.init(parameter: Parameter(name: name, schema: type), aliases: Array(names.dropFirst()), isDerived: true)
  }

  private static func names(answeredBy reply: Onward, on page: ListSample.Page) -> [String] {
    let own = reply.leaves.filter { $0.words.isAboutPaging() }
    let numbers = own.filter { $0.number != nil && !$0.words.has("id") }
    // A bare `token` is mostly a credential.
    if let token = reply.token, token.words.all != ["token"] {
      let start = numbers.first {
        $0.words.meets(Lexicon.offsets) && $0.direction == nil
          && $0.number == token.number.map { $0 - page.items.count }
      }
      return start.map { [$0.key] } ?? names(forSending: token)
    }
    if page.items.last?["sort"]?.elements != nil { return ["search_after"] }
    if let offset = numbers.first(where: { $0.words.has("offset", "skip", "start") }),
      !numbers.contains(where: { $0.words.last == "page" && !$0.words.has("per") })
    {
      return offset.isHeader ? ["offset"] : [offset.key, "offset"]
    }
    let pages = numbers.filter { $0.words.has("page", "pages") && !$0.words.meets(Lexicon.sizes) }
    if !pages.isEmpty {
      return ["page"]
        + pages.filter { $0.words.has("page") && $0.words.has("number", "num", "no", "index") && !$0.isHeader }.prefix(
          1
        ).map(\.key)
    }
    if reply.link != nil { return ["cursor"] }
    // A last page has a place for the cursor all the same.
    let onward = own.filter { $0.direction == .next && $0.flag == nil }
    if let empty = onward.first(where: { $0.words.meets(Lexicon.tokens) }) { return names(forSending: empty) }
    if reply.saysMore != nil {
      return page.parameters.contains { $0.isSize && $0.words.has("page") } ? ["page"] : ["starting_after", "after"]
    }
    if !onward.isEmpty { return ["page"] }
    // A total may be a price, unless the list is as long as a page.
    let isCut =
      page.items.count >= 10 && page.items.count % 5 == 0 && (reply.total ?? 0) > page.items.count
      && numbers.contains { $0.words.has("total") }
    return isCut ? ["offset", "start", "skip"] : []
  }

  private static func names(forSending token: Leaf) -> [String] {
    let (key, words) = (token.key, token.words)
    if token.isHeader { return words.has("page") && token.number != nil ? ["page"] : [key, "cursor"] }
    switch words.all {
    case ["cursor"]: return [key, "after"]
    case ["end", "cursor"]: return ["after", "cursor"]
    case ["after", "cursor"]: return ["cursor", "after", "page[after]"]
    case ["last", "evaluated", "key"]: return ["ExclusiveStartKey"]
    case ["next"]: return token.number == nil ? ["cursor", "next", "after"] : ["page"]
    case ["next", "token"]: return [key] + (key == "next_token" ? ["pagination_token", "page_token"] : [])
    case _ where !key.lowercased().hasPrefix("next"): return [key]
    default:
      // next_page_token is sent as page_token, and NextMarker as Marker.
      let rest = key.dropFirst("next".count).drop { $0 == "_" || $0 == "-" }
      let bare = key.hasPrefix("N") ? String(rest) : rest.prefix(1).lowercased() + rest.dropFirst()
      return [bare, key] + (words.all == ["next", "cursor"] ? ["start_cursor", "after"] : [])
    }
  }
}

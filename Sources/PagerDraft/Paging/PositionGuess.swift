import PagerCore
import PagerFormats

/// Finds the parameter that moves through a list: by evidence if there is any, and then by the words of names.
struct PositionGuess {
  /// A larger number is a time or an id.
  static let rowLimit: Int = 100_000_000

  /// The parameter, then other names that it may have. Empty when nothing shows that the list is paged.
  private(set) var names: [String] = []
  /// The page whose request had `current`, and which leads to `next`.
  private(set) var page: Int = 0
  private(set) var current: JSON?
  private(set) var next: JSON?
  private(set) var parameter: Parameter?
  /// The link whose path holds the position, and the index of that segment.
  private(set) var segment: (link: Target, index: Int)?
  private(set) var doubt: String?
  /// Whether only the reply speaks of it, so that its name is made up.
  private(set) var isDerived: Bool = false

  private let sample: ListSample
  private let onward: [Onward]

  init(_ sample: ListSample, onward: [Onward]) {
    self.sample = sample
    self.onward = onward
    page = onward.firstIndex(where: \.hasMore) ?? 0
    if let name = sample.hints.position {
      take(sample.declaration?.parameters.first { $0.name == name } ?? Parameter(name: name), next: nil)
    } else if !findInNextRequest(), !findInLink(), !findInPath(), !findByName() {
      deriveFromReply()
      let isOfOneThing = sample.target?.segments.last?.includes("{") == true
      if sample.isDeclared, !names.isEmpty, !isOfOneThing { findByElimination() }
    }
    // Some APIs can be paged in two ways, and the mock has only one.
    let rival = sample.pages.flatMap(\.parameters).first {
      $0.value != nil && !names.contains($0.name) && Self.rank(of: $0) > 0 && !$0.words.has("since")
    }
    doubt = doubt ?? rival.map(Self.doubt)
  }

  /// How surely a name is that of a position. 0 if it is none.
  static func rank(of parameter: Parameter) -> Int {
    let words = parameter.words
    if parameter.name.equalsIgnoringCase(RowRange.parameter) { return 5 }
    guard !words.meets(Lexicon.previous), !words.has("min", "total"), !parameter.isSize,
      !parameter.isCredential, !parameter.isList || words.has("after"), parameter.schema?["type"] != "boolean"
    else { return 0 }
    guard words.isAboutPaging() else { return words.has("after") && words.last == "id" ? 7 : 0 }
    if words.meets(Lexicon.tokens) || words.has("page", "paging", "pagination") && words.has("info", "key") { return 8 }
    if parameter.schema?["format"]?.string?.hasPrefix("date") == true { return 0 }
    if words.has("after", "next")
      || (words.has("id", "key") && words.has("since", "max", "last", "start", "from", "gt", "lt"))
    {
      return 7
    }
    if words.has("page") { return 6 }
    let isRow = parameter.isNumber && parameter.text?.wholeNumber ?? 0 < Self.rowLimit
    return words.has("offset", "skip") || words.has("start", "from", "index", "first") && isRow ? 5 : 0
  }

  private static func doubt(for rival: Parameter) -> String { "that clients page by this, and not by \(rival.name)" }

  private mutating func take(_ found: Parameter, next: JSON?) {
    names = [found.name]
    parameter = found
    current = sample.pages[page].parameters.first { $0.name == found.name }?.value
    self.next = sample.isDeclared ? nil : next ?? onward[page].token?.value
  }

  /// The parameters that differ from those of a page, the likeliest position first.
  private func moved(_ parameters: [Parameter], from index: Int, needsReason: Bool) -> Parameter? {
    let page = sample.pages[index]
    let earlier =
      page.exchange.target == nil
      ? Self.parameters(of: onward[index].link(to: .this) ?? onward[index].link(to: .prev)) : page.parameters
    let given =
      onward[index].leaves.filter { $0.number == nil || $0.direction == .next }.map(\.value)
      + FieldPath.leaves(of: page.items.last ?? [:]).map(\.value).filter { $0.text.count > 3 }
    return Ballot(parameters) { parameter in
      let before = earlier.first { $0.name == parameter.name }?.text
      guard let text = parameter.text, text != before, !parameter.isSize, !parameter.name.hasSuffix("query") else {
        return 0
      }
      // A plain word is more likely a filter that was changed.
      let isGiven =
        !text.allSatisfy { $0.isLetter || $0 == "_" } && given.contains { ($0.scalarText ?? $0.text) == text }
      let fitsLength = text.wholeNumber.map { $0 - page.items.count == before?.wholeNumber ?? 0 } == true
      let rank = Self.rank(of: parameter)
      let isToken = onward[index].token.map { ($0.value.scalarText ?? $0.value.text) == text } == true
      guard isToken || !parameter.isCredential else { return 0 }
      return rank + (isToken ? 10 : isGiven ? 4 : 0) + (fitsLength ? 2 : 0) + (needsReason ? 0 : 1)
    }.winner
  }

  private static func parameters(of link: Target?) -> [Parameter] {
    SavedExchange(target: link, body: .null).parameters
  }

  private mutating func findInNextRequest() -> Bool {
    let found = sample.pages.indices.dropLast().filter { sample.pages[$0].exchange.target != nil }.compactMap { index in
      moved(sample.pages[index + 1].parameters, from: index, needsReason: true).map { (page: index, parameter: $0) }
    }
    guard let best = Ballot(found, points: { Self.rank(of: $0.parameter) + 1 }).winner else { return false }
    page = best.page
    // The two pages need not be neighbours, so what the first says of the next is surer.
    let said = onward[page].link?[best.parameter.name].map(JSON.string) ?? onward[page].token?.value
    take(best.parameter, next: said ?? best.parameter.value)
    let given = [said] + onward[page].leaves.map(\.value)
    if Self.rank(of: best.parameter) == 0, !given.contains(where: { $0?.scalarText == best.parameter.text }) {
      doubt = "it is what changes from one request to the next"
    }
    return true
  }

  private mutating func findInLink() -> Bool {
    guard !sample.isDeclared, let found = moved(Self.parameters(of: onward[page].link), from: page, needsReason: false)
    else {
      return false
    }
    take(found, next: found.value)
    if Self.rank(of: found) == 0, found.value != onward[page].token?.value {
      doubt = "it is what changes in the link to the next page"
    }
    return true
  }

  private mutating func findInPath() -> Bool {
    guard !sample.isDeclared else { return false }
    let own = sample.pages[page].exchange.target ?? onward[page].link(to: .this)
    guard let link = onward[page].link else {
      guard let own, let last = own.segments.last, sample.pages[page].parameters.allSatisfy({ Self.rank(of: $0) == 0 }),
        onward[page].leaves.contains(where: {
          $0.words.last == "page" && $0.direction != .last && $0.number != nil && $0.number == last.wholeNumber
        })
      else { return false }
      names = ["page"]
      current = .string(last)
      segment = (own, own.segments.count - 1)
      return true
    }
    let old = own?.segments ?? Array(link.segments.dropLast())
    guard let index = link.segments.indices.last(where: { $0 >= old.count || old[$0] != link.segments[$0] }) else {
      return false
    }
    names = [link.segments[index].wholeNumber == nil ? "cursor" : "page"]
    current = index < old.count ? .string(old[index]) : nil
    next = .string(link.segments[index])
    segment = (link, index)
    return true
  }

  private mutating func findByName() -> Bool {
    let links = sample.isDeclared ? [] : [Leaf.Direction.prev, .this, .last].map(onward[page].link(to:))
    let known = (sample.parameters + links.flatMap(Self.parameters(of:))).uniqued { $0.name }
    let ballot = Ballot(known) { points(for: $0, among: known) }
    guard let found = ballot.winner else { return false }
    take(found, next: nil)
    if found.words.has("before") {
      doubt = "that the list is newest first, so that this leads on"
    } else if sample.isDeclared, found.meaning != nil {
      doubt = "that this is the position, as its prose suggests"
    } else if let rival = ballot.rival, !rival.words.has("before") {
      doubt = Self.doubt(for: rival)
    }
    return true
  }

  /// Its name counts first. Of two ways to page, the reply shows which is meant.
  private func points(for parameter: Parameter, among known: [Parameter]) -> Int {
    let (reply, words) = (onward[page], parameter.words)
    let token = reply.token.flatMap { $0.number == nil ? $0 : nil }
    let leadsOn = token != nil || reply.link != nil
    // With a cursor, `first` is a size; and `from` with a `to` is a range.
    if words.all == ["first"] && leadsOn || words.all == ["from"] && known.contains(where: { $0.words.all == ["to"] }) {
      return 0
    }
    if words.all == ["before"], !leadsOn, !sample.isDeclared || reply.token == nil {
      // A feed that is newest first goes on before an id, or a time.
      let id = sample.pages[page].items.last?["id"]?.scalarText
      let fits =
        sample.isDeclared ? known.contains(where: \.isSize) : id?.utf8.count == parameter.text?.utf8.count && id != nil
      let isOnlyHint = sample.isDeclared && reply.saysMore == nil && !parameter.isTime && !parameter.isSaidToBeCursor
      return !fits ? 0 : isOnlyHint ? 9 : 3
    }
    let isGiven = reply.token?.words.all == ["next"] + words.all
    let rank = isGiven ? max(Self.rank(of: parameter), 5) + 3 : Self.rank(of: parameter)
    guard rank > 0 else { return 0 }
    let isNamedInReply = reply.leaves.contains { $0.words.isAboutPaging() && Set(words.all).isSubset(of: $0.words.all) }
    let isOpaque = rank >= 7
    let isBacked = isGiven ? true : isOpaque ? leadsOn || reply.saysMore != nil && rank == 7 : token == nil
    let isFilter = parameter.isTime && !words.has("page", "offset", "cursor") || words.has("gt", "lt", "since", "max")
    return max(
      1, rank + (isBacked ? 5 : 0) + (isNamedInReply ? 2 : 0) - (isFilter ? 4 : 0) - (parameter.isDeprecated ? 6 : 0))
  }

  private mutating func deriveFromReply() {
    let reply = onward[page]
    isDerived = true
    doubt =
      sample.isDeclared
      ? "no parameter is declared for it" : "no request shows its name; give the --url of a later page to be sure"
    func hasNumber(_ isWanted: (Words) -> Bool) -> Bool {
      reply.leaves.contains { $0.number != nil && $0.words.isAboutPaging() && isWanted($0.words) }
    }
    // A bare `token` is mostly a credential.
    if let token = reply.token, token.words.all != ["token"] {
      next = sample.isDeclared ? nil : token.value
      let count = sample.pages[page].items.count
      let start = reply.leaves.first {
        $0.words.meets(Lexicon.offsets) && $0.direction == nil && $0.number != nil
          && $0.number == token.number.map { $0 - count }
      }
      names = start.map { [$0.path[$0.path.count - 1]] } ?? Self.names(forSending: token)
    } else if sample.pages[page].items.last?["sort"]?.elements != nil {
      names = ["search_after"]
    } else if let offset = reply.leaves.first(where: {
      $0.number != nil && $0.words.isAboutPaging() && $0.words.has("offset", "skip", "start")
    }),
      !hasNumber({ $0.last == "page" && !$0.has("per") })
    {
      names = [offset.isHeader ? "offset" : offset.path[offset.path.count - 1], "offset"]
    } else if hasNumber({ $0.has("page", "pages") && !$0.meets(Lexicon.sizes) }) {
      let own = reply.leaves.first {
        $0.number != nil && $0.words.has("page") && $0.words.has("number", "num", "no", "index") && !$0.isHeader
      }
      names = ["page"] + (own?.path.suffix(1) ?? [])
    } else if reply.link != nil {
      names = ["cursor"]
    } else if reply.saysMore != nil {
      let hasPages = sample.pages[page].parameters.contains { $0.isSize && $0.words.has("page") }
      names = hasPages ? ["page"] : ["starting_after", "after"]
    } else if reply.leaves.contains(where: { $0.direction == .next && $0.words.isAboutPaging() }) {
      names = reply.leaves.contains { $0.direction == .next && $0.words.meets(Lexicon.tokens) } ? ["cursor"] : ["page"]
    }
    parameter = names.first.map {
      Parameter(name: $0, schema: reply.token.map { $0.number == nil ? ["type": "string"] : [:] })
    }
  }

  /// The reply is paged, so a faint sign is enough for a parameter that has no other use.
  private mutating func findByElimination() {
    let isNumber = onward[page].token.map { $0.number != nil } ?? !["cursor", "starting_after"].contains(names[0])
    let found = Ballot(sample.parameters) { own in
      guard own.isNumber == isNumber, !own.isSize, !own.isRequired, !Parameters.isHeader(own.name) else { return 0 }
      let signs = [
        own.remark.has("page", "paging", "pagination", "next"), own.words.all == ["token"],
        ["p", "pg"].contains(own.name),
      ]
      return signs.count { $0 }
    }.winner
    guard var found else { return }
    found.meaning = isNumber ? names.last { ["page", "offset"].contains($0) } ?? "offset" : "cursor"
    take(found, next: nil)
    (isDerived, doubt) = (false, "that this is the position, as no other parameter can be")
  }

  /// The names under which APIs take back a position that they give under this one.
  private static func names(forSending token: Leaf) -> [String] {
    let key = token.path[token.path.count - 1]
    let words = token.words
    if token.isHeader { return words.has("page") && token.number != nil ? ["page"] : [key, "cursor"] }
    if words.has("evaluated") { return ["ExclusiveStartKey"] }
    if words.all == ["cursor"] { return [key, "after"] }
    if words.all == ["end", "cursor"] { return ["after", "cursor"] }
    if words.all == ["next"] { return token.number == nil ? ["cursor", "next", "after"] : ["page"] }
    guard key.lowercased().hasPrefix("next") else {
      return words.has("after") && words.has("cursor") ? ["cursor", "after", "page[after]"] : [key]
    }
    // next_page_token is sent as page_token, and NextMarker as Marker.
    let rest = key.dropFirst("next".count).drop { $0 == "_" || $0 == "-" }
    let bare = key.hasPrefix("N") ? String(rest) : rest.prefix(1).lowercased() + rest.dropFirst()
    guard words.all == ["next", "token"] else {
      return [bare, key] + (words.all == ["next", "cursor"] ? ["start_cursor", "after"] : [])
    }
    return [key] + (key == "next_token" ? ["pagination_token", "page_token"] : [])
  }
}

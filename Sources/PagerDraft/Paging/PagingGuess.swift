import PagerCore
import PagerFormats

/// How a list is paged: the kind of its position, and the size of its pages.
struct PagingGuess {
  private static let usualSize: Int = 20

  let position: PositionGuess
  private(set) var strategy: Strategy = .page
  /// The fields whose values are the position, each perhaps with a minus.
  private(set) var key: [String] = []
  private(set) var keyPaths: [[String]] = []
  private(set) var keyForm: SeekKey.Form = .value
  /// The key under which each item has the position that follows it.
  private(set) var itemKey: String?
  private(set) var before: String?
  /// What the saved request sent for a cursor in order to start, such as `*`.
  private(set) var startWord: String?
  private(set) var startsBelowZero: Bool = false
  private(set) var base: Int = 0
  private(set) var sizeNames: [String] = []
  private(set) var size: Int
  private(set) var maximumSize: Int?
  /// By the config's key.
  private(set) var doubts: [String: String] = [:]

  private let sample: ListSample
  private let onward: [Onward]

  init(_ sample: ListSample, onward: [Onward], item: ItemDraft) {
    self.sample = sample
    self.onward = onward
    position = PositionGuess(sample, onward: onward)
    size = sample.isDeclared ? Self.usualSize : sample.pages.map(\.items.count).max() ?? 1
    findSize()
    strategy = sample.hints.strategy ?? findStrategy(idPath: item.idPath)
    if sample.isDeclared, strategy == .keyset { findKey(in: item) }
    if sample.isDeclared, strategy == .offset, position.parameter?.isSaidToCountPages == true {
      doubts["paging"] = "that it counts items, although its prose speaks of pages"
    }
    let keys =
      keyForm == .array ? ["sort"] : strategy == .cursor && sample.edge == nil ? ["cursor", "paging_token"] : []
    itemKey = keys.first { item.outline[path: [$0]] != nil && [$0] != item.idPath }
    findBase()
    let sent = sample.pages.flatMap(\.parameters).filter { position.names.contains($0.name) }.compactMap(\.text)
    let words = ["*", "0", "-1", "start", "initial"]
    startsBelowZero = strategy.isNumbered && sent.contains("-1")
    if strategy == .cursor {
      startWord = (sent + [position.parameter?.schema?["default"]?.scalarText ?? ""]).first(where: words.contains)
    }
    if !strategy.isNumbered {
      let back = position.parameter?.words.has("before") == true ? "after" : "before"
      before = known.first { $0.words.isAboutPaging() && $0.words.has(back) && !position.names.contains($0.name) }?.name
    }
  }

  var isPaged: Bool { !position.names.isEmpty }

  /// Those of requests, of links and of a description.
  private var known: [Parameter] {
    let links = sample.isDeclared ? [] : onward.flatMap(\.leaves).filter { $0.direction != nil }.compactMap(\.link)
    return sample.parameters + links.flatMap { SavedExchange(target: $0, body: .null).parameters }
  }

  private var leaves: [Leaf] { onward[position.page].leaves }

  private mutating func findSize() {
    let others = known.filter { !position.names.contains($0.name) && !$0.isCredential }
    let named = Ballot(others) { own in
      if own.name == sample.hints.size { return 9 }
      if own.isSize {
        return (own.words.meets(Lexicon.sizes) ? 7 : 5) - (own.isDeprecated ? 3 : 0) + (own.value == nil ? 0 : 1)
      }
      let isLength = own.text == String(size) && size > 1 && !own.words.has("id", "version", "v")
      return isLength || own.words.all == ["first"] && own.isNumber ? 1 : 0
    }.winner
    let reported = leaves.first {
      $0.number != nil && $0.words.isAboutPaging() && $0.words.meets(Lexicon.sizes) && !$0.words.has("total")
        && $0.words.all != ["size"]
    }
    maximumSize = (named?.schema).flatMap(Schemas.wholeMaximum).map { min(max($0, 1), Limits.pageSize) }
    // A page that leads on is full. So it shows the default if it asked for no size, and a cap if it asked for more.
    let full = zip(sample.pages, onward).filter { $1.hasMore && !$0.items.isEmpty && !sample.isDeclared }.map {
      page, _ in
      (length: page.items.count, asked: page.parameters.first { $0.name == named?.name }?.text?.wholeNumber)
    }
    if let cut = full.first(where: { $0.length < $0.asked ?? 0 }), cut.length == size, size % 10 == 0 {
      maximumSize = size
    }
    let usual = named?.value == nil ? nil : full.first { $0.asked == nil }?.length
    let asked = others.filter { $0.name == named?.name }.compactMap { $0.text?.wholeNumber }.max()
    let declared = named?.schema?["default"]?.looseInt.flatMap { $0 > 0 ? $0 : nil }
    let given = usual ?? asked ?? declared ?? (sample.isDeclared ? nil : reported?.number)
    size = min(max(given ?? size, 1), maximumSize ?? Limits.pageSize)
    if let named {
      sizeNames =
        [named.name] + others.filter { sample.isDeclared && $0.isSize }.map(\.name)
      if named.schema == nil, usual == nil { doubts["size"] = "that the size in the request is also the default" }
    } else if !sample.isDeclared || reported != nil && position.isDerived {
      sizeNames =
        (reported.flatMap { $0.isHeader ? nil : $0.path.last }.map { [$0] } ?? []) + ["limit", "per_page", "page_size"]
      doubts["size"] = "the parameter's name, which no request shows"
    } else {
      doubts["size"] = "the length of a page, and that no parameter sets it"
    }
  }

  private mutating func findStrategy(idPath: [String]) -> Strategy {
    guard let parameter = position.parameter ?? position.names.first.map({ Parameter(name: $0) }) else { return .page }
    let words = parameter.words
    let items = sample.pages[position.page].items
    let value = position.next ?? position.current
    let number = value?.scalarText?.wholeNumber
    if parameter.name.equalsIgnoringCase(RowRange.parameter) { return .offset }
    if words.all == ["search", "after"], !sample.isDeclared {
      return seek(by: items.last?["sort"]?.elements ?? [], as: .array, idPath: idPath)
    }
    // Descriptions often call a number in a query a string, so only a token in the reply shows that it is none.
    let givesToken = onward.contains { $0.token != nil && $0.token?.number == nil }
    let isNumber =
      value == nil ? parameter.isNumber || !givesToken && words.has("page", "offset", "skip") : number != nil
    if isNumber, !words.meets(Lexicon.tokens), !words.has("id", "key", "after", "before") {
      if words.has("page") { return words.has("offset") || Lexicon.offsets.contains(words.last) ? .offset : .page }
      if words.has("offset", "skip", "index", "first")
        || (words.meets(Lexicon.offsets) && number ?? 0 < PositionGuess.rowLimit)
      {
        return .offset
      }
    }
    if sample.isDeclared, parameter.schema?["format"]?.string?.hasPrefix("date") == true { return .keyset }
    if let next = position.next, let last = items.last {
      let id = last[path: idPath]
      if next.scalarText != nil,
        next.scalarText == id?.scalarText
          || (id?.scalarText?.wholeNumber).map({ $0 - 1 == number && words.has("max") }) == true
      {
        if words.has("since", "max", "gt", "lt"), id?.scalarText?.wholeNumber != nil {
          return seek(by: [id ?? .null], as: .value, idPath: idPath)
        }
        return .keyset
      }
      if let members = next.members { return seek(by: members.map(\.value), as: .object, idPath: idPath) }
      if let elements = next.elements { return seek(by: elements, as: .array, idPath: idPath) }
      if let number, number - items.count == position.current?.scalarText?.wholeNumber ?? 0 { return .offset }
      let isOrdered = number != nil || next.string.flatMap(Timestamp.parse) != nil
      if isOrdered, Self.field(holding: next, in: last) != nil { return seek(by: [next], as: .value, idPath: idPath) }
    }
    if let number, position.next != nil, position.next?.int != nil || !words.meets(Lexicon.tokens) {
      doubts["paging"] = "the position is a number that fits nothing on the page"
      return number - 1 == position.current?.scalarText?.wholeNumber ?? 1 ? .page : .offset
    }
    // A client may send an item's id for it, and a keyset takes both that and its own token.
    let takesID = words.has("id", "starting", "since") || parameter.remark.has("id") && !parameter.remark.has("opaque")
    let hasToken = onward.contains {
      $0.token != nil && (sample.isDeclared ? !takesID : $0.token?.words.has("id") == false)
    }
    guard !hasToken, !words.meets(Lexicon.tokens), words.has("id", "after", "before"), position.next == nil else {
      guard sample.isDeclared, onward[0].token?.number != nil else { return .cursor }
      return words.has("id", "after", "before") ? .keyset : .offset
    }
    return words.has("since", "max", "before") && items.last?[path: idPath]?.scalarText?.wholeNumber != nil
      && !sample.isDeclared
      ? seek(by: [items.last?[path: idPath] ?? .null], as: .value, idPath: idPath) : .keyset
  }

  /// The field that a declared position holds, where that is not simply the id of an item.
  private mutating func findKey(in item: ItemDraft) {
    let descends = position.parameter?.words.has("before") == true
    if item.doubt != nil { doubts["paging"] = "that the position is the field that the collection has for its id" }
    if sample.hints.strategy == nil, !descends, onward[0].token == nil, onward[0].saysMore == nil {
      doubts["paging"] = "that a client sends the id of a page's last item"
    }
    var path = sample.hints.key
    if path == nil, position.parameter?.isTime == true {
      let times = item.outline.leaves.filter { $0.path.count == 1 && ValueGuess.isTime($0.value) }.map(\.path)
      path = Ballot(times) { Words($0[0]).has("created") ? 2 : 1 }.winner
      doubts["key"] = "that the list is in the order of this field"
    }
    let isCounted = ["{{n}}", "{{n:string}}"].contains(item.outline[path: item.idPath[...]]?.json)
    // A client may start from a number that is no item's, such as 0.
    let isSought = isCounted && (descends || position.parameter?.schema?["type"] == "integer")
    guard let path = path ?? (isSought ? item.idPath : nil), item.outline[path: path[...]] != nil,
      isSought || path != item.idPath
    else { return }
    (keyPaths, key) = ([path], [(descends ? "-" : "") + path.joined(separator: ".")])
  }

  private static func field(holding value: JSON, in item: JSON, preferring path: [String] = []) -> [String]? {
    func matches(_ own: JSON) -> Bool { own == value || (own.scalarText != nil && own.scalarText == value.scalarText) }
    if item[path: path].map(matches) == true { return path }
    let paths = (item.members ?? []).map { [$0.key] } + FieldPath.leaves(of: item).map(\.path)
    return paths.first { item[path: $0].map(matches) == true && $0 != ["sort"] }
  }

  /// Makes the position the fields that have these values in the page's last item.
  private mutating func seek(by values: [JSON], as form: SeekKey.Form, idPath: [String]) -> Strategy {
    let items = sample.pages[position.page].items
    var paths = values.compactMap { value in
      items.last.flatMap { Self.field(holding: value, in: $0, preferring: idPath) }
    }
    if paths.count < values.count || paths.isEmpty || Set(paths).count < paths.count {
      paths = [idPath]
      doubts["key"] = "the fields of the position were not all found in the items"
    }
    if position.parameter?.words.has("max") == true { doubts["key"] = "that the item with this very id is left out" }
    keyForm = form
    keyPaths = paths
    key = paths.map { path in
      let ends = [items.first, items.last].map { $0?[path: path] ?? .null }.map {
        $0.scalarText?.wholeNumber.map(JSON.int) ?? $0
      }
      let descends =
        items.count > 1
        ? FieldValue(ends[1]) < FieldValue(ends[0])
        : position.parameter?.words.has("max", "before", "lt", "until") == true
      return (descends && form != .object ? "-" : "") + path.joined(separator: ".")
    }
    return .keyset
  }

  private mutating func findBase() {
    guard strategy.isNumbered, let name = position.names.first else {
      base = strategy == .page ? 1 : 0
      return
    }
    if sample.isDeclared {
      let schema = position.parameter?.schema ?? [:]
      let echo = leaves.first { $0.words.all == position.parameter?.words.all }
      let shown = echo.flatMap { sample.declaration?.examples[$0.path]?.looseInt }
      let signs = [schema["default"]?.looseInt, position.parameter?.saidBase, shown == 0 ? 0 : nil]
      // A minimum of 0 may only say that the number has no sign, and an example of 1 may be any page.
      let least = schema["minimum"]?.looseInt
      let known = least == 1 ? 1 : signs.compactMap { $0 }.first { $0 == 0 || $0 == 1 }
      let skips = strategy == .offset && position.parameter?.words.has("offset", "skip") == true
      base = known ?? (strategy == .page && least != 0 || !skips && shown == 1 ? 1 : 0)
      // Generators write a default of 0 for a number that is not set.
      let isZeroValue = strategy == .page && signs == [0, nil, nil]
      if known == nil && !skips || isZeroValue || signs.contains(1 - base) {
        doubts["base"] = "that \(strategy == .page ? "pages" : "offsets") count from \(base)"
      }
      return
    }
    func reported(_ role: Placeholder.Name) -> Int? {
      leaves.first { $0.number != nil && Roles.counter(named: $0, list: Words("")) == role }?.number
    }
    let asked = position.current?.scalarText?.wholeNumber
    let current = asked ?? reported(strategy == .page ? .page : .offset)
    let next = position.next?.scalarText?.wholeNumber
    guard strategy == .page else {
      base = size > 1 && (current ?? next).map { $0 % size } == 1 ? 1 : 0
      return
    }
    let seen =
      known.filter { $0.name == name }.compactMap { $0.text?.wholeNumber }
      + [current, next.map { $0 - 1 }].compactMap { $0 }
    let earlier = leaves.filter { $0.words.isAboutPaging() }.compactMap { leaf -> Bool? in
      if let flag = leaf.flag {
        return Roles.flag(named: leaf) == .isFirst ? !flag : Roles.flag(named: leaf) == .hasPrev ? flag : nil
      }
      return leaf.direction == .prev ? leaf.value != .null && leaf.value != "" : nil
    }.first
    let skipped = reported(.offset).map { $0 / size }
    base = seen.contains(0) || (current == 1 && earlier == true) || (skipped != nil && skipped == current) ? 0 : 1
    let isSure =
      base == 0 || skipped != nil || (current == 1 && (earlier == false || asked == nil))
      || seen.count { $0 == 1 } > (asked == 1 ? 2 : 0)
    if !isSure { doubts["base"] = "that pages count from 1" }
  }
}

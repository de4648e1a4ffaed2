import PagerDraft
import PagerFormats
import TestSupport
import Testing

/// Every planted text has `qx` in it, and every planted number `73`.
struct MarkedValueTests {
  @Test(arguments: Planter.Source.allCases) func noMarkedValueReachesADraftOrItsNotes(source: Planter.Source) throws {
    for seed in 1...40 {
      var planter = Planter(dice: Dice(seed: seed))
      let (files, urls) = planter.files(source)
      let draft = try Draft(files.map { ("saved", Array($0.utf8)) }, urls: urls)
      let leaks = (draft.yaml.pieces(separator: "\n") + draft.notes).filter {
        $0.lowercased().includes("qx") || $0.includes("73")
      }
      try #require(leaks == [], "seed \(seed): \(urls) \(files)")
      try #require(draft.notes[0].includes("; 12 items in 4 pages;"), "seed \(seed): \(draft.notes)\n\(draft.yaml)")
    }
  }
}

/// Makes two pages of a list, with marked values wherever a value can stand.
struct Planter {
  enum Source: CaseIterable {
    case response, har, postman
  }

  private struct Exchange {
    let url: String
    let sent: JSON?
    let headers: [(name: String, value: String)]
    let body: JSON
  }

  private static let keys: [String] =
    """
    passphrase source given diagnosis dob lat phone category role reason plan version code key ref tags label title \
    message created_at start_point duration owner_id etag glucose_level country currency locale timezone href value
    """.pieces(separator: " ")
  /// Under these a plain token is copied, so they get other values.
  private static let typeKeys: [String] = ["status", "type", "kind", "state"]
  private static let tokens: [JSON] = [
    "qxann", "QXANN", "Qxann", "qx_flu", "qx-flu", "QX", "urn:qx:ann", 73, 731, "73",
  ]
  private static let others: [JSON] = [
    "Qxann Lee", "sent to qxann", "qxann@mail.test", "+1415550173", "1973-05-06", "1973-05-06T07:08:09Z", "06/05/1973",
    "4111 1111 1111 7373", "qx_1Nab73c0d", "https://qx.test/qxann?k=73", "/home/qxann", "73 Qxelm Row", "10.73.0.1",
    "73737373-aaaa-4bbb-8ccc-737373737373", "/Date(1737373737000)/", "Иван qx", "{{qx}}", 7373, -73, 1_737_373_737,
    .number("73.7373"), .number("7.3e73"), .number("73737373737373737373737"),
  ]
  private static let dataKeys: [String] = [
    "Qxann Lee", "qx@mail.test", "+1415550173", "7373", "U73QX0173", "1973-05-06",
  ]
  private static let segments: [String] = [
    "qxann", "qxanns", "Qx-Corp", "qx1973", "qxÅsa", "73", "4111111111117373", "qx%40mail.test",
  ]
  /// Each star is a value.
  private static let routes: [String] = ["v1/users/*/visits", "v1/*/visits", "clinics/*/*/visits", "visits/*"]

  var dice: Dice

  mutating func files(_ source: Source) -> (files: [String], urls: [String]) {
    let exchanges = exchanges(mayPost: source != .response)
    func pairs(_ headers: [(name: String, value: String)], _ key: String) -> JSON {
      .array(headers.map { .object([JSON.Member(key, .string($0.name)), JSON.Member("value", .string($0.value))]) })
    }
    switch source {
    case .response:
      let files = exchanges.map { "HTTP/2 200\n" + $0.headers.map { "\($0): \($1)\n" }.joined() + "\n" + $0.body.text }
      return (files, exchanges.map(\.url))
    case .har:
      let entries = exchanges.map { own -> JSON in
        let request: JSON = [
          "method": own.sent == nil ? "GET" : "POST", "url": .string(own.url), "headers": pairs(own.headers, "name"),
          "postData": ["text": .string(own.sent?.text ?? "")],
        ]
        let content: JSON = ["text": .string(own.body.text)]
        return [
          "request": request, "response": ["status": 200, "headers": pairs(own.headers, "name"), "content": content],
        ]
      }
      let reply = object(depth: 0).merging(["id": 7373, "part": object(depth: 1)])
      let others = ["users/*", "users/*", "v1/users/*/avatar", "clinics/*/*"].map { route -> JSON in
        let path = route.pieces(separator: "/").map { "/" + ($0 == "*" ? dice.pick(Self.segments) : $0) }.joined()
        return [
          "request": ["url": .string("https://qx.test" + path)],
          "response": ["status": 200, "content": ["text": .string(reply.text)]],
        ]
      }
      return ([(["log": ["version": "1.2", "entries": .array(entries + others)]] as JSON).text], [])
    case .postman:
      let items = exchanges.map { own -> JSON in
        let request: JSON = [
          "method": own.sent == nil ? "GET" : "POST", "url": .string(own.url), "header": pairs(own.headers, "key"),
          "body": ["raw": .string(own.sent?.text ?? "")],
        ]
        let example: JSON = ["code": 200, "header": pairs(own.headers, "key"), "body": .string(own.body.text)]
        return ["name": "Qxann", "request": request, "response": [example]]
      }
      let other: JSON = ["request": ["url": .string("https://qx.test/users/\(dice.pick(Self.segments))")]]
      return ([(["info": ["_postman_id": "qx"], "item": .array(items + [other])] as JSON).text], [])
    }
  }

  private mutating func exchanges(mayPost: Bool) -> [Exchange] {
    let route = dice.pick(Self.routes).pieces(separator: "/")
    let path = route.map { "/" + ($0 == "*" ? dice.pick(Self.segments) : $0) }.joined()
    let filters = (1...3).map { _ in "\(dice.pick(Self.keys))=\(URLText.encode(text()))&" }.joined() + "f[qx@a]=1&"
    let (isCursor, isPost, hasEdges) = (dice.oneIn(2), mayPost && dice.oneIn(3), dice.oneIn(4))
    let base = dice.pick(["https://qx.test", "", "/v3"])
    let (fields, around, sent) = (object(depth: 0), object(depth: 0), object(depth: 1))
    let headers = ["Set-Cookie", "X-User", "X-Session-Token", "X-First-Name"].map { ($0, text()) }
    let idPrefix = dice.pick(["qxannlee_", "gid://qxann/Visit/", "73737"])
    func position(_ page: Int) -> (name: String, value: String) {
      isCursor ? ("cursor", "cXgtqx73\(page)") : ("page", String(page))
    }
    func target(_ page: Int) -> String { "\(path)?\(filters)limit=3&\(position(page).name)=\(position(page).value)" }
    return (1...2).map { page in
      let items = (1...3).map { row -> JSON in
        let item = (dice.oneIn(3) ? object(depth: 0) : fields).merging(["id": .string("\(idPrefix)73\(page)\(row)")])
        return hasEdges ? ["cursor": .string("qx\(page)\(row)"), "node": item, "note": value(depth: 2)] : item
      }
      let links: JSON = [["name": "Qxann Lee", "href": "https://qx.test/qxann", "type": "text/html"]]
      let paging: JSON = ["total": 12, "next": .string(base + target(page + 1)), "links": links, "data": .array(items)]
      return Exchange(
        url: "https://qx.test" + target(page), sent: isPost ? sent : nil, headers: headers,
        body: paging.merging(["viewer": around, "note": dice.pick(Self.tokens)]))
    }
  }

  private mutating func text() -> String { dice.pick(Self.tokens + Self.others).scalarText ?? "" }

  private mutating func object(depth: Int) -> JSON {
    var object: JSON = [:]
    for _ in 1...dice.roll(2...6) { object[dice.pick(Self.keys)] = value(depth: depth + 1) }
    object[dice.pick(Self.typeKeys)] = dice.pick(Self.others)
    if dice.oneIn(3) { object["address"] = ["state": dice.pick(Self.tokens)] }
    return object
  }

  private mutating func value(depth: Int) -> JSON {
    switch depth > 2 ? 0 : dice.roll(0...7) {
    case 1: object(depth: depth)
    case 2: .array((1...dice.roll(1...3)).map { _ in dice.pick(Self.tokens + Self.others) })
    case 3: .object([JSON.Member(dice.pick(Self.dataKeys), value(depth: depth + 1))])
    default: dice.pick(dice.oneIn(2) ? Self.tokens : Self.others)
    }
  }
}

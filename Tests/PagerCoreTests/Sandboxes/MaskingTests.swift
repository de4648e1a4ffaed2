import PagerCore
import PagerFormats
import PagerHTTP
import TestSupport
import Testing

struct MaskingTests {
  private static let credentials: [String] = [
    "api_key", "apikey", "X-JWT", "X-Credential", "Authorization", "accessToken", "client_secret", "passwd", "pwd",
    "X-Amz-Signature", "sig", "PHPSESSID", "userPin", "X-CSRF", "code", "appid", "code_verifier", "Cookie", "oauth",
    "page_access_token",
  ]
  private static let ordinary: [String] = [
    "author", "authors", "keywords", "shipping", "design", "country_code", "passenger", "inside", "since",
    "next_page_token",
    "continuationToken",
  ]

  private let masker: Masker = Masker(for: [])

  private func rig(_ keys: String = "position: pageToken") throws -> Rig {
    try Rig(
      """
      version: 1
      collections: {rows: {count: 30, item: {id: "{{n}}", key: plain}}}
      endpoints:
        rows:
          {path: [/rows, "/bot{token}/rows"], methods: [GET, POST], collection: rows, paging: cursor, \(keys),
           body: {rows: "{{items}}", nextToken: "{{next}}", next: "{{next_url}}"}}
      """)
  }

  /// Each spelling of one parameter in a request.
  private func send(_ name: String, _ value: String, to rig: Rig) throws {
    let json = #"{"a": [{"\#(name)": "\#(value)"}]}"#
    let link = "https://app.test/?a=1&\(name)=\(value)&b=2"
    try rig.get("/rows?a=1&\(name)=\(value)")
    try rig.get("/rows?\(name)=\(value)%zz")
    try rig.get("/nothing;\(name)=\(value)?a=1")
    try rig.get("/rows?variables=\(URLText.encode(json))")
    try rig.get("/rows?back=\(URLText.encode(link))")
    try rig.get("/rows", headers: [HTTPHeader(name, value)])
    try rig.get("/rows", headers: [HTTPHeader("Referer", link)])
    for body in [
      "a=1&\(name)=\(value)", json, String(json.dropLast(4)), #"{"back": "\#(link)"}"#,
      #"{"variables": \#(JSON.string(json).text)}"#, #"{"query": "{ rows(\#(name): \"\#(value)\") { id } }"}"#,
    ] { _ = try rig.post("/rows", body) }
  }

  @Test(arguments: credentials) func aCredentialIsMaskedWhereverItIsSent(name: String) throws {
    let rig = try rig()
    try send(name, "hunter2", to: rig)
    for entry in rig.journal {
      let shown = [entry.json.text, entry.summary, entry.refusal?.message ?? ""].joined(separator: " ")
      #expect(shown.contains("***") && !shown.contains("hunter2"))
    }
  }

  @Test(arguments: ordinary) func anOrdinaryValueIsShownWhereverItIsSent(name: String) throws {
    let rig = try rig()
    try send(name, "plain", to: rig)
    for entry in rig.journal { #expect(entry.json.text.contains("plain") && !entry.json.text.contains("***")) }
  }

  @Test func theRestOfAURLStaysAsItWasSent() throws {
    let rig = try rig()
    try rig.get("/_sandbox/default/bot12:ab/rows?q=a+%62&&api%5Fkey=a%20b&token=&x")
    try rig.get("http://ann:hunter2@localhost/rows")
    #expect(
      rig.journal.map(\.url) == [
        "/_sandbox/default/bot***/rows?q=a+%62&&api%5Fkey=***&token=&x", "http://***@localhost/rows",
      ])
  }

  @Test func aPagingTokenIsNoCredential() throws {
    let rig = try rig(#"position: [pageToken, "header:X-Next-Token", auth.token], size: {param: max-keys}"#)
    let token = try #require(rig.get("/rows?max-keys=2")["nextToken"]?.string)
    try rig.get("/rows?pageToken=\(token)&token=t")
    try rig.get("/rows", headers: [HTTPHeader("x-next-token", token)])
    _ = try rig.post("/rows", #"{"token": "t", "auth": {"key": "k", "token": "\#(token)"}}"#)
    #expect(rig.journal.prefix(2).map(\.url) == ["/rows?max-keys=2", "/rows?pageToken=\(token)&token=***"])
    #expect(rig.journal[2].shownHeaders == [HTTPHeader("x-next-token", token)])
    #expect(rig.journal[3].json["body"] == .string(#"{"token": "***", "auth": {"key": "***", "token": "\#(token)"}}"#))
  }

  @Test func aBodyOfUnknownFormIsNotShown() throws {
    let rig = try rig()
    _ = try rig.post("/rows", #"<a b="c"><password>p</password></a>"#)
    #expect(rig.journal[0].json["body"] == "(35 bytes)")
  }

  @Test func aReplyIsShownWithoutTheCredentialsInItsLinks() throws {
    let rig = try rig()
    let reply = try rig.get("/rows?api_key=hunter2")
    #expect(reply.text.contains("api_key=hunter2&pageToken=c"))
    #expect(rig.journal[0].shownReply(reply.body) == reply.text.replacing("hunter2", with: "***"))
  }

  @Test func aVerdictNamesNoCredentialThatPicksAList() throws {
    let rig = try rig("position: pageToken, vary_by: api_key")
    let first = try rig.get("/rows?api_key=hunter2")
    try rig.get("/rows?pageToken=\(#require(first["nextToken"]?.string))")
    let text = try rig.verdict(first.ids).json.text
    #expect(text.contains("api_key=***") && !text.contains("hunter2"))
  }

  @Test(arguments: [
    ("403 Client Error for url: http://h/a?key=K&page=2", "403 Client Error for url: http://h/a?key=***&page=2"),
    ("{'Authorization': 'Bearer K', 'pin': 12, 'a': 1}", "{'Authorization': 'Bearer ***', 'pin': ***, 'a': 1}"),
    ("> X-Api-Key: K", "> X-Api-Key: ***"), (#"get(u, token="a \" b", n=1)"#, #"get(u, token="***", n=1)"#),
    ("API_KEY=K curl -H 'Cookie: a=b; c=d' --pass K -s", "API_KEY=*** curl -H 'Cookie: ***' --pass *** -s"),
    ("user[password]=K", "user[password]=***"), ("Cookie: a=b; c=d", "Cookie: ***"), ("  jwt: 'K',", "  jwt: '***',"),
    ("DEBUG X-JWT: K", "DEBUG X-JWT: ***"), ("sent Authorization: Basic K", "sent Authorization: Basic ***"),
    ("curl -u ann:K --user 'K:' -s", "curl -u ann:*** --user '***' -s"),
  ])
  func freeTextLosesItsCredentials(text: String, shown: String) { #expect(masker.text(text) == shown) }

  @Test(arguments: [
    "KeyError: 'nextToken'", #"token = page["token"]"#, "cannot refresh the token: 401", "if token==last: break",
    #"curl -H "Authorization: Bearer $TOKEN" "$URL?key=$KEY" --token "${T}""#, "--no-auth run", "--auth --fast",
    "  code: 'ECONNRESET',", "key:12", "python3 -u a.py", "docker run -u 1000:1000", "get -u http://h -u h:80/a",
  ])
  func freeTextWithNoCredentialStays(text: String) { #expect(masker.text(text) == text) }

  @Test func aCommandLosesItsCredentials() {
    let words = ["--api-key", "a b", "--token=a b", "-H", "X-JWT: a b", "--key", "key.pem", "--name", "a b"]
    #expect(
      masker.command(words) { $0 == "key.pem" } == [
        "--api-key", "***", "--token=***", "-H", "X-JWT: ***", "--key", "key.pem", "--name", "a b",
      ])
  }

  @Test func aCommandLosesThePasswordOfItsUser() {
    let shown = masker.command(["-u", "ann:a b", "--user", "K:", "-u", "0:0"]) { _ in false }
    #expect(shown == ["-u", "ann:***", "--user", "***", "-u", "0:0"])
  }

  @Test func aBearerTokenIsMaskedInAnyHeader() throws {
    let rig = try rig()
    try rig.get("/rows", headers: [HTTPHeader("X-Upstream", "Bearer K")])
    #expect(rig.journal[0].shownHeaders["X-Upstream"] == "Bearer ***")
  }

  @Test func noRequestTrapsAndTextWithoutSuchANameIsUnchanged() throws {
    var dice = Dice(seed: 1)
    let parts = ["=", ":", " ", "\"", "'", "\\", "{", "}", "[", "]", ",", "&", "%", "--", "://", "é", "a", "$"]
    let rig = try rig()
    for _ in 0..<300 {
      let plain = (0..<dice.roll(0...20)).map { _ in dice.pick(parts) }.joined()
      #expect(masker.text(plain) == plain)
      let odd = (0..<dice.roll(0...20)).map { _ in dice.pick(parts + ["key", "key", "@"]) }.joined()
      _ = try rig.post("/rows?a=\(URLText.encode(odd))&key=hunter2", "{" + odd, headers: [HTTPHeader("X", odd)])
    }
    #expect(rig.journal.allSatisfy { !$0.json.text.contains("hunter2") })
  }
}
